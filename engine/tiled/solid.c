#include "tiled/solid.h"

#include "base/text.h"
#include "tiled/properties.h"

static const HsProperty *find_property(const TiledSolidity *thing, const char *name)
{
    return hs_property_among(thing->properties, thing->count, name);
}

static bool is_named_wall(TiledReader *reader, const TiledSolidity *thing)
{
    bool named = false;
    for (uint32_t i = 0; i < reader->options->walls.count; i++) {
        HsWallName *wall = &reader->options->walls.at[i];
        bool negated = wall->name[0] == '!';
        bool value = negated;
        hs_property_bool(find_property(thing, wall->name + negated), &value);
        if (value != negated || hs_same_word(wall->name, thing->name) ||
            hs_same_word(wall->name, thing->class_name)) {
            named = wall->used = true;
        }
    }
    return named;
}

bool hs_tiled_is_solid(TiledReader *reader, TiledSolidity thing)
{
    bool named = is_named_wall(reader, &thing) || hs_same_word(thing.class_name, "solid");
    bool solid = named || thing.inherited;
    const HsProperty *property = find_property(&thing, "solid");
    if (property != NULL && !(named && property->is_default)) {
        hs_property_bool(property, &solid);
    }
    return solid;
}
