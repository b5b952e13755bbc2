#include "runtime/functions.h"

#include "base/text.h"

const char *hs_format_error(HearsayWorld *world, const char *format, ...)
{
    hs_buffer_clear(&world->error_text);
    va_list args;
    va_start(args, format);
    hs_buffer_vformat(&world->error_text, format, args);
    va_end(args);
    return world->error_text.failed ? HS_NO_MEMORY_TEXT : world->error_text.text;
}

// ---- The host's ----

HearsayStatus hearsay_define(HearsayWorld *world, const char *name, HearsayFunction *function,
                             void *user)
{
    if (!hs_begin_call(world, true)) {
        return HEARSAY_BUSY;
    }
    HsFunction *slot = &world->any_function;
    if (name != NULL) {
        if (!hs_check_name(world, name, "a function's name")) {
            return HEARSAY_INVALID;
        }
        uint32_t number =
            HS_RESERVE(&world->allocator, world->functions, world->functions.count + 1)
                ? hs_names_add(&world->function_names, name)
                : HS_NONE;
        if (number == HS_NONE) {
            return hs_no_memory(world);
        }
        world->functions.count = world->function_names.list.count;
        slot = &world->functions.at[number];
    }
    *slot = (HsFunction){function, user};
    world->version++;
    return HEARSAY_OK;
}

// Bools and integers mix, and an integer serves as a decimal.
static bool serves_as(HearsayType given, HearsayType needed)
{
    bool whole = given == HEARSAY_BOOL || given == HEARSAY_INT;
    return needed == HEARSAY_NONE ? given <= HEARSAY_DECIMAL
                                  : given == needed || (whole && needed != HEARSAY_STRING);
}

static const char *accept_result(HearsayWorld *world, const char *name, HearsayType needed,
                                 HearsayValue *result)
{
    const char *text =
        result->type == HEARSAY_STRING && result->string != NULL ? result->string : "";
    *result = result->type == HEARSAY_DECIMAL ? hearsay_decimal(hearsay_number(*result)) : *result;
    if (!serves_as(result->type, needed) || !hs_is_utf8(text)) {
        return hs_format_error(world, "host function '%s' returned %s where %s is needed", name,
                               hs_is_utf8(text) ? hs_type_name(result->type)
                                                : "text that is not UTF-8",
                               needed != HEARSAY_NONE ? hs_type_name(needed) : "a value");
    }
    result->type = result->type != HEARSAY_NONE ? result->type : HEARSAY_STRING;
    result->number = result->type == HEARSAY_BOOL     ? result->number != 0
                     : result->type == HEARSAY_STRING ? 0
                                                      : result->number;
    result->string = text;
    return NULL;
}

// The calls that it makes get a list of problems of their own, as it runs inside another call.
static bool run_guarded(HearsayWorld *world, HsFunction host, const HearsayEvent *call,
                        HearsayValue *result)
{
    HsProblems outer[] = {world->problems, world->old_problems};
    bool was_read_only = world->read_only;
    world->problems = world->old_problems = (HsProblems){.arena.allocator = &world->allocator};
    world->read_only = true;
    bool answered = host.function(host.user, call, result);
    world->read_only = was_read_only;
    if (answered && result->type == HEARSAY_STRING && result->string != NULL) {
        uint32_t kept = hs_names_add(&world->strings, result->string);
        result->string = kept != HS_NONE ? world->strings.list.at[kept] : NULL;
        answered = kept != HS_NONE;
    }
    hs_problems_free(&world->problems);
    hs_problems_free(&world->old_problems);
    world->problems = outer[0];
    world->old_problems = outer[1];
    return answered;
}

const char *hs_call_host(HearsayWorld *world, const HearsayEvent *call, HearsayValue *result)
{
    uint32_t number = hs_names_find(&world->function_names, call->name);
    bool has_own = number != HS_NONE && world->functions.at[number].function != NULL;
    HsFunction host = has_own ? world->functions.at[number] : world->any_function;
    if (host.function == NULL) {
        return hs_format_error(world, "host function '%s' is not defined", call->name);
    }
    HearsayType needed = result->type;
    bool answered = run_guarded(world, host, call, result);
    return answered ? accept_result(world, call->name, needed, result)
                    : hs_format_error(world, "host function '%s' failed", call->name);
}

// ---- Random values ----

static int32_t roll_between(uint64_t *state, int32_t low, int32_t high)
{
    uint32_t count = (uint32_t)high - (uint32_t)low + 1;
    uint32_t offset = count != 0 ? hs_random_below(state, count) : (uint32_t)hs_random(state);
    return (int32_t)((int64_t)low + offset);
}

static const char *draw_afresh(HearsayWorld *world, HsDrawRequest request, int32_t *value)
{
    // A forced value takes as much from the dice as a free one.
    *value = roll_between(&world->dice_state, request.low, request.high);
    if (world->draw_hook != NULL) {
        *value = world->draw_hook(world->draw_user, request.low, request.high);
    } else if (world->next_forced < world->forced.count && !world->barking) {
        *value = world->forced.at[world->next_forced++];
    }
    return *value >= request.low && *value <= request.high
               ? NULL
               : hs_format_error(world, "the forced draw %ld is not from %ld to %ld", (long)*value,
                                 (long)request.low, (long)request.high);
}

const char *hs_draw(HearsayWorld *world, HsTalk *talk, HsDrawRequest request, int32_t *value)
{
    *value = request.low;
    if (request.low > request.high) {
        return hs_format_error(world, "there is no random number from %ld to %ld",
                               (long)request.low, (long)request.high);
    }
    for (uint32_t i = 0; talk != NULL && i < talk->draws.count; i++) {
        HsDraw draw = talk->draws.at[i];
        if (draw.site == request.site && draw.value >= request.low && draw.value <= request.high) {
            *value = draw.value;
            return NULL;
        }
    }
    if (request.peek) {
        uint64_t state = world->dice_state + (uint32_t)request.site;
        *value = roll_between(&state, request.low, request.high);
        return NULL;
    }
    if (talk != NULL && !HS_TALK_GROW(talk, talk->draws, talk->draws.count + 1)) {
        return HS_NO_MEMORY_TEXT;
    }
    const char *error = draw_afresh(world, request, value);
    if (talk != NULL) {
        talk->draws.at[talk->draws.count++] = (HsDraw){request.site, *value};
    }
    return error;
}
