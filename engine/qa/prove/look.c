#include "qa/prove/look.h"

// Past this many members, a pick is not modelled: comparing them all would take too many terms.
enum { MOST_RANKED = 48, MOST_DEPTH = 2000 };

typedef struct {
    HsLook look;
    HsModel *model;
    HsTerms *terms;
    HsTranslator translator;
    const HsProgram *program;
    bool in_bark, allow_fallback, met_fallback;
    uint32_t met, depth;

    // Conditions on what has happened so far in this pass over the list.
    HsTerm runs, has_option, has_enabled, has_reply;
    HsTuples recurring; // Options that may be met twice, numbered like `offered`.
    HsNumbers offered;
} Walk;

static void walk_list(Walk *walk, HsListName name, uint32_t path, HsTerm when);

// ---- Options ----

static void add_option(Walk *walk, HsOutcome option)
{
    if (option.guard != HS_NEVER) {
        PUSH(walk->model->explorer, walk->look.options, option);
    }
}

static void add_rolls(Walk *walk, HsOutcome option, HsTerm visible)
{
    HsTerms *terms = walk->terms;
    const HsCheck *check = &hs_node_extra(walk->program, option.node)->check;
    const HsDiceTable *dice = &walk->program->dice.at[check->dice];
    HsTerm bonus =
        check->skill != HS_NONE ? hs_translate(&walk->translator, check->skill, visible) : HS_NEVER;
    HsTerm difficulty = hs_translate(&walk->translator, check->difficulty, visible);
    int32_t certain = dice->count;
    int32_t hopeless = dice->count * dice->sides + 1;
    while (hs_dice_chance(dice, certain + 1) >= 1) {
        certain++;
    }
    while (hs_dice_chance(dice, hopeless - 1) <= 0) {
        hopeless--;
    }
    HsTerm passes = hs_term(terms, HS_TERM_LESS, difficulty,
                            hs_term(terms, HS_TERM_ADD, bonus, hs_constant(terms, hopeless)));
    HsTerm fails =
        hs_term(terms, HS_TERM_LESS,
                hs_term(terms, HS_TERM_ADD, bonus, hs_constant(terms, certain)), difficulty);
    add_option(walk, (HsOutcome){option.node, option.path, hs_and(terms, option.guard, passes),
                                 HEARSAY_DICE_PASS});
    add_option(walk, (HsOutcome){option.node, option.path, hs_and(terms, option.guard, fails),
                                 HEARSAY_DICE_FAIL});
}

static void meet_option(Walk *walk, uint32_t node, uint32_t path, HsTerm when)
{
    HsTerms *terms = walk->terms;
    HsExplorer *explorer = walk->model->explorer;
    const HsExtra *extra = hs_node_extra(walk->program, node);
    HsTerm scratch = HS_NEVER;
    HsTerm *offered = &scratch;
    if (hs_node_is(walk->program, node, HS_MAY_RECUR)) {
        uint32_t number = hs_explorer_number(explorer, &walk->recurring, (HsTuple){.a = node});
        if (number == walk->offered.count) {
            PUSH(explorer, walk->offered, HS_NEVER);
        }
        offered = explorer->failed ? offered : &walk->offered.at[number];
    }
    when = hs_and(terms, when, hs_not(terms, *offered));
    HsTerm visible = hs_and(
        terms, when, hs_translate_visibility(&walk->translator, node, walk->allow_fallback, when));
    HsTerm enabled = hs_and(terms, visible,
                            hs_translate_condition(&walk->translator, extra->enabled_if, visible));
    bool has_label = hs_node_label(walk->program, node)[0] != '\0';
    hs_translate_text(&walk->translator, has_label ? extra->label_pieces : extra->words_pieces,
                      visible);
    *offered = hs_or(terms, *offered, visible);
    walk->has_option = hs_or(terms, walk->has_option, visible);
    walk->has_enabled = hs_or(terms, walk->has_enabled, enabled);
    HsOutcome option = {node, path, enabled, HEARSAY_DICE_ROLL};
    if (hs_node_is(walk->program, node, HS_HAS_CHECK)) {
        add_rolls(walk, option, visible);
    } else {
        add_option(walk, option);
    }
}

