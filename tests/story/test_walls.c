// Walking: the hero's movement, the path finder and the explorer's regions must all agree.
#include "fixtures.h"
#include "story/regions.h"
#include "story/walls.h"

#include <math.h>

#define TALKS PROPERTY("chatConfig", "{`entry`:{`words`:`Hi.`}}")

static const char *wall_at(double x, double y, double width, double height)
{
    return object_at("solid", "", (HsMapBox){x, y, width, height}, "");
}

static const HsReach *reach_from_start(HsStory *story)
{
    const HsReach *reach = hs_reach(story, hs_spot_of_spawn(story, story->map, NULL));
    assert_non_null(reach);
    return reach;
}

// Walks the path in uneven strides, as the game does, and returns where it ends.
static HsMapPoint walk(const HsStory *story, const HsPath *path, const HsDoor *goal)
{
    HS_ARRAY(HsMapBox) solids = {0};
    for (uint32_t i = 0; i < story->map->actors.count; i++) {
        assert_true(HS_PUSH(NULL, solids, story->map->actors.at[i].box));
    }
    HsMapPoint at = path->at[0];
    const HsDoor *arrived_in = hs_door_at(story, at);
    for (uint32_t i = 1; i < path->count; i++) {
        HsMapPoint to = path->at[i];
        assert_true(to.x == at.x || to.y == at.y);
        while (at.x != to.x || at.y != to.y) {
            HsMapPoint by = {fmax(-1.25, fmin(1.25, to.x - at.x)),
                             fmax(-1.25, fmin(1.25, to.y - at.y))};
            HsMapPoint next = hs_hero_move(story->map->walls, at, by, solids.at, solids.count);
            assert_true(next.x == at.x + by.x && next.y == at.y + by.y);
            at = next;
            const HsDoor *door = hs_door_at(story, at);
            assert_true(door == NULL || door == goal || arrived_in != NULL);
        }
    }
    hs_free(NULL, solids.at);
    return at;
}

static void a_gap_off_the_grid_is_as_wide_as_it_is(void **state)
{
    (void)state;
    for (int gap = 7; gap <= 8; gap++) {
        HsStory *story = open_story(write_sized_map(
            "gap.tmj", 20, 6, object("spawn", "start", 1, 1, ""), wall_at(125, 0, 9, 43),
            wall_at(125, 43 + gap, 9, 96), object("npc", "ann", 18, 1, TALKS), NULL));
        HsPath path = {0};
        HsGoal goal = {.actor = story->map->actors.at};
        assert_int_equal(reach_from_start(story)->actors.count, gap == 8);
        assert_int_equal(hs_find_path(story, (HsMapPoint){24, 24}, &goal, &path), gap == 8);
        hs_free(NULL, path.at);
        hs_story_close(story);
    }
}

static void a_guard_divides_the_map_until_he_leaves(void **state)
{
    (void)state;
    HsStory *story = open_story(write_sized_map(
        "lane.tmj", 30, 1, object("spawn", "start", 1, 0, ""), object("spawn", "far", 20, 0, ""),
        object("npc", "dog", 4, 0, PROPERTY("behaviour", "wander")),
        object("npc", "guard", 10, 0, TALKS "," PROPERTY("presentIf", "NOT GETBOOL(SELF.gone)")),
        object("door", "out", 25, 0, FILE_PROPERTY("to", "lane.tmj")),
        object("npc", "beyond", 29, 0, TALKS), NULL));
    const HsReach *near = reach_from_start(story);
    uint32_t far = hs_spot_of_spawn(story, story->map, hs_find_spawn(story->map, "far"));
    assert_int_equal(near->actors.count, 1);
    assert_int_equal(near->doors.count, 0);
    assert_ptr_equal(hs_reach(story, near->actors.at[0].spot), near);
    assert_ptr_equal(hs_reach(story, near->region), near);
    assert_int_not_equal(hs_reach(story, far)->region, near->region);

    hearsay_set_bool(story->world, "guard.gone", true);
    const HsReach *open = hs_reach(story, near->actors.at[0].spot);
    assert_ptr_equal(hs_reach(story, far), open);
    assert_int_equal(open->doors.count, 1);
    assert_int_equal(open->actors.count, 1); // Nobody walks past a door.
    hs_story_close(story);
}

