#include "core/base/str.h"
#include "core/base/text.h"
#include "core/roster.h"
#include "tests/support/served.h"

#define WEB "Microsoft.NET.Sdk.Web"
#define LIBRARY "Microsoft.NET.Sdk"

/* The file's comments `// route: …` list its routes. */
static const Service *check_routes(Fixture *fixture, const char *name)
{
    static const char mark[] = "// route: ";
    const Service *service = served(fixture, name);
    const Strings lines = text_split(fixture->pool, fixture_read(fixture, "Api/Program.cs"), '\n');
    Str listed = {0};
    VEC_EACH (line, lines)
        if (text_starts(*line, mark))
            str_format(&listed, "%s\n", *line + strlen(mark));
    const char *wanted = str_finish(&listed, fixture->pool);
    assert_string_equal(routes_text(fixture->pool, service), wanted);
    return service;
}

static void write_test_project(Fixture *fixture, const char *sdk, const char *tested)
{
    served_project(fixture, "Tests", sdk,
                   pool_format(fixture->pool,
                               "<ProjectReference Include=\"../%s/%s.csproj\" />"
                               "<PackageReference Include=\"xunit\" Version=\"2.9.3\" />"
                               "<PackageReference Include=\"Microsoft.NET.Test.Sdk\" Version=\"17.0.0\" />",
                               tested, tested));
}

static void attribute_routes_combine_as_in_mvc(void **state)
{
    check_routes(*state, "routes/attributes.cs");
}

static void routes_and_actions_are_inherited(void **state)
{
    check_routes(*state, "routes/inherited.cs");
}

static void conventional_routes_have_their_short_forms(void **state)
{
    check_routes(*state, "routes/conventional.cs");
}

static void a_version_segment_gives_a_route_for_each_version(void **state)
{
    const Service *service = check_routes(*state, "routes/versions.cs");
    assert_string_equal(service->routes.items[0].path, "/v1/teas");
    assert_int_equal(service->routes.items[0].parameters.count, 0);
}

static void minimal_routes_carry_their_groups(void **state)
{
    check_routes(*state, "routes/groups.cs");
}

static void modules_that_are_grouped_by_a_key_keep_their_prefixes(void **state)
{
    check_routes(*state, "routes/modules.cs");
}

static void fast_endpoints_have_prefixes_groups_and_versions(void **state)
{
    check_routes(*state, "routes/fast.cs");
}

static const char *inputs_text(Pool *pool, const Route *route, const char *source)
{
    (void)source;
    Strings inputs = {0};
    VEC_EACH (input, route->parameters) {
        const char place = "/?^"[input->place];
        vec_push(pool, &inputs,
                 pool_format(pool, "%c%s%s:%s", place, input->name, input->required ? "!" : "",
                             schema_text(pool, input->schema)));
    }
    if (route->request)
        vec_push(pool, &inputs, schema_text(pool, route->request));
    return text_join(pool, &inputs, " ");
}

static void inputs_are_bound_from_their_places(void **state)
{
    served_check(*state, "routes/inputs.cs", inputs_text);
    served_check(*state, "schemas/request.cs", inputs_text);
}

static void pages_sign_in_and_grpc_make_no_service(void **state)
{
    static const char *const names[] = {"Site", "Blazor", "Rpc", "Unmapped"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        served_project(*state, names[i], WEB, "");
    fixture_lay_out(*state, "routes/no_service.cs");
    assert_int_equal(served_facts(*state)->services.count, 0);
}

static void a_host_serves_the_controllers_of_its_libraries(void **state)
{
    served_project(*state, "Lib", LIBRARY, "");
    served_project(*state, "Host", WEB, "<ProjectReference Include=\"../Lib/Lib.csproj\" />");
    write_test_project(*state, WEB, "Host");
    fixture_lay_out(*state, "routes/library.cs");
    fixture_write(*state, "Host/Pages/Shop/Index.cshtml", "@page \"{id?}\"\r\n<p>");
    const Facts *facts = served_facts(*state);
    const Service *host = facts->services.items;
    assert_int_equal(facts->services.count, 1);
    assert_string_equal(routes_text(((Fixture *)*state)->pool, host),
                        "GET /a\nANY /Shop/Index/{id?} other\nANY /Shop/{id?} other\n");
    assert_string_equal(host->shown_at.path, "Lib/A.cs");
    assert_int_equal(host->shown_at.line, 3);
    assert_string_equal(host->test_projects.items[0].framework, "xUnit v2");
    assert_false(host->routes_partial);
}

static void the_gates_alone_need_only_requested_actions(void **state)
{
    Fixture *fixture = *state;
    served_project(fixture, "Api", WEB, "");
    write_test_project(fixture, LIBRARY, "Api");
    fixture_lay_out(fixture, "routes/requested.cs");
    Facts facts = {.gates_only = true};
    void *cache = dotnet_adapter.cache_new();
    dotnet_adapter.find_services(&facts, &(Doubts){0}, fixture->pool, cache, fixture_snapshot(fixture));
    dotnet_adapter.find_tests(&facts, fixture->pool);
    dotnet_adapter.cache_free(cache);
    assert_string_equal(routes_text(fixture->pool, facts.services.items), "GET /a\nGET /b/{id}\n");
    assert_int_equal(facts.services.items->routes.items[0].responses.count, 0);
    assert_string_equal(responses_text(fixture->pool, &facts.services.items->routes.items[1]),
                        "404 problem as problem+json");
}

static void a_route_that_is_not_known_leaves_the_list_partial(void **state)
{
    assert_true(served(*state, "routes/unknown_path.cs")->routes_partial);
    assert_true(served(*state, "routes/moved_by_convention.cs")->routes_partial);
}

static void areas_static_files_and_slices_are_no_api(void **state)
{
    check_routes(*state, "routes/pages.cs");
}

static void a_program_that_drives_a_service_is_none(void **state)
{
    fixture_write(*state, "Load/Load.csproj",
                  "<Project Sdk=\"" LIBRARY "\"><PropertyGroup><OutputType>Exe</OutputType></PropertyGroup>"
                  "<ItemGroup><ProjectReference Include=\"../Api/Api.csproj\" /></ItemGroup></Project>");
    assert_string_equal(served(*state, "routes/driver.cs")->name, "Api");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(attribute_routes_combine_as_in_mvc),
        FIXTURE_TEST(routes_and_actions_are_inherited),
        FIXTURE_TEST(conventional_routes_have_their_short_forms),
        FIXTURE_TEST(a_version_segment_gives_a_route_for_each_version),
        FIXTURE_TEST(minimal_routes_carry_their_groups),
        FIXTURE_TEST(modules_that_are_grouped_by_a_key_keep_their_prefixes),
        FIXTURE_TEST(fast_endpoints_have_prefixes_groups_and_versions),
        FIXTURE_TEST(inputs_are_bound_from_their_places),
        FIXTURE_TEST(pages_sign_in_and_grpc_make_no_service),
        FIXTURE_TEST(a_host_serves_the_controllers_of_its_libraries),
        FIXTURE_TEST(the_gates_alone_need_only_requested_actions),
        FIXTURE_TEST(a_route_that_is_not_known_leaves_the_list_partial),
        FIXTURE_TEST(areas_static_files_and_slices_are_no_api),
        FIXTURE_TEST(a_program_that_drives_a_service_is_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
