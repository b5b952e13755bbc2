// folder.h: lists the files in a folder.
#ifndef HS_FOLDER_H
#define HS_FOLDER_H

#include "base/names.h"

// Adds "FOLDER/NAME" for each file, in the order of their names, and with `deep` those in the
// folders below it. Hidden files are left out. Returns false when out of memory.
bool hs_list_files(const char *folder, bool deep, HsNames *paths);

#endif
