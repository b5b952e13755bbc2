#include "articy/builtins.h"

#include "articy/objects.h"
#include "articy/texts.h"
#include "base/text.h"
#include "program/print.h"
#include "program/syntax.h"

#include <string.h>

static Term object_term(Parser *parser, ArticyObject *object)
{
    Term term = term_string(parser, articy_unique_name(parser->project, object));
    term.object = object;
    return term;
}

// The object that an argument names. One that the export lacks is still known by its name.
static Term object_argument(Parser *parser, Term argument)
{
    if (argument.speakers != NULL) {
        return argument;
    }
    if (argument.is_constant && argument.type == HEARSAY_INT) {
        argument = term_string(parser, argument.text);
    }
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

const cJSON *articy_property(const ArticyObject *object, const char *path)
{
    const char *feature = NULL;
    return find_property(object, path, &feature);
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
        // A slot holds an id, and scripts compare it with objects, which go by their names.
        const ArticyObject *held =
            strcmp(item->string, "Id") != 0 ? articy_by_id(project, item->valuestring) : NULL;
        flag.value.string = held != NULL ? articy_unique_name(project, held)
                                         : articy_text(project, object, item).text;
    } else if (cJSON_IsNull(item)) {
        flag = (ArticyFlag){0}; // Left empty in articy: its use shows the type.
    } else if (!hs_json_int(item, &flag.value.number)) {
        return HS_NONE;
    }
    const char *name =
        articy_format(project, "%s.%s%s%s", articy_unique_name(project, object),
                      feature != NULL ? feature : "", feature != NULL ? "." : "", item->string);
    return articy_add_flag(project, name, flag);
}

