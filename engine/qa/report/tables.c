#include "qa/report/tables.h"

#include "program/print.h"
#include "qa/cast.h"
#include "qa/describe.h"
#include "qa/survey.h"
#include "qa/words.h"

enum { MOST_FLAGS_LISTED = 20000, MOST_USES_LISTED = 200, MOST_UNKNOWN_LISTED = 20 };

static void put_tally(HsPage *page, const HsTally *tally)
{
    hs_page_put(page, "<td class=number>%u</td><td class=number>%U</td><td>", tally->lines,
                tally->words);
    hs_page_share(page, tally->nodes - tally->unreached, tally->nodes);
    if (page->input.played->files > 0) {
        hs_page_put(page, "</td><td>");
        hs_page_share(page, tally->seen, tally->seeable);
    }
    hs_page_put(page, "</td></tr>\n");
}

static void put_configs(HsPage *page)
{
    hs_page_put(page, "<table><tr><th>Character</th><th class=number>Lines</th>"
                      "<th class=number>Words</th><th>Nodes reached</th>");
    hs_page_put(page,
                page->input.played->files > 0 ? "<th>Seen by testers</th></tr>\n" : "</tr>\n");
    for (uint32_t i = 0; i < hs_program_count(page->world); i++) {
        const HsProgram *config = hs_program_at(page->world, page->order[i]);
        hs_page_put(page, "<tr><td><a href=\"#c%u\">%s</a></td>",
                    hs_program_number(page->world, config), config->name);
        put_tally(page, &page->chapters[hs_program_number(page->world, config)].tally);
    }
    hs_page_put(page, "<tr class=total><td>In all</td>");
    put_tally(page, &page->total);
    hs_page_put(page, "</table>\n");
}

typedef struct {
    HsNames names;
    HS_ARRAY(HsTally) tallies; // Numbered like `names`.
} Speakers;

static bool count_line(Speakers *speakers, const char *name, uint32_t words)
{
    uint32_t number = hs_names_add(&speakers->names, name);
    if (number == HS_NONE ||
        (number >= speakers->tallies.count && !HS_PUSH(NULL, speakers->tallies, (HsTally){0}))) {
        return false;
    }
    speakers->tallies.at[number].lines++;
    speakers->tallies.at[number].words += words;
    return true;
}

// Each entity that shares the config is credited with its lines.
static bool count_lines(const HsPage *page, const HsCast *cast, const HsProgram *config,
                        Speakers *speakers)
{
    bool good = true;
    for (uint32_t node = 0; node < config->nodes.count; node++) {
        HsVoices voices = hs_voices(cast, config, node);
        uint32_t words = hs_count_words(config, node);
        for (uint32_t i = 0; good && hs_node_is(config, node, HS_IS_LINE) && i < voices.count;
             i++) {
            good =
                count_line(speakers, hs_speaker_meant(page->input.story, voices.names[i]), words);
        }
    }
    return good;
}

static void put_speakers(HsPage *page)
{
    Speakers speakers = {0};
    HsCast cast;
    page->out->failed |= !hs_cast_build(&cast, page->input.story);
    for (uint32_t i = 0; i < hs_program_count(page->world) && !page->out->failed; i++) {
        page->out->failed = !count_lines(page, &cast, hs_program_at(page->world, i), &speakers);
    }
    hs_cast_free(&cast);
    hs_page_put(page, "<table><tr><th>Speaker</th><th class=number>Lines</th>"
                      "<th class=number>Words</th></tr>\n");
    const uint32_t *order = page->out->failed ? NULL : hs_page_sort(page, &speakers.names);
    for (uint32_t i = 0; order != NULL && i < speakers.tallies.count; i++) {
        const HsTally *tally = &speakers.tallies.at[order[i]];
        hs_page_put(page, "<tr><td>");
        hs_page_speaker(page, speakers.names.list.at[order[i]]);
        hs_page_put(page, "</td><td class=number>%u</td><td class=number>%U</td></tr>\n",
                    tally->lines, tally->words);
    }
    hs_page_put(page, "</table>\n");
    hs_names_free(&speakers.names);
    hs_free(NULL, speakers.tallies.at);
}

