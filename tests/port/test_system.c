// What base/system.c must do on every system. tests/port/windows runs it under Wine too.
#include "base/source.h"
#include "base/system.h"
#include "support/support.h"

static void write_text(const char *path, const char *text)
{
    HsProblems problems = {0};
    if (!hs_write_file(path, text, strlen(text), &problems)) {
        fail_msg("%s", hs_first_error(&problems));
    }
}

static void a_file_is_replaced_in_a_folder_of_any_name(void **state)
{
    (void)state;
    const char *folder = scratch_path("Игры и 游戏/saves");
    const char *path = formatted("%s/слот.json", folder);
    assert_true(hs_make_folders(folder));
    assert_int_equal(hs_file_stamp(path), 0);
    write_text(path, "a long first text\n");
    uint64_t stamp = hs_file_stamp(path);
    write_text(path, "second\r\n\x1A.");
    assert_string_equal(file_text(path), "second\r\n\x1A.");
    assert_true(hs_file_stamp(path) != stamp && stamp != 0);
    assert_true(hs_is_file(path) && !hs_is_folder(path));
    assert_true(hs_is_folder(folder) && !hs_is_file(folder));

    HsBuffer real = {0};
    assert_true(hs_real_path(formatted("%s/../saves/слот.json", folder), &real));
    assert_contains(real.text, "/Игры и 游戏/saves/слот.json");
    assert_string_equal(file_text(real.text), file_text(path));
    hs_buffer_free(&real);

    HsNames names = {0};
    HsProblems problems = {0};
    assert_true(hs_list_folder(folder, &names, &problems));
    assert_int_equal(names.list.count, 1); // No draft is left.
    assert_string_equal(names.list.at[0], "слот.json");
    hs_names_free(&names);
}

static void a_failure_names_its_cause(void **state)
{
    (void)state;
    HsProblems problems = {0};
    HsBuffer text = {0};
    const char *path = scratch_file("folder/file", "12345");
    assert_false(hs_read_file(scratch_path("absent"), 99, &text, &problems));
    assert_false(hs_read_file(scratch_path("folder"), 1 << 20, &text, &problems));
    assert_false(hs_read_file(path, 4, &text, &problems));
    assert_false(hs_write_file(scratch_path("absent/file"), "x", 1, &problems));
    assert_false(hs_write_file(scratch_path("folder"), "x", 1, &problems));
    const char *const causes[] = {"No such file", "Is a directory", "too large", "No such file",
                                  "Is a directory"};
    assert_int_equal(problems.list.count, HS_COUNT(causes));
    for (size_t i = 0; i < HS_COUNT(causes); i++) {
        assert_contains(problems.list.at[i].message, causes[i]);
    }
    hs_problems_free(&problems);
    hs_buffer_free(&text);
}

// The text, or the problem.
static const char *decoded(const char *bytes, size_t length)
{
    HsProblems problems = {0};
    HsSource source;
    bool opened = hs_source_open(&source, "f", bytes, length, &problems);
    const char *text = formatted("%s", opened ? source.text : problems.list.at[0].text);
    hs_source_close(&source);
    hs_problems_free(&problems);
    return text;
}

static void utf16_is_read_both_ways_and_damage_is_placed(void **state)
{
    (void)state;
    assert_string_equal(decoded("\xFF\xFE\x16\x04\x3D\xD8\x14\xDD", 8), "Ж🔔");
    assert_string_equal(decoded("\xFE\xFF\x04\x16\xD8\x3D\xDD\x14", 8), "Ж🔔");
    assert_contains(decoded("\xFF\xFE\n\0\x3D\xD8z\0", 8), "f:2:1");
    assert_contains(decoded("\xFF\xFEz\0z", 5), "f:1:2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_replaced_in_a_folder_of_any_name),
        cmocka_unit_test(a_failure_names_its_cause),
        cmocka_unit_test(utf16_is_read_both_ways_and_damage_is_placed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
