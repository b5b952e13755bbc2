// `hearsay check` on dialogue files: each error and warning, and what must not be one.
#include "qa/stories.h"

static Run check(const char *config)
{
    write_json("ann.json", config);
    return run_command("hearsay check ann.json");
}

static void assert_clean(const char *config)
{
    write_json("ann.json", config);
    Run run = run_command("hearsay check ann.json --strict");
    assert_string_equal(run.err, "");
    assert_contains(run.out, "No problems");
    assert_int_equal(run.status, 0);
}

static void assert_only_warning(const char *config, const char *warning)
{
    Run run = check(config);
    assert_contains(run.err, warning);
    assert_string_equal(run.out, "1 warning.\n");
    assert_int_equal(run.status, 0);
    assert_int_equal(run_command("hearsay check --strict ann.json").status, 1);
}

static void assert_only_error(const char *config, const char *error)
{
    Run run = check(config);
    assert_contains(run.err, error);
    assert_lacks(run.err, "warning");
    assert_string_equal(run.out, "1 error.\n");
    assert_int_equal(run.status, 1);
}

static void load_errors_are_reported(void **state)
{
    (void)state;
    assert_only_error("{'entry':{'words':'a'},'entry':{'words':'b'}}", "duplicate");
    assert_only_error("{'entry':{'words':'a','NodeVisibilityCondition':'1 +'}}", "ann.json:1:");
    assert_only_error("{'entry':{'words':'a','check':{'difficulty':7}}}", "check");
    assert_only_error("{'entry':{'words':'a','footnote':true,'option':false}}", "footnote");
    assert_only_error("{'entry':{'words':'a','enabledIf':'true'}}", "enabledIf");
    assert_only_error("{'entry':{'words':'{VISITS(gone)}'}}", "gone");
    assert_only_error("{'entry':{'words':'{VISITS(ann/gone)}'}}", "gone");
    assert_only_error("{'entry':{'words':'{GETINT(n)}','WSFlagName':'SETBOOL(n)'}}", "'n'");
    assert_contains(check("{'entry':{'words':'a'},'a/b':{}}").err, "error: ");
}

static void unreadable_files_exit_with_2(void **state)
{
    (void)state;
    assert_int_equal(check("{'entry':").status, 2);
    assert_int_equal(run_command("hearsay check absent.json").status, 2);
    assert_int_equal(run_command("hearsay check").status, 2);
}

static void everything_comes_at_once_and_in_order(void **state)
{
    (void)state;
    Run run = check("{'entry':{'words':'{GETINT(gold)}','nextItems':['b']},\n"
                    "'b':{'words':'x','nextItems':['nowhere']},\n"
                    "'lost':{'words':'y'},\n"
                    "'on_near':{'words':'z','NodeVisibilityCondition':'1 +'}}");
    const char *at = run.err;
    const char *const expected[] = {"ann.json:1:",
                                    "'gold'",
                                    "ann.json:2:",
                                    "'nowhere'",
                                    "ann.json:3:1: warning: node 'lost'",
                                    "'y'",
                                    "ann.json:4:"};
    for (size_t i = 0; i < HS_COUNT(expected); i++) {
        const char *part = i == 5 ? quoted(expected[i]) : expected[i];
        assert_contains(at, part);
        at = strstr(at, part);
    }
    assert_string_equal(run.out, "2 errors and 2 warnings.\n");
    assert_int_equal(run.status, 1);
}

static void one_error_sets_off_no_warnings(void **state)
{
    (void)state;
    assert_only_error("{'entry':{'words':'a','nextItems':['sneekers']},"
                      "'sneakers':{'words':'b','nextItems':['c']},'c':{'words':'c'}}",
                      "did you mean 'sneakers'?");
    assert_only_error("{'entry':{'words':'{GETBOOL(met)} {GETINT(SELF.n)}',"
                      "'WSFlagName':'SETBOOL(met); ADDINT(SELF.n, 1'}}",
                      "error");
    assert_only_error("{'entry':{'WSFlagName':'met','nextItems':['a','b']},"
                      "'a':{'words':'a','NodeVisibilityCondition':'GETBOOL(met) AND'},"
                      "'b':{'words':'b'}}",
                      "error");
    assert_only_error("{'entry':{'words':'a','check':{'difficulty':7,'fail':['oops']}},"
                      "'oops':{'words':'b'}}",
                      "error");
    assert_only_warning("{'entry':{'words':'a','nextItem':['b']},'b':{'words':'b'}}",
                        "did you mean 'nextItems'?");
}

