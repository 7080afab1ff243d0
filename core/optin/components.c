#include "core/optin/components.h"

#include "core/base/path.h"
#include "core/base/text.h"
#include "core/openapi/document.h"

#define KEY "contractTesting"

static const Doc *member(const Doc *object, const char *key)
{
    VEC_EACH (entry, doc_as(object, DOC_MAP)->entries)
        if (text_is_nocase(entry->key, key))
            return entry->value;
    return NULL;
}

static OptinLevel level_of(Pool *pool, const Doc *value, const char *path)
{
    if (!value)
        return (OptinLevel){.detail = "its component does not set " KEY, .at = {path, 0}};
    const char *text = value->text ? value->text : "";
    const Location at = {path, value->at.line};
    if (text_is_nocase(text, "true"))
        return (OptinLevel){SAYS_YES, "true", KEY " is true", at};
    if (text_is_nocase(text, "false"))
        return (OptinLevel){SAYS_NO, "false", KEY " is false", at};
    return (OptinLevel){SAYS_UNCLEAR, text, pool_format(pool, KEY " is \"%s\"", text), at};
}

OptinComponents components_read(Pool *pool, const Snapshot *snapshot, const SourceFile *file)
{
    const char *path = pool_strdup(pool, file->path);
    OptinComponents components = {0};
    Error error = {0};
    Text text = {0};
    const bool is_read = snapshot_read(&text, pool, snapshot, file, &error);
    const Doc *root = is_read ? doc_parse_json(pool, path, text.data, text.size, &error) : NULL;
    if (!root && (!is_read || text_has_nocase(text.data, KEY)))
        vec_push(pool, &components,
                 (OptinComponent){"",
                                  {SAYS_UNCLEAR,
                                   "",
                                   pool_format(pool, "it cannot be read (%s)", error.message),
                                   {path, error.line ? error.line : 1}}});
    error_done(&error);
    VEC_EACH (entry, doc_as(member(root, "components"), DOC_LIST)->entries) {
        const Doc *written = member(entry->value, "root");
        const char *folder = path_resolve(pool, "", written && written->text ? written->text : ".");
        if (folder)
            vec_push(pool, &components,
                     (OptinComponent){folder, level_of(pool, member(entry->value, KEY), path)});
    }
    return components;
}

const OptinComponent *component_holding(const OptinComponents *components, const char *path)
{
    const OptinComponent *best = NULL;
    VEC_EACH (component, *components) {
        const size_t length = strlen(component->root);
        const bool holds = !length || (text_starts_nocase(path, component->root) && path[length] == '/');
        if (holds && (!best || length > strlen(best->root)))
            best = component;
    }
    return best;
}
