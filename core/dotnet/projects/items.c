/* MSBuild's second pass: items, which see the final value of every property. */
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/dotnet/projects/evaluation.h"

#define SDK_USINGS                                                                                           \
    "System System.Collections.Generic System.IO System.Linq System.Net.Http System.Threading "              \
    "System.Threading.Tasks"
#define HOSTING_USINGS                                                                                       \
    "Microsoft.Extensions.Configuration Microsoft.Extensions.DependencyInjection "                           \
    "Microsoft.Extensions.Hosting Microsoft.Extensions.Logging"
#define WEB_USINGS                                                                                           \
    "System.Net.Http.Json Microsoft.AspNetCore.Builder Microsoft.AspNetCore.Hosting "                        \
    "Microsoft.AspNetCore.Http Microsoft.AspNetCore.Routing " HOSTING_USINGS

typedef struct {
    Evaluation *evaluation;
    Project *project;
    FileList sources;
    References references;
    Map central_versions; /* by lower-case name */
} Items;

/* An item's metadata, as an attribute or a child element; NULL if it has none. */
static const char *metadata(const Items *items, const XmlElement *item, const char *name)
{
    const XmlElement *child = xml_child(item, name);
    return expand(items->evaluation, child ? child->text : xml_attribute(item, name));
}

/* Items are relative to the project, in whichever file they stand. */
static Strings patterns_of(const Items *items, const char *list)
{
    Evaluation *evaluation = items->evaluation;
    Strings patterns = {0};
    const Strings entries = expand_list(evaluation, list);
    VEC_EACH (entry, entries) {
        const char *pattern = repository_path(evaluation->pool, evaluation->folder, *entry);
        if (pattern)
            vec_push(evaluation->pool, &patterns, pattern);
    }
    return patterns;
}

static bool any_matches(const Strings *patterns, const char *path)
{
    VEC_EACH (pattern, *patterns)
        if (glob_matches(*pattern, path))
            return true;
    return false;
}

static void apply_file_item(const Items *items, const XmlElement *item, FileList *files)
{
    const Evaluation *evaluation = items->evaluation;
    const Strings included = patterns_of(items, xml_attribute(item, "Include"));
    const Strings excluded = patterns_of(items, xml_attribute(item, "Exclude"));
    VEC_EACH (pattern, included) {
        const FileList found = glob_files(evaluation->pool, evaluation->snapshot, *pattern);
        VEC_EACH (file, found)
            if (!any_matches(&excluded, (*file)->path))
                vec_push(evaluation->pool, files, *file);
    }
    const Strings removed = patterns_of(items, xml_attribute(item, "Remove"));
    if (removed.count == 0)
        return;
    uint32_t kept = 0;
    VEC_EACH (file, *files)
        if (!any_matches(&removed, (*file)->path))
            files->items[kept++] = *file;
    files->count = kept;
}

/* Whether the way from the project's folder to the file leads through a dot folder or another project's. The
 * SDK would compile a nested project's files twice, which no working build does. */
static bool is_out_of_reach(const Evaluation *evaluation, const char *path, size_t folder_length)
{
    for (const char *name = path + folder_length, *slash; (slash = strchr(name, '/')); name = slash + 1)
        if (*name == '.' || map_get(evaluation->project_folders,
                                    pool_strndup(evaluation->pool, path, (size_t)(slash - path))))
            return true;
    return false;
}

/* Adds the C# files under `folder`, which the project sees at `seen_as`. */
static void add_folder(Items *items, const char *folder, const char *seen_as, const Strings *excluded)
{
    Evaluation *evaluation = items->evaluation;
    Pool *pool = evaluation->pool;
    const char *prefix = *folder ? pool_format(pool, "%s/", folder) : "";
    const size_t length = strlen(prefix);
    const SourceFiles files = snapshot_files_from(evaluation->snapshot, prefix);
    VEC_EACH (file, files) {
        if (!text_ends_nocase(file->path, ".cs") || is_out_of_reach(evaluation, file->path, length))
            continue;
        if (!any_matches(excluded, seen_as == folder
                                       ? file->path
                                       : pool_format(pool, "%s/%s", seen_as, file->path + length)))
            vec_push(pool, &items->sources, file);
    }
}

static void add_default_sources(Items *items)
{
    const Evaluation *evaluation = items->evaluation;
    if (property_is(evaluation, "EnableDefaultItems", "false") ||
        property_is(evaluation, "EnableDefaultCompileItems", "false"))
        return;
    const Strings excluded = patterns_of(
        items,
        "$(DefaultItemExcludes);$(DefaultExcludesInProjectFolder);$(DefaultItemExcludesInProjectFolder)");
    add_folder(items, evaluation->folder, evaluation->folder, &excluded);
    VEC_EACH (link, *snapshot_folder_links(evaluation->snapshot))
        if (path_is_inside(link->path, evaluation->folder) && !path_is_inside(link->path, link->target))
            add_folder(items, link->target, link->path, &excluded);
}

static void add_usings(Items *items, const char *names)
{
    const Strings list = text_split(items->evaluation->pool, names, ' ');
    VEC_EACH (name, list)
        vec_push(items->evaluation->pool, &items->project->usings, (ProjectUsing){.name = *name});
}