static void an_unknown_field_is_a_warning(void **state)
{
    (void)state;
    assert_only_warning("{'entry':{'words':'a','colour':'red'}}", "colour");
}

static void flags_need_a_setter_and_a_reader(void **state)
{
    (void)state;
    assert_only_warning("{'entry':{'words':'a',\n'NodeVisibilityCondition':'GETBOOL(met)'}}",
                        "warning: node 'entry': flag 'met' is read but never set");
    assert_only_warning("{'entry':{'WSFlagName':'met'}}", "flag 'met' is set but never read");
    assert_only_warning("{'entry':{'WSFlagName':'ADDINT(n, 1)'}}", "'n' is set but never read");
    assert_only_warning("{'$flags':{'n':1},'entry':{}}", "'n' is set but never read");
    assert_only_warning("{'entry':{'WSFlagName':'SELF.dead'}}", "'ann.dead' is set but never read");
    Run run = check("{'entry':{'WSFlagName':'met_stranger',\n'words':'{GETBOOL(met_stanger)}'}}");
    assert_contains(run.err, "ann.json:2:");
    assert_contains(run.err, "'met_stanger' is read but never set; did you mean 'met_stranger'?");
}

static void every_kind_of_read_counts(void **state)
{
    (void)state;
    assert_clean("{'$flags':{'a':true,'b':true,'c':1,'d':1,'e':1,'f':1,'g':1,'h':1,'SELF.i':1},"
                 "'entry':{'words':'{GETINT(c)} {GETINT(ann.i)}','nextItems':['try'],"
                 "'WSFlagName':'EMIT(show, 1, GETINT(g)); SETINT(c, -GETINT(h))'},"
                 "'try':{'accept':'HERO','label':'{GETINT(d)}','enabledIf':'GETBOOL(b)',"
                 "'NodeVisibilityCondition':'NOT GETBOOL(a) OR true',"
                 "'check':{'skill':'e','difficulty':'GETINT(f) + 5'}}}");
}

static void unlinked_nodes_are_listed(void **state)
{
    (void)state;
    Run run = check("{'entry':{},'lost':{'words':'a','nextItems':['behind']},'behind':{}}");
    assert_contains(run.err, "node 'lost': no link reaches it");
    assert_contains(run.err, "node 'behind': no link reaches it: only unreachable nodes list it");
    assert_clean("{'$entries':['side'],'side':{},'on_near':{'nextItems':['hey']},"
                 "'hey':{'words':'Hey'},'entry':{'nextItems':['try']},'oops':{},"
                 "'try':{'accept':'HERO','words':'a','check':{'difficulty':7,'fail':['oops']}}}");
}

static void a_missing_entry_is_one_warning(void **state)
{
    (void)state;
    assert_only_warning("{'b':{'words':'b'},'entyr':{'words':'a','nextItems':['b']}}",
                        "no node 'entry'; did you mean 'entyr'?");
    assert_only_warning("{'hello':{'words':'a','nextItems':['b']},'b':{}}", "no node 'entry'");
    assert_clean("{'on_near':{'words':'A bystander only barks.'}}");
}

// `entry` lists a, then b, then c.
static const char *three(const char *a, const char *b, const char *c)
{
    return formatted(
        "{'entry':{'words':'Hi','nextItems':['a','b','c']},'a':{%s},'b':{%s},'c':{%s}}", a, b, c);
}

#define REPLY "'words':'x'"
#define OPTION "'words':'x','accept':'HERO'"
#define SOMETIMES ",'NodeVisibilityCondition':'VISITS(entry) > 1'"
#define ONCE ",'once':true"
#define FALLBACK ",'fallback':true"

