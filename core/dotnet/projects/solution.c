#include "core/base/path.h"
#include "core/base/text.h"
#include "core/dotnet/projects/project.h"
#include "core/dotnet/projects/xml.h"

/* In `Project("{type}") = "name", "path", "{id}"`, the path follows the fifth quote. */
enum { QUOTES_BEFORE_PATH = 5 };

static void add_project(Strings *paths, Pool *pool, const char *folder, const char *written)
{
    /* A solution folder is listed like a project, with its name for a path. */
    const char *path = text_ends_nocase(written, "proj") ? path_resolve(pool, folder, written) : NULL;
    if (path)
        vec_push(pool, paths, path);
}

static void read_element(Strings *paths, Pool *pool, const char *folder, const XmlElement *element)
{
    if (text_is(element->name, "Project"))
        add_project(paths, pool, folder, xml_attribute(element, "Path"));
    VEC_EACH (child, element->children)
        read_element(paths, pool, folder, *child);
}

static void read_line(Strings *paths, Pool *pool, const char *folder, const char *line)
{
    if (!text_starts(line + strspn(line, " \t"), "Project("))
        return;
    for (int i = 0; line && i < QUOTES_BEFORE_PATH; i++)
        line = strchr(line + 1, '"');
    if (line)
        add_project(paths, pool, folder, pool_strndup(pool, line + 1, strcspn(line + 1, "\"")));
}

bool solution_projects(Strings *paths, Pool *pool, const Text *text, const char *path, Error *error)
{
    *paths = (Strings){0};
    const char *folder = path_folder(pool, path);
    if (text_ends_nocase(path, ".slnx")) {
        const XmlElement *root = xml_parse(pool, text, path, error);
        if (root)
            read_element(paths, pool, folder, root);
        return root != NULL;
    }
    const Strings lines = text_split(pool, text->data, '\n');
    VEC_EACH (line, lines)
        read_line(paths, pool, folder, *line);
    return true;
}
