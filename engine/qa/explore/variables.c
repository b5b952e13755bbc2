// Finds what the rules can tell apart. A variable matters if a condition reads it, or if it is
// assigned to one that matters. One that is only compared with constants matters only up to the
// largest of them, provided that it never comes back down; likewise the other way.
#include "dialogue/eval.h"
#include "qa/explore/explorer.h"

typedef struct {
    const HsRole *role;
    const HsCommand *command;
    uint32_t next; // To the same variable, plus 1.
} Assignment;

typedef struct {
    HsExplorer *explorer;
    const HsRole *role; // Whose code is being read; NULL for the story's rules.
    HsNumbers *reads;   // If not NULL, it collects the variables that are needed.
    HS_ARRAY(Assignment) assignments;
    uint32_t *first_assignment; // For each variable, plus 1.
    HsNumbers fresh;            // They matter, and their assignments are yet to be followed.
    HsNumbers bark_nodes;
} Study;

typedef void NodeStudy(Study *study, uint32_t node);

static HsExpr expr_at(const Study *study, uint32_t index)
{
    return hs_evaluator(study->explorer->world, study->role).code->exprs.at[index];
}

static uint32_t variable_of(const Study *study, HsExpr leaf)
{
    return hs_variable(hs_leaf_cell(study->explorer->world, study->role, leaf),
                       leaf.op == HS_OWN_PASSED || leaf.op == HS_OTHER_PASSED);
}

static uint32_t own_variable(const Study *study, uint32_t node, bool passed)
{
    return hs_variable(hs_node_cell(study->role, node), passed);
}

static bool is_read(HsExpr expr)
{
    return hs_is_leaf(expr) && expr.op != HS_CONSTANT;
}

static bool never_changes(const Study *study, uint32_t index)
{
    HsExpr expr = expr_at(study, index);
    if (hs_is_leaf(expr)) {
        return !is_read(expr) || !study->explorer->variables[variable_of(study, expr)].written;
    }
    return never_changes(study, index - 1) &&
           (!hs_is_binary(expr) || never_changes(study, (uint32_t)expr.a));
}

// A flag that nothing writes, such as a price, is as good as a number.
static bool is_constant(const Study *study, uint32_t index, int64_t *value)
{
    HsEval eval = hs_evaluator(study->explorer->world, study->role);
    if (!never_changes(study, index)) {
        return false;
    }
    *value = hs_eval(&eval, index);
    return !eval.divided_by_zero;
}

// ---- What is needed ----

static HsVariable *need(Study *study, uint32_t number)
{
    HsVariable *variable = &study->explorer->variables[number];
    if (!variable->matters) {
        variable->matters = true;
        variable->low = INT32_MAX;
        variable->high = INT32_MIN;
        PUSH(study->explorer, study->fresh, number);
    }
    if (study->reads != NULL && variable->written) {
        PUSH(study->explorer, *study->reads, number);
    }
    return variable;
}

static void need_compared(Study *study, uint32_t number, int64_t with)
{
    HsVariable *variable = need(study, number);
    variable->low = with - 1 < variable->low ? hs_saturate(with - 1) : variable->low;
    variable->high = with + 1 > variable->high ? hs_saturate(with + 1) : variable->high;
}

static bool need_comparison(Study *study, uint32_t leaf, uint32_t other)
{
    HsExpr expr = expr_at(study, leaf);
    int64_t value = 0;
    if (!is_read(expr) || expr.type != HEARSAY_INT || !is_constant(study, other, &value)) {
        return false;
    }
    need_compared(study, variable_of(study, expr), value);
    return true;
}

// `truth` says that only "zero or not" is asked of it.
static void need_expr(Study *study, uint32_t index, bool truth)
{
    if (index == HS_NONE) {
        return;
    }
    HsExpr expr = expr_at(study, index);
    uint32_t left = (uint32_t)expr.a;
    if (is_read(expr) && (truth || expr.type == HEARSAY_BOOL)) {
        need_compared(study, variable_of(study, expr), 0);
    } else if (is_read(expr)) {
        need(study, variable_of(study, expr))->exact = true;
    } else if (!hs_is_leaf(expr)) {
        HsLevel level = hs_op_level(expr.op);
        if (level != HS_LEVEL_COMPARE ||
            !(need_comparison(study, left, index - 1) || need_comparison(study, index - 1, left))) {
            need_expr(study, hs_is_binary(expr) ? left : HS_NONE, level <= HS_LEVEL_NOT);
            need_expr(study, index - 1, level <= HS_LEVEL_NOT);
        }
    }
}

