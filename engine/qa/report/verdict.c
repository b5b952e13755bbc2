#include "qa/report/verdict.h"

#include "qa/explore/routes.h"
#include "qa/explore/unreached.h"

enum { MOST_UNREACHED_LISTED = 500, MOST_STEPS_TO_FAULTS = 200000 };

static void put_undecided(HsPage *page)
{
    const HsExploration *exploration = page->input.exploration;
    hs_page_put(page, "<p>All is decided but %u question%p:</p>\n<ul>",
                exploration->undecided.count);
    for (uint32_t i = 0; i < exploration->undecided.count && i < MOST_UNREACHED_LISTED; i++) {
        const HsUndecided *question = &exploration->undecided.at[i];
        hs_page_put(page, "<li>%s ", hs_question_text(question));
        if (question->config != NULL) {
            hs_page_node_link(page, question->config, question->node);
        }
        hs_page_put(page, question->rule != NULL ? "<code>%s</code>" : "", question->rule);
        hs_page_put(page, " (%s)</li>", question->cause);
    }
    hs_page_put(page, "</ul>\n");
}

static void put_limit(HsPage *page)
{
    const HsExploration *exploration = page->input.exploration;
    if (exploration->by_prover && exploration->undecided.count > 0) {
        put_undecided(page);
        return;
    }
    hs_page_put(page,
                "<p>The search hit its limit of %s after %U state%p, so nothing is proven and "
                "there may be faults that it did not meet.",
                exploration->limit != NULL ? exploration->limit : "states", exploration->states);
    if (exploration->growing != NULL) {
        hs_page_put(page, " What kept growing was <code>%s</code>.", exploration->growing);
    }
    hs_page_put(page, "</p>\n");
}

static void put_headline(HsPage *page)
{
    const HsExploration *exploration = page->input.exploration;
    uint32_t faults = page->total.faults;
    uint32_t unreached = exploration->complete ? page->total.unreached : 0;
    if (faults + unreached > 0) {
        hs_page_put(page, "<section class=\"verdict bad\"><h2>");
        hs_page_put(page, faults > 0 ? "%u fault%p" : "", faults);
        hs_page_put(page, faults > 0 && unreached > 0 ? ", and " : "");
        hs_page_put(page, unreached > 0 ? "%u node%p that no player can reach" : "", unreached);
        hs_page_put(page, "</h2>\n");
    } else if (exploration->complete) {
        hs_page_put(page, "<section class=\"verdict good\"><h2>Proven: no faults, and every node "
                          "can be reached</h2>\n");
    } else {
        hs_page_put(page, "<section class=\"verdict unsure\"><h2>Undecided: no fault so far, but "
                          "the search is incomplete</h2>\n");
    }
}

static void put_verdict(HsPage *page)
{
    const HsExploration *exploration = page->input.exploration;
    put_headline(page);
    if (exploration->complete && exploration->by_prover) {
        hs_page_put(
            page,
            "<p>Every line, ending and kind of fault was decided, for every choice, both "
            "sides of every roll and every order of talks. Routes may not be the shortest.</p>\n");
    } else if (exploration->complete) {
        hs_page_put(page,
                    "<p>The search was complete: every choice, both sides of every roll and every "
                    "order of talks, in %U state%p.</p>\n",
                    exploration->states);
    } else {
        put_limit(page);
    }
    for (int kind = 0; kind < HS_FAULT_KINDS; kind++) {
        hs_page_put(
            page, exploration->may_have_more[kind] ? "<p>Other nodes may have a %s too.</p>\n" : "",
            hs_fault_name((HsFaultKind)kind));
    }
    hs_page_put(page, exploration->lock_may_be_late
                          ? "<p>The soft lock may begin earlier on its route.</p>\n"
                          : "");
    for (uint32_t i = 0; i < exploration->rewards.count; i++) {
        hs_page_put(page, "<p><code>%s</code> can be raised without limit, by repeating ",
                    exploration->rewards.at[i].flag);
        hs_page_node_link(page, exploration->rewards.at[i].config, exploration->rewards.at[i].node);
        hs_page_put(page, ".</p>\n");
    }
    for (uint32_t i = 0; i < exploration->assumes.count; i++) {
        hs_page_put(page, i == 0 ? "<p>It takes on trust:</p>\n<ul>" : "");
        hs_page_put(page, "<li>%s</li>", exploration->assumes.at[i]);
    }
    hs_page_put(page, exploration->assumes.count > 0 ? "</ul></section>\n" : "</section>\n");
}

