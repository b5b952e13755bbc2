// A program written against 1.0.0. It calls every function of that release and checks the results.
#include <hearsay.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == HEARSAY_OK)

static const char guard[] =
    "{\"$flags\": {\"charm\": 1},\n"
    " \"entry\": {\"words\": \"Halt.\", \"tags\": {\"mood\":\"shout\"},\n"
    "   \"nextItems\": [\"bluff\", \"pay\", \"niece\", \"rule\"]},\n"
    " \"bluff\": {\"accept\": \"HERO\", \"label\": \"Bluff.\", \"words\": \"Inspector.\",\n"
    "   \"WSFlagName\": \"SELF.fooled; EMIT(gate, 2, \\\"wide\\\")\", \"ending\": \"in\",\n"
    "   \"check\": {\"skill\": \"charm\", \"difficulty\": 9, \"retry\": true}},\n"
    " \"pay\": {\"accept\": \"HERO\", \"words\": \"Pay.\", \"enabledIf\": \"GETINT(coins) > 4\"},\n"
    " \"niece\": {\"accept\": \"HERO\", \"words\": \"Niece.\",\n"
    "   \"NodeVisibilityCondition\": \"GETBOOL(knows)\"},\n"
    " \"rule\": {\"footnote\": true, \"label\": \"Rules\", \"words\": \"None.\"},\n"
    " \"on_near\": {\"words\": \"Who goes?\"}}";

static const char german[] = "msgctxt \"guard/entry\"\nmsgid \"Halt.\"\nmsgstr \"Stehen.\"\n\n"
                             "msgctxt \"ui\"\nmsgid \"Quit\"\nmsgstr \"Ende\"\n";

static void check(bool holds, const char *condition, int line)
{
    if (!holds) {
        fprintf(stderr, "program.c:%d: not true: %s\n", line, condition);
        exit(1);
    }
}

static bool same(const char *a, const char *b)
{
    return a != NULL && strcmp(a, b) == 0;
}

static void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "wb");
    CHECK(file != NULL);
    fputs(text, file);
    CHECK(fclose(file) == 0);
}

static HearsayWorld *open_world(const HearsayOptions *options)
{
    HearsayWorld *world = hearsay_create(options);
    const char *name = NULL;
    OK(hearsay_load(world, &(HearsaySource){.text = guard, .name = "guard"}, &name));
    CHECK(same(name, "guard"));
    OK(hearsay_attach(world, "tom", name));
    OK(hearsay_verify(world));
    return world;
}

static const HearsayBeat *next(HearsayWorld *world, HearsayBeatKind kind)
{
    const HearsayBeat *beat = hearsay_next(world);
    CHECK(beat != NULL && beat->kind == kind && same(beat->entity, "tom"));
    return beat;
}

static const HearsayBeat *go_to_menu(HearsayWorld *world)
{
    OK(hearsay_start(world, "tom", NULL));
    next(world, HEARSAY_LINE);
    return next(world, HEARSAY_MENU);
}

static void *count_blocks(void *user, void *memory, size_t size)
{
    *(int *)user += (size > 0) - (memory != NULL);
    if (size == 0) {
        free(memory);
        return NULL;
    }
    return realloc(memory, size);
}

static void test_world(void)
{
    int blocks = 0;
    HearsayWorld *world =
        open_world(&(HearsayOptions){.reallocate = count_blocks, .user = &blocks});
    CHECK(blocks > 0);
    CHECK(strncmp(hearsay_version(), "1.", 2) == 0);

    HearsaySource bad = {.text = "{\"entry\":\n {\"nextItems\": [\"x\"]}}", .file = "bad.json"};
    CHECK(hearsay_load(world, &bad, NULL) == HEARSAY_INVALID);
    HearsayProblem problem;
    CHECK(hearsay_problem(world, 0, &problem));
    CHECK(problem.is_error && same(problem.file, "bad.json"));
    CHECK(problem.line == 2 && problem.column == 17);
    CHECK(same(problem.message, "node 'entry': unknown id 'x' in 'nextItems'"));
    CHECK(strstr(problem.text, "bad.json:2:17: error: ") == problem.text);
    CHECK(same(hearsay_error(world), problem.text));
    CHECK(!hearsay_problem(world, 1, &problem));
    CHECK(hearsay_attach(world, "ann", "bad") == HEARSAY_NOT_FOUND);
    CHECK(hearsay_load_file(world, "absent.json", NULL) == HEARSAY_UNREADABLE);

    const char *name = NULL;
    write_file("ann.json", "{\"entry\": {\"words\": \"{VISITS(bo/entry)}\"}}");
    OK(hearsay_load_file(world, "ann.json", &name));
    CHECK(same(name, "ann") && same(hearsay_error(world), ""));
    OK(hearsay_attach(world, "ann", name));
    CHECK(hearsay_verify(world) == HEARSAY_INVALID);
    OK(hearsay_attach(world, "bo", "guard"));
    OK(hearsay_verify(world));
    hearsay_destroy(world);
    hearsay_destroy(NULL);
    CHECK(blocks == 0);
}

