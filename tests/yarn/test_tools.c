// Yarn on the command line, in stories and on maps.
#include "yarn/scripts.h"

#include "story/story.h"

static const char *node(const char *title, const char *body)
{
    return formatted("title: %s\n---\n%s\n===\n", title, body);
}

static const char *play_route(const char *arguments, const char *route)
{
    Run run =
        run_command("hearsay play %s --route %s", arguments, scratch_file("route.txt", route));
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    return run.out;
}

static void files_folders_and_project_files_make_one_project(void **state)
{
    (void)state;
    scratch_file("game/a.yarn", node("Start", "<<jump Far>>"));
    scratch_file("game/deep/er/B.YARN", node("Far", "Far away."));
    assert_contains(play_route("game", "talk yarn\n"), "Far away.");
    assert_contains(play_route("game/deep/er/B.YARN game/a.yarn game/", "talk yarn Start\n"),
                    "Far away.");
    scratch_file("game/old~/a.yarn", node("Start", "Stale."));
    scratch_file("game/stray.yarn", node("Far", "Stray."));
    assert_contains(run_command("hearsay check game").err,
                    "game/old~/a.yarn:1:8: error: the title 'Start' is also used at game/a.yarn:1");
    write_json("game/p.yarnproject",
               "{'projectFileVersion': 3, // Ours.\n 'excludeFiles': ['**/*~/*', './str*.yarn',]}");
    assert_contains(play_route("game/p.yarnproject", "talk yarn\n"), "Far away.");
    write_json("game/deep/q.yarnproject", "{'sourceFiles': ['../*.yarn'], 'excludeFiles': []}");
    assert_contains(play_route("game/deep/q.yarnproject", "talk yarn\n"), "Stray.");
    write_json("game/r.yarnproject", "{'sourceFiles': ['none/**/*.yarn']}");
    assert_contains(run_command("hearsay play game/r.yarnproject").err, "match no .yarn file");
}

static const char *object(const char *name, int x, const char *file, const char *more)
{
    return formatted(
        "{'name': '%s', 'type': 'npc', 'x': %d, 'y': 16, 'width': 16, 'height': 16, 'properties': ["
        "{'name': 'chatConfig', 'type': 'file', 'value': '%s'}%s]}",
        name, x, file, more);
}

static const char *write_town(void)
{
    scratch_file("town/a.yarn",
                 formatted("%s%s%stitle: Halt\nbark: Guard near\n---\nHalt!\n===\n",
                           node("Globals", "<<declare $coins = 2>>"),
                           node("First", "The Captain: First.\n<<set $coins += 1>>"),
                           node("Guard", "GUARD: You have {$coins}.\n<<jump Shared>>")));
    scratch_file(
        "town/b.yarn",
        formatted("%s%s", node("Shared", "Shared."),
                  node("Chosen", "Hero: Chosen.\n<<if $paid>>\n<<ending paid>>\n<<endif>>")));
    write_json("town/cook.json",
               "{'entry': {'words': 'Coins: {GETINT(coins)}', 'WSFlagName': 'SETBOOL(paid)'}}");
    write_json(
        "town/map.tmj",
        formatted("{'width': 20, 'height': 5, 'tilewidth': 16, 'tileheight': 16, 'tilesets': [], "
                  "'layers': [{'type': 'objectgroup', 'objects': ["
                  "{'name': 'start', 'type': 'spawn', 'x': 8, 'y': 56}, %s, %s, %s, %s]}]}",
                  object("guard", 32, "a.yarn", ""),
                  object("boss", 96, "a.yarn", ", {'name': 'displayName', 'value': 'the captain'}"),
                  object("smith", 160, "b.yarn", ", {'name': 'entry', 'value': 'Chosen'}"),
                  object("cook", 224, "cook.json", "")));
    return write_json("town/story.json", "{'start': 'map.tmj'}");
}

