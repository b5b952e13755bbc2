// staging.c: all that it takes for dialogue to direct a scene, in the order that it happens.
//
//   1. The talk sends an event, such as EMIT(walk, "ann", "well"). encounter.c hands it over, and
//      holds the talk.
//   2. The direction waits for anyone who is still walking, unless it is one more walk.
//   3. It is acted out, which may take some ticks. A press hurries it.
//   4. The talk goes on to its next direction or line.
//   5. When the talk is over, everyone walks back to where the map and the flags put them.
//
// Directions only show. All but `goto` could be skipped, and the story would be the same.
#include "game/staging.h"

#include "base/text.h"
#include "game/world/figure.h"
#include "game/world/staging_state.h"

#include <string.h>

enum { LONGEST_WAIT = 30, EMOTE_TICKS = 100, SHAKE_TICKS = 24 };

// ---- Taking a direction ----

// A beat lasts only until its observer returns, so the words are copied.
static void keep_words(Staging *staging)
{
    for (size_t i = 0; i < HS_DIRECTION_WORDS; i++) {
        const char **word = &staging->direction.words[i];
        set_text(&staging->words[i], *word);
        *word = *word != NULL ? hs_buffer_text(&staging->words[i]) : NULL;
    }
}

bool staging_take(Staging *staging, const HearsayBeat *beat)
{
    HsDirection direction = hs_read_direction(&beat->event);
    if (direction.kind == HS_DIRECT_NOTHING) {
        return false;
    }
    staging->direction = direction;
    staging->phase = STAGING_DUE;
    keep_words(staging);
    // The story moves now and the picture follows, so that a save in between loses nothing.
    if (direction.kind == HS_DIRECT_GOTO && !hs_story_follow(staging->story, beat)) {
        staging->direction.kind = HS_DIRECT_NOTHING;
    }
    return true;
}

// ---- Who and where ----

// In the empty room of a story with no map, the words are meant for some other game.
static void skip(const Staging *staging, const char *what, const char *name)
{
    const char *map = staging->stage->map->name;
    if (map[0] != '\0') {
        hs_report(staging->problems, HS_WARNING, (HsPlace){0},
                  "a direction is skipped: there is no %s '%s' on %s", what,
                  name != NULL ? name : "", map);
    }
}

static Figure *find_figure(const Staging *staging, const char *name)
{
    bool is_self = name != NULL && hs_same_word(name, "self");
    return figure_named(staging->stage, is_self ? hearsay_talking_to(staging->story->world) : name);
}

// A place is someone, or else any named object of the map.
static bool find_place(const Staging *staging, const char *name, Focus *place)
{
    const HsMapObject *mark = hs_find_mark(staging->stage->map, name);
    *place = (Focus){.figure = find_figure(staging, name)};
    if (place->figure != NULL) {
        place->point = figure_feet(staging->stage, place->figure);
    } else if (mark != NULL) {
        HsMapBox box = mark->box;
        place->point = (HsMapPoint){box.x + box.width / 2, box.y + box.height};
    } else {
        skip(staging, "place", name);
    }
    place->is_set = place->figure != NULL || mark != NULL;
    return place->is_set;
}

// ---- Directions to someone ----

// With no place, it goes to its own. Returns the figure that walks, which a new place may change.
static Figure *walk(Staging *staging, Figure *who, const char *where)
{
    Focus place;
    if (where == NULL) {
        who = figure_go_home(staging->stage, who);
    } else if (find_place(staging, where, &place) && place.figure != NULL) {
        figure_walk_up_to(staging->stage, who, place.figure);
    } else if (place.is_set) {
        figure_walk(staging->stage, who, place.point);
    }
    who->was_directed = true;
    return who;
}

static void put(Staging *staging, Figure *who, const char *where)
{
    figure_arrive(staging->stage, walk(staging, who, where));
}

// Someone fades in or out, unless the picture is dark anyway.
static void show(const Staging *staging, Figure *who, bool shown)
{
    who->shown = shown;
    if (staging->blacked_out) {
        who->opacity = shown ? VANISH_TICKS : 0;
    }
}

static void face(Staging *staging, Figure *who, const char *where)
{
    int side = hs_side_named(where);
    Focus place;
    if (side >= 0) {
        figure_face(staging->stage, who, NULL, (Facing)side);
    } else if (find_place(staging, where, &place)) {
        HsMapPoint feet = figure_feet(staging->stage, who);
        Gait gait = {FACE_DOWN, 0};
        gait_turn(&gait, place.point.x - feet.x, place.point.y - feet.y);
        figure_face(staging->stage, who, place.figure, gait.facing);
    }
}

// A pose that plays once holds the talk until its last frame.
static void pose(Staging *staging, Figure *who, const char *name, const char *how)
{
    bool loops = how != NULL && strcmp(how, "loop") == 0;
    if (name == NULL || !figure_pose(staging->stage, who, name, loops)) {
        skip(staging, "picture for the pose", name);
    } else if (!loops && who->strip.length > 0) {
        int frames = strip_frames(hs_image(staging->ui->images, who->strip.text));
        staging->wait = frames > 1 ? frames * FRAME_TICKS : 0;
    }
}

// The sign stays up into the next line.
static void emote(Staging *staging, Figure *who, const char *name)
{
    const char *path = name != NULL ? ui_find_emote(staging->ui, name) : NULL;
    if (path == NULL) {
        skip(staging, "picture for the emote", name);
        return;
    }
    set_text(&who->emote, path);
    who->emote_ticks = EMOTE_TICKS;
}

