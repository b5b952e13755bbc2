// restore.h: reading a save. Private to restore.c and resume.c.
//
// A save is read twice. The first reading checks it and makes all the room that it needs; the
// second, which cannot fail, replaces the world. So a bad save leaves the game in hand untouched.
#ifndef HS_RESTORE_H
#define HS_RESTORE_H

#include "dialogue/save.h"

// The first reading of a save's "talk". Returns false after reporting.
bool hs_prepare_talk(HearsayWorld *world, HsJson *json, const cJSON *saved);
// The second, once the cells are restored.
void hs_resume_talk(HearsayWorld *world, HsJson *json, const cJSON *saved);

// Reports that the save is damaged at `item`, and returns false.
bool hs_damaged_save(HsJson *json, const cJSON *item, const char *what);
// Reads up to 16 hex digits.
bool hs_read_hex(const cJSON *item, uint64_t *value);

#endif
