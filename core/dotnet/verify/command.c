/* `dotnet test`, as a person would type it. */
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/dotnet/scaffold/suite.h"
#include "core/dotnet/verify/runner.h"

#include <ctype.h>

static const char *shell_word(Pool *pool, const char *text)
{
    for (const char *c = text; *c; c++)
        if (!isalnum((unsigned char)*c) && !strchr("._-/", *c))
            return pool_format(pool, "'%s'", text_replace(pool, text, "'", "'\\''"));
    return text;
}

/* A folder names its project only if it holds no other, and no solution. */
static const char *shortest_name(Pool *pool, const Workspace *workspace, const char *project_path)
{
    const char *folder = path_folder(pool, project_path);
    VEC_EACH (other, workspace->projects->projects)
        if (text_is((*other)->folder, folder) && !text_is((*other)->path, project_path))
            return project_path;
    VEC_EACH (solution, workspace->projects->solutions)
        if (text_is(path_folder(pool, *solution), folder))
            return project_path;
    return folder;
}

const char *test_command_folder(Pool *pool, const Snapshot *snapshot, const char *path)
{
    return sdk_folder(pool, snapshot, path_folder(pool, path));
}

const char *test_command_text(Pool *pool, const Workspace *workspace, const char *path)
{
    const char *folder = test_command_folder(pool, workspace->snapshot, path);
    const char *target = path_relative(pool, folder, shortest_name(pool, workspace, path));
    target = !*target ? "." : *target == '-' ? pool_format(pool, "./%s", target) : target;
    return pool_format(
        pool, "%sdotnet test %s%s", *folder ? pool_format(pool, "cd %s && ", shell_word(pool, folder)) : "",
        testing_platform_at(pool, workspace->snapshot, folder) ? "--project " : "", shell_word(pool, target));
}
