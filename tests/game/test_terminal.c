// No verb of either program prints a story's control characters.
#include "base/text.h"
#include "support/support.h"

// ESC, BEL, backspace, a lone carriage return, DEL, C1's CSI, and the right-to-left override.
#define BAD "\\u001b[31m\\u0007\\u0008\\r\\u007f\\u009b\\u202e"
#define BAD_FILE "\033[1m\302\233"

static void write_story(void)
{
    write_json("a" BAD_FILE ".json",
               "{'$flags':{'f" BAD "':'" BAD "'},"
               "'entry':{'words':'red " BAD "','tags':{'t" BAD "':['" BAD "\177\302\233']},"
               "  'nextItems':['x" BAD "','hidden" BAD "','end" BAD "']},"
               "'x" BAD "':{'accept':'HERO','words':'y" BAD "','WSFlagName':'SETBOOL(`g" BAD
               "`, true)',"
               "  'nextItems':['reply" BAD "']},"
               "'reply" BAD "':{'accept':'who" BAD "','words':'z','ending':'e" BAD "'},"
               "'hidden" BAD "':{'accept':'HERO','words':'h" BAD "',"
               "  'NodeVisibilityCondition':'GETBOOL(`never" BAD "`)'},"
               "'end" BAD "':{'accept':'HERO','words':'Bye',"
               "  'WSFlagName':'EMIT(`n" BAD "`, `" BAD "`)'},"
               "'lost" BAD "':{'words':'" BAD "'}}");
    write_json("story.json", "{'title':'" BAD "','dialogues':['a\\u001b[1m\\u009b.json'],"
                             "'always':['GETSTR(`f" BAD "`) != `x`']}");
    write_json("broken.json", "{'entry':{'k" BAD "':1,'nextItems':['" BAD
                              "'],'NodeVisibilityCondition':'" BAD "'}}");
    scratch_file("raw.json", "{\"entry\":{\"words\":\"\033[31m\302\233\"\033}}");
    scratch_file("prompt.txt", "why\nflags\nvisits\nroute\nwhy lost\033\n1\nwhy\n1\nflags\nvisits\n"
                               "route\nback\n2\nchoose \033[1m\nload \033[1m\nhelp\n");
    scratch_file("wrong.txt", "talk \033[31m\n");
}

static const char *assert_printable(const char *call)
{
    Run run = run_command("export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy "
                          "XDG_DATA_HOME=$PWD XDG_CONFIG_HOME=$PWD; %s 2>&1",
                          call);
    assert_in_range(run.status, 0, 3);
    assert_true(run.out[0] != '\0');
    for (const char *at = run.out; *at != '\0';) {
        uint32_t c = hs_utf8_next(&at);
        if (hs_is_unprintable(c) && c != '\n' && c != '\t') {
            fail_msg("%s printed U+%04X after %d bytes", call, (unsigned)c, (int)(at - run.out));
        }
    }
    return run.out;
}

static void no_verb_prints_a_control_character(void **state)
{
    (void)state;
    write_story();
    const char *const calls[] = {
        "hearsay check %s",
        "hearsay check %s --json",
        "hearsay explore %s",
        "hearsay explore %s --json",
        "hearsay explore %s --random 20",
        "hearsay explore %s --to 'none\033[31m'",
        "hearsay graph %s",
        "hearsay report %s -o -",
        "hearsay report %s -o 'out\033[1m.html'",
        "hearsay strings %s",
        "hearsay script %s 2>&1 | sed 's/\\r$//'", // A CSV row ends with CR LF.
        "hearsay tag %s",
        "hearsay play %s <prompt.txt",
        "hearsay play %s --json <prompt.txt",
        "hearsay play %s --route wrong.txt",
        "hearsay play %s --lang '\033[1m'",
        "hearsay import articy %s -o out.json",
        "hearsay-demo %s --route wrong.txt --exit --trace",
    };
    const char *const paths[] = {"story.json", "a?*.json", "broken.json", "raw.json", "'\033[1m'"};
    assert_contains(assert_printable("hearsay check story.json"), "warning");
    assert_lacks(assert_printable("hearsay check story.json"), "error");
    for (size_t i = 0; i < HS_COUNT(calls) * HS_COUNT(paths); i++) {
        const char *call = calls[i / HS_COUNT(paths)];
        const char *gap = strstr(call, "%s");
        assert_printable(
            formatted("%.*s%s%s", (int)(gap - call), call, paths[i % HS_COUNT(paths)], gap + 2));
    }
}

static void a_route_to_such_a_name_is_printable_and_plays(void **state)
{
    (void)state;
    write_story();
    const char *route = assert_printable("hearsay explore story.json --to 'a" BAD_FILE
                                         "/x\033[31m\a\b\r\177\302\233\342\200\256'");
    assert_contains(route, "choose \"x" BAD "\"");
    scratch_file("route.txt", route);
    const char *const players[] = {"hearsay play --json", "hearsay-demo --exit --trace"};
    for (size_t i = 0; i < HS_COUNT(players); i++) {
        assert_contains(assert_printable(formatted("%s story.json --route route.txt", players[i])),
                        "\"words\":\"y" BAD "\"");
    }
}

static void a_template_with_such_text_translates_it(void **state)
{
    (void)state;
    write_json("b.json", "{'entry':{'words':'red " BAD "'}}");
    write_json("other.json", "{'dialogues':['b.json'],'translations':{'xx':'xx.po'}}");
    const char *template = assert_printable("hearsay strings b.json");
    scratch_file("xx.po", formatted("%.*sRouge\"\n", (int)strlen(template) - 2, template));
    assert_contains(assert_printable("echo talk b | hearsay play other.json --lang xx --route -"),
                    "Rouge");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_verb_prints_a_control_character),
        cmocka_unit_test(a_route_to_such_a_name_is_printable_and_plays),
        cmocka_unit_test(a_template_with_such_text_translates_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
