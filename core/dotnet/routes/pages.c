/* Razor pages and Blazor components, so that a test's request for one is not taken for an API request. */
#include "core/dotnet/routes/handler.h"

#include "core/base/path.h"
#include "core/dotnet/routes/pattern.h"

/* The template of the `@page` directive at `directive`, or "" where it has none. */
static const char *template_after(Pool *pool, const char *directive)
{
    const char *start = directive + strlen("@page");
    start += strspn(start, " \t");
    return *start == '"' ? pool_strndup(pool, start + 1, strcspn(start + 1, "\"\r\n")) : "";
}

/* `below` is the file's path under Pages/ for a Razor page, and NULL for a component. */
static void add_page(Findings *findings, Pool *pool, const char *path, const char *below,
                     const char *template)
{
    const Location at = {path, 1};
    if (*template == '/' || *template == '~') {
        findings_add_other(findings, pool, template, at);
    } else if (below) {
        const char *folder = path_folder(pool, below);
        const char *name = path_stem(pool, below);
        findings_add_other(findings, pool, pattern_join(pool, pattern_join(pool, folder, name), template),
                           at);
        if (text_is_nocase(name, "Index"))
            findings_add_other(findings, pool, pattern_join(pool, folder, template), at);
    }
}

static void read_page(Findings *findings, Pool *pool, const Snapshot *snapshot, const SourceFile *file,
                      const char *below)
{
    Pool *scratch = pool_new();
    Text text = {0};
    Error error = {0};
    if (snapshot_read(&text, scratch, snapshot, file, &error))
        for (const char *at = strstr(text.data, "@page"); at; at = strstr(at + 1, "@page"))
            if ((at == text.data || at[-1] == '\n') && strchr(" \t\r\n", at[strlen("@page")]))
                add_page(findings, pool, file->path, below, template_after(pool, at));
    error_done(&error);
    pool_free(scratch);
}

void pages_add(Findings *findings, Pool *pool, const Workspace *workspace, const ServiceDetail *service)
{
    const bool pages = startup_find(service->startup, "MapRazorPages");
    const bool components = startup_find(service->startup, "MapRazorComponents MapBlazorHub");
    if (!pages && !components)
        return;
    const char *folder = service->project->folder;
    const char *root = path_resolve(pool, folder, "Pages");
    const SourceFiles files = snapshot_files_from(workspace->snapshot, folder);
    VEC_EACH (file, files) {
        if (pages && text_ends_nocase(file->path, ".cshtml") && path_is_inside(file->path, root))
            read_page(findings, pool, workspace->snapshot, file, file->path + strlen(root) + 1);
        else if (components && text_ends_nocase(file->path, ".razor") && path_is_inside(file->path, folder))
            read_page(findings, pool, workspace->snapshot, file, NULL);
    }
}