static void yarn_and_json_share_a_map(void **state)
{
    (void)state;
    const char *story = write_town();
    const char *out = play_route(story, "talk boss\ntalk guard\ntalk cook\ntalk smith\n");
    static const char *const lines[] = {
        "the captain: First.", "GUARD: You have 3.", "Shared.", "Coins: 3", "You: Chosen.", "paid"};
    for (size_t i = 0; i < HS_COUNT(lines); i++) {
        assert_contains(out, lines[i]);
    }
    Run checked = run_command("hearsay check --strict %s", story);
    assert_int_equal(checked.status, 0);
    Run explored = run_command("hearsay explore --json %s", story);
    assert_contains(explored.out, "\"unreached\":[],\"faults\":[]");
    assert_contains(explored.out, "\"paid\":[\"talk cook\",\"talk smith\"]");
}

static void a_clash_with_json_names_the_right_script(void **state)
{
    (void)state;
    scratch_file("clash/a.yarn", node("A", "a"));
    scratch_file("clash/b.yarn", node("B", "<<set $n to 1>>"));
    write_json("clash/story.json", "{'dialogues': ['.'], 'flags': {'n': true}}");
    assert_contains(run_command("hearsay check clash/story.json").err, "clash/b.yarn:3");
}

static void the_tools_start_where_nothing_jumps(void **state)
{
    (void)state;
    scratch_file("s.yarn", formatted("%s%s%s%s", node("Called", "-> a <<if true>>"),
                                     node("Top", "<<detour Called>>"),
                                     node("Ping", "-> on\n    <<jump Pong>>\n-> off"),
                                     node("Pong", "<<jump Ping>>")));
    const char *out = run_command("hearsay play s.yarn </dev/null").out;
    assert_contains(out, "1. Play Top\n  2. Play Ping\n");
    assert_lacks(out, "Called");
    assert_contains(run_command("hearsay explore --json s.yarn").out,
                    "\"unreached\":[],\"faults\":[]");
    write_json("e.json",
               "{'entities': {'a': {'chatConfig': 's.yarn', 'entry': 'Pnig'}, 'b': 'gone.yarn'}}");
    assert_contains(run_command("hearsay check e.json").err,
                    "cannot read the dialogue file 'gone.yarn'");
    scratch_file("gone.yarn", node("B", "b"));
    assert_contains(run_command("hearsay check e.json").err,
                    "has no such title; did you mean 'Ping'?");
}

static void play_takes_a_strategy(void **state)
{
    (void)state;
    scratch_file("g.yarn", scene("=> Plain.\n=> Special. <<if true>>"));
    assert_int_equal(
        count_of(play_route("g.yarn --saliency first", "talk yarn\ntalk yarn\n"), "Plain."), 2);
    assert_int_equal(
        count_of(play_route("g.yarn --saliency best", "talk yarn\ntalk yarn\n"), "Special."), 2);
    assert_int_equal(
        count_of(play_route("g.yarn --saliency best_least_recently_seen", "talk yarn\ntalk yarn\n"),
                 "Plain."),
        1);
    assert_int_equal(run_command("hearsay play g.yarn --saliency worst").status, 2);
}

static void graphs_and_reports_quote_the_script(void **state)
{
    (void)state;
    scratch_file("q.yarn", scene("-> pay <<if $coins gte 5 or !$mean>>\n    <<set $coins -= "
                                 "5>>\n<<set $mean to true>>"));
    run_command("hearsay report q.yarn -o q.html");
    const char *texts[] = {run_command("hearsay graph q.yarn").out,
                           file_text(scratch_path("q.html"))};
    for (size_t i = 0; i < HS_COUNT(texts); i++) {
        assert_contains(texts[i], "if $coins gte 5 or !$mean");
        assert_contains(texts[i], "set $coins -= 5");
        assert_lacks(texts[i], "GETINT");
    }
}