static void put_figures(HsPage *page)
{
    const HsTally *total = &page->total;
    const HsPlayed *played = page->input.played;
    hs_page_put(page, "<div class=figures>\n<p><b>%u</b>line%p</p><p><b>%U</b>word%p</p>",
                total->lines, total->words);
    hs_page_put(page, "<p><b>%u</b>ending%p reached</p>", page->input.exploration->endings.count);
    hs_page_put(page, "<p><b>%u<small> / %u</small></b>nodes reached</p>",
                total->nodes - total->unreached, total->nodes);
    if (played->files > 0) {
        hs_page_put(page, "<p><b>%u<small> / %u</small></b>seen by testers, in %u file%p</p>",
                    total->seen, total->seeable, played->files);
    }
    hs_page_put(page, "</div>\n");
}

static void put_fault(HsPage *page, const HsFault *fault, bool with_route)
{
    hs_page_put(page, "<article class=\"card fault\"><h3><span class=\"mark bad\">%s</span> ",
                hs_fault_name(fault->kind));
    if (fault->config != NULL) {
        hs_page_node_link(page, fault->config, fault->node);
        hs_page_put(page, "</h3>");
        hs_page_place(page, hs_node_place(fault->config, fault->node, HS_FIELD_ID));
        const char *words = hs_node_words(fault->config, fault->node);
        hs_page_put(page, words[0] != '\0' ? "<blockquote>%s</blockquote>" : "", words);
    } else {
        hs_page_put(page, "at the start</h3>");
    }
    hs_page_put(page, "<p>%s It shows after %u step%p.</p>", hs_fault_meaning(fault->kind),
                fault->route.count);
    hs_page_put(page, fault->rule != NULL ? "<p><code>%s</code></p>" : "", fault->rule);
    hs_page_put(page, fault->detail != NULL ? "<p><code>%s</code></p>" : "", fault->detail);
    if (fault->culprit_config != NULL) {
        hs_page_put(page, "<p>Broken by ");
        hs_page_node_link(page, fault->culprit_config, fault->culprit);
        hs_page_put(page, ".</p>");
    }
    if (with_route) {
        hs_page_route(page, hs_fault_route(page->input.exploration, fault));
    } else {
        hs_page_put(page, "<p class=hint><code>hearsay explore</code> prints the route.</p>");
    }
    hs_page_put(page, "</article>\n");
}

static void put_faults(HsPage *page)
{
    const HsExploration *exploration = page->input.exploration;
    hs_page_put(page, "<section id=faults><h2>Faults</h2>\n<p class=hint>");
    if (exploration->faults.count == 0) {
        hs_page_put(page, "No dead end, trap, soft lock, broken rule or run-time error%s.",
                    exploration->complete ? "" : " was met before the search stopped");
    } else {
        hs_page_put(page, "One click selects a route. Paste it into a file, and <code>hearsay "
                          "play PATH --route FILE</code> replays it.");
    }
    hs_page_put(page, "</p>\n<div class=cards>\n");
    uint64_t steps = 0;
    for (uint32_t i = 0; i < exploration->faults.count; i++) {
        put_fault(page, &exploration->faults.at[i], steps < MOST_STEPS_TO_FAULTS);
        steps += exploration->faults.at[i].route.count;
    }
    hs_page_put(page, "</div></section>\n");
}

static void put_cut_offs(HsPage *page)
{
    HsCutOffs list = {0};
    bool listed = hs_list_cut_offs(page->input.exploration, &list);
    for (uint32_t i = 0; listed && i < list.count && i < MOST_UNREACHED_LISTED; i++) {
        const HsCutOff *gate = &list.at[i];
        const char *words = hs_node_words(gate->config, gate->node);
        hs_page_put(page, "<tr><td class=key>");
        hs_page_node_link(page, gate->config, gate->node);
        hs_page_put(page, "</td><td class=said>%s<p class=hint>%s",
                    words[0] != '\0' ? words : hs_node_label(gate->config, gate->node), gate->why);
        hs_page_put(page, gate->behind > 0 ? "; that cuts off %u more node%p" : "", gate->behind);
        hs_page_put(page, gate->hint[0] != '\0' ? "<br>%s" : "", gate->hint);
        hs_page_put(page, "</p></td><td class=end>");
        hs_page_place(page, gate->place);
        hs_page_put(page, "</td></tr>\n");
    }
    hs_page_put(page, list.count > MOST_UNREACHED_LISTED
                          ? "<tr><td colspan=3>The rest are marked in the script below.</td></tr>\n"
                          : "");
    hs_free(NULL, list.at);
}

