#include "compile/yarn/yarn.h"

#include "compile/yarn/links.h"
#include "compile/yarn/scenes.h"
#include "compile/yarn/titles.h"
#include "compile/yarn/traps.h"
#include "compile/yarn/types.h"

static bool read_yarn_tree(HsYarnTree *tree)
{
    for (uint32_t i = 0; i < tree->files.count; i++) {
        hs_yarn_parse_file(tree, i);
    }
    if (!tree->problems->out_of_memory && tree->problems->errors <= HS_MAX_PROBLEMS) {
        hs_yarn_check_types(tree);
    }
    if (tree->problems->out_of_memory || tree->problems->errors > HS_MAX_PROBLEMS) {
        return false;
    }
    hs_yarn_check_links(tree);
    if (tree->traps != NULL && !tree->problems->out_of_memory) {
        hs_yarn_find_traps(tree);
    }
    return !tree->problems->out_of_memory;
}

HsProgram *hs_compile_yarn(HsSource *sources, uint32_t count, bool for_tools, HsProblems *problems,
                           HsProblems *traps)
{
    HsYarnTree tree;
    HsProgram *program = NULL;
    uint32_t first_problem = problems->list.count;
    bool opened = hs_yarn_open(&tree, sources, count, problems);
    tree.traps = traps;
    if (opened && read_yarn_tree(&tree)) {
        HsYarnOutput out;
        if (hs_yarn_open_output(&out, &tree, for_tools)) {
            hs_yarn_lower_project(&out);
        }
        program = hs_yarn_finish_output(&out);
    }
    hs_yarn_close(&tree);
    hs_sort_problems(problems, first_problem);
    return program;
}
