#include "platform/text.h"

#include "base/buffer.h"
#include "base/text.h"
#include "platform/line_breaks.h"

static bool decode(HsLayout *layout, const char *text)
{
    size_t most = strlen(text);
    if (most == 0 || !HS_RESERVE(NULL, layout->letters, most) ||
        !HS_RESERVE(NULL, layout->text, most) || !HS_RESERVE(NULL, layout->levels, most) ||
        !HS_RESERVE(NULL, layout->breaks, most) || !HS_RESERVE(NULL, layout->order, most) ||
        !HS_RESERVE(NULL, layout->rows, most)) {
        return false;
    }
    for (const char *at = text; *at != '\0'; layout->letters.count++) {
        HsCharacter *letter = &layout->letters.at[layout->letters.count];
        *letter = (HsCharacter){.offset = (uint32_t)(at - text)};
        letter->character = layout->text.at[layout->letters.count] = hs_utf8_next(&at);
    }
    return true;
}

static void apply_style(HsLayout *layout, const HsStyleRange *range)
{
    const HsTextStyle *added = &range->style;
    uint32_t first = HS_LOWER_BOUND(layout->letters, offset, range->start);
    uint32_t end = HS_LOWER_BOUND(layout->letters, offset, range->end);
    for (uint32_t i = first; i < end; i++) {
        HsTextStyle *style = &layout->letters.at[i].style;
        style->bold |= added->bold;
        style->italic |= added->italic;
        style->shake |= added->shake;
        style->wave |= added->wave;
        style->colour = added->colour.a != 0 ? added->colour : style->colour;
        style->speed = added->speed != 0 ? added->speed : style->speed;
    }
    if (first < layout->letters.count) {
        HsTextStyle *style = &layout->letters.at[first].style;
        style->pause = (uint16_t)SDL_min(style->pause + added->pause, UINT16_MAX);
    }
}

// Where the paragraph that begins at `start` ends, after its line break.
static uint32_t paragraph_end(const HsLayout *layout, uint32_t start)
{
    uint32_t end = start + 1;
    while (end < layout->letters.count && layout->text.at[end - 1] != '\n') {
        end++;
    }
    return end;
}

uint32_t hs_layout_cluster_end(const HsLayout *layout, uint32_t index)
{
    do {
        index++;
    } while (index < layout->letters.count && layout->letters.at[index].continues);
    return index;
}

// Where the line that begins at `start` ends: after the last word that fits or, if none does,
// after the last cluster.
static uint32_t line_end(const HsLayout *layout, uint32_t start, uint32_t limit, int width)
{
    uint32_t word = start;
    int pen = 0;
    for (uint32_t i = start; width > 0 && i < limit;) {
        uint32_t cluster = i;
        int before = pen;
        word = before > 0 && layout->breaks.at[i - 1] ? i : word;
        for (uint32_t end = hs_layout_cluster_end(layout, i); i < end; i++) {
            pen += layout->letters.at[i].advance;
        }
        if (pen > width && before > 0 && !hs_is_blank(layout->text.at[cluster])) {
            return word > start ? word : cluster;
        }
    }
    return limit;
}

static void add_line(HsLayout *layout, uint32_t start, uint32_t end, bool right_to_left)
{
    HsCharacter *letters = layout->letters.at;
    uint32_t inked = end; // Spaces at the end of a line take no room.
    while (inked > start && hs_is_blank(letters[inked - 1].character)) {
        inked--;
    }
    int *order = layout->order.at;
    for (uint32_t i = start; i < end; i++) {
        letters[i].line = (int)layout->rows.count;
        order[i - start] = (int)i;
    }
    hs_bidi_reorder(layout->text.at + start, inked - start, layout->levels.at + start,
                    right_to_left, order);
    int pen = 0;
    for (uint32_t i = 0; i < inked - start; i++) {
        letters[order[i]].x = pen;
        pen += letters[order[i]].advance;
    }
    layout->rows.at[layout->rows.count++] = (HsTextLine){start, pen, right_to_left};
    layout->width = SDL_max(layout->width, pen);
}

