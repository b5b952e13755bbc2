#include "qa/explore/variables.h"

#include "program/value.h"
#include "qa/explore/actions.h"
#include "qa/explore/forced.h"
#include "runtime/api.h"
#include "story/regions.h"

#include <string.h>

typedef struct {
    const HsBinding *binding;
    const HsCommand *command;
    uint32_t next; // To the same variable, plus 1.
} Assignment;

typedef struct {
    HsExplorer *explorer;
    const HsBinding *binding; // Whose code is being read.
    HsNumbers *reads;         // If not NULL, it collects the variables that are needed.
    HsStoryAction *action;    // Likewise for their comparisons.
    bool in_bark;
    HS_ARRAY(Assignment) assignments;
    uint32_t *first_assignment; // For each variable, plus 1.
    HsNumbers fresh;            // They matter, and their assignments are yet to be followed.
    HsBoundNodes bark_nodes;
} Analysis;

typedef void NodePass(Analysis *analysis, uint32_t node);

static HsExpr expr_at(const Analysis *analysis, uint32_t index)
{
    return analysis->binding->program->code.exprs.at[index];
}

static uint32_t variable_of(const Analysis *analysis, HsExpr leaf)
{
    return hs_variable(hs_cell_of_leaf(analysis->explorer->world, analysis->binding, leaf),
                       leaf.op == HS_OWN_PASSED || leaf.op == HS_OTHER_PASSED);
}

static uint32_t own_variable(const Analysis *analysis, uint32_t node, bool passed)
{
    return hs_variable(hs_node_cell(analysis->binding, node), passed);
}

static bool is_read(HsExpr expr)
{
    return hs_is_leaf(expr) && !hs_is_constant(expr);
}

static bool never_changes(const Analysis *analysis, uint32_t index)
{
    HsExpr expr = expr_at(analysis, index);
    if (hs_is_leaf(expr)) {
        return !is_read(expr) ||
               !analysis->explorer->variables[variable_of(analysis, expr)].written;
    }
    return expr.op != HS_RANDOM && expr.op != HS_HOST_CALL && never_changes(analysis, index - 1) &&
           (!hs_is_binary(expr) || never_changes(analysis, (uint32_t)expr.a));
}

// A flag that nothing writes, such as a price, is as good as a number. It must be whole.
static bool is_constant(const Analysis *analysis, uint32_t index, int64_t *value)
{
    int32_t raw = 0;
    bool known = never_changes(analysis, index) &&
                 hs_evaluate(analysis->explorer->world, analysis->binding, index, &raw);
    double number =
        expr_at(analysis, index).type == HEARSAY_DECIMAL ? (double)hs_float(raw) : (double)raw;
    *value = hs_whole_part(number);
    return known && (double)*value == number;
}

// ---- What is needed ----

static HsVariable *need(Analysis *analysis, uint32_t number)
{
    HsVariable *variable = &analysis->explorer->variables[number];
    if (!variable->matters) {
        variable->matters = true;
        variable->low = INT32_MAX;
        variable->high = INT32_MIN;
        PUSH(analysis->explorer, analysis->fresh, number);
    }
    if (analysis->reads != NULL && variable->written) {
        PUSH(analysis->explorer, *analysis->reads, number);
    }
    if (variable->fractional) {
        variable->exact = true;
        analysis->explorer->variables[number + 1].written = variable->written;
        need(analysis, number + 1)->exact = true;
    }
    return variable;
}

static void note_comparison(Analysis *analysis, HsComparison comparison)
{
    if (analysis->action != NULL && analysis->explorer->variables[comparison.variable].written) {
        PUSH(analysis->explorer, analysis->action->comparisons, comparison);
    }
}

static void need_compared(Analysis *analysis, uint32_t number, int64_t with)
{
    HsVariable *variable = need(analysis, number);
    note_comparison(analysis, (HsComparison){number, hs_saturate(with - 1), hs_saturate(with + 1)});
    variable->low = with - 1 < variable->low ? hs_saturate(with - 1) : variable->low;
    variable->high = with + 1 > variable->high ? hs_saturate(with + 1) : variable->high;
}

static bool is_number(HsExpr expr)
{
    return expr.type == HEARSAY_INT || expr.type == HEARSAY_DECIMAL;
}

