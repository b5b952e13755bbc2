#include "game/devtools/inspector/wording.h"

#include "base/path.h"
#include "game/devtools/inspector/trip.h"
#include "program/print.h"
#include "program/value.h"
#include "qa/describe.h"

#include <string.h>

enum { STAND_OUT = 5, MAX_USES = 6, LONGEST_ASIDE = 400 };

static void set_mark(ItemRow *row, Mark mark, SDL_Color colour)
{
    row->has_mark = true;
    row->mark = mark;
    row->mark_colour = colour;
}

// ---- Flags ----

static HearsayValue flag_value(const HearsayWorld *world, uint32_t flag)
{
    return hearsay_get(world, hs_flag_info(world, flag).name);
}

// The newest change to the flag, unless a load has since given it another value; else -1.
static int find_change(const Inspector *inspector, const char *flag, const HsBuffer *value)
{
    for (int i = 0; i < inspector->log.change_count; i++) {
        const Change *change = &inspector->log.changes[i];
        if (strcmp(hs_buffer_text(&change->flag), flag) == 0) {
            return strcmp(hs_buffer_text(&change->after), hs_buffer_text(value)) == 0 ? i : -1;
        }
    }
    return -1;
}

static void put_author(const Change *change, HsBuffer *out)
{
    if (change->node.length > 0) {
        hs_buffer_format(out, "by %s/%s", hs_buffer_text(&change->entity), change->node.text);
    } else {
        hs_buffer_put(out, "edited");
    }
}

static void describe_flag(const Inspector *inspector, const Item *item, ItemRow *row)
{
    const HearsayWorld *world = world_of(inspector);
    const char *name = hs_flag_info(world, item->a).name;
    HearsayValue value = flag_value(world, item->a);
    bool is_set = hs_flag_info(world, item->a).is_set;
    set_text(&row->name, name);
    hs_print_value(value, &row->value);
    row->name_colour = is_set || item->depth > 0 ? WHITE : SLATE4;
    row->value_colour = value.type != HEARSAY_BOOL ? SAND : value.number != 0 ? GREEN : SLATE3;

    int age = item->kind == ITEM_CHANGE ? (int)item->b : find_change(inspector, name, &row->value);
    if (age < 0 || row->aside.length > 0) {
        return;
    }
    const Change *change = &inspector->log.changes[age];
    put_author(change, &row->aside);
    if (age < STAND_OUT) {
        set_mark(row, MARK_NEW, age == 0 ? LAMP : OCHRE);
        row->name_colour = LAMP;
    }
    if (item->kind == ITEM_CHANGE) {
        hs_buffer_clear(&row->value);
        hs_buffer_format(&row->value, "%s → %s", hs_buffer_text(&change->before),
                         hs_buffer_text(&change->after));
    }
}

static void put_uses(Inspector *inspector, uint32_t flag, bool sets, HsBuffer *out)
{
    const HsUsage *usage = items_usage(inspector);
    uint32_t count = hs_count_uses(usage, flag, sets);
    uint32_t shown = 0;
    hs_buffer_format(out, "\n%s by %s", sets ? "Set" : "Read", count == 0 ? "no node" : "");
    for (const HsFlagUse *use = hs_first_use(usage, flag);
         use != NULL && shown < SDL_min(count, MAX_USES); use = hs_next_use(usage, use)) {
        if (use->sets == sets && use->config != NULL) {
            hs_buffer_format(out, "%s%s/%s", shown++ > 0 ? ", " : "",
                             use->entity != NULL ? use->entity : use->config->name,
                             hs_node_id(use->config, use->node));
        }
    }
    if (shown < count) {
        hs_buffer_format(out, " and %u more", count - shown);
    }
}

static void detail_flag(Inspector *inspector, uint32_t number, HsBuffer *out)
{
    const HearsayWorld *world = world_of(inspector);
    HsFlagInfo flag = hs_flag_info(world, number);
    hs_buffer_format(out, "%s: %s, %s ", flag.name, hs_type_name(flag.type),
                     flag.is_set ? "which began as" : "not set, so it is");
    hs_print_value(flag.start, out);
    put_uses(inspector, number, true, out);
    put_uses(inspector, number, false, out);
}

// ---- Nodes ----

static const char *node_text(const HsProgram *config, uint32_t node)
{
    const char *label = hs_node_label(config, node);
    return label[0] != '\0' ? label : hs_node_words(config, node);
}

