// What Hearsay adds to Yarn: checks, greyed options, asides, endings, tags, reasons and lasting
// names.
#include "yarn/scripts.h"

static const HearsayBeat *next_menu(HearsayWorld *world)
{
    const HearsayBeat *beat = hearsay_next(world);
    while (beat->kind != HEARSAY_MENU) {
        assert_int_not_equal(beat->kind, HEARSAY_END);
        beat = hearsay_next(world);
    }
    return beat;
}

static void an_option_can_roll_dice(void **state)
{
    (void)state;
    HearsayWorld *world =
        load_script(scene("<<declare $charm = 2>>\n"
                          "-> try <<once>> #dice:1d20\n    <<if check($charm, 9)>>\n        yes\n  "
                          "  <<else>>\n        no\n    <<endif>>\n    both\n"
                          "-> sum\n    <<if check($charm + 1, 5 * 2)>>\n        <<set $won to "
                          "true>>\n    <<endif>>\nend"));
    for (int pass = 0; pass < 2; pass++) {
        hearsay_reset(world, 0);
        hearsay_start(world, "yarn", NULL);
        const HearsayOption *options = next_menu(world)->menu.options;
        assert_string_equal(options[0].check->skill, "charm");
        assert_true(options[0].check->sides == 20 && options[0].check->chance > 0.699 &&
                    options[0].check->chance < 0.701);
        assert_true(options[1].check->dice == 2 && options[1].check->bonus == 3 &&
                    options[1].check->difficulty == 10);
        assert_null(options[0].tags);
        HearsayDice dice = {.mode = pass ? HEARSAY_DICE_PASS : HEARSAY_DICE_FAIL};
        hearsay_choose_with(world, 0, dice);
        assert_string_equal(play_on(world, ""),
                            pass ? "pass | yes | both | end" : "fail | no | both | end");
        assert_string_equal(play_from(world, "Start", ""), "[sum]");
        hearsay_choose_with(world, 0, dice);
        assert_string_equal(play_on(world, ""), pass ? "pass | end" : "fail | end");
        assert_int_equal(hearsay_get_bool(world, "won"), pass);
    }
    hearsay_destroy(world);
}

static void options_can_be_greyed_asides_or_said(void **state)
{
    (void)state;
    const char *script = scene("-> pay <<if $rich>> #greyed\n-> who <<once>> #footnote #greyed\n   "
                               " A guard.\n-> bye {1} #say\n    <<ending \"gone home\">>\nnever");
    assert_string_equal(
        played(script, "12"),
        "[(pay), who, bye 1] | A guard. | [(pay), (who), bye 1] | HERO: bye 1 | {ending}");
    HearsayWorld *world = load_script(script);
    play_from(world, "Start", "2");
    assert_string_equal(hearsay_ending(world), "gone home");
    hearsay_destroy(world);
}

static void hashtags_are_the_lines_tags(void **state)
{
    (void)state;
    HearsayWorld *world =
        load_script(scene("Hi. #loud #line:a #mood:\"sad\" #mood:calm\nHi. #shadow:a"));
    hearsay_start(world, "yarn", NULL);
    const HearsayBeat *beat = hearsay_next(world);
    assert_string_equal(beat->line.node, "line:a");
    assert_string_equal(beat->line.tags,
                        "{\"loud\":true,\"mood\":\"\\\"sad\\\"\",\"mood:calm\":true}");
    hearsay_set_translation(
        world,
        &(HearsaySource){.text = "msgctxt \"yarn/line:a\"\nmsgid \"Hi.\"\nmsgstr \"Hallo.\"\n"});
    assert_string_equal(play_on(world, ""), "Hallo.");
    hearsay_destroy(world);
}

