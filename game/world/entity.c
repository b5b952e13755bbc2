#include "game/world/entity.h"

#include "game/world/figure.h"

#include <math.h>

enum { REST_AFTER_TALK = 240 }; // Ticks.

Entity *entity_at(const Stage *stage, size_t index)
{
    return index < stage->bodies.count ? &stage->bodies.at[index].entity : NULL;
}

void entity_update_presence(Stage *stage)
{
    for (uint32_t i = 0; i < stage->bodies.count; i++) {
        Body *body = &stage->bodies.at[i];
        body->present = hs_rule_holds(stage->story, body->actor->present_if);
    }
    figures_go_home(stage);
    // A door that appears under the hero's feet has not been stepped into.
    stage->threshold = hs_door_at(stage->story, stage->hero);
}

bool entity_is_in_range(const Stage *stage, const Entity *entity)
{
    const Body *body = entity->body;
    return stage_is_within(stage, body, body->actor->range + 2 * stage->tile) && body->present &&
           hs_is_in_range(stage->map->walls, stage->hero, body->box, body->actor->range);
}

bool entity_is_touched(const Stage *stage, const Entity *entity)
{
    return hs_is_touching(stage->map->walls, stage->hero, entity->body->box);
}

void entity_note_hero(const Stage *stage, Entity *entity)
{
    entity->body->noted_hero = stage->hero;
}

bool entity_hero_has_left(const Stage *stage, const Entity *entity)
{
    return distance_between(stage->hero, entity->body->noted_hero) >= stage->tile / 4;
}

// Sprites are taller than their footprints, so one who stands close above or below hides the other.
static void step_back(Stage *stage, const Body *body)
{
    const HsMapBox *box = &body->box;
    HsMapBox bounds = hs_hero_body(stage->map->walls, stage->hero);
    double apart = bounds.y + bounds.height - (box->y + box->height);
    double wanted = 1.5 * stage->tile - fabs(apart);
    bool in_line = bounds.x < box->x + box->width && box->x < bounds.x + bounds.width;
    double step = copysign(stage->tile / 16, apart);
    stage->wanted_lean = 0;
    while (in_line && fabs(stage->wanted_lean) < wanted) {
        bounds.y += step;
        if (hs_hits_wall(stage->map->walls, bounds)) {
            break;
        }
        stage->wanted_lean += step;
    }
}

void entity_face_hero(Stage *stage, Entity *entity)
{
    Body *body = entity->body;
    stage_halt(stage);
    if (body == NULL) {
        return;
    }
    for (uint32_t i = 0; i < stage->bodies.count; i++) {
        stage->bodies.at[i].gait.walked = 0;
    }
    HsMapPoint at = hs_box_centre(body->box);
    figure_arrive(stage, &body->figure);
    if (!body->figure.is_set) {
        gait_turn(&body->gait, stage->hero.x - at.x, stage->hero.y - at.y);
    }
    body->resting = REST_AFTER_TALK;
    entity_note_hero(stage, entity);
    if (!stage->figure.is_set) {
        gait_turn(&stage->gait, at.x - stage->hero.x, at.y - stage->hero.y);
        step_back(stage, body);
    }
}
