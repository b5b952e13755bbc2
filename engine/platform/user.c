#include "platform/user.h"

#include "base/buffer.h"

#include <SDL.h>
#include <string.h>

char *hs_user_folder(const char *program)
{
    // An empty value means the usual place, but SDL would take it for the root folder.
    const char *data = SDL_getenv("XDG_DATA_HOME");
    const char *home = SDL_getenv("HOME");
    if (data != NULL && data[0] == '\0' && home != NULL) {
        HsBuffer usual = {0};
        hs_buffer_format(&usual, "%s/.local/share", home);
        SDL_setenv("XDG_DATA_HOME", hs_buffer_text(&usual), 1);
        hs_buffer_free(&usual);
    }
    return SDL_GetPrefPath(NULL, program);
}

// `country` may be empty.
static void add_language(HsNames *codes, const char *language, const char *country)
{
    char code[32];
    for (const char *joint = "_-"; *joint != '\0' && country[0] != '\0'; joint++) {
        SDL_snprintf(code, sizeof code, "%s%c%s", language, *joint, country);
        hs_names_add(codes, code);
    }
    hs_names_add(codes, language);
}

void hs_user_languages(HsNames *codes)
{
    // SDL puts LANG before this list, and gettext puts it after.
    const char *list = SDL_getenv("LANGUAGE");
    while (list != NULL && *list != '\0') {
        char language[16];
        size_t length = strcspn(list, ":");
        SDL_strlcpy(language, list, SDL_min(sizeof language, strcspn(list, ":.@") + 1));
        char *joint = strchr(language, '_');
        if (joint != NULL) {
            *joint = '\0';
        }
        add_language(codes, language, joint != NULL ? joint + 1 : "");
        list += length + (list[length] == ':');
    }
    SDL_Locale *locales = SDL_GetPreferredLocales();
    for (const SDL_Locale *at = locales; at != NULL && at->language != NULL; at++) {
        add_language(codes, at->language, at->country != NULL ? at->country : "");
    }
    SDL_free(locales);
}