static void variables_are_flags_and_visits_are_the_projects(void **state)
{
    (void)state;
    HearsayWorld *world =
        load_script("title: Slime\n---\nfirst <<once>>\n<<set $self_dead to true>>\n<<set $coins "
                    "+= 1.5>>\n<<jump End>>\n===\ntitle: End\n---\n{$coins}\n===\n");
    const char *json = "{'$format': 2, 'entry': {'WSFlagName': 'ADDINT(coins, 1)', 'call': "
                       "'yarn/Slime', 'nextItems': ['b']}, 'b': {'words': 'back'}}";
    assert_int_equal(
        hearsay_load(world, &(HearsaySource){.text = quoted(json), .name = "cave"}, NULL),
        HEARSAY_OK);
    hearsay_attach(world, "slime", "yarn");
    hearsay_attach(world, "cave", "cave");
    hearsay_start(world, "slime", NULL);
    assert_string_equal(play_on(world, ""), "first | 1.5");
    assert_true(hearsay_get_bool(world, "slime.dead") && !hearsay_get_bool(world, "cave.dead"));
    hearsay_start(world, "cave", NULL);
    assert_string_equal(play_on(world, ""), "4 | cave: back");
    assert_true(hearsay_get_int(world, "coins") == 4 && hearsay_get_bool(world, "cave.dead"));
    hearsay_destroy(world);
}

static void note_bark(void *user, const HearsayMessage *message)
{
    if (message->beat->kind == HEARSAY_BARK) {
        hs_buffer_format(user, "%s %s; ", message->receiver, message->beat->line.words);
    }
}

static void a_bark_belongs_to_whoever_starts_at_its_title(void **state)
{
    (void)state;
    HearsayWorld *world =
        load_script("title: Guard\n---\nHi.\n===\ntitle: Cook\n---\nHi.\n===\ntitle: Halt\nbark: "
                    "Guard near\n---\n=> Halt!\n=> You!\n===\n");
    HsBuffer heard = {0};
    for (int i = 0; i < 2; i++) {
        hearsay_attach(world, i == 0 ? "guard" : "cook", "yarn");
        hearsay_register(world, i == 0 ? "guard" : "cook", note_bark, &heard);
    }
    hearsay_send(world, &(HearsayPost){.event.name = "near"});
    hearsay_send(world, &(HearsayPost){.event.name = "near"});
    assert_string_equal(hs_buffer_text(&heard), "guard Halt!; guard You!; ");
    hs_buffer_free(&heard);
    hearsay_destroy(world);
}

static void a_reason_quotes_the_condition_as_typed(void **state)
{
    (void)state;
    HearsayWorld *world =
        load_script(scene("<<declare $coins = 3>><<declare $rich = $coins gte 9>>\n<<if "
                          "visited(\"Start\")>>\nAgain. #line:again\n<<endif>>\n"
                          "-> pay <<if $coins  gte 5 && !$self_cross>>\n-> buy <<if $rich>> "
                          "#greyed\n-> go <<if true>>"));
    hearsay_explain(world, true);
    hearsay_start(world, "yarn", NULL);
    const HearsayBeat *beat = next_menu(world);
    assert_int_equal(beat->hidden_count, 3);
    assert_string_equal(beat->hidden[0].node, "line:again");
    assert_string_equal(beat->hidden[0].reason, "visited(\"Start\"): visited(\"Start\") is false");
    assert_string_equal(beat->hidden[1].reason,
                        "$coins  gte 5 && !$self_cross: $coins is 3, $self_cross is false");
    assert_string_equal(beat->hidden[1].flags[0], "coins");
    assert_string_equal(beat->hidden[2].reason, "$rich: $coins is 3");
    hearsay_destroy(world);
}

// ---- Edits ----

static const char *ids_of(const char *script)
{
    HearsayWorld *world = load_script(script);
    const char *ids = "";
    HearsayLine line;
    for (size_t cursor = 0; hearsay_each_line(world, "yarn", &cursor, &line);) {
        ids = formatted("%s%s ", ids, line.node);
    }
    hearsay_destroy(world);
    return ids;
}

// Saves hold these, so they can never change.
static void an_id_is_the_title_the_text_and_its_occurrence(void **state)
{
    (void)state;
    assert_string_equal(ids_of(scene("Ann: Hi.\nBye. <<if true>> #x\nAnn: Hi.")),
                        "line:Start-66e9c4 line:Start-642641 line:Start-66e9c4-2 ");
}

