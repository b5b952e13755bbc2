// Paths, names, text and the list of problems.
#include "support/support.h"

#include "base/path.h"
#include "base/problems.h"
#include "base/text.h"

static void resolves_paths(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"maps/inn.tmj", "talk/a.json", "maps/talk/a.json"},
        {"maps/inn.tmj", "..\\art\\старый дуб.png", "art/старый дуб.png"},
        {"maps/inn.tmj", "talk\npc.json", "maps/talk/npc.json"},
        {"maps/inn.tmj", "./a//b/../c", "maps/a/c"},
        {"maps/inn.tmj", "../../../a", "../../a"},
        {"/maps/inn.tmj", "../a", "/a"},
        {"maps/inn.tmj", "/a/b", "/a/b"},
        {"maps/inn.tmj", "C:\\a\\b", "C:/a/b"},
        {"inn.tmj", "", "."}};
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        HsBuffer path = {0};
        hs_path_resolve(&path, cases[i][0], cases[i][1]);
        assert_string_equal(path.text, cases[i][2]);
        hs_buffer_free(&path);
    }
}

static void cuts_a_name_at_its_last_dot(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"a.b/old.man.json", "old.man"}, {"a.b\\man", "man"}, {".json", ".json"}, {"a/", ""}};
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        HsBuffer stem = {0};
        hs_path_stem(&stem, cases[i][0]);
        assert_string_equal(hs_buffer_text(&stem), cases[i][1]);
        hs_buffer_free(&stem);
    }
}

static void writes_and_reads_every_code_point(void **state)
{
    (void)state;
    HsBuffer text = {0};
    for (uint32_t c = 1; c <= 0x10FFFF; c++) {
        hs_buffer_clear(&text);
        hs_buffer_code_point(&text, c);
        const char *at = text.text;
        bool surrogate = c >= 0xD800 && c <= 0xDFFF;
        assert_true(hs_is_utf8(at) != surrogate);
        assert_true(hs_utf8_next(&at) == (surrogate ? HS_BAD_CHARACTER : c));
    }
    hs_buffer_free(&text);
}

static void escapes_json_strings(void **state)
{
    (void)state;
    HsBuffer text = {0};
    hs_buffer_json_string(&text, "a\"\\\n\x1B桥");
    assert_string_equal(text.text, "\"a\\\"\\\\\\n\\u001b桥\"");
    hs_buffer_free(&text);
}

static void numbers_names_and_keeps_them_in_place(void **state)
{
    (void)state;
    HsNames names = {0};
    assert_int_equal(hs_names_find(&names, ""), HS_NONE);
    assert_int_equal(hs_names_add(&names, "name0"), 0);
    const char *first = names.list.at[0];
    for (uint32_t i = 0; i < 2 * 5000; i++) {
        assert_int_equal(hs_names_add(&names, formatted("name%u", i % 5000)), i % 5000);
    }
    assert_ptr_equal(names.list.at[0], first);
    assert_int_equal(hs_names_find(&names, "Name1"), HS_NONE);
    hs_names_free(&names);
}

static void suggests_only_near_words(void **state)
{
    (void)state;
    static const char *const words[] = {"met_stranger", "coins", "ключ"};
    static const char *const cases[][2] = {{"met_stanger", "met_stranger"},
                                           {"cions", "coins"},
                                           {"COINS", "coins"},
                                           {"клюв", "ключ"},
                                           {"corn", "-"},
                                           {"coins", "-"}};
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        const char *near = hs_nearest(cases[i][0], words, HS_COUNT(words));
        assert_string_equal(near != NULL ? near : "-", cases[i][1]);
    }
}

static void keeps_messages_printable_and_few(void **state)
{
    (void)state;
    HsProblems problems = {0};
    for (uint32_t i = 0; i < HS_MAX_PROBLEMS + 5; i++) {
        hs_report(&problems, HS_WARNING, (HsPlace){0}, "warning");
    }
    hs_report(&problems, HS_ERROR, (HsPlace){"a\nb", 2, 3}, "id '%s'", "\x1B[2J\xFF");
    assert_int_equal(problems.warnings, HS_MAX_PROBLEMS + 5);
    assert_int_equal(problems.list.count, HS_MAX_PROBLEMS + 1);
    assert_string_equal(hs_first_error(&problems), "a\\nb:2:3: error: id '\\u001b[2J\xEF\xBF\xBD'");
    hs_problems_free(&problems);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resolves_paths),
        cmocka_unit_test(cuts_a_name_at_its_last_dot),
        cmocka_unit_test(writes_and_reads_every_code_point),
        cmocka_unit_test(escapes_json_strings),
        cmocka_unit_test(numbers_names_and_keeps_them_in_place),
        cmocka_unit_test(suggests_only_near_words),
        cmocka_unit_test(keeps_messages_printable_and_few),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
