// links.h: checks the names that tie a project together: titles, subtitles, line tags and shadows.
#ifndef HS_YARN_LINKS_H
#define HS_YARN_LINKS_H

#include "compile/yarn/tree.h"

// Also fills in `members`, `line_tags` and what each title is used for. Types come first.
void hs_yarn_check_links(HsYarnTree *tree);
// The node id that a #line or #shadow tag names. It lasts until the tree's next copy.
const char *hs_yarn_tag_id(HsYarnTree *tree, HsYarnSpan tag);
// The title that the call's first argument spells out. HS_NONE if it has no scenes, or is no
// literal.
uint32_t hs_yarn_literal_title(const HsYarnTree *tree, const HsYarnExpr *call);

#endif
