/* The test project's file, and the central package versions that it needs. */
#include "core/base/path.h"
#include "core/base/str.h"
#include "core/base/text.h"
#include "core/dotnet/projects/xml.h"
#include "core/dotnet/scaffold/method.h"
#include "core/dotnet/scaffold/support.h"
#include "core/dotnet/scaffold/template.h"

#include <stdlib.h>

#define HOSTING_PACKAGE "Microsoft.AspNetCore.Mvc.Testing"

enum { ON_VSTEST = 1, ON_PLATFORM = 2, ON_BOTH = 3 };

/* `family` starts the names of the packages that may stand in for this one. */
static const struct {
    TestFramework kind;
    unsigned runners;
    const char *name, *version, *family;
} framework_packages[] = {
    {TESTS_MSTEST, ON_BOTH, "MSTest", "4.0.2", "MSTest"},
    {TESTS_NUNIT, ON_VSTEST, "Microsoft.NET.Test.Sdk", "17.14.1", NULL},
    {TESTS_NUNIT, ON_PLATFORM, "Microsoft.Testing.Extensions.TrxReport", "2.0.2", NULL},
    {TESTS_NUNIT, ON_BOTH, "NUnit", "4.4.0", NULL},
    {TESTS_NUNIT, ON_BOTH, "NUnit3TestAdapter", "6.0.0", NULL},
    {TESTS_XUNIT2, ON_VSTEST, "Microsoft.NET.Test.Sdk", "17.14.1", NULL},
    {TESTS_XUNIT2, ON_VSTEST, "xunit", "2.9.3", NULL},
    {TESTS_XUNIT2, ON_VSTEST, "xunit.runner.visualstudio", "3.1.5", NULL},
    {TESTS_XUNIT3, ON_VSTEST, "Microsoft.NET.Test.Sdk", "17.14.1", NULL},
    {TESTS_XUNIT3, ON_VSTEST, "xunit.runner.visualstudio", "3.1.5", NULL},
    {TESTS_XUNIT3, ON_BOTH, "xunit.v3", "3.2.2", "xunit.v3"},
};

/* Text that XML and MSBuild both read as it is. */
static const char *msbuild_text(Pool *pool, const char *text)
{
    Str out = {0};
    for (const char *c = text; *c; c++) {
        if (strchr("&<>\"%$@;'*?", *c) || (unsigned char)*c < 0x20)
            str_format(&out, "%%%02X", (unsigned)*c);
        else
            str_add_char(&out, *c);
    }
    return str_finish(&out, pool);
}

const XmlElement *suite_parse_xml(Suite *suite, const char *path)
{
    const char *data = suite_read(suite, path);
    Error error = {0};
    const XmlElement *root =
        data ? xml_parse(suite->pool, &(Text){data, strlen(data), ENCODING_UTF8}, path, &error) : NULL;
    if (!root || root->content_end == root->end) {
        suite->result->blocker = pool_format(suite->pool, "%s must be added to, and cannot be: %s.", path,
                                             error.message ? error.message : "it is empty or unreadable");
        suite->result->blocker_at = (Location){path, error.line ? error.line : 1};
        root = NULL;
    }
    error_done(&error);
    return root;
}

void suite_append_xml(Suite *suite, const char *path, const char *label, const XmlElement *parent,
                      const char *element)
{
    const char *text = suite_read(suite, path);
    const size_t last = parent->children.count ? vec_last(&parent->children)->start : parent->start;
    size_t line = last;
    while (line && (text[line - 1] == ' ' || text[line - 1] == '\t'))
        line--;
    const char *indent = pool_format(suite->pool, "\n%.*s%s", (int)(last - line), text + line,
                                     parent->children.count ? "" : "  ");
    size_t end = parent->content_end;
    while (end > parent->content_start && strchr(" \t\r\n", text[end - 1]))
        end--;
    suite_insert(suite, path, label, end,
                 text_replace(suite->pool, pool_format(suite->pool, "\n%s", element), "\n", indent));
}

/* Joins the last unconditional group that has items of that type, or else makes a group. */
static void add_item(Suite *suite, const char *path, const char *type, const char *attributes)
{
    const XmlElement *root = suite_parse_xml(suite, path), *group = NULL;
    if (!root)
        return;
    VEC_EACH (child, root->children)
        if (text_is((*child)->name, "ItemGroup") && !xml_attribute(*child, "Condition") &&
            xml_child(*child, type))
            group = *child;
    const char *item = pool_format(suite->pool, "<%s %s />", type, attributes);
    suite_append_xml(suite, path, LABEL_PROJECT, group ? group : root,
                     group ? item : pool_format(suite->pool, "<ItemGroup>\n  %s\n</ItemGroup>", item));
}