static void an_unconditional_reply_outruns_the_rest(void **state)
{
    (void)state;
    const char *outrun = "reply 'c' can never win: 'b' comes before it and is unconditional";
    assert_only_warning(three(REPLY ONCE, REPLY, REPLY SOMETIMES), outrun);
    assert_only_warning(three(REPLY ONCE, REPLY ",'NodeVisibilityCondition':'true'", REPLY),
                        outrun);
    assert_only_warning(three(REPLY ONCE, "", REPLY), outrun);
    assert_only_warning(three(REPLY ONCE, REPLY, REPLY FALLBACK), outrun);
    assert_only_warning(three(REPLY ONCE, REPLY FALLBACK, REPLY FALLBACK), outrun);
    assert_only_warning(three(OPTION ONCE, REPLY, REPLY), outrun);
    assert_only_warning(three(REPLY ONCE, REPLY, OPTION), "option 'c' can never be offered");
    assert_only_warning("{'entry':{'nextItems':['b','c']},'b':{'nextItems':['d']},"
                        "'c':{" REPLY "},'d':{" REPLY "}}",
                        outrun);
    assert_only_warning("{'entry':{'nextItems':['try']},'b':{" REPLY "},'c':{" REPLY "},"
                        "'try':{" OPTION ",'check':{'difficulty':7,'fail':['b','c']}}}",
                        outrun);
}

static void a_reply_that_can_step_aside_outruns_nothing(void **state)
{
    (void)state;
    assert_clean(three(REPLY ONCE, REPLY SOMETIMES, REPLY));
    assert_clean(three(REPLY FALLBACK, REPLY ONCE, REPLY ONCE));
    assert_clean(three(REPLY SOMETIMES, OPTION, OPTION));
    assert_clean(three(OPTION ONCE, OPTION ONCE, REPLY));
    assert_lacks(check("{'entry':{'nextItems':['a','hub']},'hub':{'nextItems':['b','c']},"
                       "'a':{" OPTION "},'b':{" REPLY "},'c':{" OPTION "}}")
                     .err,
                 "can never");
    assert_clean("{'entry':{'nextItems':['b','c']},'b':{'nextItems':['d']},"
                 "'c':{" REPLY "},'d':{" REPLY ONCE "}}");
    assert_clean("{'entry':{'nextItems':['b','c']},'b':{'once':true,'nextItems':['d']},"
                 "'c':{" REPLY "},'d':{" REPLY "}}");
}

static void a_reply_between_options_is_a_warning(void **state)
{
    (void)state;
    assert_only_warning(three(OPTION, REPLY, OPTION), "reply 'b' is listed between options");
    assert_only_warning(three(OPTION, REPLY SOMETIMES, OPTION), "between options");
    assert_only_warning("{'entry':{'nextItems':['hub','b','c']},'hub':{'nextItems':['a']},"
                        "'a':{" OPTION "},'b':{" REPLY "},'c':{" OPTION "}}",
                        "between options");
    // Silent nodes that each pick a menu are not one menu.
    assert_clean("{'entry':{'nextItems':['early','b','late']},'b':{" REPLY ONCE "},"
                 "'early':{'nextItems':['a']" SOMETIMES "},'late':{'nextItems':['a']},"
                 "'a':{" OPTION "}}");
}

static void switched_off_commands_are_a_warning(void **state)
{
    (void)state;
    assert_only_warning("{'entry':{'WSFlagName':'met','bRecordToWS':false}}", "bRecordToWS");
    assert_clean("{'entry':{'WSFlagName':'','bRecordToWS':false}}");
}

static void a_loop_needs_a_line(void **state)
{
    (void)state;
    assert_only_warning("{'entry':{'nextItems':['a']},'a':{'nextItems':['b','x']},"
                        "'b':{'nextItems':['a','y']},'x':{'once':true},'y':{}}",
                        "a loop of silent nodes (a -> b -> a)");
    assert_only_warning("{'entry':{'nextItems':['entry']}}", "(entry -> entry)");
    assert_clean("{'entry':{'nextItems':['a']},'a':{" OPTION ",'nextItems':['entry']}}");
    assert_clean("{'entry':{'nextItems':['a','b']},'a':{'nextItems':['c']},"
                 "'b':{'nextItems':['c']},'c':{'nextItems':['d']},'d':{" OPTION "}}");
}

