#include "core/base/str.h"
#include "core/base/text.h"
#include "core/dotnet/projects/project.h"
#include "core/dotnet/projects/xml.h"
#include "tests/support/fixture.h"

static const Project *load(Fixture *f, const char *name)
{
    ProjectCache *cache = project_cache_new();
    const ProjectSet *set = projects_load(f->pool, cache, fixture_snapshot(f));
    project_cache_free(cache);
    size_t index = 0;
    while (index + 1 < set->projects.count && !text_is(set->projects.items[index]->name, name))
        index++;
    assert_string_equal(set->projects.items[index]->name, name);
    return set->projects.items[index];
}

static const char *sources(Fixture *f, const char *name)
{
    const Project *project = load(f, name);
    Strings paths = {0};
    VEC_EACH (file, project->sources)
        vec_push(f->pool, &paths, (*file)->path);
    return text_join(f->pool, &paths, " ");
}

static void only_the_nearest_props_applies_unless_it_chains_upward(void **state)
{
    Fixture *f = *state;
    fixture_write(f, "Directory.Build.props",
                  "<Project>\n<PropertyGroup><TargetFramework>net9.0</TargetFramework><Way>root</Way>"
                  "</PropertyGroup></Project>");
    fixture_write(f, "Directory.Build.targets",
                  "<Project><PropertyGroup><Way>$(Way) targets</Way></PropertyGroup></Project>");
    fixture_write(f, "src/Directory.Build.props",
                  "<Project>"
                  "<Import Project=\"$([MSBuild]::GetPathOfFileAbove('Directory.Build.props', "
                  "'$(MSBuildThisFileDirectory)../'))\" />"
                  "<PropertyGroup><Way>$(Way) src</Way></PropertyGroup></Project>");
    fixture_write(f, "tests/Directory.Build.props", "<Project></Project>");
    fixture_write(f, "src/A/A.csproj",
                  "<Project Sdk='Microsoft.NET.Sdk'><PropertyGroup>"
                  "<Way>$(way) $(MSBuildProjectName)</Way></PropertyGroup></Project>");
    fixture_write(f, "tests/B/B.csproj", "<Project Sdk='Microsoft.NET.Sdk'></Project>");
    const Project *a = load(f, "A");
    assert_string_equal(project_property(a, "WAY"), "root src A targets");
    assert_string_equal(a->frameworks.items[0], "net9.0");
    assert_string_equal(a->frameworks_at.path, "Directory.Build.props");
    assert_int_equal(a->frameworks_at.line, 2);
    assert_int_equal(load(f, "B")->frameworks.count, 0);
}

