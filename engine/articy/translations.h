// translations.h: writes a .po file for each of the export's other languages.
#ifndef ARTICY_TRANSLATIONS_H
#define ARTICY_TRANSLATIONS_H

#include "articy/nodes.h"

typedef struct {
    const ArticyNode *node;
    ArticyText words, label; // `text` is "" if it has none.
    size_t offset;           // In the config.
} ArticyWritten;

void articy_add_translations(ArticyProject *project, const ArticyWritten *list, uint32_t count,
                             HsArticyResult *result);

#endif
