// speakers.h: works out who `speaker` can be in a script. On a line it is that line's. Elsewhere it
// is still that of the last line before, which the wires tell.
#ifndef ARTICY_SPEAKERS_H
#define ARTICY_SPEAKERS_H

#include "articy/script.h"

#define ARTICY_MAX_SPEAKERS 16
// Where there can be several, the lines before put their speaker's name in this flag.
#define ARTICY_SPEAKER_FLAG "articy.speaker"

typedef struct {
    ArticyObject *at[ARTICY_MAX_SPEAKERS]; // NULL stands for a line that has none.
    int count;                             // 0 if it is not known.
} ArticySpeakers;

ArticySpeakers articy_find_speakers(ArticyProject *project, ArticyScript script);

#endif
