// templates.h: what templates hold: our own three fields, scripts for --run, and values for `tags`.
#ifndef ARTICY_TEMPLATES_H
#define ARTICY_TEMPLATES_H

#include "articy/script.h"

// What an object's template adds to it.
typedef struct {
    const char *condition, *commands; // NodeVisibilityCondition and WSFlagName, or NULL.
    bool has_record, record;          // bRecordToWS
    ArticyTest run_test;              // From --run.
    const char *run_commands;
    const char *run_draws; // What `run_test` needs first.
} ArticyTemplate;

// Checks --run against the export, and tells of scripts that it does not name.
void articy_check_template_scripts(ArticyProject *project);
ArticyTemplate articy_template(ArticyProject *project, ArticyObject *object);
// Adds the object's `tags` as JSON, or nothing if it has none.
void articy_tags(ArticyProject *project, const ArticyObject *object, HsBuffer *out);
// Either part may be NULL.
const char *articy_both(ArticyProject *project, const char *left, const char *right);
const char *articy_then(ArticyProject *project, const char *first, const char *second);

#endif
