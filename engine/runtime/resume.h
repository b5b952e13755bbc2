// resume.h: puts a talk back where a save left it, in a config that may have been edited since. If
// that place is gone the talk ends: guessing at another could run something that the player never
// chose.
#ifndef HS_RESUME_H
#define HS_RESUME_H

#include "runtime/save.h"

// The first reading of a save's "talk". Returns false after reporting.
bool hs_prepare_talk(HearsayWorld *world, HsTalk *talk, HsJson *json, const cJSON *saved);
// The second, once the cells are restored.
void hs_resume_talk(HearsayWorld *world, HsTalk *talk, HsJson *json, const cJSON *saved);

// Reports that the save is damaged at `item`, and returns false.
bool hs_damaged_save(HsJson *json, const cJSON *item, const char *what);
// Reads a value as a save writes it, where null is the decimal that is not a number.
bool hs_read_saved_value(const cJSON *item, HearsayValue *value);
// Reads up to 16 hex digits.
bool hs_read_hex(const cJSON *item, uint64_t *value);

#endif
