// `hearsay explore` as a user runs it, and the cases in tests/cases/explore, which need no C.
#include "explore/answers.h"

#include <cjson/cJSON.h>
#include <glob.h>

// A line of expected.txt: the distinct keys, strings or kinds of fault in a list, sorted.
static const char *summary(const cJSON *answer, const char *title, const char *key)
{
    const char *words[256];
    size_t count = 0;
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, cJSON_GetObjectItem(answer, key))
    {
        assert_true(count < HS_COUNT(words));
        const cJSON *name = cJSON_IsObject(item) ? cJSON_GetObjectItem(item, "kind") : item;
        words[count++] = item->string != NULL ? item->string : cJSON_GetStringValue(name);
    }
    qsort((void *)words, count, sizeof *words, compare_words);
    const char *line = formatted("%s:", title);
    for (size_t i = 0; i < count; i++) {
        line = i > 0 && strcmp(words[i], words[i - 1]) == 0 ? line
                                                            : formatted("%s %s", line, words[i]);
    }
    return line;
}

static void every_case_matches(void **state)
{
    (void)state;
    glob_t cases;
    assert_int_equal(glob(SOURCE_DIR "/tests/cases/explore/*", 0, NULL, &cases), 0);
    for (size_t i = 0; i < cases.gl_pathc; i++) {
        cJSON *answer =
            cJSON_Parse(run_command("hearsay explore '%s'/*.json --json", cases.gl_pathv[i]).out);
        assert_string_equal(formatted("%s\n%s\n%s\n", summary(answer, "endings", "endings"),
                                      summary(answer, "unreached", "unreached"),
                                      summary(answer, "kinds", "faults")),
                            file_text(formatted("%s/expected.txt", cases.gl_pathv[i])));
        cJSON_Delete(answer);
    }
    globfree(&cases);
}

static int write_files(void **state)
{
    (void)state;
    write_json(
        "good.json",
        "{'entry':{'words':'Hi','nextItems':['a b']},'a b':{'accept':'HERO','words':'Bye'}}");
    write_json("bad.json", "{'entry':{'words':'Hi','nextItems':['ask']},\n"
                           "'ask':{'accept':'HERO','words':'Why?','nextItems':['no']},\n"
                           "'no':{'words':'No','NodeVisibilityCondition':'false'}}");
    write_json("grows.json",
               "{'entry':{'words':'Hi','WSFlagName':'ADDINT(n, 1)','nextItems':['odd','on']},"
               "'odd':{'accept':'HERO','words':'A','NodeVisibilityCondition':'GETINT(n) * 2 == 7'},"
               "'on':{'accept':'HERO','words':'B'}}");
    return 0;
}

static void exit_codes_and_words_match_the_verdict(void **state)
{
    (void)state;
    Run good = run_command("hearsay explore good.json");
    assert_int_equal(good.status, 0);
    assert_contains(good.out, "Proven");
    Run bad = run_command("hearsay explore bad.json");
    assert_int_equal(bad.status, 1);
    assert_contains(bad.out, "bad.json:2:1: dead-end at bad/ask \"Why?\"");
    assert_contains(bad.out, "    talk bad\n    choose ask\n");
    Run grows = run_command("hearsay explore grows.json --max-states 300");
    assert_int_equal(grows.status, 3);
    assert_contains(grows.out, "'n' keeps growing");
    assert_lacks(grows.out, "Proven");
    assert_contains(run_command("hearsay explore grows.json --max-states 300 --json").out,
                    quoted("{'complete':false,'limit':'states','growing':'n'"));
    assert_int_equal(run_command("hearsay explore missing.json").status, 2);
}

static void to_prints_a_route_that_replays(void **state)
{
    (void)state;
    assert_string_equal(run_command("hearsay explore good.json --to 'good/a b'").out,
                        "talk good\nchoose \"a b\"\n");
    assert_contains(
        run_command("hearsay explore good.json --to 'good/a b' | hearsay play good.json --route -")
            .out,
        "Bye");
    assert_int_equal(run_command("hearsay explore bad.json --to bad/no").status, 1);
    assert_int_equal(
        run_command("hearsay explore grows.json --to grows/odd --max-states 99").status, 3);
    Run typo = run_command("hearsay explore bad.json --to bad/aks");
    assert_int_equal(typo.status, 2);
    assert_contains(typo.err, "did you mean 'ask'?");
}

static void random_makes_exactly_that_many_choices(void **state)
{
    (void)state;
    Run run = run_command("hearsay explore grows.json --random 12345 --json");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, quoted("'complete':false"));
    assert_contains(run.out, quoted("'choices':12345,'nodes':3,'reached':2"));
    assert_contains(run_command("hearsay explore bad.json --random 5 --json").out,
                    quoted("'kind':'dead-end','node':'bad/ask','route':['talk bad','choose ask']"));
    write_json("mute.json", "{'entry':{'words':'No menus here'}}");
    assert_contains(run_command("hearsay explore mute.json --random 5 --json").out,
                    quoted("'choices':0"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_case_matches),
                                       cmocka_unit_test(exit_codes_and_words_match_the_verdict),
                                       cmocka_unit_test(to_prints_a_route_that_replays),
                                       cmocka_unit_test(random_makes_exactly_that_many_choices)};
    return cmocka_run_group_tests(tests, write_files, NULL);
}
