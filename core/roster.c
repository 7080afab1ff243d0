#include "core/roster.h"

#include "core/base/path.h"
#include "core/base/text.h"
#include "core/teaching.h"

typedef struct {
    const char *name, *title;
    const char *manifests; /* file names, or extensions with their dot */
    const char *sources;   /* extensions that count where no stack has a manifest */
    const Adapter *adapter;
} RosterRow;

static const RosterRow roster[] = {
    {"dotnet", ".NET", ".csproj .fsproj .vbproj .sln .slnx", ".cs", &dotnet_adapter},
    {"java", "Java", "pom.xml build.gradle build.gradle.kts", ".java", NULL},
    {"node", "Node.js", "package.json", ".js .mjs .ts", NULL},
    {"python", "Python", "pyproject.toml requirements.txt setup.py pipfile", ".py", NULL},
    {"go", "Go", "go.mod", ".go", NULL},
};

const Adapter *roster_first(void)
{
    return roster[0].adapter;
}

const Adapter *roster_highlighting(const char *extension)
{
    for (size_t i = 0; i < COUNT_OF(roster); i++)
        if (roster[i].adapter && text_among(extension, roster[i].adapter->teaching->extensions))
            return roster[i].adapter;
    return NULL;
}

static size_t depth_of(const char *path)
{
    size_t depth = 0;
    for (; *path; path++)
        depth += *path == '/';
    return depth;
}

static bool ends_a_sign(const char *signs, const char *extension)
{
    const size_t length = strlen(extension);
    for (const char *at = strstr(signs, extension); at; at = strstr(at + 1, extension))
        if (at[length] == ' ' || !at[length])
            return true;
    return false;
}

static Stacks find_stacks(Pool *pool, const Snapshot *snapshot, bool by_sources)
{
    const char *shown_by[COUNT_OF(roster)] = {0};
    const char *idle = NULL; /* the last extension that ends no sign: most files repeat it */
    VEC_EACH (file, *snapshot_files(snapshot)) {
        if (idle && text_ends(file->path, idle))
            continue;
        const char *name = text_lower(pool, path_name(file->path)), *extension = strrchr(name, '.');
        idle = extension;
        for (size_t i = 0; i < COUNT_OF(roster); i++) {
            const char *signs = by_sources ? roster[i].sources : roster[i].manifests;
            idle = idle && ends_a_sign(signs, idle) ? NULL : idle;
            if ((text_among(extension, signs) || text_among(name, signs)) &&
                (!shown_by[i] || depth_of(file->path) < depth_of(shown_by[i])))
                shown_by[i] = file->path;
        }
    }
    Stacks stacks = {0};
    for (size_t i = 0; i < COUNT_OF(roster); i++)
        if (shown_by[i])
            vec_push(pool, &stacks, (Stack){roster[i].name, roster[i].title, shown_by[i], roster[i].adapter});
    return stacks;
}

Stacks roster_detect(Pool *pool, const Snapshot *snapshot)
{
    const Stacks stacks = find_stacks(pool, snapshot, false);
    return stacks.count ? stacks : find_stacks(pool, snapshot, true);
}
