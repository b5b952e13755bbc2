// The host's allocator: every allocation may fail, and a step makes none.
#include "stage.h"

static struct {
    long calls, live;
    long fail_at; // Counted from 1; 0 for never.
    bool keeps_failing;
} heap;

static void *reallocate(void *user, void *memory, size_t size)
{
    assert_ptr_equal(user, &heap);
    if (size == 0) {
        heap.live--;
        free(memory);
        return NULL;
    }
    heap.calls++;
    if (heap.fail_at > 0 &&
        (heap.calls == heap.fail_at || (heap.keeps_failing && heap.calls > heap.fail_at))) {
        return NULL;
    }
    heap.live += memory == NULL;
    return realloc(memory, size);
}

static void reopen(long fail_at)
{
    close_world(NULL);
    assert_int_equal(heap.live, 0);
    heap.calls = 0;
    heap.fail_at = fail_at;
    world = hearsay_create(&(HearsayOptions){.seed = 5, .reallocate = reallocate, .user = &heap});
}

static void count_message(void *user, const HearsayMessage *message)
{
    (void)message;
    ++*(int *)user;
}

static int messages;

static HearsayStatus talk_to_a_menu(void)
{
    HearsayStatus status = hearsay_start(world, "npc", NULL);
    while (status == HEARSAY_OK && hearsay_next(world)->kind != HEARSAY_MENU) {
    }
    return status;
}

// A game's life, one call at a time. Past the last it returns HEARSAY_NOT_FOUND.
static HearsayStatus make_call(int number)
{
    static const char ferry[] = SOURCE_DIR "/tests/dialogue/format-1/ferry.json";
    static const char save[] = SOURCE_DIR "/tests/dialogue/format-1/before-a-roll.json";
    const char *text = NULL;
    HearsayValue value = {.type = HEARSAY_STRING, .string = "text"};
    HearsaySource po = {.text =
                            quoted("msgctxt 'ferry/entry' msgid 'You have {GETINT(coins)} coins.'"
                                   " msgstr '{GETINT(coins)}!'")};
    switch (number) {
    case 0: return hearsay_set_default(world, "name", value);
    case 1: return hearsay_load_file(world, ferry, NULL);
    case 2: return hearsay_attach(world, "npc", "ferry");
    case 3: return hearsay_set_translation(world, &po);
    case 4: return load("random", random_config(7));
    case 5:
        return load("odd", "{'\\u00e9': {'colour': 1, 'tags': {'a': 1}}, '$flags': {'q': '5'}}");
    case 6: return hearsay_attach(world, "bo", "random");
    case 7: return hearsay_attach(world, "bo", "ferry");
    case 8: return hearsay_register(world, "npc", count_message, &messages);
    case 9: return hearsay_set(world, "fresh", value);
    case 10: return hearsay_run(world, "npc", "ADDINT(q, 1); SETSTR(SELF.new, \"b\"); EMIT(e, 1)");
    case 11: return hearsay_eval(world, "npc", "VISITS(bo/row) + GETINT(other)", &value);
    case 12: return talk_to_a_menu();
    case 13:
        return hearsay_send(world, &(HearsayPost){.event = {"near", &value, 1}, .sender = "x"});
    case 14: return hearsay_save(world, "{\"a\": [1]}", &text);
    case 15: return hearsay_restore_file(world, save, NULL);
    case 16: return hearsay_why_hidden(world, "npc", "haggle", &text);
    case 17: return hearsay_save_file(world, NULL, scratch_path("save"));
    default: return HEARSAY_NOT_FOUND;
    }
}

// All that the host can see, read without counting or failing.
static const char *snapshot(void)
{
    long calls = heap.calls;
    long fail_at = heap.fail_at;
    heap.fail_at = 0;
    const char *all =
        formatted("%s %d %d %s", saved(), messages, hearsay_is_registered(world, "npc"),
                  hearsay_translate(world, "ferry/entry", "You have {GETINT(coins)} coins."));
    uint32_t flags = 0; // A sum, since they are listed in no promised order.
    HearsayFlag flag;
    for (size_t cursor = 0; hearsay_each_flag(world, &cursor, &flag);) {
        flags += hs_hash_string(formatted("%s=%d,%d,%s", flag.name, flag.value.type,
                                          flag.value.number, flag.value.string));
    }
    heap.calls = calls;
    heap.fail_at = fail_at;
    return formatted("%s %u", all, flags);
}

