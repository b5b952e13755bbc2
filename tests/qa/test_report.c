// `hearsay report`.
#include "qa/stories.h"

#include "qa/words.h"
#include "runtime/inspect.h"

#define SOUND                                                                                      \
    "{'entry':{'words':'Ready to go?','nextItems':['yes','no']},'on_near':{'words':'Psst.'},"      \
    "'yes':{'accept':'HERO','words':'Yes.','WSFlagName':'agreed','nextItems':['off']},"            \
    "'no':{'accept':'HERO','words':'No.'},"                                                        \
    "'off':{'NodeVisibilityCondition':'GETBOOL(agreed)','ending':'away'}}"

static const char *report(const char *config, const char *flags, int status)
{
    write_json("ann.json", config);
    Run run = run_command("hearsay report ann.json %s -o page.html", flags);
    assert_int_equal(run.status, status);
    return file_text(scratch_path("page.html"));
}

// The list's row for a node of the first config.
static const char *row_of(const char *page, int node)
{
    const char *row = strstr(page, formatted("<tr id=n0-%d ", node));
    assert_non_null(row);
    return formatted("%.*s", (int)(strstr(row, "</tr>") - row), row);
}

static void a_sound_story_is_called_proven(void **state)
{
    (void)state;
    const char *page = report(SOUND, "", 0);
    assert_contains(page, "Proven: no faults, and every node can be reached");
    assert_contains(
        page, "<h3>away</h3><p>Reached in 2 steps.</p><pre class=route>talk ann\nchoose yes\n");
    assert_contains(row_of(page, 3), "talk ann\nchoose no\n");
    assert_contains(page, "<p><b>4</b>lines</p><p><b>6</b>words</p>");
    assert_contains(page, "<code>agreed</code></td><td class=place>false</td>"
                          "<td class=uses><a class=id href=\"#n0-2\">ann/yes</a> </td>"
                          "<td class=uses><a class=id href=\"#n0-4\">ann/off</a> </td>");
    assert_lacks(page, "<script");
    assert_lacks(page, "http:");
    assert_lacks(page, "seen</span>");
}

static void faults_and_unreached_nodes_are_shown(void **state)
{
    (void)state;
    const char *page = report("{'entry':{'words':'Well?','nextItems':['ask']},"
                              "'ask':{'accept':'HERO','words':'Who?','nextItems':['secret']},"
                              "'secret':{'words':'Me.','NodeVisibilityCondition':'GETBOOL(told)'}}",
                              "", 1);
    assert_contains(page, "1 fault, and 1 node that no player can reach");
    assert_lacks(page, "Proven");
    assert_contains(page, "dead-end</span> <a class=id href=\"#n0-1\">ann/ask</a>");
    assert_contains(page, "talk ann\nchoose ask\n");
    assert_contains(row_of(page, 1), ">fault</span>");
    assert_contains(row_of(page, 2), ">unreached</span>");
    assert_lacks(row_of(page, 2), "Route");
    assert_contains(page, "flag &#39;told&#39; is read but never set");
}

static void a_search_that_hit_a_limit_proves_nothing(void **state)
{
    (void)state;
    const char *page =
        report("{'entry':{'WSFlagName':'ADDINT(n, 1)','nextItems':['far','near']},"
               "'far':{'NodeVisibilityCondition':'GETINT(n) % 9999 == 0','words':'!'},"
               "'near':{}}",
               "--max-states 20", 0);
    assert_contains(page, "Undecided");
    assert_contains(page, "What kept growing was <code>n</code>");
    assert_contains(row_of(page, 1), ">not reached yet</span>");
    assert_lacks(page, "Proven");
    assert_lacks(page, ">unreached<");
    assert_lacks(page, "no player can");
}

static void saves_and_coverage_files_add_up(void **state)
{
    (void)state;
    write_json("ann.json", SOUND);
    scratch_file("run.txt", "talk ann\nchoose no\nsave one.json\n");
    assert_int_equal(run_command("hearsay play ann.json --route run.txt").status, 0);
    write_json("two.json", "{'$format':1,'visits':{'ann/yes':2,'ann/off':0,'bo/gone':1}}");
    const char *page = report(SOUND, "--played one.json two.json", 0);
    assert_contains(page, "<b>3<small> / 4</small></b>seen by testers, in 2 files");
    assert_contains(row_of(page, 2), ">seen</span>");
    assert_contains(row_of(page, 3), ">seen</span>");
    assert_contains(row_of(page, 4), ">not seen</span>");
    assert_lacks(row_of(page, 1), "seen</span>");
    assert_contains(page, "1 node that the story lacks: <code>bo/gone</code>");
    assert_string_equal(report(SOUND, "--played=one.json --played two.json", 0), page);
}

static void assert_save_refused(const char *save, const char *error)
{
    write_json("ann.json", SOUND);
    write_json("save.json", save);
    const char *old = "<title>An old story report</title>";
    scratch_file("page.html", old);
    Run run = run_command("hearsay report ann.json -o page.html --played save.json");
    assert_contains(run.err, error);
    assert_int_equal(run.status, 2);
    assert_string_equal(file_text(scratch_path("page.html")), old);
    run_command("rm page.html");
}

static void bad_saves_are_refused(void **state)
{
    (void)state;
    assert_save_refused("{'visits':", "save.json:1:");
    assert_save_refused("[]", "this is not a save");
    assert_save_refused("{'entry':{}}", "this is not a save");
    assert_save_refused("{'$format':3,'visits':{}}", "format");
    assert_save_refused("{'visits':{'entry':1}}", "should be written entity/node");
    assert_save_refused("{'visits':{'ann/entry':-1}}", "should be a count");
}

