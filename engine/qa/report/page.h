// page.h: the report being written, and the HTML that its sections have in common.
#ifndef HS_PAGE_H
#define HS_PAGE_H

#include "qa/graph.h"
#include "qa/report/report.h"

typedef struct {
    uint32_t nodes, lines, unreached, faults;
    uint32_t seeable, seen; // Nodes that a save can record, and those that one did.
    uint64_t words;
} HsTally;

typedef struct {
    uint8_t *marks; // For each node: HS_MARK_ bits.
    HsTally tally;
    const char **entities; // Who speaks from it: the first few, of `entity_count`.
    uint32_t entity_count;
    const char *display_name; // Of the first of them, or NULL.
} HsChapter;

enum { HS_MOST_ENTITIES_NAMED = 12, HS_DRAWING_SECONDS = 10 };

typedef struct {
    HsReportInput input;
    const HearsayWorld *world;
    HsBuffer *out;
    HsBuffer scratch;
    HsArena arena;
    HsChapter *chapters;   // For each config.
    const uint32_t *order; // The configs, by name.
    HsTally total;

    // The remaining budgets, so that a huge story still gives a page that opens.
    double drawing_seconds;
    uint32_t rows, route_steps;
} HsPage;

// Like printf, but %s is escaped as HTML. It knows %s, %u (uint32_t), %U (uint64_t), %d and %%,
// and %p, which is "s" unless the last number was 1.
void hs_page_put(HsPage *page, const char *format, ...);
// A link to the node's row, reading "config/node".
void hs_page_node_link(HsPage *page, const HsProgram *config, uint32_t node);
void hs_page_place(HsPage *page, HsPlace place);
void hs_page_route(HsPage *page, HsSteps route);
// "12 of 20" and a bar.
void hs_page_share(HsPage *page, uint32_t part, uint32_t whole);
void hs_page_speaker(HsPage *page, const char *speaker);

// The numbers of `names` in alphabetical order, lasting as long as the page. NULL if out of memory.
const uint32_t *hs_page_sort(HsPage *page, const HsNames *names);

#endif
