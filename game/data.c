#include "game/data.h"

#include "base/path.h"
#include "base/system.h"

#include <SDL.h>

void data_folder(HsBuffer *out)
{
    size_t start = out->length;
    char *program = SDL_GetBasePath();
    hs_path_resolve(out, program != NULL ? program : "", "../share/hearsay/assets");
    SDL_free(program);
    bool installed = hs_is_folder(hs_buffer_text(out) + start);
    hs_buffer_cut(out, installed ? out->length - SDL_strlen("assets") : start);
    if (!installed) {
        hs_buffer_put(out, SOURCE_TREE "/");
    }
}

bool user_folder(HsBuffer *out)
{
    char *folder = SDL_GetPrefPath(NULL, "hearsay");
    if (folder == NULL) {
        return false;
    }
    hs_buffer_put(out, folder);
    SDL_free(folder);
    return true;
}
