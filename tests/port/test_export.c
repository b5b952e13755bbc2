// `hearsay export`, with a stand-in for the player. tests/port/web plays the real one.
#include "support/support.h"

static int make_player(void **state)
{
    (void)state;
    scratch_file("player/player.html", "<!DOCTYPE html>\n<!-- A Hearsay game -->\n"
                                       "<title>@TITLE@</title><!-- FILES -->the end");
    scratch_file("player/assets/sound/door.wav", "the game's door");
    scratch_file("player/sound/gull.ogg", "a gull");
    scratch_file("player/sound/cart.ogg", "a cart");
    return setenv("HEARSAY_PLAYER", scratch_path("player"), 1);
}

static const char *export_page(const char *arguments)
{
    Run run = run_command("hearsay export %s -o page.html", arguments);
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    return file_text(scratch_path("page.html"));
}

static void what_the_story_uses_is_packed_and_nothing_else(void **state)
{
    (void)state;
    const char *const used[] = {"art/ann.png",        "art/ann/sad.png",      "tale/door.wav",
                                "tale/sound/hum.ogg", "tale/emotes/wink.png", "tale/cover.png"};
    const char *const unused[] = {"art/bob.png", "art/ann/notes.txt", "tale/diary.txt",
                                  "tale/sound/spare.ogg", "tale/draft.json"};
    for (size_t i = 0; i < HS_COUNT(used); i++) {
        scratch_file(used[i], used[i]);
    }
    for (size_t i = 0; i < HS_COUNT(unused); i++) {
        scratch_file(unused[i], unused[i]);
    }
    scratch_file("tale/ru.po", "");
    scratch_file("tale/bob.yarn", "title: Start\n---\nBob: Hm.\n<<sound gull>>\n===\n");
    write_json("tale/ann.json", "{'entry': {'words': 'Hi', 'WSFlagName': "
                                "'EMIT(sound, `hum`); EMIT(emote, `self`, `wink`)'}}");
    write_json("tale/story.json",
               "{'dialogues': ['ann.json', 'bob.yarn'], 'translations': {'ru': 'ru.po'}, 'game': {"
               "'titleImage': 'cover.png', 'subtitle': 'diary.txt',"
               "'speakers': {'ann': {'portrait': '../art/ann.png'}}}}");
    assert_int_equal(run_command("hearsay export tale/story.json -o page.html").status, 0);
    const char *page = file_text(scratch_path("page.html"));
    for (size_t i = 0; i < HS_COUNT(used); i++) {
        assert_contains(page, formatted("[\"/story/%s\"", used[i]));
    }
    for (size_t i = 0; i < HS_COUNT(unused); i++) {
        assert_lacks(page, unused[i]);
    }
    assert_contains(page, "/story/tale/bob.yarn");
    assert_contains(page, "/story/tale/ru.po");
    assert_contains(page, "/assets/sound/gull.ogg");
    assert_lacks(page, "cart.ogg");
    assert_lacks(page, scratch_path(""));
}

static void a_title_and_a_file_name_stay_text(void **state)
{
    (void)state;
    write_json("text/<!--.json", "{'entry': {'words': '</script>'}}");
    write_json("text/story.json", "{'id': '</script>', 'title': '</title>& <!-- FILES -->',"
                                  "'dialogues': ['<!--.json']}");
    const char *page = export_page("text/story.json --no-inspector");
    assert_contains(page, "<title>&lt;/title&gt;&amp; &lt;!-- FILES --&gt;</title>");
    assert_int_equal(count_of(page, "</script"), count_of(page, "<script"));
    assert_int_equal(count_of(page, "<!--"), 1);
    assert_contains(page, "\"inspector\": false");
    assert_contains(page, "the end");
}

static void a_file_that_is_named_by_its_full_path_is_found_there(void **state)
{
    (void)state;
    const char *ann = write_json("full/ann.json", "{'entry': {'words': 'Hi'}}");
    write_json("full/story.json", formatted("{'dialogues': ['%s']}", ann));
    assert_contains(export_page(scratch_path("full/story.json")), formatted("[\"%s\", ", ann));
}

static void refusals_write_nothing(void **state)
{
    (void)state;
    write_json("good.json", "{'entry': {'words': 'Hi'}}");
    write_json("bad.json", "{'entry': {'words': 'Hi', 'nextItems': ['nowhere']}}");
    scratch_file("mine.html", "<p>My own page");
    const struct {
        const char *command, *message;
        int status;
    } cases[] = {
        {"hearsay export bad.json -o new.html", "nowhere", 1},
        {"hearsay export absent.json -o new.html", "absent.json", 2},
        {"hearsay export good.json", "-o FILE.html", 2},
        {"hearsay export good.json -o good.json", "good.json", 2},
        {"hearsay export good.json -o mine.html", "mine.html", 2},
        {"HEARSAY_PLAYER=. hearsay export good.json -o new.html", "game/build web", 2},
    };
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        Run run = run_command("%s", cases[i].command);
        assert_contains(run.err, cases[i].message);
        assert_int_equal(run.status, cases[i].status);
    }
    assert_int_equal(run_command("test -e new.html").status, 1);
    assert_string_equal(file_text(scratch_path("mine.html")), "<p>My own page");
    assert_contains(file_text(scratch_path("good.json")), "entry");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_the_story_uses_is_packed_and_nothing_else),
        cmocka_unit_test(a_title_and_a_file_name_stay_text),
        cmocka_unit_test(a_file_that_is_named_by_its_full_path_is_found_there),
        cmocka_unit_test(refusals_write_nothing),
    };
    return cmocka_run_group_tests(tests, make_player, NULL);
}
