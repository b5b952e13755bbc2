#include "yarn/scripts.h"

const char *scene(const char *body)
{
    return formatted("title: Start\n---\n%s\n===\n", body);
}

HearsayWorld *load_script(const char *script)
{
    HearsayWorld *world = hearsay_create(NULL);
    if (hearsay_load(world, &(HearsaySource){.text = script, .file = "a.yarn"}, NULL) !=
        HEARSAY_OK) {
        fail_msg("%s", hearsay_error(world));
    }
    assert_int_equal(hearsay_attach(world, "yarn", "yarn"), HEARSAY_OK);
    assert_int_equal(hearsay_verify(world), HEARSAY_OK);
    hearsay_set_saliency(world, HEARSAY_SALIENCY_LEAST_SEEN);
    return world;
}

const char *problems_of(const char *script)
{
    HearsayWorld *world = hearsay_create(NULL);
    hearsay_load(world, &(HearsaySource){.text = script, .file = "a.yarn"}, NULL);
    HsBuffer all = {0};
    HearsayProblem problem;
    for (size_t i = 0; hearsay_problem(world, i, &problem); i++) {
        hs_buffer_format(&all, "%s\n", problem.text);
    }
    const char *text = formatted("%s", hs_buffer_text(&all));
    hs_buffer_free(&all);
    hearsay_destroy(world);
    return text;
}

const char *event_text(HearsayWorld *world, const HearsayBeat *beat)
{
    HearsayDetails details = {.size = sizeof details};
    hearsay_details(world, beat, 0, &details);
    return details.text;
}

static const char *describe_menu(const HearsayMenu *menu)
{
    const char *text = "";
    for (size_t i = 0; i < menu->count; i++) {
        const HearsayOption *option = &menu->options[i];
        text = formatted("%s%s%s%s%s", text, i > 0 ? ", " : "", option->enabled ? "" : "(",
                         option->label, option->enabled ? "" : ")");
    }
    return formatted("[%s]", text);
}

static const char *describe_beat(HearsayWorld *world, const HearsayBeat *beat)
{
    switch (beat->kind) {
    case HEARSAY_MENU: return describe_menu(&beat->menu);
    case HEARSAY_ROLL: return beat->roll.passed ? "pass" : "fail";
    case HEARSAY_EVENT: return formatted("<<%s>>", event_text(world, beat));
    case HEARSAY_END:
        return beat->end.reason != HEARSAY_END_FINISHED
                   ? formatted("{%s}", hearsay_end_name(beat->end.reason))
                   : NULL;
    default:
        return strcmp(beat->line.speaker, HEARSAY_NARRATOR) == 0
                   ? beat->line.words
                   : formatted("%s: %s", beat->line.speaker, beat->line.words);
    }
}

const char *play_on(HearsayWorld *world, const char *picks)
{
    HsBuffer all = {0};
    for (const HearsayBeat *beat; (beat = hearsay_next(world)) != NULL;) {
        const char *text = describe_beat(world, beat);
        if (text != NULL) {
            hs_buffer_format(&all, "%s%s", all.length > 0 ? " | " : "", text);
        }
        if (beat->kind == HEARSAY_MENU && *picks == '\0') {
            break;
        }
        if (beat->kind == HEARSAY_MENU) {
            assert_int_equal(hearsay_choose(world, (size_t)(*picks++ - '0')), HEARSAY_OK);
        }
    }
    const char *text = formatted("%s", hs_buffer_text(&all));
    hs_buffer_free(&all);
    return text;
}

const char *play_from(HearsayWorld *world, const char *title, const char *picks)
{
    assert_int_equal(hearsay_start(world, "yarn", title), HEARSAY_OK);
    return play_on(world, picks);
}

const char *played(const char *script, const char *picks)
{
    HearsayWorld *world = load_script(script);
    const char *text = play_from(world, "Start", picks);
    hearsay_destroy(world);
    return text;
}
