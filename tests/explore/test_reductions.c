// On seeded random stories, the reduced search gives the same answer as the unreduced one, down to
// the length of every route.
#include "explore/answers.h"

enum { STORIES = 1500, NODES = 6, CHARACTERS = 3 };

typedef struct {
    uint64_t random;
    HsBuffer text;
    int character;
    uint32_t sharing; // How often, in eighths, a character uses another's flags.
} Author;

static uint32_t below(Author *author, uint32_t bound)
{
    return hs_random_below(&author->random, bound);
}

// In a pattern, @ is a character's number and # a node's.
static void write_one_of(Author *author, const char *const *patterns, size_t count)
{
    for (const char *at = patterns[below(author, (uint32_t)count)]; *at != '\0'; at++) {
        if (*at == '@') {
            bool shares = below(author, 8) < author->sharing;
            hs_buffer_format(&author->text, "%d",
                             shares ? (int)below(author, CHARACTERS) : author->character);
        } else if (*at == '#') {
            hs_buffer_format(&author->text, "%u", 1 + below(author, NODES - 1));
        } else {
            hs_buffer_char(&author->text, *at);
        }
    }
}

static void maybe(Author *author, uint32_t eighths, const char *key, const char *const *patterns,
                  size_t count)
{
    if (below(author, 8) < eighths) {
        hs_buffer_format(&author->text, ",%s", key);
        write_one_of(author, patterns, count);
    }
}

// Counters change only in `once` nodes, so that the unreduced search can end.
static const char *const conditions[] = {"'GETBOOL(b@)'",
                                         "'NOT GETBOOL(b@)'",
                                         "'NOT GETBOOL(c@) OR GETINT(n@) == 1'",
                                         "'GETINT(up@) >= 2'",
                                         "'GETINT(up@) < GETINT(price)'",
                                         "'1 != GETINT(up@)'",
                                         "'GETINT(down@) > -2'",
                                         "'GETINT(down@)'",
                                         "'VISITS(x#) < 2'",
                                         "'NOT HAS_VISITED(p@/x#)'",
                                         "'PASSED(x#)'",
                                         "'GETSTR(s@) != `up`'",
                                         "'GETINT(n@) + GETINT(up@) < 2'",
                                         "'GETBOOL(night)'",
                                         "'2 / GETINT(n@) > 0'"};
static const char *const commands[] = {"'b@'",
                                       "'SETBOOL(b@, false)'",
                                       "'SETBOOL(c@, GETINT(up@))'",
                                       "'SETBOOL(c@, NOT GETBOOL(b@))'",
                                       "'SETINT(n@, (GETINT(n@) + 1) % 3)'",
                                       "'SETSTR(s@, `up`)'",
                                       "'ADD_VISITED(p@/x#)'",
                                       "'ADDINT(up@, 2)','once':true",
                                       "'SETINT(up@, GETINT(up@) + 1)','once':true",
                                       "'ADDINT(down@, -1); ADDINT(up@, GETBOOL(b@))','once':true",
                                       "'SETINT(up@, 0)'",
                                       "'ADDINT(up@, -1)','once':true",
                                       "'SETINT(idle, 4 / GETINT(n@))'",
                                       "'EMIT(ring, 1); b@'",
                                       "'SETBOOL(idle2, GETBOOL(b@) AND 1 / GETINT(down@))'"};
static const char *const checks[] = {
    "{'difficulty':7}", "{'difficulty':13,'skill':'up@','retry':true}",
    "{'difficulty':2,'skill':'down@','retry':'always','fail':['x#']}",
    "{'difficulty':'12 + GETINT(n@)','fail':['x#']}"};
static const char *const links[] = {"['x#']", "['x#','x#']", "['x#','x#','x#']", "['x#','entry']"};
static const char *const endings[] = {"'good'", "'bad'"};
static const char *const yes[] = {"true"};