// Looks past a conversion from one kind of number to the other.
static HsExpr number_at(const Analysis *analysis, uint32_t index)
{
    HsExpr expr = expr_at(analysis, index);
    return expr.op == HS_CONVERT && is_number(expr) && is_number(expr_at(analysis, index - 1))
               ? number_at(analysis, index - 1)
               : expr;
}

// Whether the expression is a remainder, and if so its two operands.
static bool list_remainder(const HsCode *code, uint32_t index, uint32_t *operands)
{
    if (code->exprs.at[index].op == HS_BUILTIN && code->exprs.at[index].a == HS_ROUNDED_REMAINDER) {
        return hs_list_arguments(code, index, operands) == 2;
    }
    operands[0] = (uint32_t)code->exprs.at[index].a;
    operands[1] = index - 1;
    return code->exprs.at[index].op == HS_REMAINDER;
}

// In `count % m`, values that are m apart are alike.
static bool need_remainder(Analysis *analysis, uint32_t index)
{
    enum { LONGEST_PERIOD = 1000 };
    uint32_t arguments[HS_MAX_ARGUMENTS];
    int64_t modulus = 0;
    if (!list_remainder(&analysis->binding->program->code, index, arguments) ||
        !is_read(number_at(analysis, arguments[0])) ||
        !is_constant(analysis, arguments[1], &modulus) || modulus < 1 || modulus > LONGEST_PERIOD) {
        return false;
    }
    uint32_t number = variable_of(analysis, number_at(analysis, arguments[0]));
    HsVariable *variable = &analysis->explorer->variables[number];
    uint32_t period = variable->period > 0 ? variable->period : 1;
    need_compared(analysis, number, 0);
    for (variable->period = period; variable->period % modulus != 0 && !variable->exact;) {
        variable->period += period;
        variable->exact |= variable->period > LONGEST_PERIOD;
    }
    return true;
}

static bool need_comparison(Analysis *analysis, uint32_t leaf, uint32_t other)
{
    HsExpr expr = number_at(analysis, leaf);
    int64_t value = 0;
    if (!is_read(expr) || !is_number(expr) || !is_constant(analysis, other, &value)) {
        return false;
    }
    need_compared(analysis, variable_of(analysis, expr), value);
    return true;
}

// `truth` says that only "zero or not" is asked of it.
static void need_expr(Analysis *analysis, uint32_t index, bool truth)
{
    if (index == HS_NONE) {
        return;
    }
    HsExpr expr = expr_at(analysis, index);
    uint32_t left = (uint32_t)expr.a;
    if (is_read(expr) && (truth || expr.type == HEARSAY_BOOL)) {
        need_compared(analysis, variable_of(analysis, expr), 0);
    } else if (is_read(expr)) {
        need(analysis, variable_of(analysis, expr))->exact = true;
    } else if (!hs_is_leaf(expr) && !need_remainder(analysis, index)) {
        HsLevel level = hs_op_level(expr.op);
        if (level != HS_LEVEL_COMPARE || !(need_comparison(analysis, left, index - 1) ||
                                           need_comparison(analysis, index - 1, left))) {
            need_expr(analysis, hs_is_binary(expr) ? left : HS_NONE, level <= HS_LEVEL_NOT);
            need_expr(analysis, index - 1, level <= HS_LEVEL_NOT);
        }
    }
}

// Even a value that nobody reads can end a talk by dividing by zero. That depends on its divisors,
// and on whatever decides if they are evaluated. Returns whether it might.
static bool need_divisors(Analysis *analysis, uint32_t index)
{
    if (index == HS_NONE || hs_is_leaf(expr_at(analysis, index))) {
        return false;
    }
    HsExpr expr = expr_at(analysis, index);
    int64_t divisor = 0;
    bool risky = need_divisors(analysis, index - 1);
    if (risky && (expr.op == HS_AND || expr.op == HS_OR)) {
        need_expr(analysis, (uint32_t)expr.a, true);
    }
    // A call may fail on its values, and a route has to know whether it draws.
    if (hs_is_call(expr)) {
        need_expr(analysis, index, false);
        risky = true;
    }
    if ((expr.op == HS_DIVIDE || expr.op == HS_REMAINDER) &&
        (!is_constant(analysis, index - 1, &divisor) || divisor == 0)) {
        need_expr(analysis, index - 1, true);
        risky = true;
    }
    return (hs_is_binary(expr) && need_divisors(analysis, (uint32_t)expr.a)) || risky;
}

