#include "cli/folder.h"

#include "base/system.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool hs_list_files(const char *folder, bool deep, HsNames *paths)
{
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        return true;
    }
    HsNames found = {0};
    HsBuffer path = {0};
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(listing)) != NULL;) {
        hs_buffer_clear(&path);
        hs_buffer_format(&path, "%s/%s", folder, entry->d_name);
        ok = entry->d_name[0] == '.' || (!path.failed && hs_names_add(&found, path.text) != HS_NONE);
    }
    closedir(listing);
    if (found.list.count > 0) {
        qsort(found.list.at, found.list.count, sizeof *found.list.at, compare_names);
    }
    for (uint32_t i = 0; ok && i < found.list.count; i++) {
        const char *each = found.list.at[i];
        ok = hs_is_file(each) ? hs_names_add(paths, each) != HS_NONE
                              : !deep || hs_list_files(each, true, paths);
    }
    hs_names_free(&found);
    hs_buffer_free(&path);
    return ok;
}
