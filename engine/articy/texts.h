// texts.h: finds the text behind articy:draft X's keys, in each language.
#ifndef ARTICY_TEXTS_H
#define ARTICY_TEXTS_H

#include "articy/project.h"

void articy_add_texts(ArticyProject *project, const cJSON *table);
void articy_choose_language(ArticyProject *project);
void articy_mark_hero(ArticyProject *project);
// `item` is one of the object's strings, which may be a key into the texts. NULL gives "".
ArticyText articy_text(ArticyProject *project, const ArticyObject *object, const cJSON *item);
ArticyText articy_text_of(ArticyProject *project, const ArticyObject *object, const char *property);
// "" if the text lacks that language.
const char *articy_translated(ArticyText text, const char *language);
// Whether `text` has the form of a key for one of the object's texts.
bool articy_is_text_key(const ArticyObject *object, const char *text);

#endif
