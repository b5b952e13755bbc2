#include "qa/report/report.h"

#include "base/path.h"
#include "qa/report/chapter.h"
#include "qa/report/tables.h"
#include "qa/report/tally.h"
#include "qa/report/verdict.h"

enum { MOST_ROWS = 50000, MOST_ROUTE_STEPS = 1000000 };

// The bytes of style.css, from the build. The style sheet also does the filtering and zooming.
static const unsigned char style_sheet[] = {
#include "style.css.inc"
};

static const char *story_name(const HsStory *story)
{
    if (story->title != NULL) {
        return story->title;
    }
    return story->files.count > 0 ? hs_path_name(story->files.at[0].path) : "Story";
}

static void put_entry(HsPage *page, const char *anchor, const char *name, uint32_t count, bool bad)
{
    hs_page_put(page, "<a href=\"#%s\">%s<b class=%s>%u</b></a>\n", anchor, name,
                bad ? "bad" : "count", count);
}

static void put_filter(HsPage *page)
{
    bool wrong = page->total.faults + page->total.unreached > 0;
    bool played = page->input.played->files > 0;
    if (wrong || played) {
        hs_page_put(page,
                    "<p>List</p>\n<label><input type=radio name=show checked> All nodes</label>\n");
    }
    if (wrong) {
        hs_page_put(
            page,
            "<label><input type=radio name=show id=only-wrong> At fault or not reached</label>\n");
    }
    if (played) {
        hs_page_put(
            page,
            "<label><input type=radio name=show id=only-untested> Not seen by testers</label>\n");
    }
}

static void put_navigation(HsPage *page)
{
    const HsExploration *exploration = page->input.exploration;
    const HsProblems *problems = page->input.problems;
    uint32_t unreached = page->total.unreached;
    hs_page_put(page, "<nav><a class=home href=\"#top\">%s</a>\n", story_name(page->input.story));
    put_entry(page, "faults", "Faults", page->total.faults, page->total.faults > 0);
    if (unreached > 0) {
        put_entry(page, "unreached", exploration->complete ? "Unreached" : "Not reached yet",
                  unreached, exploration->complete);
    }
    put_entry(page, "endings", "Endings", exploration->endings.count, false);
    put_entry(page, "cast", "Cast and words", hs_program_count(page->world), false);
    put_entry(page, "flags", "Flags", hs_flag_count(page->world), false);
    put_entry(page, "problems", "Check", problems->errors + problems->warnings,
              problems->errors > 0);
    put_filter(page);
    hs_page_put(page, "<p>Characters</p>\n");
    for (uint32_t i = 0; i < hs_program_count(page->world); i++) {
        const HsProgram *config = hs_program_at(page->world, page->order[i]);
        const HsTally *tally = &page->chapters[hs_program_number(page->world, config)].tally;
        uint32_t wrong = tally->faults + (exploration->complete ? tally->unreached : 0);
        hs_page_put(page, "<a href=\"#c%u\">%s", hs_program_number(page->world, config),
                    config->name);
        hs_page_put(page, wrong > 0 ? "<b class=bad>%u</b></a>\n" : "</a>\n", wrong);
    }
    hs_page_put(page, "</nav>\n");
}

static void put_page(HsPage *page)
{
    const char *name = story_name(page->input.story);
    hs_page_put(page,
                "<!DOCTYPE html>\n<html lang=en>\n<head>\n<meta charset=utf-8>\n"
                "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
                "<meta http-equiv=Content-Security-Policy "
                "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
                "<title>%s: story report</title>\n<style>\n",
                name);
    hs_buffer_add(page->out, (const char *)style_sheet, sizeof style_sheet);
    hs_page_put(page, "</style>\n</head>\n<body>\n");
    put_navigation(page);
    hs_page_put(page, "<main>\n<header id=top><p class=over>Story report</p><h1>%s</h1></header>\n",
                name);
    hs_page_verdict(page);
    hs_page_cast(page);
    for (uint32_t i = 0; i < hs_program_count(page->world); i++) {
        hs_page_chapter(page, hs_program_at(page->world, page->order[i]));
    }
    hs_page_flags(page);
    hs_page_problems(page);
    hs_page_put(page, "<footer>Written by hearsay %s.</footer>\n</main>\n</body>\n</html>\n",
                HEARSAY_VERSION);
}

void hs_write_report(const HsReportInput *input, HsBuffer *out)
{
    HsPage page = {.input = *input,
                   .world = input->story->world,
                   .out = out,
                   .drawing_seconds = HS_DRAWING_SECONDS,
                   .rows = MOST_ROWS,
                   .route_steps = MOST_ROUTE_STEPS};
    if (hs_page_tally(&page)) {
        put_page(&page);
    } else {
        out->failed = true;
    }
    out->failed |= page.scratch.failed;
    hs_buffer_free(&page.scratch);
    hs_arena_free(&page.arena);
}
