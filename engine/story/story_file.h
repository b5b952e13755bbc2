// story_file.h: reads the story file: its start, flags, rules and translations.
#ifndef HS_STORY_FILE_H
#define HS_STORY_FILE_H

#include "story/reader.h"

enum { HS_STORY_FIELD_COUNT = 15 };
extern const char *const hs_story_fields[HS_STORY_FIELD_COUNT];

void hs_read_story_file(HsReader *reader);

#endif