static void bad_calls_are_refused(void **state)
{
    (void)state;
    write_json("ann.json", SOUND);
    assert_int_equal(run_command("hearsay report ann.json").status, 2);
    assert_int_equal(run_command("hearsay report ann.json -o page.html --played").status, 2);
    assert_int_equal(run_command("hearsay report ann.json -o no/such/page.html").status, 2);
    write_json("ann.json", "{'entry':{'nextItems':['gone']}}");
    assert_int_equal(run_command("hearsay report ann.json -o page.html").status, 2);
}

static void text_stays_text_in_the_page_and_its_graphs(void **state)
{
    (void)state;
    const char *page =
        report("{'$name':'<i>ann`','entry':{'words':'" HOSTILE_JSON "','accept':'<u>',"
               "'nextItems':['<img src=x>'],'WSFlagName':'SETSTR(`<em>`, `<em>`)'},"
               "'<img src=x>':{'accept':'HERO','label':'<em>','ending':'<em>'}}",
               "", 0);
    assert_contains(row_of(page, 0),
                    HOSTILE_HTML_START " a\\N &amp;amp; &amp; &lt;/svg&gt; --&gt; \\</p>");
    const char *const tags[] = {"<script", "<img", "<em>", "<u>", "<i>ann"};
    for (size_t i = 0; i < HS_COUNT(tags); i++) {
        assert_lacks(page, tags[i]);
    }
    skip_without("dot");
    assert_int_equal(count_of(page, "<svg"), 1);
    assert_int_equal(count_of(page, "</svg>"), 1);
    assert_contains(page, HOSTILE_HTML_START " a\\N </text>");
    assert_contains(page, "id=\"g0&#45;1\"");
}

static void without_graphviz_the_list_stands_alone(void **state)
{
    (void)state;
    write_json("ann.json", SOUND);
    Run run = run_command("PATH=/nowhere '" BUILD_DIR "/hearsay' report ann.json -o -");
    assert_int_equal(run.status, 0);
    assert_lacks(run.out, "<svg");
    assert_contains(run.out, "Graphviz is not installed");
    assert_contains(row_of(run.out, 0), "Ready to go?");
}

static void graphviz_is_not_run_once_its_time_is_spent(void **state)
{
    (void)state;
    scratch_file("slow/dot", "#!/bin/sh\necho run >> runs\nexec sleep 600\n");
    for (int i = 0; i < 20; i++) {
        write_json(formatted("cast/p%d.json", i), "{'entry':{'words':'Good day.'}}");
    }
    Run run = run_command("chmod +x slow/dot && PATH=\"$PWD/slow:$PATH\" "
                          "hearsay report cast/*.json -o -");
    assert_int_equal(run.status, 0);
    assert_string_equal(file_text(scratch_path("runs")), "run\nrun\n");
    assert_int_equal(count_of(run.out, "No time was left"), 18);
    assert_int_equal(count_of(run.out, "Good day."), 20);
}

static void a_huge_story_says_what_it_leaves_out(void **state)
{
    (void)state;
    HsBuffer config = {0};
    hs_buffer_put(&config, "{'entry':{}");
    for (int i = 0; i < 50001; i++) {
        hs_buffer_format(&config, ",'n%d':{'WSFlagName':'f%d'}", i, i);
    }
    const char *page = report(formatted("%s}", config.text), "", 1);
    hs_buffer_free(&config);
    assert_contains(page, "50001 nodes that no player can reach");
    assert_contains(page, "too large to draw");
    assert_contains(page, "no room for 2 more nodes");
    assert_contains(page, "no room for 30001 more flags");
}

static uint32_t words_in(const char *fields)
{
    HearsayWorld *world = hearsay_create(NULL);
    const HearsaySource source = {.name = "ann",
                                  .text = quoted(formatted("{'entry':{%s}}", fields))};
    assert_int_equal(hearsay_load(world, &source, NULL), HEARSAY_OK);
    uint32_t words = hs_count_words(hs_program_at(world, 0), 0);
    hearsay_destroy(world);
    return words;
}

static void words_are_counted_in_any_script(void **state)
{
    (void)state;
    assert_int_equal(words_in("'words':' It’s a well-known fact—or  not ... '"), 6);
    assert_int_equal(words_in("'words':'Ну — да, «пожалуй».'"), 3);
    assert_int_equal(words_in("'words':'你好，世界！“Pip”在哪？'"), 7);
    assert_int_equal(words_in("'words':'I have {GETINT(a) + GETINT(b)} coins.'"), 4);
    assert_int_equal(words_in("'words':'I go.','label':'Go'"), 3);
    assert_int_equal(words_in("'words':'I go.','label':'I go.'"), 2);
    assert_int_equal(words_in(""), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_story_is_called_proven),
        cmocka_unit_test(faults_and_unreached_nodes_are_shown),
        cmocka_unit_test(a_search_that_hit_a_limit_proves_nothing),
        cmocka_unit_test(saves_and_coverage_files_add_up),
        cmocka_unit_test(bad_saves_are_refused),
        cmocka_unit_test(bad_calls_are_refused),
        cmocka_unit_test(text_stays_text_in_the_page_and_its_graphs),
        cmocka_unit_test(without_graphviz_the_list_stands_alone),
        cmocka_unit_test(graphviz_is_not_run_once_its_time_is_spent),
        cmocka_unit_test(a_huge_story_says_what_it_leaves_out),
        cmocka_unit_test(words_are_counted_in_any_script),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