static void add_implicit_usings(Items *items)
{
    const Evaluation *evaluation = items->evaluation;
    if (!property_is(evaluation, "ImplicitUsings", "enable") &&
        !property_is(evaluation, "ImplicitUsings", "true"))
        return;
    add_usings(items, SDK_USINGS);
    if (uses_sdk(evaluation, "Microsoft.NET.Sdk.Web"))
        add_usings(items, WEB_USINGS);
    if (uses_sdk(evaluation, "Microsoft.NET.Sdk.Worker"))
        add_usings(items, HOSTING_USINGS);
    if (uses_sdk(evaluation, "MSTest.Sdk"))
        add_usings(items, "Microsoft.VisualStudio.TestTools.UnitTesting");
}

static Strings names_of(const Items *items, const XmlElement *item, const char *operation)
{
    return expand_list(items->evaluation, xml_attribute(item, operation));
}

static void apply_using(Items *items, const XmlElement *item)
{
    Project *project = items->project;
    const Strings included = names_of(items, item, "Include"), removed = names_of(items, item, "Remove");
    VEC_EACH (name, included)
        vec_push(items->evaluation->pool, &project->usings,
                 (ProjectUsing){*name, metadata(items, item, "Alias"),
                                text_is_nocase(metadata(items, item, "Static"), "true")});
    if (removed.count == 0)
        return;
    uint32_t kept = 0;
    VEC_EACH (using, project->usings)
        if (!any_matches(&removed, using->name))
            project->usings.items[kept++] = *using;
    project->usings.count = kept;
}

static void apply_package(Items *items, const XmlElement *item)
{
    Project *project = items->project;
    const char *override = metadata(items, item, "VersionOverride");
    const char *version = override ? override : metadata(items, item, "Version");
    const Strings included = names_of(items, item, "Include"), updated = names_of(items, item, "Update"),
                  removed = names_of(items, item, "Remove");
    VEC_EACH (name, included)
        vec_push(items->evaluation->pool, &project->packages,
                 (Package){*name, version, {items->evaluation->file, item->line}});
    if (included.count > 0)
        return;
    uint32_t kept = 0;
    VEC_EACH (package, project->packages) {
        if (version && any_matches(&updated, package->name))
            package->version = version;
        if (!any_matches(&removed, package->name))
            project->packages.items[kept++] = *package;
    }
    project->packages.count = kept;
}

static void apply_central_version(Items *items, const XmlElement *item)
{
    Evaluation *evaluation = items->evaluation;
    const char *included = xml_attribute(item, "Include");
    const Package package = {expand(evaluation, included ? included : xml_attribute(item, "Update")),
                             metadata(items, item, "Version"),
                             {evaluation->file, item->line}};
    if (!package.name)
        return;
    map_put(evaluation->pool, &items->central_versions, text_lower(evaluation->pool, package.name),
            package.version);
    if (included)
        vec_push(evaluation->pool, &items->project->central, package);
}

static void apply_item(Items *items, const XmlElement *item)
{
    Pool *pool = items->evaluation->pool;
    const char *type = item->name;
    if (text_is_nocase(type, "PackageVersion")) {
        apply_central_version(items, item);
    } else if (text_is_nocase(type, "PackageReference") || text_is_nocase(type, "GlobalPackageReference")) {
        apply_package(items, item);
    } else if (text_is_nocase(type, "Compile")) {
        apply_file_item(items, item, &items->sources);
    } else if (text_is_nocase(type, "ProjectReference")) {
        apply_file_item(items, item, &items->references.projects);
    } else if (text_is_nocase(type, "Using")) {
        apply_using(items, item);
    } else if (text_is_nocase(type, "Reference")) {
        const Strings names = names_of(items, item, "Include");
        VEC_EACH (name, names)
            vec_push(pool, &items->references.assemblies, pool_strndup(pool, *name, strcspn(*name, ",")));
    }
}

static void apply_group(Items *items, const ItemGroup *group)
{
    Evaluation *evaluation = items->evaluation;
    evaluation->file = group->file;
    if (!group->element) {
        add_default_sources(items);
        add_implicit_usings(items);
    } else if (condition_holds(evaluation, group->element, evaluation->folder)) {
        VEC_EACH (item, group->element->children)
            if (condition_holds(evaluation, *item, evaluation->folder))
                apply_item(items, *item);
    }
}

/* Files lie in their snapshot in the order of their paths. */
static int compare_files(const void *a, const void *b)
{
    const SourceFile *left = *(const SourceFile *const *)a, *right = *(const SourceFile *const *)b;
    return (left > right) - (left < right);
}

References evaluate_items(Evaluation *evaluation, Project *project)
{
    Pool *pool = evaluation->pool;
    Items items = {.evaluation = evaluation, .project = project};
    VEC_EACH (group, evaluation->groups)
        apply_group(&items, group);
    VEC_EACH (package, project->packages)
        if (!package->version)
            package->version = map_get(&items.central_versions, text_lower(pool, package->name));
    vec_sort(&items.sources, compare_files);
    VEC_EACH (file, items.sources)
        if (text_ends_nocase((*file)->path, ".cs") && (file == items.sources.items || *file != file[-1]))
            vec_push(pool, &project->sources, *file);
    return items.references;
}
