// What a host can rely on: its functions, commands that wait, further talks, things that come and
// go.
#include "stage.h"

#include <stdio.h>

// ---- Host functions ----

static int ropes;

static bool answer(void *user, const HearsayEvent *call, HearsayValue *result)
{
    (void)user;
    assert_int_equal(hearsay_set_int(world, "x", 1), HEARSAY_BUSY);
    if (strcmp(call->name, "count") == 0) {
        result->type = HEARSAY_INT;
        result->number = strcmp(call->values[0].string, "rope") == 0 ? ropes : 0;
    } else if (strcmp(call->name, "title") == 0) {
        *result = (HearsayValue){.type = HEARSAY_STRING,
                                 .string = formatted("Sir %d", call->values[1].number)};
    }
    return strcmp(call->name, "broken") != 0;
}

static void a_host_function_is_asked_afresh(void **state)
{
    (void)state;
    open_world("{'$format': 2, 'entry': {'words': '{title(true, count(\\'rope\\') + "
               "1)}{nothing()}', 'nextItems': ['tie', 'bye']},"
               " 'tie': {'accept': 'HERO', 'words': 'T', 'NodeVisibilityCondition': "
               "'count(\\'rope\\') > 1 AND NOT nothing()'},"
               " 'bye': {'accept': 'HERO', 'words': 'B'}}");
    assert_ok(hearsay_define(world, NULL, answer, NULL));
    ropes = 2;
    assert_ok(hearsay_start(world, "npc", NULL));
    assert_string_equal(next_words(), "Sir 3");
    assert_string_equal(pull(), "[tie bye]");
    ropes = 1;
    assert_fails(hearsay_choose(world, 0), HEARSAY_REFUSED, "no longer on offer");
    const char *reason = NULL;
    assert_ok(hearsay_why_hidden(world, "npc", "tie", &reason));
    assert_string_equal(reason, "count(\"rope\") > 1: count(\"rope\") is 1");
    assert_contains(evaluated("count(\"rope\")"), "unknown function 'count'");
    assert_ok(hearsay_define(world, "count", answer, NULL));
    assert_string_equal(evaluated("count(\"rope\") * 1.5"), "1.5");
}

static void a_host_function_that_goes_wrong_names_itself(void **state)
{
    (void)state;
    open_world("{'$format': 2, 'entry': {'NodeVisibilityCondition': 'broken()'}, 'b': "
               "{'WSFlagName': 'SETINT(n, title(1, 2))'}}");
    assert_string_equal(play("@"), ".error");
    assert_contains(hearsay_error(world), "host function 'broken' is not defined");
    assert_ok(hearsay_define(world, NULL, answer, NULL));
    assert_string_equal(play("@"), ".error");
    assert_contains(hearsay_error(world), "host function 'broken' failed at node 'npc/entry'");
    assert_string_equal(play("@npc/b"), ".error");
    assert_contains(hearsay_error(world), "'title' returned a string where an integer is needed");
}

// ---- Waiting and breaking off ----

static const char *heard;
static const char *reacts_to;
static HearsayStatus (*reaction)(HearsayWorld *, const char *);

static void listen_and_react(void *user, const HearsayMessage *message)
{
    (void)user;
    const char *word = describe(message->beat);
    if (strcmp(word, reacts_to) == 0) {
        assert_ok(reaction(world, "npc"));
    }
    heard = formatted("%s%s:%s ", heard, message->beat->entity, word);
}

static void ignore(void *user, const HearsayMessage *message)
{
    (void)user, (void)message;
}

static void start_in_group(const char *config, const char *word,
                           HearsayStatus (*react)(HearsayWorld *, const char *))
{
    open_world(config);
    heard = "";
    reacts_to = word;
    reaction = react;
    assert_ok(hearsay_register(world, HEARSAY_HERO, listen_and_react, NULL));
    assert_ok(hearsay_register(world, "npc", ignore, NULL));
    assert_ok(hearsay_start(world, "npc", NULL));
    hearsay_advance(world);
}

static HearsayStatus hold(HearsayWorld *in, const char *name)
{
    (void)name;
    return hearsay_hold(in);
}

static HearsayStatus stop(HearsayWorld *in, const char *name)
{
    (void)name;
    return hearsay_stop(in);
}