// Even a value that nobody reads can end a talk by dividing by zero. That depends on its divisors,
// and on whatever decides if they are evaluated. Returns whether it might.
static bool need_divisors(Study *study, uint32_t index)
{
    if (index == HS_NONE || hs_is_leaf(expr_at(study, index))) {
        return false;
    }
    HsExpr expr = expr_at(study, index);
    int64_t divisor = 0;
    bool risky = need_divisors(study, index - 1);
    if (risky && (expr.op == HS_AND || expr.op == HS_OR)) {
        need_expr(study, (uint32_t)expr.a, true);
    }
    if (expr.op >= HS_DIVIDE && (!is_constant(study, index - 1, &divisor) || divisor == 0)) {
        need_expr(study, index - 1, true);
        risky = true;
    }
    return (hs_is_binary(expr) && need_divisors(study, (uint32_t)expr.a)) || risky;
}

static void need_text(Study *study, uint32_t first)
{
    const HsCode *code = &study->role->config->code;
    for (uint32_t i = first; i != HS_NONE && !code->pieces.at[i].last; i++) {
        need_divisors(study, code->pieces.at[i].value);
    }
}

static void need_check(Study *study, uint32_t node, const HsCheck *check)
{
    const HsDiceTable *dice = &study->explorer->world->dice.at[check->dice];
    int64_t difficulty = 0;
    if (check->skill != HS_NONE && is_constant(study, check->difficulty, &difficulty)) {
        uint32_t skill = variable_of(study, expr_at(study, check->skill));
        need_compared(study, skill, difficulty - dice->count);
        need_compared(study, skill, difficulty - dice->count * dice->sides);
    } else {
        need_expr(study, check->skill, false);
        need_expr(study, check->difficulty, false);
    }
    if (check->retry != HS_RETRY_ALWAYS) {
        need_compared(study, own_variable(study, node, check->retry == HS_RETRY_UNTIL_PASSED), 0);
    }
}

// ---- What is written ----

// What the command adds to its flag, whether by ADDINT(n, x) or SETINT(n, GETINT(n) + x). Returns
// HS_NONE if it does not add.
static uint32_t amount_added(const Study *study, const HsCommand *command, bool *negated)
{
    *negated = false;
    if (command->verb != HS_SET) {
        return command->value;
    }
    HsExpr value = expr_at(study, command->value);
    if (command->leaf.type != HEARSAY_INT || (value.op != HS_ADD && value.op != HS_SUBTRACT)) {
        return HS_NONE;
    }
    HsExpr left = expr_at(study, (uint32_t)value.a);
    *negated = value.op == HS_SUBTRACT;
    return left.op == command->leaf.op && left.a == command->target ? command->value - 1 : HS_NONE;
}

static void need_assigned_value(Study *study, const HsCommand *command)
{
    bool negated = false;
    uint32_t amount = amount_added(study, command, &negated);
    need_expr(study, amount != HS_NONE ? amount : command->value,
              command->leaf.type == HEARSAY_BOOL);
}

static void note_direction(Study *study, const HsCommand *command, HsVariable *variable)
{
    bool negated = false;
    uint32_t amount = amount_added(study, command, &negated);
    int64_t value = 0;
    if (amount == HS_NONE) {
        variable->rises |= command->verb == HS_ADD_VISITED;
        variable->computed |= command->verb == HS_SET && !never_changes(study, command->value);
    } else if (is_constant(study, amount, &value)) {
        variable->rises |= negated ? value < 0 : value > 0;
        variable->falls |= negated ? value > 0 : value < 0;
    } else {
        bool never_negative = expr_at(study, amount).type == HEARSAY_BOOL;
        variable->rises |= !never_negative || !negated;
        variable->falls |= !never_negative || negated;
    }
}

// Steps through a node's commands: pass NULL for the first.
static const HsCommand *next_command(const Study *study, uint32_t node, const HsCommand *command)
{
    const HsConfig *config = study->role->config;
    uint32_t first = config->nodes.at[node].commands;
    if (command != NULL) {
        return command->last ? NULL : command + 1;
    }
    return first != HS_NONE ? &config->code.commands.at[first] : NULL;
}

// The variable that the command writes, or HS_NONE for an emit.
static uint32_t target_of(const Study *study, const HsCommand *command)
{
    return command->verb < HS_EMIT ? variable_of(study, hs_command_target(command)) : HS_NONE;
}

// ---- The passes, each over every node that can be entered ----

