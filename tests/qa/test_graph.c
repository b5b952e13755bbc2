// `hearsay graph`.
#include "qa/stories.h"

static void write_scene(void)
{
    write_json("ann.json",
               "{'entry':{'words':'Halt.','nextItems':['lie']},"
               "'lie':{'accept':'HERO','label':'Lie.','words':'I live here.','once':true,"
               "'NodeVisibilityCondition':'getint(coins)>=5','WSFlagName':'lied',"
               "'check':{'skill':'charm','difficulty':8,'fail':['caught']},'nextItems':['in']},"
               "'in':{'ending':'inside'},'caught':{'accept':'bo','words':'Liar.'}}");
    write_json("bo.json", "{'entry':{'words':'Move along.'}}");
}

static const char *fill_of(const char *dot, const char *node)
{
    const char *line = strstr(dot, formatted("    \"%s\" [style", node));
    assert_non_null(line);
    const char *fill = strstr(line, "fillcolor=");
    assert_non_null(fill);
    return formatted("%.*s", (int)strcspn(fill, ","), fill);
}

static void nodes_show_conditions_commands_and_both_sides_of_a_check(void **state)
{
    (void)state;
    write_scene();
    Run run = run_command("hearsay graph ann.json bo.json");
    assert_int_equal(run.status, 0);
    assert_contains(run.out,
                    "once\\nif GETINT(coins) >= 5\\nroll 2d6 + GETINT(charm) >= 8, one try");
    assert_contains(run.out, "» Lie.\\nI live here.\\nSETBOOL(lied");
    assert_contains(run.out, "ending: inside");
    assert_contains(run.out, "\"ann/entry\" -> \"ann/lie\";");
    assert_contains(run.out, "\"ann/lie\" -> \"ann/in\" [label=\"pass\"");
    assert_contains(run.out, "\"ann/lie\" -> \"ann/caught\" [label=\"fail\"");
    assert_string_equal(fill_of(run.out, "ann/caught"), fill_of(run.out, "bo/entry"));
    assert_string_not_equal(fill_of(run.out, "ann/entry"), fill_of(run.out, "bo/entry"));
    assert_string_not_equal(fill_of(run.out, "ann/entry"), fill_of(run.out, "ann/lie"));
}

static void replies_are_numbered_in_order(void **state)
{
    (void)state;
    write_json("ann.json", "{'entry':{'nextItems':['b','a']},'a':{},'b':{'once':true}}");
    Run run = run_command("hearsay graph ann.json");
    assert_contains(run.out, "-> \"ann/b\" [headlabel=1];");
    assert_contains(run.out, "-> \"ann/a\" [headlabel=2];");
}

static void one_entity_can_be_drawn_alone(void **state)
{
    (void)state;
    write_scene();
    Run run = run_command("hearsay graph ann.json bo.json --entity bo");
    assert_contains(run.out, "Move along.");
    assert_lacks(run.out, "Halt.");
    run = run_command("hearsay graph ann.json bo.json --entity anne");
    assert_contains(run.err, "there is no entity 'anne'; did you mean 'ann'?");
    assert_string_equal(run.out, "");
    assert_int_equal(run.status, 2);
}

static void content_with_errors_is_not_drawn(void **state)
{
    (void)state;
    write_json("ann.json", "{'entry':{'nextItems':['gone']}}");
    assert_int_equal(run_command("hearsay graph ann.json").status, 2);
}

static void text_stays_text(void **state)
{
    (void)state;
    skip_without("dot");
    HsBuffer long_word = {0};
    for (int i = 0; i < 20000; i++) {
        hs_buffer_put(&long_word, "&");
    }
    write_json("ann.json",
               formatted("{'$name':'`];\\\\','entry':{'words':'" HOSTILE_JSON "','accept':'<b>',"
                         "'nextItems':['` -> x;\\\\','\\u0001']},"
                         "'` -> x;\\\\':{'words':' \\n\\n\\u0007\\uffff','ending':'</font>'},"
                         "'\\u0001':{'words':'%s','WSFlagName':'SETSTR(s, `>]`)'},'%s':{}}",
                         long_word.text, long_word.text));
    hs_buffer_free(&long_word);
    Run run = run_command("hearsay graph ann.json -o ann.dot && dot -Tsvg ann.dot");
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    assert_int_equal(count_of(run.out, "class=\"node\""), 4);
    assert_int_equal(count_of(run.out, "class=\"edge\""), 2);
    assert_contains(run.out, ">" HOSTILE_HTML_START " a\\N </text>");
    assert_contains(run.out, "&#10;" HOSTILE_HTML_START " a\\N &amp;amp; &amp; ");
    assert_contains(run.out, ">&amp;amp; &amp; &lt;/svg&gt; &#45;&#45;&gt; \\</text>");
    assert_lacks(run.out, "<script");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_show_conditions_commands_and_both_sides_of_a_check),
        cmocka_unit_test(replies_are_numbered_in_order),
        cmocka_unit_test(one_entity_can_be_drawn_alone),
        cmocka_unit_test(content_with_errors_is_not_drawn),
        cmocka_unit_test(text_stays_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