// ---- Silent nodes and replies ----

static void write_scratch(Walk *walk, HsWrite write)
{
    if (write.variable != HS_NONE) {
        PUSH(walk->model->explorer, walk->translator.scratch, write);
    }
}

static void pass_through(Walk *walk, uint32_t node, uint32_t path, HsTerm when)
{
    HsTranslator *translator = &walk->translator;
    uint32_t mark = translator->scratch.count;
    HsTerm runs = hs_and(walk->terms, when, walk->runs);
    for (uint32_t i = walk->program->nodes.at[node].commands; i != HS_NONE;) {
        const HsCommand *command = &walk->program->code.commands.at[i];
        write_scratch(walk, hs_translate_command(translator, command, runs));
        i = command->last ? HS_NONE : i + 1;
    }
    write_scratch(walk, hs_translate_visit(translator, node));
    PUSH(walk->model->explorer, walk->look.paths, (HsSilentNode){node, path});
    walk->depth++;
    walk_list(walk, (HsListName){node, false}, walk->look.paths.count - 1, when);
    walk->depth--;
    translator->scratch.count = mark;
}

static void meet_reply(Walk *walk, uint32_t node, uint32_t path, HsTerm when)
{
    HsTerms *terms = walk->terms;
    if (when != HS_NEVER && walk->has_reply != HS_ALWAYS) {
        PUSH(walk->model->explorer, walk->look.replies,
             (HsOutcome){node, path, when, HEARSAY_DICE_ROLL});
        HsTerm first = hs_and(terms, when, hs_not(terms, walk->has_reply));
        HsTerm stops = hs_and(terms, first, hs_not(terms, walk->has_option));
        walk->has_reply = hs_or(terms, walk->has_reply, when);
        // With no option so far, the look has stopped if it has met any reply.
        walk->runs = walk->has_option == HS_NEVER ? hs_not(terms, walk->has_reply)
                                                  : hs_and(terms, walk->runs, hs_not(terms, stops));
    }
}

static bool is_on_path(const Walk *walk, uint32_t node, uint32_t path)
{
    while (path != HS_NONE && walk->look.paths.at[path].node != node) {
        path = walk->look.paths.at[path].parent;
    }
    return path != HS_NONE;
}

// `when` leaves out whether the look has stopped, which the order of the replies takes care of.
static void meet(Walk *walk, uint32_t node, uint32_t path, HsTerm when, HsTerm picked)
{
    HsTerms *terms = walk->terms;
    HsTerm runs = hs_and(terms, when, walk->runs);
    walk->met_fallback |= hs_node_is(walk->program, node, HS_IS_FALLBACK);
    if (hs_node_is(walk->program, node, HS_IS_OPTION)) {
        meet_option(walk, node, path, runs);
        return;
    }
    if (hs_node_is(walk->program, node, HS_MAY_RECUR) && is_on_path(walk, node, path)) {
        return;
    }
    HsTerm visible = hs_translate_visibility(&walk->translator, node, walk->allow_fallback, runs);
    visible = hs_and(terms, when, picked != HS_NONE ? picked : visible);
    HsTerm seen_past = !hs_node_is(walk->program, node, HS_IS_TRANSPARENT) ? HS_NEVER
                       : hs_node_is(walk->program, node, HS_WAITS)         ? walk->has_option
                                                                           : HS_ALWAYS;
    meet_reply(walk, node, path, hs_and(terms, visible, hs_not(terms, seen_past)));
    if (hs_and(terms, visible, seen_past) != HS_NEVER) {
        pass_through(walk, node, path, hs_and(terms, visible, seen_past));
    }
}

// ---- Picks ----

// Of a member that is visible.
static HsTerm visits_of(Walk *walk, uint32_t member)
{
    return hs_node_is(walk->program, member, HS_IS_ONCE)
               ? HS_NEVER
               : hs_translate_visits(&walk->translator, member);
}

