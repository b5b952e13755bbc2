#include "game/world/figure.h"

#include "base/text.h"
#include "game/ui/ui.h"
#include "story/directions.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// In tiles a tick.
static const double WALK_SPEED = 1.15 / 16;
static const double GLIDE_SPEED = 0.75 / 16;

static Gait *gait_of(Stage *stage, Figure *figure)
{
    return figure->body != NULL ? &figure->body->gait : &stage->gait;
}

static HsMapPoint foot_of(HsMapBox box)
{
    return (HsMapPoint){box.x + box.width / 2, box.y + box.height};
}

// Paths are for the middle of the hero's body, which is this far above the feet.
static double ankle_height(const Stage *stage)
{
    return foot_of(hs_hero_body(stage->map->walls, (HsMapPoint){0})).y;
}

HsMapPoint figure_feet(const Stage *stage, const Figure *figure)
{
    if (figure->body == NULL) {
        return (HsMapPoint){stage->hero.x, stage->hero.y + ankle_height(stage)};
    }
    HsMapPoint home = foot_of(figure->body->box);
    return (HsMapPoint){home.x + figure->away.x, home.y + figure->away.y};
}

static void set_feet(Stage *stage, Figure *figure, HsMapPoint feet)
{
    if (figure->body == NULL) {
        stage->hero = (HsMapPoint){feet.x, feet.y - ankle_height(stage)};
    } else {
        HsMapPoint home = foot_of(figure->body->box);
        figure->away = (HsMapPoint){feet.x - home.x, feet.y - home.y};
    }
}

const char *figure_property(const Figure *figure, const char *name)
{
    const HsMapObject *object = figure->body != NULL ? figure->body->actor->object : NULL;
    const HsProperty *property = object != NULL ? hs_object_property(object, name) : NULL;
    return property != NULL && property->text != NULL && property->text[0] != '\0' ? property->text
                                                                                   : NULL;
}

// The body of the entity's next place on this map, or NULL.
static Body *next_place(const Stage *stage, const Body *body)
{
    return body->actor->next_place != 0 ? &stage->bodies.at[body->actor->next_place] : NULL;
}

// Of an entity's figures, the one that is shown, or else the one at its present place.
static Figure *figure_of(Stage *stage, const char *entity)
{
    for (Body *body = stage_body(stage, hs_find_actor(stage->map, entity)); body != NULL;
         body = next_place(stage, body)) {
        if (body->figure.shown) {
            return &body->figure;
        }
    }
    return &stage_body(stage, hs_find_place(stage->story, stage->map, entity))->figure;
}

Figure *figure_named(Stage *stage, const char *name)
{
    if (name == NULL) {
        return NULL;
    }
    const HsActor *actor = hs_find_actor(stage->map, name);
    if (actor == NULL && hs_same_word(name, HEARSAY_HERO)) {
        return &stage->figure;
    }
    for (uint32_t i = 0; i < stage->bodies.count && actor == NULL; i++) {
        const HsActor *other = stage->bodies.at[i].actor;
        actor = hs_same_word(other->name, name) ? other : NULL;
    }
    return actor != NULL ? figure_of(stage, actor->name) : NULL;
}

// ---- Poses ----

static void stand(Figure *figure)
{
    figure->pose[0] = '\0';
    hs_buffer_clear(&figure->strip);
}

bool figure_pose(const Stage *stage, Figure *figure, const char *name, bool loops)
{
    static const char *const sides[] = {"_down.png", "_left.png", "_right.png", "_up.png"};
    if (strcmp(name, "stand") == 0) {
        stand(figure);
        return true;
    }
    const Body *body = figure->body;
    const char *sprite = body != NULL ? body->actor->sprite : stage->hero_sprite;
    const char *side = sides[body != NULL ? body->gait.facing : stage->gait.facing];
    bool found = sprite != NULL && (find_beside(&figure->strip, sprite, name, side) ||
                                    find_beside(&figure->strip, sprite, name, ".png"));
    snprintf(figure->pose, sizeof figure->pose, "%s", name);
    figure->pose_ticks = 0;
    figure->loops = loops;
    if (!found) {
        stand(figure);
    }
    return found;
}

