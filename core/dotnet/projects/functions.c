/* The property functions that repositories use to find files and to tell one kind of project from another. */
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/dotnet/projects/evaluation.h"

#include <regex.h>

enum { LONGEST_REGEX = 200 };

typedef const char *Function(Evaluation *evaluation, const char *first, const char *second);

static const char *truth(bool value)
{
    return value ? "True" : "False";
}

static const char *argument(const Strings *arguments, size_t index)
{
    return index < arguments->count ? arguments->items[index] : "";
}

static const char *absolute(const Evaluation *evaluation, const char *path)
{
    const char *inside = repository_path(evaluation->pool, evaluation->folder, path);
    return inside ? pool_format(evaluation->pool, VIRTUAL_ROOT "%s", inside) : "";
}

static const char *with_slash(Evaluation *evaluation, const char *path, const char *unused)
{
    (void)unused;
    const bool has_one = !*path || text_ends(path, "/") || text_ends(path, "\\");
    return has_one ? path : pool_format(evaluation->pool, "%s/", path);
}

static const char *combine(Evaluation *evaluation, const char *first, const char *second)
{
    return *second == '/' ? second
                          : pool_format(evaluation->pool, "%s%s",
                                        *second ? with_slash(evaluation, first, "") : first, second);
}

static const char *full_path(Evaluation *evaluation, const char *first, const char *second)
{
    const char *path = combine(evaluation, first, second), *full = absolute(evaluation, path);
    return path == with_slash(evaluation, path, "") ? with_slash(evaluation, full, "") : full;
}

static const char *full_folder(Evaluation *evaluation, const char *first, const char *second)
{
    return with_slash(evaluation, full_path(evaluation, first, second), "");
}

static const char *path_above(Evaluation *evaluation, const char *name, const char *start)
{
    Pool *pool = evaluation->pool;
    const char *folder =
        *start ? repository_path(pool, evaluation->folder, start) : path_folder(pool, evaluation->file);
    const SourceFile *file = folder ? file_above(evaluation, folder, name) : NULL;
    return file ? pool_format(pool, VIRTUAL_ROOT "%s", file->path) : "";
}

static const char *folder_above(Evaluation *evaluation, const char *start, const char *name)
{
    return path_folder(evaluation->pool, path_above(evaluation, name, start));
}

static const char *first_given(Evaluation *evaluation, const char *first, const char *second)
{
    (void)evaluation;
    return *first ? first : second;
}

static const char *is_empty(Evaluation *evaluation, const char *text, const char *unused)
{
    (void)evaluation, (void)unused;
    return truth(!*text);
}

static const char *is_platform(Evaluation *evaluation, const char *name, const char *unused)
{
    (void)evaluation, (void)unused;
    return truth(!*name || text_is_nocase(name, "Linux"));
}

static const char *is_compatible(Evaluation *evaluation, const char *target, const char *candidate)
{
    const Framework ours = framework_parse(evaluation->pool, target),
                    theirs = framework_parse(evaluation->pool, candidate);
    if (text_is(ours.family, theirs.family) ||
        (text_is(ours.family, "net") && text_is(theirs.family, "netcoreapp")))
        return truth(version_compare(ours.version, theirs.version) >= 0);
    return truth(text_is(theirs.family, "netstandard"));
}

static const char *framework_version(Evaluation *evaluation, const char *moniker, const char *unused)
{
    (void)unused;
    return framework_parse(evaluation->pool, moniker).version;
}

