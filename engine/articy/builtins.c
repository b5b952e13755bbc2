#include "articy/builtins.h"

#include "articy/objects.h"
#include "articy/texts.h"
#include "base/text.h"
#include "program/print.h"

#include <string.h>

// The name by which flags and events know an object.
static const char *unique_name(const ArticyProject *project, const ArticyObject *object)
{
    return articy_by_name_or_id(project, object->name) == object ? object->name : object->id;
}

static Term object_term(Parser *parser, ArticyObject *object)
{
    Term term = term_string(parser, unique_name(parser->project, object));
    term.object = object;
    return term;
}

// The object that an argument names. One that the export lacks is still known by its name.
static Term object_argument(Parser *parser, Term argument)
{
    if (argument.string == NULL) {
        expresso_fault(parser, "an object that is chosen while playing has no equivalent");
        return term_string(parser, "");
    }
    ArticyObject *object = articy_by_name_or_id(parser->project, argument.string);
    return object != NULL ? object_term(parser, object) : argument;
}

// `*feature` is NULL for one of the object's own properties.
static const cJSON *find_property(const ArticyObject *object, const char *path,
                                  const char **feature)
{
    const char *dot = strchr(path, '.');
    const cJSON *found = cJSON_GetObjectItemCaseSensitive(object->properties, path);
    *feature = NULL;
    for (const cJSON *it = articy_members(object->features); it && !found; it = it->next) {
        size_t length = strlen(it->string);
        if (cJSON_IsObject(it) && (dot == NULL || (length == (size_t)(dot - path) &&
                                                   memcmp(it->string, path, length) == 0))) {
            found = cJSON_GetObjectItemCaseSensitive(it, dot != NULL ? dot + 1 : path);
            *feature = it->string;
        }
    }
    return found;
}

uint32_t articy_property_flag(ArticyProject *project, const ArticyObject *object, const char *path)
{
    const char *feature = NULL;
    const cJSON *item = find_property(object, path, &feature);
    ArticyFlag flag = {.declared = true, .value.type = HEARSAY_INT};
    if (item == NULL) {
        return HS_NONE;
    }
    if (cJSON_IsBool(item)) {
        flag.value = (HearsayValue){.type = HEARSAY_BOOL, .number = cJSON_IsTrue(item)};
    } else if (cJSON_IsString(item)) {
        flag.value.type = HEARSAY_STRING;
        flag.value.string = articy_text(project, object, item).text;
    } else if (cJSON_IsNull(item)) {
        flag = (ArticyFlag){0}; // Left empty in articy: its use shows the type.
    } else if (!hs_json_int(item, &flag.value.number)) {
        return HS_NONE;
    }
    const char *name =
        articy_format(project, "%s.%s%s%s", unique_name(project, object),
                      feature != NULL ? feature : "", feature != NULL ? "." : "", item->string);
    return articy_add_flag(project, name, flag);
}

// The property that a call's first two arguments name.
static Term property_term(Parser *parser, const Call *call)
{
    Term owner = object_argument(parser, call->arguments[0]);
    const char *path = call->arguments[1].string;
    if (path == NULL || parser->fault != NULL) {
        return expresso_fault(parser, "a property that is chosen while playing has no equivalent");
    }
    const char *name = expresso_format(parser, "%s.%s", owner.string, path);
    const char *feature = NULL;
    if (owner.object == NULL) {
        return term_undeclared(
            parser, name, expresso_format(parser, "the export has no object '%s'", owner.string));
    }
    if (find_property(owner.object, path, &feature) == NULL) {
        return term_undeclared(
            parser, name, expresso_format(parser, "%s has no property '%s'", owner.string, path));
    }
    uint32_t flag = articy_property_flag(parser->project, owner.object, path);
    return flag != HS_NONE
               ? term_flag(parser, flag)
               : expresso_fault(parser, "%s is not a truth value, whole number or string", name);
}

const char *articy_counter_flag(ArticyProject *project, const ArticyObject *object)
{
    return articy_format(project, "articy.seen.%s", object->id);
}

static Term counter_term(Parser *parser, ArticyObject *object)
{
    bool own = object == parser->script.owner;
    Term term = {.type = HEARSAY_INT, .binding = BINDS_WHOLE};
    object->counted = true;
    if (parser->in_condition && !own && object->kind != ARTICY_LINE) {
        object->copied = true;
        term.text =
            expresso_format(parser, "GETINT(%s)", articy_counter_flag(parser->project, object));
        return term;
    }
    term.text = expresso_format(parser, "VISITS(%s)", object->id);
    return own && parser->script.visited ? term_binary(parser, term, "-", term_int(parser, 1))
                                         : term;
}

static Term seen_term(Parser *parser)
{
    ArticyObject *owner = parser->script.owner;
    owner->counted = true;
    if (parser->script.visited) {
        return (Term){.type = HEARSAY_BOOL,
                      .text = expresso_format(parser, "VISITS(%s) > 1", owner->id),
                      .binding = BINDS_COMPARISON};
    }
    return (Term){.type = HEARSAY_BOOL,
                  .text = expresso_format(parser, "HAS_VISITED(%s)", owner->id),
                  .binding = BINDS_WHOLE};
}

static Term speaker_term(Parser *parser)
{
    const char *id = articy_string(parser->script.owner->properties, "Speaker");
    ArticyObject *speaker = articy_by_id(parser->project, id);
    return speaker != NULL ? object_term(parser, speaker)
                           : expresso_fault(parser, "there is no speaker here");
}