// A place's pose loops, unless it is a prop's that has simply happened, as for a gate left open.
static void take_up_place(Stage *stage, Figure *figure)
{
    int side = hs_side_named(figure_property(figure, "facing"));
    const char *pose = figure_property(figure, "pose");
    const char *still = figure_property(figure, "lastPose");
    if (side >= 0) {
        gait_of(stage, figure)->facing = (Facing)side;
    }
    figure->is_set = side >= 0 || pose != NULL;
    figure_pose(stage, figure, pose != NULL ? pose : still != NULL ? still : "stand", pose != NULL);
    figure->pose_ticks = pose != NULL ? 0 : LONG_AGO;
}

// ---- Walking ----

static bool is_prop(const Figure *figure)
{
    return figure->body != NULL && figure->body->actor->kind == HS_PROP;
}

static void turn_to(Stage *stage, Figure *figure, HsMapPoint point)
{
    HsMapPoint feet = figure_feet(stage, figure);
    gait_turn(gait_of(stage, figure), point.x - feet.x, point.y - feet.y);
}

void figure_face(Stage *stage, Figure *figure, const Figure *other, Facing side)
{
    stand(figure);
    figure->watches = other;
    figure->is_set = true;
    gait_of(stage, figure)->facing = side;
    if (other != NULL) {
        turn_to(stage, figure, figure_feet(stage, other));
    }
}

void figure_walk(Stage *stage, Figure *figure, HsMapPoint feet)
{
    double ankle = ankle_height(stage);
    HsMapPoint from = figure_feet(stage, figure);
    figure->path.count = figure->corner = 0;
    figure->then = THEN_STAY;
    if (distance_between(from, feet) < 0.5) {
        return;
    }
    HsGoal goal = {.point = {feet.x, feet.y - ankle}};
    if (!is_prop(figure)) {
        stand(figure);
        hs_find_path(stage->story, (HsMapPoint){from.x, from.y - ankle}, &goal, &figure->path);
    }
    for (uint32_t i = 0; i < figure->path.count; i++) {
        figure->path.at[i].y += ankle;
    }
    // Anyone but the hero takes the last steps straight, into a doorway or onto a boat.
    if (figure->body == NULL) {
        stage->wanted_lean = 0;
    } else if (!HS_PUSH(NULL, figure->path, feet)) {
        set_feet(stage, figure, feet);
    }
}

void figure_walk_up_to(Stage *stage, Figure *figure, const Figure *other)
{
    HsMapPoint from = figure_feet(stage, figure);
    HsMapPoint to = figure_feet(stage, other);
    double share = 1 - stage->tile / fmax(stage->tile, distance_between(from, to));
    figure_walk(stage, figure,
                (HsMapPoint){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share});
    figure->watches = other;
}

static void end_walk(Stage *stage, Figure *figure)
{
    figure->path.count = figure->corner = 0;
    gait_of(stage, figure)->walked = 0;
    if (figure->then == THEN_TAKE_PLACE) {
        figure->away = (HsMapPoint){0};
        take_up_place(stage, figure);
    }
    figure->shown = figure->shown && figure->then != THEN_VANISH;
    figure->then = THEN_STAY;
}

void figure_arrive(Stage *stage, Figure *figure)
{
    if (figure->path.count > 0) {
        set_feet(stage, figure, figure->path.at[figure->path.count - 1]);
        end_walk(stage, figure);
    }
}

static void step(Stage *stage, Figure *figure)
{
    double budget = (is_prop(figure) ? GLIDE_SPEED : WALK_SPEED) * stage->tile;
    gait_of(stage, figure)->walked += WALK_SPEED;
    for (; figure->corner < figure->path.count; figure->corner++) {
        HsMapPoint from = figure_feet(stage, figure);
        HsMapPoint to = figure->path.at[figure->corner];
        double left = distance_between(from, to);
        if (left > budget) {
            turn_to(stage, figure, to);
            set_feet(stage, figure,
                     (HsMapPoint){from.x + (to.x - from.x) * budget / left,
                                  from.y + (to.y - from.y) * budget / left});
            return;
        }
        set_feet(stage, figure, to);
        budget -= left;
    }
    end_walk(stage, figure);
}

