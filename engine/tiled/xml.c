#include "tiled/xml.h"

#include "tiled/reader.h"

#include <string.h>

bool hs_is_xml(const HsSource *source)
{
    const char *start = source->text + strspn(source->text, " \t\r\n");
    return start[0] == '<' && start[1] != '<'; // Not the marker of a merge conflict.
}

bool hs_map_refuse_xml(HsSource *source, HsProblems *problems)
{
    if (!hs_is_xml(source)) {
        return false;
    }
    hs_source_report(source, problems, HS_UNREADABLE, 0,
                     "this is XML, as in a .tmx map, and maps must be JSON: in Tiled, use File > "
                     "Save As and choose JSON map files (.tmj), or run "
                     "'tiled --export-map json MAP.tmx MAP.tmj'");
    return true;
}

#ifdef HS_HAVE_EXPAT

#include <expat.h>

enum { MAX_XML_DEPTH = 64 };

typedef struct {
    cJSON *item; // NULL inside an element that means nothing to us.
    cJSON *list; // Its `tiles` or its `objects`.
    bool is_property;
} XmlLevel;

typedef struct {
    XML_Parser parser;
    HsJson *json;
    size_t start; // Of the XML in the source.
    XmlLevel levels[MAX_XML_DEPTH];
    int depth;
    uint32_t values;
    HsBuffer text; // Of the property that is open.
    size_t text_offset;
    bool stopped;
} XmlReader;

static size_t xml_offset(const XmlReader *xml)
{
    XML_Index index = XML_GetCurrentByteIndex(xml->parser);
    return xml->start + (index > 0 ? (size_t)index : 0);
}

static void xml_stop(XmlReader *xml, const char *cause)
{
    if (!xml->stopped) {
        hs_source_report(xml->json->source, xml->json->problems, HS_UNREADABLE, xml_offset(xml),
                         "%s", cause);
        XML_StopParser(xml->parser, XML_FALSE);
    }
    xml->stopped = true;
}

// Gives `item` to an object under `key`, or to a list. Returns it, or NULL after stopping.
static cJSON *xml_add(XmlReader *xml, cJSON *parent, const char *key, cJSON *item)
{
    if (++xml->values > HS_MAX_JSON_VALUES / 2) {
        xml_stop(xml, "this XML is too large: the limit is 3500000 elements and attributes");
    }
    bool added =
        !xml->stopped && (cJSON_IsArray(parent) ? cJSON_AddItemToArray(parent, item)
                                                : cJSON_AddItemToObject(parent, key, item));
    if (!added || item == NULL) {
        cJSON_Delete(item);
        xml_stop(xml, "this XML does not fit in memory");
        return NULL;
    }
    item->valueint = (int)xml_offset(xml);
    return item;
}

static cJSON *add_attributes(XmlReader *xml, cJSON *object, const char **attributes)
{
    for (; object != NULL && *attributes != NULL; attributes += 2) {
        xml_add(xml, object, attributes[0], cJSON_CreateString(attributes[1]));
    }
    return object;
}

static void add_image(XmlReader *xml, cJSON *owner, const char **attributes)
{
    static const char *const names[][2] = {{"source", "image"},
                                           {"width", "imagewidth"},
                                           {"height", "imageheight"},
                                           {"trans", "transparentcolor"}};
    for (; *attributes != NULL; attributes += 2) {
        for (size_t i = 0; i < HS_COUNT(names); i++) {
            if (strcmp(attributes[0], names[i][0]) == 0) {
                xml_add(xml, owner, names[i][1], cJSON_CreateString(attributes[1]));
            }
        }
    }
}

