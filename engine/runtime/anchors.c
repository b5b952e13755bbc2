#include "runtime/anchors.h"

#include <string.h>

// Such as a menu, or a `once` block, that has this line first.
static bool is_named_after(const HsProgram *program, uint32_t node, const char *id)
{
    const char *own = hs_node_id(program, node);
    return strncmp(own, id, strlen(id)) == 0 && own[strlen(id)] == '.';
}

void hs_save_anchors(const HsProgram *program, uint32_t node, HsBuffer *out)
{
    uint32_t before = node > 0 ? node - 1 : 0;
    while (before > 0 && is_named_after(program, before, hs_node_id(program, node))) {
        before--;
    }
    hs_buffer_char(out, '[');
    hs_buffer_json_string(out, hs_node_id(program, before));
    hs_buffer_put(out, ", ");
    hs_buffer_json_string(out,
                          node + 1 < program->nodes.count ? hs_node_id(program, node + 1) : "");
    hs_buffer_format(out, ", %lu]", (unsigned long)(node + 1 - before));
}

uint32_t hs_find_by_anchors(const HsProgram *program, const cJSON *anchors)
{
    const char *first = hs_json_string(cJSON_GetArrayItem(anchors, 0));
    const char *last = hs_json_string(cJSON_GetArrayItem(anchors, 1));
    int32_t distance = 0;
    if (!program->is_yarn || first == NULL || last == NULL ||
        !hs_json_int(cJSON_GetArrayItem(anchors, 2), &distance) || distance < 2) {
        return HS_NONE;
    }
    uint32_t before = hs_find_id(program, first);
    uint32_t after = last[0] != '\0' ? hs_find_id(program, last) : program->nodes.count;
    return before != HS_NONE && after != HS_NONE && after > before &&
                   after - before == (uint32_t)distance
               ? after - 1
               : HS_NONE;
}

void hs_save_options(const HsProgram *program, uint32_t menu, HsBuffer *out)
{
    HsList list = program->nodes.at[menu].next;
    hs_buffer_char(out, '[');
    for (uint32_t i = 0; i < list.count; i++) {
        uint32_t node = program->links.at[list.first + i];
        if (hs_node_is(program, node, HS_IS_OPTION)) {
            hs_buffer_put(out, i > 0 ? ", " : "");
            hs_buffer_json_string(out, hs_node_id(program, node));
        }
    }
    hs_buffer_char(out, ']');
}

// A menu comes before its options, and nothing else lists them.
static uint32_t menu_of_option(const HsProgram *program, uint32_t option)
{
    bool is_option = option != HS_NONE && hs_node_is(program, option, HS_IS_OPTION);
    for (uint32_t node = option; is_option && node-- > 0;) {
        HsList list = program->nodes.at[node].next;
        for (uint32_t i = 0; i < list.count; i++) {
            if (program->links.at[list.first + i] == option) {
                return node;
            }
        }
    }
    return HS_NONE;
}

uint32_t hs_find_menu(const HsProgram *program, const cJSON *options, const cJSON *anchors)
{
    for (const cJSON *item = program->is_yarn && cJSON_IsArray(options) ? options->child : NULL;
         item != NULL; item = item->next) {
        uint32_t menu = hs_json_string(item) != NULL
                            ? menu_of_option(program, hs_find_id(program, item->valuestring))
                            : HS_NONE;
        if (menu != HS_NONE) {
            return menu;
        }
    }
    return menu_of_option(program, hs_find_by_anchors(program, anchors));
}
