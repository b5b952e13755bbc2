#include "qa/prove/network.h"

typedef struct {
    HsNetwork *network;
    HsModel *model;
    uint32_t *node_of; // For each term, false and then true: its node, or 0.
    HsNumbers variables;
} Builder;

static uint32_t add_link(Builder *builder, uint32_t node, uint32_t next)
{
    HsExplorer *explorer = builder->model->explorer;
    PUSH(explorer, builder->network->links, (HsLink){node, next});
    return explorer->failed ? 0 : builder->network->links.count - 1;
}

static void add_user(Builder *builder, uint32_t node, uint32_t user)
{
    uint32_t *users = &builder->network->nodes.at[node].users;
    *users = add_link(builder, user, *users);
}

static void add_reader(Builder *builder, HsTerm term, uint32_t reader)
{
    builder->variables.count = 0;
    hs_list_variables(builder->model, term, &builder->variables);
    for (uint32_t i = 0; i < builder->variables.count; i++) {
        uint32_t *readers = &builder->network->readers[builder->variables.at[i]];
        *readers = add_link(builder, reader, *readers);
    }
}

static uint32_t add_node(Builder *builder, HsNeedKind kind, uint32_t a, uint32_t b)
{
    HsExplorer *explorer = builder->model->explorer;
    uint32_t node = builder->network->nodes.count;
    PUSH(explorer, builder->network->nodes, (HsNetworkNode){kind, a, b, 0});
    if (explorer->failed) {
        return 0;
    }
    if (kind == HS_NEEDS_TEST) {
        add_reader(builder, a, node);
    } else {
        add_user(builder, a, node);
        add_user(builder, b, node);
    }
    return node;
}

static uint32_t condition_node(Builder *builder, HsTerm condition, bool holds)
{
    HsTermParts parts = hs_parts(&builder->model->terms, condition);
    uint32_t *node = &builder->node_of[2 * (size_t)condition + holds];
    if (parts.op == HS_TERM_NOT) {
        return condition_node(builder, parts.a, !holds);
    }
    if (*node == 0 && parts.op == HS_TERM_AND) {
        uint32_t a = condition_node(builder, parts.a, holds);
        uint32_t b = condition_node(builder, parts.b, holds);
        *node = add_node(builder, holds ? HS_NEEDS_BOTH : HS_NEEDS_ANY, a, b);
    } else if (*node == 0) {
        *node = add_node(builder, HS_NEEDS_TEST, condition, holds);
    }
    return *node;
}

static void add_step(Builder *builder, uint32_t number)
{
    HsModel *model = builder->model;
    const HsFlowStep *step = &model->steps.at[number];
    for (uint32_t i = 0; i < step->edges.count; i++) {
        HsFlowEdge edge = hs_edges_of(model, number)[i];
        uint32_t from = edge.guard == HS_ALWAYS
                            ? number
                            : add_node(builder, HS_NEEDS_BOTH, number,
                                       condition_node(builder, edge.guard, true));
        add_user(builder, from, edge.to);
    }
    if (step->kind == HS_FLOW_ASSIGN && hs_amount_added(model, step) == 0) {
        add_reader(builder, step->value, number);
    } else if (step->kind == HS_FLOW_EXIT) {
        add_user(builder, number, model->steps.count);
    }
}

bool hs_network_open(HsNetwork *network, HsModel *model, HsTerm wish)
{
    HsExplorer *explorer = model->explorer;
    *network = (HsNetwork){
        .readers = hs_explorer_scratch(explorer, model->variables.count, sizeof(uint32_t))};
    Builder builder = {.network = network,
                       .model = model,
                       .node_of = hs_explorer_scratch(
                           explorer, 2 * (size_t)model->terms.table.list.count, sizeof(uint32_t))};
    PUSH(explorer, network->links, (HsLink){0});
    for (uint32_t i = 0; i <= model->steps.count; i++) {
        PUSH(explorer, network->nodes, (HsNetworkNode){.kind = HS_NEEDS_ANY});
    }
    for (uint32_t i = 0; i < model->steps.count && !explorer->failed; i++) {
        add_step(&builder, i);
    }
    for (uint32_t i = 0; i < model->entries.count && !explorer->failed; i++) {
        add_user(&builder, model->steps.count, model->entries.at[i]);
    }
    if (!explorer->failed) {
        network->wish = add_node(&builder, HS_NEEDS_BOTH, model->steps.count,
                                 condition_node(&builder, wish, true));
    }
    hs_free(NULL, builder.node_of);
    hs_free(NULL, builder.variables.at);
    model->work += 4 * (uint64_t)network->links.count;
    return !explorer->failed;
}

void hs_network_close(HsNetwork *network)
{
    hs_free(NULL, network->nodes.at);
    hs_free(NULL, network->links.at);
    hs_free(NULL, network->readers);
}
