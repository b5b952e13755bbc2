#include "qa/check/waiting.h"

#include "qa/describe.h"

#include <string.h>

typedef struct {
    const HsChecker *checker;
    const HsProgram *config;
    const char *flag; // The first that only the host can have set.
} Search;

static bool is_set_by_host(const HsChecker *checker, const char *name)
{
    uint32_t flag = hs_find_flag(checker->world, name);
    bool set_in_talk = false;
    for (const HsFlagUse *use = hs_first_use(checker->usage, flag); use != NULL;
         use = hs_next_use(checker->usage, use)) {
        set_in_talk |= use->sets && use->config != NULL;
    }
    for (uint32_t i = 0; i < checker->story->host_flags.count; i++) {
        set_in_talk &= strcmp(checker->story->host_flags.at[i].name, name) != 0;
    }
    return flag != HS_NONE && !set_in_talk;
}

static void note_read(void *user, HsExpr leaf, HsField field, bool writes)
{
    Search *search = user;
    (void)field, (void)writes;
    const char *name = leaf.op == HS_FLAG ? search->config->flag_names.list.at[leaf.a] : NULL;
    if (search->flag == NULL && name != NULL && is_set_by_host(search->checker, name)) {
        search->flag = name;
    }
}

// Looks at the conditions in the node's list, and in those that a look-ahead reads behind it.
static void search_list(Search *search, uint32_t node, int depth)
{
    const HsProgram *config = search->config;
    HsList list = config->nodes.at[node].next;
    for (uint32_t i = 0; i < list.count; i++) {
        uint32_t next = config->links.at[list.first + i];
        hs_visit_expr(config, config->nodes.at[next].condition, HS_FIELD_CONDITION, note_read,
                      search);
        hs_visit_expr(config, hs_node_extra(config, next)->enabled_if, HS_FIELD_ENABLED_IF,
                      note_read, search);
        if (depth > 0 && list.count == 1 && hs_node_is(config, next, HS_IS_TRANSPARENT)) {
            search_list(search, next, depth - 1);
        }
    }
}

// The name of its first event, or NULL.
static const char *first_event(const HsProgram *config, uint32_t node)
{
    const HsCommand *commands = config->code.commands.at;
    for (uint32_t i = config->nodes.at[node].commands; i != HS_NONE;
         i = commands[i].last ? HS_NONE : i + 1) {
        if (commands[i].verb == HS_EMIT) {
            return hs_program_string(config, (uint32_t)commands[i].target);
        }
    }
    return NULL;
}

// Marks the transparent nodes of a list that is read by a look-ahead, and those behind them.
static void mark_looked_through(const HsProgram *config, HsList list, bool *marked, uint32_t *stack)
{
    for (uint32_t depth = 0;; list = config->nodes.at[stack[--depth]].next) {
        for (uint32_t i = 0; i < list.count; i++) {
            uint32_t node = config->links.at[list.first + i];
            if (!marked[node] && hs_node_is(config, node, HS_IS_TRANSPARENT)) {
                marked[node] = true;
                stack[depth++] = node;
            }
        }
        if (depth == 0) {
            return;
        }
    }
}

void hs_check_early_decisions(HsChecker *checker, const HsProgram *config)
{
    enum { FARTHEST = 8 };
    uint32_t count = config->has_markup ? 0 : config->nodes.count;
    bool *marked = hs_checker_alloc(checker, count, sizeof *marked);
    uint32_t *stack = hs_checker_alloc(checker, count, sizeof *stack);
    for (uint32_t i = 0; marked != NULL && stack != NULL && i < 2 * count; i++) {
        HsList list = i % 2 == 0 ? config->nodes.at[i / 2].next : hs_fail_list(config, i / 2);
        if (list.count > 1) { // A lone silent node is entered, not looked through.
            mark_looked_through(config, list, marked, stack);
        }
    }
    for (uint32_t node = 0; marked != NULL && node < count; node++) {
        const char *event = marked[node] ? first_event(config, node) : NULL;
        Search search = {checker, config, NULL};
        if (event != NULL) {
            search_list(&search, node, FARTHEST);
        }
        if (search.flag != NULL) {
            hs_warn_node(checker, config, node, HS_FIELD_COMMANDS,
                         "what follows is decided by '%s' before the host hears '%s', since this "
                         "silent node is looked through; "
                         "add \"$format\": 2, where the talk waits for the event",
                         search.flag, event);
        }
    }
}
