#include "story/neighbours.h"

typedef struct HsNeighbourEntry {
    uint32_t thing, next;
} HsNeighbourEntry;

static HsMapBox grow_box(HsMapBox box, HsMapPoint by)
{
    return (HsMapBox){box.x - by.x, box.y - by.y, box.width + 2 * by.x, box.height + 2 * by.y};
}

HsMapBox hs_touch_box(const HsActor *actor)
{
    return grow_box(actor->box, actor->map->walls->step);
}

HsNeighbour hs_describe_thing(const HsStoryMap *map, uint32_t thing)
{
    if (thing >= map->actors.count) {
        HsMapBox box = map->doors.at[thing - map->actors.count].box;
        return (HsNeighbour){box, hs_span_of(map->walls, box), .blocks = HS_BLOCKS_SOMETIMES};
    }
    const HsActor *actor = &map->actors.at[thing];
    HsNeighbour neighbour = {
        actor->box,
        hs_span_of(map->walls, hs_is_stepped_on(actor) ? hs_touch_box(actor) : actor->box),
        hs_actor_blocks(actor) ? HS_BLOCKS_ALWAYS : HS_BLOCKS_NEVER, actor->config != NULL,
        actor->range};
    neighbour.blocks = hs_is_changing(actor) ? HS_BLOCKS_SOMETIMES : neighbour.blocks;
    return neighbour;
}

static uint32_t *first_in(const HsNeighbours *neighbours, int column, int row)
{
    size_t columns = (size_t)neighbours->map->walls->columns;
    return &neighbours->first[(size_t)row * columns + (size_t)column];
}

static void add_entries(HsNeighbours *neighbours, uint32_t thing)
{
    enum { MARGIN = 3 };
    const HsWalls *walls = neighbours->map->walls;
    HsNeighbour described = hs_describe_thing(neighbours->map, thing);
    double range = described.talks ? described.range : 0;
    HsSpan span = hs_span_of(walls, grow_box(described.box, (HsMapPoint){range, range}));
    HsSpan chunks = hs_chunks_of(walls, hs_span_grow(span, MARGIN, MARGIN));
    for (int row = chunks.top; row <= chunks.bottom; row++) {
        for (int column = chunks.left; column <= chunks.right && !neighbours->failed; column++) {
            uint32_t *first = first_in(neighbours, column, row);
            neighbours->failed |=
                !HS_PUSH(NULL, neighbours->entries, (HsNeighbourEntry){thing, *first});
            *first = neighbours->entries.count;
        }
    }
}

static void build_index(HsNeighbours *neighbours)
{
    const HsStoryMap *map = neighbours->map;
    uint32_t count = map->actors.count + map->doors.count;
    neighbours->first = hs_alloc(NULL, (size_t)map->walls->columns * (size_t)map->walls->rows,
                                 sizeof *neighbours->first);
    neighbours->listed_in = hs_alloc(NULL, count + 1, sizeof *neighbours->listed_in);
    neighbours->failed |= neighbours->first == NULL || neighbours->listed_in == NULL;
    for (uint32_t i = 0; i < count && !neighbours->failed; i++) {
        add_entries(neighbours, i);
    }
}

void hs_list_neighbours(HsNeighbours *neighbours, HsSpan span)
{
    if (neighbours->answers++ == 0) {
        build_index(neighbours);
    }
    neighbours->near.count = 0;
    HsSpan chunks = hs_chunks_of(neighbours->map->walls, span);
    for (int row = chunks.top; row <= chunks.bottom && !neighbours->failed; row++) {
        for (int column = chunks.left; column <= chunks.right; column++) {
            for (uint32_t i = *first_in(neighbours, column, row); i != 0;
                 i = neighbours->entries.at[i - 1].next) {
                uint32_t thing = neighbours->entries.at[i - 1].thing;
                neighbours->failed |= neighbours->listed_in[thing] != neighbours->answers &&
                                      !HS_PUSH(NULL, neighbours->near, thing);
                neighbours->listed_in[thing] = neighbours->answers;
            }
        }
    }
}

void hs_neighbours_free(HsNeighbours *neighbours)
{
    hs_free(NULL, neighbours->near.at);
    hs_free(NULL, neighbours->first);
    hs_free(NULL, neighbours->entries.at);
    hs_free(NULL, neighbours->listed_in);
}