/* Counted repeats and back-references, which can take the C library forever, are not matched. */
static const char *regex_matches(Evaluation *evaluation, const char *text, const char *pattern)
{
    pattern =
        text_replace(evaluation->pool, text_replace(evaluation->pool, pattern, "(?:", "("), "\\d", "[0-9]");
    regex_t regex;
    if (strlen(pattern) > LONGEST_REGEX || strlen(text) > LONGEST_REGEX || strchr(pattern, '{') ||
        text_has(pattern, "\\1") || regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        return truth(false);
    const bool matches = regexec(&regex, text, 0, NULL, 0) == 0;
    regfree(&regex);
    return truth(matches);
}

static const struct {
    const char *name;
    Function *function;
} functions[] = {
    {"[MSBuild]::GetPathOfFileAbove", path_above},
    {"[MSBuild]::GetDirectoryNameOfFileAbove", folder_above},
    {"[MSBuild]::EnsureTrailingSlash", with_slash},
    {"[MSBuild]::NormalizePath", full_path},
    {"[MSBuild]::NormalizeDirectory", full_folder},
    {"[MSBuild]::ValueOrDefault", first_given},
    {"[MSBuild]::IsOSPlatform", is_platform},
    {"[MSBuild]::IsOSUnixLike", is_platform},
    {"[MSBuild]::IsTargetFrameworkCompatible", is_compatible},
    {"[MSBuild]::GetTargetFrameworkVersion", framework_version},
    {"[System.IO.Path]::Combine", combine},
    {"[System.IO.Path]::GetFullPath", full_path},
    {"[System.String]::Copy", first_given},
    {"[System.String]::new", first_given},
    {"[System.String]::IsNullOrEmpty", is_empty},
    {"[System.String]::IsNullOrWhiteSpace", is_empty},
    {"[System.Text.RegularExpressions.Regex]::IsMatch", regex_matches},
};

/* VersionEquals, VersionNotEquals, VersionLessThan, VersionGreaterThanOrEquals and so on. */
static const char *compare_versions(const char *name, const char *a, const char *b)
{
    const int order = version_compare(a, b);
    if (text_ends_nocase(name, "NotEquals"))
        return truth(order != 0);
    return truth(order == 0 ? text_ends_nocase(name, "Equals")
                            : text_has_nocase(name, order < 0 ? "Less" : "Greater"));
}

static const char *trim_end(Pool *pool, const char *text, const char *characters)
{
    size_t length = strlen(text);
    while (length > 0 && strchr(characters, text[length - 1]))
        length--;
    return pool_strndup(pool, text, length);
}

const char *call_static(Evaluation *evaluation, const char *name, const Strings *arguments)
{
    const char *first = argument(arguments, 0), *second = argument(arguments, 1);
    if (text_starts_nocase(name, "[MSBuild]::Version"))
        return compare_versions(name, first, second);
    /* The path functions take any number of parts. */
    for (size_t i = 2; i < arguments->count && !text_has_nocase(name, "Regex"); i++)
        second = combine(evaluation, second, arguments->items[i]);
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (text_is_nocase(name, functions[i].name))
            return functions[i].function(evaluation, first, second);
    return "";
}

const char *call_method(Pool *pool, const char *value, const char *name, const Strings *arguments)
{
    const char *first = argument(arguments, 0), *second = argument(arguments, 1);
    if (text_is_nocase(name, "Replace"))
        return text_replace(pool, value, first, second);
    if (text_starts_nocase(name, "ToLower"))
        return text_lower(pool, value);
    if (text_starts_nocase(name, "ToUpper"))
        return text_upper(pool, value);
    if (text_is_nocase(name, "Trim") || text_is_nocase(name, "TrimEnd"))
        return trim_end(pool, value, *first ? first : " ");
    if (text_ends(second, "IgnoreCase")) {
        value = text_lower(pool, value);
        first = text_lower(pool, first);
    }
    if (text_is_nocase(name, "Contains"))
        return truth(text_has(value, first));
    if (text_is_nocase(name, "StartsWith"))
        return truth(text_starts(value, first));
    if (text_is_nocase(name, "EndsWith"))
        return truth(text_ends(value, first));
    return text_is_nocase(name, "Equals") ? truth(text_is(value, first)) : "";
}

const char *repository_path(Pool *pool, const char *folder, const char *path)
{
    const size_t root = strlen(VIRTUAL_ROOT) - 1;
    if (strncmp(path, VIRTUAL_ROOT, root) == 0)
        return path_resolve(pool, "", path + root + strspn(path + root, "/\\"));
    return path_resolve(pool, folder, path);
}

const SourceFile *file_above(const Evaluation *evaluation, const char *folder, const char *name)
{
    Pool *pool = evaluation->pool;
    for (;; folder = path_folder(pool, folder)) {
        const SourceFile *file =
            snapshot_find(evaluation->snapshot, *folder ? pool_format(pool, "%s/%s", folder, name) : name);
        if (file || !*folder)
            return file;
    }
}
