// folders.h: where the game's own files are.
#ifndef GAME_FOLDERS_H
#define GAME_FOLDERS_H

#include "base/buffer.h"

// Adds the folder that holds maps/ and assets/, with a slash at the end: ../share/hearsay from
// the program if it is installed, else the source tree that it was built from.
void data_folder(HsBuffer *out);

#endif