static const Package *central_version(const Suite *suite, const char *name)
{
    VEC_EACH (package, suite->project->central)
        if (text_is_nocase(package->name, name))
            return package;
    return NULL;
}

static void add_package(Suite *suite, const char *name, const char *version)
{
    Pool *pool = suite->pool;
    const Project *project = suite->project;
    if (project_package(project, name))
        return;
    const char *include = pool_format(pool, "Include=\"%s\"", name);
    const char *versioned = pool_format(pool, "%s Version=\"%s\"", include, msbuild_text(pool, version));
    const bool central = project->central_file &&
                         text_is_nocase(project_property(project, "ManagePackageVersionsCentrally"), "true");
    add_item(suite, suite->project_path, "PackageReference", central ? include : versioned);
    if (central && !central_version(suite, name))
        add_item(suite, project->central_file, "PackageVersion", versioned);
}

static bool is_of_family(const char *name, const char *family)
{
    return text_starts_nocase(name, family) && !text_has_nocase(name, "assert") &&
           !text_has_nocase(name, "analyzers") && !text_has_nocase(name, "extensibility") &&
           !text_is_nocase(name, "MSTest.Sdk");
}

/* From version 4 on, xunit.v3 cannot be run by the `dotnet test` of a repository that has not chosen
 * Microsoft.Testing.Platform, unless it comes without that platform. */
static const char *runnable_name(const Suite *suite, const Package *package)
{
    const bool refused = text_is_nocase(package->name, "xunit.v3") && strtol(package->version, NULL, 10) >= 4;
    return refused && !suite->testing_platform ? "xunit.v3.mtp-off" : package->name;
}

/* Takes the same packages of a framework as a project that has it, so that their versions go together. */
static bool copy_family(Suite *suite, const Project *model, const char *family)
{
    bool copied = false;
    VEC_EACH (package, model->packages) {
        if (!is_of_family(package->name, family))
            continue;
        if (package->version)
            add_package(suite, runnable_name(suite, package), package->version);
        copied = copied || package->version || model == suite->project;
    }
    return copied;
}

static void add_framework_packages(Suite *suite)
{
    const Project *model = suite->project;
    VEC_EACH (project, suite->workspace->projects->projects)
        if (model->test_framework != suite->kind && (*project)->runs_tests &&
            (*project)->test_framework == suite->kind)
            model = *project;
    for (size_t i = 0; i < COUNT_OF(framework_packages); i++) {
        const char *name = framework_packages[i].name, *family = framework_packages[i].family;
        if (framework_packages[i].kind != suite->kind ||
            !(framework_packages[i].runners & (suite->testing_platform ? ON_PLATFORM : ON_VSTEST)))
            continue;
        const Package *used = project_package(model, name);
        if (!family || !copy_family(suite, model, family))
            add_package(suite, name,
                        used && used->version && !is_old_xunit(used) ? used->version
                                                                     : framework_packages[i].version);
    }

    /* Only the whole MSTest package brings what `dotnet test` needs. */
    if (suite->kind == TESTS_MSTEST && project_package(model, "MSTest.TestFramework") &&
        !project_package(model, "MSTest"))
        add_package(suite,
                    suite->testing_platform ? "Microsoft.Testing.Extensions.TrxReport"
                                            : "Microsoft.NET.Test.Sdk",
                    suite->testing_platform ? "2.0.2" : "17.14.1");
}

const char *microsoft_version(const Suite *suite, int major, const char *family)
{
    /* Pinned versions of its dependencies must not be older than it. */
    const char *prefix = pool_format(suite->pool, "%d.0.", major);
    if (text_is_nocase(project_property(suite->project, "CentralPackageTransitivePinningEnabled"), "true"))
        VEC_EACH (package, suite->project->central)
            if (package->version && text_starts(package->name, family) &&
                text_starts(package->version, prefix))
                return package->version;
    return pool_format(suite->pool, "%s%d", prefix, major == 8 ? 30 : major == 9 ? 20 : major == 10 ? 10 : 0);
}

