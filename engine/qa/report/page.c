#include "qa/report/page.h"

#include "base/text.h"
#include "qa/describe.h"
#include "qa/markup.h"
#include "qa/survey.h"

#include <stdlib.h>
#include <string.h>

void hs_page_put(HsPage *page, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    uint64_t number = 0;
    for (const char *mark; (mark = strchr(format, '%')) != NULL; format = mark + 2) {
        hs_buffer_add(page->out, format, (size_t)(mark - format));
        if (mark[1] == 's') {
            hs_put_html(page->out, va_arg(args, const char *));
        } else if (mark[1] == 'd') {
            hs_buffer_format(page->out, "%d", va_arg(args, int));
        } else if (mark[1] == 'u' || mark[1] == 'U') {
            number = mark[1] == 'u' ? (uint64_t)va_arg(args, uint32_t) : va_arg(args, uint64_t);
            hs_buffer_format(page->out, "%llu", (unsigned long long)number);
        } else if (mark[1] == 'p') {
            hs_buffer_put(page->out, number == 1 ? "" : "s");
        } else {
            hs_buffer_char(page->out, '%');
        }
    }
    hs_buffer_put(page->out, format);
    va_end(args);
}

void hs_page_node_link(HsPage *page, const HsProgram *config, uint32_t node)
{
    hs_page_put(page, "<a class=id href=\"#n%u-%u\">%s/%s</a>",
                hs_program_number(page->world, config), node, config->name,
                hs_node_id(config, node));
}

void hs_page_place(HsPage *page, HsPlace place)
{
    if (place.file != NULL && place.line > 0) {
        hs_page_put(page, "<span class=place>%s:%d</span>",
                    hs_path_in_story(page->input.story, place.file), place.line);
    }
}

void hs_page_route(HsPage *page, HsSteps route)
{
    hs_page_put(page, "<pre class=route>");
    for (uint32_t i = 0; i < route.count; i++) {
        hs_page_put(page, "%s\n", route.steps[i]);
    }
    hs_page_put(page, "%s</pre>", route.count == 0 ? "# a new game, before any step" : "");
}

void hs_page_share(HsPage *page, uint32_t part, uint32_t whole)
{
    hs_page_put(page, "<span class=\"bar%s\"><i style=\"width:%U%%\"></i></span> %u of %u",
                part == whole ? " full" : "", whole > 0 ? (uint64_t)part * 100 / whole : 100, part,
                whole);
}

void hs_page_speaker(HsPage *page, const char *speaker)
{
    int hue = hs_speaker_hue(page->world, speaker);
    hs_page_put(page, "<span class=\"who%s\" style=\"--hue:%d\">%s</span>", hue < 0 ? " grey" : "",
                hue, speaker);
}

const uint32_t *hs_page_sort(HsPage *page, const HsNames *names)
{
    size_t count = names->list.count;
    const char **sorted = hs_arena_alloc(&page->arena, count + 1, sizeof *sorted);
    uint32_t *order = hs_arena_alloc(&page->arena, count + 1, sizeof *order);
    if (sorted == NULL || order == NULL) {
        page->out->failed = true;
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        sorted[i] = names->list.at[i];
    }
    hs_sort_strings(sorted, count);
    for (uint32_t i = 0; i < count; i++) {
        order[i] = hs_names_find(names, sorted[i]);
    }
    return order;
}
