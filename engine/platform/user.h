// user.h: what the system knows of the player: their folder and their languages.
#ifndef HS_PLATFORM_USER_H
#define HS_PLATFORM_USER_H

#include "base/names.h"

// The program's folder for saves and settings, made if need be, with a separator at the end. NULL
// if there is none. Free it with SDL_free().
char *hs_user_folder(const char *program);
// Adds the codes of their languages, best first. Brazilian Portuguese is "pt_BR", "pt-BR" and "pt".
void hs_user_languages(HsNames *codes);

#endif
