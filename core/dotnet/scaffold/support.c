#include "core/dotnet/scaffold/support.h"

#include "core/base/text.h"
#include "core/dotnet/scaffold/seal.h"
#include "core/dotnet/scaffold/template.h"

#include <ctype.h>

#define RENEWAL "Move it out of the project, scaffold again and repeat your edits."

const char *support_path(const Suite *suite, const char *name)
{
    return suite_path(suite, pool_format(suite->pool, SUPPORT_FOLDER "/%s", name));
}

bool support_has_file(Suite *suite, const char *name)
{
    return suite_read(suite, support_path(suite, name)) != NULL;
}

static void keep(Suite *suite, const char *name, const char *today, Seal seal)
{
    VEC_EACH (kept, suite->kept)
        if (text_is(kept->name, name))
            return;
    vec_push(suite->pool, &suite->kept, (Pair){name, today});
    if (seal.earlier)
        scaffold_note(suite->result, suite->pool,
                      "Your edited " SUPPORT_FOLDER
                      "/%s is kept, and so lacks later mends, those to isolation "
                      "included. " RENEWAL,
                      name);
}

void support_add_labelled_file(Suite *suite, const char *name, const char *label, const Map *values)
{
    Pool *pool = suite->pool;
    const char *path = support_path(suite, name), *present = suite_read(suite, path);
    const char *today = seal_put(pool, name, template_render(pool, name, values));
    if (!present) {
        suite_create(suite, path, label, today);
        return;
    }
    present = text_replace(pool, present, "\r\n", "\n");
    const Seal seal = seal_read(pool, name, present, today);

    /* What the service no longer needs, a test may still use. */
    if (!seal.edited && (seal.earlier || only_gains(pool, present, today)))
        suite_rewrite(suite, path, label, today);
    else
        keep(suite, name, today, seal);
}

void support_add_file(Suite *suite, const char *name, const Map *values)
{
    support_add_labelled_file(suite, name, LABEL_LAYER_1, values);
}

bool support_stays_without(Suite *suite, const char *name, const char *word)
{
    const char *text = suite_read(suite, support_path(suite, name));
    return text && !text_has(text, word) &&
           seal_is_broken(suite->pool, name, text_replace(suite->pool, text, "\r\n", "\n"));
}

const char *support_former_value(Suite *suite, const char *name, const char *before, const char *ends)
{
    const char *text = suite_read(suite, support_path(suite, name));
    const char *found = text ? strstr(text, before) : NULL, *value = found ? found + strlen(before) : NULL;
    return value ? text_trimmed(suite->pool, value, strcspn(value, ends)) : NULL;
}

/* The name that a line such as "    public static T Run<T>(…)" declares. */
static const char *declared_name(Pool *pool, const char *line)
{
    const char *end = line + strcspn(line, "({=;\n");
    while (end[-1] == ' ')
        end--;
    if (end[-1] == '>')
        while (end > line && *end != '<')
            end--;
    const char *start = end;
    while (start > line && isalnum((unsigned char)start[-1]))
        start--;
    return pool_strndup(pool, start, (size_t)(end - start));
}

static bool uses_member(const Text *text, const char *access)
{
    for (const char *at = text ? strstr(text->data, access) : NULL; at; at = strstr(at + 1, access))
        if (!isalnum((unsigned char)at[strlen(access)]))
            return true;
    return false;
}

static const char *new_user_of(const Suite *suite, const char *member)
{
    const char *access = text_concat(suite->pool, ".", member, NULL);
    VEC_EACH (change, suite->result->plan.changes)
        if (text_ends(change->path, ".cs") && uses_member(change->after, access) &&
            !uses_member(change->before, access))
            return change->path;
    return NULL;
}

void support_check_kept(Suite *suite)
{
    static const char opening[] = "\n    public ";
    VEC_EACH (kept, suite->kept) {
        const char *path = support_path(suite, kept->name), *text = suite_read(suite, path);
        for (const char *line = strstr(kept->value, opening); line; line = strstr(line + 1, opening)) {
            const char *member = declared_name(suite->pool, line + 1);
            const char *user = text_has(text, member) ? NULL : new_user_of(suite, member);
            if (user && !suite->result->blocker) {
                suite->result->blocker = pool_format(
                    suite->pool, "%s lacks `%s`, which %s would use. " RENEWAL, path, member, user);
                suite->result->blocker_at = (Location){path, 1};
            }
        }
    }
}

void support_add_install(Suite *suite, const char *statement)
{
    if (!strings_have(&suite->installs, statement))
        vec_push(suite->pool, &suite->installs, statement);
}

static void add_pair(Pool *pool, Pairs *pairs, const char *name, const char *value)
{
    VEC_EACH (pair, *pairs) {
        if (text_is_nocase(pair->name, name)) {
            pair->value = value;
            return;
        }
    }
    vec_push(pool, pairs, (Pair){name, value});
}

void support_add_setting(Suite *suite, const char *key, const char *value)
{
    add_pair(suite->pool, &suite->settings, key, value);
}

void support_add_package(Suite *suite, const char *name, const char *version)
{
    add_pair(suite->pool, &suite->packages, name, version);
}

void support_add_content(Suite *suite, const char *path, const char *link)
{
    add_pair(suite->pool, &suite->contents, link, path);
}
