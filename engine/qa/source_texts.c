#include "qa/source_texts.h"

#include "base/text.h"
#include "qa/cast.h"
#include "qa/shown_values.h"
#include "qa/survey.h"

typedef struct {
    HsStory *story;
    void (*visit)(void *user, const HsSourceText *text);
    void *user;
    HsNames given;   // The story's own texts so far.
    HsTextKind kind; // Of the story's own texts that are being given.
    HsCast cast;
    HsBuffer context, role, previous;
    bool failed;
} TextWalk;

static void give_story_text(TextWalk *walk, const char *text, HsPlace place, const char *role,
                            const char *name)
{
    uint32_t count = walk->given.list.count;
    if (text == NULL || text[0] == '\0') {
        return;
    }
    uint32_t number = hs_names_add(&walk->given, text);
    walk->failed |= number == HS_NONE;
    if (number == count) {
        hs_buffer_cut(&walk->role, 0);
        hs_buffer_format(&walk->role, "%s%s", role, name);
        walk->visit(walk->user, &(HsSourceText){.kind = walk->kind,
                                                .context = HS_STORY_CONTEXT,
                                                .text = walk->given.list.at[number],
                                                .role = hs_buffer_text(&walk->role),
                                                .previous = "",
                                                .place = place});
    }
}

static void give_game_text(void *user, const char *section, const cJSON *item)
{
    static const char *const keys[] = {"name", "title", "subtitle", "text", "hint", NULL};
    TextWalk *walk = user;
    if (hs_has_key(item, keys)) {
        give_story_text(walk, item->valuestring, hs_json_place(&walk->story->json, item),
                        "In game.", section);
    }
}

static void give_node_text(TextWalk *walk, const HsProgram *config, uint32_t node, HsField field)
{
    const char *words = hs_node_words(config, node);
    const char *text = field == HS_FIELD_LABEL ? hs_node_label(config, node) : words;
    if (text[0] == '\0' || (field == HS_FIELD_LABEL && strcmp(text, words) == 0) ||
        hs_node_extra(config, node)->shadows != 0) {
        return;
    }
    hs_buffer_cut(&walk->context, 0);
    hs_buffer_format(&walk->context, "%s/%s", config->name, hs_node_id(config, node));
    hs_buffer_cut(&walk->role, 0);
    hs_buffer_put(&walk->role, field == HS_FIELD_LABEL ? "Menu label for " : "Said by ");
    if (hs_node_is(config, node, HS_NAMES_SPEAKER) && strchr(text, ':') != NULL) {
        hs_buffer_put(&walk->role, "whoever is named before the colon");
    } else {
        hs_put_voices(&walk->cast, config, node, &walk->role);
    }
    hs_buffer_cut(&walk->previous, 0);
    hs_put_previous_line(&walk->cast, config, node, &walk->previous);
    walk->visit(walk->user,
                &(HsSourceText){HS_TEXT_OF_NODE, hs_buffer_text(&walk->context), text,
                                hs_buffer_text(&walk->role), hs_buffer_text(&walk->previous),
                                hs_original(config, node, field == HS_FIELD_LABEL),
                                hs_node_place(config, node, field)});
}

static void give_value(void *user, const char *text, const char *flag, HsPlace place)
{
    give_story_text(user, text, place, "Shown within a line, as a value of ", flag);
}

// Those who have a name to show are translated under that.
static void give_yarn_speakers(TextWalk *walk, const HsProgram *yarn)
{
    const HsStory *story = walk->story;
    for (uint32_t node = 0; node < yarn->nodes.count; node++) {
        uint32_t speaker = yarn->nodes.at[node].speaker;
        const char *written = hs_program_string(yarn, speaker);
        const char *name = speaker != 0 ? hs_speaker_meant(story, written) : HEARSAY_NARRATOR;
        if (strcmp(name, HEARSAY_HERO) == 0 || strcmp(name, HEARSAY_NARRATOR) == 0) {
            continue;
        }
        const HsActor *actor = hs_find_character(story, name);
        const cJSON *listed = hs_json_get(hs_json_get(story->game, "speakers"), name);
        if ((actor == NULL || actor->display_name == NULL) && hs_json_get(listed, "name") == NULL) {
            give_story_text(walk, written, hs_node_place(yarn, node, HS_FIELD_ID),
                            "A speaker's name", "");
        }
    }
}

static void give_needs_tag(TextWalk *walk, const HsProgram *config, uint32_t node)
{
    const HsExtra *extra = hs_node_extra(config, node);
    if (extra->enabled_if != HS_NONE && extra->tags != 0) {
        cJSON *tags = cJSON_Parse(config->text.at + extra->tags);
        give_story_text(walk, hs_json_string(hs_json_get(tags, "needs")),
                        hs_node_place(config, node, HS_FIELD_TAGS),
                        "After 'Needs:' on the locked option ", hs_node_id(config, node));
        cJSON_Delete(tags);
    }
}

bool hs_each_text(HsStory *story, void (*visit)(void *user, const HsSourceText *text), void *user)
{
    TextWalk walk = {.story = story, .visit = visit, .user = user, .kind = HS_TEXT_OF_STORY};
    if (!hs_cast_build(&walk.cast, story)) {
        hs_cast_free(&walk.cast);
        return false;
    }
    give_story_text(&walk, story->title, story->title_place, "The story's title", "");
    hs_each_game_string(story, give_game_text, &walk);
    HsActorCursor cursor = {0};
    for (const HsActor *actor; (actor = hs_next_actor(story, &cursor)) != NULL;) {
        give_story_text(&walk, actor->display_name, actor->place, "The name shown for ",
                        actor->name);
    }
    for (uint32_t i = 0; i < hs_program_count(story->world); i++) {
        const HsProgram *config = hs_program_at(story->world, i);
        for (uint32_t node = 0; node < config->nodes.count; node++) {
            give_node_text(&walk, config, node, HS_FIELD_LABEL);
            give_node_text(&walk, config, node, HS_FIELD_WORDS);
            give_needs_tag(&walk, config, node);
        }
    }
    walk.kind = HS_TEXT_VALUE;
    walk.failed |= !hs_each_shown_value(story, give_value, &walk);
    walk.kind = HS_TEXT_SPEAKER;
    if (story->yarn != NULL) {
        give_yarn_speakers(&walk, story->yarn);
    }
    bool failed = walk.failed || walk.context.failed || walk.role.failed || walk.previous.failed;
    hs_cast_free(&walk.cast);
    hs_buffer_free(&walk.previous);
    hs_names_free(&walk.given);
    hs_buffer_free(&walk.context);
    hs_buffer_free(&walk.role);
    return !failed;
}