static void a_speaker_must_be_somebody(void **state)
{
    (void)state;
    assert_only_warning("{'entry':{'words':'a','accept':'NARATOR'}}", "did you mean 'NARRATOR'?");
    assert_only_warning(
        "{'entry':{'words':'a','accept':'bo'},'on_near':{'words':'b','accept':'bo'}}",
        "speaker 'bo' is nobody");
    write_json("bo.json", "{'entry':{'words':'b','accept':'NARRATOR'}}");
    assert_int_equal(run_command("hearsay check --strict ann.json bo.json").status, 0);
}

// Recursion would overflow the stack on this chain.
static void a_long_chain_of_silent_nodes_is_checked(void **state)
{
    (void)state;
    enum { NODES = 100000 };
    HsBuffer text = {0};
    hs_buffer_put(&text, "{'entry':{'nextItems':['n0','late']},'late':{}");
    for (int i = 0; i < NODES; i++) {
        hs_buffer_format(&text, ",\n'n%d':{'nextItems':['n%d']}", i, i + 1);
    }
    hs_buffer_format(&text, ",'n%d':{}}", NODES);
    Run run = check(hs_buffer_text(&text));
    hs_buffer_free(&text);
    assert_contains(run.err, "reply 'late' can never win: 'n0'");
    assert_string_equal(run.out, "1 warning.\n");
}

static void braces_that_reach_the_player_are_warned_of(void **state)
{
    (void)state;
    Run run = check("{'$flags':{'c':1},'entry':{'words':"
                    "'You need {5 - GETINT(c)} more, {name}. You have {GETINT(c)}, or { $c }.'}}");
    assert_contains(run.err, "{5 - GETINT(c)} is shown as typed; for an expression begin with "
                             "{GETINT( or the like, or give the config \"$format\": 2");
    assert_contains(run.err, "{name} is shown as typed; for the flag write {GETSTR(name)}, and for "
                             "a brace write \\\\{");
    assert_contains(run.err, "{ $c } is shown as typed; for the flag write {GETINT(c)}");
    assert_string_equal(run.out, "3 warnings.\n");
    assert_only_warning("{'entry':{'label':'{','words':'a'}}", "{ is shown as typed");
    assert_clean("{'entry':{'words':'\\\\{sigh} {VISITS(entry)}'}}");
    assert_clean("{'$format':2,'entry':{'words':'{5 - VISITS(entry)}'}}");
}

#define HUB(order, a)                                                                              \
    "{'entry':{'words':'Yes?','nextItems':[" order "]},'a':{'once':true,'nextItems':['a2']," a     \
    "},'a2':{'words':'Wages.'},'b':{'accept':'HERO','words':'Bye.'}}"

static void an_option_without_its_accept_is_warned_of(void **state)
{
    (void)state;
    const char *warning = "node 'a': it reads like an option and is listed with options, so it may "
                          "lack \"accept\": \"HERO\"";
    assert_only_warning(HUB("'a','b'", "'words':'What was in the bag?'"), warning);
    assert_only_warning(HUB("'b','a'", "'words':'袋里是什么？'"), warning);
    assert_only_warning(HUB("'a','b'", "'label':'The bag'"), warning);
    assert_clean(HUB("'a','b'", "'words':'You look new.'"));
    assert_clean(HUB("'a','b'", "'words':'And what was in it?','accept':'SELF'"));
    assert_clean("{'entry':{'nextItems':['a','b']},'a':{'once':true,'words':'New here?',"
                 "'nextItems':['b']},'b':{'accept':'HERO','words':'Yes.'}}");
}

