// The rules of a talk, one row each.
#include "stage.h"

#define SAYS "'words': 'x',"
#define PICKS "'accept': 'HERO', 'words': 'x',"
#define IF(condition) "'NodeVisibilityCondition': '" condition "',"
#define DO(commands) "'WSFlagName': '" commands "',"
#define THEN(ids) "'nextItems': [" ids "],"

typedef struct {
    const char *rule, *nodes, *script, *transcript;
    const char *holds; // A condition that is true afterwards.
} Case;

// The formatter would break these rows in the middle of a node.
// clang-format off
static const Case cases[] = {
    {"commands, then the visit, then emits, then words",
     "'entry': {" SAYS DO("SETINT(v, VISITS(entry)); EMIT(a, 1, true, `s`); EMIT(b)") "}", "@",
     "!a(1,true,\"s\") !b entry .finished", "GETINT(v) == 0 AND VISITS(entry) == 1"},
    {"bRecordToWS switches commands off", "'entry': {'bRecordToWS': false," DO("f") "}", "@",
     ".finished", "NOT GETBOOL(f)"},
    {"an ending wins over nextItems",
     "'entry': {" SAYS "'ending': 'good'," THEN("'a'") "}, 'a': {" SAYS "}", "@", "entry .ending",
     "NOT HAS_VISITED(a)"},
    {"the first node is no menu and rolls no dice",
     "'entry': {" PICKS DO("f") "'check': {'difficulty': 99}}", "@ @", "entry .finished .hidden",
     "GETBOOL(f) AND NOT PASSED(entry)"},
    {"a hidden first node is not entered", "'entry': {" SAYS IF("false") DO("f") "}", "@",
     ".hidden", "NOT GETBOOL(f) AND VISITS(entry) == 0"},
    {"the host may name the first node", "'a': {" SAYS "}", "@/a", "a .finished", "true"},
    {"the first visible reply wins",
     "'entry': {" THEN("'a', 'b', 'c', 'd'") "}, 'a': {" SAYS "'once': true}, 'b': {" SAYS "},"
     "'c': {" PICKS "}, 'd': {" IF("1 / 0") "}",
     "@ @", "a .finished b .finished", "true"},
    {"one option is still a menu, and a visited one is marked",
     "'entry': {" THEN("'a'") "}, 'a': {" PICKS THEN("'a'") "}", "@ a", "[a] a [a*]", "true"},
    {"`option` overrides the speaker, and a label alone says nothing",
     "'entry': {" THEN("'a'") "}, 'a': {" PICKS "'option': false," THEN("'b'") "},"
     "'b': {'label': 'x', 'option': true}",
     "@ b", "a [b] .finished", "true"},
    {"a reply after the options waits until they run out",
     "'entry': {" THEN("'a', 'z', 'b', 'c'") "}, 'z': {" SAYS "}, 'c': {" PICKS "'enabledIf': false},"
     "'a': {" PICKS "'once': true," THEN("'entry'") "}, 'b': {" PICKS "'once': true}",
     "@ b @ a", "[a b (c)] b .finished [a (c)] a z .finished", "true"},
    {"a menu of disabled options is no menu",
     "'entry': {" THEN("'a'") "}, 'a': {" PICKS "'enabledIf': false}", "@", ".dead-end", "true"},
    {"a fallback shows only when there is nothing else",
     "'entry': {" THEN("'f', 'a', 'g'") "}, 'f': {" PICKS "'fallback': true},"
     "'a': {" PICKS "'once': true," THEN("'entry'") "}, 'g': {" PICKS "'enabledIf': false}",
     "@ a", "[a (g)] a [f (g)]", "true"},
    {"a fallback behind a silent node, and one whose condition is false",
     "'entry': {" THEN("'e', 's'") "}, 'e': {" SAYS "'fallback': true," IF("false") "},"
     "'s': {" THEN("'f'") "}, 'f': {" SAYS "'fallback': true}",
     "@", "f .finished", "VISITS(s) == 1"},
    {"a hidden silent node hides what is behind it",
     "'entry': {" THEN("'s', 'b'") "}, 's': {" IF("false") THEN("'a'") "}, 'a': {" PICKS "},"
     "'b': {" PICKS "}",
     "@", "[b]", "true"},
    {"a silent node that ends is a candidate",
     "'entry': {" THEN("'s', 'a'") "}, 's': {" DO("f") "}, 'a': {" PICKS "}", "@", ".finished",
     "GETBOOL(f)"},
    {"a lone silent node is entered for real, even into a dead end",
     "'entry': {" THEN("'s'") "}, 's': {" DO("f; EMIT(e)") THEN("'a'") "}, 'a': {" IF("false") "}",
     "@", "!e .dead-end", "GETBOOL(f)"},
    {"each path has its own scratch world, which emits nothing",
     "'entry': {" THEN("'s', 'b', 'c'") "}, 's': {" DO("f; EMIT(e)") THEN("'a'") "},"
     "'a': {" PICKS IF("GETBOOL(f) AND HAS_VISITED(s)") "}, 'b': {" PICKS IF("GETBOOL(f)") "},"
     "'c': {" PICKS "'enabledIf': 'GETBOOL(f)'}",
     "@", "[a (c)]", "NOT GETBOOL(f) AND NOT HAS_VISITED(s)"},
    {"the visited mark comes from the real world",
     "'entry': {" THEN("'s', 's'") "}, 's': {" DO("ADD_VISITED(a)") THEN("'a'") "}, 'a': {" PICKS "}",
     "@", "[a]", "true"},
    {"a candidate counts once, by its first path",
     "'entry': {" THEN("'s', 't'") "}, 's': {" DO("ADDINT(n, 1); EMIT(e)") THEN("'a'") "},"
     "'t': {" DO("ADDINT(n, 10)") THEN("'a', 'b'") "}, 'a': {" PICKS "}, 'b': {" PICKS "}",
     "@ a", "[a b] !e a .finished", "GETINT(n) == 1"},
    {"a path never passes a silent node twice",
     "'entry': {" THEN("'s', 'b'") "}, 's': {" DO("ADDINT(n, 1)") THEN("'s', 'a'") "},"
     "'a': {" PICKS "}, 'b': {" PICKS "}",
     "@ a", "[a b] a .finished", "GETINT(n) == 1"},
    {"a pass runs the commands, after the roll",
     "'entry': {" THEN("'a'") "},"
     "'a': {" PICKS DO("EMIT(e, PASSED(a))") "'check': {'difficulty': 7}}",
     "@ a+", "[a] <pass> !e(true) a .finished", "PASSED(a)"},
    {"a failure skips the commands and the ending, and goes on from `fail`",
     "'entry': {" THEN("'a'") "}, 'no': {" SAYS "},"
     "'a': {" PICKS DO("f; EMIT(e)") "'ending': 'won', 'check': {'difficulty': 7, 'fail': ['no']}}",
     "@ a- @", "[a] <fail> a no .finished .dead-end",
     "VISITS(a) == 1 AND NOT GETBOOL(f) AND NOT PASSED(a)"},
    {"without `fail` the menu returns, and the path is entered on every attempt",
     "'entry': {" SAYS THEN("'s', 'b'") "}, 's': {" DO("ADDINT(n, 1); EMIT(e)") THEN("'a'") "},"
     "'a': {" PICKS THEN("'entry'") "'check': {'difficulty': 7, 'retry': true}}, 'b': {" PICKS "}",
     "@ a- a+", "entry [a b] !e <fail> a [a* b] !e <pass> a entry [b]", "GETINT(n) == 2"},
    {"an attack can be repeated after a pass",
     "'entry': {" THEN("'a'") "},"
     "'a': {" PICKS THEN("'a'") "'check': {'difficulty': 7, 'retry': 'always'}}",
     "@ a+ a-", "[a] <pass> a [a*] <fail> a [a*]", "PASSED(a)"},
    {"a footnote returns to the menu, unless it has nextItems",
     "'entry': {" SAYS THEN("'f', 'g'") "}, 'f': {" SAYS "'footnote': true},"
     "'g': {" SAYS "'footnote': true," THEN("'z'") "}, 'z': {" SAYS "}",
     "@ f g", "entry [f g] f [f* g] g z .finished", "true"},
    {"a failed footnote keeps its words to itself",
     "'entry': {" THEN("'f', 'z'") "}, 'z': {" SAYS "},"
     "'f': {" SAYS "'footnote': true, 'check': {'difficulty': 7}}",
     "@ f-", "[f] <fail> z .finished", "VISITS(f) == 1"},
    {"the menu that returns may have come from a `fail` list",
     "'entry': {" THEN("'a'") "}, 'a': {" PICKS "'check': {'difficulty': 7, 'fail': ['f', 'b']}},"
     "'f': {" SAYS "'footnote': true}, 'b': {" PICKS "}",
     "@ a- f", "[a] <fail> a [f b] f [f* b]", "true"},
    {"after a division by zero, what was written stays",
     "'entry': {" SAYS DO("a; SETINT(n, 1 / 0); b") "}", "@", ".error",
     "GETBOOL(a) AND NOT GETBOOL(b)"},
    {"a division by zero in scratch work writes nothing",
     "'entry': {" THEN("'s', 's'") "}, 's': {" DO("f") THEN("'a'") "}, 'a': {" IF("1 % 0") "}", "@",
     ".error", "NOT GETBOOL(f)"},
    {"a division by zero in a text", "'entry': {'words': '{VISITS(entry) / 0}'}", "@", ".error",
     "true"},
    {"10,000 nodes with no menu are an error", "'entry': {" THEN("'entry'") "}", "@", ".error",
     "VISITS(entry) == 10000"},
    {"a menu starts that count again",
     "'entry': {" DO("ADDINT(n, 1)") THEN("'a', 'loop'") "}, 'loop': {" THEN("'z'") "},"
     "'z': {'label': 'x'," THEN("'entry'") "},"
     "'a': {" PICKS IF("GETINT(n) % 3000 == 0") THEN("'entry'") "}",
     "@ a", "[a] a [a*]", "GETINT(n) == 6000"},
};
// clang-format on