static void a_held_talk_waits_in_the_group_and_in_a_save(void **state)
{
    (void)state;
    start_in_group("{'entry': {'WSFlagName': 'EMIT(fight, 2)', 'nextItems': ['won', 'lost']},"
                   " 'won': {'words': 'W', 'NodeVisibilityCondition': 'GETBOOL(won)'}, 'lost': "
                   "{'words': 'L'}}",
                   "!fight(2)", hold);
    hearsay_advance(world);
    assert_string_equal(heard, "npc:!fight(2) ");
    const char *save = saved();
    assert_ok(hearsay_set_bool(world, "won", true));
    hearsay_resume(world);
    assert_string_equal(heard, "npc:!fight(2) npc:won ");
    assert_fails(hearsay_hold(world), HEARSAY_REFUSED, "at an event");

    assert_ok(restore(save));
    HearsayDetails details = {.size = sizeof details};
    hearsay_details(world, hearsay_next(world), 0, &details);
    assert_true(details.repeat);
    assert_string_equal(details.text, "fight 2");
    assert_ok(hearsay_hold(world));
    assert_string_equal(describe(hearsay_next(world)), "!fight(2)");
    hearsay_resume(world);
    assert_string_equal(pull(), "lost .finished");
}

static const char dies[] =
    "{'entry': {'words': 'Argh', 'WSFlagName': 'dead; EMIT(despawn); EMIT(drop_key)'}}";

static void every_way_of_breaking_off_delivers_the_events(void **state)
{
    (void)state;
    HearsayStatus (*const ways[])(HearsayWorld *, const char *) = {stop, hearsay_unregister,
                                                                   hearsay_forget, hearsay_unload};
    for (size_t i = 0; i < HS_COUNT(ways); i++) {
        start_in_group(dies, "!despawn", ways[i]);
        assert_string_equal(heard, "npc:!despawn npc:!drop_key npc:.left ");
        assert_true(hearsay_get_bool(world, "dead"));

        open_world(dies);
        assert_ok(hearsay_register(world, "npc", ignore, NULL));
        assert_ok(hearsay_start(world, "npc", NULL));
        const HearsayBeat *beat = hearsay_next(world);
        assert_ok(ways[i](world, beat->entity));
        assert_string_equal(beat->entity, "npc");
        assert_null(hearsay_talking_to(world));
        const char *save = saved();
        assert_string_equal(pull(), "!drop_key .left");
        assert_ok(restore(save));
        assert_string_equal(pull(), "!drop_key .left");
    }
}

static void a_roll_that_has_fallen_counts(void **state)
{
    (void)state;
    for (int passes = 0; passes < 2; passes++) {
        open_world(
            "{'entry': {'nextItems': ['try', 'bye']}, 'bye': {'accept': 'HERO', 'words': 'B'},"
            " 'try': {'accept': 'HERO', 'words': 'T', 'WSFlagName': 'EMIT(sword)', 'check': "
            "{'difficulty': 7}}}");
        play("@");
        assert_ok(hearsay_choose_with(
            world, 0, (HearsayDice){.mode = passes ? HEARSAY_DICE_PASS : HEARSAY_DICE_FAIL}));
        assert_ok(hearsay_stop(world));
        assert_int_equal(hearsay_passed(world, "npc", "try"), passes);
        assert_string_equal(play("@"), passes ? "!sword [bye]" : "[bye]");
    }
}

// ---- Further talks ----

static const char trader[] = "{'entry': {'words': 'Hi', 'nextItems': ['take', 'end']}, 'end': "
                             "{'accept': 'HERO', 'words': 'E', 'ending': 'over'},"
                             " 'take': {'accept': 'HERO', 'words': 'T', 'WSFlagName': 'taken', "
                             "'NodeVisibilityCondition': 'NOT GETBOOL(taken)'}}";