static void write_node(Author *author, const char *id)
{
    uint32_t kind = below(author, 6);
    hs_buffer_format(&author->text, "'%s':{'accept':'%s','words':'%s'", id,
                     kind < 3 ? "HERO" : "SELF", kind < 5 ? "Words" : "");
    bool is_entry = strcmp(id, "entry") == 0;
    maybe(author, is_entry ? 8 : 5, "'nextItems':", links, HS_COUNT(links));
    maybe(author, is_entry ? 1 : 3, "'NodeVisibilityCondition':", conditions, HS_COUNT(conditions));
    maybe(author, 4, "'WSFlagName':", commands, HS_COUNT(commands));
    maybe(author, !is_entry && below(author, 2), "'fallback':", yes, 1);
    maybe(author, !is_entry && below(author, 2), "'ending':", endings, HS_COUNT(endings));
    maybe(author, kind < 3 ? 2 : 0, "'check':", checks, HS_COUNT(checks));
    maybe(author, kind < 3, "'enabledIf':", conditions, HS_COUNT(conditions));
    hs_buffer_put(&author->text, "}");
}

static const char *write_character(Author *author, int number)
{
    author->character = number;
    hs_buffer_clear(&author->text);
    hs_buffer_put(&author->text, below(author, 4) == 0 ? "{'$entries':['x1']," : "{");
    write_node(author, "entry");
    for (int i = 1; i < NODES + (number == 0); i++) {
        hs_buffer_put(&author->text, ",");
        write_node(author, i < NODES ? formatted("x%d", i) : "on_ring");
    }
    return formatted("%s}", author->text.text);
}

static const char *write_random_story(uint64_t seed)
{
    Author author = {.random = seed};
    author.sharing = below(&author, 4);
    const char *configs[CHARACTERS];
    for (int i = 0; i < CHARACTERS; i++) {
        configs[i] = write_character(&author, i);
    }
    hs_buffer_clear(&author.text);
    hs_buffer_put(&author.text, "'flags':{'price':2}");
    static const char *const host[] = {"{'night':[false,true]}"};
    static const char *const rules[] = {"['GETINT(up@) < 2']",
                                        "['NOT (GETBOOL(b@) AND GETBOOL(c@))']"};
    maybe(&author, 2, "'hostFlags':", host, HS_COUNT(host));
    maybe(&author, 3, "'always':", rules, HS_COUNT(rules));
    const char *path =
        write_story(author.text.text, "p0", configs[0], "p1", configs[1], "p2", configs[2], NULL);
    hs_buffer_free(&author.text);
    return path;
}

static void reductions_change_no_answer(void **state)
{
    (void)state;
    int compared = 0;
    int split = 0;
    int with_soft_lock = 0;
    for (uint64_t seed = 1; seed <= STORIES; seed++) {
        const char *path = write_random_story(seed);
        Answer full = explore_with(
            path,
            (HsExploreOptions){.method = HS_METHOD_PLAIN, .unreduced = true, .max_states = 20000});
        if (!full.complete) {
            continue;
        }
        Answer reduced = explore(path);
        const char *pairs[][2] = {{reduced.faults, full.faults},
                                  {reduced.endings, full.endings},
                                  {reduced.reached, full.reached}};
        for (size_t i = 0; i < HS_COUNT(pairs); i++) {
            if (strcmp(pairs[i][0], pairs[i][1]) != 0) {
                fail_msg("seed %d\n  reduced: %s\nunreduced: %s", (int)seed, pairs[i][0],
                         pairs[i][1]);
            }
        }
        compared++;
        split += reduced.parts > 1;
        with_soft_lock += strstr(reduced.faults, "soft-lock@p") != NULL;
    }
    print_message("%d compared, %d split into parts, %d with a soft lock after the start\n",
                  compared, split, with_soft_lock);
    assert_true(compared > STORIES * 9 / 10 && split > STORIES / 4 &&
                with_soft_lock > STORIES / 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(reductions_change_no_answer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
