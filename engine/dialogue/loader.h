// loader.h: the state of one config while it loads. Private to config.c and node.c.
#ifndef HS_LOADER_H
#define HS_LOADER_H

#include "dialogue/compile.h"

typedef struct {
    HearsayWorld *world;
    HsConfig *config;
    HsJson json;
    HsCompiler compiler;
    HsBuffer key, scratch;
    HS_ARRAY(uint32_t) members; // For each node, its member of the JSON object.
} HsLoader;

// Compiles the next node. Whatever is wrong in it is reported and left out.
void hs_load_node(HsLoader *loader, const cJSON *object, size_t key_offset);
// Reads a list of ids, or one id on its own.
HsList hs_load_links(HsLoader *loader, const cJSON *item, const char *field);

#endif
