// Reading and writing the text of routes.
#include "fixtures.h"

// Each step as it would be written, and each error's text.
static const char *rewrite(HsRoute *route)
{
    HsProblems problems = {0};
    HsBuffer out = {0};
    HsStep step;
    for (HsRouteStatus status; (status = hs_route_next(route, &step, &problems)) != HS_ROUTE_END;) {
        if (status == HS_ROUTE_STEP) {
            hs_buffer_format(&out, "%d: ", step.place.line);
            hs_step_write(&out, &step);
            hs_buffer_char(&out, '\n');
        }
        hs_buffer_put(&out, take_problems(&problems));
    }
    const char *text = formatted("%s", hs_buffer_text(&out));
    hs_buffer_free(&out);
    hs_route_close(route);
    return text;
}

// A file and a stream must agree.
static const char *read_bytes(const char *bytes, size_t length)
{
    HsProblems problems = {0};
    HsRoute route;
    assert_true(hs_route_open_text(&route, "r", bytes, length, &problems));
    const char *whole = rewrite(&route);
    FILE *stream = fopen(scratch_bytes("r", bytes, length), "rb");
    assert_non_null(stream);
    assert_string_equal(rewrite(&(HsRoute){.file = "r", .stream = stream}), whole);
    fclose(stream);
    return whole;
}

static const char *read_text(const char *text)
{
    return read_bytes(text, strlen(text));
}

static void reads_steps_as_people_type_them(void **state)
{
    (void)state;
    assert_string_equal(
        read_text("\xEF\xBB\xBF# Bug 12\r\n\r\n  Talk\t\"old man\"  hello # why\r\n"
                  "CHOOSE a#1 Pass\rdo SETSTR(s, \"# \\\" #\")  # set\n"
                  "save my save#1.json # here\nload \"C:\\new\\a.json\"\nchoose pass"),
        "3: talk \"old man\" hello\n4: choose \"a#1\" pass\n"
        "5: do SETSTR(s, \"# \\\" #\")\n6: save \"my save#1.json\"\n"
        "7: load C:\\new\\a.json\n8: choose pass\n");
}

static void unusual_spaces_separate_unless_quoted(void **state)
{
    (void)state;
    assert_string_equal(read_text("\u00A0talk\u00A0\"a\u00A0b\"\u3000c\u3000"),
                        "1: talk \"a\u00A0b\" c\n");
}

static void reads_utf16(void **state)
{
    (void)state;
    // U+040A has the byte of a line end in it.
    static const char little[] = "\xFF\xFE#\0\n\0d\0o\0o\0r\0 \0\x0A\x04\r\0\n\0";
    static const char big[] = "\xFE\xFF\0#\0\n\0d\0o\0o\0r\0 \x04\x0A";
    assert_string_equal(read_bytes(little, sizeof little - 1), "2: door Њ\n");
    assert_string_equal(read_bytes(big, sizeof big - 1), "2: door Њ\n");
}

static void names_the_place_and_the_cause(void **state)
{
    (void)state;
    const char *text =
        read_text("chose a\ntalk\ntalk \"é\" b c\nchoose a maybe\ndoor \"open\ndoor ok");
    assert_contains(text, "r:1:1: error: unknown step 'chose'");
    assert_contains(text, "did you mean 'choose'?");
    assert_contains(text, "r:2:5: error: this step is cut short; write `talk NAME [NODE]`");
    assert_contains(text, "r:3:12: error: this step goes on too long");
    assert_contains(text, "r:4:10: error: a roll can only pass or fail");
    assert_contains(text, "r:5:6: error: this quote is never closed");
    assert_contains(text, "6: door ok");
}

static void any_name_survives_being_written(void **state)
{
    (void)state;
    static const char *const names[] = {"",      "a b",          "#",     "\"", "a\\",
                                        "a \\n", "two\nlines\r", "老人\t"};
    for (size_t i = 0; i < HS_COUNT(names); i++) {
        HsProblems problems = {0};
        HsBuffer text = {0};
        HsRoute route;
        HsStep step;
        hs_step_write(&text, &(HsStep){.kind = HS_STEP_TALK, .name = names[i], .detail = names[i]});
        assert_true(hs_route_open_text(&route, "r", text.text, text.length, &problems));
        assert_int_equal(hs_route_next(&route, &step, &problems), HS_ROUTE_STEP);
        assert_string_equal(step.name, names[i]);
        assert_string_equal(step.detail, names[i]);
        hs_route_close(&route);
        hs_buffer_free(&text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_steps_as_people_type_them),
        cmocka_unit_test(unusual_spaces_separate_unless_quoted),
        cmocka_unit_test(reads_utf16),
        cmocka_unit_test(names_the_place_and_the_cause),
        cmocka_unit_test(any_name_survives_being_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
