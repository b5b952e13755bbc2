// The JSON reader: what it forgives, what it refuses, and the places that it gives.
#include "support/support.h"

#include "base/json.h"
#include "base/text.h"

static HsProblems problems;
static HsSource source;
static HsJson json;

static int close_json(void **state)
{
    (void)state;
    hs_json_close(&json);
    hs_source_close(&source);
    hs_problems_free(&problems);
    return 0;
}

static bool parse_bytes(const char *bytes, size_t length, const char *packed_key)
{
    close_json(NULL);
    json = (HsJson){.source = &source, .problems = &problems, .packed_key = packed_key};
    return hs_source_open(&source, "f", bytes, length, &problems) && hs_json_parse(&json) &&
           problems.errors == 0;
}

static bool parse(const char *text)
{
    return parse_bytes(text, strlen(text), NULL);
}

static const char *printed(void)
{
    char *text = cJSON_PrintUnformatted(json.root);
    const char *copy = formatted("%s", text != NULL ? text : hs_first_error(&problems));
    cJSON_free(text);
    return copy;
}

static const char *place_of(HsJson *in, const cJSON *item)
{
    HsPlace place = hs_json_place(in, item);
    return formatted("%s:%d:%d", place.file, place.line, place.column);
}

static void forgives_what_people_type(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"\xEF\xBB\xBF{'a':1}", "{'a':1}"},
        {"{\r\n'a':1\r\n}\r\n", "{'a':1}"},
        {"{// one\r'a':1}", "{'a':1}"},
        {"// top\n{/* é */'a'/**/:/* 桥 */1 // end\n} // last", "{'a':1}"},
        {"{'a':[1,2,],'b':{'c':3,/* x */},}", "{'a':[1,2],'b':{'c':3}}"},
        {"{'a':'//x/*y*/,]','b':'\\\\',  'c':'d e'}", "{'a':'//x/*y*/,]','b':'\\\\','c':'d e'}"},
        {"[True,FALSE,Null]", "[true,false,null]"},
        {"{\xC2\xA0'a':\xE3\x80\x80 1}", "{'a':1}"},
        {"['a\tb']", "['a\\tb']"},
        {"['\\u00e9\\ud83d\\ude00\\/']", "['é😀/']"},
        {"[5.0,-0.5,1E2]", "[5,-0.5,100]"},
    };
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        parse(quoted(cases[i][0]));
        assert_string_equal(printed(), quoted(cases[i][1]));
        assert_int_equal(problems.errors + problems.warnings, 0);
    }
}

static void refuses_with_place_and_cause(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"", "1:1", "empty"},
        {" \n// nothing\n", "1:1", "empty"},
        {"{\n \"a\": \"\xCF\xF0\xE8\xE2\xE5\xF2\"}", "2:8", "Windows-1251"},
        {"[\"\xC4\xE3\xBA\xC3\"]", "1:3", "GBK"},
        {"[\"\xC0\xAF\"]", "1:3", "not UTF-8"},
        {"[\"\xED\xA0\x80\"]", "1:3", "not UTF-8"},
        {"[\"\xF4\x90\x80\x80\"]", "1:3", "not UTF-8"},
        {"[\"é\xE2\x82", "1:4", "not UTF-8"},
        {"{“a”: 1}", "1:2", "curly quotes"},
        {"{\"a\": “b”}", "1:7", "curly quotes"},
        {"{\"a\": \"b”,\n\"c\": 1}", "1:7", "curly"},
        {"{\"a\"：1}", "1:5", "full-width"},
        {"[1，2]", "1:3", "full-width"},
        {"{'a': 1}", "1:2", "double quotes"},
        {"{a: 1}", "1:2", "a key in double quotes"},
        {"{\"é\": 1,\n \"é\": 2}", "2:2", "duplicate key 'é'"},
        {"{\"a\\\"\": 1, \"a\\u0022\": 2}", "1:12", "duplicate key"},
        {"{\"a\": 1\n \"b\": 2}", "2:2", "a comma"},
        {"[1 2]", "1:4", "a comma"},
        {"[1,,2]", "1:4", "a value"},
        {"[,]", "1:2", "a value"},
        {"{\"a\": [1}", "1:9", "']'"},
        {"{\"a\": [1", "1:9", "cut short"},
        {"{} {}", "1:4", "nothing after"},
        {"[/* é桥 */ x]", "1:11", "a value"},
        {"[/* open", "1:2", "never closed"},
        {"[\"a\nb\"]", "1:2", "not closed"},
        {"[\"a\x01\"]", "1:4", "control character"},
        {"[\x01]", "1:2", "\\u0001"},
        {"[\"a\\u0000b\"]", "1:4", "\\u0000"},
        {"[\"a\\uZZZZ\"]", "1:4", "four hex digits"},
        {"[\"\\ud83d!\"]", "1:3", "surrogate"},
        {"[\"\\{\"]", "1:3", "write two"},
        {"[\"C:\\Users\\map.png\"]", "1:5", "write two"},
        {"[01]", "1:2", "not a number"},
        {"[1.00000000000000000000000000000000000000000000000000000000000000]", "1:2",
         "limit of 63 characters"},
        {"[1.]", "1:2", "not a number"},
        {"[-]", "1:2", "not a number"},
        {"[1e999]", "1:2", "too large"},
        {"[NaN]", "1:2", "a value"},
        {"{\r\n<<<<<<< HEAD\r\n}", "2:1", "merge conflict"},
    };
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        assert_false(parse(cases[i][0]));
        assert_contains(hs_first_error(&problems), formatted("f:%s: error: ", cases[i][1]));
        assert_contains(hs_first_error(&problems), cases[i][2]);
    }
    assert_false(parse_bytes("[1]\0[2]", 7, NULL));
    assert_contains(hs_first_error(&problems), "f:1:4: error: this is not UTF-8 or UTF-16");
}

