#include "game/ui/needs.h"

#include "runtime/inspect.h"

#include <string.h>

enum { MOST_PARTS = 4 };

typedef struct {
    const Ui *ui;
    const HsStory *story;
    const GameData *data;
    const HsBinding *binding;
    HsBuffer lacking;
    int parts;         // In `lacking`.
    const char *joint; // What goes before the next of them.
    const char *held;  // An item that locks the option by being held, or NULL.
} Needs;

static HsExpr expr_at(const Needs *needs, uint32_t index)
{
    return needs->binding->program->code.exprs.at[index];
}

static int32_t value_of(const Needs *needs, uint32_t index)
{
    int32_t value = 0;
    hs_evaluate(needs->story->world, needs->binding, index, &value);
    return value;
}

static const char *flag_name(const Needs *needs, HsExpr leaf)
{
    const HearsayWorld *world = needs->story->world;
    return hs_flag_info(world, hs_flag_of_symbol(world, needs->binding, (uint32_t)leaf.a)).name;
}

static void put_with_spaces(HsBuffer *out, const char *text, const char *separators)
{
    for (; *text != '\0'; text++) {
        hs_buffer_add(out, strchr(separators, *text) != NULL ? " " : text, 1);
    }
}

static void note_lacking(Needs *needs, HsExpr leaf, int64_t amount)
{
    if (++needs->parts > MOST_PARTS) {
        hs_buffer_put(&needs->lacking, needs->parts == MOST_PARTS + 1 ? "…" : "");
        return;
    }
    const char *flag = flag_name(needs, leaf);
    const Entry *item = game_data_find(&needs->data->items, flag);
    const char *name = item->name ? item->name : game_data_find(&needs->data->skills, flag)->name;
    hs_buffer_put(&needs->lacking, needs->parts > 1 ? needs->joint : "");
    if (name != NULL) {
        hs_buffer_put(&needs->lacking, story_text(needs->story, name, ""));
    } else {
        put_with_spaces(&needs->lacking, flag + (strncmp(flag, "has_", 4) == 0 ? 4 : 0), "_.");
    }
    if (leaf.type == HEARSAY_INT && (item->key == NULL || amount > 1)) {
        hs_buffer_format(&needs->lacking, item->key != NULL ? " ×%lld" : " %lld",
                         (long long)amount);
    }
}

static void note_held(Needs *needs, HsExpr leaf)
{
    const Entry *item = game_data_find(&needs->data->items, flag_name(needs, leaf));
    if (item->key != NULL) {
        needs->held = story_text(needs->story, item->name, item->key);
    }
}

// Finds the amount, at the bound or just past it, with which the flag would pass the comparison.
static void note_comparison(Needs *needs, uint32_t index, bool wanted)
{
    HsExpr expr = expr_at(needs, index);
    bool on_left = expr_at(needs, (uint32_t)expr.a).op == HS_FLAG;
    uint32_t flag = on_left ? (uint32_t)expr.a : index - 1;
    HsExpr leaf = expr_at(needs, flag);
    if (leaf.op != HS_FLAG || (leaf.type != HEARSAY_INT && leaf.type != HEARSAY_BOOL)) {
        return;
    }
    int64_t bound = value_of(needs, on_left ? index - 1 : (uint32_t)expr.a);
    int64_t most = leaf.type == HEARSAY_BOOL ? 1 : bound + 1;
    for (int64_t amount = SDL_max(bound, value_of(needs, flag) + 1LL); amount <= most; amount++) {
        if (hs_compare((HsOp)expr.op, on_left ? amount : bound, on_left ? bound : amount) ==
            wanted) {
            note_lacking(needs, leaf, amount);
            return;
        }
    }
    note_held(needs, leaf);
}

// Notes what keeps an expression from being `wanted`.
static void note_failure(Needs *needs, uint32_t index, bool wanted)
{
    HsExpr expr = expr_at(needs, index);
    if ((value_of(needs, index) != 0) == wanted) {
        return;
    }
    if (expr.op == HS_NOT) {
        note_failure(needs, index - 1, !wanted);
    } else if (expr.op == HS_AND || expr.op == HS_OR) {
        int before = needs->parts;
        note_failure(needs, (uint32_t)expr.a, wanted);
        if (needs->parts > before) {
            needs->joint = (expr.op == HS_AND) == wanted ? ", " : tr(needs->ui, " or ");
        }
        note_failure(needs, index - 1, wanted);
    } else if (expr.op >= HS_EQUAL && expr.op <= HS_GREATER_EQUAL) {
        note_comparison(needs, index, wanted);
    } else if (expr.op == HS_FLAG && wanted) {
        note_lacking(needs, expr, 1);
    } else if (expr.op == HS_FLAG) {
        note_held(needs, expr);
    }
}

static void describe_condition(Needs *needs, const char *option, HsBuffer *out)
{
    const HsProgram *program = needs->binding != NULL ? needs->binding->program : NULL;
    uint32_t node = program != NULL ? hs_names_find(&program->ids, option) : HS_NONE;
    if (node != HS_NONE && hs_node_extra(program, node)->enabled_if != HS_NONE) {
        note_failure(needs, hs_node_extra(program, node)->enabled_if, true);
    }
    if (needs->parts > 0) {
        hs_buffer_format(out, "%s%s", tr(needs->ui, "Needs: "), hs_buffer_text(&needs->lacking));
    } else if (needs->held != NULL) {
        hs_buffer_format(out, "%s%s", tr(needs->ui, "You already have: "), needs->held);
    } else {
        hs_buffer_put(out, tr(needs->ui, "Not now"));
    }
    hs_buffer_free(&needs->lacking);
}

const char *needs_describe(const Ui *ui, const HsStory *story, const GameData *data,
                           const HearsayOption *option, HsBuffer *out)
{
    cJSON *tags = option->tags != NULL ? cJSON_Parse(option->tags) : NULL;
    const char *worded = hs_json_string(hs_json_get(tags, "needs"));
    hs_buffer_clear(out);
    if (worded == NULL) {
        Needs needs = {ui, story, data, .binding = hs_talk_info(story->world).binding};
        describe_condition(&needs, option->node, out);
    } else if (worded[0] != '\0') {
        hs_buffer_put(out, tr(ui, "Needs: "));
        put_with_spaces(out, story_text(story, worded, ""), "_"); // A Yarn tag holds no spaces.
    }
    cJSON_Delete(tags);
    return out->length > 0 ? out->text : NULL;
}