static void further_talks_share_the_world_and_are_saved(void **state)
{
    (void)state;
    open_world(trader);
    assert_ok(hearsay_attach(world, "bo", "npc"));
    HearsayTalk chat = 0;
    assert_string_equal(play("@"), "entry [take end]");
    assert_fails(hearsay_start(world, "bo", NULL), HEARSAY_BUSY, "busy");
    assert_ok(hearsay_talk_start(world, "bo", NULL, &chat));
    assert_string_equal(hearsay_talk_next(world, chat)->line.speaker, "bo");
    hearsay_talk_next(world, chat);

    assert_ok(restore(saved()));
    HearsayTalk found = HEARSAY_MAIN_TALK;
    assert_string_equal(hearsay_each_talk(world, &found), "bo");
    assert_int_equal(found, chat);
    assert_null(hearsay_each_talk(world, &found));
    assert_string_equal(pull(), "entry [take end]");
    assert_string_equal(describe(hearsay_talk_next(world, chat)), "entry");
    assert_string_equal(describe(hearsay_talk_next(world, chat)), "[take end]");
    assert_ok(hearsay_talk_choose(world, chat, 0, (HearsayDice){0}));
    assert_string_equal(describe(hearsay_talk_next(world, chat)), "take");
    assert_fails(hearsay_choose(world, 0), HEARSAY_REFUSED, "no longer on offer");
    assert_string_equal(describe(hearsay_talk_next(world, chat)), ".finished");
    assert_null(hearsay_talk_next(world, chat));
    assert_fails(hearsay_talk_stop(world, 99), HEARSAY_NOT_FOUND, "there is no talk 99");

    assert_ok(hearsay_talk_start(world, "bo", "end", &found));
    assert_true(found > chat);
    hearsay_talk_next(world, found);
    assert_int_equal(hearsay_next(world)->end.reason, HEARSAY_END_ENDING);
}

// ---- Things that come and go ----

static size_t bytes_held;

static void *count_bytes(void *user, void *memory, size_t size)
{
    (void)user;
    max_align_t *block = memory != NULL ? (max_align_t *)memory - 1 : NULL;
    bytes_held += size - (block != NULL ? *(size_t *)block : 0);
    if (size == 0) {
        free(block);
        return NULL;
    }
    block = realloc(block, sizeof *block + size);
    *(size_t *)block = size;
    return block + 1;
}

static void spawn_bandits(int first, int count, bool all_at_once)
{
    char name[32];
    for (int i = first; i < first + count; i++) {
        snprintf(name, sizeof name, "bandit%d", i);
        assert_ok(hearsay_attach(world, name, "bandit"));
        assert_ok(hearsay_register(world, name, ignore, NULL));
        assert_ok(hearsay_run(world, name, "SETINT(SELF.gold, 3)"));
        assert_ok(hearsay_start(world, name, NULL));
        while (hearsay_next(world) != NULL) {
        }
        assert_ok(all_at_once ? HEARSAY_OK : hearsay_forget(world, name));
    }
    for (int i = first; all_at_once && i < first + count; i++) {
        snprintf(name, sizeof name, "bandit%d", i);
        assert_ok(hearsay_forget(world, name));
    }
    play("@bandit"); // The last talk's entity is kept until the next talk.
}

static void forgotten_spawns_leave_memory_and_the_save_as_they_were(void **state)
{
    (void)state;
    close_world(NULL);
    world = hearsay_create(&(HearsayOptions){.reallocate = count_bytes});
    assert_ok(load("loot", "{'entry': {'words': 'L', 'WSFlagName': 'SELF.looted'}}"));
    add_entity("bandit", "{'$format': 2, '$flags': {'SELF.hp': 4}, 'entry': {'words': 'B', "
                         "'WSFlagName': 'ADDINT(SELF.hp, -1)', 'call': 'loot/entry'}}");
    spawn_bandits(0, 20, true);
    size_t length = strlen(saved());
    size_t before = bytes_held;
    spawn_bandits(100, 10000, false);
    assert_int_equal(strlen(saved()), length);
    assert_in_range(bytes_held, 0, before);
    spawn_bandits(100, 2000, true);
    assert_int_equal(strlen(saved()), length);
    assert_in_range(bytes_held, 0, before + 16384);
}

static void forgetting_spares_what_others_use(void **state)
{
    (void)state;
    open_world(
        "{'$flags': {'SELF.hp': 4}, 'entry': {'words': 'A', 'WSFlagName': 'ADDINT(SELF.hp, -1)'}}");
    assert_ok(hearsay_attach(world, "npc.2", "npc"));
    add_entity("gossip",
               "{'entry': {'words': '{GETINT(npc.hp)} {VISITS(npc/entry)} {GETINT(npc.2.hp)}'}}");
    play("@ @npc.2");
    assert_ok(hearsay_forget(world, "npc"));
    assert_ok(hearsay_start(world, "gossip", NULL));
    assert_string_equal(next_words(), "4 0 3");
    pull();
    assert_fails(hearsay_start(world, "npc", NULL), HEARSAY_NOT_FOUND, "no entity named 'npc'");
    assert_fails(hearsay_verify(world), HEARSAY_INVALID, "npc/entry");
    assert_ok(hearsay_verify_loaded(world));
    assert_fails(hearsay_forget(world, HEARSAY_HERO), HEARSAY_INVALID, "cannot be forgotten");
    assert_ok(hearsay_attach(world, "npc", "npc"));
    play("@");
    assert_string_equal(evaluated("VISITS(npc/entry)"), "1");
}