Term expresso_name(Parser *parser, const char *name)
{
    if (hs_same_word(name, "true") || hs_same_word(name, "false")) {
        return term_bool(hs_same_word(name, "true"));
    }
    if (strcmp(name, "seen") == 0) {
        return seen_term(parser);
    }
    if (strcmp(name, "unseen") == 0) {
        return term_not(parser, seen_term(parser));
    }
    if (strcmp(name, "seenCounter") == 0) {
        return counter_term(parser, parser->script.owner);
    }
    if (strcmp(name, "self") == 0) {
        return object_term(parser, parser->script.owner);
    }
    if (strcmp(name, "speaker") == 0) {
        return speaker_term(parser);
    }
    if (strchr(name, '.') == NULL) {
        return expresso_fault(parser, "'%s' is not a variable", name);
    }
    return term_undeclared(parser, name, "a variable is not declared");
}

static Term get_object(Parser *parser, const Call *call)
{
    return object_argument(parser, call->arguments[0]);
}

static Term get_seen_counter(Parser *parser, const Call *call)
{
    if (call->count == 0) {
        return counter_term(parser, parser->script.owner);
    }
    Term named = object_argument(parser, call->arguments[0]);
    if (named.object == NULL || !articy_in_flow(named.object)) {
        return expresso_fault(parser, "the flow has no node '%s'", named.string);
    }
    return counter_term(parser, named.object);
}

static Term fallback(Parser *parser, const Call *call)
{
    if (!parser->in_condition ||
        (call->count > 0 && call->arguments[0].object != parser->script.owner)) {
        return expresso_fault(parser, "fallback() has an equivalent only in its node's condition");
    }
    parser->used_fallback = true;
    return term_bool(parser->fallback);
}

static Term within(Parser *parser, Term value, const Term *bounds)
{
    Term above = term_binary(parser, value, ">=", bounds[0]);
    return term_binary(parser, above, "&&", term_binary(parser, value, "<=", bounds[1]));
}

static Term is_in_range(Parser *parser, const Call *call)
{
    // The value is written twice, so nesting these would double the output each time.
    if (call->arguments[0].type == HEARSAY_BOOL || strlen(call->arguments[0].text) > 1000) {
        return expresso_fault(parser, "isInRange() needs a plain number");
    }
    return within(parser, call->arguments[0], &call->arguments[1]);
}

static Term is_property_in_range(Parser *parser, const Call *call)
{
    return within(parser, property_term(parser, call), &call->arguments[2]);
}

typedef struct {
    const char *name;
    int fewest, most;                     // Arguments.
    Term (*read)(Parser *, const Call *); // If it gives a value.
    const char *change;                   // If it changes a property: how.
} Builtin;

static const Builtin builtins[] = {
    {"getObj", 1, 1, get_object, NULL},
    {"getProp", 2, 2, property_term, NULL},
    {"getSeenCounter", 0, 1, get_seen_counter, NULL},
    {"fallback", 0, 1, fallback, NULL},
    {"isInRange", 3, 3, is_in_range, NULL},
    {"isPropInRange", 4, 4, is_property_in_range, NULL},
    {"setProp", 3, 3, NULL, "="},
    {"incrementProp", 2, 3, NULL, "+="},
    {"decrementProp", 2, 3, NULL, "-="},
    {"random", 0, 0, NULL, NULL},
    {"setSeenCounter", 0, 0, NULL, NULL},
    {"resetAllSeenCounters", 0, 0, NULL, NULL},
};

// NULL for a game's function, or after a fault.
static const Builtin *find_builtin(Parser *parser, const Call *call)
{
    for (const Builtin *it = builtins; it < builtins + HS_COUNT(builtins); it++) {
        if (strcmp(it->name, call->name) != 0) {
            continue;
        }
        if (it->read == NULL && it->change == NULL) {
            expresso_fault(parser, "%s() has no equivalent", call->name);
        } else if (call->count < it->fewest || call->count > it->most) {
            expresso_fault(parser, "%s() has the wrong number of arguments", call->name);
        }
        return parser->fault == NULL ? it : NULL;
    }
    return NULL;
}

Term expresso_call_value(Parser *parser, const Call *call)
{
    const Builtin *builtin = find_builtin(parser, call);
    if (builtin == NULL || builtin->read == NULL) {
        return expresso_fault(parser, "the result of %s() has no equivalent", call->name);
    }
    return builtin->read(parser, call);
}

static const char *emit(Parser *parser, const Call *call)
{
    if (articy_table_find(&parser->project->functions, call->name) == NULL) {
        expresso_warn(
            parser, expresso_format(parser, "%s() is not one of the game's functions", call->name),
            "its EMIT may go unheard");
    }
    HsBuffer out = {0};
    hs_buffer_put(&out, "EMIT(");
    hs_print_name(call->name, &out);
    for (int i = 0; i < call->count; i++) {
        Term value = call->arguments[i];
        value = value.type == HEARSAY_NONE ? term_as(parser, value, HEARSAY_INT) : value;
        hs_buffer_format(&out, ", %s", value.text);
    }
    hs_buffer_char(&out, ')');
    return articy_keep(parser->project, &out);
}

const char *expresso_call_command(Parser *parser, const Call *call)
{
    const Builtin *builtin = find_builtin(parser, call);
    if (builtin == NULL) {
        return parser->fault == NULL ? emit(parser, call) : "";
    }
    if (builtin->change == NULL) {
        expresso_fault(parser, "%s() changes nothing", call->name);
        return "";
    }
    Term value = call->count > 2 ? call->arguments[2] : term_int(parser, 1);
    return term_assign(parser, property_term(parser, call), builtin->change, value);
}
