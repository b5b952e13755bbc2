// entity.h: those who are on the map, as dialogue sees them.
#ifndef GAME_ENTITY_H
#define GAME_ENTITY_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Stage Stage;

typedef struct {
    // From its object in the Tiled map.
    const char *name;
    const char *chat_config; // The name of the config in its `chatConfig`; NULL if it cannot talk.
    const char *entry;       // The node that its talks start at.
    enum { TRIGGER_TOUCH, TRIGGER_RANGE, TRIGGER_USE } trigger;

    struct Body *body; // NULL for someone who is called from the menu and stands on no map.
    bool registered;   // With the message group.
    bool fired;        // Its trigger has fired, and is not armed again yet.
} Entity;

// NULL past the last one on the map.
Entity *entity_at(const Stage *stage, size_t index);
// Tests every `presentIf`.
void entity_update_presence(Stage *stage);
// Whether it is present, and near the hero with no wall between them.
bool entity_is_in_range(const Stage *stage, const Entity *entity);
bool entity_is_touched(const Stage *stage, const Entity *entity);

// Notes where the hero stands, and tells whether the hero has since stepped away from there.
void entity_note_hero(const Stage *stage, Entity *entity);
bool entity_hero_has_left(const Stage *stage, const Entity *entity);
// The hero stops, and the two turn to each other.
void entity_face_hero(Stage *stage, Entity *entity);

#endif
