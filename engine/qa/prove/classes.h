// classes.h: divides each variable's values into a few classes, and gives it bits to number them.
//
// A class is a run of values. A counter has a class for each value near its constants, and one at
// each end for all beyond, so a proof holds however far it goes. A question may widen that window.
#ifndef HS_PROVE_CLASSES_H
#define HS_PROVE_CLASSES_H

#include "qa/prove/model.h"
#include "qa/prove/sets.h"

typedef HS_ARRAY(int32_t) HsCuts;

typedef struct {
    HsCuts cuts, first_cuts; // Sorted. Each is the least value of a class, from the second on.
    HsBits bits;             // The most significant first. It may not need them all yet.
    bool is_number;          // It counts, or is used in arithmetic.
    uint32_t widenings;
} HsClasses;

typedef struct {
    HsModel *model;
    HsClasses *of;    // For each variable.
    HsNumbers owners; // For each pair of bits, its variable.
    HsNumbers widened;
    uint64_t version; // Rises when classes change, which voids every set.
} HsPartition;

// Returns false when out of memory. Close it either way.
bool hs_partition_open(HsPartition *partition, HsModel *model);
void hs_partition_close(HsPartition *partition);

uint32_t hs_class_of(const HsPartition *partition, uint32_t variable, int32_t value);
HsRange hs_class_range(const HsPartition *partition, uint32_t variable, uint32_t number);
// The range of the class that holds the value.
HsRange hs_class_around(const HsPartition *partition, uint32_t variable, int32_t value);
// The bits that its classes need now.
HsBits hs_used_bits(const HsPartition *partition, uint32_t variable);

// Gives the value a class of its own, and more near it. Returns false if nothing could be added.
bool hs_widen(HsPartition *partition, uint32_t variable, int32_t value);
// Takes back all widening.
void hs_narrow(HsPartition *partition);

#endif