static void describe_node(const Inspector *inspector, const Item *item, ItemRow *row)
{
    const HearsayWorld *world = world_of(inspector);
    const HsBinding *binding = item_binding(inspector, item);
    const HsProgram *config = binding->program;
    int32_t visits = hs_cell_at(world, hs_node_cell(binding, item->b)).value;
    if (item->kind == ITEM_SETTER || inspector->tab == TAB_FLAGS) {
        hs_buffer_format(&row->name, "%s/", hs_visitor_name(world, binding));
    }
    hs_buffer_put(&row->name, hs_node_id(config, item->b));
    row->name_colour = item->kind == ITEM_SETTER ? TEAL : SAND;
    if (item->kind != ITEM_SETTER) {
        const char *text = node_text(config, item->b);
        set_text(&row->value, hs_buffer_text(&row->aside));
        hs_buffer_clear(&row->aside);
        hs_buffer_add(&row->aside, text, SDL_min(strcspn(text, "\n"), LONGEST_ASIDE));
    }
    if (row->value.length == 0 && visits > 0) {
        hs_buffer_format(&row->value, "×%d", (int)visits);
    }
    if (item->kind == ITEM_SETTER) {
        set_mark(row, MARK_LEFT, SLATE2);
    } else if (item->kind == ITEM_HIDDEN) {
        set_mark(row, MARK_LOCK, ORANGE);
    } else if (item->kind == ITEM_NODE && inspector->tab != TAB_FLAGS) {
        bool seen = coverage_has(&inspector->coverage, binding, item->b);
        set_mark(row, seen ? MARK_TICK : MARK_DOT, seen ? GREEN : SLATE2);
    }
}

static void put_place(HsPlace place, HsBuffer *out)
{
    if (place.file != NULL) {
        hs_buffer_format(out, "%s:%d  ", hs_path_name(place.file), place.line);
    }
}

static void detail_node(const HearsayWorld *world, const HsBinding *binding, uint32_t node,
                        HsBuffer *out)
{
    const HsProgram *config = binding->program;
    HsBuffer note = {0};
    put_place(hs_node_place(config, node, HS_FIELD_ID), out);
    hs_buffer_format(out, "%s/%s", hs_visitor_name(world, binding), hs_node_id(config, node));
    for (int i = 0; i < HS_NOTE_COUNT; i++) {
        if (hs_describe_node(config, node, (HsNote)i, &note)) {
            hs_buffer_format(out, "\n%s", hs_buffer_text(&note));
        }
    }
    if (node_text(config, node)[0] != '\0') {
        hs_buffer_format(out, "\n%s: %.1000s", hs_speaker_name(config, node),
                         node_text(config, node));
    }
    hs_buffer_free(&note);
}

// ---- Actors ----

static void describe_actor(const Inspector *inspector, const Item *item, ItemRow *row)
{
    const HsActor *actor = item_actor(inspector, item);
    bool is_present = hs_rule_holds(inspector->game->story, actor->present_if);
    set_text(&row->name, actor->name);
    set_text(&row->value, item->aside != NULL ? item->aside : "");
    set_text(&row->aside, actor->display_name != NULL ? actor->display_name : "");
    set_mark(row, is_present ? MARK_DOT : MARK_LOCK, is_present ? SLATE3 : ORANGE);
}

static void detail_actor(const HsActor *actor, HsBuffer *out)
{
    put_place(actor->place, out);
    hs_buffer_put(out, actor->name);
    if (actor->present_if.text != NULL) {
        hs_buffer_format(out, "\npresentIf %s", actor->present_if.text);
    }
    if (actor->config != NULL) {
        hs_buffer_format(out, "\nSpeaks from %s, starting at %s", hs_path_name(actor->config->file),
                         actor->entry);
    }
}

// ---- Any item ----