static void every_rule_holds(void **state)
{
    (void)state;
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        open_world(formatted("{%s}", cases[i].nodes));
        const char *transcript = play(cases[i].script);
        if (strcmp(transcript, cases[i].transcript) != 0 ||
            strcmp(evaluated(cases[i].holds), "true") != 0) {
            fail_msg("%s: got %s, and %s is %s", cases[i].rule, transcript, cases[i].holds,
                     evaluated(cases[i].holds));
        }
    }
}

static void a_look_ahead_that_runs_away_is_an_error(void **state)
{
    (void)state;
    // Each rung doubles the number of paths, and a look meets 2^(rungs + 2) - 2 nodes.
    for (int rungs = 11; rungs <= 12; rungs++) {
        const char *nodes = "'entry': {" THEN("'s0', 's0'") "},";
        for (int i = 0; i < rungs; i++) {
            nodes = formatted("%s 's%d': {" THEN("'s%d', 's%d'") "},", nodes, i, i + 1, i + 1);
        }
        open_world(formatted("{%s 's%d': {" PICKS "}}", nodes, rungs));
        assert_string_equal(play("@"), rungs == 11 ? "[s11]" : ".error");
        assert_contains(hearsay_error(world), rungs == 11 ? "" : "met 10,000 nodes");
        assert_int_equal(hearsay_visits(world, "npc", "s0"), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(every_rule_holds),
        STAGE_TEST(a_look_ahead_that_runs_away_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
