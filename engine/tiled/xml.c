#include "tiled/xml.h"

#include "base/text.h"
#include "tiled/reader.h"

#include <string.h>

bool hs_is_xml(const HsSource *source)
{
    const char *start = source->text + strspn(source->text, " \t\r\n");
    return start[0] == '<' && start[1] != '<'; // Not the marker of a merge conflict.
}

#ifdef HS_HAVE_EXPAT

#include <expat.h>

typedef struct {
    cJSON *item;     // What its children go into. NULL inside an element that means nothing to us.
    cJSON *list;     // Its `tiles`, `objects`, `chunks` or the like.
    bool has_layers; // It is a map or a group.
    enum { NO_TEXT, PROPERTY_TEXT, CELLS_TEXT } text;
} XmlLevel;

typedef struct {
    XML_Parser parser;
    HsJson *json;
    size_t start; // Of the XML in the source.
    XmlLevel levels[HS_MAX_JSON_DEPTH];
    int depth;
    uint32_t values;
    HsBuffer text; // Of the property, data or chunk that is open.
    size_t text_offset;
    enum { AS_ELEMENTS, AS_CSV, AS_BASE64 } encoding; // Of the data that is open.
    bool stopped;
} XmlReader;

#define XML_SPACES " \t\r\n"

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
    if (++xml->values > HS_MAX_JSON_VALUES) {
        xml_stop(xml, "this XML is too large: the limit is 7000000 elements and attributes");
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

// The list under `key`, which is made if it is not there.
static cJSON *xml_list(XmlReader *xml, cJSON *owner, const char *key)
{
    cJSON *list = cJSON_GetObjectItemCaseSensitive(owner, key);
    if (!cJSON_IsArray(list) && (list = xml_add(xml, owner, key, cJSON_CreateArray())) != NULL) {
        // At the front it is found at once, however much else the owner holds.
        cJSON_InsertItemInArray(owner, 0, cJSON_DetachItemViaPointer(owner, list));
    }
    return list;
}

static const char *find_attribute(const char **attributes, const char *name)
{
    while (*attributes != NULL && strcmp(attributes[0], name) != 0) {
        attributes += 2;
    }
    return *attributes != NULL ? attributes[1] : NULL;
}

// expat gives no places for attributes, but gives them in order, and a tag's only quotes are
// theirs.
static cJSON *add_attributes(XmlReader *xml, cJSON *object, const char **attributes)
{
    const char *text = xml->json->source->text;
    const char *at = text + xml_offset(xml);
    for (; object != NULL && *attributes != NULL; attributes += 2) {
        cJSON *value = xml_add(xml, object, attributes[0], cJSON_CreateString(attributes[1]));
        const char *open = strpbrk(at, "\"'");
        const char *close = open != NULL ? strchr(open + 1, *open) : NULL;
        if (value != NULL && close != NULL) {
            value->valueint = (int)(open + 1 - text);
            at = close + 1;
        }
    }
    return object;
}

// Adds an object to the parent's list.
static cJSON *add_entry(XmlReader *xml, XmlLevel *parent, const char *key, const char **attributes)
{
    if (parent->list == NULL || strcmp(parent->list->string, key) != 0) {
        parent->list = xml_list(xml, parent->item, key);
    }
    return add_attributes(xml, xml_add(xml, parent->list, NULL, cJSON_CreateObject()), attributes);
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
    HsBuffer number = {0};
    cJSON *point = NULL;
    const char *at = find_attribute(attributes, "points");
    at = at != NULL ? at : "";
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

// ---- Tile data ----

static XmlLevel start_data(XmlReader *xml, cJSON *layer, const char **attributes)
{
    const char *encoding = find_attribute(attributes, "encoding");
    const char *compression = find_attribute(attributes, "compression");
    if (encoding == NULL || *encoding == '\0') {
        xml->encoding = AS_ELEMENTS;
    } else if (hs_same_word(encoding, "csv") || hs_same_word(encoding, "base64")) {
        xml->encoding = hs_same_word(encoding, "csv") ? AS_CSV : AS_BASE64;
    } else {
        xml_stop(xml, "unknown 'encoding': tile data is csv, base64 or <tile> elements");
    }
    if (compression != NULL) {
        xml_add(xml, layer, "compression", cJSON_CreateString(compression));
    }
    return (XmlLevel){.item = layer, .text = CELLS_TEXT};
}

// Inside <data> or <chunk>. There are too many cells to keep as a tree, so they become CSV.
static XmlLevel start_in_data(XmlReader *xml, XmlLevel *parent, const char *name,
                              const char **attributes)
{
    if (strcmp(name, "chunk") == 0) {
        hs_buffer_clear(&xml->text);
        return (XmlLevel){.item = add_entry(xml, parent, "chunks", attributes), .text = CELLS_TEXT};
    }
    if (strcmp(name, "tile") == 0 && xml->encoding == AS_ELEMENTS) {
        const char *gid = find_attribute(attributes, "gid");
        xml->text_offset = xml->text.length == 0 ? xml_offset(xml) : xml->text_offset;
        hs_buffer_put(&xml->text, gid != NULL && *gid != '\0' ? gid : "0");
        hs_buffer_char(&xml->text, ',');
    }
    return (XmlLevel){0};
}

// CSV that is not all plain numbers becomes a list, whose reader judges each item.
static void add_loose_cells(XmlReader *xml, cJSON *owner)
{
    cJSON *list = xml_add(xml, owner, "data", cJSON_CreateArray());
    char *at = xml->text.text;
    while (!xml->stopped && *(at += strspn(at, "," XML_SPACES)) != '\0') {
        size_t length = strcspn(at, "," XML_SPACES);
        bool last = at[length] == '\0';
        at[length] = '\0';
        cJSON *item = xml_add(xml, list, NULL, cJSON_CreateString(at));
        if (item != NULL) {
            list->valueint = (int)xml->text_offset;
            item->valueint = list->valueint + (int)(at - xml->text.text);
        }
        at += length + !last;
    }
}

static void finish_cells(XmlReader *xml, cJSON *owner)
{
    const char *text = hs_buffer_text(&xml->text);
    if (xml->text.failed) {
        xml_stop(xml, "this XML does not fit in memory");
    } else if (text[strspn(text, XML_SPACES)] == '\0') {
        return; // Its cells are in chunks, or it has none.
    } else if (xml->encoding != AS_BASE64 && text[strspn(text, "0123456789," XML_SPACES)] != '\0') {
        add_loose_cells(xml, owner);
    } else {
        cJSON *data =
            xml_add(xml, owner, "data",
                    xml->encoding == AS_BASE64 ? cJSON_CreateString(text) : cJSON_CreateRaw(text));
        if (data != NULL) {
            data->valueint = (int)xml->text_offset - 1; // Where JSON has its bracket.
        }
    }
    hs_buffer_clear(&xml->text);
}

// ---- Elements ----

static bool is_one_of(const char *name, const char *a, const char *b, const char *c)
{
    return strcmp(name, a) == 0 || strcmp(name, b) == 0 || strcmp(name, c) == 0;
}

static XmlLevel start_layer(XmlReader *xml, XmlLevel *parent, const char *name,
                            const char **attributes)
{
    cJSON *layer = add_entry(xml, parent, "layers", (const char *[]){NULL});
    xml_add(xml, layer, "type", cJSON_CreateString(name[0] == 'l' ? "tilelayer" : name));
    return (XmlLevel){.item = add_attributes(xml, layer, attributes), .has_layers = name[0] == 'g'};
}

// Returns the item that the element's children go into, if any.
static cJSON *add_element(XmlReader *xml, XmlLevel *parent, const char *name,
                          const char **attributes)
{
    static const char *const lists[][2] = {{"tile", "tiles"},
                                           {"object", "objects"},
                                           {"objecttype", "objecttypes"},
                                           {"property", "properties"},
                                           {"item", "value"}};
    cJSON *owner = parent->item;
    bool in_template = xml->depth == 1 && strcmp(name, "object") == 0;
    if (parent->has_layers && strcmp(name, "tileset") == 0) {
        return add_entry(xml, parent, "tilesets", attributes);
    }
    if (cJSON_IsArray(owner) || in_template ||
        is_one_of(name, "tileset", "tileoffset", "objectgroup")) {
        return add_attributes(xml, xml_add(xml, owner, name, cJSON_CreateObject()), attributes);
    }
    for (size_t i = 0; i < HS_COUNT(lists); i++) {
        if (strcmp(name, lists[i][0]) == 0) {
            return add_entry(xml, parent, lists[i][1], attributes);
        }
    }
    if (strcmp(name, "properties") == 0 || strcmp(name, "animation") == 0) {
        return xml_list(xml, owner, name);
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

static XmlLevel start_root(XmlReader *xml, const char *name, const char **attributes)
{
    XmlLevel level = {.item = xml->json->root, .has_layers = strcmp(name, "map") == 0};
    level.item->valueint = (int)xml_offset(xml);
    xml_add(xml, level.item, "type", cJSON_CreateString(name));
    if (level.has_layers) {
        xml_list(xml, level.item, "layers");
    }
    add_attributes(xml, level.item, attributes);
    return level;
}

static XmlLevel start_child(XmlReader *xml, XmlLevel *parent, const char *name,
                            const char **attributes)
{
    if (parent->item == NULL) {
        return (XmlLevel){0};
    }
    if (parent->text == CELLS_TEXT) {
        return start_in_data(xml, parent, name, attributes);
    }
    hs_buffer_clear(&xml->text);
    if (parent->has_layers &&
        (is_one_of(name, "layer", "objectgroup", "imagelayer") || strcmp(name, "group") == 0)) {
        return start_layer(xml, parent, name, attributes);
    }
    if (strcmp(name, "data") == 0) {
        return start_data(xml, parent->item, attributes);
    }
    bool is_property = strcmp(name, "property") == 0 || strcmp(name, "item") == 0;
    return (XmlLevel){.item = add_element(xml, parent, name, attributes),
                      .text = is_property ? PROPERTY_TEXT : NO_TEXT};
}

static void XMLCALL start_element(void *user, const char *name, const char **attributes)
{
    XmlReader *xml = user;
    if (xml->depth == HS_MAX_JSON_DEPTH) {
        xml_stop(xml, "the XML is nested too deeply: the limit is 256 levels");
    }
    if (!xml->stopped) {
        xml->levels[xml->depth] =
            xml->depth == 0 ? start_root(xml, name, attributes)
                            : start_child(xml, &xml->levels[xml->depth - 1], name, attributes);
        xml->depth++;
    }
}

static void XMLCALL add_text(void *user, const char *text, int length)
{
    XmlReader *xml = user;
    if (xml->depth > 0 && xml->levels[xml->depth - 1].text != NO_TEXT) {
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
    if (hs_json_get(property, "value") != NULL || hs_json_get(property, "default") != NULL) {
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
    if (level.text == PROPERTY_TEXT && level.item != NULL) {
        finish_property(xml, level.item);
    } else if (level.text == CELLS_TEXT && level.item != NULL) {
        finish_cells(xml, level.item);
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

// expat copies what it is given, so a large map goes in pieces.
static bool feed_parser(XML_Parser parser, const char *text, size_t length)
{
    enum { PIECE = 16 << 20 };
    for (; length > PIECE; text += PIECE, length -= PIECE) {
        if (XML_Parse(parser, text, PIECE, XML_FALSE) != XML_STATUS_OK) {
            return false;
        }
    }
    return XML_Parse(parser, text, (int)length, XML_TRUE) == XML_STATUS_OK;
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
        if (!feed_parser(xml.parser, source->text + xml.start, source->length - xml.start) &&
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
                     "build again, or save the file from Tiled as JSON (.tmj, .tsj or .tj)");
    return false;
}

#endif
