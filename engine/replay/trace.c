#include "replay/trace.h"

#include "base/text.h"
#include "program/value.h"
#include "runtime/inspect.h"

static void put_field(HsBuffer *out, const char *key, const char *text)
{
    hs_buffer_format(out, "\"%s\":", key);
    hs_buffer_json_string(out, text != NULL ? text : "");
}

static void add_text(HsBuffer *out, const char *key, const char *text)
{
    hs_buffer_char(out, ',');
    put_field(out, key, text);
}

static void add_bool(HsBuffer *out, const char *key, bool value)
{
    hs_buffer_format(out, ",\"%s\":%s", key, value ? "true" : "false");
}

static HsBuffer begin_event(const char *name)
{
    HsBuffer event = {0};
    hs_buffer_char(&event, '{');
    put_field(&event, "event", name);
    return event;
}

static void finish_event(FILE *out, HsBuffer *event)
{
    hs_buffer_put(event, "}\n");
    if (!event->failed) {
        fwrite(event->text, 1, event->length, out);
        fflush(out);
    }
    hs_buffer_free(event);
}

// Four decimals, written without the locale's comma. Only a certainty is 0 or 1.
static void add_chance(HsBuffer *out, double chance)
{
    enum { SCALE = 10000 };
    int parts = (int)(chance * SCALE + 1e-9);
    double rest = chance * SCALE - parts;
    parts += rest > 0.5 || (rest == 0.5 && parts % 2 == 1);
    parts += (parts == 0 && chance > 0) - (parts == SCALE && chance < 1);
    hs_buffer_format(out, ",\"chance\":%d.%04d", parts / SCALE, parts % SCALE);
}

static size_t count_characters(const char *text, size_t bytes)
{
    size_t count = 0;
    for (size_t i = 0; i < bytes; i++) {
        count += ((unsigned char)text[i] & 0xC0) != 0x80;
    }
    return count;
}

// A reader of JSON has characters, not bytes.
static void add_spans(HsBuffer *out, const HearsayWorld *world, const HearsayBeat *beat,
                      size_t option, const char *text)
{
    HearsaySpan span = {.size = sizeof span};
    size_t count = 0;
    for (; hearsay_span(world, beat, option, count, &span); count++) {
        hs_buffer_put(out, count == 0 ? ",\"spans\":[{" : ",{");
        put_field(out, "name", span.name);
        hs_buffer_format(out, ",\"start\":%zu,\"length\":%zu,\"properties\":%s}",
                         count_characters(text, span.start),
                         count_characters(text + span.start, span.length), span.properties);
    }
    hs_buffer_put(out, count > 0 ? "]" : "");
}

static void add_options(HsBuffer *out, const HearsayWorld *world, const HearsayBeat *beat)
{
    const HearsayMenu *menu = &beat->menu;
    hs_buffer_put(out, ",\"options\":[");
    for (size_t i = 0; i < menu->count; i++) {
        const HearsayOption *option = &menu->options[i];
        hs_buffer_put(out, i > 0 ? ",{" : "{");
        put_field(out, "node", option->node);
        add_text(out, "label", option->label);
        add_bool(out, "enabled", option->enabled);
        add_bool(out, "visited", option->visited);
        if (option->check != NULL) {
            add_chance(out, option->check->chance);
        }
        add_spans(out, world, beat, i, option->label);
        hs_buffer_char(out, '}');
    }
    hs_buffer_char(out, ']');
}

// Tags are JSON as the writer typed it, whose strings may hold a raw DEL, C1 or mark of direction.
static void add_tags(HsBuffer *out, const char *tags)
{
    hs_buffer_put(out, ",\"tags\":");
    while (*tags != '\0') {
        uint32_t c = hs_utf8_next(&tags);
        if (c > ' ' && hs_is_unprintable(c)) {
            hs_buffer_format(out, "\\u%04x", (unsigned)c);
        } else {
            hs_buffer_code_point(out, c);
        }
    }
}

static void add_line(HsBuffer *out, const HearsayLine *line)
{
    add_text(out, "node", line->node);
    add_text(out, "speaker", line->speaker);
    add_text(out, "words", line->words);
    if (line->tags != NULL) {
        add_tags(out, line->tags);
    }
}

static void add_emit(HsBuffer *out, const HearsayEvent *event)
{
    add_text(out, "name", event->name);
    hs_buffer_put(out, ",\"values\":[");
    for (size_t i = 0; i < event->count; i++) {
        hs_buffer_put(out, i > 0 ? "," : "");
        hs_value_to_json(out, event->values[i]);
    }
    hs_buffer_char(out, ']');
}

// Only a Yarn command was written as one text.
static void add_written_text(HsBuffer *out, HearsayWorld *world, const HearsayBeat *beat)
{
    const HsBinding *binding = hs_talk_info(world).binding;
    if (beat->entity != NULL && binding != NULL && binding->program->is_yarn) {
        HearsayDetails details = {.size = sizeof details};
        hearsay_details(world, beat, 0, &details);
        add_text(out, "text", details.text);
    }
}

void hs_print_beat(FILE *out, HearsayWorld *world, const HearsayBeat *beat)
{
    static const char *const names[] = {[HEARSAY_LINE] = "line",
                                        [HEARSAY_MENU] = "menu",
                                        [HEARSAY_ROLL] = "roll",
                                        [HEARSAY_EVENT] = "emit",
                                        [HEARSAY_END] = "end"};
    if (out == NULL || (size_t)beat->kind >= HS_COUNT(names)) {
        return;
    }
    HsBuffer event = begin_event(names[beat->kind]);
    switch (beat->kind) {
    case HEARSAY_LINE:
        add_line(&event, &beat->line);
        add_spans(&event, world, beat, 0, beat->line.words);
        break;
    case HEARSAY_MENU: add_options(&event, world, beat); break;
    case HEARSAY_EVENT:
        add_emit(&event, &beat->event);
        add_written_text(&event, world, beat);
        break;
    case HEARSAY_ROLL:
        add_text(&event, "node", beat->roll.node);
        add_bool(&event, "passed", beat->roll.passed);
        break;
    default:
        add_text(&event, "reason", hearsay_end_name(beat->end.reason));
        if (beat->end.reason == HEARSAY_END_ENDING) {
            add_text(&event, "ending", beat->end.ending);
        }
    }
    finish_event(out, &event);
}

void hs_print_entity_event(FILE *out, const char *event, const char *entity)
{
    if (out != NULL) {
        HsBuffer text = begin_event(event);
        add_text(&text, "entity", entity);
        finish_event(out, &text);
    }
}

void hs_print_state(FILE *out, const HearsayWorld *world)
{
    if (out == NULL) {
        return;
    }
    HsBuffer event = begin_event("state");
    hs_buffer_put(&event, ",\"flags\":{");
    const char *separator = "";
    HearsayFlag flag;
    for (size_t cursor = 0; hearsay_each_flag(world, &cursor, &flag);) {
        if (flag.is_set) {
            hs_buffer_put(&event, separator);
            hs_buffer_json_string(&event, flag.name);
            hs_buffer_char(&event, ':');
            hs_value_to_json(&event, flag.value);
            separator = ",";
        }
    }
    hs_buffer_char(&event, '}');
    finish_event(out, &event);
}
