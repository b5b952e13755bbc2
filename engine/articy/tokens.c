#include "articy/tokens.h"

#include "articy/builtins.h"
#include "articy/objects.h"
#include "base/text.h"

#include <string.h>

// Names joined by dots, where the first may begin with $ and any may end in <instance> or ().
static bool is_path(const char *path)
{
    const char *at = path;
    while (*at != '\0' && (articy_name_length(at) > 0 || strchr("$<>()", *at) != NULL)) {
        at += articy_name_length(at) > 0 ? articy_name_length(at) : 1;
    }
    bool is_number = path[strspn(path, "0123456789.")] == '\0';
    return *at == '\0' && !is_number && *path != '.' && at[-1] != '.' &&
           strstr(path, "..") == NULL &&
           (strchr(path, '.') != NULL || hs_begins_with_word(path, "$S"));
}

static bool is_namespace(const ArticyProject *project, const char *name)
{
    return hs_names_find(&project->namespaces, name) != HS_NONE;
}

static const ArticyObject *find_object(ArticyProject *project, const ArticyObject *owner,
                                       const char *name)
{
    if (hs_same_word(name, "$Speaker")) {
        return articy_by_id(project, articy_string(owner->properties, "Speaker"));
    }
    return hs_same_word(name, "$Self") ? owner : articy_by_name_or_id(project, name);
}

// If `*path` begins with a slot that holds an object, moves past it and returns that object.
static const ArticyObject *follow_slot(ArticyProject *project, const ArticyObject *object,
                                       const char **path)
{
    const char *dot = strchr(*path, '.');
    for (int parts = 1; parts <= 2 && dot != NULL; parts++, dot = strchr(dot + 1, '.')) {
        const char *slot = articy_format(project, "%.*s", (int)(dot - *path), *path);
        const ArticyObject *held =
            articy_by_id(project, hs_json_string(articy_property(object, slot)));
        if (held != NULL) {
            *path = dot + 1;
            return held;
        }
    }
    return NULL;
}

static ArticyToken property_token(ArticyProject *project, const ArticyObject *object,
                                  const char *path)
{
    for (const ArticyObject *held; (held = follow_slot(project, object, &path)) != NULL;) {
        object = held;
    }
    const cJSON *item = articy_property(object, path);
    uint32_t flag = articy_property_flag(project, object, path);
    if (flag != HS_NONE && project->flags.at[flag].declared) {
        return (ArticyToken){ARTICY_FLAG, .flag = flag};
    }
    return item != NULL && cJSON_IsNumber(item)
               ? (ArticyToken){ARTICY_FRACTION, .fraction = item->valuedouble}
               : (ArticyToken){.kind = ARTICY_BROKEN};
}

ArticyToken articy_find_token(ArticyProject *project, const ArticyObject *owner, const char *path)
{
    if (!is_path(path)) {
        return (ArticyToken){.kind = ARTICY_NO_TOKEN};
    }
    uint32_t flag = hs_names_find(&project->flag_names, path);
    if (flag != HS_NONE && project->flags.at[flag].declared) {
        return (ArticyToken){ARTICY_FLAG, .flag = flag};
    }
    size_t length = strcspn(path, ".<");
    const char *name = articy_format(project, "%.*s", (int)length, path);
    const ArticyObject *object = find_object(project, owner, name);
    const char *rest = path + length;
    rest += strncmp(rest, "<0>", 3) == 0 ? 3 : 0; // Other instances are made by the game.
    if (object != NULL && *rest != '<') {
        return property_token(project, object, *rest == '.' ? rest + 1 : "DisplayName");
    }
    bool is_token = object != NULL || *name == '$' || is_namespace(project, name);
    return (ArticyToken){.kind = is_token ? ARTICY_BROKEN : ARTICY_UNKNOWN};
}
