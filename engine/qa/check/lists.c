#include "qa/check/lists.h"

#include "qa/describe.h"

#include <string.h>

enum {
    MAY_OFFER = 1 << 0,           // It can yield an option.
    MAY_REPLY = 1 << 1,           // It can yield something else.
    REPLIES = 1 << 2,             // It always does.
    REPLIES_AS_FALLBACK = 1 << 3, // It always does once fallbacks are allowed.
    MEETS_LOOP = 1 << 4,          // Then what it yields depends on the path, and nothing is sure.
    OPEN = 1 << 5,                // It is on the search's path.
    DONE = 1 << 6,
    REPORTED = 1 << 7,
    MOST_LOOP_NAMES = 8,
};

typedef struct {
    uint32_t node, position;
} Frame;

typedef struct {
    HsChecker *checker;
    const HsProgram *config;
    uint8_t *yields; // For each node.
    bool *listed;    // Likewise: some list names it.
    Frame *path;
    uint32_t *depths; // For each open node, where it is in `path`.
    uint32_t depth;
} Lists;

static bool is_unconditional(const Lists *lists, uint32_t node)
{
    const HsNode *at = &lists->config->nodes.at[node];
    if ((at->traits & (HS_IS_ONCE | HS_HAS_CHECK)) ||
        hs_node_is(lists->config, node, HS_IS_BROKEN)) {
        return false;
    }
    if (at->condition == HS_NONE) {
        return true;
    }
    HsExpr condition = lists->config->code.exprs.at[at->condition];
    return condition.op == HS_CONSTANT && condition.a != 0;
}

static bool is_see_through(const Lists *lists, uint32_t node)
{
    return lists->config->nodes.at[node].traits & HS_IS_TRANSPARENT;
}

// `inner` is what the node's own list yields, if it is see-through.
static void sum_up(Lists *lists, uint32_t node, unsigned inner)
{
    uint32_t traits = lists->config->nodes.at[node].traits;
    unsigned yields = traits & HS_IS_OPTION ? MAY_OFFER : MAY_REPLY | REPLIES | REPLIES_AS_FALLBACK;
    yields = is_see_through(lists, node) ? inner & ~(unsigned)(OPEN | REPORTED) : yields;
    if (!is_unconditional(lists, node) || (yields & MEETS_LOOP)) {
        yields &= ~(unsigned)(REPLIES | REPLIES_AS_FALLBACK);
    }
    if (traits & HS_IS_FALLBACK) {
        yields &= ~(unsigned)REPLIES;
    }
    if (hs_node_is(lists->config, node, HS_IS_BROKEN)) {
        yields |= MAY_OFFER | MAY_REPLY;
    }
    lists->yields[node] = (uint8_t)(yields | DONE);
}

static void warn_loop(Lists *lists, uint32_t first)
{
    HsBuffer names = {0};
    for (uint32_t i = lists->depths[first]; i < lists->depth; i++) {
        if (i - lists->depths[first] == MOST_LOOP_NAMES) {
            hs_buffer_put(&names, "... -> ");
            break;
        }
        hs_buffer_format(&names, "%s -> ", hs_node_id(lists->config, lists->path[i].node));
    }
    hs_warn_node(lists->checker, lists->config, first, HS_FIELD_NEXT,
                 "a loop of silent nodes (%s%s); a loop needs a line in it", hs_buffer_text(&names),
                 hs_node_id(lists->config, first));
    hs_buffer_free(&names);
}

static void visit(Lists *lists, uint32_t node)
{
    uint8_t *yields = &lists->yields[node];
    if ((*yields & (OPEN | REPORTED)) == OPEN) {
        warn_loop(lists, node);
        *yields |= REPORTED | MEETS_LOOP;
    } else if (*yields == 0 && is_see_through(lists, node)) {
        *yields = OPEN;
        lists->depths[node] = lists->depth;
        lists->path[lists->depth++] = (Frame){node, 0};
    } else if (*yields == 0) {
        sum_up(lists, node, 0);
    }
}