static void need_text(Analysis *analysis, uint32_t first)
{
    const HsCode *code = &analysis->binding->program->code;
    for (uint32_t i = first; i != HS_NONE; i = code->pieces.at[i].last ? HS_NONE : i + 1) {
        need_divisors(analysis, code->pieces.at[i].value);
    }
}

static void need_check(Analysis *analysis, uint32_t node, const HsCheck *check)
{
    const HsDiceTable *dice = &analysis->binding->program->dice.at[check->dice];
    int64_t difficulty = 0;
    if (check->skill != HS_NONE && is_constant(analysis, check->difficulty, &difficulty)) {
        uint32_t skill = variable_of(analysis, expr_at(analysis, check->skill));
        need_compared(analysis, skill, difficulty - dice->count);
        need_compared(analysis, skill, difficulty - dice->count * dice->sides);
    } else {
        need_expr(analysis, check->skill, false);
        need_expr(analysis, check->difficulty, false);
    }
    if (check->retry != HS_RETRY_ALWAYS) {
        need_compared(analysis, own_variable(analysis, node, check->retry == HS_RETRY_UNTIL_PASSED),
                      0);
    }
}

// ---- What is written ----

// What the command adds to its flag, whether by ADDINT(n, x) or SETINT(n, GETINT(n) + x). Returns
// HS_NONE if it does not add.
static uint32_t amount_added(const Analysis *analysis, const HsCommand *command, bool *negated)
{
    *negated = false;
    if (command->verb != HS_SET) {
        return command->value;
    }
    HsExpr value = expr_at(analysis, command->value);
    if (!is_number(hs_command_target(command)) || (value.op != HS_ADD && value.op != HS_SUBTRACT)) {
        return HS_NONE;
    }
    HsExpr left = expr_at(analysis, (uint32_t)value.a);
    *negated = value.op == HS_SUBTRACT;
    return left.op == command->leaf.op && left.a == command->target ? command->value - 1 : HS_NONE;
}

static void need_assigned_value(Analysis *analysis, const HsCommand *command)
{
    bool negated = false;
    uint32_t amount = amount_added(analysis, command, &negated);
    need_expr(analysis, amount != HS_NONE ? amount : command->value,
              command->leaf.type == HEARSAY_BOOL);
}

static void note_direction(Analysis *analysis, const HsCommand *command, HsVariable *variable)
{
    bool negated = false;
    uint32_t amount = amount_added(analysis, command, &negated);
    int64_t value = 0;
    if (amount == HS_NONE) {
        variable->rises |= command->verb == HS_ADD_VISITED;
        variable->computed |= command->verb == HS_SET && !never_changes(analysis, command->value);
    } else if (is_constant(analysis, amount, &value)) {
        variable->rises |= negated ? value < 0 : value > 0;
        variable->falls |= negated ? value > 0 : value < 0;
    } else {
        bool never_negative = expr_at(analysis, amount).type == HEARSAY_BOOL;
        variable->rises |= !never_negative || !negated;
        variable->falls |= !never_negative || negated;
    }
}

static const HsCommand *last_command(const HsProgram *config, uint32_t first)
{
    while (!config->code.commands.at[first].last) {
        first++;
    }
    return &config->code.commands.at[first];
}

// Whether the command gives its flag a whole constant, or adds one.
static bool stays_whole(const Analysis *analysis, const HsCommand *command)
{
    bool negated = false;
    uint32_t amount = amount_added(analysis, command, &negated);
    HsExpr value = expr_at(analysis, amount != HS_NONE ? amount : command->value);
    return command->leaf.type != HEARSAY_DECIMAL || value.type == HEARSAY_INT ||
           (value.op == HS_CONSTANT &&
            (double)hs_whole_part((double)hs_float(value.a)) == (double)hs_float(value.a));
}

