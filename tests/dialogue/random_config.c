// Seeded random content for the property tests. Each draw is a statement of its own, since C does
// not fix the order in which arguments are worked out.
#include "stage.h"

#include "program/dice.h"

enum { NODES = 12 };

#define PICK(state, array) ((array)[hs_random_below(state, (uint32_t)HS_COUNT(array))])

static bool one_in(uint64_t *state, uint32_t count)
{
    return hs_random_below(state, count) == 0;
}

const char *random_expression(uint64_t *state, int depth)
{
    static const char *const leaves[] = {"GETINT(x)",
                                         "GETINT(SELF.y)",
                                         "GETBOOL(p)",
                                         "GETBOOL(`q r`)",
                                         "HAS_VISITED(n1)",
                                         "VISITS(n2)",
                                         "VISITS(npc/n3)",
                                         "PASSED(n4)",
                                         "(GETSTR(s) == `a`)",
                                         "true",
                                         "0",
                                         "2",
                                         "-3",
                                         "2147483647",
                                         "-2147483648"};
    static const char *const prefixes[] = {"NOT ", "!", "-"};
    static const char *const signs[] = {"OR", "&&", "==", "!=", "<", "<=", ">",
                                        ">=", "+",  "-",  "*",  "/", "%"};
    if (depth == 0 || one_in(state, 4)) {
        return PICK(state, leaves);
    }
    const char *left = random_expression(state, depth - 1);
    if (one_in(state, 4)) {
        return formatted("(%s%s)", PICK(state, prefixes), left);
    }
    const char *right = random_expression(state, depth - 1);
    return formatted("(%s %s %s)", left, PICK(state, signs), right);
}

static void put_ids(HsBuffer *out, uint64_t *state, const char *field, uint32_t most)
{
    hs_buffer_format(out, "'%s':[", field);
    for (uint32_t left = hs_random_below(state, most + 1); left > 0; left--) {
        hs_buffer_format(out, "'n%u'%s", hs_random_below(state, NODES), left > 1 ? "," : "");
    }
    hs_buffer_put(out, "]");
}

static void put_option_fields(HsBuffer *out, uint64_t *state)
{
    static const char *const retries[] = {"false", "true", "'always'"};
    hs_buffer_put(out, "'accept':'HERO',");
    hs_buffer_put(out, one_in(state, 3) ? "'label':'Pay {GETINT(x)}'," : "");
    hs_buffer_put(out, one_in(state, 6) ? "'footnote':true," : "");
    if (one_in(state, 6)) {
        hs_buffer_format(out, "'enabledIf':'%s',", random_expression(state, 1));
    }
    if (one_in(state, 3)) {
        hs_buffer_format(out, "'check':{'skill':'SELF.y','difficulty':8,'retry':%s,",
                         PICK(state, retries));
        put_ids(out, state, "fail", 2);
        hs_buffer_put(out, "},");
    }
}

static void put_node(HsBuffer *out, uint64_t *state)
{
    static const char *const commands[] = {"ADDINT(x, 1)",
                                           "p; EMIT(e, GETINT(x), GETSTR(s)); EMIT(f)",
                                           "SETINT(SELF.y, VISITS(n2) % 3)",
                                           "SETBOOL(`q r`, NOT GETBOOL(`q r`))",
                                           "SETSTR(s, `a`); ADD_VISITED(n1)",
                                           "SETSTR(s, ``); EMIT(g); SETBOOL(p, false)"};
    static const char *const words[] = {"Hello.", "{GETINT(x)} coins", "{GETSTR(s)}"};
    if (!one_in(state, 4)) {
        hs_buffer_format(out, "'words':'%s',", PICK(state, words));
        if (!one_in(state, 3)) {
            put_option_fields(out, state);
        }
    }
    if (one_in(state, 2)) {
        hs_buffer_format(out, "'WSFlagName':'%s',", PICK(state, commands));
    }
    if (one_in(state, 4)) {
        hs_buffer_format(out, "'NodeVisibilityCondition':'%s',", random_expression(state, 2));
    }
    hs_buffer_put(out, one_in(state, 8) ? "'once':true," : "");
    hs_buffer_put(out, one_in(state, 8) ? "'fallback':true," : "");
    hs_buffer_put(out, one_in(state, 40) ? "'ending':'over'," : "");
    put_ids(out, state, "nextItems", 4);
}

const char *random_config(uint64_t seed)
{
    HsBuffer out = {0};
    hs_buffer_put(&out, "{'$flags':{'x':2},'entry':{'nextItems':['n0','n1','n2']},"
                        "'on_near':{'WSFlagName':'ADDINT(x,5)','nextItems':['n5','n6']}");
    for (int i = 0; i < NODES; i++) {
        hs_buffer_format(&out, ",\n'n%d':{", i);
        put_node(&out, &seed);
        hs_buffer_put(&out, "}");
    }
    const char *text = quoted(formatted("%s}", out.text));
    hs_buffer_free(&out);
    return text;
}

bool random_move(HearsayWorld *in, const HearsayBeat *beat, uint64_t *state)
{
    if (beat == NULL) {
        return hearsay_start(in, "npc", NULL) == HEARSAY_OK;
    }
    if (beat->kind != HEARSAY_MENU) {
        return true;
    }
    size_t index = hs_random_below(state, (uint32_t)beat->menu.count);
    while (!beat->menu.options[index].enabled) {
        index = (index + 1) % beat->menu.count;
    }
    return hearsay_choose(in, index) == HEARSAY_OK;
}
