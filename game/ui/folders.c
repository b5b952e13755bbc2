#include "game/ui/folders.h"

#include "base/path.h"
#include "base/system.h"

#include <SDL.h>

void data_folder(HsBuffer *out)
{
    size_t start = out->length;
    char *program = SDL_GetBasePath();
    hs_path_resolve(out, program != NULL ? program : "", INSTALLED_DATA "/assets");
    SDL_free(program);
    // With neither folder there, errors should name the one that the player can put right.
    bool installed = hs_is_folder(hs_buffer_text(out) + start) || !hs_is_folder(SOURCE_TREE);
    hs_buffer_cut(out, installed ? out->length - SDL_strlen("assets") : start);
    if (!installed) {
        hs_buffer_put(out, SOURCE_TREE "/");
    }
}
