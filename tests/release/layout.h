// The sizes, field offsets and enum values that a compiled program has built into it.
#ifndef TESTS_RELEASE_LAYOUT_H
#define TESTS_RELEASE_LAYOUT_H

#include <stddef.h>

typedef struct {
    const char *name; // NULL ends a list.
    size_t position;  // A field's offset, or an enumerator's value.
    size_t size;
} LayoutFact;

extern const LayoutFact frozen_layout[], live_layout[];

#endif