// Steps through a node's commands, and then those for unwinding: pass NULL for the first.
static const HsCommand *next_command(const Analysis *analysis, uint32_t node,
                                     const HsCommand *command)
{
    const HsProgram *config = analysis->binding->program;
    uint32_t first = config->nodes.at[node].commands;
    if (command != NULL) {
        uint32_t unwind = hs_node_extra(config, node)->unwind;
        bool unwinds =
            unwind != HS_NONE && first != HS_NONE && command == last_command(config, first);
        return unwinds ? &config->code.commands.at[unwind] : command->last ? NULL : command + 1;
    }
    first = first != HS_NONE ? first : hs_node_extra(config, node)->unwind;
    return first != HS_NONE ? &config->code.commands.at[first] : NULL;
}

// The variable that the command writes, or HS_NONE for an emit.
static uint32_t target_of(const Analysis *analysis, const HsCommand *command)
{
    return command->verb < HS_EMIT ? variable_of(analysis, hs_command_target(command)) : HS_NONE;
}

// ---- The passes, each over every node that can be entered ----

static void mark_written(Analysis *analysis, uint32_t node)
{
    HsVariable *variables = analysis->explorer->variables;
    variables[own_variable(analysis, node, false)].written = true;
    variables[own_variable(analysis, node, false)].rises = true;
    bool repeats = !hs_node_is(analysis->binding->program, node, HS_IS_ONCE);
    variables[own_variable(analysis, node, false)].repeats |= repeats;
    variables[own_variable(analysis, node, true)].written |=
        (analysis->binding->program->nodes.at[node].traits & HS_HAS_CHECK) != 0;
    for (const HsCommand *command = NULL;
         (command = next_command(analysis, node, command)) != NULL;) {
        uint32_t target = target_of(analysis, command);
        if (target != HS_NONE) {
            variables[target].written = true;
            variables[target].repeats |=
                repeats &&
                (command->verb != HS_SET || !hs_is_constant(expr_at(analysis, command->value)));
            variables[target].fractional |=
                command->verb != HS_ADD_VISITED && !stays_whole(analysis, command);
            PUSH(analysis->explorer, analysis->assignments,
                 (Assignment){analysis->binding, command, analysis->first_assignment[target]});
            analysis->first_assignment[target] = analysis->assignments.count;
        }
    }
}

// Its members are compared by their visits. One that shows only once is at 0 whenever it counts.
static void need_pick(Analysis *analysis, uint32_t node)
{
    HsExplorer *explorer = analysis->explorer;
    const HsProgram *config = analysis->binding->program;
    HsList list = config->nodes.at[node].next;
    HsRotation rotation = {0};
    for (uint32_t i = list.first; i < list.first + list.count; i++) {
        uint32_t member = config->links.at[i];
        if (!hs_node_is(config, member, HS_IS_OPTION | HS_IS_ONCE)) {
            need_compared(analysis, own_variable(analysis, member, false), 0);
            explorer->variables[own_variable(analysis, member, false)].ranked = true;
            PUSH(explorer, rotation.cells, hs_node_cell(analysis->binding, member));
        }
    }
    hs_sort_numbers(&rotation.cells);
    if (analysis->reads != NULL || !HS_PUSH(NULL, explorer->rotations, rotation)) {
        explorer->failed |= analysis->reads == NULL;
        hs_free(NULL, rotation.cells.at);
    }
}

static void need_node(Analysis *analysis, uint32_t number)
{
    const HsNode *node = &analysis->binding->program->nodes.at[number];
    const HsExtra *extra = hs_node_extra(analysis->binding->program, number);
    need_expr(analysis, node->condition, true);
    need_expr(analysis, extra->enabled_if, true);
    need_expr(analysis, extra->call, false);
    need_text(analysis, extra->words_pieces);
    need_text(analysis, extra->label_pieces);
    if ((node->traits & HS_IS_ONCE) != 0) {
        need_compared(analysis, own_variable(analysis, number, false), 0);
    }
    if ((node->traits & HS_HAS_CHECK) != 0) {
        need_check(analysis, number, &extra->check);
    }
    if ((node->traits & HS_PICKS) != 0) {
        need_pick(analysis, number);
    }
    bool steers = false; // The values of this event may say where the hero goes, or who barks.
    for (const HsCommand *command = NULL;
         (command = next_command(analysis, number, command)) != NULL;) {
        uint32_t target = target_of(analysis, command);
        need_divisors(analysis, command->value);
        steers = command->verb == HS_EMIT_VALUE
                     ? steers
                     : hs_may_be_goto(analysis->binding->program, command);
        need_expr(analysis, steers ? command->value : HS_NONE, false);
        if (target != HS_NONE && analysis->explorer->variables[target].matters) {
            need_assigned_value(analysis, command);
            // A write that is taken back leaves no trace, but shifts what later conditions see.
            if (analysis->in_bark || (node->traits & HS_IS_TRANSPARENT) != 0) {
                note_comparison(analysis, (HsComparison){target, INT32_MIN, INT32_MAX});
            }
        }
    }
}

