// translation.h: which text a node shows.
//
// Entries are matched to nodes when the translation or a config loads, never during a talk.
#ifndef HS_TRANSLATION_H
#define HS_TRANSLATION_H

#include "runtime/world.h"

// Fills the table from the catalog, if that has any entries. Returns false when out of memory.
bool hs_translate_program(HearsayWorld *world, const HsCatalog *catalog, const HsProgram *program,
                          HsTextTable *table);
void hs_free_text_table(HsTextTable *table);

// As hearsay_set_translation_file(). `strings` is a CSV file of Yarn's to add, and `language`
// serves if the files name none. Both may be NULL.
HearsayStatus hs_translate_from_files(HearsayWorld *world, const char *path, const char *strings,
                                      const char *language);

// Whether the node just has its words as written: no label, tags, check or anything to fill in.
static inline bool hs_is_plain(const HearsayWorld *world, const HsNode *node)
{
    return (node->extra | world->translated) == 0;
}

static inline HsText hs_source_text(const HsProgram *program, uint32_t node, bool label)
{
    const HsExtra *extra = hs_node_extra(program, node);
    uint32_t pieces = label ? extra->label_pieces : extra->words_pieces;
    return (HsText){label ? hs_node_label(program, node) : hs_node_words(program, node),
                    pieces != HS_NONE ? &program->code.pieces.at[pieces] : NULL, NULL};
}

static inline HsText hs_node_text(const HsLink *link, uint32_t node, bool label)
{
    const HsText *texts = link->translated.texts;
    return texts != NULL ? texts[2 * node + label] : hs_source_text(link->program, node, label);
}

// What a menu shows: the label, or else the words.
static inline HsText hs_menu_text(const HsLink *link, uint32_t node)
{
    return hs_node_text(link, node, hs_node_label(link->program, node) != link->program->text.at);
}

#endif