static void mark_written(Study *study, uint32_t node)
{
    HsVariable *variables = study->explorer->variables;
    variables[own_variable(study, node, false)].written = true;
    variables[own_variable(study, node, false)].rises = true;
    variables[own_variable(study, node, true)].written |=
        (study->role->config->nodes.at[node].traits & HS_HAS_CHECK) != 0;
    for (const HsCommand *command = NULL; (command = next_command(study, node, command)) != NULL;) {
        uint32_t target = target_of(study, command);
        if (target != HS_NONE) {
            variables[target].written = true;
            PUSH(study->explorer, study->assignments,
                 (Assignment){study->role, command, study->first_assignment[target]});
            study->first_assignment[target] = study->assignments.count;
        }
    }
}

static void need_node(Study *study, uint32_t number)
{
    const HsNode *node = &study->role->config->nodes.at[number];
    const HsExtra *extra = hs_node_extra(study->role->config, number);
    need_expr(study, node->condition, true);
    need_expr(study, extra->enabled_if, true);
    need_text(study, extra->words_pieces);
    need_text(study, extra->label_pieces);
    if ((node->traits & HS_IS_ONCE) != 0) {
        need_compared(study, own_variable(study, number, false), 0);
    }
    if ((node->traits & HS_HAS_CHECK) != 0) {
        need_check(study, number, &extra->check);
    }
    for (const HsCommand *command = NULL;
         (command = next_command(study, number, command)) != NULL;) {
        uint32_t target = target_of(study, command);
        need_divisors(study, command->value);
        if (target != HS_NONE && study->explorer->variables[target].matters) {
            need_assigned_value(study, command);
        }
    }
}

static void study_nodes(Study *study, uint32_t speaker, const HsNumbers *nodes, NodeStudy *pass)
{
    study->role = study->explorer->speakers.at[speaker].role;
    for (uint32_t i = 0; i < nodes->count; i++) {
        pass(study, nodes->at[i]);
    }
}

static bool emits(Study *study, const HsThread *thread, uint32_t event)
{
    study->role = study->explorer->speakers.at[thread->speaker].role;
    for (uint32_t i = 0; i < thread->nodes.count; i++) {
        for (const HsCommand *command = NULL;
             (command = next_command(study, thread->nodes.at[i], command)) != NULL;) {
            if (command->verb == HS_EMIT && (uint32_t)command->target == event) {
                return true;
            }
        }
    }
    return false;
}

static void need_rule(Study *study, HsRule rule)
{
    study->role = NULL;
    need_expr(study, rule.number, true);
}

// Whether a bark shows depends on the talk that sets it off, so its needs count as the talk's.
static void study_barks(Study *study, const HsThread *thread, NodeStudy *pass)
{
    HsExplorer *explorer = study->explorer;
    const HsSpeaker *talker = &explorer->speakers.at[thread->speaker];
    for (uint32_t i = 0; i < talker->listeners.count; i++) {
        HsListener listener = talker->listeners.at[i];
        const HsSpeaker *bystander = &explorer->speakers.at[listener.speaker];
        if (!emits(study, thread, listener.event)) {
            continue;
        }
        study->bark_nodes.count = 0;
        hs_follow_links(explorer, bystander->role->config, listener.node, &study->bark_nodes);
        study_nodes(study, listener.speaker, &study->bark_nodes, pass);
        if (bystander->was_absent != HS_NONE && pass == need_node) {
            explorer->variables[hs_variable(bystander->was_absent, false)].written = true;
            need_compared(study, hs_variable(bystander->was_absent, false), 0);
            need_rule(study, bystander->actor->present_if);
        }
    }
}

static void study_thread(Study *study, const HsThread *thread, NodeStudy *pass)
{
    HsExplorer *explorer = study->explorer;
    if (thread->kind == HS_THREAD_HOST) {
        const HsHostFlag *flag = &explorer->story->host_flags.at[thread->node];
        explorer->variables[hs_variable(hs_host_flag_cell(explorer, flag), false)].written = true;
    } else if (thread->kind != HS_THREAD_RULE) {
        study_nodes(study, thread->speaker, &thread->nodes, pass);
    }
    if (thread->kind == HS_THREAD_TALK) {
        study_barks(study, thread, pass);
    }
    if (pass == need_node && thread->kind != HS_THREAD_HOST) {
        need_rule(study, thread->kind == HS_THREAD_RULE
                             ? explorer->story->always.at[thread->node]
                             : explorer->speakers.at[thread->speaker].actor->present_if);
    }
}

