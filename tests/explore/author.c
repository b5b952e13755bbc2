#include "explore/author.h"

#include "explore/answers.h"

enum { NODES = 6, CHARACTERS = 3 };

typedef struct {
    uint64_t random;
    HsBuffer text;
    int character;
    bool format_2, has_maps;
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
            bool shares = below(author, 8) < author->sharing || author->character == CHARACTERS;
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
static const char *const newer_conditions[] = {"'RANDOM(0, 2) == 1'",
                                               "'has(`key`)'",
                                               "'NOT has(`key`) AND has(`map`)'",
                                               "'mood() > GETINT(n@)'",
                                               "'MIN(GETINT(up@), 1) == GETINT(n@)'",
                                               "'VISITS(entry) % 2 == 0'",
                                               "'GETINT(up@) > 1.5'",
                                               "'GETINT(part) < 1'"};
static const char *const newer_commands[] = {
    "'SETINT(n@, RANDOM(0, 2))'", "'SETBOOL(b@, has(`map`))'", "'SETINT(n@, MAX(mood(), 1))'",
    "'ADDNUM(part, 0.5)','once':true"};
static const char *const newer_fields[] = {"'pick':'cycle'", "'pick':'random'", "'call':'lore/x#'",
                                           "'call':'lore/x#'"};
static const char *const gotos[] = {"'EMIT(goto, `cave.tmj`)'",
                                    "'EMIT(goto, `field.tmj`, `start`)'"};
static const char *const presences[] = {"GETBOOL(b@)",        "NOT GETBOOL(b@)",
                                        "NOT GETBOOL(c@)",    "GETINT(n@) != 1",
                                        "NOT GETBOOL(night)", "NOT HAS_VISITED(p@/x#)"};

static void write_node(Author *author, const char *id)
{
    uint32_t kind = below(author, 6);
    hs_buffer_format(&author->text, "'%s':{'accept':'%s','words':'%s'", id,
                     kind < 3 ? "HERO" : "SELF", kind < 5 ? "Words" : "");
    bool is_entry = strcmp(id, "entry") == 0;
    maybe(author, is_entry ? 8 : 5, "'nextItems':", links, HS_COUNT(links));
    bool newer = author->format_2 && below(author, 3) == 0;
    maybe(author, is_entry ? 1 : 3,
          "'NodeVisibilityCondition':", newer ? newer_conditions : conditions,
          newer ? HS_COUNT(newer_conditions) : HS_COUNT(conditions));
    if (author->has_maps && below(author, 16) == 0) {
        maybe(author, 8, "'WSFlagName':", gotos, HS_COUNT(gotos));
    } else {
        maybe(author, 4, "'WSFlagName':", newer ? newer_commands : commands,
              newer ? HS_COUNT(newer_commands) : HS_COUNT(commands));
    }
    // The config that is called calls nothing itself.
    maybe(author, author->format_2 ? 2 : 0, "", newer_fields,
          author->character < CHARACTERS ? HS_COUNT(newer_fields) : 2);
    maybe(author, kind < 3, "'footnote':", yes, 1);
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
    hs_buffer_put(&author->text, author->format_2 ? "{'$format':2," : "{");
    hs_buffer_put(&author->text, below(author, 4) == 0 ? "'$entries':['x1']," : "");
    write_node(author, "entry");
    for (int i = 1; i < NODES + (number < 2); i++) {
        hs_buffer_put(&author->text, ",");
        write_node(author, i < NODES ? formatted("x%d", i) : number == 0 ? "on_ring" : "on_near");
    }
    return formatted("%s}", author->text.text);
}

static const char *presence(Author *author, uint32_t eighths)
{
    hs_buffer_clear(&author->text);
    write_one_of(author, presences, HS_COUNT(presences));
    return formatted(below(author, 8) < eighths ? PROPERTY("presentIf", "%s")
                                                : PROPERTY("note", "%s"),
                     author->text.text);
}

// A corridor with two gates and a door to a cave. The first character may stand on no map.
static void write_maps(Author *author, bool first_is_placed)
{
    const char *places[2] = {object("spawn", "start", 2 + 8 * (int)below(author, 2), 0, ""),
                             object("spawn", "start", 2, 0, "")};
    author->character = CHARACTERS;
    for (int i = !first_is_placed; i < CHARACTERS; i++) {
        uint32_t map = below(author, 4) == 0;
        const char *properties =
            formatted(FILE_PROPERTY("chatConfig", "p%d.json") "," PROPERTY("solid", "%s") ",%s", i,
                      below(author, 4) == 0 ? "true" : "false", presence(author, 2));
        int column = 4 + i + 7 * (int)below(author, map == 0 ? 3 : 1);
        places[map] = formatted("%s,%s", places[map],
                                object("npc", formatted("p%d", i), column, 0, properties));
    }
    const char *down = formatted(FILE_PROPERTY("to", "cave.tmj") ",%s", presence(author, 3));
    const char *up = formatted(FILE_PROPERTY("to", "field.tmj") ",%s", presence(author, 2));
    const char *west = object("prop", "west", 8, 0, presence(author, 8));
    const char *east =
        object("prop", "east", 9 + 6 * (int)below(author, 2), 0, presence(author, 8));
    write_sized_map("cave.tmj", 9, 1, places[1], object("door", "up", 0, 0, up), NULL);
    write_sized_map("field.tmj", 24, 1, places[0], west, east,
                    object("door", "down", 23 * (int)below(author, 2), 0, down), NULL);
}

const char *write_random_story(uint64_t seed)
{
    static const char *const host[] = {"{'night':[false,true]}"};
    static const char *const rules[] = {"['GETINT(up@) < 2']",
                                        "['NOT (GETBOOL(b@) AND GETBOOL(c@))']"};
    Author author = {.random = seed, .format_2 = seed % 2 == 1, .has_maps = seed / 2 % 2 == 1};
    author.sharing = below(&author, 4);
    for (int i = 0; i < CHARACTERS + author.format_2; i++) {
        write_json(i < CHARACTERS ? formatted("p%d.json", i) : "lore.json",
                   write_character(&author, i));
    }
    bool first_is_placed = author.has_maps && below(&author, 2) == 0;
    if (author.has_maps) {
        write_maps(&author, first_is_placed);
    }
    hs_buffer_clear(&author.text);
    hs_buffer_format(&author.text, "{%s'dialogues':[%s%s],'flags':{'price':2}",
                     author.has_maps ? "'start':'field.tmj'," : "",
                     !author.has_maps  ? "'p0.json','p1.json','p2.json'"
                     : first_is_placed ? ""
                                       : "'p0.json'",
                     !author.format_2  ? ""
                     : first_is_placed ? "'lore.json'"
                                       : ",'lore.json'");
    hs_buffer_put(&author.text,
                  author.format_2 ? ",'hostFunctions':{'has':[false,true],'mood':[0,2]}" : "");
    maybe(&author, 2, "'hostFlags':", host, HS_COUNT(host));
    maybe(&author, 3, "'always':", rules, HS_COUNT(rules));
    const char *path = write_json("story.json", formatted("%s}", author.text.text));
    hs_buffer_free(&author.text);
    return path;
}

// ---- Stories of money and quests ----

static const char *const needs[] = {"'GETINT(coins) >= 2'",
                                    "'GETINT(coins) < 3'",
                                    "'GETINT(coins) == 1'",
                                    "'GETINT(rep) > 0'",
                                    "'GETINT(rep) <= 0 OR GETBOOL(gift@)'",
                                    "'GETINT(act) >= 1'",
                                    "'GETINT(act) == 0'",
                                    "'GETINT(act) == 2 AND GETINT(coins) >= 1'",
                                    "'GETINT(quest@) == 2'",
                                    "'GETINT(quest@) != 1'",
                                    "'GETBOOL(gift@)'",
                                    "'NOT GETBOOL(fact@)'",
                                    "'GETBOOL(fact@)'",
                                    "'GETINT(coins) + GETINT(rep) > 2'"};
// Each is what an option asks, and what it does.
static const char *const deals[][2] = {
    {"'once':true", "ADDINT(coins, 2)"},
    {"'once':true", "ADDINT(coins, 1); ADDINT(rep, -1)"},
    {"'once':true", "ADDINT(coins, -1); fact@"},
    {"'once':true", "SETINT(coins, 0); ADDINT(rep, 1)"},
    {"'once':true,'enabledIf':'GETINT(coins) >= 2'", "ADDINT(coins, -2); gift@"},
    {"'enabledIf':'GETINT(coins) >= 1'", "ADDINT(coins, -1); gift@"},
    {"'enabledIf':'GETINT(coins) < 2'", "ADDINT(coins, 1)"},
    {"'enabledIf':'GETBOOL(gift@) AND GETINT(rep) < 3'", "SETBOOL(gift@, false); ADDINT(rep, 1)"},
    {"'enabledIf':'VISITS(x#) < 2'", "fact@"},
    {"'enabledIf':'GETINT(quest@) == 0'", "SETINT(quest@, 1)"},
    {"'enabledIf':'GETINT(quest@) < 2 AND GETINT(coins) < 6'",
     "SETINT(quest@, 2); ADDINT(coins, 1)"},
    {"'enabledIf':'GETINT(quest@) == 1'", "SETINT(quest@, 0)"},
    {"'enabledIf':'GETINT(act) == 0'", "ADDINT(act, 1)"},
    {"'enabledIf':'GETINT(act) < 2'", "ADDINT(act, 1)"},
    {"'check':{'difficulty':7}", "ADDINT(rep, 1); ADDINT(coins, 1)"}};

// The deal is done by the option or by its reply, which may be hidden.
static void write_deal(Author *author, int number)
{
    static const char *const afters[] = {"['entry']", "['entry']", "['x#']", "[]"};
    const char *const *deal = deals[below(author, HS_COUNT(deals))];
    const char *command = formatted("'%s'", deal[1]);
    bool by_reply = below(author, 2) == 0;
    hs_buffer_format(&author->text,
                     ",'x%d':{'accept':'HERO','words':'Ask','nextItems':['y%d','no']", number,
                     number);
    maybe(author, 8, "", deal, 1);
    maybe(author, 3, "'NodeVisibilityCondition':", needs, HS_COUNT(needs));
    maybe(author, by_reply ? 0 : 8, "'WSFlagName':", &command, 1);
    hs_buffer_format(&author->text, "},'y%d':{'words':'Yes'", number);
    maybe(author, 2, "'NodeVisibilityCondition':", needs, HS_COUNT(needs));
    maybe(author, by_reply ? 8 : 0, "'WSFlagName':", &command, 1);
    maybe(author, 8, "'nextItems':", afters, HS_COUNT(afters));
    hs_buffer_put(&author->text, "}");
}

const char *write_random_trade(uint64_t seed)
{
    Author author = {.random = seed, .sharing = 3};
    for (; author.character < CHARACTERS; author.character++) {
        hs_buffer_clear(&author.text);
        hs_buffer_put(&author.text, "{'bye':{'accept':'HERO','words':'Bye'},'no':{'words':'No'},"
                                    "'entry':{'nextItems':['x1','x2','x3','x4','x5','bye']");
        maybe(&author, author.character > 0 ? 2 : 0, "'NodeVisibilityCondition':", needs,
              HS_COUNT(needs));
        hs_buffer_put(&author.text, "}");
        for (int i = 1; i < NODES; i++) {
            write_deal(&author, i);
        }
        write_json(formatted("p%d.json", author.character), formatted("%s}", author.text.text));
    }
    hs_buffer_clear(&author.text);
    hs_buffer_put(&author.text, "{'entry':{'words':'Well?','nextItems':['go','bye']},"
                                "'bye':{'accept':'HERO','words':'Bye'},"
                                "'go':{'accept':'HERO','words':'Go','ending':'good'");
    maybe(&author, 8, "'NodeVisibilityCondition':", needs, HS_COUNT(needs));
    maybe(&author, 4, "'enabledIf':", needs, HS_COUNT(needs));
    write_json("end.json", formatted("%s}}", author.text.text));
    hs_buffer_free(&author.text);
    return write_json("story.json", "{'dialogues':['p0.json','p1.json','p2.json','end.json'],"
                                    "'flags':{'coins':1},'always':['GETINT(coins) >= 0']}");
}

// ---- Yarn ----

// Every flag keeps to a few values, so that the plain search can end.
static const char *const yarn_tests[] = {"$b@",
                                         "not $b@",
                                         "$self_mark",
                                         "$n == 1",
                                         "$n / 2 >= 1",
                                         "$n / $m > 0.5",
                                         "not ($n / $m <= 1)",
                                         "floor($love) == 1",
                                         "round($love * 3) < 2",
                                         "$love > 0 and $love < 1",
                                         "$love >= $n",
                                         "$love % 2 == 0",
                                         "decimal($love) == 0.5",
                                         "$place == \"T1\"",
                                         "$word == \"T2\"",
                                         "string($n) + \"!\" == \"1!\"",
                                         "visited(\"T@\")",
                                         "visited_count(\"T@\") == 1",
                                         "visited_count(\"G\") % 2 == 0",
                                         "dice(3) == 1",
                                         "random_range(0, $n) == 2",
                                         "has($place)",
                                         "has(\"T1\")"};
static const char *const yarn_commands[] = {"set $b@ = true",
                                            "set $b@ = not $b@",
                                            "set $self_mark = true",
                                            "set $n = ($n + 1) % 3",
                                            "set $n = dice(3) - 1",
                                            "set $n = int($love)",
                                            "set $m = $n",
                                            "set $love = min($love + 0.5, 2)",
                                            "set $love = max($love - 0.75, -1)",
                                            "set $love = $n * 0.1",
                                            "set $love = round_places($n / 3, 1)",
                                            "set $place = \"T2\"",
                                            "set $word = \"T\" + string($n)",
                                            "wave {$n}"};
// The first title is never gone to, and the others go only to the group, so nothing recurses.
static const char *const yarn_moves[] = {
    "detour G", "jump G",          "stop",
    "return",   "ending good",     "detour T1",
    "jump T2",  "detour {$place}", "jump {\"T\" + string($n + 1)}"};

static void write_yarn_line(Author *author, int depth, const char *before,
                            const char *const *patterns, size_t count, const char *after)
{
    hs_buffer_format(&author->text, "%*s%s", 4 * depth, "", before);
    if (count > 0) {
        write_one_of(author, patterns, count);
    }
    hs_buffer_format(&author->text, "%s\n", after);
}

static void write_yarn_block(Author *author, int depth, size_t moves);

// Two options, or two lines of a group.
static void write_yarn_choices(Author *author, int depth, size_t moves, const char *arrow)
{
    static const char *const guards[] = {"<<if ", "<<once if ", "<<once>>", ""};
    for (int i = 0; i < 2; i++) {
        uint32_t guard = below(author, HS_COUNT(guards));
        write_yarn_line(author, depth,
                        formatted("%s Words %zu %s", arrow, author->text.length, guards[guard]),
                        yarn_tests, guard < 2 ? HS_COUNT(yarn_tests) : 0, guard < 2 ? ">>" : "");
        write_yarn_block(author, depth + 1, moves);
    }
    write_yarn_line(author, depth, "Then.", NULL, 0, "");
}

static void write_yarn_block(Author *author, int depth, size_t moves)
{
    for (uint32_t left = depth == 0 ? 3 : 1 + below(author, 2); left > 0; left--) {
        uint32_t kind = depth < 2 ? below(author, depth == 0 ? 7 : 14) : 4 + below(author, 10);
        if (kind < 2) {
            write_yarn_line(author, depth, kind == 0 ? "<<if " : "<<once if ", yarn_tests,
                            HS_COUNT(yarn_tests), ">>");
            write_yarn_block(author, depth + 1, moves);
            write_yarn_line(author, depth, "<<else>>", NULL, 0, "");
            write_yarn_block(author, depth + 1, moves);
            write_yarn_line(author, depth, kind == 0 ? "<<endif>>" : "<<endonce>>", NULL, 0, "");
        } else if (kind < 4) {
            write_yarn_choices(author, depth, moves, kind == 2 ? "->" : "=>");
        } else if (kind >= 11 && moves > 0) {
            write_yarn_line(author, depth, "<<", yarn_moves, moves, ">>");
        } else {
            write_yarn_line(author, depth, "<<", yarn_commands, HS_COUNT(yarn_commands), ">>");
        }
    }
}

const char *write_random_script(uint64_t seed)
{
    enum { MOVES_OF_A_CALLEE = 5 };
    Author author = {.random = seed, .sharing = 8};
    hs_buffer_put(&author.text, "title: Flags\n---\n<<declare $n = 0>>\n<<declare $m = 0>>\n"
                                "<<declare $love = 0>>\n<<declare $place = \"T1\">>\n"
                                "<<declare $word = \"\">>\n===\n");
    for (int i = 0; i < CHARACTERS; i++) {
        hs_buffer_format(&author.text, "title: T%d\n---\n", i);
        write_yarn_block(&author, 0, i == 0 ? HS_COUNT(yarn_moves) : MOVES_OF_A_CALLEE);
        hs_buffer_put(&author.text, "===\ntitle: G\n");
        uint32_t when = below(&author, 4);
        write_yarn_line(&author, 0,
                        when == 0   ? "when: once"
                        : when == 1 ? "when: once if "
                                    : "when: ",
                        yarn_tests, when == 0 ? 0 : HS_COUNT(yarn_tests) - 4, "\n---");
        write_yarn_block(&author, 2, 0);
        hs_buffer_put(&author.text, "===\n");
    }
    scratch_file("all.yarn", author.text.text);
    hs_buffer_free(&author.text);
    write_json("ann.json", "{'$format':2,'entry':{'call':'yarn/T0','nextItems':['back']},"
                           "'back':{'words':'Back','WSFlagName':'SETBOOL(b0, false)'}}");
    return write_json(
        "story.json",
        formatted(
            "{'entities':{'T0':'all.yarn','T1':'all.yarn'%s},'hostFunctions':{'has':[false,true]}}",
            seed % 2 == 0 ? ",'ann':'ann.json'" : ""));
}

// ---- Wide counters ----

static const char *const grind_needs[] = {"'GETINT(good) >= 700'",
                                          "'GETINT(good) > GETINT(evil) + 150'",
                                          "'GETINT(good) == GETINT(evil)'",
                                          "'GETINT(good) + 2 * GETINT(evil) < 900'",
                                          "'GETINT(evil) <= -400'",
                                          "'GETINT(evil) / 100 == 3'",
                                          "'GETNUM(mood) >= 30'",
                                          "'GETBOOL(gift0)'",
                                          "'NOT GETBOOL(gift0)'"};
static const char *const chores[][2] = {
    {"'enabledIf':'GETINT(good) < 800'", "ADDINT(good, 100)"},
    {"'enabledIf':'GETINT(good) < 600'", "ADDINT(good, 150)"},
    {"'enabledIf':'GETINT(good) >= 200'", "ADDINT(good, -200); gift0"},
    {"'enabledIf':'GETINT(evil) < 500'", "ADDINT(evil, 100)"},
    {"'enabledIf':'GETINT(evil) > -500'", "ADDINT(evil, -100); SETBOOL(gift0, false)"},
    {"'enabledIf':'GETINT(good) >= GETINT(evil) AND GETINT(evil) > 0'",
     "ADDINT(good, -GETINT(evil))"},
    {"'enabledIf':'GETNUM(mood) < 32'", "ADDNUM(mood, 7.5)"},
    {"'once':true", "ADDINT(good, -1); ADDINT(evil, 1)"},
    {"'once':true", "SETINT(evil, GETINT(good))"},
    {"'once':true", "SETINT(good, 0); ADDNUM(mood, -0.1)"}};

const char *write_random_grind(uint64_t seed)
{
    static const char *const afters[] = {"['entry']", "['entry']", "[]"};
    Author author = {.random = seed};
    // Without a way to leave, the only way out of the talk may be its ending.
    bool can_leave = seed % 3 != 0;
    hs_buffer_format(&author.text,
                     "{'$format':2,'entry':{'nextItems':['x1','x2','x3','x4','x5','go','bye']},"
                     "'bye':{'accept':'HERO','words':'Bye','nextItems':[%s]},"
                     "'go':{'accept':'HERO','words':'Go','ending':'good'",
                     can_leave ? "" : "'entry'");
    maybe(&author, 8, "'NodeVisibilityCondition':", grind_needs, HS_COUNT(grind_needs));
    for (int i = 1; i < NODES; i++) {
        const char *const *chore = chores[below(&author, HS_COUNT(chores))];
        hs_buffer_format(&author.text, "},'x%d':{'accept':'HERO','words':'Do',%s,'WSFlagName':'%s'",
                         i, chore[0], chore[1]);
        maybe(&author, 2, "'NodeVisibilityCondition':", grind_needs, HS_COUNT(grind_needs));
        maybe(&author, 8, "'nextItems':", afters, can_leave ? HS_COUNT(afters) : 1);
    }
    write_json("p.json", formatted("%s}}", author.text.text));
    hs_buffer_free(&author.text);
    return write_json("story.json", "{'dialogues':['p.json'],'always':['GETINT(good) >= 0']}");
}

int story_count(int usual)
{
    const char *setting = getenv("HEARSAY_STORIES");
    return setting != NULL ? (int)strtol(setting, NULL, 10) : usual;
}