// Whether member `a` comes strictly before member `b`, if both are visible.
static HsTerm outranks(Walk *walk, HsPick way, uint32_t a, uint32_t b)
{
    HsTerm mine = visits_of(walk, a);
    HsTerm theirs = visits_of(walk, b);
    bool wins_ties = way == HS_PICK_SALIENT && hs_node_extra(walk->program, a)->complexity >
                                                   hs_node_extra(walk->program, b)->complexity;
    return wins_ties ? hs_not(walk->terms, hs_term(walk->terms, HS_TERM_LESS, theirs, mine))
                     : hs_term(walk->terms, HS_TERM_LESS, mine, theirs);
}

// Turns each member's visibility in `picks` into its being among the best.
static void keep_best(Walk *walk, HsPick way, HsList list, HsTerm *picks)
{
    HsTerms *terms = walk->terms;
    const uint32_t *members = walk->program->links.at + list.first;
    HsTerm visible[MOST_RANKED];
    for (uint32_t i = 0; i < list.count; i++) {
        visible[i] = picks[i];
    }
    for (uint32_t i = 0; i < list.count; i++) {
        for (uint32_t k = 0; k < list.count && picks[i] != HS_NEVER; k++) {
            if (k != i && visible[k] != HS_NEVER) {
                HsTerm loses =
                    hs_and(terms, visible[k], outranks(walk, way, members[k], members[i]));
                picks[i] = hs_and(terms, picks[i], hs_not(terms, loses));
            }
        }
    }
}

// Turns each member's being among the best into its being picked: the wished one, else the first.
static void break_ties(Walk *walk, HsTerm wish, HsTerm *picks, uint32_t count)
{
    HsTerms *terms = walk->terms;
    HsTerm granted = HS_NEVER;
    for (uint32_t i = 0; i < count; i++) {
        HsTerm wished = hs_term(terms, HS_TERM_EQUAL, wish, hs_constant(terms, (int32_t)i));
        granted = hs_or(terms, granted, hs_and(terms, wished, picks[i]));
    }
    HsTerm earlier = HS_NEVER;
    for (uint32_t i = 0; i < count; i++) {
        HsTerm wished = hs_term(terms, HS_TERM_EQUAL, wish, hs_constant(terms, (int32_t)i));
        HsTerm best = picks[i];
        picks[i] = hs_and(terms, best,
                          hs_or(terms, wished, hs_not(terms, hs_or(terms, granted, earlier))));
        earlier = hs_or(terms, earlier, best);
    }
}

static bool has_only_replies(const Walk *walk, HsList list)
{
    for (uint32_t i = list.first; i < list.first + list.count; i++) {
        if (hs_node_is(walk->program, walk->program->links.at[i],
                       HS_IS_OPTION | HS_IS_TRANSPARENT)) {
            return false;
        }
    }
    return true;
}

// When each member of the node's list is the one picked. Also gives when any is visible.
static HsTerm *work_out_pick(Walk *walk, uint32_t node, HsTerm when, HsTerm *any)
{
    HsExplorer *explorer = walk->model->explorer;
    HsList list = walk->program->nodes.at[node].next;
    HsPick way = hs_node_extra(walk->program, node)->pick;
    HsTerm *picks = hs_alloc(NULL, list.count, sizeof *picks);
    explorer->failed |= picks == NULL;
    for (uint32_t i = 0; picks != NULL && i < list.count; i++) {
        uint32_t member = walk->program->links.at[list.first + i];
        if (!hs_node_is(walk->program, member, HS_IS_OPTION)) {
            uint32_t cell = hs_node_cell(walk->translator.binding, member);
            picks[i] =
                hs_translate_visibility(&walk->translator, member, walk->allow_fallback, when);
            *any = hs_or(walk->terms, *any, picks[i]);
            PUSH(explorer, walk->look.rotations,
                 explorer->variables[hs_variable(cell, false)].rotation);
        }
    }
    if (picks == NULL || list.count == 0) {
        return picks;
    }
    HsTerm wish = hs_constant(walk->terms, -1);
    if (!walk->in_bark && list.count > MOST_RANKED) {
        wish = hs_unknown(walk->terms, HS_LARGE_PICK);
    } else if (walk->in_bark || way != HS_PICK_CYCLE) {
        wish = hs_translate_draw(&walk->translator, -1 - (int32_t)node, 0, (int32_t)list.count - 1);
    }
    if (!walk->in_bark && list.count <= MOST_RANKED) {
        keep_best(walk, way, list, picks);
    }
    break_ties(walk, wish, picks, list.count);
    return picks;
}

