// file_kind.h: tells story files, maps and configs apart by their content, and names the files
// that people give by mistake.
//
// A config's nodes may have any id, "start" and "layers" too, but a node is always an object. So
// the other kinds show in a known key whose value is not one.
#ifndef HS_FILE_KIND_H
#define HS_FILE_KIND_H

#include "base/output.h"

typedef enum { HS_FILE_UNUSABLE, HS_FILE_CONFIG, HS_FILE_MAP, HS_FILE_STORY } HsFileKind;

// Reports why a file is unusable. Close the source either way.
HsFileKind hs_read_and_identify(HsSource *source, const char *path, HsProblems *problems);

// For hs_write_output().
extern const HsOutputKind hs_config_kind;
extern const HsOutputKind hs_save_kind;

#endif