// Makes every call, repeating the one that runs out of memory, and returns the final snapshot.
static const char *live(long fail_at, int *failures)
{
    messages = 0;
    reopen(fail_at);
    if (world == NULL) {
        ++*failures;
        reopen(0);
    }
    for (int number = 0;; number++) {
        const char *before = heap.fail_at > 0 ? snapshot() : "";
        HearsayStatus status = make_call(number);
        if (status == HEARSAY_NOT_FOUND) {
            return snapshot();
        }
        if (status != HEARSAY_OK) {
            assert_fails(status, HEARSAY_NO_MEMORY, "out of memory");
            assert_string_equal(snapshot(), before);
            ++*failures;
            heap.fail_at = 0;
            assert_ok(make_call(number));
        }
    }
}

static void each_failed_allocation_is_an_error_that_changes_nothing(void **state)
{
    (void)state;
    int failures = 0;
    const char *expected = live(0, &failures);
    long total = heap.calls;
    for (int mode = 0; mode < 2; mode++) {
        heap.keeps_failing = mode == 1;
        for (long at = 1; at <= total; at++) {
            assert_string_equal(live(at, &failures), expected);
        }
    }
    assert_true(failures > total);
    reopen(0);
}

static void errors_in_content_survive_failed_allocations(void **state)
{
    (void)state;
    heap.keeps_failing = false;
    for (long at = 1, calls = 1; calls >= at - 1; at++) {
        reopen(0);
        heap.calls = 0;
        heap.fail_at = at;
        assert_int_not_equal(load("c", "{'a': {'word': 1, 'nextItems': 'aa', 'once': 2, 'once': 3,"
                                       " 'WSFlagName': 'f; ADDINT(f, 1)'}, 'a': 1}"),
                             HEARSAY_OK);
        assert_contains(hearsay_error(world), "error: ");
        calls = heap.calls;
    }
}

static void a_talk_with_no_room_for_its_words_ends_with_an_error(void **state)
{
    (void)state;
    static const char *const configs[] = {
        "{'entry': {'words': '{GETSTR(s)}'}}",
        "{'entry': {'nextItems': 'a'}, 'a': {'accept': 'HERO', 'label': '{GETSTR(s)}'}}"};
    for (size_t i = 0; i < HS_COUNT(configs); i++) {
        reopen(0);
        add_entity("npc", configs[i]);
        assert_ok(hearsay_set_string(world, "s", formatted("%5000s", "long")));
        heap.fail_at = heap.calls + 1;
        heap.keeps_failing = false;
        assert_string_equal(play("@"), ".error");
        assert_contains(hearsay_error(world), "out of memory");
        assert_string_equal(play("@"), i == 0 ? "entry .finished" : "[a]");
    }
}

static void steps_allocate_nothing(void **state)
{
    (void)state;
    int beats = 0;
    for (uint64_t config = 0; config < 200; config++) {
        reopen(0);
        add_entity("npc", random_config(config));
        uint64_t seed = config;
        long calls = heap.calls;
        const HearsayBeat *beat = NULL;
        for (int i = 0; i < 200 && hearsay_ending(world) == NULL; i++, beats++) {
            assert_true(random_move(world, beat, &seed));
            beat = hearsay_next(world);
            if (beat != NULL && beat->kind == HEARSAY_END &&
                beat->end.reason == HEARSAY_END_ERROR) {
                break; // Its message takes memory.
            }
            assert_int_equal(heap.calls, calls);
        }
    }
    assert_true(beats > 10000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(each_failed_allocation_is_an_error_that_changes_nothing),
        STAGE_TEST(errors_in_content_survive_failed_allocations),
        STAGE_TEST(a_talk_with_no_room_for_its_words_ends_with_an_error),
        STAGE_TEST(steps_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
