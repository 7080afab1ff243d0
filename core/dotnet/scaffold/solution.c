/* Adds the new project to the solutions. */
#include "core/base/path.h"
#include "core/base/str.h"
#include "core/base/text.h"
#include "core/dotnet/scaffold/literal.h"
#include "core/dotnet/scaffold/suite.h"

#include <inttypes.h>

#define CSHARP_PROJECT "{FAE04EC0-301F-11D3-BF4B-00C04F79EFBC}"
#define SOLUTION_FOLDER "{2150E333-8FDC-42A3-9474-1A3956D46DE8}"

/* The solution folder that goes with the one on disk, such as "tests". */
static const char *folder_name(const Suite *suite)
{
    return path_name(path_folder(suite->pool, suite->folder));
}

static void add_to_slnx(Suite *suite, const char *path, const char *relative)
{
    Pool *pool = suite->pool;
    const XmlElement *parent = suite_parse_xml(suite, path);
    if (!parent)
        return;
    const char *name = pool_format(pool, "/%s/", folder_name(suite));
    const XmlElement *root = parent;
    VEC_EACH (child, root->children)
        if (text_is_nocase(xml_attribute(*child, "Name"), name) && (*child)->content_end != (*child)->end)
            parent = *child;
    suite_append_xml(suite, path, LABEL_PROJECT, parent,
                     pool_format(pool, "<Project Path=\"%s\" />",
                                 text_replace(pool, cs_comment_text(pool, relative), "\"", "&quot;")));
}

/* Made from the path, so that a preview and the write that follows it agree. */
static const char *project_guid(Pool *pool, const char *path)
{
    const char *salted = pool_format(pool, "project %s", path);
    const uint64_t a = hash_bytes(path, strlen(path)), b = hash_bytes(salted, strlen(salted));
    return pool_format(pool, "{%08" PRIX64 "-%04" PRIX64 "-4%03" PRIX64 "-8%03" PRIX64 "-%012" PRIX64 "}",
                       a >> 32, (a >> 16) & 0xffff, a & 0xfff, b >> 52, b & 0xffffffffffff);
}

/* The offset of the line that ends that section; 0 if there is none. `lines` gets those within it. */
static size_t find_section(Pool *pool, const char *text, const char *name, Strings *lines)
{
    const char *start = strstr(text, pool_format(pool, "GlobalSection(%s)", name));
    const char *end = start ? strstr(start, "EndGlobalSection") : NULL;
    start = end ? strchr(start, '\n') : NULL;
    if (!start || start > end)
        return 0;
    while (end[-1] != '\n')
        end--;
    if (lines)
        *lines = text_split(pool, pool_strndup(pool, start, (size_t)(end - start)), '\n');
    return (size_t)(end - text);
}

static const char *configuration_lines(Pool *pool, const char *text, const char *guid)
{
    Strings configurations = {0};
    find_section(pool, text, "SolutionConfigurationPlatforms", &configurations);
    Str out = {0};
    VEC_EACH (line, configurations) {
        const char *equals = strstr(*line, " = "), *name = *line + strspn(*line, " \t");
        const char *own = text_has_nocase(name, "Release") ? "Release" : "Debug";
        for (int build = 0; equals && equals > name && build <= 1; build++)
            str_format(&out, "\t\t%s.%.*s.%s = %s|Any CPU\n", guid, (int)(equals - name), name,
                       build ? "Build.0" : "ActiveCfg", own);
    }
    return str_finish(&out, pool);
}

static const char *folder_guid(const Suite *suite, const char *text)
{
    const char *name = folder_name(suite);
    const char *head =
        pool_format(suite->pool, "Project(\"" SOLUTION_FOLDER "\") = \"%s\", \"%s\", \"", name, name);
    const char *found = strstr(text, head);
    return found ? pool_strndup(suite->pool, found + strlen(head), strcspn(found + strlen(head), "\""))
                 : NULL;
}

static void add_to_sln(Suite *suite, const char *path, const char *relative)
{
    Pool *pool = suite->pool;
    const char *guid = project_guid(pool, suite->project_path);
    const char *folder = folder_guid(suite, suite_read(suite, path));
    const size_t nested = find_section(pool, suite_read(suite, path), "NestedProjects", NULL);
    if (folder && nested)
        suite_insert(suite, path, LABEL_PROJECT, nested, pool_format(pool, "\t\t%s = %s\n", guid, folder));
    const size_t configured =
        find_section(pool, suite_read(suite, path), "ProjectConfigurationPlatforms", NULL);
    if (configured)
        suite_insert(suite, path, LABEL_PROJECT, configured,
                     configuration_lines(pool, suite_read(suite, path), guid));
    const char *text = suite_read(suite, path), *global = strstr(text, "\nGlobal");
    suite_insert(suite, path, LABEL_PROJECT, global ? (size_t)(global + 1 - text) : strlen(text),
                 pool_format(pool, "%sProject(\"" CSHARP_PROJECT "\") = \"%s\", \"%s\", \"%s\"\nEndProject\n",
                             global || text_ends(text, "\n") ? "" : "\n", path_name(suite->folder),
                             text_replace(pool, relative, "/", "\\"), guid));
}

static void add_to_solution(Suite *suite, const char *path)
{
    Pool *pool = suite->pool;
    const char *relative = path_relative(pool, path_folder(pool, path), suite->project_path);

    /* It may still list a test project that was deleted. */
    if (text_has_nocase(text_replace(pool, suite_read(suite, path), "\\", "/"), relative))
        return;
    if (text_ends_nocase(path, ".slnx"))
        add_to_slnx(suite, path, relative);
    else
        add_to_sln(suite, path, relative);
}

void suite_write_solution(Suite *suite)
{
    if (suite->is_new)
        VEC_EACH (path, suite->solutions)
            add_to_solution(suite, *path);
}