/* It works only with its own major version of ASP.NET Core, whatever the central one is. */
static void add_hosting_package(Suite *suite, int major)
{
    const Package *central = central_version(suite, HOSTING_PACKAGE);
    const char *version = microsoft_version(suite, major, "Microsoft.AspNetCore.");
    const long theirs = central && central->version ? strtol(central->version, NULL, 10) : 0;
    if (theirs && theirs != major && !project_package(suite->project, HOSTING_PACKAGE) &&
        !text_is_nocase(project_property(suite->project, "CentralPackageVersionOverrideEnabled"), "false"))
        add_item(suite, suite->project_path, "PackageReference",
                 pool_format(suite->pool, "Include=\"" HOSTING_PACKAGE "\" VersionOverride=\"%s\"",
                             msbuild_text(suite->pool, version)));
    else
        add_package(suite, HOSTING_PACKAGE, version);
}

static void add_property(Str *out, const char *name, const char *value)
{
    str_format(out, "    <%s>%s</%s>\n", name, value, name);
}

static const char *properties(Suite *suite, int major)
{
    static const char *const runner_switches[] = {[TESTS_XUNIT3] = "UseMicrosoftTestingPlatformRunner",
                                                  [TESTS_NUNIT] = "EnableNUnitRunner",
                                                  [TESTS_MSTEST] = "EnableMSTestRunner"};
    Pool *pool = suite->pool;
    const char *framework = pool_format(pool, "net%d.0", major);
    VEC_EACH (own, suite->detail->project->frameworks)
        framework = text_starts(*own, framework) ? *own : framework;
    const char *language = project_property(suite->project, "LangVersion");
    Str out = {0};
    add_property(&out, "TargetFramework", msbuild_text(pool, framework));
    if (project_property(suite->project, "TargetFrameworks"))
        add_property(&out, "TargetFrameworks", "");
    if (suite->kind == TESTS_XUNIT3 || suite->testing_platform)
        add_property(&out, "OutputType", "Exe");
    if (language && text_among(language, "7.3 8 8.0 9 9.0 10 10.0 11 11.0"))
        add_property(&out, "LangVersion", "12");
    if (!text_is(suite->space, path_name(suite->folder)))
        add_property(&out, "RootNamespace", suite->space);
    const char *roll_forward = project_property(suite->detail->project, "RollForward");
    if (roll_forward && !project_property(suite->project, "RollForward"))
        add_property(&out, "RollForward", msbuild_text(pool, roll_forward));
    add_property(&out, "ImplicitUsings", "enable");
    add_property(&out, "Nullable", "enable");
    add_property(&out, "IsPackable", "false");
    if (suite->testing_platform)
        add_property(&out, runner_switches[suite->kind], "true");
    return str_finish(&out, pool);
}

static void create_project(Suite *suite)
{
    Pool *pool = suite->pool;
    const int own = framework_major(suite->detail->project), major = own < 8 ? 8 : own;
    Map values = {0};
    map_put(pool, &values, "properties", properties(suite, major));
    map_put(pool, &values, "reference",
            msbuild_text(pool, path_relative(pool, suite->folder, suite->service->project)));
    map_put(pool, &values, "mstest", suite->kind == TESTS_MSTEST ? "yes" : NULL);
    map_put(pool, &values, "skipping",
            suite->kind == TESTS_XUNIT2 && support_has_file(suite, SKIPPING_FILE) ? suite->space : NULL);
    suite_create(suite, suite->project_path, LABEL_PROJECT, template_render(pool, "Project.csproj", &values));
    add_hosting_package(suite, major);
    add_framework_packages(suite);
    if (own < major)
        scaffold_note(suite->result, pool, "The tests target .NET %d, the oldest that they are written for.",
                      major);
}

static void add_content(Suite *suite, const char *path, const char *target)
{
    Pool *pool = suite->pool;
    const char *link = pool_format(pool, "Link=\"%s\"", msbuild_text(pool, target));
    const char *relative = path_relative(pool, path_folder(pool, suite->project_path), path);

    /* The SDK has made an item of every file below the project already. */
    if (!text_has(suite_read(suite, suite->project_path), link))
        add_item(suite, suite->project_path, text_starts(relative, "../") ? "None" : "Content",
                 pool_format(pool, "Include=\"%s\" %s CopyToOutputDirectory=\"PreserveNewest\"",
                             msbuild_text(pool, relative), link));
}

void suite_write_project(Suite *suite)
{
    if (suite->is_new)
        create_project(suite);
    VEC_EACH (package, suite->packages)
        add_package(suite, package->name, package->value);
    VEC_EACH (content, suite->contents)
        add_content(suite, content->value, content->name);
}
