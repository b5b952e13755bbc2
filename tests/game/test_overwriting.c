// Nothing that either program writes replaces a file of another kind.
#include "support/support.h"

// Each writes to $f.
static const char *const writers[] = {
    "echo \"save $f\" | hearsay play ann.json --route -",
    "printf 'talk ann\\nroute %s\\n' $f | hearsay play ann.json",
    "hearsay graph ann.json -o $f",
    "hearsay report ann.json -o $f",
    "hearsay strings ann.json -o $f",
    ("hearsay import articy '" SOURCE_DIR "/tests/articy/ferry.articy.json' -o $f"),
    "hearsay-demo m.tmj --render-map $f",
};

static int write_inputs(void **state)
{
    (void)state;
    write_json("ann.json", "{'entry': {'words': 'Hi'}}");
    write_json("m.tmj", "{'orientation': 'orthogonal', 'width': 4, 'height': 4, 'tilewidth': 16,"
                        "'tileheight': 16, 'tilesets': [], 'layers': [{'type': 'imagelayer',"
                        "'name': 'sky', 'image': 'sky.png'}]}");
    return run_command("cp \"$(find '" SOURCE_DIR "/assets' -name '*.png' | head -1)\" sky.png")
        .status;
}

static void assert_kept(const char *command, const char *file)
{
    Run run = run_command("f=%s; cp $f before; %s; cmp $f before", file, command);
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "overwrite this");
}

static void a_writer_replaces_its_own_kind_and_no_other(void **state)
{
    (void)state;
    write_json("story", "{'dialogues': ['ann.json']}");
    write_json("german", "msgid 'Hi'\nmsgstr 'Hallo'\n");
    scratch_file("notes", "# Ideas\nA dice game.\n");
    for (size_t i = 0; i < HS_COUNT(writers); i++) {
        scratch_file(formatted("out%zu", i), "\n");
        Run run =
            run_command("f=out%zu; %s && %s && test $(wc -c <$f) -gt 9", i, writers[i], writers[i]);
        assert_int_equal(run.status, 0);
        assert_lacks(run.err, "error");
    }
    for (size_t i = 0; i < HS_COUNT(writers); i++) {
        static const char *const others[] = {"m.tmj", "story", "german", "notes"};
        for (size_t k = 0; k < HS_COUNT(others); k++) {
            assert_kept(writers[i], others[k]);
        }
        for (size_t k = 1; k < HS_COUNT(writers); k++) {
            assert_kept(writers[i], formatted("out%zu", (i + k) % HS_COUNT(writers)));
        }
    }
}

static void the_game_keeps_its_inputs(void **state)
{
    (void)state;
    assert_kept("hearsay-demo --render-map $f", "m.tmj");
    assert_kept("hearsay-demo m.tmj --render-map ./$f", "sky.png");
    assert_kept("hearsay-demo m.tmj --exit --route /dev/null --screenshot $f", "sky.png");
    assert_kept("hearsay-demo --exit --route /dev/null --screenshot $f", "m.tmj");
    assert_kept("echo save $f >r; hearsay-demo ann.json --exit --route r", "ann.json");
    assert_kept("ln -s $f link; echo save link | hearsay play ann.json", "ann.json");
}

static void a_cut_save_and_a_typed_route_are_still_their_kind(void **state)
{
    (void)state;
    write_json("cut", "{\n  '$format': 1,\n  'dice': '0000");
    scratch_file("typed", "# Mine\r\ntalk ann\r\n");
    assert_lacks(run_command("f=cut; %s; f=typed; %s", writers[0], writers[1]).err, "error");
    assert_contains(file_text(scratch_path("cut")), "visits");
    assert_contains(file_text(scratch_path("typed")), "Replay with");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_writer_replaces_its_own_kind_and_no_other),
        cmocka_unit_test(the_game_keeps_its_inputs),
        cmocka_unit_test(a_cut_save_and_a_typed_route_are_still_their_kind),
    };
    return cmocka_run_group_tests(tests, write_inputs, NULL);
}
