#include "cli/folder.h"

#include "base/system.h"
#include "base/text.h"

bool hs_list_files(const char *folder, bool deep, HsNames *paths)
{
    HsNames found = {0};
    HsBuffer path = {0};
    HsProblems problems = {0};
    hs_list_folder(folder, &found, &problems);
    bool ok = !problems.out_of_memory;
    hs_problems_free(&problems);
    hs_sort_strings(found.list.at, found.list.count);
    for (uint32_t i = 0; ok && i < found.list.count; i++) {
        if (found.list.at[i][0] == '.') {
            continue;
        }
        hs_buffer_clear(&path);
        hs_buffer_format(&path, "%s/%s", folder, found.list.at[i]);
        const char *each = hs_buffer_text(&path);
        ok = !path.failed && (hs_is_file(each) ? hs_names_add(paths, each) != HS_NONE
                                               : !deep || hs_list_files(each, true, paths));
    }
    hs_names_free(&found);
    hs_buffer_free(&path);
    return ok;
}