static void analyse_nodes(Analysis *analysis, const HsBoundNodes *nodes, NodePass *pass)
{
    for (uint32_t i = 0; i < nodes->count; i++) {
        analysis->binding = nodes->at[i].binding;
        pass(analysis, nodes->at[i].node);
    }
}

static bool emits(Analysis *analysis, const HsStoryAction *action, const char *event)
{
    for (uint32_t i = 0; i < action->nodes.count; i++) {
        analysis->binding = action->nodes.at[i].binding;
        for (const HsCommand *command = NULL;
             (command = next_command(analysis, action->nodes.at[i].node, command)) != NULL;) {
            const char *name =
                command->verb == HS_EMIT
                    ? hs_program_string(analysis->binding->program, (uint32_t)command->target)
                    : NULL;
            if (name != NULL && (name[0] == '\0' || strcmp(name, event) == 0)) {
                return true;
            }
        }
    }
    return false;
}

static void need_rule(Analysis *analysis, HsRule rule)
{
    analysis->binding = rule.code;
    need_expr(analysis, rule.code != NULL ? hs_rule_expr(rule.code) : HS_NONE, true);
}

// Whether a bark shows depends on the talk that sets it off, so its needs count as the talk's.
static void analyse_barks(Analysis *analysis, const HsStoryAction *action, NodePass *pass)
{
    HsExplorer *explorer = analysis->explorer;
    const HsSpeaker *talker = &explorer->speakers.at[action->speaker];
    for (uint32_t i = 0; i < talker->listeners.count; i++) {
        HsListener listener = talker->listeners.at[i];
        const HsSpeaker *bystander = &explorer->speakers.at[listener.speaker];
        if (!emits(analysis, action, listener.event)) {
            continue;
        }
        hs_follow_links(explorer, (HsBoundNode){bystander->binding, listener.node},
                        &analysis->bark_nodes);
        analyse_nodes(analysis, &analysis->bark_nodes, pass);
        if (bystander->was_absent != HS_NONE && pass == need_node) {
            explorer->variables[hs_variable(bystander->was_absent, false)].written = true;
            need_compared(analysis, hs_variable(bystander->was_absent, false), 0);
            need_rule(analysis, bystander->actor->present_if);
        }
    }
}

static void analyse_action(Analysis *analysis, const HsStoryAction *action, NodePass *pass)
{
    HsExplorer *explorer = analysis->explorer;
    if (action->kind == HS_ACTION_HOST) {
        const HsHostFlag *flag = &explorer->story->host_flags.at[action->node];
        HsVariable *variable =
            &explorer->variables[hs_variable(hs_host_flag_cell(explorer, flag), false)];
        variable->written = true;
        for (uint32_t i = 0; i < flag->values.count; i++) {
            variable->fractional |= flag->values.at[i].type == HEARSAY_DECIMAL;
        }
    } else if (action->kind != HS_ACTION_RULE) {
        analysis->in_bark = action->kind == HS_ACTION_NEAR;
        analyse_nodes(analysis, &action->nodes, pass);
    }
    if (action->kind == HS_ACTION_TALK) {
        analysis->in_bark = true;
        analyse_barks(analysis, action, pass);
    }
    if (pass == need_node && action->kind != HS_ACTION_HOST) {
        need_rule(analysis, action->kind == HS_ACTION_RULE
                                ? explorer->story->always.at[action->node]
                                : explorer->speakers.at[action->speaker].actor->present_if);
    }
}

