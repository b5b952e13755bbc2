// The message group, above all while observers change it in the middle of a delivery.
#include "stage.h"

static const char slime[] =
    "{'entry': {'words': 'Blub.', 'WSFlagName': 'EMIT(noise, 3)', 'nextItems': 'hit'},"
    " 'hit': {'accept': 'HERO', 'words': 'Ha!', 'WSFlagName': 'EMIT(die)', 'nextItems': 'last',"
    "         'check': {'difficulty': 0}},"
    " 'last': {'words': 'Blub?', 'WSFlagName': 'spoke'},"
    " 'on_noise': {'WSFlagName': 'ADDINT(n, 1); EMIT(echo)', 'nextItems': ['shy', 'bold']},"
    " 'shy': {'words': 'Eep {GETINT(n)}', 'NodeVisibilityCondition': 'NOT GETBOOL(SELF.bold)'},"
    " 'bold': {'words': 'Grr', 'ending': 'eaten'},"
    " 'on_ask': {'nextItems': 'hit'}}";

static const char *heard;      // Every delivery, as "receiver:beat".
static const char *cue;        // The delivery on which
static void (*reaction)(void); // this runs.

static void observe(void *user, const HearsayMessage *message)
{
    (void)user;
    const char *delivery = formatted("%s:%s", message->receiver, describe(message->beat));
    if (cue != NULL && strcmp(delivery, cue) == 0) {
        cue = NULL;
        reaction();
    }
    // Noted last: a delivery nested inside the reaction would show as out of order.
    heard = formatted("%s%s%s:%s", heard, heard[0] != '\0' ? " " : "", message->receiver,
                      describe(message->beat));
}

static void open_group(const char *when, void (*react)(void))
{
    open_world(slime);
    assert_ok(hearsay_register(world, HEARSAY_HERO, observe, NULL));
    assert_ok(hearsay_register(world, "npc", observe, NULL));
    assert_ok(hearsay_register(world, "log", observe, NULL));
    heard = "";
    cue = when;
    reaction = react;
}

static const char *take_heard(void)
{
    const char *all = heard;
    heard = "";
    return all;
}

static void send_to_all(const char *name)
{
    assert_ok(hearsay_send(world, &(HearsayPost){.event.name = name}));
}

static const char *advance(void)
{
    hearsay_advance(world);
    return take_heard();
}

static void only_registered_receivers_get_a_message(void **state)
{
    (void)state;
    open_group(NULL, NULL);
    assert_ok(hearsay_register(world, "npc", observe, NULL));
    send_to_all("a");
    assert_string_equal(take_heard(), "HERO:!a npc:!a log:!a");
    HearsayPost post = {.event = {"b", &(HearsayValue){.type = HEARSAY_INT, .number = 4}, 1},
                        .receivers = (const char *[]){"log", "nobody", "HERO"},
                        .receiver_count = 3};
    assert_ok(hearsay_send(world, &post));
    assert_string_equal(take_heard(), "log:!b(4) HERO:!b(4)");
    assert_ok(hearsay_unregister(world, "npc"));
    assert_false(hearsay_is_registered(world, "npc"));
    assert_string_equal(hearsay_observer(world, 1), "log");
    assert_null(hearsay_observer(world, 2));
    assert_ok(hearsay_run(world, NULL, "EMIT(c, \"x\")"));
    assert_string_equal(take_heard(), "HERO:!c(\"x\") log:!c(\"x\")");
    assert_fails(hearsay_unregister(world, "npc"), HEARSAY_NOT_FOUND, "not registered");
    assert_fails(hearsay_register(world, "x", NULL, NULL), HEARSAY_INVALID, "no function");
    assert_fails(hearsay_join(world, "log"), HEARSAY_REFUSED, "no talk");
}

static void npc_leaves(void)
{
    assert_ok(hearsay_unregister(world, "npc"));
}

static void all_leave(void)
{
    while (hearsay_observer(world, 0) != NULL) {
        assert_ok(hearsay_unregister(world, hearsay_observer(world, 0)));
    }
}

static void crowd_arrives(void)
{
    for (int i = 0; i < 100; i++) {
        assert_ok(hearsay_register(world, formatted("guest%d", i), observe, NULL));
    }
}

static void send_two(void)
{
    char name[] = "b";
    send_to_all(name);
    name[0] = 'c'; // The queue has its own copy.
    send_to_all(name);
}

static void send_then_npc_leaves(void)
{
    send_to_all("b");
    npc_leaves();
}

static void observers_may_change_the_group_while_handling(void **state)
{
    (void)state;
    static const struct {
        const char *when;
        void (*react)(void);
        const char *heard;
    } cases[] = {
        {"npc:!a", npc_leaves, "HERO:!a npc:!a log:!a"},
        {"HERO:!a", npc_leaves, "HERO:!a log:!a"},
        {"log:!a", npc_leaves, "HERO:!a npc:!a log:!a"},
        {"HERO:!a", all_leave, "HERO:!a"},
        {"HERO:!a", crowd_arrives, "HERO:!a npc:!a log:!a"},
        {"npc:!a", send_then_npc_leaves, "HERO:!a npc:!a log:!a HERO:!b log:!b"},
        {"HERO:!a", send_two, "HERO:!a npc:!a log:!a HERO:!b npc:!b log:!b HERO:!c npc:!c log:!c"}};
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        open_group(cases[i].when, cases[i].react);
        send_to_all("a");
        assert_string_equal(heard, cases[i].heard);
    }
}

