// The route is worked through from its end. Once what comes later is as short as it gets, it needs
// less of what comes before, and is quick to play again.
#include "qa/explore/shorten.h"

#include "qa/explore/traces.h"

enum { MOST_WORK = 750000 }; // For one route.
// A borrowed beginning with more moves than this is not worked through again.
enum { LONG_BEGINNING = 64 };

typedef struct {
    HsPosition position;
    uint32_t earlier; // The last stop before it at the same place, or HS_NONE.
} Stop;

typedef struct {
    HsPlayer *player;
    HsShows *shows;
    const void *user;
    HsMoves moves;
    HS_ARRAY(Stop) stops; // One before each move.
    uint32_t settled;     // So many of the first moves are kept as they are.
    HsMoves tail;         // The moves that are kept, the last one first.
} Shortening;

static bool play_and_look(Shortening *work, HsMove move, bool *shown)
{
    work->player->explorer->saw_watched = false;
    bool played = hs_play_move(work->player, move);
    *shown = played && work->shows(work->player, work->user);
    return played;
}

// Plays the moves up to the first that shows it. Returns false if none does.
static bool list_stops(Shortening *work)
{
    HsPlayer *player = work->player;
    HsExplorer *explorer = player->explorer;
    HsTuples places = {0};
    HsNumbers last_at = {0};
    bool shown = false;
    bool played = true;
    hs_player_rewind(player, player->start);
    for (uint32_t i = 0; i < work->moves.count && played && !shown; i++) {
        uint32_t place = hs_explorer_number(explorer, &places, hs_player_place(player));
        if (place == last_at.count) {
            PUSH(explorer, last_at, HS_NONE);
        }
        if (!explorer->failed && place < last_at.count) {
            PUSH(explorer, work->stops, (Stop){player->at, last_at.at[place]});
            last_at.at[place] = i;
        }
        played = play_and_look(work, work->moves.at[i], &shown);
    }
    hs_tuples_free(&places);
    hs_free(NULL, last_at.at);
    return shown;
}

// Plays the tail from an earlier stop. If that is not enough, the player goes back to `stop`.
static bool tail_works_from(Shortening *work, uint32_t earlier, uint32_t stop)
{
    HsPlayer *player = work->player;
    hs_player_rewind(player, work->stops.at[earlier].position);
    bool shown = false;
    uint32_t left = work->tail.count;
    while (left > 0 && !shown && play_and_look(work, work->tail.at[left - 1], &shown)) {
        left--;
    }
    hs_player_rewind(player, work->stops.at[earlier].position);
    for (uint32_t i = earlier; i < stop && !shown; i++) {
        hs_play_move(player, work->moves.at[i]);
    }
    return shown;
}

// The stop that is up to `count` visits to the same place earlier.
static uint32_t go_back(const Shortening *work, uint32_t stop, uint32_t count)
{
    for (; count > 0 && work->stops.at[stop].earlier != HS_NONE; count--) {
        stop = work->stops.at[stop].earlier;
    }
    return stop;
}

static void drop_loops(Shortening *work, uint64_t deadline)
{
    HsExplorer *explorer = work->player->explorer;
    for (uint32_t stop = work->stops.count; stop > 0 && !explorer->failed;) {
        PUSH(explorer, work->tail, work->moves.at[--stop]);
        // Each success tries twice as many loops at once, and each failure half as many.
        for (uint32_t count = 1;
             count > 0 && stop > work->settled && explorer->work < deadline && !explorer->failed;) {
            uint32_t earlier = go_back(work, stop, count);
            bool dropped = earlier < stop && tail_works_from(work, earlier, stop);
            stop = dropped ? earlier : stop;
            count = dropped ? 2 * count : count / 4 + (count == 2);
        }
    }
}

// Routes to neighbouring nodes mostly need the same things done first. So the last talk is tried
// after the beginnings of the routes that were shortened last.
static void borrow_beginning(Shortening *work, uint32_t trace)
{
    HsExplorer *explorer = work->player->explorer;
    uint32_t length = explorer->traces.at[hs_last_pause(explorer, trace)].length;
    uint32_t talk = length;
    uint32_t best = HS_NONE;
    for (size_t i = 0; i < HS_COUNT(explorer->short_talks); i++) {
        uint32_t beginning = explorer->short_talks[i];
        bool shown = false;
        bool plays = explorer->traces.at[beginning].length < length &&
                     hs_play_trace(work->player, beginning);
        for (uint32_t k = talk; plays && !shown && k < work->moves.count; k++) {
            plays = play_and_look(work, work->moves.at[k], &shown);
        }
        if (shown) {
            best = hs_player_trace(work->player);
            length = explorer->traces.at[beginning].length;
        }
    }
    if (best != HS_NONE) {
        hs_trace_moves(explorer, best, &work->moves);
        work->settled = length > LONG_BEGINNING ? length : 0;
    }
}

static void lend_beginning(HsExplorer *explorer, uint32_t trace)
{
    uint32_t beginning = hs_last_pause(explorer, trace);
    for (size_t i = 0; i < HS_COUNT(explorer->short_talks); i++) {
        if (explorer->traces.at[explorer->short_talks[i]].length ==
            explorer->traces.at[beginning].length) {
            explorer->short_talks[i] = beginning;
            return;
        }
    }
    explorer->short_talks[explorer->next_short_talk++ % HS_COUNT(explorer->short_talks)] =
        beginning;
}

bool hs_may_shorten(const HsExplorer *explorer, uint32_t trace)
{
    return explorer->traces.at[trace].played && explorer->shortening_left > 0;
}

uint32_t hs_shorten(HsPlayer *player, uint32_t trace, HsShows *shows, const void *user)
{
    HsExplorer *explorer = player->explorer;
    if (!hs_may_shorten(explorer, trace)) {
        return trace;
    }
    Shortening work = {.player = player, .shows = shows, .user = user};
    uint64_t began = explorer->work;
    bool noting = explorer->noting;
    explorer->noting = false;
    hs_trace_moves(explorer, trace, &work.moves);
    if (explorer->watched.config != NULL) {
        borrow_beginning(&work, trace);
    }
    if (list_stops(&work)) {
        drop_loops(&work, began + MOST_WORK);
        hs_player_rewind(player, player->start);
        bool shown = false;
        while (work.tail.count > 0 && !shown &&
               play_and_look(&work, work.tail.at[--work.tail.count], &shown)) {
        }
        trace = shown ? hs_player_trace(player) : trace;
    }
    if (explorer->watched.config != NULL) {
        lend_beginning(explorer, trace);
    }
    explorer->noting = noting;
    explorer->shortening_left -= (int64_t)(explorer->work - began);
    hs_free(NULL, work.moves.at);
    hs_free(NULL, work.stops.at);
    hs_free(NULL, work.tail.at);
    return trace;
}
