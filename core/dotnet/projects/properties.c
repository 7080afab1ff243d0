/* MSBuild's first pass: properties and imports, in document order. */
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/dotnet/projects/evaluation.h"

enum { DEEPEST = 64 };

static void read_children(Evaluation *evaluation, const XmlElement *parent);

/* MSBuildProjectName, MSBuildThisFileDirectory and their kin; NULL for any other name. */
static const char *reserved(const Evaluation *evaluation, const char *name)
{
    Pool *pool = evaluation->pool;
    const bool of_this_file = text_starts(name, "msbuildthisfile");
    if (!of_this_file && !text_starts(name, "msbuildproject"))
        return NULL;
    const char *path =
        pool_format(pool, VIRTUAL_ROOT "%s", of_this_file ? evaluation->file : evaluation->path);
    if (text_ends(name, "directory"))
        return pool_format(pool, "%s%s", path_folder(pool, path), of_this_file ? "/" : "");
    if (text_ends(name, "name"))
        return path_stem(pool, path);
    if (text_ends(name, "extension"))
        return strrchr(path, '.');
    if (text_ends(name, "fullpath"))
        return path;
    return text_ends(name, "file") ? path_name(path) : NULL;
}

static void set_default(Evaluation *evaluation, const char *name, const char *value)
{
    if (!*property_get(evaluation, name))
        property_set(evaluation, name, value);
}

/* As in MSBuild, a second import of a file gives nothing. */
static const XmlElement *load(Evaluation *evaluation, const SourceFile *file)
{
    if (!file || map_get(&evaluation->imported, file->path))
        return NULL;
    Error error = {0};
    map_put(evaluation->pool, &evaluation->imported, file->path, file);
    const XmlElement *root = project_cache_get(evaluation->cache, evaluation->snapshot, file, &error);
    if (!root && !evaluation->problem)
        evaluation->problem = pool_strdup(evaluation->pool, error.message);
    error_done(&error);
    return root;
}

static void import_file(Evaluation *evaluation, const SourceFile *file)
{
    const XmlElement *root = load(evaluation, file);
    if (!root)
        return;
    const char *importer = evaluation->file;
    evaluation->file = file->path;
    read_children(evaluation, root);
    evaluation->file = importer;
}

/* Imports the nearest such file, unless Import`kind` turns that off or `kind`Path names another. */
static const char *import_above(Evaluation *evaluation, const char *name)
{
    Pool *pool = evaluation->pool;
    const char *kind = text_replace(pool, name, ".", "");
    if (property_is(evaluation, pool_format(pool, "Import%s", kind), "false"))
        return NULL;
    const char *named = property_get(evaluation, pool_format(pool, "%sPath", kind));
    const SourceFile *file =
        *named ? snapshot_find(evaluation->snapshot, repository_path(pool, evaluation->folder, named))
               : file_above(evaluation, evaluation->folder, name);
    import_file(evaluation, file);
    return file ? file->path : NULL;
}

static void read_import(Evaluation *evaluation, const XmlElement *import, const char *folder)
{
    const Strings patterns = expand_list(evaluation, xml_attribute(import, "Project"));
    VEC_EACH (written, patterns) {
        const char *pattern = repository_path(evaluation->pool, folder, *written);
        const FileList files =
            pattern ? glob_files(evaluation->pool, evaluation->snapshot, pattern) : (FileList){0};
        VEC_EACH (file, files)
            import_file(evaluation, *file);
    }
}

static void read_property(Evaluation *evaluation, const XmlElement *property)
{
    const bool is_framework = text_is_nocase(property->name, "TargetFramework");
    /* In a build for one of several frameworks, the project cannot change which. */
    if ((is_framework && evaluation->chosen_framework) ||
        !condition_holds(evaluation, property, evaluation->folder))
        return;
    property_set(evaluation, property->name, expand(evaluation, property->text));
    if (*property->text && (is_framework || text_is_nocase(property->name, "TargetFrameworks") ||
                            text_is_nocase(property->name, "TargetFrameworkVersion")))
        evaluation->frameworks_at = (Location){evaluation->file, property->line};
}

static void read_choice(Evaluation *evaluation, const XmlElement *choice)
{
    VEC_EACH (branch, choice->children) {
        if (condition_holds(evaluation, *branch, evaluation->folder)) {
            read_children(evaluation, *branch);
            return;
        }
    }
}

