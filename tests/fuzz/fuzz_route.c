// Routes: any text is read without harm, a step that is written reads back the same, and whatever
// steps could be taken replay from their record to the same world.
#include "fuzz.h"

#include "replay/run.h"
#include "runtime/world.h"
#include "support/support.h"

static const char *story_path(void)
{
    static const char *path;
    if (path != NULL) {
        return path;
    }
    scratch_file(
        "ann.json",
        quoted("{'entry':{'words':'{GETINT(n)}','nextItems':['roll','key','end']},"
               "'roll':{'accept':'HERO','words':'a','WSFlagName':'ADDINT(n,1);EMIT(e,1)',"
               "'check':{'skill':'n','difficulty':7,'retry':'always'},'nextItems':['entry']},"
               "'key':{'accept':'HERO','words':'b','enabledIf':'GETBOOL(k)',"
               "'WSFlagName':'SELF.gone'},'end':{'accept':'HERO','words':'c','ending':'e'}}"));
    path = scratch_file(
        "map.tmj",
        quoted(
            "{'orientation':'orthogonal','width':4,'height':4,'tilewidth':16,'tileheight':16,"
            "'layers':[{'type':'objectgroup','objects':[{'type':'spawn','name':'s'},"
            "{'type':'door','name':'d','properties':{'to':'map.tmj'}},{'type':'npc','name':'ann',"
            "'properties':{'chatConfig':'ann.json','presentIf':'!GETBOOL(SELF.gone)'}}]}]}"));
    return path;
}

static void check_rewriting(const HsStep *step, HsProblems *problems)
{
    HsBuffer text = {0};
    HsRoute route;
    HsStep again;
    hs_step_write(&text, step);
    REQUIRE(hs_route_open_text(&route, "again", text.text, text.length, problems));
    REQUIRE(hs_route_next(&route, &again, problems) == HS_ROUTE_STEP);
    REQUIRE(again.kind == step->kind && again.dice == step->dice &&
            strcmp(again.name, step->name) == 0);
    hs_route_close(&route);
    hs_buffer_free(&text);
}

static HsRun follow(const char *text, size_t length, HsProblems *problems)
{
    const char *path = story_path();
    HsRun run = {.story = hs_story_open(&path, 1, NULL, problems), .records = true};
    REQUIRE(run.story != NULL);
    HsRoute route;
    HsStep step;
    HsRouteStatus status =
        hs_route_open_text(&route, "route", text, length, problems) ? HS_ROUTE_STEP : HS_ROUTE_END;
    while (status != HS_ROUTE_END) {
        status = hs_route_next(&route, &step, problems);
        if (status != HS_ROUTE_STEP) {
            continue;
        }
        check_rewriting(&step, problems);
        bool names_a_file = step.kind == HS_STEP_SAVE || step.kind == HS_STEP_LOAD;
        bool talk_on = !names_a_file && hs_run_step(&run, &step, problems).talk_on;
        while (talk_on && hearsay_next(run.story->world) != NULL) {
            talk_on = hs_run_menu(&run) == NULL;
        }
    }
    hs_route_close(&route);
    return run;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    HsProblems problems = {0};
    HsRun first = follow((const char *)data, size, &problems);
    HsRun second = follow(hs_buffer_text(&first.route), first.route.length, &problems);
    REQUIRE(first.snapshots.count == second.snapshots.count);
    REQUIRE(hearsay_get_int(first.story->world, "n") == hearsay_get_int(second.story->world, "n"));
    REQUIRE(first.story->world->dice_state == second.story->world->dice_state);
    hs_story_close(first.story);
    hs_story_close(second.story);
    hs_run_free(&first);
    hs_run_free(&second);
    hs_problems_free(&problems);
    return 0;
}