static void a_talk_goes_to_participants_and_emits_to_everyone(void **state)
{
    (void)state;
    open_group(NULL, NULL);
    assert_ok(hearsay_start(world, "npc", NULL));
    assert_string_equal(advance(),
                        "HERO:!noise(3) npc:!noise(3) log:!noise(3) HERO:entry npc:entry");
    assert_ok(hearsay_join(world, "log"));
    assert_string_equal(advance(), "HERO:[hit] npc:[hit] log:[hit]");
    assert_ok(hearsay_stop(world));
    assert_string_equal(advance(), "HERO:.left npc:.left log:.left");
    assert_ok(hearsay_start(world, "npc", "last"));
    assert_string_equal(advance(), "HERO:last npc:last");
    assert_ok(hearsay_unregister(world, "log"));
    assert_string_equal(advance(), "HERO:.finished npc:.finished");
}

static void a_participant_that_dies_ends_the_talk(void **state)
{
    (void)state;
    open_group("npc:!die", npc_leaves);
    play("@");
    assert_ok(hearsay_choose(world, 0));
    assert_string_equal(advance(), "HERO:<pass> npc:<pass> HERO:!die npc:!die log:!die HERO:.left");
    assert_string_equal(advance(), "");
    assert_true(hearsay_passed(world, "npc", "hit"));
    assert_false(hearsay_get_bool(world, "spoke"));
    assert_ok(hearsay_start(world, "npc", NULL));
    take_heard();
    assert_ok(hearsay_unregister(world, HEARSAY_HERO));
    assert_null(hearsay_talking_to(world));
    assert_string_equal(heard, "");
}

static void start_again(void)
{
    assert_ok(hearsay_start(world, "npc", "last"));
    hearsay_advance(world);
}

static void the_end_of_one_talk_may_start_the_next(void **state)
{
    (void)state;
    open_group("HERO:.finished", start_again);
    start_again();
    take_heard();
    assert_string_equal(advance(), "HERO:.finished npc:.finished HERO:last npc:last");
}

static void try_to_pull_the_ground_away(void)
{
    assert_null(hearsay_next(world));
    assert_int_equal(restore(saved()), HEARSAY_BUSY);
    assert_int_equal(hearsay_set_translation(world, NULL), HEARSAY_BUSY);
}

static void a_beat_stays_whole_while_it_is_delivered(void **state)
{
    (void)state;
    open_group("HERO:last", try_to_pull_the_ground_away);
    start_again();
    assert_null(cue);
    open_group("npc:bark:Eep 1", try_to_pull_the_ground_away);
    send_to_all("noise");
    assert_null(cue);
}

static void a_bark_shows_a_line_and_changes_nothing(void **state)
{
    (void)state;
    open_group(NULL, NULL);
    assert_ok(hearsay_unregister(world, "log"));
    assert_ok(hearsay_unregister(world, HEARSAY_HERO));
    assert_ok(hearsay_attach(world, "bo", "npc"));
    assert_ok(hearsay_set_bool(world, "bo.bold", true));
    const char *before = saved();
    send_to_all("noise");
    assert_string_equal(take_heard(), "npc:!noise npc:bark:Eep 1");
    assert_ok(hearsay_register(world, "bo", observe, NULL));
    send_to_all("ask"); // It leads to a menu, not a line.
    send_to_all("noise");
    assert_string_equal(take_heard(),
                        "npc:!ask bo:!ask npc:!noise npc:bark:Eep 1 bo:!noise bo:bark:Grr");
    assert_string_equal(saved(), before);
    assert_ok(hearsay_start(world, "npc", NULL));
    assert_string_equal(advance(), "npc:!noise(3) bo:!noise(3) bo:bark:Grr npc:entry");
}

static void tap(void *user, const HearsayMessage *message)
{
    (void)user;
    assert_int_equal(hearsay_unregister(world, message->receiver), HEARSAY_BUSY);
    heard = formatted("%s (%s)", heard, message->sender);
}

static void the_tap_sees_each_delivery_first(void **state)
{
    (void)state;
    open_group(NULL, NULL);
    hearsay_tap(world, tap, NULL);
    start_again();
    assert_string_equal(heard, " (npc) HERO:last (npc) npc:last");
}

typedef struct {
    int count;
    const void *frame;
} Chain;

static void keep_going(void *user, const HearsayMessage *message)
{
    Chain *chain = user;
    const void *frame = __builtin_frame_address(0);
    assert_true(chain->frame == NULL || chain->frame == frame);
    chain->frame = frame;
    if (++chain->count == 100000) {
        return;
    }
    if (message->beat->kind == HEARSAY_EVENT) {
        send_to_all("again");
    } else {
        assert_true(message->beat->kind != HEARSAY_MENU || hearsay_choose(world, 0) == HEARSAY_OK);
        hearsay_advance(world);
    }
}

static void chained_messages_do_not_grow_the_stack(void **state)
{
    (void)state;
    open_world("{'entry': {'accept': 'HERO', 'words': 'x', 'nextItems': 'entry'}}");
    Chain chain = {0};
    assert_ok(hearsay_register(world, "npc", keep_going, &chain));
    send_to_all("again");
    assert_int_equal(chain.count, 100000);
    chain = (Chain){0};
    assert_ok(hearsay_start(world, "npc", NULL));
    hearsay_advance(world);
    assert_int_equal(hearsay_visits(world, "npc", "entry"), 50000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(only_registered_receivers_get_a_message),
        STAGE_TEST(observers_may_change_the_group_while_handling),
        STAGE_TEST(a_talk_goes_to_participants_and_emits_to_everyone),
        STAGE_TEST(a_participant_that_dies_ends_the_talk),
        STAGE_TEST(the_end_of_one_talk_may_start_the_next),
        STAGE_TEST(a_beat_stays_whole_while_it_is_delivered),
        STAGE_TEST(a_bark_shows_a_line_and_changes_nothing),
        STAGE_TEST(the_tap_sees_each_delivery_first),
        STAGE_TEST(chained_messages_do_not_grow_the_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