static void watch_coins(void *user, const HearsayChange *change)
{
    CHECK(same(change->flag, "coins") && change->entity == NULL && change->node == NULL);
    *(int *)user += change->after.number - change->before.number;
}

static void test_flags(void)
{
    HearsayWorld *world = open_world(NULL);
    CHECK(hearsay_get_int(world, "charm") == 1);
    OK(hearsay_set_default(world, "charm", (HearsayValue){.type = HEARSAY_INT, .number = 4}));
    OK(hearsay_set_bool(world, "knows", true));
    OK(hearsay_set_string(world, "name", "Ash"));
    OK(hearsay_set(world, "coins", (HearsayValue){.type = HEARSAY_INT, .number = 2}));
    CHECK(hearsay_set_string(world, "coins", "two") == HEARSAY_INVALID);
    CHECK(hearsay_get_bool(world, "knows") && same(hearsay_get_string(world, "name"), "Ash"));
    HearsayValue value = hearsay_get(world, "charm");
    CHECK(value.type == HEARSAY_INT && value.number == 4 && same(value.string, ""));

    int gained = 0;
    hearsay_watch(world, watch_coins, &gained);
    OK(hearsay_set_int(world, "coins", 5));
    OK(hearsay_run(world, NULL, "ADDINT(coins, 2)"));
    hearsay_watch(world, NULL, NULL);
    OK(hearsay_run(world, "tom", "ADDINT(coins, 1); ADD_VISITED(pay)"));
    CHECK(gained == 5 && hearsay_visits(world, "tom", "pay") == 1);
    OK(hearsay_eval(world, "tom", "GETINT(coins) * 2 + VISITS(pay)", &value));
    CHECK(value.type == HEARSAY_INT && value.number == 17);

    int found = 0;
    HearsayFlag flag;
    for (size_t cursor = 0; hearsay_each_flag(world, &cursor, &flag);) {
        found += same(flag.name, "charm") && !flag.is_set && flag.value.number == 4;
        found += same(flag.name, "name") && flag.is_set && same(flag.value.string, "Ash");
    }
    CHECK(found == 2);
    hearsay_reset(world, 0);
    CHECK(hearsay_get_int(world, "coins") == 0 && hearsay_get_int(world, "charm") == 4);
    hearsay_destroy(world);
}

static void test_menu(void)
{
    HearsayWorld *world = open_world(NULL);
    hearsay_explain(world, true);
    OK(hearsay_start(world, "tom", "entry"));
    CHECK(hearsay_start(world, "tom", NULL) == HEARSAY_BUSY);
    CHECK(same(hearsay_talking_to(world), "tom"));
    HearsayLine line = next(world, HEARSAY_LINE)->line;
    CHECK(same(line.node, "entry") && same(line.speaker, "tom") && same(line.words, "Halt."));
    CHECK(same(line.tags, "{\"mood\":\"shout\"}") && !line.footnote && !line.chosen);
    CHECK(hearsay_menu_is_next(world));

    const HearsayBeat *beat = next(world, HEARSAY_MENU);
    const HearsayOption *options = beat->menu.options;
    CHECK(beat->menu.count == 3 && same(options[0].label, "Bluff.") && options[0].enabled);
    CHECK(same(options[1].node, "pay") && !options[1].enabled && options[1].check == NULL);
    CHECK(options[2].footnote && !options[2].visited && options[2].tags == NULL);
    HearsayCheck odds = *options[0].check;
    CHECK(same(odds.skill, "charm") && odds.bonus == 1 && odds.difficulty == 9);
    CHECK(odds.dice == 2 && odds.sides == 6 && odds.chance > 0.4166 && odds.chance < 0.4167);
    CHECK(beat->hidden_count == 2);
    HearsayHidden hidden = beat->hidden[beat->hidden[0].disabled ? 1 : 0];
    CHECK(same(hidden.node, "niece") && same(hidden.reason, "GETBOOL(knows): knows is false"));
    CHECK(hidden.flag_count == 1 && same(hidden.flags[0], "knows") && hidden.is_option);
    const char *reason = NULL;
    OK(hearsay_why_hidden(world, "tom", "niece", &reason));
    CHECK(same(reason, "GETBOOL(knows): knows is false"));

    CHECK(hearsay_choose(world, 1) == HEARSAY_REFUSED);
    OK(hearsay_choose(world, 2));
    line = next(world, HEARSAY_LINE)->line;
    CHECK(same(line.words, "None.") && line.footnote && line.chosen);
    CHECK(next(world, HEARSAY_MENU)->menu.options[2].visited);
    OK(hearsay_stop(world));
    CHECK(hearsay_talking_to(world) == NULL && same(hearsay_end_name(HEARSAY_END_LEFT), "left"));
    hearsay_destroy(world);
}