// Reads "0,0 16,0 8,12".
static void add_points(XmlReader *xml, cJSON *list, const char **attributes)
{
    while (*attributes != NULL && strcmp(attributes[0], "points") != 0) {
        attributes += 2;
    }
    HsBuffer number = {0};
    cJSON *point = NULL;
    const char *at = *attributes != NULL ? attributes[1] : "";
    for (bool is_x = true; !xml->stopped && *(at += strspn(at, " ,")) != '\0'; is_x = !is_x) {
        size_t length = strcspn(at, " ,");
        hs_buffer_clear(&number);
        hs_buffer_add(&number, at, length);
        at += length;
        point = is_x ? xml_add(xml, list, NULL, cJSON_CreateObject()) : point;
        xml_add(xml, point, is_x ? "x" : "y", cJSON_CreateString(hs_buffer_text(&number)));
    }
    hs_buffer_free(&number);
}

static bool is_one_of(const char *name, const char *a, const char *b, const char *c)
{
    return strcmp(name, a) == 0 || strcmp(name, b) == 0 || strcmp(name, c) == 0;
}

// Returns the item that the element's children go into, if any.
static cJSON *add_element(XmlReader *xml, XmlLevel *parent, const char *name,
                          const char **attributes)
{
    cJSON *owner = parent->item;
    bool in_template = xml->depth == 1 && strcmp(name, "object") == 0;
    if (cJSON_IsArray(owner) || in_template ||
        is_one_of(name, "tileset", "tileoffset", "objectgroup")) {
        return add_attributes(xml, xml_add(xml, owner, name, cJSON_CreateObject()), attributes);
    }
    if (strcmp(name, "tile") == 0 || strcmp(name, "object") == 0) {
        if (parent->list == NULL) {
            const char *key = name[0] == 't' ? "tiles" : "objects";
            parent->list = xml_add(xml, owner, key, cJSON_CreateArray());
        }
        return add_attributes(xml, xml_add(xml, parent->list, NULL, cJSON_CreateObject()),
                              attributes);
    }
    if (strcmp(name, "properties") == 0 || strcmp(name, "animation") == 0) {
        return xml_add(xml, owner, name, cJSON_CreateArray());
    }
    if (is_one_of(name, "ellipse", "point", "capsule")) {
        xml_add(xml, owner, name, cJSON_CreateTrue());
    } else if (strcmp(name, "polygon") == 0 || strcmp(name, "polyline") == 0) {
        add_points(xml, xml_add(xml, owner, name, cJSON_CreateArray()), attributes);
    } else if (strcmp(name, "image") == 0) {
        add_image(xml, owner, attributes);
    }
    return NULL;
}

static void XMLCALL start_element(void *user, const char *name, const char **attributes)
{
    XmlReader *xml = user;
    if (xml->depth == MAX_XML_DEPTH) {
        xml_stop(xml, "the XML is nested too deeply: the limit is 64 levels");
    }
    if (xml->stopped) {
        return;
    }
    XmlLevel level = {.is_property = strcmp(name, "property") == 0};
    if (xml->depth == 0) {
        level.item = add_attributes(xml, xml->json->root, attributes);
        xml_add(xml, level.item, "type", cJSON_CreateString(name));
    } else if (xml->levels[xml->depth - 1].item != NULL) {
        level.item = add_element(xml, &xml->levels[xml->depth - 1], name, attributes);
    }
    xml->levels[xml->depth++] = level;
    hs_buffer_clear(&xml->text);
}

static void XMLCALL add_text(void *user, const char *text, int length)
{
    XmlReader *xml = user;
    if (xml->depth > 0 && xml->levels[xml->depth - 1].is_property) {
        xml->text_offset = xml->text.length == 0 ? xml_offset(xml) : xml->text_offset;
        hs_buffer_add(&xml->text, text, (size_t)length);
    }
}

