// node.h: compiles one node: reads its fields and works out what kind of node it is.
#ifndef HS_NODE_H
#define HS_NODE_H

#include "base/json.h"
#include "compile/json/lexer.h"

typedef struct {
    HsCompiler compiler;
    HsJson json;
    bool broken; // The node in hand has lost a field.
} HsLoader;

// Compiles the next node. Whatever is wrong in it is reported and left out.
void hs_load_node(HsLoader *loader, const cJSON *object, size_t key_offset);
// Reads a list of ids, or one id on its own.
HsList hs_load_links(HsLoader *loader, const cJSON *item, const char *field);
// Marks an item that is left out of the program.
void hs_leave_out(HsLoader *loader, const cJSON *item);

#endif
