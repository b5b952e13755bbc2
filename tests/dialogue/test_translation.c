// Showing a config's text in another language.
#include "stage.h"

static const char config[] =
    "{'$flags': {'n': 3, 'who': 'Ann'},"
    " 'entry': {'words': '{GETSTR(who)} has {GETINT(n)}', 'nextItems': ['a', 'b', 'c', 'd']},"
    " 'a': {'accept': 'HERO', 'label': 'Go', 'words': 'I go'},"
    " 'b': {'accept': 'HERO', 'words': 'Go'}, 'c': {'accept': 'HERO', 'words': 'Edited'},"
    " 'd': {'accept': 'HERO', 'words': 'Pay'}}";

static HearsayStatus translate(const char *po)
{
    return hearsay_set_translation(world, &(HearsaySource){.text = quoted(po), .file = "ru.po"});
}

static const char russian[] = "msgctxt 'npc/entry'\nmsgid '{GETSTR(who)} has {GETINT(n)}'\n"
                              "msgstr '{GETINT( n )} у {GETSTR(who)} \\\\{GETINT(n)}'\n"
                              "msgctxt 'npc/a'\nmsgid 'Go'\nmsgstr 'Идти'\n"
                              "msgctxt 'npc/a'\nmsgid 'I go'\nmsgstr 'Я иду'\n"
                              "#, fuzzy\nmsgctxt 'npc/b'\nmsgid 'Go'\nmsgstr 'Ид?'\n"
                              "msgctxt 'npc/c'\nmsgid 'Before the edit'\nmsgstr 'Старое'\n"
                              "msgctxt 'npc/d'\nmsgid 'Pay'\nmsgstr '{GETINT(secret)}'\n"
                              "msgctxt 'ui'\nmsgid 'Quit'\nmsgstr 'Выход'\n";

static void only_entries_that_are_fit_are_used(void **state)
{
    (void)state;
    for (int config_first = 0; config_first < 2; config_first++) {
        open_world(NULL);
        assert_ok(config_first ? load("npc", config) : translate(russian));
        assert_ok(config_first ? translate(russian) : load("npc", config));
        HearsayProblem problem;
        assert_true(hearsay_problem(world, 0, &problem));
        assert_contains(problem.text, "ru.po:17:1: warning: the translation of 'npc/d'");
        assert_ok(hearsay_attach(world, "bo", "npc"));
        assert_ok(hearsay_start(world, "bo", NULL));
        assert_string_equal(next_words(), "3 у Ann {GETINT(n)}");
        const HearsayOption *options = next_menu()->options;
        assert_string_equal(formatted("%s %s %s %s", options[0].label, options[1].label,
                                      options[2].label, options[3].label),
                            "Идти Go Edited Pay");
        assert_ok(hearsay_choose(world, 0));
        assert_string_equal(next_words(), "Я иду");
        assert_string_equal(hearsay_translate(world, "ui", "Quit"), "Выход");
        assert_string_equal(hearsay_translate(world, NULL, "Quit"), "Quit");
    }
}

static void the_language_may_change_in_a_talk_or_across_a_save(void **state)
{
    (void)state;
    open_world(config);
    play("@");
    const char *save = saved();
    assert_ok(hearsay_set_translation_file(world, scratch_file("ru.po", quoted(russian))));
    hearsay_repeat(world);
    assert_contains(next_words(), "3 у Ann");
    assert_fails(translate("msgid"), HEARSAY_INVALID, "ru.po:1:6");
    assert_ok(restore(save));
    assert_contains(next_words(), "3 у Ann");
    assert_ok(hearsay_set_translation(world, NULL));
    assert_string_equal(next_menu()->options[0].label, "Go");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(only_entries_that_are_fit_are_used),
        STAGE_TEST(the_language_may_change_in_a_talk_or_across_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
