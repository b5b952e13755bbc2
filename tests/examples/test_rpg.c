// Plays the RPG example by its keys, and reads the text that it shows.
#include "support/support.h"

#include <unistd.h>

#define FONT "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define MILL SOURCE_DIR "/engine/examples/mill.tmj"
#define SPAWN "{'type': 'spawn', 'x': 32, 'y': 0, 'width': 16, 'height': 16}"

static Run play(const char *map, const char *keys)
{
    return run_command("echo '%s' | SDL_VIDEODRIVER=dummy scripted-rpg '%s'", keys, map);
}

static const char *npc(const char *name, int x, const char *chat_config)
{
    return formatted("{'class': 'NPC', 'name': '%s', 'x': %d, 'y': 0, 'width': 16, 'height': 16, "
                     "'properties': [{'name': 'chatconfig', 'value': '%s'}]}",
                     name, x, chat_config);
}

// One row of cells, with its objects inside a group layer.
static const char *row_map(const char *objects)
{
    return write_json("maps/row.tmj",
                      formatted("{'width': 9, 'height': 1, 'tilewidth': 16, 'tileheight': 16, "
                                "'layers': [{'layers': [{'objects': [%s]}]}]}",
                                objects));
}

static void the_miller_has_a_new_option_once_the_slime_is_dead(void **state)
{
    (void)state;
    Run run = play(MILL, file_text(SOURCE_DIR "/tests/examples/mill.keys"));
    assert_int_equal(run.status, 0);
    assert_string_equal(run.out, "miller\n"
                                 "There is a slime in my flour store, and it has started to rise.\n"
                                 "  1.  What do I do about a slime?\n"
                                 "  2.  I'll see what I can do.\n"
                                 "HERO\nI'll see what I can do.\n"
                                 "slime\nBlorp. (It has most of a sack of flour in it.)\n"
                                 "  1.  Swing the shovel.  [72%]\n  2.  Back away.\n"
                                 "#7fcf6a is shown\n"
                                 "The roll succeeds.\nHERO\nHup!\n"
                                 "slime\nBlup. (It is going stiff, like dough.)\n"
                                 "  1.  Swing the shovel.  [72%]\n  2.  Back away.\n"
                                 "#7fcf6a is absent\n" // Its observer heard that it was hurt.
                                 "The roll succeeds.\nHERO\nHup!\n"
                                 "slime\nPff. (It sinks, and does not rise again.)\n"
                                 "miller\n"
                                 "There is a slime in my flour store, and it has started to rise.\n"
                                 "  1.  The slime is dead.\n"
                                 "  2.  What do I do about a slime?\n"
                                 "  3.  I'll see what I can do.\n"
                                 "HERO\nThe slime is dead.\n"
                                 "miller\n"
                                 "Then keep the shovel. I don't want to know what is on it.\n");
}

static void the_mill_is_a_sound_story(void **state)
{
    (void)state;
    assert_int_equal(run_command("hearsay check --strict '" MILL "'").status, 0);
    assert_int_equal(run_command("hearsay explore '" MILL "'").status, 0);
}

static void it_plays_another_map(void **state)
{
    (void)state;
    Run run = play(SOURCE_DIR "/tests/cases/play/a-slain-monster-is-gone/corridor.tmj",
                   "Up:20 Right:60 1 Space Right:20 Left:150 2 Space");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "Stomp on it.\nmarta\nAnything to report?\n  1.  Not yet.\n"
                             "  2.  The slime is gone.\nHERO\nThe slime is gone.\n");
}

static void characters_share_a_file_and_walls_block(void **state)
{
    (void)state;
    write_json("maps/talk/twin.json", "{'entry': {'words': 'Visit {VISITS(entry)}.'}}");
    const char *twins = formatted(SPAWN ", %s, %s", npc("ann", 0, "talk/twin.json"),
                                  npc("bo", 96, "talk/twin.json"));
    const char *keys = "Left:20 Space Space Left:5 Space Right:60 Space";
    assert_string_equal(play(row_map(twins), keys).out,
                        "ann\nVisit 1.\nann\nVisit 2.\nbo\nVisit 1.\n");
    const char *wall = "{'type': 'solid', 'x': 64, 'y': 0, 'width': 8, 'height': 16}";
    assert_string_equal(play(row_map(formatted("%s, %s", twins, wall)), keys).out,
                        "ann\nVisit 1.\nann\nVisit 2.\n");
}

static void assert_refused(const char *map, const char *message)
{
    Run run = play(map, "");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, message);
}

static void mistakes_are_named(void **state)
{
    (void)state;
    assert_refused("none.tmj", "none.tmj: cannot read the map");
    assert_refused(scratch_file("map.tmx", "<map/>"), "map.tmx: not a Tiled map saved as JSON");
    assert_refused(row_map(""), "row.tmj: no object has the class \"spawn\"");
    assert_refused(row_map(npc("ann", 0, "none.json")), "maps/none.json: error: cannot read");
    assert_refused(row_map(npc("ann", 0, " {`entry`: {`nextItems`: [`x`]}}")),
                   "ann: chatConfig:1:27: error: node 'entry': unknown id 'x'");
    assert_contains(run_command("example-rpg '" MILL "' none.ttf").err,
                    "none.ttf: cannot read the font");
}

int main(void)
{
    if (access(BUILD_DIR "/scripted-rpg", X_OK) != 0 || access(FONT, R_OK) != 0) {
        return EXIT_SKIPPED; // It needs SDL and DejaVu Sans.
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_miller_has_a_new_option_once_the_slime_is_dead),
        cmocka_unit_test(the_mill_is_a_sound_story),
        cmocka_unit_test(it_plays_another_map),
        cmocka_unit_test(characters_share_a_file_and_walls_block),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
