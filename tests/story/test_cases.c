// Plays every folder in tests/cases/play, so a new case needs no C. A case holds:
//   story.json, or one .tmj, or dialogue files
//   route.txt
//   expected.jsonl   the events; keys that it leaves out are not compared, except among `flags`
//   error.txt        only if a step must fail: what standard error says
#include "base/system.h"
#include "support/support.h"

#include <cjson/cJSON.h>
#include <glob.h>

static bool matches(const cJSON *expected, const cJSON *actual)
{
    if (actual == NULL || (expected->string != NULL && strcmp(expected->string, "flags") == 0) ||
        expected->child == NULL || expected->type != actual->type) {
        return cJSON_Compare(expected, actual, true);
    }
    bool is_list = cJSON_IsArray(expected);
    const cJSON *next = actual->child;
    for (const cJSON *item = expected->child; item != NULL; item = item->next) {
        if (!matches(item,
                     is_list ? next : cJSON_GetObjectItemCaseSensitive(actual, item->string))) {
            return false;
        }
        next = is_list && next != NULL ? next->next : NULL;
    }
    return next == NULL;
}

static void compare_events(const char *expected, const char *actual)
{
    for (int line = 1; expected[strspn(expected, "\r\n")] != '\0' || actual[0] != '\0'; line++) {
        const char *printed = formatted("%.*s", (int)strcspn(actual, "\n"), actual);
        cJSON *want = cJSON_ParseWithOpts(expected, &expected, false);
        cJSON *got = cJSON_ParseWithOpts(printed, NULL, true);
        bool same = want != NULL && matches(want, got);
        cJSON_Delete(want);
        cJSON_Delete(got);
        if (!same) {
            fail_msg("line %d of expected.jsonl does not match: %s", line, printed);
        }
        actual += strlen(printed) + (actual[strlen(printed)] == '\n');
    }
}

static void play_case(void **state)
{
    const char *folder = *state;
    // On a copy, since a route may save.
    Run run = run_command("rm -rf case && cp -R '%s' case && chmod -R u+w case && cd case && "
                          "set -- *.tmj && { [ -f \"$1\" ] || set -- *.json; } && "
                          "{ [ ! -f story.json ] || set -- story.json; } && "
                          "hearsay play \"$@\" --route route.txt --json",
                          folder);
    const char *error = formatted("%serror.txt", folder);
    if (hs_is_file(error)) {
        assert_contains(run.err, file_text(error));
    } else if (run.status != 0) {
        fail_msg("%s", run.err);
    }
    assert_int_equal(run.status, hs_is_file(error));
    compare_events(file_text(formatted("%sexpected.jsonl", folder)), run.out);
}

int main(void)
{
    static const char prefix[] = SOURCE_DIR "/tests/cases/play/";
    glob_t folders;
    if (glob(formatted("%s*/", prefix), 0, NULL, &folders) != 0) {
        return EXIT_FAILURE;
    }
    int failures = 0;
    for (size_t i = 0; i < folders.gl_pathc; i++) {
        const struct CMUnitTest test[] = {{.name = folders.gl_pathv[i] + strlen(prefix),
                                           .test_func = play_case,
                                           .initial_state = folders.gl_pathv[i]}};
        failures += cmocka_run_group_tests(test, NULL, NULL);
    }
    globfree(&folders);
    return failures > 0;
}