// A member of a class, as the JSON value that its type calls for.
static cJSON *member_value(cJSON *member)
{
    cJSON *value = cJSON_DetachItemFromObject(member, "value");
    bool is_number = hs_tiled_is(member, "type", "int") || hs_tiled_is(member, "type", "float");
    bool truth = false;
    double number = 0;
    if (hs_tiled_is(member, "type", "bool") && hs_json_bool(value, &truth)) {
        cJSON_Delete(value);
        return cJSON_CreateBool(truth);
    }
    if (is_number && hs_json_number(value, &number)) {
        cJSON_Delete(value);
        return cJSON_CreateNumber(number);
    }
    return value != NULL ? value : cJSON_CreateNull();
}

// A property's value is an attribute, or its text if that has several lines, or more properties.
static void finish_property(XmlReader *xml, cJSON *property)
{
    cJSON *members = cJSON_GetObjectItem(property, "properties");
    if (hs_json_get(property, "value") != NULL) {
        return;
    }
    if (members == NULL && !hs_tiled_is(property, "type", "class")) {
        const char *text = xml->text.failed ? NULL : hs_buffer_text(&xml->text);
        cJSON *value = xml_add(xml, property, "value", cJSON_CreateString(text));
        if (value != NULL && xml->text.length > 0) {
            value->valueint = (int)xml->text_offset;
        }
        return;
    }
    cJSON *value = xml_add(xml, property, "value", cJSON_CreateObject());
    cJSON *member = members != NULL ? members->child : NULL;
    for (; value != NULL && member != NULL; member = member->next) {
        const char *name = hs_json_string(hs_json_get(member, "name"));
        value->valueint = property->valueint;
        xml_add(xml, value, name != NULL ? name : "", member_value(member));
    }
}

static void XMLCALL end_element(void *user, const char *name)
{
    (void)name;
    XmlReader *xml = user;
    if (xml->stopped) {
        return;
    }
    XmlLevel level = xml->levels[--xml->depth];
    if (level.is_property && level.item != NULL) {
        finish_property(xml, level.item);
    }
}

// Old files name an outside DTD, which is never fetched. Tiled never writes one of its own.
static void XMLCALL start_doctype(void *user, const char *name, const char *system_id,
                                  const char *public_id, int has_own_rules)
{
    (void)name, (void)system_id, (void)public_id;
    if (has_own_rules) {
        xml_stop(user, "a Tiled file cannot declare XML entities or other rules in its DOCTYPE");
    }
}

bool hs_tiled_parse_xml(HsJson *json)
{
    HsSource *source = json->source;
    // The source is UTF-8 by now, whatever its declaration says.
    XmlReader xml = {.parser = XML_ParserCreate("UTF-8"),
                     .json = json,
                     .start = strspn(source->text, " \t\r\n")};
    json->root = cJSON_CreateObject();
    if (xml.parser == NULL || json->root == NULL) {
        xml.stopped = !hs_out_of_memory(json->problems);
    } else {
        XML_SetUserData(xml.parser, &xml);
        XML_SetElementHandler(xml.parser, start_element, end_element);
        XML_SetCharacterDataHandler(xml.parser, add_text);
        XML_SetStartDoctypeDeclHandler(xml.parser, start_doctype);
        int length = (int)(source->length - xml.start);
        if (XML_Parse(xml.parser, source->text + xml.start, length, XML_TRUE) != XML_STATUS_OK &&
            !xml.stopped) {
            hs_source_report(source, json->problems, HS_UNREADABLE, xml_offset(&xml),
                             "this is not valid XML: %s",
                             XML_ErrorString(XML_GetErrorCode(xml.parser)));
            xml.stopped = true;
        }
    }
    XML_ParserFree(xml.parser);
    hs_buffer_free(&xml.text);
    if (xml.stopped) {
        hs_json_close(json);
    }
    return !xml.stopped;
}

#else

bool hs_tiled_parse_xml(HsJson *json)
{
    hs_source_report(json->source, json->problems, HS_UNREADABLE, 0,
                     "this file is XML, and this build lacks expat: install libexpat1-dev and "
                     "build again, or save the file from Tiled as JSON (.tsj or .tj)");
    return false;
}

#endif
