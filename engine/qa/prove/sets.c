#include "qa/prove/sets.h"

#include "qa/explore/tuples.h"

#include <bdd.h>

// A node takes 20 bytes, and its share of the caches 72 more. With small caches an operation does
// the same work many times over, so a large story starts with a large table.
enum {
    FIRST_NODES = 1 << 14,
    MANY_BITS = 600,
    MANY_NODES = 1 << 19,
    MOST_NODES = 4 << 20,
    NODES_PER_CACHE_ENTRY = 2,
    MOST_BITS = 1 << 20,
    SAMPLE_EVERY = 61,
    READS_FOR_A_NODE = 4,
    NODES_THAT_COST_MORE = 1 << 20,
};

static struct {
    HS_ARRAY(HsSet) results;
    bddPair *renaming;
    uint64_t operations, nodes_read, produced, work;
    bool overflowed;
} sets;

// BuDDy's own handler would exit. After this one, operations give the empty set.
static void note_error(int code)
{
    (void)code;
    sets.overflowed = true;
}

bool hs_sets_open(uint32_t bits)
{
    bdd_error_hook(note_error);
    if (bits >= MOST_BITS || bdd_init(bits < MANY_BITS ? FIRST_NODES : MANY_NODES + 4 * (int)bits,
                                      FIRST_NODES / NODES_PER_CACHE_ENTRY) < 0) {
        return false;
    }
    sets.overflowed = false;
    sets.operations = sets.nodes_read = sets.produced = sets.work = 0;
    bdd_error_hook(note_error); // bdd_init() has put the default back.
    bdd_gbc_hook(NULL);         // The default prints.
    bdd_setmaxnodenum(MOST_NODES);
    bdd_setmaxincrease(MOST_NODES);
    bdd_setminfreenodes(80);
    bdd_setcacheratio(NODES_PER_CACHE_ENTRY);
    bdd_setvarnum((int)bits + 1);
    sets.renaming = bdd_newpair();
    if (sets.overflowed) {
        hs_sets_close();
    }
    return !sets.overflowed;
}

void hs_sets_close(void)
{
    bdd_done();
    hs_free(NULL, sets.results.at);
    sets.results.at = NULL;
    sets.results.count = sets.results.capacity = 0;
}

bool hs_sets_overflowed(void)
{
    return sets.overflowed;
}

void hs_sets_recover(void)
{
    if (sets.overflowed) {
        bdd_clear_error();
        sets.overflowed = false;
    }
}

// A node costs more in a large table, where it is seldom in the processor's cache.
uint64_t hs_sets_work(void)
{
    bddStat stats;
    bdd_stats(&stats);
    sets.work += ((uint64_t)stats.produced - sets.produced) *
                 (1 + (uint64_t)(stats.nodenum - stats.freenodes) / NODES_THAT_COST_MORE);
    sets.produced = (uint64_t)stats.produced;
    return sets.work + sets.operations + sets.nodes_read / READS_FOR_A_NODE;
}

// ---- Lifetimes ----

static HsSet hold(BDD result)
{
    // BuDDy does not say what an operation has read, so the size of some results stands for that.
    if (++sets.operations % SAMPLE_EVERY == 0 && result > HS_FULL && !sets.overflowed) {
        sets.nodes_read += (uint64_t)SAMPLE_EVERY * (uint64_t)bdd_nodecount(result);
    }
    if (result > HS_FULL && !sets.overflowed) {
        sets.overflowed = !HS_PUSH(NULL, sets.results, bdd_addref(result));
    }
    return sets.overflowed ? HS_EMPTY : result;
}

uint32_t hs_sets_mark(void)
{
    return sets.results.count;
}

void hs_sets_release(uint32_t mark)
{
    while (sets.results.count > mark) {
        bdd_delref(sets.results.at[--sets.results.count]);
    }
}

void hs_set_keep(HsSet *slot, HsSet set)
{
    if (set > HS_FULL) {
        bdd_addref(set);
    }
    if (*slot > HS_FULL) {
        bdd_delref(*slot);
    }
    *slot = set;
}

