#include "core/dotnet/scaffold/regenerated.h"

#include "core/base/path.h"
#include "core/base/text.h"
#include "core/dotnet/workspace.h"

/* The files are named after the project or `--file-name`, with `_` and the document's name after that. */
static bool is_api_description(Pool *pool, const Project *project, const Contract *contract)
{
    if (!project_property(project, "OpenApiDocumentsDirectory") ||
        !text_ends_nocase(contract->path, ".json") ||
        text_is_nocase(project_property(project, "OpenApiGenerateDocuments"), "false") ||
        text_is_nocase(project_property(project, "OpenApiGenerateDocumentsOnBuild"), "false"))
        return false;
    const char *stem = path_stem(pool, contract->path);
    const char *name = pool_strndup(pool, stem, strcspn(stem, "_"));
    return text_starts_nocase(stem, project->name) ||
           text_is_nocase(name, project_property(project, "AssemblyName")) ||
           text_has(project_property(project, "OpenApiGenerateDocumentsOptions"), name);
}

static bool is_written_by_target(Pool *pool, const Snapshot *snapshot, const Project *project,
                                 const Contract *contract)
{
    const SourceFile *file = snapshot_find(snapshot, project->path);
    Text text = {0};
    Error error = {0};
    const bool read = file && snapshot_read(&text, pool, snapshot, file, &error);
    error_done(&error);
    if (!read || !text_has(text.data, "<Exec"))
        return false;
    if (text_has(text.data, "tofile") || text_has(text.data, "aspnetcore2openapi"))
        return text_has(text.data, path_name(contract->path));
    return text_has_nocase(text.data, "nswag") && !text_has(text.data, "openapi2cscontroller") &&
           text_starts(doc_text(contract->root, "x-generator"), "NSwag");
}

bool build_regenerates(const Snapshot *snapshot, const Service *service, const Contract *contract)
{
    const Project *project = ((const ServiceDetail *)service->detail)->project;
    Pool *pool = pool_new();
    const bool written = is_api_description(pool, project, contract) ||
                         is_written_by_target(pool, snapshot, project, contract);
    pool_free(pool);
    return written;
}