static void need_gate(Analysis *analysis, HsRule present_if)
{
    HsExplorer *explorer = analysis->explorer;
    need_rule(analysis, present_if);
    explorer->has_gates |= present_if.code != NULL;
    explorer->gates_shut_from_afar |= present_if.code != NULL && explorer->has_answers &&
                                      present_if.code->program->function_uses.count > 0;
}

static void need_ways(Analysis *analysis)
{
    HsStory *story = analysis->explorer->story;
    for (uint32_t i = 0; i < story->maps.count; i++) {
        const HsStoryMap *map = story->maps.at[i];
        for (uint32_t k = 0; k < map->doors.count; k++) {
            need_gate(analysis, map->doors.at[k].present_if);
        }
        for (uint32_t k = 0; k < map->actors.count; k++) {
            const HsActor *actor = &map->actors.at[k];
            if (hs_actor_blocks(actor) && hs_fills_a_passage(story, actor)) {
                need_gate(analysis, actor->present_if);
            }
        }
    }
}

static void follow_assignments(Analysis *analysis)
{
    while (analysis->fresh.count > 0) {
        uint32_t number = analysis->fresh.at[--analysis->fresh.count];
        for (uint32_t i = analysis->first_assignment[number]; i != 0;) {
            Assignment assignment = analysis->assignments.at[i - 1];
            analysis->binding = assignment.binding;
            need_assigned_value(analysis, assignment.command);
            note_direction(analysis, assignment.command, &analysis->explorer->variables[number]);
            i = assignment.next;
        }
    }
}

static void note_write(Analysis *analysis, HsStoryAction *action, uint32_t number)
{
    if (number != HS_NONE && analysis->explorer->variables[number].matters &&
        analysis->explorer->variables[number].written) {
        PUSH(analysis->explorer, action->writes, number);
    }
}

static void list_reads_and_writes(Analysis *analysis, HsStoryAction *action)
{
    HsExplorer *explorer = analysis->explorer;
    analysis->reads = &action->reads;
    analysis->action = action;
    analyse_action(analysis, action, need_node);
    if (action->kind == HS_ACTION_HOST) {
        const HsHostFlag *flag = &explorer->story->host_flags.at[action->node];
        note_write(analysis, action, hs_variable(hs_host_flag_cell(explorer, flag), false));
    }
    for (uint32_t i = 0; action->kind == HS_ACTION_TALK && i < action->nodes.count; i++) {
        uint32_t node = action->nodes.at[i].node;
        analysis->binding = action->nodes.at[i].binding;
        note_write(analysis, action, own_variable(analysis, node, false));
        note_write(analysis, action, own_variable(analysis, node, true));
        for (const HsCommand *command = NULL;
             (command = next_command(analysis, node, command)) != NULL;) {
            note_write(analysis, action, target_of(analysis, command));
        }
    }
    hs_sort_numbers(&action->reads);
    hs_sort_numbers(&action->writes);
}

// A forced talk is a gate too, but it takes every action's reads and writes to tell which are.
static void need_forced_talks(Analysis *analysis)
{
    HsExplorer *explorer = analysis->explorer;
    hs_find_forced_talks(explorer);
    analysis->reads = &explorer->walk_reads;
    analysis->action = NULL;
    for (uint32_t i = 0; i < explorer->speakers.count; i++) {
        if (explorer->speakers.at[i].touch == HS_TOUCH_FORCED) {
            need_gate(analysis, explorer->speakers.at[i].actor->present_if);
        }
    }
    hs_sort_numbers(&explorer->walk_reads);
}

static void find_remote_gates(HsExplorer *explorer)
{
    for (uint32_t i = 0; i < explorer->actions.count; i++) {
        const HsStoryAction *action = &explorer->actions.at[i];
        for (uint32_t k = 0; !action->walks && k < action->writes.count; k++) {
            explorer->gates_shut_from_afar |=
                hs_has_number(&explorer->walk_reads, action->writes.at[k]);
        }
    }
}