static void check_warns_of_each_trap(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"-> a\n\n-> b", "4:1", "this empty line splits the menu in two"},
        {"-> a\n    A\n\n-> b", "5:1", "this empty line splits the menu in two"},
        {"-> a\n    A\n\n    B", "5:1", "run whichever was picked"},
        {"-> a\n<<if true>>\n-> b\n<<endif>>", "4:1", "a menu of their own"},
        {"See https://example.org", "3:11", "// begins a comment"},
        {"It is 10:30.", "3:9", "makes 'It is 10' the speaker"},
        {"Ann : Hi.", "3:4", "the space before the colon"},
        {"安：你好", "3:2", "full-width colon"},
        {"[Leave]", "3:1", "shown as typed"},
        {"[[Go|There]]", "3:1", "Yarn 1"},
        {"a\ntitle: B\n---\nb", "5:1", "lack its '==='"},
        {"<<stop >>", "3:3", "write <<stop>>"},
        {"<<jmup Start>>", "3:3", "did you mean 'jump'?"},
        {"<<Set $a to 1>>", "3:3", "did you mean 'set'?"},
        {"<<give $n>>", "3:8", "did you mean '{$n}'?"},
        {"<<wait 1>> Hello.", "3:12", "a line of its own"},
        {"<<wait 1>> #slow", "3:12", "a hashtag after a command"},
        {"{true or false and true}", "3:2", "'(true or false) and ...'"},
        {"{7.5 % 2}", "3:2", "rounds both sides"},
        {"{16777217}", "3:2", "this one is 16777216"},
        {"{\"a\\\"b\"}", "3:2", "backslashes in a string stay"},
        {"{random_range_float(0, 1)}", "3:2", "whole steps"},
        {"{visited(\"Strat\")}", "3:10", "did you mean 'Start'?"},
        {"{visited(\"St\" + \"art\")}", "3:2", "tracking: always"},
        {"<<declare $roll = dice(6)>>", "3:11", "rolled again at each read"},
        {"-> a #grayed", "3:6", "did you mean '#greyed'?"},
        {"-> a #dice:1d6", "3:6", "rolls no dice"},
        {"<<detour A>>\n===\ntitle: A\n---\n<<jump B>>\n===\ntitle: B\n---\nb", "7:3",
         "never returns"},
        {"<<stop>>\na\nb", "4:1", "this is unreachable"},
        {"\xC2\xA0-> a", "3:1", "special spaces"},
        {"<<declare $key = false>><<declare $most = 3>>\n{$key} {$most}", "4:1",
         "'$key' is read but never set"},
        {"a <<if $open>>", "3:8",
         "'$open' is read but never set; if the game sets it, list it in the story's 'hostFlags'"},
    };
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        const char *script = scene(cases[i][0]);
        scratch_file("t.yarn", script);
        const char *out = run_command("hearsay check t.yarn").err;
        assert_contains(out, formatted("t.yarn:%s: warning: ", cases[i][1]));
        assert_contains(out, cases[i][2]);
        assert_int_equal(count_of(out, ": warning: "), 1);
        assert_string_equal(problems_of(script), "");
    }
}

static void a_reload_sees_new_files_and_keeps_the_menu(void **state)
{
    (void)state;
    scratch_file("live/a.yarn", scene("Well?\n-> a\n-> b"));
    const char *folder = scratch_path("live");
    HsProblems problems = {0};
    HsStory *story = hs_story_open(&folder, 1, NULL, &problems);
    assert_string_equal(play_from(story->world, NULL, ""), "Well? | [a, b]");
    scratch_file("live/b.yarn", node("New", "Fresh."));
    scratch_file("live/a.yarn", scene("Well?\n-> first\n    <<jump New>>\n-> b"));
    assert_true(hs_story_changed(story));
    HsStory *fresh = hs_story_reload(story, NULL, &problems);
    assert_int_equal(problems.list.count, 0);
    assert_string_equal(play_on(fresh->world, "0"), "Well? | [first, b] | Fresh.");
    hs_story_close(story);
    hs_story_close(fresh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_folders_and_project_files_make_one_project),
        cmocka_unit_test(yarn_and_json_share_a_map),
        cmocka_unit_test(a_clash_with_json_names_the_right_script),
        cmocka_unit_test(the_tools_start_where_nothing_jumps),
        cmocka_unit_test(play_takes_a_strategy),
        cmocka_unit_test(graphs_and_reports_quote_the_script),
        cmocka_unit_test(check_warns_of_each_trap),
        cmocka_unit_test(a_reload_sees_new_files_and_keeps_the_menu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
