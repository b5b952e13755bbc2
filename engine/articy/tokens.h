// tokens.h: finds the value that a text token such as [$Speaker.Purse.Coins] names.
#ifndef ARTICY_TOKENS_H
#define ARTICY_TOKENS_H

#include "articy/project.h"

typedef struct {
    enum {
        ARTICY_NO_TOKEN, // It does not have the form of one, as with [sighs] or [...].
        ARTICY_UNKNOWN,  // It has, but begins with no namespace or object.
        ARTICY_BROKEN,   // It is surely a token, but has no value that we can show.
        ARTICY_FLAG,
        ARTICY_FRACTION, // No imported script can change one, so it is a constant.
    } kind;
    uint32_t flag;
    double fraction;
} ArticyToken;

// `path` is what stands between the brackets, without a format. `owner` has the text.
ArticyToken articy_find_token(ArticyProject *project, const ArticyObject *owner, const char *path);

#endif