static void read_element(Evaluation *evaluation, const XmlElement *element)
{
    const char *name = element->name;
    if (text_is(name, "ItemGroup")) {
        vec_push(evaluation->pool, &evaluation->groups, (ItemGroup){element, evaluation->file});
    } else if (text_is(name, "Choose")) {
        read_choice(evaluation, element);
    } else if (text_is(name, "PropertyGroup") && condition_holds(evaluation, element, evaluation->folder)) {
        VEC_EACH (property, element->children)
            read_property(evaluation, *property);
    } else if (text_starts(name, "Import") && !xml_attribute(element, "Sdk")) {
        const char *folder = path_folder(evaluation->pool, evaluation->file);
        if (condition_holds(evaluation, element, folder)) {
            read_import(evaluation, element, folder);
            read_children(evaluation, element); /* of an ImportGroup */
        }
    }
}

static void read_children(Evaluation *evaluation, const XmlElement *parent)
{
    if (!evaluation_descend(evaluation))
        return;
    VEC_EACH (child, parent->children)
        read_element(evaluation, *child);
    evaluation->depth--;
}

static void add_sdks(Evaluation *evaluation, const char *names)
{
    const Strings sdks = expand_list(evaluation, names);
    VEC_EACH (sdk, sdks)
        vec_push(evaluation->pool, &evaluation->sdks,
                 pool_strndup(evaluation->pool, *sdk, strcspn(*sdk, "/")));
}

/* What the SDK's own props do between Directory.Build.props and the project. */
static void apply_sdk(Evaluation *evaluation)
{
    if (uses_sdk(evaluation, "Microsoft.NET.Sdk.Web") || uses_sdk(evaluation, "Microsoft.NET.Sdk.Worker") ||
        uses_sdk(evaluation, "Microsoft.NET.Sdk.BlazorWebAssembly"))
        property_set(evaluation, "OutputType", "Exe");
    if (evaluation->has_test_sdk)
        set_default(evaluation, "IsTestProject", "true");
    const char *name = path_stem(evaluation->pool, evaluation->path);
    set_default(evaluation, "OutputType", "Library");
    set_default(evaluation, "AssemblyName", name);
    set_default(evaluation, "RootNamespace", text_replace(evaluation->pool, name, " ", "_"));
    if (evaluation->sdks.count > 0) {
        property_set(evaluation, "DefineConstants", expand(evaluation, "$(DefineConstants);TRACE"));
        vec_push(evaluation->pool, &evaluation->groups, (ItemGroup){NULL, evaluation->path});
    }
}

void evaluate_properties(Evaluation *evaluation)
{
    evaluation->file = evaluation->path;
    property_set(evaluation, "Configuration", "Debug");
    property_set(evaluation, "Platform", "AnyCPU");
    if (evaluation->chosen_framework)
        property_set(evaluation, "TargetFramework", evaluation->chosen_framework);
    const XmlElement *root = load(evaluation, snapshot_find(evaluation->snapshot, evaluation->path));
    /* A project that cannot be read still has the files of its folder, which may be tests. */
    add_sdks(evaluation, root ? xml_attribute(root, "Sdk") : "Microsoft.NET.Sdk");
    for (size_t i = 0; root && i < root->children.count; i++) {
        const XmlElement *child = root->children.items[i];
        add_sdks(evaluation, xml_attribute(child, text_is(child->name, "Sdk") ? "Name" : "Sdk"));
    }
    import_above(evaluation, "Directory.Build.props");
    evaluation->central_file = import_above(evaluation, "Directory.Packages.props");
    apply_sdk(evaluation);
    if (root)
        read_children(evaluation, root);
    import_above(evaluation, "Directory.Build.targets");
}

const char *property_get(const Evaluation *evaluation, const char *name)
{
    name = text_lower(evaluation->pool, name);
    const char *value = reserved(evaluation, name);
    if (!value)
        value = map_get(&evaluation->properties, name);
    return value ? value : "";
}

bool property_is(const Evaluation *evaluation, const char *name, const char *value)
{
    return text_is_nocase(property_get(evaluation, name), value);
}

void property_set(Evaluation *evaluation, const char *name, const char *value)
{
    map_put(evaluation->pool, &evaluation->properties, text_lower(evaluation->pool, name), value);
}

bool uses_sdk(const Evaluation *evaluation, const char *name)
{
    VEC_EACH (sdk, evaluation->sdks)
        if (text_is_nocase(*sdk, name))
            return true;
    return false;
}

bool evaluation_descend(Evaluation *evaluation)
{
    if (evaluation->depth < DEEPEST) {
        evaluation->depth++;
        return true;
    }
    evaluation->problem =
        pool_format(evaluation->pool, "%s: imports or expressions are nested more than %d deep",
                    evaluation->file, DEEPEST);
    return false;
}
