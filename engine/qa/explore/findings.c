#include "qa/explore/findings.h"

#include "qa/explore/traces.h"

void hs_note_finding(HsExplorer *explorer, HsFindingKind kind, HsNodeRef at, const char *detail)
{
    uint8_t *seen = &explorer->seen[hs_node_index(explorer, at)];
    if ((*seen & kind) == 0 && explorer->noting) {
        *seen |= (uint8_t)kind;
        detail = detail != NULL ? hs_arena_string(&explorer->arena, detail) : "";
        explorer->failed |= detail == NULL;
        PUSH(explorer, explorer->findings,
             (HsNodeFinding){kind, at, explorer->state, explorer->move, detail});
    }
}

void hs_note_entry(void *user, const HsBinding *binding, uint32_t node)
{
    HsExplorer *explorer = user;
    explorer->last = (HsNodeRef){binding->program, node};
    if ((explorer->seen[explorer->first_node[binding->program_number] + node] & HS_FINDING_NODE) ==
        0) {
        hs_note_finding(explorer, HS_FINDING_NODE, explorer->last, NULL);
    }
}

void hs_add_fault(HsExplorer *explorer, HsFault fault, uint32_t trace)
{
    HsExploration *result = explorer->result;
    HsBuffer key = {0};
    hs_buffer_format(&key, "%d %u %s", (int)fault.kind,
                     fault.config != NULL
                         ? hs_node_index(explorer, (HsNodeRef){fault.config, fault.node})
                         : HS_NONE,
                     fault.rule != NULL ? fault.rule : "");
    uint32_t number = 0;
    hs_explorer_keep_text(explorer, &explorer->fault_keys, &key, &number);
    fault.route.count = UINT32_MAX;
    if (number == result->faults.count) {
        PUSH(explorer, result->faults, fault);
    }
    if (!explorer->failed &&
        explorer->traces.at[trace].length < result->faults.at[number].route.count) {
        fault.route = hs_trace_steps(explorer, trace);
        result->faults.at[number] = fault;
    }
}

static void add_ending(HsExplorer *explorer, const char *name, uint32_t trace)
{
    HsExploration *result = explorer->result;
    uint32_t number = hs_names_add(&explorer->ending_names, name);
    explorer->failed |= number == HS_NONE;
    if (number == result->endings.count) {
        PUSH(explorer, result->endings, (HsEndingRoute){name, {NULL, UINT32_MAX}});
    }
    if (!explorer->failed &&
        explorer->traces.at[trace].length < result->endings.at[number].route.count) {
        result->endings.at[number].route = hs_trace_steps(explorer, trace);
    }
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
        explorer->result->reached_count += *reached == 0;
        *reached = trace + 1;
    }
}