static void an_unloaded_config_keeps_its_visits_and_frees_its_memory(void **state)
{
    (void)state;
    close_world(NULL);
    world = hearsay_create(&(HearsayOptions){.reallocate = count_bytes});
    add_entity("idle", "{'entry': {}}");
    size_t before = 0;
    for (int round = 1; round <= 50; round++) {
        add_entity("npc", trader);
        assert_ok(load("other", "{'entry': {'words': 'O'}}"));
        assert_ok(hearsay_attach(world, "npc", "other"));
        play("@");
        assert_ok(hearsay_unload(world, round % 2 == 0 ? "npc" : "other"));
        assert_int_equal(hearsay_visits(world, "npc", "entry"), round);
        assert_ok(hearsay_unload(world, round % 2 == 0 ? "other" : "npc"));
        play("@idle");
        assert_contains(saved(), formatted("\"npc/entry\": %d", round));
        before = round == 10 ? bytes_held : before;
    }
    assert_int_equal(bytes_held, before);
    assert_int_equal(hearsay_get(world, "taken").type, HEARSAY_NONE);
    assert_fails(hearsay_unload(world, "npc"), HEARSAY_NOT_FOUND, "no config is named 'npc'");
}

static HearsayStatus replace(const char *config)
{
    return hearsay_replace(world, &(HearsaySource){.text = quoted(config), .file = "npc.json"},
                           NULL);
}

static void a_config_can_be_replaced_at_a_menu(void **state)
{
    (void)state;
    open_world("{'$flags': {'n': 1, 'm': 1}, 'entry': {'words': 'Hi', 'WSFlagName': 'met', "
               "'nextItems': ['a']}, 'a': {'accept': 'HERO', 'words': 'A'}}");
    play("@");
    assert_fails(replace("{'entry': {'nextItems': ['typo']}}"), HEARSAY_INVALID, "unknown id");
    assert_fails(replace("{'entry': {'WSFlagName': 'ADDINT(met, 1)'}}"), HEARSAY_INVALID,
                 "two types");
    assert_string_equal(pull(), "[a]");
    assert_ok(replace("{'$flags': {'n': 2, 'm': 'text'}, 'b': {'accept': 'HERO', 'words': 'B'}, "
                      "'a': {'accept': 'HERO', 'words': 'A'},"
                      " 'entry': {'words': 'Hello', 'nextItems': ['b', 'a']}}"));
    assert_false(hearsay_problem(world, 0, NULL));
    assert_string_equal(next_words(), "Hello");
    assert_string_equal(pull(), "[b a]");
    assert_int_equal(hearsay_get_int(world, "n"), 2);
    assert_int_equal(hearsay_visits(world, "npc", "entry"), 1);
    assert_ok(replace("{'entry': {'words': 'Gone'}}"));
    assert_true(hearsay_problem(world, 0, NULL));
    assert_string_equal(pull(), ".left");
}

// ---- Lines, and careless arguments ----

static void a_line_knows_itself(void **state)
{
    (void)state;
    open_world("{'entry': {'words': 'Hi', 'tags': {'face': 'sad', 'gain': 0.5, 'to': [1]}, "
               "'nextItems': ['hub']},"
               " 'hub': {'nextItems': ['a']}, 'a': {'accept': 'HERO', 'words': 'A'}}");
    assert_ok(hearsay_start(world, "npc", NULL));
    const HearsayBeat *beat = hearsay_next(world);
    HearsayDetails details = {.size = sizeof details};
    hearsay_details(world, beat, 0, &details);
    assert_string_equal(details.id, "npc/entry");
    assert_false(details.repeat);
    assert_string_equal(hearsay_tag(world, beat->line.tags, "face").string, "sad");
    assert_true(hearsay_number(hearsay_tag(world, beat->line.tags, "gain")) == 0.5);
    assert_string_equal(hearsay_tag(world, beat->line.tags, "to").string, "[1]");
    assert_int_equal(hearsay_tag(world, NULL, "face").type, HEARSAY_NONE);
    assert_ok(restore(saved()));
    hearsay_details(world, hearsay_next(world), 0, &details);
    assert_true(details.repeat);

    HearsayDetails older = {.size = offsetof(HearsayDetails, text), .text = "untouched"};
    hearsay_details(world, hearsay_next(world), 0, &older);
    assert_string_equal(older.id, "npc/a");
    assert_string_equal(older.text, "untouched");

    const char *all = "";
    HearsayLine line;
    for (size_t cursor = 0; hearsay_each_line(world, "npc", &cursor, &line);) {
        all = formatted("%s%s:%s:%s ", all, line.node, line.speaker, line.words);
    }
    assert_string_equal(all, "entry:SELF:Hi a:HERO:A ");
}