static void finds_duplicates_among_many_keys(void **state)
{
    (void)state;
    const char *members = "";
    for (int i = 0; i < 100; i++) {
        members = formatted("%s\"k%d\":0,\n", members, i);
    }
    assert_true(parse(formatted("{%s}", members)));
    assert_false(parse(formatted("{%s\"k7\":0}", members)));
    assert_string_equal(hs_first_error(&problems), "f:101:1: error: duplicate key 'k7'");
}

static void bounds_nesting(void **state)
{
    (void)state;
    char text[2 * (HS_MAX_JSON_DEPTH + 1)];
    memset(text, '[', sizeof text / 2);
    memset(text + sizeof text / 2, ']', sizeof text / 2);
    assert_true(parse_bytes(text + 1, sizeof text - 2, NULL));
    assert_false(parse_bytes(text, sizeof text, NULL));
    assert_contains(hs_first_error(&problems), "the limit is 256 levels");
}

static void reads_utf16_in_both_orders_only_with_a_mark(void **state)
{
    (void)state;
    static const uint16_t units[] = {0xFEFF, '[', '"', 0x44F, 0x6865, 0xD83D, 0xDE00, '"', ']'};
    for (size_t big = 0; big < 2; big++) {
        char bytes[sizeof units];
        for (size_t i = 0; i < HS_COUNT(units); i++) {
            bytes[2 * i + big] = (char)(units[i] & 0xFF);
            bytes[2 * i + 1 - big] = (char)(units[i] >> 8);
        }
        assert_true(parse_bytes(bytes, sizeof bytes, NULL));
        assert_string_equal(printed(), "[\"я桥😀\"]");
        assert_false(parse_bytes(bytes + 2, sizeof bytes - 2, NULL));
        assert_contains(hs_first_error(&problems), "UTF-16 without a byte-order mark");
        assert_false(parse_bytes(bytes, sizeof bytes - 1, NULL));
        assert_contains(hs_first_error(&problems), "damaged");
        assert_false(parse_bytes(bytes, 12, NULL)); // It ends inside the surrogate pair.
        assert_contains(hs_first_error(&problems), "damaged");
    }
}

static void gives_places_in_characters_in_any_order(void **state)
{
    (void)state;
    assert_true(parse(quoted("{'я': [1,\r\n  '桥', 2],\n'b': null}")));
    const cJSON *list = json.root->child;
    assert_string_equal(place_of(&json, list->next), "f:3:6");
    assert_string_equal(place_of(&json, list->child->next->next), "f:2:8");
    assert_string_equal(place_of(&json, list->child->next), "f:2:3");
    assert_string_equal(place_of(&json, list), "f:1:7");
}

static void places_embedded_json_in_the_outer_file(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"{\n'c': '{`\\u00e9`:\\n  [1, 2]}'}", "f:2:27"},
                                           {"{\n'c': {'é':\n  [1, 2]}}", "f:3:7"}};
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        assert_true(parse(quoted(cases[i][0])));
        HsSource text;
        HsJson inner = {.source = &text, .problems = &problems};
        assert_true(hs_json_embed(&json, json.root->child, "in c", &text));
        assert_true(hs_json_parse(&inner));
        hs_json_report(&inner, HS_UNREADABLE, inner.root->child->child->next, "two");
        assert_string_equal(hs_first_error(&problems),
                            formatted("%s: error: in c: two", cases[i][1]));
        assert_false(problems.unreadable);
        hs_json_close(&inner);
        hs_source_close(&text);
    }
}

