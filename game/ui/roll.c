#include "game/ui/roll.h"

enum { DIE = 28 };

void roll_start(Roll *roll, Ui *ui, const HearsayRoll *result, const char *skill)
{
    const HearsayCheck *check = &result->check;
    *roll = (Roll){.on_show = true,
                   .dice = check->dice,
                   .sides = check->sides,
                   .total = result->total,
                   .bonus = check->bonus,
                   .difficulty = check->difficulty,
                   .passed = result->passed,
                   .skill = roll->skill};
    for (int i = 0; i < SDL_min(check->dice, ROLL_MOST_DICE); i++) {
        roll->faces[i] = result->faces[i];
    }
    set_text(&roll->skill, skill);
    ui_sound(ui, "dice", 100);
}

void roll_update(Roll *roll, Ui *ui, bool pressed)
{
    int next_stop = roll->ticks < ROLL_LANDS ? ROLL_LANDS : ROLL_LEAVES;
    roll->ticks = pressed ? next_stop : roll->ticks + 1;
    roll->on_show = roll->ticks < ROLL_LEAVES;
    if (roll->ticks == ROLL_LANDS) {
        ui_sound(ui, roll->passed ? "pass" : "fail", 100);
    }
}

static void write_sum(const Roll *roll, bool landed, char *out, size_t size)
{
    char dice[16] = "?";
    char sum[24] = "?";
    if (landed) {
        SDL_snprintf(dice, sizeof dice, "%d", roll->total);
        SDL_snprintf(sum, sizeof sum, "%lld", (long long)roll->total + roll->bonus);
    }
    if (roll->skill.length == 0) {
        SDL_strlcpy(out, sum, size);
    } else {
        SDL_snprintf(out, size, "%s %c %s %lld = %s", dice, roll->bonus < 0 ? '-' : '+',
                     roll->skill.text, roll->bonus < 0 ? -(long long)roll->bonus : roll->bonus,
                     sum);
    }
}

void roll_describe(const Roll *roll, const Ui *ui, HsBuffer *out)
{
    char sum[160];
    write_sum(roll, true, sum, sizeof sum);
    hs_buffer_format(out, "%s  (%s %d)", sum, tr(ui, "Difficulty"), (int)roll->difficulty);
}

const char *roll_verdict(const Roll *roll, const Ui *ui)
{
    return roll->passed ? tr(ui, "Success") : tr(ui, "Failure");
}

static void draw_die(Ui *ui, SDL_Rect die, int face, bool pips)
{
    // A bit for each of the nine places, row by row.
    static const uint16_t patterns[] = {0, 0x010, 0x101, 0x111, 0x145, 0x155, 0x16D};
    ui_round_fill(ui, inset(die, -1), INK);
    ui_round_fill(ui, (SDL_Rect){die.x, die.y + 3, die.w, die.h - 3}, SLATE4);
    ui_round_fill(ui, (SDL_Rect){die.x, die.y, die.w, die.h - 3}, WHITE);
    if (!pips) {
        char number[16];
        SDL_snprintf(number, sizeof number, "%d", face);
        ui_centred(ui, number, (SDL_Rect){die.x, die.y + 4, die.w, LINE}, plain(INK));
        return;
    }
    for (int place = 0; place < 9; place++) {
        if ((patterns[face] >> place & 1) != 0) {
            SDL_Rect pip = {die.x + 4 + place % 3 * 7 + 1, die.y + 3 + place / 3 * 7, 5, 5};
            ui_round_fill(ui, pip, face == 1 ? RUST : SLATE0);
        }
    }
}

void roll_draw(const Roll *roll, Ui *ui, SDL_Rect area)
{
    bool landed = roll->ticks >= ROLL_LANDS;
    bool too_many = roll->dice > ROLL_MOST_DICE; // Then one die stands for their total.
    int x = area.x + 2;
    for (int i = 0; i < (too_many ? 1 : roll->dice); i++, x += DIE + 6) {
        int left = SDL_max(0, ROLL_LANDS - roll->ticks - (roll->dice - 1 - i) % 4 * 6);
        int face = too_many ? roll->total : roll->faces[i];
        int bounce = (int)(SDL_fabs(SDL_sin(left * 0.3)) * left / 5);
        if (left > 0) {
            face = 1 + (left / 4 * 5 + i * 3) % SDL_max(1, roll->sides);
        }
        draw_die(ui, (SDL_Rect){x, area.y + 6 - bounce, DIE, DIE}, face,
                 roll->sides <= 6 && !too_many);
    }
    x += 6;
    int room = area.x + area.w - x;
    char text[160];
    write_sum(roll, landed, text, sizeof text);
    ui_label(ui, text, x, area.y + 3, room, plain(WHITE));
    SDL_snprintf(text, sizeof text, "%s %d", tr(ui, "Difficulty"), (int)roll->difficulty);
    int used = ui_label(ui, text, x, area.y + 3 + LINE, room, plain(SLATE4)) + 12;
    if (landed) {
        const char *verdict = roll_verdict(roll, ui);
        int width = ui_width(ui, verdict);
        HsInk ink = shadowed(roll->passed ? GREEN : RUST);
        ink.scale = room > 2 * width + 200 ? 2 : 1;
        if (ink.scale == 2) {
            ui_label(ui, verdict, x + room - 2 * width - 12, area.y + 2, 2 * width, ink);
        } else {
            ui_label(ui, verdict, x + used, area.y + 3 + LINE, room - used, ink);
        }
    }
}