// Keeps every flag and check exactly. Exact visits would make every story endless, so they are
// only counted further than they need be.
static void unreduce(HsVariable *variable, bool is_visits)
{
    variable->matters |= !is_visits;
    variable->exact |= !is_visits;
    variable->high = hs_saturate((int64_t)variable->high + 1);
}

static bool same_cells(const HsNumbers *a, const HsNumbers *b)
{
    return a->count == b->count && memcmp(a->at, b->at, a->count * sizeof *a->at) == 0;
}

// A rotation is void if a member is in a different one too, or if its visits are read exactly.
static void settle_rotations(HsExplorer *explorer)
{
    HsRotation *rotations = explorer->rotations.at;
    for (uint32_t i = 0; i < explorer->rotations.count; i++) {
        for (uint32_t k = 0; k < rotations[i].cells.count; k++) {
            HsVariable *member = &explorer->variables[hs_variable(rotations[i].cells.at[k], false)];
            member->rotation = member->rotation != 0 ? member->rotation : i + 1;
            member->exact |=
                member->period != 0 ||
                !same_cells(&rotations[i].cells, &rotations[member->rotation - 1].cells);
        }
    }
    for (uint32_t i = 0; i < explorer->rotations.count; i++) {
        for (uint32_t k = 0; k < rotations[i].cells.count; k++) {
            const HsVariable *member =
                &explorer->variables[hs_variable(rotations[i].cells.at[k], false)];
            rotations[i].floor =
                member->high > rotations[i].floor ? member->high : rotations[i].floor;
            rotations[i].cells.count = member->exact ? 0 : rotations[i].cells.count;
        }
    }
}

static void settle_ranges(HsExplorer *explorer)
{
    for (uint32_t i = 0; i < 2 * hs_cell_count(explorer->world); i++) {
        HsVariable *variable = &explorer->variables[i];
        variable->least = variable->matters && variable->low <= variable->high ? variable->low : 0;
        variable->most = variable->matters && variable->low <= variable->high ? variable->high : 0;
        variable->exact |= variable->ranked || (variable->period != 0 && !variable->rises);
        if (explorer->options.unreduced) {
            unreduce(variable, i % 2 == 0 && hs_cell_at(explorer->world, i / 2).flag == 0);
        }
        explorer->counts_wrap |= variable->period > 1 && !variable->exact && !variable->falls;
        variable->low = variable->exact || variable->rises ? INT32_MIN : variable->low;
        variable->high = variable->exact || variable->falls ? INT32_MAX : variable->high;
    }
}

void hs_find_variables(HsExplorer *explorer)
{
    size_t count = 2 * (size_t)hs_cell_count(explorer->world);
    explorer->variables = hs_explorer_alloc(explorer, count, sizeof(HsVariable));
    Analysis analysis = {.explorer = explorer,
                         .first_assignment = hs_alloc(NULL, count, sizeof(uint32_t))};
    explorer->failed |= analysis.first_assignment == NULL;
    for (uint32_t i = 0; i < count / 2 && !explorer->failed; i++) {
        explorer->variables[hs_variable(i, false)].fractional =
            hs_cell_at(explorer->world, i).is_decimal;
    }
    NodePass *const passes[] = {mark_written, need_node};
    for (size_t pass = 0; pass < HS_COUNT(passes); pass++) {
        for (uint32_t i = 0; i < explorer->actions.count && !explorer->failed; i++) {
            analyse_action(&analysis, &explorer->actions.at[i], passes[pass]);
        }
    }
    if (analysis.first_assignment != NULL && !explorer->failed) {
        analysis.reads = &explorer->walk_reads;
        need_ways(&analysis);
        analysis.reads = NULL;
        hs_sort_numbers(&explorer->walk_reads);
        follow_assignments(&analysis);
        for (uint32_t i = 0; i < explorer->actions.count; i++) {
            list_reads_and_writes(&analysis, &explorer->actions.at[i]);
        }
        need_forced_talks(&analysis);
        find_remote_gates(explorer);
        settle_rotations(explorer);
        settle_ranges(explorer);
    }
    hs_free(NULL, analysis.first_assignment);
    hs_free(NULL, analysis.assignments.at);
    hs_free(NULL, analysis.fresh.at);
    hs_free(NULL, analysis.bark_nodes.at);
}
