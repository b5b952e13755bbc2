#include "qa/explore/findings.h"

#include "qa/explore/oracle.h"

#include <string.h>

void hs_note_finding(HsExplorer *explorer, HsFindingKind kind, HsNodeRef at, const char *detail)
{
    uint8_t *seen = &explorer->seen[hs_node_index(explorer, at)];
    if ((*seen & kind) == 0 && explorer->noting) {
        *seen |= (uint8_t)kind;
        detail = detail != NULL ? hs_arena_string(&explorer->arena, detail) : "";
        explorer->failed |= detail == NULL;
        explorer->move.script = hs_script_so_far(explorer);
        PUSH(explorer, explorer->findings,
             (HsNodeFinding){kind, at, explorer->state, explorer->move, detail});
    }
}

void hs_note_entry(void *user, const HsBinding *binding, uint32_t node)
{
    HsExplorer *explorer = user;
    explorer->last = (HsNodeRef){binding->program, node};
    explorer->entered++;
    explorer->traits |= binding->program->nodes.at[node].traits;
    explorer->saw_watched |= hs_same_node(explorer->last, explorer->watched);
    uint32_t index = explorer->first_node[binding->program_number] + node;
    if (explorer->oracle.in_bark) {
        explorer->barked[index] = true;
    } else {
        explorer->signature = hs_sign_node(explorer->signature, node);
    }
    if ((explorer->seen[index] & HS_FINDING_NODE) == 0) {
        hs_note_finding(explorer, HS_FINDING_NODE, explorer->last, NULL);
    }
}

static HsTuple fault_key(const HsExplorer *explorer, HsFault fault)
{
    uint32_t rule = 0;
    while (fault.rule != NULL && strcmp(explorer->story->always.at[rule].text, fault.rule) != 0) {
        rule++;
    }
    HsNodeRef at = {fault.config, fault.node};
    return (HsTuple){fault.kind, at.config != NULL ? hs_node_index(explorer, at) : HS_NONE, rule,
                     0};
}

uint32_t hs_fault_trace(const HsExplorer *explorer, HsFault fault)
{
    uint32_t number = hs_tuples_find(&explorer->fault_keys, fault_key(explorer, fault));
    return number < explorer->fault_traces.count ? explorer->fault_traces.at[number] : HS_NONE;
}

// Keeps the shorter trace for entry `number`, which may be a new one. Returns whether it is
// `trace`.
static bool keep_shorter(HsExplorer *explorer, HsNumbers *traces, uint32_t number, uint32_t trace)
{
    if (number == traces->count) {
        PUSH(explorer, *traces, trace);
        return false;
    }
    bool shorter = !explorer->failed && explorer->traces.at[trace].length <
                                            explorer->traces.at[traces->at[number]].length;
    if (shorter) {
        traces->at[number] = trace;
    }
    return shorter;
}

void hs_add_fault(HsExplorer *explorer, HsFault fault, uint32_t trace)
{
    HsExploration *result = explorer->result;
    uint32_t number =
        hs_explorer_number(explorer, &explorer->fault_keys, fault_key(explorer, fault));
    if (number == result->faults.count) {
        PUSH(explorer, result->faults, fault);
    }
    if (keep_shorter(explorer, &explorer->fault_traces, number, trace)) {
        result->faults.at[number] = fault;
    }
}

void hs_add_fault_after(HsExplorer *explorer, HsFaultKind kind, const char *rule, uint32_t trace)
{
    HsNodeRef last = explorer->traces.at[trace].last;
    hs_add_fault(explorer,
                 (HsFault){.kind = kind, .config = last.config, .node = last.node, .rule = rule},
                 trace);
}

bool hs_has_fault(const HsExplorer *explorer, HsFaultKind kind)
{
    uint32_t i = 0;
    while (i < explorer->result->faults.count && explorer->result->faults.at[i].kind != kind) {
        i++;
    }
    return i < explorer->result->faults.count;
}

void hs_add_undecided(HsExplorer *explorer, const char *kind, HsNodeRef at, const char *rule,
                      const char *cause)
{
    PUSH(explorer, explorer->result->undecided,
         (HsUndecided){kind, at.config, at.node, rule, cause});
}

void hs_leave_undecided(HsExplorer *explorer, const char *cause)
{
    HsNodeRef target = {explorer->options.target, explorer->options.target_node};
    for (uint32_t i = 0; i < hs_program_count(explorer->world); i++) {
        HsNodeRef at = {hs_program_at(explorer->world, i), 0};
        for (; at.node < at.config->nodes.count; at.node++) {
            if (explorer->reached[hs_node_index(explorer, at)] == 0 &&
                (target.config == NULL || hs_same_node(at, target))) {
                hs_add_undecided(explorer, "node", at, NULL, cause);
            }
        }
    }
    if (target.config == NULL) {
        hs_add_undecided(explorer, "faults", (HsNodeRef){0}, NULL, cause);
    }
}

static void add_ending(HsExplorer *explorer, const char *name, uint32_t trace)
{
    HsExploration *result = explorer->result;
    uint32_t number = hs_names_add(&explorer->ending_names, name);
    explorer->failed |= number == HS_NONE;
    if (number == result->endings.count) {
        PUSH(explorer, result->endings, (HsEndingRoute){.name = name});
    }
    keep_shorter(explorer, &explorer->ending_traces, number, trace);
}

void hs_keep_finding(HsExplorer *explorer, const HsNodeFinding *finding, uint32_t trace)
{
    uint32_t *reached = &explorer->reached[hs_node_index(explorer, finding->at)];
    bool is_error = finding->kind == HS_FINDING_ERROR;
    if (explorer->failed) {
        return;
    }
    if (finding->kind == HS_FINDING_ENDING) {
        add_ending(explorer, finding->detail, trace);
    } else if (finding->kind != HS_FINDING_NODE) {
        hs_add_fault(explorer,
                     (HsFault){.kind = is_error ? HS_FAULT_ERROR : HS_FAULT_DEAD_END,
                               .config = finding->at.config,
                               .node = finding->at.node,
                               .detail = is_error ? finding->detail : NULL},
                     trace);
    } else if (*reached == 0 ||
               explorer->traces.at[trace].length < explorer->traces.at[*reached - 1].length) {
        explorer->result->reached_count +=
            *reached == 0 && !hs_node_is(finding->at.config, finding->at.node, HS_IS_IMPLIED);
        *reached = trace + 1;
    }
}