static void range_reaches_over_a_counter_but_not_through_a_wall(void **state)
{
    (void)state;
    for (int is_wall = 0; is_wall <= 1; is_wall++) {
        HsStory *story = open_story(write_sized_map(
            "bar.tmj", 9, 1, object("spawn", "start", 0, 0, ""), object("npc", "ann", 5, 0, TALKS),
            object(is_wall ? "solid" : "prop", "counter", 4, 0, ""), NULL));
        assert_int_equal(reach_from_start(story)->actors.count, !is_wall);
        hs_story_close(story);
    }
}

static void the_hero_slides_along_walls_and_never_through(void **state)
{
    (void)state;
    HsStory *story = open_story(write_sized_map("slide.tmj", 9, 9, wall_at(64, 0, 1, 64), NULL));
    const HsStoryMap *map = story->map;
    HsMapPoint at = hs_hero_move(map->walls, (HsMapPoint){20, 20}, (HsMapPoint){500, 3.5}, NULL, 0);
    assert_true(at.x == 59 && at.y == 23.5);
    at = hs_hero_move(map->walls, at, (HsMapPoint){0.3, -100}, NULL, 0);
    assert_true(at.x == 59 && at.y == 4);
    at = hs_hero_move(map->walls, (HsMapPoint){59, 66}, (HsMapPoint){1, 0}, NULL, 0);
    assert_true(at.x == 59 && at.y == 67); // Steered round the corner.
    HsMapBox on_top = {10, 10, 16, 16};
    assert_true(hs_hero_move(map->walls, (HsMapPoint){20, 20}, (HsMapPoint){20, 0}, &on_top, 1).x ==
                40);
    assert_true(
        hs_hero_move(map->walls, (HsMapPoint){40, 20}, (HsMapPoint){-20, 0}, &on_top, 1).x == 31);
    hs_story_close(story);
}

static void a_map_with_no_spawn_starts_on_free_ground(void **state)
{
    (void)state;
    HsStory *story = open_story(write_sized_map("full.tmj", 60, 60, wall_at(0, 0, 960, 944),
                                                wall_at(16, 944, 944, 16), NULL));
    HsMapPoint at = hs_arrival(story->map, story->spawn);
    assert_false(hs_hits_wall(story->map->walls, hs_hero_body(story->map->walls, at)));
    hs_story_close(story);
}

static void a_short_walk_looks_at_little_of_a_huge_map(void **state)
{
    (void)state;
    HsStory *story = open_story(
        write_sized_map("huge.tmj", 4096, 4096, object("npc", "ann", 2020, 2020, TALKS), NULL));
    HsPath path = {0};
    assert_true(hs_find_path(story, (HsMapPoint){32000, 32000},
                             &(HsGoal){.actor = story->map->actors.at}, &path));
    const HsWalls *walls = story->map->walls;
    int built = 0;
    for (int i = 0; i < walls->columns * walls->rows; i++) {
        built += walls->chunks[i] != NULL;
    }
    assert_in_range(built, 1, 100);
    hs_free(NULL, path.at);
    hs_story_close(story);
}

// ---- Random maps, against a search of every pixel ----

enum { SIZE = 176 };

static HsMapBox random_box(uint64_t *dice, uint32_t width, uint32_t height)
{
    HsMapBox box = {0, 0, width, height};
    box.x = hs_random_below(dice, 4 * (SIZE - width)) / 4.0;
    box.y = hs_random_below(dice, 4 * (SIZE - height)) / 4.0;
    return box;
}

static const char *write_random_map(uint64_t dice)
{
    const char *objects = object_at("spawn", "start", random_box(&dice, 16, 16), "");
    for (int i = 0; i < 12; i++) {
        uint32_t length = 10 + hs_random_below(&dice, 90);
        HsMapBox box = random_box(&dice, i % 2 == 0 ? length : 3, i % 2 == 0 ? 3 : length);
        objects = formatted(
            "%s,%s", objects,
            i < 9 ? object_at("solid", "", box, "")
                  : formatted("{'type':'solid','x':%.2f,'y':%.2f,'polygon':[{'x':0,'y':0},"
                              "{'x':%u,'y':31},{'x':9,'y':17.5}]}",
                              box.x, box.y, (unsigned)length));
    }
    for (int i = 0; i < 6; i++) {
        objects = formatted("%s,%s", objects,
                            object_at(i < 4 ? "npc" : "door", formatted("n%d", i),
                                      random_box(&dice, 16, 16),
                                      i < 4 ? TALKS : FILE_PROPERTY("to", "random.tmj")));
    }
    return write_sized_map("random.tmj", SIZE / 16, SIZE / 16, objects, NULL);
}

