/* The plan's files: created in the repository's line ends, or added to in their own. */
#include "core/base/path.h"
#include "core/base/str.h"
#include "core/base/text.h"
#include "core/dotnet/scaffold/suite.h"
#include "core/repo/ignored.h"

static FileChange *planned(const Suite *suite, const char *path)
{
    const uint32_t *position = map_get(&suite->planned, path);
    return position ? &suite->result->plan.changes.items[*position] : NULL;
}

static void plan(Suite *suite, FileChange change)
{
    Plan *changes = &suite->result->plan;
    map_put(suite->pool, &suite->planned, change.path,
            pool_copy(suite->pool, &changes->changes.count, sizeof changes->changes.count));
    vec_push(suite->pool, &changes->changes, change);
}

static const Text *text_new(Pool *pool, const char *data, Encoding encoding)
{
    return pool_copy(pool, &(Text){data, strlen(data), encoding}, sizeof(Text));
}

static const Text *current_text(Suite *suite, const char *path)
{
    if (planned(suite, path))
        return planned(suite, path)->after;
    const Text *known = map_get(&suite->texts, path);
    if (known)
        return known;
    const SourceFile *file = snapshot_find(suite->workspace->snapshot, path);
    Text *text = POOL_NEW(suite->pool, Text);
    Error error = {0};
    const bool read = file && snapshot_read(text, suite->pool, suite->workspace->snapshot, file, &error);
    error_done(&error);
    if (read)
        map_put(suite->pool, &suite->texts, file->path, text);
    return read ? text : NULL;
}

const char *suite_read(Suite *suite, const char *path)
{
    const Text *text = current_text(suite, path);
    return text ? text->data : NULL;
}

const char *suite_path(const Suite *suite, const char *name)
{
    return path_resolve(suite->pool, suite->folder, name);
}

void suite_create(Suite *suite, const char *path, const char *label, const char *text)
{
    if (planned(suite, path) || snapshot_find(suite->workspace->snapshot, path))
        return;
    if (snapshot_ignores(suite->workspace->snapshot, path) && !suite->result->blocker)
        suite->result->blocker = pool_format(
            suite->pool, "Git ignores %s, so it would never be committed. Exempt it in .gitignore.", path);
    text = suite->crlf ? text_replace(suite->pool, text, "\n", "\r\n") : text;
    plan(suite, (FileChange){path, label, NULL, text_new(suite->pool, text, ENCODING_UTF8)});
}

bool suite_uses_globally(const Suite *suite, const char *space)
{
    if (suite->is_new && text_among(space, "System System.Collections.Generic System.IO System.Linq "
                                           "System.Net.Http System.Threading System.Threading.Tasks"))
        return true;
    VEC_EACH (using, suite->project->usings)
        if (!using->alias && !using->is_static && text_is(using->name, space))
            return true;
    return false;
}

static const char *without_global_usings(const Suite *suite, const char *text)
{
    Str out = {0};
    if (suite->has_own_rules ||
        (!suite->is_new && !text_is_nocase(project_property(suite->project, "Nullable"), "enable")))
        str_add(&out, "#nullable enable\n\n");
    const size_t start = out.length;
    for (; text_starts(text, "using "); text = strchr(text, '\n') + 1) {
        const char *space = text + strlen("using ");
        if (!suite_uses_globally(suite, pool_strndup(suite->pool, space, strcspn(space, ";"))))
            str_add_bytes(&out, text, strcspn(text, "\n") + 1);
    }
    str_add(&out, text + (out.length == start && *text == '\n'));
    return str_finish(&out, suite->pool);
}

void suite_create_source(Suite *suite, const char *name, const char *label, const char *text)
{
    suite_create(suite, suite_path(suite, name), label, without_global_usings(suite, text));
}

static void change(Suite *suite, const char *path, const char *label, Text after)
{
    if (!planned(suite, path))
        plan(suite, (FileChange){.path = path, .label = label, .before = current_text(suite, path)});
    planned(suite, path)->after = pool_copy(suite->pool, &after, sizeof after);
}

void suite_rewrite(Suite *suite, const char *path, const char *label, const char *text)
{
    const Text *before = current_text(suite, path);
    text = text_has(before->data, "\r\n") ? text_replace(suite->pool, text, "\n", "\r\n") : text;
    if (!text_is(text, before->data))
        change(suite, path, label, (Text){text, strlen(text), before->encoding});
}

void suite_insert(Suite *suite, const char *path, const char *label, size_t offset, const char *text)
{
    const Text *before = current_text(suite, path);
    Str out = {0};
    str_add_bytes(&out, before->data, offset);
    str_add(&out, text_has(before->data, "\r\n") ? text_replace(suite->pool, text, "\n", "\r\n") : text);
    str_add_bytes(&out, before->data + offset, before->size - offset);
    const size_t size = out.length;
    change(suite, path, label, (Text){str_finish(&out, suite->pool), size, before->encoding});
}

Map suite_values(const Suite *suite)
{
    Map values = {0};
    map_put(suite->pool, &values, "namespace", suite->space);
    map_put(suite->pool, &values, "framework_namespace", suite->framework->space);
    map_put(suite->pool, &values, "class_attributes", suite->framework->class_attributes);
    return values;
}