static void every_stale_use_of_a_flag_is_listed(void **state)
{
    (void)state;
    Run run = check("{'entry':{'words':'{GETINT(gold)}','nextItems':['b']},\n"
                    "'b':{'words':'{GETINT(gold)}','nextItems':['c']},\n"
                    "'c':{'NodeVisibilityCondition':'GETINT(gold) > 1'}}");
    assert_contains(run.err, "node 'entry': flag 'gold' is read but never set");
    assert_contains(run.err, "node 'b': flag 'gold' is read but never set");
    assert_contains(run.err, "node 'c': flag 'gold' is read but never set");
    assert_string_equal(run.out, "3 warnings.\n");
}

static void a_bark_needs_its_event(void **state)
{
    (void)state;
    assert_only_warning("{'entry':{},'on_naer':{'words':'a'}}",
                        "the event 'naer', which nothing emits; did you mean 'near'?");
    assert_only_warning("{'entry':{},'on_the_road':{'words':'a'}}", "no link reaches it");
    assert_clean("{'entry':{'nextItems':['on_the_road']},'on_the_road':{'words':'a'}}");
    assert_clean("{'entry':{'WSFlagName':'EMIT(rain)'},'on_rain':{'words':'a'}}");
    write_json("ann.json", "{'on_rain':{'words':'a'}}");
    write_json("story.json", "{'dialogues':['ann.json'],'game':{'sends':[{'event':'rain'}]}}");
    assert_int_equal(run_command("hearsay check --strict story.json").status, 0);
}

static void fields_of_other_formats_get_ours_suggested(void **state)
{
    (void)state;
    assert_only_warning("{'entry':{'text':'a'}}", "'text'; did you mean 'words'?");
    assert_only_warning("{'entry':{'Speaker':'a'}}", "did you mean 'accept'?");
    assert_only_warning("{'entry':{'next':['b']},'b':{}}", "did you mean 'nextItems'?");
    assert_only_warning("{'entry':{'if':'true'}}", "did you mean 'NodeVisibilityCondition'?");
    assert_only_warning("{'entry':{'condition':'1'}}", "did you mean 'NodeVisibilityCondition'?");
}

static void the_game_key_fills_in_no_expression(void **state)
{
    (void)state;
    write_json("ann.json", "{'$flags':{'n':1},'entry':{'words':'{GETINT(n)}'}}");
    write_json("story.json", "{'dialogues':['ann.json'],'game':{'journal':[\n"
                             "{'text':'Found {GETINT(n)}.'},{'text':'{n} {sigh}'}]}}");
    Run run = run_command("hearsay check story.json");
    assert_contains(run.err, "story.json:2:9: warning: {GETINT(n)} is shown as typed");
    assert_contains(run.err, "{n} is shown as typed");
    assert_string_equal(run.out, "2 warnings.\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(load_errors_are_reported),
        cmocka_unit_test(unreadable_files_exit_with_2),
        cmocka_unit_test(everything_comes_at_once_and_in_order),
        cmocka_unit_test(one_error_sets_off_no_warnings),
        cmocka_unit_test(an_unknown_field_is_a_warning),
        cmocka_unit_test(flags_need_a_setter_and_a_reader),
        cmocka_unit_test(every_kind_of_read_counts),
        cmocka_unit_test(unlinked_nodes_are_listed),
        cmocka_unit_test(a_missing_entry_is_one_warning),
        cmocka_unit_test(an_unconditional_reply_outruns_the_rest),
        cmocka_unit_test(a_reply_that_can_step_aside_outruns_nothing),
        cmocka_unit_test(a_reply_between_options_is_a_warning),
        cmocka_unit_test(switched_off_commands_are_a_warning),
        cmocka_unit_test(a_loop_needs_a_line),
        cmocka_unit_test(a_speaker_must_be_somebody),
        cmocka_unit_test(a_long_chain_of_silent_nodes_is_checked),
        cmocka_unit_test(braces_that_reach_the_player_are_warned_of),
        cmocka_unit_test(an_option_without_its_accept_is_warned_of),
        cmocka_unit_test(every_stale_use_of_a_flag_is_listed),
        cmocka_unit_test(a_bark_needs_its_event),
        cmocka_unit_test(fields_of_other_formats_get_ours_suggested),
        cmocka_unit_test(the_game_key_fills_in_no_expression),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
