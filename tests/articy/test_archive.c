// Damaged archives are refused with a reason, whichever byte is wrong or missing.
#include "support/support.h"

#include "articy/articy.h"
#include "base/system.h"

static HsBuffer archive;

// Returns the first error, or "". The bytes are copied so that reading past them is caught.
static const char *import_error(size_t length)
{
    char *bytes = malloc(length + 1);
    assert_non_null(bytes);
    memcpy(bytes, archive.text, length);
    HsArticyOptions options = {
        .path = "ferry.articyue", .bytes = bytes, .length = length, .output = "ferry.json"};
    HsArticyResult result;
    HsProblems problems = {0};
    bool ok = hs_articy_import(&options, &result, &problems);
    const char *error = formatted("%s", hs_first_error(&problems));
    assert_int_equal(ok, error[0] == '\0');
    hs_articy_free(&result);
    hs_problems_free(&problems);
    free(bytes);
    return error;
}

static const char *error_with_byte(size_t offset, char value)
{
    char old = archive.text[offset];
    archive.text[offset] = value;
    const char *error = import_error(archive.length);
    archive.text[offset] = old;
    return error;
}

static void test_every_cut_is_refused(void **state)
{
    (void)state;
    assert_string_equal(import_error(archive.length), "");
    for (size_t length = 4; length < archive.length; length++) {
        assert_contains(import_error(length), "cut short or damaged");
    }
}

static void test_each_wrong_field_is_named(void **state)
{
    (void)state;
    size_t last_entry = archive.length - strlen("manifest.json") - 28;
    assert_contains(error_with_byte(4, 2), "only version 1");
    assert_contains(error_with_byte(11, 0x7F), "more than 4096 files");
    assert_contains(error_with_byte(19, 0x7F), "damaged");
    assert_contains(error_with_byte(last_entry + 7, 0x7F), "damaged");
    assert_contains(error_with_byte(last_entry + 10, 1), "compressed");
    assert_contains(error_with_byte(last_entry + 23, 0x7F), "damaged");
    assert_contains(error_with_byte(last_entry + 28, 'n'), "manifest.json: it is not in");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_cut_is_refused),
        cmocka_unit_test(test_each_wrong_field_is_named),
    };
    HsProblems problems = {0};
    bool found = hs_read_file(SOURCE_DIR "/tests/fuzz/seeds/articy_archive/ferry.articyue",
                              (size_t)1 << 20, &archive, &problems);
    int failed = found ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
    hs_problems_free(&problems);
    hs_buffer_free(&archive);
    return failed;
}
