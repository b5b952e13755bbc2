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

#define ENTRY "\nmsgid 'a'\nmsgstr 'b'\n"

static void knows_every_form_of_the_fuzzy_mark(void **state)
{
    (void)state;
    static const char *const marks[] = {"#,fuzzy",
                                        "#! fuzzy",
                                        "#= fuzzy",
                                        "#, c-format fuzzy",
                                        "#,\tfuzzy,x\r",
                                        "#, x\n#= fuzzy",
                                        "#, fuzzy\n#= c-format",
                                        "#, fuz\\\nzy",
                                        "#~ #, fuzzy",
                                        "#, fuzzy\n#~"};
    static const char *const others[] = {
        "#, no-fuzzy", "#, fuzzyish",     "#, Fuzzy",        "# fuzzy",
        "#. fuzzy",    "# c\\\n#, fuzzy", "#, range: fuzzy", "#, fuzzy\ndomain 'x'"};
    for (size_t i = 0; i < HS_COUNT(marks); i++) {
        assert_true(read_po(quoted(formatted("%s" ENTRY, marks[i]))));
        assert_string_equal(hs_po_translate(&catalog, NULL, "a"), "a");
    }
    for (size_t i = 0; i < HS_COUNT(others); i++) {
        assert_true(read_po(quoted(formatted("%s" ENTRY, others[i]))));
        assert_string_equal(hs_po_translate(&catalog, NULL, "a"), "b");
    }
}

// The right values are msgfmt 0.21's, which refuses only the CRLF.
static void reads_the_rest_of_the_syntax_as_msgfmt_does(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"msgid 'a' msgstr 'b\\\nc'", "bc"},
        {"msgid 'a' msgstr 'b\\\r\nc'", "bc"},
        {"ms\\\ngid 'a'\nmsgstr \\\n'\\\nb\\\n'", "b"},
        {"msgid 'a' msgstr 'b\\\\\nnc'", "b\nc"},
        {"msgid'a'msgstr'b''c'", "bc"},
        {"msgid\f'a'\v\n#|\n#~\nmsgstr 'b'", "b"},
        {"msgid 'a' msgstr 'x\\0y' 'z'", "xz"},
        {"msgid 'a' msgstr '\\x041\\x4A42\\503\\1041'", "ABCD1"},
        {"msgid 'a' msgstr '\\303' '\\251'", "é"},
        {"msgid 'a' msgid_plural 'as' msgstr [ 0 ] 'b' msgstr[01]'c'", "b"},
        {"msgctxt '' msgid 'a' msgstr 'c'" ENTRY, "b"}};
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        assert_true(read_po(quoted(cases[i][0])));
        assert_int_equal(problems.warnings, 0);
        assert_string_equal(hs_po_translate(&catalog, NULL, "a"), cases[i][1]);
    }
}

static void keeps_plural_forms_and_the_header(void **state)
{
    (void)state;
    assert_true(read_po(quoted("#, fuzzy\nmsgid ''\nmsgstr 'Language-Team: x\\nLanguage: ru \\n'\n"
                               "'Plural-Forms: nplurals=3; '\n'plural=n%3;\\n'\n"
                               "msgid 'eel' msgid_plural 'eels'\n"
                               "msgstr[0] 'угорь' msgstr[1] '' msgstr[3] 'угрей'" ENTRY)));
    assert_string_equal(catalog.language, "ru");
    assert_string_equal(catalog.plural_forms, "nplurals=3; plural=n%3;");
    const HsPoEntry *entry = hs_po_find(&catalog, NULL, "eel");
    assert_string_equal(entry->plural, "eels");
    assert_int_equal(entry->form_count, 3);
    assert_string_equal(entry->forms[2], "угрей");
    assert_contains(problems.list.at[0].message, "read as msgstr[2]");
    assert_null(hs_po_find(&catalog, NULL, "a")->plural);

    assert_true(read_po(quoted("msgid '' msgstr 'Language: \\n'")));
    assert_null(catalog.language);
    assert_null(catalog.plural_forms);
}

static void refuses_with_place_and_cause(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"msgid 'a'\nmsgstr 'b\n", "2:8", "not closed"},
        {"msgid 'a'\nmsgstr “b”", "2:8", "curly"},
        {"msgid 'a'\n\nmsgid 'b'", "3:1", "expected msgstr"},
        {"msgid 'a'\nmsgstr 'b\\q'", "2:10", "no such escape"},
        {"msgid 'a'\nmsgstr '\\xg'", "2:9", "no such escape"},
        {"msgid 'a'\nmsgstr 'b'\nmsgstr 'c'", "3:8", "second msgstr"},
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
        cmocka_unit_test(knows_every_form_of_the_fuzzy_mark),
        cmocka_unit_test(reads_the_rest_of_the_syntax_as_msgfmt_does),
        cmocka_unit_test(keeps_plural_forms_and_the_header),
        cmocka_unit_test(refuses_with_place_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, close_catalog);
}
