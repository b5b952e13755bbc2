// export.h: opens an export however it is packaged: version 3's one file, or X's folder, manifest
// or archive. The forms are told apart by content, since their names vary.
#ifndef ARTICY_EXPORT_H
#define ARTICY_EXPORT_H

#include "articy/project.h"

bool articy_read_export(ArticyProject *project);

#endif