// ---- Places ----

// The mark that its place names as `exit`, or else the nearest door. NULL if there is neither.
static const HsMapBox *find_exit(const Stage *stage, const Figure *figure)
{
    const HsMapObject *mark = hs_find_mark(stage->map, figure_property(figure, "exit"));
    HsMapPoint feet = figure_feet(stage, figure);
    const HsMapBox *nearest = NULL;
    for (uint32_t i = 0; i < stage->map->doors.count; i++) {
        const HsMapBox *box = &stage->map->doors.at[i].box;
        if (nearest == NULL ||
            distance_between(feet, foot_of(*box)) < distance_between(feet, foot_of(*nearest))) {
            nearest = box;
        }
    }
    return mark != NULL ? &mark->box : nearest;
}

// A person walks off. A monster or a thing fades where it is.
static void leave(Stage *stage, Figure *figure)
{
    const HsMapBox *exit = figure->body->actor->kind == HS_NPC ? find_exit(stage, figure) : NULL;
    if (figure->shown && figure->then != THEN_VANISH && exit != NULL) {
        figure_walk(stage, figure, foot_of(*exit));
        figure->then = THEN_VANISH;
    }
    figure->shown = figure->shown && figure->then == THEN_VANISH && figure->path.count > 0;
}

// The figure of the new place carries on from where the old one stands.
static void hand_over(Stage *stage, Figure *from, Figure *to)
{
    set_feet(stage, to, figure_feet(stage, from));
    to->body->gait = from->body->gait;
    to->opacity = from->opacity;
    from->shown = false;
    from->opacity = 0;
    from->path.count = 0;
    from->then = THEN_STAY;
}

static bool is_hidden_object(const Body *body)
{
    return body->actor->object != NULL && !body->actor->object->visible;
}

Figure *figure_go_home(Stage *stage, Figure *figure)
{
    if (figure->body == NULL) {
        return figure;
    }
    const HsActor *place = hs_find_place(stage->story, stage->map, figure->body->actor->name);
    Body *body = stage_body(stage, place);
    Figure *home = &body->figure;
    figure->watches = NULL;
    if (is_hidden_object(body)) {
        figure->shown = false;
        return figure;
    }
    if (!hs_rule_holds(stage->story, place->present_if)) {
        leave(stage, figure);
        return figure;
    }
    if (!figure->shown) {
        home->away = (HsMapPoint){0};
    } else if (home != figure) {
        hand_over(stage, figure, home);
    }
    home->shown = true;
    figure_walk(stage, home, foot_of(body->box));
    home->then = THEN_TAKE_PLACE;
    if (home->path.count == 0) {
        end_walk(stage, home);
    }
    return home;
}

// ---- Everyone ----

void figures_enter(Stage *stage)
{
    stage->figure.shown = true;
    stage->figure.opacity = VANISH_TICKS;
    for (uint32_t i = 0; i < stage->bodies.count; i++) {
        Body *body = &stage->bodies.at[i];
        body->figure.body = body;
        body->figure.shown = body->present && !is_hidden_object(body);
        body->figure.opacity = body->figure.shown ? VANISH_TICKS : 0;
        take_up_place(stage, &body->figure);
    }
}

void figures_go_home(Stage *stage)
{
    figure_arrive(stage, &stage->figure);
    stand(&stage->figure);
    stage->figure.watches = NULL;
    stage->figure.shown = true;
    stage->figure.is_set = stage->figure.was_directed = false;
    for (uint32_t i = 0; i < stage->bodies.count; i++) {
        const HsActor *actor = stage->bodies.at[i].actor;
        stage->bodies.at[i].figure.was_directed = false;
        if (actor == hs_find_actor(stage->map, actor->name)) {
            figure_go_home(stage, figure_of(stage, actor->name));
        }
    }
}