typedef struct {
    bool seen[SIZE][SIZE];
    HsPoint queue[SIZE * SIZE];
    int count;
    unsigned actors, doors; // A bit for each that was reached.
} Pixels;

static void try_pixel(Pixels *pixels, const HsStory *story, HsPoint point)
{
    const HsStoryMap *map = story->map;
    HsMapPoint at = {point.x, point.y};
    HsMapBox body = hs_hero_body(map->walls, at);
    if (pixels->seen[point.y][point.x] || hs_hits_wall(map->walls, body)) {
        return;
    }
    pixels->seen[point.y][point.x] = true;
    unsigned in_range = 0;
    for (uint32_t i = 0; i < map->actors.count; i++) {
        if (hs_boxes_overlap(body, map->actors.at[i].box)) {
            return;
        }
        in_range |= (unsigned)hs_is_in_range(map->walls, at, map->actors.at[i].box, 32) << i;
    }
    const HsDoor *door = hs_door_at(story, at);
    if (door != NULL) {
        pixels->doors |= 1U << (door - map->doors.at);
    } else {
        pixels->actors |= in_range;
        pixels->queue[pixels->count++] = point;
    }
}

static void compare_with_pixels(HsStory *story, HsMapPoint start, const Pixels *pixels)
{
    const HsStoryMap *map = story->map;
    const HsReach *reach = reach_from_start(story);
    unsigned actors = 0;
    unsigned doors = 0;
    for (uint32_t i = 0; i < reach->actors.count; i++) {
        actors |= 1U << (reach->actors.at[i].actor - map->actors.at);
    }
    for (uint32_t i = 0; i < reach->doors.count; i++) {
        doors |= 1U << (reach->doors.at[i].door - map->doors.at);
    }
    assert_int_equal(actors, pixels->actors);
    assert_int_equal(doors, pixels->doors);
    HsPath path = {0};
    for (uint32_t i = 0; i < map->actors.count; i++) {
        const HsActor *actor = &map->actors.at[i];
        assert_int_equal(hs_find_path(story, start, &(HsGoal){.actor = actor}, &path),
                         actors >> i & 1);
        assert_true(path.count == 0 ||
                    hs_is_in_range(map->walls, walk(story, &path, NULL), actor->box, 32));
    }
    for (uint32_t i = 0; i < map->doors.count; i++) {
        const HsDoor *door = &map->doors.at[i];
        assert_int_equal(hs_find_path(story, start, &(HsGoal){.door = door}, &path),
                         doors >> i & 1);
        assert_true(path.count == 0 || hs_door_at(story, walk(story, &path, door)) == door);
    }
    hs_free(NULL, path.at);
}

static void regions_and_paths_match_a_search_of_every_pixel(void **state)
{
    (void)state;
    static Pixels pixels;
    int some_but_not_all = 0;
    for (uint64_t seed = 1; seed <= 120; seed++) {
        HsStory *story = open_story(write_random_map(seed));
        HsMapPoint start = hs_arrival(story->map, story->spawn);
        memset(&pixels, 0, sizeof pixels);
        try_pixel(&pixels, story, (HsPoint){(int)start.x, (int)start.y});
        for (int i = 0; i < pixels.count; i++) {
            HsPoint at = pixels.queue[i];
            try_pixel(&pixels, story, (HsPoint){at.x - 1, at.y});
            try_pixel(&pixels, story, (HsPoint){at.x + 1, at.y});
            try_pixel(&pixels, story, (HsPoint){at.x, at.y - 1});
            try_pixel(&pixels, story, (HsPoint){at.x, at.y + 1});
        }
        if (pixels.count > 0) { // Else the hero starts inside someone.
            compare_with_pixels(story, start, &pixels);
            some_but_not_all += pixels.actors != 0 && pixels.actors != 15;
        }
        hs_story_close(story);
    }
    assert_true(some_but_not_all >= 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gap_off_the_grid_is_as_wide_as_it_is),
        cmocka_unit_test(a_guard_divides_the_map_until_he_leaves),
        cmocka_unit_test(range_reaches_over_a_counter_but_not_through_a_wall),
        cmocka_unit_test(the_hero_slides_along_walls_and_never_through),
        cmocka_unit_test(a_map_with_no_spawn_starts_on_free_ground),
        cmocka_unit_test(a_short_walk_looks_at_little_of_a_huge_map),
        cmocka_unit_test(regions_and_paths_match_a_search_of_every_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
