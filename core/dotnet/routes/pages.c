/* Razor pages, Blazor components and static files, so that a test's request for one is not taken for an API
 * request. */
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

/* `below` is page_path() for a Razor page, and NULL for a component. */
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

/* Where a Razor page is served: its path under Pages/, after its area's name. NULL if it lies elsewhere. */
static const char *page_path(Pool *pool, const char *inside)
{
    const char *area = text_starts_nocase(inside, "Areas/") ? inside + strlen("Areas/") : NULL;
    const int length = area ? (int)strcspn(area, "/") : 0;
    const char *rest = area && area[length] ? area + length + 1 : inside;
    if (!text_starts_nocase(rest, "Pages/") || !text_ends_nocase(rest, ".cshtml"))
        return NULL;
    return pool_format(pool, "%.*s%s", length, area ? area : "", rest + strlen("Pages") + !area);
}

void pages_add(Findings *findings, Pool *pool, const Workspace *workspace, const ServiceDetail *service)
{
    const Startup *startup = service->startup;
    const bool pages = startup_find(startup, "MapRazorPages");
    const bool components = startup_find(startup, "MapRazorComponents MapBlazorHub");
    const bool assets = startup_find(startup, "UseStaticFiles UseFileServer MapStaticAssets");
    const char *folder = *service->project->folder ? pool_format(pool, "%s/", service->project->folder) : "";
    const SourceFiles files = snapshot_files_from(workspace->snapshot, folder);
    VEC_EACH (file, files) {
        const char *inside = file->path + strlen(folder);
        const char *page = pages ? page_path(pool, inside) : NULL;
        if (page || (components && text_ends_nocase(file->path, ".razor")))
            read_page(findings, pool, workspace->snapshot, file, page);
        else if (assets && text_starts_nocase(inside, "wwwroot/") && !text_has(inside, "{"))
            findings_add_other(findings, pool, inside + strlen("wwwroot"), (Location){file->path, 1});
    }
    if (pages && startup_find(startup, "AddDefaultIdentity AddDefaultUI"))
        findings_add_other(findings, pool, "/Identity/{**page}", (Location){service->project->path, 1});
}