static Term property_of(Parser *parser, Term owner, const char *path)
{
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

// One of those whom `speaker` may mean: whether it does, and their property.
typedef struct {
    Term is_meant, property;
} Candidate;

// Lists those who have the property. Arithmetic then picks among them, which strings do not allow.
static int list_candidates(Parser *parser, Term speaker, const char *path, Candidate *list)
{
    int count = 0;
    for (int i = 0; path != NULL && i < speaker.speakers->count; i++) {
        ArticyObject *object = speaker.speakers->at[i];
        if (object != NULL && articy_property(object, path) != NULL) {
            Term owner = object_term(parser, object);
            list[count] = (Candidate){term_binary(parser, speaker, "==", owner),
                                      property_of(parser, owner, path)};
            if (list[count++].property.type == HEARSAY_STRING) {
                expresso_fault(parser, "a string of one of several speakers has no equivalent");
            }
        }
    }
    if (count == 0) {
        expresso_fault(parser, "none of the speakers before has that property");
    }
    return count;
}

// `value` where `condition` holds, and `other` added to that.
static Term pick(Parser *parser, Term condition, Term value, const Term *other, bool is_bool)
{
    Term part = term_binary(parser, condition, is_bool ? "&&" : "*", value);
    return other != NULL ? term_binary(parser, *other, is_bool ? "||" : "+", part) : part;
}

// The property that a call's first two arguments name.
static Term property_term(Parser *parser, const Call *call)
{
    Term owner = object_argument(parser, call->arguments[0]);
    if (owner.speakers == NULL) {
        return property_of(parser, owner, call->arguments[1].string);
    }
    Candidate list[ARTICY_MAX_SPEAKERS];
    int count = list_candidates(parser, owner, call->arguments[1].string, list);
    Term sum = term_bool(true);
    for (int i = 0; i < count; i++) {
        sum = pick(parser, list[i].is_meant, list[i].property, i > 0 ? &sum : NULL,
                   list[i].property.type == HEARSAY_BOOL);
    }
    return sum;
}

static const char *change_property(Parser *parser, const Call *call, const char *sign, Term value)
{
    Term owner = object_argument(parser, call->arguments[0]);
    if (owner.speakers == NULL) {
        return term_assign(parser, property_term(parser, call), sign, value);
    }
    Candidate list[ARTICY_MAX_SPEAKERS];
    int count = list_candidates(parser, owner, call->arguments[1].string, list);
    const char *commands = "";
    for (const Candidate *it = list; it < list + count; it++) {
        bool is_bool = it->property.type == HEARSAY_BOOL;
        Term kept = pick(parser, term_not(parser, it->is_meant), it->property, NULL, is_bool);
        Term given = pick(parser, it->is_meant, value, sign[0] == '=' ? &kept : NULL, is_bool);
        commands = expresso_format(parser, "%s%s%s", commands, it > list ? "; " : "",
                                   term_assign(parser, it->property, sign, given));
    }
    return commands;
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
    ArticySpeakers found = articy_find_speakers(parser->project, parser->script);
    if (found.count < 2) {
        return found.at[0] != NULL
                   ? object_term(parser, found.at[0])
                   : expresso_fault(parser, "there is no telling who the speaker is here");
    }
    ArticySpeakers *kept = hs_arena_alloc(&parser->arena, 1, sizeof *kept);
    if (kept == NULL) {
        articy_have(parser->project, false);
        return expresso_fault(parser, "memory ran out");
    }
    *kept = found;
    return (Term){.type = HEARSAY_STRING,
                  .text = "GETSTR(" ARTICY_SPEAKER_FLAG ")",
                  .binding = BINDS_WHOLE,
                  .speakers = kept};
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
    if (call->count > 1 && (!call->arguments[1].is_constant || call->arguments[1].number != 0)) {
        return expresso_fault(
            parser, "an instance other than 0 is made by the game, and has no equivalent");
    }
    return object_argument(parser, call->arguments[0]);
}

static Term get_seen_counter(Parser *parser, const Call *call)
{
    if (call->count == 0) {
        return counter_term(parser, parser->script.owner);
    }
    Term named = object_argument(parser, call->arguments[0]);
    if (named.object == NULL || !articy_in_flow(named.object)) {
        return expresso_fault(parser, "the flow has no node '%s'",
                              named.string != NULL ? named.string : "speaker");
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

// Each RANDOM in the config draws anew, so a number that is read twice is first put in a flag.
static Term drawn_once(Parser *parser, Term number)
{
    const char *flag = expresso_format(parser, "articy.random.%s.%u", parser->script.owner->id,
                                       (unsigned)++parser->script.owner->draws);
    hs_buffer_format(&parser->draws, "%sSETINT(%s, %s)", parser->draws.length > 0 ? "; " : "", flag,
                     number.text);
    return (Term){.type = HEARSAY_INT,
                  .text = expresso_format(parser, "GETINT(%s)", flag),
                  .binding = BINDS_WHOLE};
}

// Both bounds are included, and the lower is 0 unless it is given.
static Term random_number(Parser *parser, const Call *call)
{
    Term low =
        call->count > 1 ? term_as(parser, call->arguments[0], HEARSAY_INT) : term_int(parser, 0);
    Term high = term_as(parser, call->arguments[call->count - 1], HEARSAY_INT);
    Term number = term_call(parser, HEARSAY_INT, "RANDOM", (const Term[]){low, high}, 2);
    // A condition is written on both sides of a Condition, and on both an option and its line.
    return parser->in_condition ? drawn_once(parser, number) : number;
}

static Term within(Parser *parser, Term value, const Term *bounds)
{
    value = strstr(value.text, "RANDOM(") != NULL ? drawn_once(parser, value) : value;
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
    {"getObj", 1, 2, get_object, NULL},
    {"getProp", 2, 2, property_term, NULL},
    {"getSeenCounter", 0, 1, get_seen_counter, NULL},
    {"fallback", 0, 1, fallback, NULL},
    {"isInRange", 3, 3, is_in_range, NULL},
    {"isPropInRange", 4, 4, is_property_in_range, NULL},
    {"setProp", 3, 3, NULL, "="},
    {"incrementProp", 2, 3, NULL, "+="},
    {"decrementProp", 2, 3, NULL, "-="},
    {"random", 1, 2, random_number, NULL},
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

bool articy_can_name_host_function(const char *name)
{
    static const char *const ours[] = {"MIN", "MAX", "RANDOM", "GETNUM", "NOT",
                                       "AND", "OR",  "true",   "false"};
    bool free = name[0] > '9' && strchr(name, '.') == NULL &&
                hs_find_command_word(name, true) == HS_COMMAND_WORD_COUNT;
    for (size_t i = 0; i < HS_COUNT(ours); i++) {
        free &= !hs_same_word(name, ours[i]);
    }
    for (size_t i = 0; i < HS_READ_WORD_COUNT; i++) {
        free &= !hs_same_word(name, hs_read_words[i]);
    }
    return free;
}

static Term host_call(Parser *parser, const Call *call)
{
    const cJSON *declared = articy_table_find(&parser->project->functions, call->name);
    const char *result = articy_string(declared, "ReturnType");
    HearsayType type = hs_begins_with_word(result, "bool")  ? HEARSAY_BOOL
                       : hs_begins_with_word(result, "int") ? HEARSAY_INT
                       : hs_same_word(result, "string") || hs_same_word(result, "object")
                           ? HEARSAY_STRING
                           : HEARSAY_NONE;
    if (declared == NULL) {
        return expresso_fault(parser, "%s() is not one of the game's functions", call->name);
    }
    if (type == HEARSAY_NONE && result[0] != '\0') {
        return expresso_fault(parser, "the %s result of %s() has no equivalent", result,
                              call->name);
    }
    if (!articy_can_name_host_function(call->name) || call->count > ARTICY_MAX_HOST_ARGUMENTS) {
        return expresso_fault(parser,
                              "a host function cannot be called %s, or take more than %d values",
                              call->name, ARTICY_MAX_HOST_ARGUMENTS);
    }
    return term_call(parser, type, call->name, call->arguments, call->count);
}

Term expresso_call_value(Parser *parser, const Call *call)
{
    const Builtin *builtin = find_builtin(parser, call);
    if (builtin == NULL && parser->fault == NULL) {
        return host_call(parser, call);
    }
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
    return change_property(parser, call, builtin->change, value);
}