// Plays `picks` in the first script, saves, and plays on in the second.
static const char *after_edit(const char *before, const char *picks, int beats, const char *after,
                              const char *more)
{
    HearsayWorld *old = load_script(scene(before));
    HearsayWorld *edited = load_script(scene(after));
    hearsay_start(old, "yarn", NULL);
    if (beats == 0) {
        play_on(old, picks);
    }
    while (beats-- > 0) {
        hearsay_next(old);
    }
    const char *save = NULL;
    assert_int_equal(hearsay_save(old, NULL, &save), HEARSAY_OK);
    assert_int_equal(hearsay_restore(edited, &(HearsaySource){.text = save}, NULL), HEARSAY_OK);
    const char *text = hearsay_talking_to(edited) != NULL ? play_on(edited, more)
                                                          : play_from(edited, "Start", more);
    hearsay_destroy(old);
    hearsay_destroy(edited);
    return text;
}

static void once_marks_survive_edits_and_tagging(void **state)
{
    (void)state;
    const char *before = "<<once>>\nAnn: Hi.\n<<endonce>>\nb <<once>>\n-> c <<once>>\n-> d";
    assert_string_equal(
        after_edit(before, "0", 0, formatted("new\n<<once>>\nfresh\n<<endonce>>\n%s", before), ""),
        "new | fresh | [d]");
    const char *id = ids_of(scene("Ann: Hi."));
    assert_string_equal(after_edit(before, "0", 0,
                                   formatted("<<once>>\nAnn: Hello. #%s\n<<endonce>>\nend", id),
                                   ""),
                        "end");
}

static void the_open_menu_survives_rewording(void **state)
{
    (void)state;
    const char *before = "Well?\n-> a\n    A\n-> b\n    B";
    assert_string_equal(after_edit(before, "", 0, "So?\n-> aa\n    A\n-> b\n    BB", "1"),
                        "[aa, b] | BB");
    assert_string_equal(after_edit(before, "", 0, "So?\n-> a\n    A\n-> b\n    B", ""),
                        "So? | [a, b]");
    assert_string_equal(after_edit(before, "", 0, "-> x\n\nWell?\n-> new\n-> a\n-> b", ""),
                        "Well? | [new, a, b]");
    assert_string_equal(after_edit("Well?\n-> only", "", 0, "Well?\n-> just", ""),
                        "Well? | [just]");
    assert_string_equal(after_edit(before, "", 0, "Well?\nNo menu.", ""), "{left}");
}

static void the_line_in_hand_survives_rewording(void **state)
{
    (void)state;
    assert_string_equal(after_edit("a\nb <<if true>>\nc", "", 2, "a\nB <<if true>>\nc", ""),
                        "B | c");
    assert_string_equal(after_edit("a\nb\nc", "", 2, "z\na\nb\ny\nc", ""), "b | y | c");
    assert_string_equal(after_edit("a\nb\nc", "", 2, "a\nc", ""), "{left}");
}

static void a_save_at_any_beat_plays_on_the_same(void **state)
{
    (void)state;
    const char *script =
        "title: Start\n---\none {dice(100)}\n<<detour A>>\n<<set $n += 0.5>>\n{$n}\n===\ntitle: "
        "A\n---\n<<set $n to 1>>\n<<wave {$n}>>\n-> x\n    two\n===\n";
    const char *whole = played(script, "0");
    for (int beats = 1; beats <= 3; beats++) {
        HearsayWorld *world = load_script(script);
        hearsay_start(world, "yarn", NULL);
        for (int i = 0; i < beats; i++) {
            hearsay_next(world);
        }
        assert_int_equal(hearsay_replace(world, &(HearsaySource){.text = script}, NULL),
                         HEARSAY_OK);
        assert_string_equal(play_on(world, "0"), beats == 1
                                                     ? whole
                                                     : formatted("%.*s%s", (int)strcspn(whole, "<"),
                                                                 whole, strchr(whole, '[')));
        hearsay_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_option_can_roll_dice),
        cmocka_unit_test(options_can_be_greyed_asides_or_said),
        cmocka_unit_test(hashtags_are_the_lines_tags),
        cmocka_unit_test(variables_are_flags_and_visits_are_the_projects),
        cmocka_unit_test(a_bark_belongs_to_whoever_starts_at_its_title),
        cmocka_unit_test(a_reason_quotes_the_condition_as_typed),
        cmocka_unit_test(an_id_is_the_title_the_text_and_its_occurrence),
        cmocka_unit_test(once_marks_survive_edits_and_tagging),
        cmocka_unit_test(the_open_menu_survives_rewording),
        cmocka_unit_test(the_line_in_hand_survives_rewording),
        cmocka_unit_test(a_save_at_any_beat_plays_on_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