static void direct_someone(Staging *staging, const HsDirection *direction)
{
    const char *const *words = direction->words;
    Figure *who = find_figure(staging, words[0]);
    if (who == NULL) {
        skip(staging, "entity", words[0]);
        return;
    }
    who->was_directed = true;
    if (direction->kind == HS_DIRECT_SHOW && words[1] != NULL) {
        put(staging, who, words[1]);
    }
    switch (direction->kind) {
    case HS_DIRECT_WALK:
        walk(staging, who, words[1]);
        staging->walking =
            staging->walking || words[2] == NULL || strcmp(words[2], "meanwhile") != 0;
        break;
    case HS_DIRECT_PUT: put(staging, who, words[1]); break;
    case HS_DIRECT_SHOW: show(staging, who, true); break;
    case HS_DIRECT_HIDE: show(staging, who, false); break;
    case HS_DIRECT_FACE: face(staging, who, words[1]); break;
    case HS_DIRECT_POSE: pose(staging, who, words[1], words[2]); break;
    default: emote(staging, who, words[1]); break;
    }
}

// ---- The camera and the sound ----

// It cuts to or from a close-up, and in the dark. Otherwise it glides.
static void set_focus(Staging *staging, Focus focus)
{
    Scene *scene = staging->scene;
    scene->gliding = !staging->blacked_out && focus.is_close == scene->focus.is_close;
    scene->has_cut = !scene->gliding;
    scene->focus = focus;
}

// With no place, it comes back to the hero.
static void aim_camera(Staging *staging, const char *where, const char *how)
{
    Focus focus = {0};
    if (where == NULL || find_place(staging, where, &focus)) {
        focus.is_close = how != NULL && strcmp(how, "close") == 0;
        set_focus(staging, focus);
    }
}

// With no name, the place's own comes back. "off" lets the ambience fall away too.
static void play_music(Staging *staging, const char *name)
{
    staging->hushed = name != NULL && strcmp(name, "off") == 0;
    if (!staging->hushed) {
        set_text(&staging->music, name != NULL ? ui_find_sound(staging->ui, name) : NULL);
    }
}

static void act(Staging *staging, const HsDirection *direction)
{
    const char *word = direction->words[0];
    switch (direction->kind) {
    case HS_DIRECT_CAMERA: aim_camera(staging, word, direction->words[1]); break;
    case HS_DIRECT_FADE: staging->blacked_out = word != NULL && strcmp(word, "out") == 0; break;
    case HS_DIRECT_WAIT:
        if (direction->number > 0) {
            staging->wait = (int)(SDL_min(direction->number, LONGEST_WAIT) * TICKS_PER_SECOND);
        }
        break;
    case HS_DIRECT_SOUND: ui_sound(staging->ui, word != NULL ? word : "", 100); break;
    case HS_DIRECT_MUSIC: play_music(staging, word); break;
    case HS_DIRECT_SHAKE: staging->scene->shake = SHAKE_TICKS; break;
    case HS_DIRECT_GOTO:
    case HS_DIRECT_NOTHING: break;
    default: direct_someone(staging, direction); break;
    }
}

// ---- Waiting ----

static int wanted_dark(const Staging *staging)
{
    return staging->blacked_out ? BLACKOUT_TICKS : 0;
}

static void finish_at_once(Staging *staging)
{
    figures_settle(staging->stage);
    staging->wait = 0;
    staging->dark = wanted_dark(staging);
    staging->scene->gliding = false;
}

static bool is_done(const Staging *staging)
{
    bool glides = staging->direction.kind == HS_DIRECT_CAMERA && staging->scene->gliding;
    return staging->wait == 0 && staging->dark == wanted_dark(staging) && !glides;
}

// Walks that follow each other start together, unless they are the same person's.
static bool joins_the_walkers(const Staging *staging)
{
    const HsDirection *direction = &staging->direction;
    const Figure *who = find_figure(staging, direction->words[0]);
    return direction->kind == HS_DIRECT_WALK && (who == NULL || who->path.count == 0);
}

StagingResult staging_update(Staging *staging, bool hurry)
{
    if (staging->phase == STAGING_DUE && staging->direction.kind == HS_DIRECT_GOTO) {
        staging->phase = STAGING_ACTING;
        staging->walking = false;
        return STAGING_NEW_MAP;
    }
    if (hurry && (staging->phase != STAGING_IDLE || staging->walking)) {
        finish_at_once(staging);
    }
    staging->walking = staging->walking && figures_are_walking(staging->stage);
    if (staging->phase == STAGING_DUE && (!staging->walking || joins_the_walkers(staging))) {
        staging->phase = STAGING_ACTING;
        act(staging, &staging->direction);
    }
    if (staging->phase == STAGING_ACTING && is_done(staging)) {
        staging->phase = STAGING_IDLE;
        return STAGING_GO_ON;
    }
    return staging->phase != STAGING_IDLE || staging->walking ? STAGING_PLAYS : STAGING_RESTS;
}

void staging_tick(Staging *staging)
{
    int wanted = wanted_dark(staging);
    staging->dark += (staging->dark < wanted) - (staging->dark > wanted);
    staging->wait -= staging->wait > 0;
    figures_update(staging->stage);
}

// ---- Afterwards ----

void staging_end(Staging *staging)
{
    staging->phase = STAGING_IDLE;
    staging->wait = 0;
    staging->walking = staging->blacked_out = false;
    if (staging->scene->focus.is_set) {
        set_focus(staging, (Focus){0});
    }
    // The last scene's music plays on under the ending and the credits.
    if (hearsay_ending(staging->story->world) == NULL) {
        play_music(staging, NULL);
    }
    staging->hushed = false;
}
