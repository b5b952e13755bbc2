#include "runtime/pick.h"

#include "runtime/entities.h"
#include "runtime/functions.h"

static uint32_t bark_tally(HearsayWorld *world, const HsBinding *binding, uint32_t node, bool add)
{
    HsBuffer name = {.allocator = &world->allocator};
    hs_buffer_format(&name, "%s/$%s", binding->name, hs_node_id(binding->program, node));
    uint32_t reference = name.failed ? HS_NONE
                         : add       ? hs_add_node_reference(world, name.text)
                                     : hs_names_find(&world->reference_names, name.text);
    hs_buffer_free(&name);
    return reference != HS_NONE ? world->references.at[reference].cell : HS_NONE;
}

void hs_count_bark(HearsayWorld *world, const HsBinding *binding, uint32_t node)
{
    uint32_t cell = bark_tally(world, binding, node, true);
    if (cell != HS_NONE) {
        world->cells.at[cell].value += world->cells.at[cell].value < INT32_MAX;
    }
}

// The lowest rank wins. INT64_MAX is for what cannot be picked.
static int64_t rank_of(HsEval *eval, uint32_t node, HsPick way, bool allow_fallback)
{
    HearsayWorld *world = eval->world;
    const HsProgram *program = eval->binding->program;
    if (hs_node_is(program, node, HS_IS_OPTION) ||
        hs_hiding(eval, node, allow_fallback) != HS_VISIBLE) {
        return INT64_MAX;
    }
    if (world->barking && world->talk.silent) {
        return 0; // For the explorer, any may be the one whose turn it is.
    }
    uint32_t tally = world->barking ? bark_tally(world, eval->binding, node, false) : HS_NONE;
    int64_t taken = hs_saturate((int64_t)world->cells.at[hs_node_cell(eval->binding, node)].value +
                                (tally != HS_NONE ? world->cells.at[tally].value : 0));
    if (way != HS_PICK_SALIENT) {
        return taken;
    }
    int64_t complexity =
        world->saliency != HEARSAY_SALIENCY_FIRST ? hs_node_extra(program, node)->complexity : 0;
    return (world->saliency <= HEARSAY_SALIENCY_LEAST_SEEN ? taken * INT32_MAX : 0) - complexity;
}

uint32_t hs_pick(HsEval *eval, uint32_t node, bool allow_fallback)
{
    const HsProgram *program = eval->binding->program;
    const uint32_t *replies = program->links.at + program->nodes.at[node].next.first;
    uint32_t count = program->nodes.at[node].next.count;
    HsPick way = hs_node_extra(program, node)->pick;
    int64_t best = INT64_MAX;
    int32_t ties = 0;
    for (uint32_t i = 0; i < count; i++) {
        int64_t rank = rank_of(eval, replies[i], way, allow_fallback);
        ties = rank < best ? 1 : ties + (rank == best);
        best = rank < best ? rank : best;
    }
    int32_t skip = 0;
    bool by_dice = (eval->world->barking && eval->world->talk.silent) || way == HS_PICK_RANDOM ||
                   (way == HS_PICK_SALIENT && eval->world->saliency == HEARSAY_SALIENCY_RANDOM);
    if (by_dice && best != INT64_MAX && ties > 1 && eval->error == NULL) {
        int32_t site = (int32_t)(hs_hash_string(hs_node_id(program, node)) & INT32_MAX);
        eval->error =
            hs_draw(eval->world, eval->talk, (HsDrawRequest){site, 0, ties - 1, eval->peek}, &skip);
    }
    for (uint32_t i = 0; best != INT64_MAX && i < count; i++) {
        if (rank_of(eval, replies[i], way, allow_fallback) == best && skip-- == 0) {
            return replies[i];
        }
    }
    return HS_NONE;
}

void hearsay_set_saliency(HearsayWorld *world, HearsaySaliency saliency)
{
    world->saliency = saliency <= HEARSAY_SALIENCY_FIRST ? saliency : HEARSAY_SALIENCY_RANDOM;
}
