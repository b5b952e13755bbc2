// objects.h: reads an export's objects, their types and the global variables, and finds them again
// by name.
#ifndef ARTICY_OBJECTS_H
#define ARTICY_OBJECTS_H

#include "articy/project.h"

void articy_add_definitions(ArticyProject *project, const cJSON *list);
void articy_add_variables(ArticyProject *project, ArticyFile *file, const cJSON *list);
void articy_add_objects(ArticyProject *project, ArticyFile *file, const cJSON *list);
// Call it once every object has been added.
void articy_index_objects(ArticyProject *project);
// Both accept NULL, and return NULL if there is no such object.
ArticyObject *articy_by_id(const ArticyProject *project, const char *id);
ArticyObject *articy_by_name_or_id(const ArticyProject *project, const char *name);
// The name by which flags and events know an object.
const char *articy_unique_name(const ArticyProject *project, const ArticyObject *object);
// Such as "Int" or "Script_Condition"; "" if the export does not say.
const char *articy_property_type(const ArticyObject *object, const char *feature,
                                 const char *property);
// False for NULL, "" and the id that is all zeros.
bool articy_is_set(const char *id);

#endif
