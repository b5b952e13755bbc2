// What a beat knows beyond its struct: ids, markup and tags.
#include "program/print.h"
#include "runtime/beats.h"
#include "runtime/translation.h"

// Copies no more than the host's version of the struct holds. Its first member is its size.
static void copy_sized(void *to, const void *from, size_t size)
{
    size_t wanted = 0;
    memcpy(&wanted, to, sizeof wanted);
    size = wanted < size ? wanted : size;
    if (size > sizeof wanted) {
        memcpy((char *)to + sizeof wanted, (const char *)from + sizeof wanted,
               size - sizeof wanted);
    }
}

// NULL for a message that waited in the queue.
static const HsTalk *talk_of_beat(const HearsayWorld *world, const HearsayBeat *beat)
{
    for (uint32_t i = 0; i < world->talks.count; i++) {
        if (beat == &world->talks.at[i]->beat) {
            return world->talks.at[i];
        }
    }
    return beat == &world->talk.beat      ? &world->talk
           : beat == &world->dry_run.beat ? &world->dry_run
                                          : NULL;
}

// Takes over `text`. NULL if memory ran out.
static const char *keep_detail(HearsayWorld *world, HsBuffer *text)
{
    hs_buffer_free(&world->detail_text);
    world->detail_text = *text;
    return text->failed ? NULL : text->text;
}

static void put_event_text(HsBuffer *out, const HearsayEvent *event)
{
    hs_buffer_put(out, event->name);
    for (size_t i = 0; i < event->count; i++) {
        const char *text = event->values[i].string;
        hs_buffer_char(out, ' ');
        if (event->values[i].type == HEARSAY_STRING && text[0] != '\0' &&
            strpbrk(text, " \t\"") == NULL) {
            hs_buffer_put(out, text);
        } else {
            hs_print_value(event->values[i], out);
        }
    }
}

static const char *event_text(HearsayWorld *world, const HsTalk *talk, const HearsayEvent *event)
{
    uint32_t written =
        talk != NULL && talk->next_emit > 0 ? talk->emits.at[talk->next_emit - 1].text : 0;
    if (written != 0) {
        return world->strings.list.at[written];
    }
    HsBuffer text = {.allocator = &world->allocator};
    put_event_text(&text, event);
    return keep_detail(world, &text);
}

static const char *line_id(HearsayWorld *world, const HsProgram *program, uint32_t node)
{
    HsBuffer id = {.allocator = &world->allocator};
    hs_buffer_format(&id, "%s/%s", program->name, hs_text_id(program, node));
    return keep_detail(world, &id);
}

void hearsay_details(HearsayWorld *world, const HearsayBeat *beat, size_t option,
                     HearsayDetails *details)
{
    if (beat == NULL || details == NULL) {
        return;
    }
    const HsTalk *talk = talk_of_beat(world, beat);
    HearsayDetails known = {.repeat = talk != NULL && talk->is_repeat};
    if (beat->kind == HEARSAY_EVENT) {
        known.text = event_text(world, talk, &beat->event);
    } else if (talk != NULL && (beat->kind == HEARSAY_LINE || beat->kind == HEARSAY_BARK)) {
        known.id = line_id(world, talk->line_binding->program, talk->line);
    } else if (talk != NULL && beat->kind == HEARSAY_MENU && option < beat->menu.count) {
        known.id = line_id(world, talk->binding->program, talk->option_nodes.at[option]);
    }
    copy_sized(details, &known, sizeof known);
}

bool hearsay_span(const HearsayWorld *world, const HearsayBeat *beat, size_t option, size_t index,
                  HearsaySpan *span)
{
    const HsTalk *talk = talk_of_beat(world, beat);
    if (talk == NULL ||
        (beat->kind != HEARSAY_LINE && beat->kind != HEARSAY_BARK && beat->kind != HEARSAY_MENU)) {
        return false;
    }
    const HsSpans *spans = beat->kind == HEARSAY_MENU ? &talk->menu_spans : &talk->line_spans;
    size_t first = 0;
    while (beat->kind == HEARSAY_MENU && first < spans->list.count &&
           spans->list.at[first].owner < option) {
        first++;
    }
    const HsSpan *found = index < spans->list.count - first ? &spans->list.at[first + index] : NULL;
    if (found == NULL || (beat->kind == HEARSAY_MENU && found->owner != option)) {
        return false;
    }
    HearsaySpan known = {sizeof known, spans->strings.text + found->name,
                         spans->strings.text + found->properties, found->start, found->length};
    if (span != NULL) {
        copy_sized(span, &known, sizeof known);
    }
    return true;
}

HearsayValue hearsay_tag(HearsayWorld *world, const char *tags, const char *name)
{
    HsProblems ignored = {.arena.allocator = &world->allocator};
    HsSource source = {0};
    HsJson json = {.source = &source, .problems = &ignored};
    bool parsed = tags != NULL && name != NULL &&
                  hs_source_open(&source, "", tags, strlen(tags), &ignored) && hs_json_parse(&json);
    const cJSON *item = parsed ? hs_json_get(json.root, name) : NULL;
    HearsayValue value = {HEARSAY_NONE, 0, ""};
    HsBuffer text = {.allocator = &world->allocator};
    if (item != NULL && !hs_any_value_from_json(item, &value)) {
        hs_json_copy_text(&json, item, &text);
        value = (HearsayValue){HEARSAY_STRING, 0, hs_buffer_text(&text)};
    }
    uint32_t string = text.failed ? HS_NONE : hs_names_add(&world->strings, value.string);
    value = string != HS_NONE
                ? (HearsayValue){value.type, value.number, world->strings.list.at[string]}
                : (HearsayValue){HEARSAY_NONE, 0, ""};
    hs_buffer_free(&text);
    hs_json_close(&json);
    hs_source_close(&source);
    hs_problems_free(&ignored);
    return value;
}

bool hearsay_each_line(const HearsayWorld *world, const char *config, size_t *cursor,
                       HearsayLine *line)
{
    uint32_t number =
        config != NULL && cursor != NULL ? hs_names_find(&world->program_names, config) : HS_NONE;
    const HsLink *link = number != HS_NONE ? world->links.at[number] : NULL;
    while (link != NULL && *cursor < link->program->nodes.count) {
        const HsProgram *program = link->program;
        uint32_t node = (uint32_t)(*cursor)++;
        uint32_t speaker = program->nodes.at[node].speaker;
        if (!hs_node_speaks(&program->nodes.at[node])) {
            continue;
        }
        if (line != NULL) {
            *line = (HearsayLine){.node = hs_node_id(program, node),
                                  .speaker =
                                      speaker != 0 ? hs_program_string(program, speaker) : "SELF",
                                  .words = hs_node_text(link, node, false).text,
                                  .tags = hs_node_tags(program, node),
                                  .footnote = hs_node_is(program, node, HS_IS_FOOTNOTE)};
        }
        return true;
    }
    return false;
}
