// The JSON Schemas and the Tiled project must name exactly what the readers know.
#include "compile/json/config.h"
#include "fixtures.h"
#include "story/actors.h"
#include "story/maps.h"
#include "story/story_file.h"

static cJSON *parse(const char *path)
{
    cJSON *root = cJSON_Parse(file_text(formatted("%s/%s", SOURCE_DIR, path)));
    assert_non_null(root);
    return root;
}

static const cJSON *member(const cJSON *object, const char *key)
{
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(object, key);
    if (item == NULL) {
        fail_msg("'%s' is missing", key);
    }
    return item;
}

static void assert_describes(const cJSON *schema, const char *const *fields, size_t count)
{
    const cJSON *properties = member(schema, "properties");
    assert_int_equal(cJSON_GetArraySize(properties), count);
    for (size_t i = 0; i < count; i++) {
        assert_true(cJSON_IsString(member(member(properties, fields[i]), "description")));
    }
}

static int newest_format(const cJSON *schema)
{
    return member(member(member(schema, "properties"), "$format"), "maximum")->valueint;
}

static void the_schemas_describe_every_field(void **state)
{
    (void)state;
    cJSON *config = parse("docs/schema/config.schema.json");
    const cJSON *node = member(member(config, "definitions"), "node");
    assert_describes(node, hs_node_fields, HS_FIELD_COUNT);
    assert_describes(member(member(node, "properties"), "check"), hs_check_fields,
                     HS_CHECK_FIELD_COUNT);
    assert_int_equal(newest_format(config), HS_CONFIG_FORMAT);
    cJSON_Delete(config);

    cJSON *story = parse("docs/schema/story.schema.json");
    assert_describes(story, hs_story_fields, HS_STORY_FIELD_COUNT);
    assert_int_equal(newest_format(story), HS_STORY_FORMAT);
    cJSON_Delete(story);
}

static const cJSON *named(const cJSON *list, const char *name)
{
    const cJSON *item = list->child;
    while (item != NULL && strcmp(member(item, "name")->valuestring, name) != 0) {
        item = item->next;
    }
    assert_non_null(item);
    return item;
}

static void assert_class(const cJSON *types, const char *name, const char *const *properties,
                         size_t count)
{
    const cJSON *members = member(named(types, name), "members");
    const char *xml = strstr(file_text(SOURCE_DIR "/maps/object-types.xml"),
                             formatted("<objecttype name=\"%s\"", name));
    assert_non_null(xml);
    xml = formatted("%.*s", (int)(strstr(xml, "</objecttype>") - xml), xml);
    assert_int_equal(cJSON_GetArraySize(members), count);
    for (size_t i = 0; i < count; i++) {
        const char *type = member(named(members, properties[i]), "type")->valuestring;
        assert_contains(xml, formatted("name=\"%s\" type=\"%s\"", properties[i], type));
    }
}

static void assert_enum(const cJSON *types, const char *name, const char *const words[3])
{
    cJSON *expected = cJSON_CreateStringArray(words, 3);
    assert_true(cJSON_Compare(expected, member(named(types, name), "values"), true));
    cJSON_Delete(expected);
}

static void the_tiled_project_has_every_class(void **state)
{
    (void)state;
    cJSON *project = parse("maps/hearsay.tiled-project");
    const cJSON *types = member(project, "propertyTypes");
    // The game reads the first five, for staging.
    const char *entity[5 + HS_ACTOR_PROPERTY_COUNT] = {"facing", "pose", "lastPose", "exit",
                                                       "glow"};
    memcpy(&entity[5], hs_actor_properties, sizeof hs_actor_properties);
    assert_class(types, "npc", entity, HS_COUNT(entity));
    assert_class(types, "monster", entity, HS_COUNT(entity));
    assert_class(types, "prop", entity, HS_COUNT(entity));
    assert_class(types, "mark", NULL, 0);
    assert_class(types, "light", (const char *[]){"color"}, 1);
    assert_class(types, "door", hs_door_properties, HS_DOOR_PROPERTY_COUNT);
    assert_class(types, "spawn", NULL, 0);
    assert_class(types, "solid", NULL, 0);
    // The default range depends on the map's tiles, so the editor must show none.
    assert_string_equal(
        member(named(member(named(types, "npc"), "members"), "range"), "value")->valuestring, "");
    assert_enum(types, "Trigger", hs_trigger_names);
    assert_enum(types, "Behaviour", hs_behaviour_names);
    cJSON_Delete(project);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_schemas_describe_every_field),
        cmocka_unit_test(the_tiled_project_has_every_class),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