static void packs_only_arrays_of_plain_integers(void **state)
{
    (void)state;
    const char *text = quoted("[{'data': [1,2147483653,/**/3,]}, {'data': [1,-2]}, {'x': [4]}]");
    assert_true(parse_bytes(text, strlen(text), "data"));
    const cJSON *packed = json.root->child->child;
    assert_true(cJSON_IsRaw(packed));
    assert_string_equal(packed->valuestring, "1,2147483653,    3 ");
    assert_true(cJSON_IsArray(json.root->child->next->child));
    assert_string_equal(place_of(&json, json.root->child->next->next->child->child), "f:1:60");
}

static void reads_values_as_people_write_them(void **state)
{
    (void)state;
    // Each value, then what it is as a bool and as an integer; "-" for neither.
    static const char *const cases[][2] = {
        {"true", "1 -"},       {"'True'", "1 -"},
        {"' FALSE '", "0 -"},  {"1", "1 1"},
        {"'0'", "0 0"},        {"5.0", "- 5"},
        {"' -5 '", "- -5"},    {"'5.00'", "- 5"},
        {"1.9", "- -"},        {"'5x'", "- -"},
        {"'1,000'", "- -"},    {"''", "- -"},
        {"null", "- -"},       {"[1]", "- -"},
        {"2147483648", "- -"}, {"'2147483648'", "- -"},
        {"'truest'", "- -"},   {"'-2147483648'", "- -2147483648"}};
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        assert_true(parse(quoted(cases[i][0])));
        bool truth = false;
        int32_t number = 0;
        const char *as_bool = hs_json_bool(json.root, &truth) ? formatted("%d", truth) : "-";
        const char *as_int = hs_json_int(json.root, &number) ? formatted("%d", number) : "-";
        assert_string_equal(formatted("%s %s", as_bool, as_int), cases[i][1]);
    }
}

static void sorts_fields_in_any_letter_case(void **state)
{
    (void)state;
    static const char *const fields[] = {"words", "nextItems", "label"};
    const cJSON *found[HS_COUNT(fields)];
    assert_true(parse(quoted("{'WORDS':'a', 'label':'', 'nextItem':1, '$note':2, 'Words':'b'}")));
    hs_json_fields(&json, json.root, fields, HS_COUNT(fields), found);
    assert_string_equal(hs_json_string(found[0]), "a");
    assert_null(found[1]);
    assert_null(found[2]);
    assert_int_equal(problems.list.count, 2);
    assert_string_equal(problems.list.at[0].text,
                        "f:1:27: warning: unknown field 'nextItem'; did you mean 'nextItems'?");
    assert_contains(problems.list.at[1].text, "f:1:52: error: duplicate key");
    assert_string_equal(hs_json_string(hs_json_get(json.root, "Words")), "b");
    assert_string_equal(hs_json_string(hs_json_get(json.root, "words")), "a");
}

static void copies_text_as_strict_json_with_every_digit(void **state)
{
    (void)state;
    assert_true(parse(quoted("{'id': 5000000000000001, // big\n 'a b': [True, 'x\t`',],}")));
    HsBuffer copy = {0};
    hs_json_copy_text(&json, json.root, &copy);
    assert_string_equal(copy.text, quoted("{'id':5000000000000001,'a b':[true,'x\\t`']}"));
    hs_buffer_free(&copy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(forgives_what_people_type),
        cmocka_unit_test(refuses_with_place_and_cause),
        cmocka_unit_test(finds_duplicates_among_many_keys),
        cmocka_unit_test(bounds_nesting),
        cmocka_unit_test(reads_utf16_in_both_orders_only_with_a_mark),
        cmocka_unit_test(gives_places_in_characters_in_any_order),
        cmocka_unit_test(places_embedded_json_in_the_outer_file),
        cmocka_unit_test(packs_only_arrays_of_plain_integers),
        cmocka_unit_test(reads_values_as_people_write_them),
        cmocka_unit_test(sorts_fields_in_any_letter_case),
        cmocka_unit_test(copies_text_as_strict_json_with_every_digit),
    };
    return cmocka_run_group_tests(tests, NULL, close_json);
}