static void test_dice(void)
{
    HearsayWorld *world = open_world(&(HearsayOptions){.seed = 7});
    OK(hearsay_set_int(world, "charm", -9));
    go_to_menu(world);
    OK(hearsay_choose(world, 0));
    HearsayRoll roll = next(world, HEARSAY_ROLL)->roll;
    CHECK(same(roll.node, "bluff") && !roll.passed && roll.check.bonus == -9);
    CHECK(roll.faces[0] == 3 && roll.faces[1] == 1 && roll.total == 4);
    CHECK(same(next(world, HEARSAY_LINE)->line.speaker, HEARSAY_HERO));
    next(world, HEARSAY_MENU);
    CHECK(hearsay_choose_with(world, 0, (HearsayDice){.mode = HEARSAY_DICE_PASS}) ==
          HEARSAY_REFUSED);

    OK(hearsay_set_int(world, "charm", 1));
    next(world, HEARSAY_MENU);
    OK(hearsay_choose_with(world, 0, (HearsayDice){.mode = HEARSAY_DICE_TOTAL, .total = 8}));
    CHECK(next(world, HEARSAY_ROLL)->roll.passed);
    HearsayEvent event = next(world, HEARSAY_EVENT)->event;
    CHECK(same(event.name, "gate") && event.count == 2);
    CHECK(event.values[0].number == 2 && same(event.values[1].string, "wide"));
    next(world, HEARSAY_LINE);
    HearsayEnd end = next(world, HEARSAY_END)->end;
    CHECK(end.reason == HEARSAY_END_ENDING && same(end.ending, "in") && same(end.node, "bluff"));
    CHECK(hearsay_next(world) == NULL && same(hearsay_ending(world), "in"));
    CHECK(hearsay_passed(world, "tom", "bluff") && hearsay_get_bool(world, "tom.fooled"));
    CHECK(hearsay_start(world, "tom", NULL) == HEARSAY_REFUSED);
    hearsay_destroy(world);
}

// Notes the kind of each beat as a letter: line, menu, roll, event, end (z) or bark.
static void note(void *user, const HearsayMessage *message)
{
    char *heard = user;
    CHECK(message->receiver != NULL && strlen(heard) < 30);
    heard[strlen(heard)] = "lmrezb"[message->beat->kind];
}

static void test_group(void)
{
    HearsayWorld *world = open_world(NULL);
    char hero[32] = "", tom[32] = "", cat[32] = "", all[32] = "";
    OK(hearsay_register(world, HEARSAY_HERO, note, hero));
    OK(hearsay_register(world, "tom", note, tom));
    OK(hearsay_register(world, "cat", note, cat));
    CHECK(hearsay_is_registered(world, "cat") && same(hearsay_observer(world, 1), "tom"));
    CHECK(hearsay_observer(world, 3) == NULL);
    hearsay_tap(world, note, all);
    HearsayPost near = {.event.name = "near",
                        .sender = HEARSAY_HERO,
                        .receivers = (const char *[]){"tom"},
                        .receiver_count = 1};
    OK(hearsay_send(world, &near));
    hearsay_tap(world, NULL, NULL);
    OK(hearsay_start(world, "tom", NULL));
    hearsay_advance(world);
    OK(hearsay_join(world, "cat"));
    hearsay_advance(world);
    OK(hearsay_unregister(world, "tom"));
    CHECK(!hearsay_is_registered(world, "tom") && hearsay_talking_to(world) == NULL);
    CHECK(same(all, "eb") && same(tom, "eblm") && same(hero, "lmz") && same(cat, "mz"));
    hearsay_destroy(world);
}

static void test_saves(void)
{
    HearsayWorld *world = open_world(NULL);
    HearsayWorld *later = open_world(NULL);
    OK(hearsay_set_int(world, "coins", 6));
    go_to_menu(world);
    const char *text = NULL;
    const char *host = NULL;
    OK(hearsay_save(world, "[1]", &text));
    OK(hearsay_restore(later, &(HearsaySource){.text = text}, &host));
    CHECK(same(host, "[1]") && hearsay_visits(later, "tom", "entry") == 1);
    CHECK(hearsay_restore(later, &(HearsaySource){.text = text, .length = 20}, NULL) ==
          HEARSAY_UNREADABLE);
    OK(hearsay_save_file(world, NULL, "save.json"));
    hearsay_reset(later, 0);
    OK(hearsay_restore_file(later, "save.json", &host));
    CHECK(host == NULL && same(next(later, HEARSAY_LINE)->line.words, "Halt."));
    CHECK(next(later, HEARSAY_MENU)->menu.options[1].enabled);
    hearsay_destroy(later);
    hearsay_destroy(world);
}

static void test_translation(void)
{
    HearsayWorld *world = open_world(NULL);
    go_to_menu(world);
    OK(hearsay_set_translation(world, &(HearsaySource){.text = german}));
    hearsay_repeat(world);
    CHECK(same(next(world, HEARSAY_LINE)->line.words, "Stehen."));
    OK(hearsay_set_translation(world, NULL));
    CHECK(same(hearsay_translate(world, "ui", "Quit"), "Quit"));
    write_file("de.po", german);
    OK(hearsay_set_translation_file(world, "de.po"));
    CHECK(same(hearsay_translate(world, "ui", "Quit"), "Ende"));
    hearsay_destroy(world);
}

int main(void)
{
    test_world();
    test_flags();
    test_menu();
    test_dice();
    test_group();
    test_saves();
    test_translation();
    return 0;
}