static void need_ways(Study *study)
{
    const HsStory *story = study->explorer->story;
    for (uint32_t i = 0; i < story->maps.count; i++) {
        const HsStoryMap *map = story->maps.at[i];
        for (uint32_t k = 0; k < map->doors.count; k++) {
            need_rule(study, map->doors.at[k].present_if);
        }
        for (uint32_t k = 0; k < map->actors.count; k++) {
            if (hs_can_bar_the_way(&map->actors.at[k])) {
                need_rule(study, map->actors.at[k].present_if);
            }
        }
    }
}

static void follow_assignments(Study *study)
{
    while (study->fresh.count > 0) {
        uint32_t number = study->fresh.at[--study->fresh.count];
        for (uint32_t i = study->first_assignment[number]; i != 0;) {
            Assignment assignment = study->assignments.at[i - 1];
            study->role = assignment.role;
            need_assigned_value(study, assignment.command);
            note_direction(study, assignment.command, &study->explorer->variables[number]);
            i = assignment.next;
        }
    }
}

static void note_write(Study *study, HsThread *thread, uint32_t number)
{
    if (number != HS_NONE && study->explorer->variables[number].matters &&
        study->explorer->variables[number].written) {
        PUSH(study->explorer, thread->writes, number);
    }
}

static void list_reads_and_writes(Study *study, HsThread *thread)
{
    HsExplorer *explorer = study->explorer;
    study->reads = &thread->reads;
    study_thread(study, thread, need_node);
    if (thread->kind == HS_THREAD_HOST) {
        const HsHostFlag *flag = &explorer->story->host_flags.at[thread->node];
        note_write(study, thread, hs_variable(hs_host_flag_cell(explorer, flag), false));
    }
    for (uint32_t i = 0; thread->kind == HS_THREAD_TALK && i < thread->nodes.count; i++) {
        uint32_t node = thread->nodes.at[i];
        study->role = explorer->speakers.at[thread->speaker].role;
        note_write(study, thread, own_variable(study, node, false));
        note_write(study, thread, own_variable(study, node, true));
        for (const HsCommand *command = NULL;
             (command = next_command(study, node, command)) != NULL;) {
            note_write(study, thread, target_of(study, command));
        }
    }
    hs_sort_numbers(&thread->reads);
    hs_sort_numbers(&thread->writes);
}

// Keeps every flag and check exactly. Exact visits would make every story endless, so they are
// only counted further than they need be.
static void unreduce(HsVariable *variable, bool is_visits)
{
    variable->matters |= !is_visits;
    variable->exact |= !is_visits;
    variable->high = hs_saturate((int64_t)variable->high + 1);
}

static void settle_ranges(HsExplorer *explorer)
{
    for (uint32_t i = 0; i < 2 * explorer->world->cells.count; i++) {
        HsVariable *variable = &explorer->variables[i];
        if (explorer->options.unreduced) {
            unreduce(variable, i % 2 == 0 && explorer->world->cells.at[i / 2].flag == 0);
        }
        variable->low = variable->exact || variable->rises ? INT32_MIN : variable->low;
        variable->high = variable->exact || variable->falls ? INT32_MAX : variable->high;
    }
}

void hs_find_variables(HsExplorer *explorer)
{
    size_t count = 2 * (size_t)explorer->world->cells.count;
    explorer->variables = hs_explorer_alloc(explorer, count, sizeof(HsVariable));
    Study study = {.explorer = explorer,
                   .first_assignment = hs_alloc(NULL, count, sizeof(uint32_t))};
    explorer->failed |= study.first_assignment == NULL;
    NodeStudy *const passes[] = {mark_written, need_node};
    for (size_t pass = 0; pass < HS_COUNT(passes); pass++) {
        for (uint32_t i = 0; i < explorer->threads.count && !explorer->failed; i++) {
            study_thread(&study, &explorer->threads.at[i], passes[pass]);
        }
    }
    if (study.first_assignment != NULL && !explorer->failed) {
        study.reads = &explorer->walk_reads;
        need_ways(&study);
        study.reads = NULL;
        follow_assignments(&study);
        for (uint32_t i = 0; i < explorer->threads.count; i++) {
            list_reads_and_writes(&study, &explorer->threads.at[i]);
        }
        settle_ranges(explorer);
    }
    hs_free(NULL, study.first_assignment);
    hs_free(NULL, study.assignments.at);
    hs_free(NULL, study.fresh.at);
    hs_free(NULL, study.bark_nodes.at);
}