void describe_row(Inspector *inspector, const Item *item, ItemRow *row)
{
    set_text(&row->name, item->text != NULL ? item->text : "");
    set_text(&row->aside, item->aside != NULL ? item->aside : "");
    set_text(&row->note, item->note != NULL ? item->note : "");
    hs_buffer_clear(&row->value);
    row->has_mark = false;
    row->name_colour = WHITE;
    row->value_colour = SLATE4;
    row->note_colour = item->kind == ITEM_REMARK ? SLATE4 : ORANGE;
    switch (item->kind) {
    case ITEM_HEADING:
        row->name_colour = MUSTARD;
        if (item->b > 0) {
            hs_buffer_format(&row->value, "%u of %u lines seen", item->a, item->b);
        }
        break;
    case ITEM_FLAG:
    case ITEM_CHANGE: describe_flag(inspector, item, row); break;
    case ITEM_NEW_FLAG:
        hs_buffer_format(&row->value, "create as %s", hs_type_name((HearsayType)item->a));
        row->name_colour = SLATE3;
        row->value_colour = TEAL;
        break;
    case ITEM_NODE:
    case ITEM_HIDDEN:
    case ITEM_SETTER: describe_node(inspector, item, row); break;
    case ITEM_ACTOR: describe_actor(inspector, item, row); break;
    case ITEM_MAP:
        row->name_colour = TEAL;
        set_text(&row->aside, inspector->game->story->map->number == item->a ? "you are here" : "");
        break;
    case ITEM_UNSEEN:
        row->name_colour = SLATE4;
        row->value_colour = inspector->only_unseen ? GREEN : SLATE3;
        set_text(&row->value, inspector->only_unseen ? "on" : "off");
        break;
    case ITEM_STEP: hs_buffer_format(&row->value, "%u", item->b); break;
    default: break;
    }
}

void describe_detail(Inspector *inspector, const Item *item, HsBuffer *out)
{
    if (item->kind == ITEM_FLAG || item->kind == ITEM_CHANGE) {
        detail_flag(inspector, item->a, out);
    } else if (item->kind == ITEM_ACTOR) {
        detail_actor(item_actor(inspector, item), out);
    } else if (item_binding(inspector, item) != NULL) {
        detail_node(world_of(inspector), item_binding(inspector, item), item->b, out);
    } else if (item->kind == ITEM_NEW_FLAG) {
        hs_buffer_format(out, "%s\nNothing in the story mentions a flag of this name.", item->text);
    } else if (item->kind == ITEM_UNSEEN) {
        hs_buffer_put(out, "Coverage\nA tick marks a line seen in any run, and ×2 counts its "
                           "visits in this one. Type to search every character's lines.");
    } else {
        hs_buffer_format(out, "%s\n%s", item->text, item->aside != NULL ? item->aside : "");
    }
}

static const char *describe_item_button(const Inspector *inspector, const Item *item, Button button)
{
    static const char *const labels[][3] = {
        [ITEM_FLAG] = {"Edit", "Less", "More"},
        [ITEM_NEW_FLAG] = {"Create"},
        [ITEM_NODE] = {"Jump", "Take me there"},
        [ITEM_ACTOR] = {"Jump", "Take me there", "Lines"},
        [ITEM_MAP] = {"Go"},
        [ITEM_UNSEEN] = {"Switch"},
        [ITEM_STEP] = {"Rewind to before it"},
    };
    if (item->kind == ITEM_FLAG || item->kind == ITEM_CHANGE) {
        HearsayType type = flag_value(world_of(inspector), item->a).type;
        const char *first = type == HEARSAY_BOOL ? "Toggle" : "Edit";
        return button == BUTTON_FIRST ? first
               : type == HEARSAY_INT  ? labels[ITEM_FLAG][button]
                                      : NULL;
    }
    if (item->kind == ITEM_ACTOR) {
        return item_binding(inspector, item) != NULL ? labels[ITEM_ACTOR][button]
                                                     : labels[ITEM_MAP][button];
    }
    return labels[item_binding(inspector, item) != NULL ? ITEM_NODE : item->kind][button];
}

const char *describe_button(Inspector *inspector, Button button)
{
    static const char *const rolls[] = {[HEARSAY_DICE_ROLL] = "Roll: dice",
                                        [HEARSAY_DICE_PASS] = "Roll: pass",
                                        [HEARSAY_DICE_FAIL] = "Roll: fail",
                                        [HEARSAY_DICE_TOTAL] = ""};
    const Item *item = inspector_selection(inspector);
    if (button > BUTTON_THIRD) {
        return button == BUTTON_ROLL     ? rolls[inspector->recorder->run.next_roll]
               : button == BUTTON_REWIND ? "Rewind"
                                         : "Save route";
    }
    if (trip_is_under_way(inspector)) {
        return button == BUTTON_SECOND ? "Stop" : NULL;
    }
    if (inspector->edited.length > 0) {
        return button == BUTTON_FIRST ? "Set" : NULL;
    }
    return item != NULL ? describe_item_button(inspector, item, button) : NULL;
}
