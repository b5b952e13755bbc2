#include "fixtures.h"

#include "story/directions.h"

static const char *problems_of_last_story = "";

const char *take_problems(HsProblems *problems)
{
    HsBuffer text = {0};
    for (uint32_t i = 0; i < problems->list.count; i++) {
        hs_buffer_format(&text, "%s\n", problems->list.at[i].text);
    }
    const char *kept = formatted("%s", hs_buffer_text(&text));
    hs_buffer_free(&text);
    hs_problems_free(problems);
    return kept;
}

HsStory *try_story(const char *path, const HsStoryOptions *options)
{
    HsProblems problems = {0};
    HsStory *story = hs_story_open(&path, 1, options, &problems);
    problems_of_last_story = take_problems(&problems);
    return story;
}

HsStory *open_story(const char *path)
{
    HsStory *story = try_story(path, NULL);
    assert_lacks(last_problems(), "error");
    assert_non_null(story);
    return story;
}

const char *last_problems(void)
{
    return problems_of_last_story;
}

const char *write_two_maps(void)
{
    write_json(
        "two/smith.json",
        "{'entry':{'words':'Well?','nextItems':['lift','buy','secret','sure','die','bye']},"
        "'lift':{'accept':'HERO','words':'Lift it.','WSFlagName':'ADDINT(lifted, 1)',"
        "  'check':{'skill':'grit','difficulty':7,'retry':'always'},'nextItems':['entry']},"
        "'buy':{'accept':'HERO','words':'Buy.','enabledIf':'GETINT(coins) >= 5'},"
        "'secret':{'accept':'HERO','words':'Psst.','NodeVisibilityCondition':'GETBOOL(knows)',"
        "  'WSFlagName':'told'},"
        "'sure':{'accept':'HERO','words':'Easy.','check':{'difficulty':2}},"
        "'die':{'accept':'HERO','words':'Give up.','ending':'sad'},"
        "'bye':{'accept':'HERO','words':'Bye.'}}");
    write_json("two/below/smith_below.json", "{'entry':{'words':'Dark.','nextItems':['dig']},"
                                             "'dig':{'accept':'HERO','words':'Dig.'}}");
    write_json("two/radio.json", "{'entry':{'words':'Static.'}}");
    write_sized_map(
        "two/village.tmj", 10, 10, object("spawn", "well", 1, 1, ""),
        object("spawn", "start", 2, 2, ""),
        object("npc", "smith", 5, 5,
               FILE_PROPERTY("chatConfig", "smith.json") "," PROPERTY("displayName", "Edda")),
        object(
            "door", "cave mouth", 9, 9,
            FILE_PROPERTY("to", "below/cave.tmj") "," PROPERTY("presentIf", "NOT GETBOOL(shut)")),
        NULL);
    write_sized_map("two/below/cave.tmj", 10, 10, object("spawn", "foot", 1, 1, ""),
                    object("npc", "smith", 5, 5, FILE_PROPERTY("chatConfig", "smith_below.json")),
                    object("monster", "bat", 7, 7, FILE_PROPERTY("chatConfig", "../radio.json")),
                    object("door", "up", 0, 0,
                           FILE_PROPERTY("to", "../village.tmj") "," PROPERTY("spawn", "well")),
                    NULL);
    scratch_file("two/ru.po", "msgctxt \"radio/entry\"\nmsgid \"Static.\"\nmsgstr \"Шум.\"\n");
    return write_json("two/story.json",
                      "{'title':'Two','start':'village.tmj','dialogues':['radio.json'],"
                      "'flags':{'coins':3},'translations':{'ru':'ru.po'}}");
}

const char *take_steps(HsRun *run, const char *steps)
{
    HsProblems problems = {0};
    HsRoute route;
    HsStep step;
    bool ok = hs_route_open_text(&route, "route.txt", steps, strlen(steps), &problems);
    while (ok && hs_route_next(&route, &step, &problems) == HS_ROUTE_STEP) {
        HsStepResult result = hs_run_step(run, &step, &problems);
        ok = result.ok;
        for (const HearsayBeat *beat;
             result.talk_on && (beat = hearsay_next(run->story->world)) != NULL;) {
            hs_story_follow(run->story, beat);
            result.talk_on = hs_run_menu(run) == NULL;
        }
    }
    hs_route_close(&route);
    return take_problems(&problems);
}

const char *saved(HsStory *story)
{
    HsProblems problems = {0};
    const char *text = hs_story_save(story, NULL, &problems);
    assert_non_null(text);
    return formatted("%s", text);
}