static void update(Stage *stage, Figure *figure)
{
    if (figure->path.count > 0) {
        step(stage, figure);
    } else if (figure->watches != NULL) {
        turn_to(stage, figure, figure_feet(stage, figure->watches));
    }
    figure->opacity += figure->shown ? figure->opacity < VANISH_TICKS : -(figure->opacity > 0);
    figure->pose_ticks += figure->pose_ticks < LONG_AGO;
    figure->emote_ticks -= figure->emote_ticks > 0;
}

void figures_update(Stage *stage)
{
    update(stage, &stage->figure);
    for (uint32_t i = 0; i < stage->bodies.count; i++) {
        update(stage, &stage->bodies.at[i].figure);
    }
}

static void settle(Stage *stage, Figure *figure)
{
    figure_arrive(stage, figure);
    figure->opacity = figure->shown ? VANISH_TICKS : 0;
    figure->pose_ticks = figure->loops ? figure->pose_ticks : LONG_AGO;
}

void figures_settle(Stage *stage)
{
    settle(stage, &stage->figure);
    for (uint32_t i = 0; i < stage->bodies.count; i++) {
        settle(stage, &stage->bodies.at[i].figure);
    }
}

bool figures_are_walking(const Stage *stage)
{
    bool walking = stage->figure.path.count > 0;
    for (uint32_t i = 0; i < stage->bodies.count && !walking; i++) {
        walking = stage->bodies.at[i].figure.path.count > 0;
    }
    return walking;
}

// ---- Saves ----

static void write_figure(const Stage *stage, const Figure *figure, HsBuffer *out)
{
    const Body *body = figure->body;
    HsMapPoint feet = figure->path.count > 0 ? figure->path.at[figure->path.count - 1]
                                             : figure_feet(stage, figure);
    hs_buffer_put(out, out->length > 0 && out->text[out->length - 1] == '}' ? ", " : "");
    hs_buffer_json_string(out, body != NULL ? body->actor->name : HEARSAY_HERO);
    hs_buffer_format(out, ": {\"shown\": %s, \"x\": %.2f, \"y\": %.2f, \"facing\": %d, ",
                     figure->shown && figure->then != THEN_VANISH ? "true" : "false", feet.x,
                     feet.y, (int)(body != NULL ? body->gait : stage->gait).facing);
    hs_buffer_format(out, "\"loops\": %s, \"pose\": ", figure->loops ? "true" : "false");
    hs_buffer_json_string(out, figure->pose);
    hs_buffer_char(out, '}');
}

void figures_write(const Stage *stage, HsBuffer *out)
{
    hs_buffer_char(out, '{');
    if (stage->figure.was_directed) {
        write_figure(stage, &stage->figure, out);
    }
    for (uint32_t i = 0; i < stage->bodies.count; i++) {
        const Figure *figure = &stage->bodies.at[i].figure;
        bool has_one_place = hs_find_actor(stage->map, figure->body->actor->name)->next_place == 0;
        if (figure->was_directed && (figure->shown || has_one_place)) {
            write_figure(stage, figure, out);
        }
    }
    hs_buffer_char(out, '}');
}

static void read_figure(Stage *stage, Figure *figure, const cJSON *item)
{
    HsMapPoint feet = {0};
    int32_t side = 0;
    const char *pose = hs_json_string(hs_json_get(item, "pose"));
    if (figure->body != NULL && read_point(item, &feet)) {
        set_feet(stage, figure, feet);
    }
    hs_json_int(hs_json_get(item, "facing"), &side);
    figure_face(stage, figure, NULL, side >= 0 && side <= FACE_UP ? (Facing)side : FACE_DOWN);
    if (pose != NULL && pose[0] != '\0') {
        figure_pose(stage, figure, pose, cJSON_IsTrue(hs_json_get(item, "loops")));
    }
    figure->shown = !cJSON_IsFalse(hs_json_get(item, "shown"));
    figure->was_directed = true;
    stage->wanted_lean = figure->body == NULL ? 0 : stage->wanted_lean;
    settle(stage, figure);
}

void figures_read(Stage *stage, const cJSON *object)
{
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, object)
    {
        Figure *figure = figure_named(stage, item->string);
        if (figure != NULL) {
            read_figure(stage, figure, item);
        }
    }
}