// Depth first, on a stack of its own: a chain of silent nodes can be as long as the config.
static void search_from(Lists *lists, uint32_t start)
{
    const HsProgram *config = lists->config;
    for (visit(lists, start); lists->depth > 0;) {
        Frame *frame = &lists->path[lists->depth - 1];
        HsList list = config->nodes.at[frame->node].next;
        if (frame->position < list.count) {
            visit(lists, config->links.at[list.first + frame->position++]);
            continue;
        }
        unsigned inner = 0;
        for (uint32_t i = 0; i < list.count; i++) {
            inner |= lists->yields[config->links.at[list.first + i]];
        }
        sum_up(lists, frame->node, inner);
        lists->depth--;
    }
}

// A silent node with a condition often picks one menu of several, so it does not count.
static bool stands_for_options(const Lists *lists, uint32_t node)
{
    return (lists->yields[node] & (MAY_OFFER | MAY_REPLY)) == MAY_OFFER &&
           (!is_see_through(lists, node) || is_unconditional(lists, node));
}

static void check_between(const Lists *lists, uint32_t owner, HsField field, HsList list)
{
    const uint32_t *items = &lists->config->links.at[list.first];
    uint32_t end = list.count;
    while (end > 0 && !stands_for_options(lists, items[end - 1])) {
        end--;
    }
    bool after_option = false;
    for (uint32_t i = 0; i < end; i++) {
        if (after_option && (lists->yields[items[i]] & (MAY_OFFER | MAY_REPLY)) == MAY_REPLY) {
            hs_warn_node(lists->checker, lists->config, owner, field,
                         "reply '%s' is listed between options; put it before them to come "
                         "first, or after them for when they run out",
                         hs_node_id(lists->config, items[i]));
        }
        after_option |= stands_for_options(lists, items[i]);
    }
}

static void check_shadowed(const Lists *lists, uint32_t owner, HsField field, HsList list)
{
    const HsProgram *config = lists->config;
    uint32_t winner = HS_NONE;
    uint32_t fallback_winner = HS_NONE;
    // An option comes before the winner, so later ones may join its menu. It may stand in a list
    // that sees through to this one.
    bool menu_possible = is_see_through(lists, owner) && lists->listed[owner];
    for (uint32_t i = 0; i < list.count; i++) {
        uint32_t node = config->links.at[list.first + i];
        unsigned yields = lists->yields[node];
        if (hs_node_is(config, node, HS_WAITS) && !menu_possible) { // It is not looked through.
            yields = MAY_REPLY |
                     (is_unconditional(lists, node) && !hs_node_is(config, node, HS_IS_FALLBACK)
                          ? REPLIES
                          : 0);
        }
        bool is_fallback = config->nodes.at[node].traits & HS_IS_FALLBACK;
        uint32_t ahead = winner == HS_NONE && is_fallback ? fallback_winner : winner;
        bool offers = yields & MAY_OFFER;
        if (ahead == HS_NONE || (offers && menu_possible)) {
            menu_possible |= offers;
            winner = winner == HS_NONE && (yields & REPLIES) ? node : winner;
            if (fallback_winner == HS_NONE && (yields & REPLIES_AS_FALLBACK)) {
                fallback_winner = node;
            }
        } else if (ahead != node) {
            hs_warn_node(lists->checker, config, owner, field,
                         "%s '%s' can never %s: '%s' comes before it and is unconditional",
                         offers && !is_see_through(lists, node) ? "option" : "reply",
                         hs_node_id(config, node), offers ? "be offered" : "win",
                         hs_node_id(config, ahead));
        }
    }
}

static bool has_field(const HsProgram *config, uint32_t node, HsField field)
{
    HsPlace key = hs_node_place(config, node, HS_FIELD_ID);
    HsPlace place = hs_node_place(config, node, field);
    return place.line != key.line || place.column != key.column;
}