// ---- Operations. Most operands are trivial, and those need no call. ----

HsSet hs_set_of_bit(uint32_t bit)
{
    return bdd_ithvar((int)bit);
}

HsSet hs_complement(HsSet a)
{
    return a <= HS_FULL ? !a : hold(bdd_not(a));
}

HsSet hs_intersect(HsSet a, HsSet b)
{
    if (a == HS_EMPTY || b == HS_FULL || a == b) {
        return a;
    }
    return b == HS_EMPTY || a == HS_FULL ? b : hold(bdd_and(a, b));
}

HsSet hs_unite(HsSet a, HsSet b)
{
    if (a == HS_FULL || b == HS_EMPTY || a == b) {
        return a;
    }
    return b == HS_FULL || a == HS_EMPTY ? b : hold(bdd_or(a, b));
}

HsSet hs_set_if(HsSet condition, HsSet then, HsSet otherwise)
{
    if (condition == HS_FULL || then == otherwise) {
        return then;
    }
    return condition == HS_EMPTY ? otherwise : hold(bdd_ite(condition, then, otherwise));
}

HsSet hs_set_given(HsSet set, HsSet values)
{
    return set <= HS_FULL || values <= HS_FULL ? set : hold(bdd_restrict(set, values));
}

static void rename_bits(HsBits bits, int by)
{
    for (uint32_t i = 0; i < bits.count; i++) {
        int bit = (int)(bits.first + 2 * i);
        bdd_setpair(sets.renaming, bit, bit + by);
    }
}

HsSet hs_set_before(HsSet set, HsSet relation, HsBits bits, bool every)
{
    HsSet next_bits = HS_FULL;
    for (uint32_t i = bits.count; i > 0; i--) {
        next_bits = hs_intersect(hs_set_of_bit(bits.first + 2 * i - 1), next_bits);
    }
    rename_bits(bits, 1);
    HsSet renamed = hold(bdd_replace(set, sets.renaming));
    rename_bits(bits, 0);
    if (renamed == set || sets.overflowed) {
        return renamed;
    }
    return hold(every ? bdd_appall(relation, renamed, bddop_imp, next_bits)
                      : bdd_appex(relation, renamed, bddop_and, next_bits));
}

uint32_t hs_set_size(HsSet set)
{
    uint32_t size = set > HS_FULL ? (uint32_t)bdd_nodecount(set) : 0;
    sets.nodes_read += size;
    return size;
}

bool hs_set_has(HsSet set, HsBitReader *read, const void *user)
{
    while (set > HS_FULL) {
        set = read(user, (uint32_t)bdd_var(set)) ? bdd_high(set) : bdd_low(set);
    }
    return set == HS_FULL;
}

void hs_set_pick(HsSet set, HsBitReader *read, const void *user, int8_t *bits)
{
    while (set > HS_FULL) {
        bool high = bdd_low(set) == HS_EMPTY ||
                    (bdd_high(set) != HS_EMPTY && read(user, (uint32_t)bdd_var(set)));
        bits[bdd_var(set)] = (int8_t)high;
        set = high ? bdd_high(set) : bdd_low(set);
    }
}

// bdd_support() crashes once the library has been opened a second time.
void hs_set_support(HsSet set, bool *used)
{
    HsTuples nodes = {0};
    bool ok = hs_tuples_add(&nodes, (HsTuple){.a = (uint32_t)set}) != HS_NONE;
    for (uint32_t i = 0; ok && i < nodes.list.count; i++) {
        BDD node = (BDD)nodes.list.at[i].a;
        if (node > HS_FULL) {
            used[bdd_var(node)] = true;
            ok = hs_tuples_add(&nodes, (HsTuple){.a = (uint32_t)bdd_low(node)}) != HS_NONE &&
                 hs_tuples_add(&nodes, (HsTuple){.a = (uint32_t)bdd_high(node)}) != HS_NONE;
        }
    }
    sets.overflowed |= !ok;
    hs_tuples_free(&nodes);
}
