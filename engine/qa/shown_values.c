#include "qa/shown_values.h"

#include "program/phrase.h"

typedef struct {
    const HsStory *story;
    bool *shown; // For each of the world's flags.
    bool grew;
    HsValueVisitor *visit; // NULL while `shown` is being worked out.
    void *user;
} Search;

static void show_flag(Search *search, const HsBinding *binding, uint32_t expr)
{
    HsExpr leaf = binding->program->code.exprs.at[expr];
    if (leaf.op == HS_FLAG && leaf.type == HEARSAY_STRING) {
        uint32_t flag = hs_flag_of_symbol(search->story->world, binding, (uint32_t)leaf.a);
        search->grew |= !search->shown[flag];
        search->shown[flag] = true;
    }
}

static void note_text(Search *search, const HsBinding *binding, HsOriginal text)
{
    for (const HsPiece *piece = text.pieces; piece != NULL && !piece->last; piece++) {
        if (piece->value != HS_NONE && !hs_is_property(&text, text.text, piece->start)) {
            show_flag(search, binding, piece->value);
        }
    }
}

static void follow_command(Search *search, const HsBinding *binding, uint32_t node,
                           const HsCommand *command)
{
    const HearsayWorld *world = search->story->world;
    const HsProgram *config = binding->program;
    if (command->verb != HS_SET ||
        !search->shown[hs_flag_of_symbol(world, binding, (uint32_t)command->target)]) {
        return;
    }
    show_flag(search, binding, command->value);
    HsExpr value = config->code.exprs.at[command->value];
    if (value.op == HS_STRING && search->visit != NULL) {
        search->visit(search->user, hs_program_string(config, (uint32_t)value.a),
                      config->flag_names.list.at[command->target],
                      hs_node_place(config, node, HS_FIELD_COMMANDS));
    }
}

static void search_bindings(Search *search)
{
    const HearsayWorld *world = search->story->world;
    for (uint32_t b = 0; b < hs_binding_count(world); b++) {
        const HsBinding *binding = hs_binding_at(world, b);
        const HsProgram *config = binding->program;
        for (uint32_t node = 0; node < config->nodes.count; node++) {
            note_text(search, binding, hs_original(config, node, false));
            note_text(search, binding, hs_original(config, node, true));
            for (uint32_t i = config->nodes.at[node].commands; i != HS_NONE;) {
                follow_command(search, binding, node, &config->code.commands.at[i]);
                i = config->code.commands.at[i].last ? HS_NONE : i + 1;
            }
        }
    }
}

static void visit_given_values(const Search *search)
{
    const HsStory *story = search->story;
    for (uint32_t i = 0; i < hs_flag_count(story->world); i++) {
        HsFlagInfo flag = hs_flag_info(story->world, i);
        if (search->shown[i] && flag.start.type == HEARSAY_STRING) {
            search->visit(search->user, flag.start.string, flag.name, flag.place);
        }
    }
    for (uint32_t i = 0; i < story->host_flags.count; i++) {
        const HsHostFlag *host = &story->host_flags.at[i];
        uint32_t flag = hs_find_flag(story->world, host->name);
        for (uint32_t k = 0; flag != HS_NONE && search->shown[flag] && k < host->values.count;
             k++) {
            if (host->values.at[k].type == HEARSAY_STRING) {
                search->visit(search->user, host->values.at[k].string, host->name, host->place);
            }
        }
    }
}

bool hs_each_shown_value(const HsStory *story, HsValueVisitor *visit, void *user)
{
    enum { MOST_COPIES_FOLLOWED = 16 };
    Search search = {.story = story,
                     .shown = hs_alloc(NULL, (size_t)hs_flag_count(story->world) + 1, sizeof(bool)),
                     .grew = true,
                     .user = user};
    if (search.shown == NULL) {
        return false;
    }
    int passes = 0;
    for (; search.grew && passes <= MOST_COPIES_FOLLOWED; passes++) {
        search.grew = false;
        search_bindings(&search);
    }
    if (passes > 1) {
        search.visit = visit;
        visit_given_values(&search);
        search_bindings(&search);
    }
    hs_free(NULL, search.shown);
    return true;
}
