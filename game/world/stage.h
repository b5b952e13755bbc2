// stage.h: the map that the hero is on, and the bodies that move about it.
//
// The stage knows nothing of dialogue, and nothing on it is part of the story's memory: it could
// be built again from the world at any moment, and is after every door.
#ifndef GAME_STAGE_H
#define GAME_STAGE_H

#include "game/world/entity.h"
#include "story/walls.h"

typedef enum { FACE_DOWN, FACE_LEFT, FACE_RIGHT, FACE_UP } Facing;

typedef struct {
    Facing facing;
    double walked; // In tiles since it last stood still, for the walk cycle.
} Gait;

enum { TICKS_PER_SECOND = 60, VANISH_TICKS = 30, FRAME_TICKS = 7, LONG_AGO = 1 << 30 };

// How a body is shown. See figure.h.
typedef struct Figure {
    struct Body *body; // NULL for the hero.
    HsMapPoint away;   // From where the body is.
    HsPath path;       // Of its feet. Empty while it stands.
    uint32_t corner;
    enum { THEN_STAY, THEN_TAKE_PLACE, THEN_VANISH } then;
    const struct Figure *watches; // Whom it keeps facing, or NULL.
    bool is_set;                  // It does not turn by itself to whoever talks to it.
    bool was_directed;            // In this talk.
    bool shown;
    int opacity;    // From 0 to VANISH_TICKS.
    char pose[32];  // Empty while it stands or walks.
    HsBuffer strip; // The path of that pose's frames.
    bool loops;
    int pose_ticks;
    HsBuffer emote; // The path of the sign over its head.
    int emote_ticks;
} Figure;

typedef struct Body {
    const HsActor *actor;
    Entity entity;
    HsMapBox box;
    Gait gait;
    bool present;
    Figure figure;
    HsMapPoint goal;       // Of a wanderer.
    int resting;           // Ticks before it moves again.
    HsMapPoint noted_hero; // See entity_note_hero().
} Body;

// Zeroed is empty.
struct Stage {
    const HsStory *story;
    const HsStoryMap *map;
    double tile; // The size of a cell, which speeds and distances are in proportion to.
    HS_ARRAY(Body) bodies;
    Entity visitor; // Whoever is talked to without being on the map.
    HS_ARRAY(HsMapBox) obstacles;
    uint32_t random;

    HsMapPoint hero;
    Gait gait;
    Figure figure;
    const char *hero_sprite; // Beside which the hero's poses are found. The caller sets it.
    bool jumped;             // The hero was put beside someone, perhaps where no walk leads.
    bool running;
    int pushing; // Ticks for which someone who moves has been in the way.
    // How much lower than that the hero is drawn: a step back in a talk, so as to hide nobody.
    double lean, wanted_lean;
    const HsDoor *threshold; // The door that the hero stands in.
    HsPath path;             // Where the hero is walking unaided; empty if nowhere.
    uint32_t corner;
    const Body *path_target; // Whom it leads to, or NULL.
};

// Sets up the story's current map with the hero at its spawn.
bool stage_enter(Stage *stage, const HsStory *story, uint32_t seed);
void stage_free(Stage *stage);
// NULL if the actor is not on this map.
Body *stage_body(const Stage *stage, const HsActor *actor);
// Never NULL: an actor who is not on this map becomes the `visitor`.
Entity *stage_entity(Stage *stage, const HsActor *actor);

// Moves the hero next to the actor, if that is on this map.
void stage_stand_beside(Stage *stage, const HsActor *actor);
// Walks one tick's worth in a direction that is no longer than 1.
void stage_walk(Stage *stage, double x, double y);
// Returns false if there is no way. Unless `may_brush`, it keeps off those whom a touch would
// set talking, and would rather stop a little short than squeeze past someone.
bool stage_plan_path(Stage *stage, HsGoal goal, bool may_brush);
typedef enum { PATH_WALKING, PATH_ARRIVED, PATH_BLOCKED } PathState;
PathState stage_follow_path(Stage *stage);
// The hero forgets the path and stands still.
void stage_halt(Stage *stage);
// The door that the hero has just stepped into, or NULL.
const HsDoor *stage_entered_door(Stage *stage);

// The middle of a body's box. Only that meets walls, so that it fits wherever the hero does.
HsMapBox body_feet(HsMapBox box);
// The furthest that a wanderer or a chaser gets from home.
double body_roaming(const Stage *stage, const Body *body);
// One tick of wandering and chasing.
void stage_move_bodies(Stage *stage);
// One tick of what goes on even while the map stands still.
void stage_animate(Stage *stage);
// Faces the direction (x, y).
void gait_turn(Gait *gait, double x, double y);

// A cheap test that rules out most bodies on a large map.
static inline bool stage_is_within(const Stage *stage, const Body *body, double distance)
{
    const HsMapBox *box = &body->box;
    return stage->hero.x > box->x - distance && stage->hero.x < box->x + box->width + distance &&
           stage->hero.y > box->y - distance && stage->hero.y < box->y + box->height + distance;
}

// Reads a save's "x" and "y". False unless both are there, and could lie on a map.
bool read_point(const cJSON *object, HsMapPoint *point);
double distance_between(HsMapPoint a, HsMapPoint b);
HsMapPoint nearest_in_box(HsMapBox box, HsMapPoint point);

#endif
