// Reading gettext .po files.
#include "support/support.h"

#include "base/po.h"

static HsProblems problems;
static HsCatalog catalog;

static int close_catalog(void **state)
{
    (void)state;
    hs_po_free(&catalog);
    hs_problems_free(&problems);
    return 0;
}

static bool read_po(const char *text)
{
    close_catalog(NULL);
    HsSource source;
    bool good = hs_source_open(&source, "x.po", text, strlen(text), &problems) &&
                hs_po_read(&catalog, &source, &problems);
    hs_source_close(&source);
    return good;
}

static void reads_what_translation_tools_write(void **state)
{
    (void)state;
    assert_true(
        read_po(quoted("\xEF\xBB\xBF#, fuzzy\r\nmsgid ''\r\nmsgstr 'Language: ru\\n'\r\n\r\n"
                       "#. note\r\nmsgid 'Yes'\r\nmsgstr 'Да'\r\n"
                       "msgctxt 'a/b'\nmsgid ''\n'Y'\n'es'\nmsgstr 'Ага'\n"
                       "#, c-format, fuzzy\n#| msgid 'Old'\nmsgid 'New'\nmsgstr 'Старое'\n"
                       "#, fuzzy\n#~ msgid 'Gone'\n#~ msgstr 'Нет'\n"
                       "msgid 'a\\n`'\nmsgstr '\\t\\\\\\303\\251\\x41'\n"
                       "msgid 'Empty'\nmsgstr ''\n"
                       "msgid 'coin'\nmsgid_plural 'coins'\n"
                       "msgstr[0] 'монета'\nmsgstr[1] 'монеты'")));
    static const char *const cases[][3] = {
        {NULL, "Yes", "Да"},    {"a/b", "Yes", "Ага"},    {"a/c", "Yes", "Yes"},
        {NULL, "New", "New"},   {NULL, "Gone", "Gone"},   {NULL, "a\n\"", "\t\\éA"},
        {"", "Empty", "Empty"}, {NULL, "coin", "монета"}, {NULL, "", ""}};
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        assert_string_equal(hs_po_translate(&catalog, cases[i][0], cases[i][1]), cases[i][2]);
    }
    assert_int_equal(hs_po_find(&catalog, "a/b", "Yes")->line, 8);
}

static void refuses_with_place_and_cause(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"msgid 'a'\nmsgstr 'b\n", "2:8", "not closed"},
        {"msgid 'a'\nmsgstr “b”", "2:8", "curly"},
        {"msgid 'a'\n\nmsgid 'b'", "3:1", "expected msgstr"},
        {"msgid 'a'\nmsgstr 'b\\q'", "2:10", "no such escape"},
        {"msgid 'a'\nmsgstr '\\0'", "2:9", "no such escape"},
        {"msgid 'a'\nmsgstr '\\", "2:9", "no such escape"},
        {"msgid 'a'\nmsgstr '\\377'", "2:8", "not UTF-8"},
        {"msgid 'a'\nmsgstr '\xC4\xE0'", "2:9", "Windows-1251"},
        {"{'a': 'b'}", "1:1", "expected msgid"},
        {"msgid 'a'\nmsgstr 'b'\nmsgid 'a'\nmsgstr 'c'", "3:1", "duplicate entry: line 1"}};
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        assert_false(read_po(quoted(cases[i][0])));
        assert_contains(hs_first_error(&problems), formatted("x.po:%s: error: ", cases[i][1]));
        assert_contains(hs_first_error(&problems), cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_what_translation_tools_write),
        cmocka_unit_test(refuses_with_place_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, close_catalog);
}