// ---- The walk ----

static void walk_list(Walk *walk, HsListName name, uint32_t path, HsTerm when)
{
    HsList list = hs_named_list(walk->program, name);
    HsTerm any = HS_NEVER;
    HsTerm *picks =
        hs_node_is(walk->program, name.node, HS_PICKS) && !name.fail
            ? work_out_pick(walk, name.node, hs_and(walk->terms, when, walk->runs), &any)
            : NULL;
    bool only_replies = picks != NULL && has_only_replies(walk, list);
    HsTerm replied = walk->has_reply;
    for (uint32_t i = 0; i < list.count && walk->runs != HS_NEVER && hs_model_is_sound(walk->model);
         i++) {
        uint32_t node = walk->program->links.at[list.first + i];
        if (++walk->met >= HS_RUNAWAY || walk->depth > MOST_DEPTH) {
            walk->model->too_large = "one look-ahead may meet too many nodes for the prover";
        }
        meet(walk, node, path, when, picks != NULL ? picks[i] : HS_NONE);
    }
    // Saying so spares the proof, from all their visits, that one of them must be the best.
    if (only_replies) {
        walk->has_reply = hs_or(walk->terms, replied, hs_and(walk->terms, when, any));
    }
    hs_free(NULL, picks);
}

static void add_guard(HsTerms *terms, HsOutcomes *outcomes, uint32_t first, HsTerm guard)
{
    for (uint32_t i = first; i < outcomes->count; i++) {
        outcomes->at[i].guard = hs_and(terms, guard, outcomes->at[i].guard);
    }
}

// One pass over the list, which happens if `when` holds. Returns when it finds nothing.
static HsTerm look_once(Walk *walk, HsListName list, HsTerm when)
{
    HsTerms *terms = walk->terms;
    HsTerm earlier_error = walk->translator.error;
    uint32_t first_option = walk->look.options.count;
    uint32_t first_reply = walk->look.replies.count;
    walk->runs = HS_ALWAYS;
    walk->translator.error = walk->has_option = walk->has_enabled = walk->has_reply = HS_NEVER;
    walk->met = walk->offered.count = 0;
    walk_list(walk, list, HS_NONE, HS_ALWAYS);
    hs_tuples_free(&walk->recurring);
    add_guard(terms, &walk->look.options, first_option, when);
    add_guard(terms, &walk->look.replies, first_reply, when);
    walk->translator.error =
        hs_or(terms, earlier_error, hs_and(terms, when, walk->translator.error));
    walk->look.is_menu = hs_or(terms, walk->look.is_menu, hs_and(terms, when, walk->has_enabled));
    return hs_not(terms, hs_or(terms, walk->has_enabled, walk->has_reply));
}

HsLook hs_look(HsModel *model, const HsBinding *binding, HsListName list, bool in_bark)
{
    Walk walk = {.model = model,
                 .terms = &model->terms,
                 .translator = {.model = model, .binding = binding},
                 .program = binding->program,
                 .in_bark = in_bark};
    HsTerm nothing = look_once(&walk, list, HS_ALWAYS);
    if (walk.met_fallback && nothing != HS_NEVER) {
        walk.allow_fallback = true;
        nothing = hs_and(walk.terms, nothing, look_once(&walk, list, nothing));
    }
    walk.look.finds_nothing = nothing;
    walk.look.error = walk.translator.error;
    walk.look.draws = walk.translator.draws;
    hs_sort_numbers(&walk.look.rotations);
    walk.translator.draws.at = NULL;
    hs_translator_free(&walk.translator);
    hs_free(NULL, walk.offered.at);
    return walk.look;
}

void hs_look_free(HsLook *look)
{
    void *blocks[] = {look->options.at, look->replies.at, look->paths.at, look->draws.at,
                      look->rotations.at};
    for (size_t i = 0; i < HS_COUNT(blocks); i++) {
        hs_free(NULL, blocks[i]);
    }
}
