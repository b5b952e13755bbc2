// Large content under a 1 GiB cap on memory. At these sizes anything quadratic would run for hours,
// so finishing at all shows that the cost is linear.
#include "stage.h"

#include "base/json.h"

#include <sys/resource.h>

// Sanitizers reserve terabytes of addresses, and are slow.
#ifdef SANITIZED
enum { NODES = 50000 };
#else
enum { NODES = 500000 };
#endif

static HearsayStatus load_and_free(HsBuffer *text)
{
    assert_false(text->failed);
    open_world(NULL);
    HearsayStatus status =
        hearsay_load(world, &(HearsaySource){.text = text->text, .name = "npc"}, NULL);
    hs_buffer_free(text);
    return status;
}

// One line, with `fields` in every node. A # in them is the node's number, and a + the next one's.
static HearsayStatus load_nodes(const char *fields)
{
    HsBuffer text = {0};
    fields = quoted(formatted("'n#':{%s},", fields));
    hs_buffer_put(&text, "{");
    for (int node = 0; node < NODES; node++) {
        for (const char *at = fields; *at != '\0';) {
            size_t plain = strcspn(at, "#+");
            hs_buffer_add(&text, at, plain);
            at += plain;
            if (*at != '\0') {
                hs_buffer_format(&text, "%d", *at++ == '#' ? node : (node + 1) % NODES);
            }
        }
    }
    hs_buffer_put(&text, "}");
    return load_and_free(&text);
}

static void half_a_million_nodes_load_play_and_save(void **state)
{
    (void)state;
    // Over 64 MB in all.
    assert_ok(load_nodes("'accept':'HERO','words':'Это реплика номер # из многих.',"
                         "'NodeVisibilityCondition':'NOT GETBOOL(f#)','WSFlagName':'f#',"
                         "'nextItems':['n+']"));
    assert_ok(hearsay_attach(world, "npc", "npc"));
    assert_ok(hearsay_start(world, "npc", "n0"));
    int lines = 0;
    for (const HearsayBeat *beat; (beat = hearsay_next(world)) != NULL;) {
        lines += beat->kind == HEARSAY_LINE;
        assert_true(beat->kind != HEARSAY_MENU || hearsay_choose(world, 0) == HEARSAY_OK);
    }
    assert_int_equal(lines, NODES);
    const char *save = saved();
    open_world(NULL);
    assert_ok(restore(save)); // Now every name is unknown, and is kept.
    assert_int_equal(hearsay_visits(world, "npc", "n0"), 1);
}

static void files_full_of_problems_stay_linear(void **state)
{
    (void)state;
    static const char *const errors[][2] = {
        {"'nextItems':['m#']", "unknown id"},
        {"'label':'{GETINT(n#}','once':2,'words':5", "must be a string"},
        {"'words':'a','words':'b'", "duplicate key"}};
    for (size_t i = 0; i < HS_COUNT(errors); i++) {
        assert_fails(load_nodes(errors[i][0]), HEARSAY_INVALID, errors[i][1]);
    }
    assert_ok(load_nodes("'wrods':'a','WSFlagName':'ADD_VISITED(other/n#); SELF.f#'"));
    assert_ok(hearsay_attach(world, "npc", "npc"));
    assert_fails(hearsay_verify(world), HEARSAY_INVALID, "other/n0");
}

static void one_huge_field_stays_linear(void **state)
{
    (void)state;
    static const char *const cases[][3] = {{"{'entry':{'WSFlagName':'", "f%d;", "'}}"},
                                           {"{'entry':{'words':'", "{GETINT(f%d)}", "'}}"},
                                           {"{'entry':{},'$flags':{", "'f%d':1,", "}}"}};
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        HsBuffer text = {0};
        const char *part = quoted(cases[i][1]);
        int before = (int)strcspn(part, "%");
        hs_buffer_put(&text, quoted(cases[i][0]));
        for (int k = 0; k < NODES / 5; k++) {
            hs_buffer_format(&text, "%.*s%d%s", before, part, k, part + before + 2);
        }
        hs_buffer_put(&text, quoted(cases[i][2]));
        assert_ok(load_and_free(&text));
        assert_ok(hearsay_attach(world, "npc", "npc"));
        assert_contains(play("@"), ".finished");
    }
}

static void content_past_a_limit_is_refused_by_name(void **state)
{
    (void)state;
    HsBuffer text = {0};
    hs_buffer_put(&text, "{");
    for (uint32_t i = 0; i <= HS_MAX_NODES; i++) {
        hs_buffer_put(&text, "\"a\":{},");
    }
    hs_buffer_put(&text, "}");
    assert_fails(load_and_free(&text), HEARSAY_UNREADABLE, "the limit is 2000000 nodes");
    hs_buffer_put(&text, "{\"a\":{\"tags\":{\"b\":[");
    for (uint32_t i = 0; i < HS_MAX_JSON_VALUES; i += 10) {
        hs_buffer_put(&text, "0,0,0,0,0,0,0,0,0,0,");
    }
    hs_buffer_put(&text, "]}}}");
    assert_fails(load_and_free(&text), HEARSAY_UNREADABLE, "the limit is 7000000 values");
}

static void kinds_of_dice_are_bounded(void **state)
{
    (void)state;
    HsBuffer text = {0};
    hs_buffer_put(&text, "{");
    for (int i = 0; i <= 1000; i++) {
        hs_buffer_put(&text, quoted(formatted("'n%d': {'accept': 'HERO', 'words': 'x', 'check': "
                                              "{'difficulty': 1, 'dice': '%dd%d'}},\n",
                                              i, 1 + i / 100, 1 + i % 100)));
    }
    hs_buffer_put(&text, "}");
    assert_fails(load_and_free(&text), HEARSAY_INVALID,
                 "node 'n1000': the config is past the limit");
}

int main(void)
{
#ifndef SANITIZED
    struct rlimit limit = {1UL << 30, 1UL << 30};
    (void)setrlimit(RLIMIT_AS, &limit); // It fails only if the cap is lower already.
#endif
    const struct CMUnitTest tests[] = {
        STAGE_TEST(half_a_million_nodes_load_play_and_save),
        STAGE_TEST(files_full_of_problems_stay_linear),
        STAGE_TEST(one_huge_field_stays_linear),
        STAGE_TEST(content_past_a_limit_is_refused_by_name),
        STAGE_TEST(kinds_of_dice_are_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