static void the_librarys_own_strings_can_be_passed_back(void **state)
{
    (void)state;
    open_world(NULL);
    const char *path = scratch_file("bad.json", "{\"entry\": {\"nextItems\": [\"x\"]}}");
    assert_int_equal(hearsay_load_file(world, path, NULL), HEARSAY_INVALID);
    HearsayProblem problem;
    assert_true(hearsay_problem(world, 0, &problem));
    assert_fails(hearsay_load_file(world, problem.file, NULL), HEARSAY_INVALID, "unknown id 'x'");
    assert_ok(hearsay_set_string(world, "s", hearsay_error(world)));
    assert_contains(hearsay_get_string(world, "s"), "unknown id 'x'");
    const char *text = NULL;
    assert_ok(hearsay_save(world, NULL, &text));
    assert_ok(hearsay_save(world, text, &text));
    assert_contains(text, "\"host\": {\"$format\":1");
}

static void any_result_may_be_unwanted(void **state)
{
    (void)state;
    open_world(trader);
    assert_ok(hearsay_eval(world, NULL, "1", NULL));
    assert_ok(hearsay_save(world, NULL, NULL));
    assert_ok(hearsay_why_hidden(world, "npc", "take", NULL));
    assert_true(hearsay_each_flag(world, &(size_t){0}, NULL));
    assert_fails(hearsay_send(world, NULL), HEARSAY_INVALID, "an event's name");
    assert_fails(hearsay_set_int(world, "SELF.hp", 4), HEARSAY_INVALID, "there is no SELF");
    assert_fails(hearsay_set_default(world, "self.hp", hearsay_decimal(4)), HEARSAY_INVALID,
                 "there is no SELF");
    assert_ok(hearsay_load(
        world,
        &(HearsaySource){.text = quoted("{'e': {'WSFlagName': 'ADDINT(n, 1)'}}"), .name = "a"},
        NULL));
    assert_fails(hearsay_set_bool(world, "n", true), HEARSAY_INVALID, "an integer at line 1");
}

static void why_hidden_agrees_with_the_open_menu(void **state)
{
    (void)state;
    open_world("{'entry': {'words': 'W', 'nextItems': ['gate', 'bye']}, 'gate': {'WSFlagName': "
               "'x', 'nextItems': ['ask', 'not']},"
               " 'ask': {'accept': 'HERO', 'words': 'A', 'NodeVisibilityCondition': 'GETBOOL(x)'},"
               " 'not': {'accept': 'HERO', 'words': 'N', 'NodeVisibilityCondition': 'NOT "
               "GETBOOL(x)'}, 'bye': {'accept': 'HERO', 'words': 'B'}}");
    assert_string_equal(play("@"), "entry [ask bye]");
    const char *reason = "";
    assert_ok(hearsay_why_hidden(world, "npc", "ask", &reason));
    assert_null(reason);
    assert_ok(hearsay_why_hidden(world, "npc", "not", &reason));
    assert_string_equal(reason, "NOT GETBOOL(x): x is true");
    assert_string_equal(play("ask"), "ask .finished");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_host_function_is_asked_afresh),
        STAGE_TEST(a_host_function_that_goes_wrong_names_itself),
        STAGE_TEST(a_held_talk_waits_in_the_group_and_in_a_save),
        STAGE_TEST(every_way_of_breaking_off_delivers_the_events),
        STAGE_TEST(a_roll_that_has_fallen_counts),
        STAGE_TEST(further_talks_share_the_world_and_are_saved),
        STAGE_TEST(forgotten_spawns_leave_memory_and_the_save_as_they_were),
        STAGE_TEST(forgetting_spares_what_others_use),
        STAGE_TEST(an_unloaded_config_keeps_its_visits_and_frees_its_memory),
        STAGE_TEST(a_config_can_be_replaced_at_a_menu),
        STAGE_TEST(a_line_knows_itself),
        STAGE_TEST(the_librarys_own_strings_can_be_passed_back),
        STAGE_TEST(any_result_may_be_unwanted),
        STAGE_TEST(why_hidden_agrees_with_the_open_menu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
