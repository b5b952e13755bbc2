#include "stage.h"

#include "program/print.h"

HearsayWorld *world;

void check_status(HearsayStatus found, HearsayStatus wanted, const char *cause, const char *file,
                  int line)
{
    if (found != wanted) {
        print_error("status %d, not %d: %s\n", found, wanted, hearsay_error(world));
        _fail(file, line);
    }
    check_contains(hearsay_error(world), cause, true, file, line);
}

int close_world(void **state)
{
    (void)state;
    hearsay_destroy(world);
    world = NULL;
    return 0;
}

void open_world(const char *config)
{
    hearsay_destroy(world);
    world = hearsay_create(NULL);
    assert_non_null(world);
    if (config != NULL) {
        add_entity("npc", config);
    }
}

HearsayStatus load(const char *name, const char *config)
{
    HearsaySource source = {.text = quoted(config), .file = formatted("%s.json", name)};
    return hearsay_load(world, &source, NULL);
}

void add_entity(const char *name, const char *config)
{
    assert_ok(load(name, config));
    assert_ok(hearsay_attach(world, name, name));
}

static const char *value_text(HearsayValue value)
{
    HsBuffer buffer = {0};
    hs_print_value(value, &buffer);
    const char *text = formatted("%s", buffer.text);
    hs_buffer_free(&buffer);
    return text;
}

static const char *joined(const char *a, const char *separator, const char *b)
{
    return formatted("%s%s%s", a, a[0] != '\0' && b[0] != '\0' ? separator : "", b);
}

const char *describe(const HearsayBeat *beat)
{
    const char *list = "";
    switch (beat->kind) {
    case HEARSAY_LINE: return formatted("%s", beat->line.node);
    case HEARSAY_BARK: return formatted("bark:%s", beat->line.words);
    case HEARSAY_ROLL: return beat->roll.passed ? "<pass>" : "<fail>";
    case HEARSAY_END: return formatted(".%s", hearsay_end_name(beat->end.reason));
    case HEARSAY_EVENT:
        for (size_t i = 0; i < beat->event.count; i++) {
            list = joined(list, ",", value_text(beat->event.values[i]));
        }
        return formatted(beat->event.count > 0 ? "!%s(%s)" : "!%s%s", beat->event.name, list);
    default:
        for (size_t i = 0; i < beat->menu.count; i++) {
            const HearsayOption *option = &beat->menu.options[i];
            const char *mark = option->visited ? "*" : "";
            list = joined(list, " ",
                          formatted(option->enabled ? "%s%s" : "(%s%s)", option->node, mark));
        }
        return formatted("[%s]", list);
    }
}

const char *pull(void)
{
    const char *transcript = "";
    for (const HearsayBeat *beat; (beat = hearsay_next(world)) != NULL;) {
        transcript = joined(transcript, " ", describe(beat));
        if (beat->kind == HEARSAY_MENU) {
            break;
        }
    }
    return transcript;
}

static void start_by_word(const char *word)
{
    const char *slash = strchr(word, '/');
    const char *entity = formatted("%.*s", (int)strcspn(word, "/"), word);
    assert_ok(
        hearsay_start(world, entity[0] != '\0' ? entity : "npc", slash != NULL ? slash + 1 : NULL));
}

static void choose_by_word(const char *word)
{
    const char *sign = word + strcspn(word, "+-");
    const char *id = formatted("%.*s", (int)(sign - word), word);
    const HearsayMenu *menu = next_menu();
    size_t index = 0;
    while (index < menu->count && strcmp(menu->options[index].node, id) != 0) {
        index++;
    }
    HearsayDice dice = {.mode = *sign == '+'   ? HEARSAY_DICE_PASS
                                : *sign == '-' ? HEARSAY_DICE_FAIL
                                               : HEARSAY_DICE_ROLL};
    assert_ok(hearsay_choose_with(world, index, dice));
}

const char *play(const char *script)
{
    const char *transcript = "";
    for (; *script != '\0'; script += strspn(script, " ")) {
        const char *word = formatted("%.*s", (int)strcspn(script, " "), script);
        script += strlen(word);
        if (word[0] == '@') {
            start_by_word(word + 1);
        } else {
            choose_by_word(word);
        }
        transcript = joined(transcript, " ", pull());
    }
    return transcript;
}

static const HearsayBeat *next_of_kind(HearsayBeatKind kind)
{
    const HearsayBeat *beat = hearsay_next(world);
    assert_non_null(beat);
    assert_int_equal(beat->kind, kind);
    return beat;
}

const char *next_words(void)
{
    return next_of_kind(HEARSAY_LINE)->line.words;
}

const HearsayMenu *next_menu(void)
{
    return &next_of_kind(HEARSAY_MENU)->menu;
}

const char *saved(void)
{
    const char *text = NULL;
    assert_ok(hearsay_save(world, NULL, &text));
    return formatted("%s", text);
}

HearsayStatus restore(const char *text)
{
    return hearsay_restore(world, &(HearsaySource){.text = text, .file = "save"}, NULL);
}

const char *evaluated(const char *expression)
{
    HearsayValue value;
    bool good = hearsay_eval(world, "npc", expression, &value) == HEARSAY_OK;
    return good ? value_text(value) : formatted("%s", hearsay_error(world));
}