// Levels come first, since shaping needs to know directions.
static void add_paragraph(HsLayout *layout, HsGlyphs *glyphs, uint32_t start, uint32_t end,
                          int width)
{
    HsClusterInput input = {layout->text.at + start, layout->levels.at + start,
                            layout->letters.at + start, end - start};
    bool right_to_left = hs_bidi_levels(input.text, input.length, layout->levels.at + start);
    hs_find_clusters(glyphs, input, &layout->glyphs);
    while (start < end) {
        uint32_t next = line_end(layout, start, end, width);
        add_line(layout, start, next, right_to_left);
        start = next;
    }
}

void hs_layout_styled(HsLayout *layout, HsGlyphs *glyphs, const char *text, const HsStyles *styles,
                      int width)
{
    layout->letters.count = layout->glyphs.count = layout->rows.count = 0;
    layout->lines = 1;
    layout->width = 0;
    layout->right_to_left = false;
    if (!decode(layout, text)) {
        return;
    }
    for (uint32_t i = 0; styles != NULL && i < styles->count; i++) {
        apply_style(layout, &styles->at[i]);
    }
    hs_find_line_breaks(layout->text.at, layout->letters.count, layout->breaks.at);
    for (uint32_t start = 0, end = 0; start < layout->letters.count; start = end) {
        end = paragraph_end(layout, start);
        add_paragraph(layout, glyphs, start, end, width);
    }
    layout->lines = (int)layout->rows.count;
    layout->right_to_left = layout->rows.at[0].right_to_left;
}

void hs_layout(HsLayout *layout, HsGlyphs *glyphs, const char *text, int width)
{
    hs_layout_styled(layout, glyphs, text, NULL, width);
}

// The first character from `start` on that would not fit in `room`, or that ends the paragraph.
static uint32_t end_of_room(const HsLayout *layout, uint32_t start, int room)
{
    uint32_t cluster = start;
    for (uint32_t i = start; i < layout->letters.count; i++) {
        const HsCharacter *letter = &layout->letters.at[i];
        cluster = letter->continues ? cluster : i;
        room -= letter->advance;
        if (room < 0 || letter->character == '\n') {
            break;
        }
    }
    return cluster;
}

bool hs_layout_within(HsLayout *layout, HsGlyphs *glyphs, const char *text, int width,
                      int most_lines)
{
    enum { ELLIPSIS_WIDTH = 16 };
    int wrap_at = most_lines > 1 ? width : 0;
    hs_layout(layout, glyphs, text, wrap_at);
    if (layout->letters.count == 0 || (layout->lines <= most_lines && layout->width <= width)) {
        return true;
    }
    uint32_t last_line = hs_layout_line_start(layout, SDL_min(most_lines, layout->lines) - 1);
    // The room is that of the widest ellipsis, the Chinese one.
    uint32_t cut = end_of_room(layout, last_line, width - ELLIPSIS_WIDTH);
    HsBuffer shortened = {0};
    hs_buffer_add(&shortened, text, layout->letters.at[cut].offset);
    hs_buffer_put(&shortened, "…");
    hs_layout(layout, glyphs, hs_buffer_text(&shortened), wrap_at);
    hs_buffer_free(&shortened);
    return false;
}

void hs_layout_free(HsLayout *layout)
{
    void *arrays[] = {layout->letters.at, layout->glyphs.at, layout->rows.at, layout->text.at,
                      layout->levels.at,  layout->breaks.at, layout->order.at};
    for (size_t i = 0; i < HS_COUNT(arrays); i++) {
        hs_free(NULL, arrays[i]);
    }
    *layout = (HsLayout){0};
}

uint32_t hs_layout_line_start(const HsLayout *layout, int line)
{
    line = SDL_max(0, line);
    return (uint32_t)line < layout->rows.count ? layout->rows.at[line].start
                                               : layout->letters.count;
}

int hs_text_width(HsGlyphs *glyphs, const char *text)
{
    HsLayout layout = {0};
    hs_layout(&layout, glyphs, text, 0);
    int width = 0;
    for (uint32_t i = 0; i < layout.letters.count; i++) {
        width += layout.letters.at[i].advance;
    }
    hs_layout_free(&layout);
    return width;
}
