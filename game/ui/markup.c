#include "game/ui/markup.h"

#include "base/json.h"
#include "base/text.h"

enum { USUAL_PAUSE = 500, LONGEST_PAUSE = 10000 }; // In milliseconds.

// Mostly from assets/palette.gpl. All are light enough to read in the dialog box.
static const struct {
    const char *name;
    SDL_Color colour;
} colours[] = {
    {"red", {240, 104, 96, 255}},     {"orange", {236, 138, 60, 255}},
    {"yellow", {255, 217, 112, 255}}, {"gold", {226, 174, 60, 255}},
    {"green", {160, 200, 100, 255}},  {"teal", {140, 196, 189, 255}},
    {"cyan", {198, 238, 238, 255}},   {"blue", {132, 168, 232, 255}},
    {"purple", {190, 144, 220, 255}}, {"pink", {240, 156, 176, 255}},
    {"brown", {196, 153, 106, 255}},  {"grey", {176, 179, 191, 255}},
    {"gray", {176, 179, 191, 255}},   {"white", {251, 247, 236, 255}},
};

// A name, #rgb or #rrggbb; an alpha after those is ignored. Anything else is clear.
static SDL_Color read_colour(const char *text)
{
    for (size_t i = 0; i < HS_COUNT(colours); i++) {
        if (hs_same_word(text, colours[i].name)) {
            return colours[i].colour;
        }
    }
    text += text[0] == '#';
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] != '\0' || (digits != 3 && digits != 6 && digits != 8)) {
        return (SDL_Color){0};
    }
    uint32_t rgb = (uint32_t)SDL_strtoul(text, NULL, 16) >> (digits == 8 ? 8 : 0);
    if (digits == 3) {
        rgb = ((rgb & 0xF00) << 8 | (rgb & 0xF0) << 4 | (rgb & 0xF)) * 0x11;
    }
    return (SDL_Color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
}

// A factor, "slow" or "fast", as a percentage.
static uint16_t read_speed(const cJSON *value)
{
    if (cJSON_IsNumber(value) && value->valuedouble > 0) {
        return (uint16_t)SDL_clamp(value->valuedouble * 100, 5, 2000);
    }
    const char *word = cJSON_IsString(value) ? value->valuestring : "";
    return hs_same_word(word, "slow") ? 40 : hs_same_word(word, "fast") ? 250 : 0;
}

// `value` is what follows the equals sign, or NULL.
static HsTextStyle style_named(const char *name, const cJSON *value)
{
    HsTextStyle style = {.bold = hs_same_word(name, "b"),
                         .italic = hs_same_word(name, "i") || hs_same_word(name, "em"),
                         .shake = hs_same_word(name, "shake"),
                         .wave = hs_same_word(name, "wave")};
    if ((hs_same_word(name, "color") || hs_same_word(name, "colour")) && cJSON_IsString(value)) {
        style.colour = read_colour(value->valuestring);
    } else if (hs_same_word(name, "speed")) {
        style.speed = read_speed(value);
    } else if (hs_same_word(name, "pause")) {
        double pause = cJSON_IsNumber(value) ? value->valuedouble : USUAL_PAUSE;
        style.pause = (uint16_t)SDL_clamp(pause, 0, LONGEST_PAUSE);
    }
    return style;
}

void markup_read(HsStyles *styles, const HearsayWorld *world, const HearsayBeat *beat,
                 size_t option)
{
    styles->count = 0;
    HearsaySpan span = {.size = sizeof span};
    for (size_t i = 0; hearsay_span(world, beat, option, i, &span); i++) {
        cJSON *properties = cJSON_Parse(span.properties);
        HsTextStyle style = style_named(span.name, hs_json_get(properties, span.name));
        cJSON_Delete(properties);
        (void)HS_PUSH(NULL, *styles, (HsStyleRange){span.start, span.start + span.length, style});
    }
}

void markup_copy(HsStyles *styles, const HsStyles *from)
{
    styles->count = 0;
    for (uint32_t i = 0; from != NULL && i < from->count; i++) {
        (void)HS_PUSH(NULL, *styles, from->at[i]);
    }
}

void markup_free(HsStyles *styles)
{
    hs_free(NULL, styles->at);
    *styles = (HsStyles){0};
}