static bool is_own_line(const HsProgram *config, uint32_t node)
{
    const HsNode *at = &config->nodes.at[node];
    return at->speaker == 0 && (at->traits & (HS_IS_LINE | HS_IS_OPTION)) == HS_IS_LINE;
}

// With no `accept` a line is the character's. That is seldom meant if it has a menu label, or if it
// is a question that the character then answers.
static bool reads_like_an_option(const HsProgram *config, uint32_t node)
{
    if (!is_own_line(config, node) || hs_node_is(config, node, HS_IS_BROKEN) ||
        has_field(config, node, HS_FIELD_ACCEPT) || has_field(config, node, HS_FIELD_OPTION)) {
        return false;
    }
    const char *words = hs_node_words(config, node);
    const char *mark = strrchr(words, '?');
    mark = mark != NULL ? mark + 1 : strstr(words, "？") != NULL ? strstr(words, "？") + 3 : NULL;
    HsList next = config->nodes.at[node].next;
    bool is_answered = next.count > 0 && is_own_line(config, config->links.at[next.first]);
    return hs_node_label(config, node)[0] != '\0' ||
           (mark != NULL && mark[strspn(mark, "!\"') ")] == '\0' && is_answered);
}

// Between options, or unconditional and before them, such a line has a warning already.
static void check_forgotten_accept(const Lists *lists, HsList list)
{
    const uint32_t *items = &lists->config->links.at[list.first];
    uint32_t first = HS_NONE;
    uint32_t last = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        if (hs_node_is(lists->config, items[i], HS_IS_OPTION)) {
            first = first == HS_NONE ? i : first;
            last = i;
        }
    }
    for (uint32_t i = 0; first != HS_NONE && i < list.count; i++) {
        if ((i < first || i > last) && !is_unconditional(lists, items[i]) &&
            reads_like_an_option(lists->config, items[i])) {
            hs_warn_node(
                lists->checker, lists->config, items[i], HS_FIELD_ID,
                "it reads like an option and is listed with options, so it may lack "
                "\"accept\": \"HERO\"; if the character says it, write \"accept\": \"SELF\"");
        }
    }
}

static void check_list(const Lists *lists, uint32_t owner, HsField field, HsList list)
{
    bool picks = field == HS_FIELD_NEXT && hs_node_is(lists->config, owner, HS_PICKS);
    uint32_t replies = 0;
    for (uint32_t i = 0; picks && i < list.count; i++) {
        replies +=
            !hs_node_is(lists->config, lists->config->links.at[list.first + i], HS_IS_OPTION);
    }
    if (picks && replies == 0) {
        hs_warn_node(lists->checker, lists->config, owner, HS_FIELD_PICK,
                     "'pick' chooses among replies, but 'nextItems' has none");
    }
    if (list.count > 1 && !picks) {
        check_between(lists, owner, field, list);
        check_shadowed(lists, owner, field, list);
        check_forgotten_accept(lists, list);
    }
}

void hs_check_lists(HsChecker *checker, const HsProgram *config)
{
    uint32_t count = config->nodes.count;
    Lists lists = {.checker = checker,
                   .config = config,
                   .yields = hs_checker_alloc(checker, count, sizeof *lists.yields),
                   .listed = hs_checker_alloc(checker, count, sizeof *lists.listed),
                   .path = hs_checker_alloc(checker, count, sizeof *lists.path),
                   .depths = hs_checker_alloc(checker, count, sizeof *lists.depths)};
    if (lists.yields == NULL || lists.listed == NULL || lists.path == NULL ||
        lists.depths == NULL) {
        return;
    }
    for (uint32_t i = 0; i < config->links.count; i++) {
        lists.listed[config->links.at[i]] = true;
    }
    for (uint32_t node = 0; node < count; node++) {
        search_from(&lists, node);
    }
    for (uint32_t node = 0; node < count; node++) {
        check_list(&lists, node, HS_FIELD_NEXT, config->nodes.at[node].next);
        check_list(&lists, node, HS_FIELD_CHECK, hs_fail_list(config, node));
    }
}