static void conditions_are_read_as_for_a_debug_build(void **state)
{
    Fixture *f = *state;
    static const struct {
        const char *condition;
        bool holds;
    } cases[] = {
        {" '$(Configuration)|$(Platform)' == 'debug|AnyCPU' ", true},
        {"'$(Configuration)' == 'Release'", false},
        {"$(MSBuildProjectName.EndsWith('.Tests')) And !Exists('missing')", true},
        {"'$(MSBuildProjectName.ToLower().Contains('api'))' != 'true'", false},
        {"true or true and false", true},
        {"!(false or Exists('..\\a'))", false},
        {"$([MSBuild]::IsTargetFrameworkCompatible('net10.0', 'net8.0'))", true},
        {"$([MSBuild]::VersionLessThan('10.0', '9.0')) or '9.0' &gt;= 10", false},
        {"$([System.Text.RegularExpressions.Regex]::IsMatch($(MSBuildProjectName), '\\.(Unit)?Tests$'))",
         true},
        {"Exists('$([System.IO.Path]::Combine($(MSBuildProjectDirectory), `..`, `a`))')", true},
        {"'$(NeverSet)' != ''", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fixture_write(
            f, "a/Api.Tests.csproj",
            pool_format(f->pool,
                        "<Project Sdk='Microsoft.NET.Sdk'><Choose><When Condition=\"%s\"><PropertyGroup>"
                        "<Held>yes</Held></PropertyGroup></When><Otherwise><PropertyGroup><Held>no</Held>"
                        "</PropertyGroup></Otherwise></Choose></Project>",
                        cases[i].condition));
        if (!text_is(project_property(load(f, "Api.Tests"), "Held"), cases[i].holds ? "yes" : "no"))
            fail_msg("%s", cases[i].condition);
    }
}

static void compile_items_follow_includes_and_removes_in_order(void **state)
{
    Fixture *f = *state;
    fixture_run(f, "mkdir -p a/Old/Deep a/.hidden a/nested shared linked && "
                   "touch a/One.cs a/One.g.cs a/Old/Kept.cs a/Old/Deep/Gone.cs a/.hidden/H.cs a/nested/N.cs "
                   "shared/S.cs shared/No.cs linked/L.cs && "
                   "ln -s ../linked a/way");
    fixture_write(f, "a/nested/Nested.csproj", "<Project Sdk='Microsoft.NET.Sdk'></Project>");
    fixture_write(f, "a/A.csproj",
                  "<Project Sdk='Microsoft.NET.Sdk'><ItemGroup><Compile Remove='old\\**;**/*.g.cs' />"
                  "<Compile Include='Old/Kept.cs;One.cs' />"
                  "<Compile Include='..\\Shared\\*.cs' Exclude='../shared/No.cs' /></ItemGroup>"
                  "</Project>");
    fixture_write(f, "a/Twin.csproj",
                  "<Project Sdk='Microsoft.NET.Sdk'><PropertyGroup>"
                  "<EnableDefaultCompileItems>false</EnableDefaultCompileItems></PropertyGroup>"
                  "<ItemGroup><Compile Include='One.cs' /></ItemGroup></Project>");
    assert_string_equal(sources(f, "A"), "a/Old/Kept.cs a/One.cs linked/L.cs shared/S.cs");
    assert_string_equal(sources(f, "Twin"), "a/One.cs");
    assert_string_equal(sources(f, "Nested"), "a/nested/N.cs");
}

static void an_old_style_project_compiles_only_what_it_lists(void **state)
{
    Fixture *f = *state;
    fixture_run(f, "touch 'In one.cs' Out.cs");
    fixture_write(f, "Old.csproj",
                  "<?xml version='1.0' encoding='Windows-1252'?><!-- caf\xE9 -->"
                  "<Project ToolsVersion='15.0' xmlns='http://schemas.microsoft.com/developer/msbuild/2003'>"
                  "<PropertyGroup><TargetFrameworkVersion>v4.7.2</TargetFrameworkVersion>"
                  "</PropertyGroup><ItemGroup><Compile Include='In%20one.cs' />"
                  "<Reference Include='nunit.framework, Version=3.0.0.0' /></ItemGroup></Project>");
    assert_string_equal(sources(f, "Old"), "In one.cs");
    assert_string_equal(load(f, "Old")->frameworks.items[0], "net472");
    assert_int_equal(load(f, "Old")->test_framework, TESTS_NUNIT);
}

static void packages_take_central_versions_and_the_newest_framework_decides(void **state)
{
    Fixture *f = *state;
    fixture_write(f, "Directory.Packages.props",
                  "<Project><PropertyGroup><V>2.9.3</V></PropertyGroup><ItemGroup>"
                  "<PackageVersion Include='XUnit' Version='$(V)' /></ItemGroup></Project>");
    fixture_write(f, "A.csproj",
                  "<Project Sdk='Microsoft.NET.Sdk'><PropertyGroup>"
                  "<TargetFrameworks>net8.0;net10.0;net48</TargetFrameworks>"
                  "<DefineConstants>$(DefineConstants);OWN</DefineConstants></PropertyGroup>"
                  "<ItemGroup Condition=\"'$(TargetFramework)' == 'net10.0'\">"
                  "<PackageReference Include='xunit' /><PackageReference Include='Gone' />"
                  "<PackageReference Remove='gone' /><PackageReference Include='B'><Version>1</Version>"
                  "</PackageReference></ItemGroup></Project>");
    const Project *project = load(f, "A");
    assert_int_equal(project->frameworks.count, 3);
    assert_string_equal(project_package(project, "xunit")->version, "2.9.3");
    assert_string_equal(project_package(project, "b")->version, "1");
    assert_null(project_package(project, "Gone"));
    const Strings wanted =
        text_split(f->pool, "DEBUG TRACE OWN NET NET10_0 NET8_0_OR_GREATER NETCOREAPP3_1_OR_GREATER", ' ');
    VEC_EACH (symbol, wanted)
        assert_true(strings_have(&project->symbols, *symbol));
    assert_false(strings_have(&project->symbols, "NET8_0"));
}

static void test_frameworks_are_inherited_but_running_is_not(void **state)
{
    Fixture *f = *state;
    fixture_write(f, "Directory.Build.props",
                  "<Project><ItemGroup Condition=\"'$(IsTestProject)' == 'true'\">"
                  "<Using Include='Shouldly.Should' Static='true' /></ItemGroup></Project>");
    fixture_write(f, "api/Api.csproj", "<Project><Sdk Name='Microsoft.NET.Sdk.Web' /></Project>");
    fixture_write(f, "support/Support.csproj",
                  "<Project Sdk='Microsoft.NET.Sdk'><ItemGroup>"
                  "<PackageReference Include='xunit.v3.extensibility.core' />"
                  "<ProjectReference Include='..\\API\\api.csproj' />"
                  "<ProjectReference Include='../t/Tests.csproj' /></ItemGroup></Project>");
    fixture_write(f, "t/Tests.csproj",
                  "<Project Sdk='Microsoft.NET.Sdk'><ItemGroup>"
                  "<PackageReference Include='Microsoft.NET.Test.Sdk' />"
                  "<PackageReference Include='xunit.runner.visualstudio' />"
                  "<ProjectReference Include='../support/Support.csproj' /></ItemGroup></Project>");
    fixture_write(f, "ms/Ms.csproj", "<Project Sdk='MSTest.Sdk/3.6.1' />");
    const Project *tests = load(f, "Tests"), *api = vec_last(&tests->reachable);
    assert_int_equal(tests->reachable.count, 3);
    assert_true(api->web_sdk && api->executable && !api->runs_tests && api->usings.count == 0);
    assert_true(tests->runs_tests && tests->test_framework == TESTS_XUNIT3 &&
                tests->usings.items[0].is_static);
    assert_false(load(f, "Support")->runs_tests);
    assert_true(load(f, "Ms")->runs_tests && load(f, "Ms")->test_framework == TESTS_MSTEST);
}

static void a_preview_shows_what_a_new_test_project_would_inherit(void **state)
{
    Fixture *f = *state;
    fixture_write(f, "Directory.Packages.props",
                  "<Project><ItemGroup><PackageVersion Include='xunit' Version='2.9.3' /></ItemGroup>"
                  "</Project>");
    fixture_write(f, "tests/Directory.Build.props",
                  "<Project><ItemGroup Condition='$(IsTestProject)'>"
                  "<PackageReference Include='xunit' /></ItemGroup></Project>");
    const Project *project = project_preview(f->pool, fixture_snapshot(f), "tests/New/New.csproj");
    assert_null(project->problem);
    assert_string_equal(project_package(project, "xunit")->version, "2.9.3");
    assert_string_equal(project->central.items[0].name, "xunit");
    assert_string_equal(project->central_file, "Directory.Packages.props");
}

static void a_broken_file_is_named_and_the_sources_stay(void **state)
{
    Fixture *f = *state;
    fixture_write(f, "a/A.csproj", "<Project>\n<ItemGroup>\n</Project>");
    fixture_write(f, "a/Tests.cs", "");
    assert_string_equal(load(f, "A")->problem, "a/A.csproj:3: broken XML: mismatched tag");
    assert_string_equal(sources(f, "A"), "a/Tests.cs");
}

static const char *repeated(Fixture *f, const char *text, int count)
{
    Str result = {0};
    while (count-- > 0)
        str_add(&result, text);
    return str_finish(&result, f->pool);
}

static void runaway_projects_are_refused(void **state)
{
    Fixture *f = *state;
    fixture_write(
        f, "A.csproj",
        pool_format(f->pool,
                    "<Project Sdk='Microsoft.NET.Sdk'><PropertyGroup><P>x</P>%s</PropertyGroup></Project>",
                    repeated(f, "<P>$(P)$(P)</P>", 60)));
    assert_string_equal(load(f, "A")->problem,
                        "A.csproj: its properties expand to more than the limit of 16 MB");
    fixture_write(f, "A.csproj",
                  pool_format(f->pool,
                              "<Project Sdk='Microsoft.NET.Sdk'><PropertyGroup Condition='%s' /></Project>",
                              repeated(f, "(", 100000)));
    assert_true(text_has(load(f, "A")->problem, "nested more than 64 deep"));
    fixture_write(f, "A.csproj", repeated(f, "<a>", 100000));
    assert_string_equal(load(f, "A")->problem, "A.csproj:1: elements are nested more than 256 deep");
    fixture_write(f, "A.csproj", "<Project Sdk='Microsoft.NET.Sdk'><Import Project='A.csproj' /></Project>");
    assert_null(load(f, "A")->problem);
}

static void a_kept_cache_sees_an_edited_import(void **state)
{
    Fixture *f = *state;
    fixture_write(f, "A.csproj", "<Project Sdk='Microsoft.NET.Sdk'></Project>");
    ProjectCache *cache = project_cache_new();
    for (int i = 0; i < 8; i++) {
        const char *value = pool_format(f->pool, "%d", i);
        fixture_write(
            f, "Directory.Build.props",
            pool_format(f->pool, "<Project><PropertyGroup><N>%s</N></PropertyGroup></Project>", value));
        assert_string_equal(
            project_property(projects_load(f->pool, cache, fixture_snapshot(f))->projects.items[0], "N"),
            value);
    }
    project_cache_free(cache);
}

static void both_kinds_of_solution_list_their_projects(void **state)
{
    Fixture *f = *state;
    static const char *const files[][2] = {
        {"s/All.sln", "Project(\"{2150}\") = \"src\", \"src\", \"{1}\"\r\nEndProject\r\n"
                      "Project(\"{FAE0}\") = \"A\", \"..\\a\\A.csproj\", \"{2}\"\r\nEndProject\r\n"},
        {"s/All.slnx", "<Solution><Folder Name='/src/'><Project Path='../a/A.csproj' /></Folder></Solution>"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Strings paths;
        const Text text = {.data = files[i][1], .size = strlen(files[i][1])};
        assert_true(solution_projects(&paths, f->pool, &text, files[i][0], &f->error));
        assert_string_equal(text_join(f->pool, &paths, " "), "a/A.csproj");
    }
}

static void xml_elements_know_their_place(void **state)
{
    Fixture *f = *state;
    static const char source[] = "<a>é <b x='&lt;' /> &amp;\r\n</a>";
    const XmlElement *a = xml_parse(f->pool, &(Text){.data = source, .size = strlen(source)}, "x", &f->error);
    const XmlElement *b = xml_child(a, "B");
    assert_string_equal(a->text, "é  &");
    assert_string_equal(xml_attribute(b, "x"), "<");
    assert_string_equal(source + a->content_end, "</a>");
    assert_string_equal(pool_strndup(f->pool, source + b->start, b->end - b->start), "<b x='&lt;' />");
    assert_int_equal(b->content_start, b->end);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(only_the_nearest_props_applies_unless_it_chains_upward),
        FIXTURE_TEST(conditions_are_read_as_for_a_debug_build),
        FIXTURE_TEST(compile_items_follow_includes_and_removes_in_order),
        FIXTURE_TEST(an_old_style_project_compiles_only_what_it_lists),
        FIXTURE_TEST(packages_take_central_versions_and_the_newest_framework_decides),
        FIXTURE_TEST(test_frameworks_are_inherited_but_running_is_not),
        FIXTURE_TEST(a_preview_shows_what_a_new_test_project_would_inherit),
        FIXTURE_TEST(a_broken_file_is_named_and_the_sources_stay),
        FIXTURE_TEST(runaway_projects_are_refused),
        FIXTURE_TEST(a_kept_cache_sees_an_edited_import),
        FIXTURE_TEST(both_kinds_of_solution_list_their_projects),
        FIXTURE_TEST(xml_elements_know_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