static void put_unreached(HsPage *page)
{
    bool complete = page->input.exploration->complete;
    hs_page_put(page, "<section id=unreached><h2>%s</h2>\n<p class=hint>%s</p>\n<table>\n",
                complete ? "Unreached" : "Not reached yet",
                complete
                    ? "No way of playing leads to these."
                    : "The search stopped before it came to these. Players may yet reach them.");
    uint32_t listed = 0;
    put_cut_offs(page);
    for (uint32_t i = 0; i < hs_program_count(page->world); i++) {
        const HsProgram *config = hs_program_at(page->world, i);
        for (uint32_t node = 0; node < config->nodes.count; node++) {
            if ((page->chapters[i].marks[node] & HS_MARK_NOT_FOUND) &&
                listed++ < MOST_UNREACHED_LISTED) {
                hs_page_put(page, "<tr><td class=key>");
                hs_page_node_link(page, config, node);
                const char *words = hs_node_words(config, node);
                hs_page_put(page, "</td><td class=said>%s</td><td class=end>",
                            words[0] != '\0' ? words : hs_node_label(config, node));
                hs_page_place(page, hs_node_place(config, node, HS_FIELD_ID));
                hs_page_put(page, "</td></tr>\n");
            }
        }
    }
    hs_page_put(page, "</table>\n");
    if (listed > MOST_UNREACHED_LISTED) {
        hs_page_put(page, "<p class=hint>And %u more.</p>\n", listed - MOST_UNREACHED_LISTED);
    }
    hs_page_put(page, "</section>\n");
}

static void put_ending(HsPage *page, const char *name, const HsSteps *route)
{
    const cJSON *endings = hs_json_get(page->input.story->game, "endings");
    const char *title = hs_json_string(hs_json_get(hs_json_get(endings, name), "title"));
    hs_page_put(page, "<article class=card><h3>%s</h3>", title != NULL ? title : name);
    hs_page_put(page, title != NULL ? "<span class=place>%s</span>" : "", name);
    if (route != NULL) {
        hs_page_put(page, "<p>Reached in %u step%p.</p>", route->count);
        hs_page_route(page, *route);
    } else if (page->input.exploration->complete) {
        hs_page_put(page, "<p><span class=\"mark bad\">unreached</span></p>");
    } else {
        hs_page_put(page, "<p><span class=\"mark unsure\">not reached yet</span></p>");
    }
    hs_page_put(page, "</article>\n");
}

// Whether the name is new to `names`.
static bool add_new_name(HsPage *page, HsNames *names, const char *name)
{
    uint32_t count = names->list.count;
    uint32_t number = hs_names_add(names, name);
    page->out->failed |= number == HS_NONE;
    return number == count;
}

static void put_endings(HsPage *page)
{
    const HsExploration *exploration = page->input.exploration;
    HsNames names = {0};
    hs_page_put(page, "<section id=endings><h2>Endings</h2>\n<div class=cards>\n");
    for (uint32_t i = 0; i < exploration->endings.count; i++) {
        const HsEndingRoute *ending = &exploration->endings.at[i];
        add_new_name(page, &names, ending->name);
        put_ending(page, ending->name, &ending->route);
    }
    for (uint32_t i = 0; i < hs_program_count(page->world); i++) {
        const HsProgram *config = hs_program_at(page->world, i);
        for (uint32_t extra = 0; extra < config->extras.count; extra++) {
            const char *name = hs_program_string(config, config->extras.at[extra].ending);
            if (name[0] != '\0' && add_new_name(page, &names, name)) {
                put_ending(page, name, NULL);
            }
        }
    }
    hs_page_put(page, "</div>\n");
    hs_page_put(page, names.list.count == 0 ? "<p class=hint>No node has an ending.</p>\n" : "");
    hs_page_put(page, "</section>\n");
    hs_names_free(&names);
}

void hs_page_verdict(HsPage *page)
{
    put_verdict(page);
    put_figures(page);
    put_faults(page);
    if (page->total.unreached > 0) {
        put_unreached(page);
    }
    put_endings(page);
}