static void put_unknown_visits(HsPage *page)
{
    const HsNames *unknown = &page->input.played->unknown;
    if (unknown->list.count > 0) {
        hs_page_put(page, "<p class=hint>The saves also name %u node%p that the story lacks:",
                    unknown->list.count);
        for (uint32_t i = 0; i < unknown->list.count && i < MOST_UNKNOWN_LISTED; i++) {
            hs_page_put(page, " <code>%s</code>", unknown->list.at[i]);
        }
        hs_page_put(page, "%s</p>\n", unknown->list.count > MOST_UNKNOWN_LISTED ? " …" : "");
    }
}

void hs_page_cast(HsPage *page)
{
    hs_page_put(page,
                "<section id=cast><h2>Cast and words</h2>\n<p class=hint>Each Chinese or Japanese "
                "character counts as a word.%s</p>\n",
                page->input.played->files > 0
                    ? " A bark leaves no trace in a save, so it is not counted as seen or unseen."
                    : "");
    put_unknown_visits(page);
    hs_page_put(page, "<div class=pair>\n");
    put_configs(page);
    put_speakers(page);
    hs_page_put(page, "</div></section>\n");
}

static void put_uses(HsPage *page, uint32_t flag, bool sets)
{
    const HsUsage *usage = page->input.usage;
    uint32_t count = 0;
    hs_page_put(page, "<td class=uses>");
    for (const HsFlagUse *use = hs_first_use(usage, flag); use != NULL;
         use = hs_next_use(usage, use)) {
        if (use->sets != sets || ++count > MOST_USES_LISTED) {
            continue;
        }
        if (use->config != NULL) {
            hs_page_node_link(page, use->config, use->node);
            hs_page_put(page, " ");
        } else {
            hs_page_put(page, "<span title=\"%s:%d\">%s</span> ",
                        hs_path_in_story(page->input.story, use->place.file), use->place.line,
                        use->what);
        }
    }
    hs_page_put(page, count == 0 ? "<b class=\"mark unsure\">nobody</b>" : "");
    hs_page_put(page, count > MOST_USES_LISTED ? "and %u more" : "", count - MOST_USES_LISTED);
    hs_page_put(page, "</td>");
}

static void put_flag(HsPage *page, uint32_t number)
{
    HsFlagInfo flag = hs_flag_info(page->world, number);
    hs_buffer_cut(&page->scratch, 0);
    if (flag.type != HEARSAY_NONE) {
        hs_print_value(flag.start, &page->scratch);
    }
    hs_page_put(page, "<tr><td class=key><code>%s</code></td><td class=place>%s</td>", flag.name,
                hs_buffer_text(&page->scratch));
    put_uses(page, number, true);
    put_uses(page, number, false);
    hs_page_put(page, "</tr>\n");
}

void hs_page_flags(HsPage *page)
{
    uint32_t count = hs_flag_count(page->world);
    const uint32_t *order = hs_page_sort(page, hs_flag_names(page->world));
    hs_page_put(page, "<section id=flags><h2>Flags</h2>\n");
    hs_page_put(page, count == 0 ? "<p class=hint>The story has no flags.</p>\n"
                                 : "<table><tr><th>Flag</th><th>Starts</th><th>Set by</th>"
                                   "<th>Read by</th></tr>\n");
    for (uint32_t i = 0; order != NULL && i < count && i < MOST_FLAGS_LISTED; i++) {
        put_flag(page, order[i]);
    }
    hs_page_put(page, count > 0 ? "</table>\n" : "");
    if (count > MOST_FLAGS_LISTED) {
        hs_page_put(page, "<p class=hint>The page has no room for %u more flag%p.</p>\n",
                    count - MOST_FLAGS_LISTED);
    }
    hs_page_put(page, "</section>\n");
}

void hs_page_problems(HsPage *page)
{
    const HsProblems *problems = page->input.problems;
    hs_page_put(page,
                "<section id=problems><h2>Check</h2>\n<p class=hint><code>hearsay check</code> "
                "finds %u error%p and %u warning%p.</p>\n<table>\n",
                problems->errors, problems->warnings);
    for (uint32_t i = 0; i < problems->list.count; i++) {
        const HsProblem *problem = &problems->list.at[i];
        bool warning = problem->severity == HS_WARNING;
        hs_page_put(page, "<tr><td><span class=\"mark %s\">%s</span></td><td>%s</td><td class=end>",
                    warning ? "unsure" : "bad", warning ? "warning" : "error", problem->message);
        hs_page_place(page, problem->place);
        hs_page_put(page, "</td></tr>\n");
    }
    hs_page_put(page, "</table></section>\n");
}
