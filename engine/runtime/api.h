// api.h: the top of the library, and the only part that compiles text. Beyond hearsay.h, it has
// what a story's loader needs: sources that are already open, places, and conditions that are kept.
#ifndef HS_API_H
#define HS_API_H

#include "base/source.h"
#include "base/yarn_files.h"
#include "runtime/inspect.h"

typedef struct {
    bool for_tools; // The program remembers where each field was written.
    bool lenient;   // It loads in spite of errors, without the fields at fault, so that `check` can
                    // go on. Such a world must not be played.
} HsLoadOptions;

// As hearsay_load(). `name` may be NULL. Returns NULL if nothing was loaded.
const HsProgram *hs_load_source(HearsayWorld *world, HsSource *source, const char *name,
                                HsLoadOptions options);

// Likewise for all the files of a Yarn project. `traps`, if not NULL, gets the warnings for
// `check`.
const HsProgram *hs_load_yarn(HearsayWorld *world, HsYarnFiles *files, HsLoadOptions options,
                              HsProblems *traps);

// As hearsay_set_translation_file(). `strings` is a CSV file of Yarn's to add, or NULL. `language`
// serves for plural rules if the files name none.
HearsayStatus hs_load_translation(HearsayWorld *world, const char *path, const char *strings,
                                  const char *language);

// As hearsay_set_default(), with errors at `place`.
HearsayStatus hs_set_default_at(HearsayWorld *world, const char *flag, HearsayValue value,
                                HsPlace place);
// Gives a flag a type, as a use in a config would. HEARSAY_NONE only adds the name.
HearsayStatus hs_use_flag(HearsayWorld *world, const char *flag, HearsayType type, HsPlace place);

// Saves and the host's code that name the old flag mean the new one.
HearsayStatus hs_rename_flag(HearsayWorld *world, const char *old_name, const char *new_name);

// Compiles a condition such as `presentIf`, with `SELF.` meaning `entity` (which may be NULL). The
// rule lasts as long as the world, and hearsay_verify() covers it. NULL after errors at `place`.
const HsBinding *hs_compile_rule(HearsayWorld *world, const char *entity, const char *condition,
                                 HsPlace place);
// As hearsay_verify(), for one rule.
HearsayStatus hs_verify_rule(HearsayWorld *world, const HsBinding *rule);

// Adds ", coins is 3" for each flag, and the like for each node, that the expression reads.
void hs_list_values(HearsayWorld *world, const char *expression, HsBuffer *out);

static inline uint32_t hs_rule_expr(const HsBinding *rule)
{
    return rule->program->nodes.at[0].condition;
}

#endif
