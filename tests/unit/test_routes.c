#include "core/base/str.h"
#include "core/base/text.h"
#include "core/roster.h"
#include "tests/support/served.h"

#define WEB "Microsoft.NET.Sdk.Web"
#define LIBRARY "Microsoft.NET.Sdk"
#define START "var builder = WebApplication.CreateBuilder(args); var app = builder.Build(); "

static void check_routes(Fixture *fixture, const char *startup, const char *types, const char *routes)
{
    assert_string_equal(routes_text(fixture->pool, served(fixture, startup, types)), routes);
}

static void write_web(Fixture *fixture, const char *name, const char *items, const char *code)
{
    served_project(fixture, name, WEB, items);
    fixture_write(fixture, pool_format(fixture->pool, "%s/Program.cs", name), code);
}

static void attribute_routes_combine_as_in_mvc(void **state)
{
    check_routes(
        *state, "app.MapControllers();",
        "[Route(\"api/[controller]\"), Route(Paths.Old)] public class OrdersController : ControllerBase {\n"
        "  [HttpGet(\"{id:int}\", Name = \"one\")] public int One(int id) => 1;\n"
        "  [HttpPut, HttpPatch, Route(\"/[action]\")] public int ChangeAsync() => 1;\n"
        "  [AcceptVerbs(\"get\", \"head\", Route = \"~/x/[[a]]\")] public int Both() => 1;\n"
        "  [NonAction] public int Helper() => 1; private int Hidden() => 1; public static int Shared() => 1; "
        "}\n"
        "static class Paths { public const string Old = \"old\" + \"/\"; }",
        "GET /api/Orders/{id:int}\nGET /old/{id:int}\nPUT /Change\nPATCH /Change\nGET /x/[a]\nHEAD /x/[a]\n");
}

static void routes_and_actions_are_inherited(void **state)
{
    check_routes(
        *state, "app.MapControllers();",
        "[Authorize, Area(\"shop\"), Under(\"[area]/[controller]\")] public abstract class Crud<T> : "
        "ControllerBase {\n"
        "  [HttpGet] public T[] All() => []; [HttpDelete(\"{id}\")] public virtual void Drop(string id) { } "
        "}\n"
        "public class Teas : Crud<int> { [AllowAnonymous] public override void Drop(string id) { } }\n"
        "[Route(\"own\")] public class PotsController : Crud<int> { [HttpPost] public override void "
        "Drop(string id) { } }\n"
        "class Internal : Crud<int>; [NonController] public class Off : Crud<int>;\n"
        "class UnderAttribute(string path) : RouteAttribute(\"api/\" + path);",
        "DELETE /api/shop/Teas/{id}\nGET /api/shop/Teas secured\nPOST /own secured\nGET /own secured\n");
}

static void conventional_routes_have_their_short_forms(void **state)
{
    check_routes(
        *state,
        "app.MapDefaultControllerRoute(); app.MapAreaControllerRoute(\"a\", \"Admin\", "
        "\"admin/{controller}/{action}\");\n"
        "app.MapControllerRoute(\"b\", \"about\", new { controller = \"Home\", action = \"About\" });",
        "public class HomeController : Controller { public int Index() => 1; [HttpPost] public int About() "
        "=> 1; }\n"
        "[Area(\"Admin\")] public class UsersController : Controller { [ActionName(\"All\")] public int "
        "List() => 1; }",
        "ANY /Home/Index/{id?}\nANY /Home\nANY /\nPOST /Home/About/{id?}\nPOST /about\nANY "
        "/admin/Users/All\n");
}

static void a_version_segment_gives_a_route_for_each_version(void **state)
{
    const Service *service = served(
        *state, "app.MapControllers();",
        "[ApiVersion(\"1.0\"), ApiVersion(2.1), Route(\"v{version:apiVersion}/teas\")] public class Teas : "
        "ControllerBase {\n"
        "  [HttpGet] public int All() => 1; [HttpPost, MapToApiVersion(\"2.1\")] public int Add() => 1; }");
    assert_string_equal(routes_text(((Fixture *)*state)->pool, service),
                        "GET /v1{minor?}/teas\nGET /v2.1/teas\nPOST /v2.1/teas\n");
    assert_string_equal(service->routes.items[0].path, "/v1/teas");
    assert_int_equal(service->routes.items[0].parameters.count, 0);
}

static void minimal_routes_carry_their_groups(void **state)
{
    check_routes(
        *state,
        "var teas = app.MapGroup(\"teas\").RequireAuthorization(); teas.MapGet(\"/\", () => "
        "1).AllowAnonymous();\n"
        "teas.MapMethods(\"{id:regex(^a{{2}}$)}/\", [\"PUT\", \"PATCH\"], (string id) => 1);\n"
        "app.MapHealthChecks(\"/up\"); app.MapGet(\"/healthz\", () => 1); app.Map(\"/\", () => "
        "Results.Redirect(\"/docs\"));",
        "",
        "GET /teas\nPUT /teas/{id:regex(^a{{2}}$)} secured\nPATCH /teas/{id:regex(^a{{2}}$)} secured\n"
        "ANY /up other\nGET /healthz other\nANY / other\n");
}

static void modules_that_are_grouped_by_a_key_keep_their_prefixes(void **state)
{
    check_routes(*state,
                 "foreach (var area in app.Services.GetServices<IPart>().GroupBy(p => p.Area)) {"
                 "  var group = app.MapGroup(area.Key); foreach (var part in area) part.Map(group); }",
                 "interface IPart { string Area { get; } void Map(IEndpointRouteBuilder b); }"
                 "class A : IPart { public string Area => \"teas\"; public void Map(IEndpointRouteBuilder b) "
                 "=> b.MapGet(\"/\", () => 1); }"
                 "class B : IPart { public string Area => \"cups\"; public void Map(IEndpointRouteBuilder b) "
                 "=> b.MapPut(\"/\", () => 1); }",
                 "GET /teas\nPUT /cups\n");
}

static void fast_endpoints_have_prefixes_groups_and_versions(void **state)
{
    check_routes(*state, "app.UseFastEndpoints(c => c.Endpoints.RoutePrefix = \"api\");",
                 "class One : Endpoint<Ask, int> { public override void Configure() { Get(Ask.Path); "
                 "Group<Inner>(); Version(2); } }\n"
                 "class Two : Endpoint<Ask> { public override void Configure() { Verbs(Http.PUT); "
                 "Routes(\"a\", \"b\"); RoutePrefixOverride(\"\"); } }\n"
                 "[HttpPost(\"/three\"), AllowAnonymous] class Three : EndpointWithoutRequest;\n"
                 "class Ask { public const string Path = \"/teas/{Id}\"; }\n"
                 "class Outer : Group { public Outer() { Configure(\"out\", e => e.AllowAnonymous()); } }\n"
                 "class Inner : SubGroup<Outer> { public Inner() { Configure(\"in\", e => { }); } }",
                 "GET /api/out/in/teas/{Id}/v2\nPUT /a secured\nPUT /b secured\nPOST /api/three\n");
}

static const char *parameters_text(Pool *pool, const Route *route)
{
    Str text = {0};
    VEC_EACH (parameter, route->parameters)
        str_format(&text, "%c%s%s:%s ", "/?^"[parameter->place], parameter -> name,
                   parameter -> required ? "!" : "", schema_text(pool, parameter->schema));
    str_add(&text, schema_text(pool, route->request));
    return str_finish(&text, pool);
}

static void inputs_are_bound_from_their_places(void **state)
{
    Pool *pool = ((Fixture *)*state)->pool;
    const Service *service =
        served(*state,
               "builder.Services.AddSingleton<Store>(); app.MapControllers();\n"
               "app.MapPost(\"/a/{id}/{n:int}\", (Guid id, Store store, Tea tea, ILogger log, int page, "
               "string? sort, [FromHeader(Name = \"X-Key\")] string key) => 1);\n"
               "app.MapGet(\"/b\", ([AsParameters] Paging paging, CancellationToken token) => 1);",
               "class Store; record Tea(string Name); record Paging(Store Store, int Size = 1);\n"
               "[ApiController] public class C : ControllerBase { [HttpPut(\"c\")] public int M(Tea tea, int "
               "page, string word, [FromServices] Store s) => 1; }");
    assert_string_equal(parameters_text(pool, &service->routes.items[0]),
                        "/id!:uuid /n!:integer ?page!:integer ?sort:string? ^X-Key!:string {name: string}");
    assert_string_equal(parameters_text(pool, &service->routes.items[1]), "?Size:integer{\"default\":1} ");
    assert_string_equal(parameters_text(pool, &service->routes.items[2]),
                        "?page:integer ?word!:string {name!: string}");
}

static void pages_sign_in_and_grpc_make_no_service(void **state)
{
    write_web(*state, "Site", "",
              START
              "app.MapDefaultControllerRoute(); app.MapGet(\"/in\", () => Results.Challenge()); app.Run();\n"
              "public class HomeController : Controller { public IActionResult Index(int a) => a > 0 ? "
              "View() : NotFound();\n"
              "  public IActionResult Save() => RedirectToAction(\"Index\"); public IActionResult Odd() => "
              "Outside.Make(); }");
    fixture_write(*state, "Site/Cart.cs",
                  "public class CartController : Controller { public IActionResult Index() => View(); public "
                  "Model Helper() => new(); }");
    write_web(*state, "Blazor", "",
              START
              "app.MapRazorComponents<App>(); app.MapPost(\"/out\", async (HttpContext c) => { await "
              "c.SignOutAsync(); });"
              "app.MapPost(\"/Account/Download\", () => Results.Bytes(data)); app.MapIdentityApi<User>();");
    write_web(
        *state, "Rpc", "",
        START
        "app.MapGrpcService<S>(); app.MapGet(\"/\", () => \"Use gRPC\"); app.MapGet(\"/alive\", () => 1);");
    write_web(*state, "Unmapped", "",
              START "app.Run(); public class A : ControllerBase { [HttpGet(\"a\")] public int M() => 1; }");
    assert_int_equal(served_facts(*state)->services.count, 0);
}

static void a_host_serves_the_controllers_of_its_libraries(void **state)
{
    served_project(*state, "Lib", LIBRARY, "");
    fixture_write(*state, "Lib/A.cs",
                  "[ApiController]\npublic class Plain {\n[HttpGet(\"a\")] public int M() => 1; }");
    write_web(*state, "Host", "<ProjectReference Include=\"../Lib/Lib.csproj\" />",
              START "app.MapControllers(); app.MapRazorPages();");
    fixture_write(*state, "Host/Pages/Shop/Index.cshtml", "@page \"{id?}\"\r\n<p>");
    write_web(*state, "Tests",
              "<ProjectReference Include=\"../Host/Host.csproj\" /><PackageReference Include=\"xunit\" "
              "Version=\"2.9.3\" />"
              "<PackageReference Include=\"Microsoft.NET.Test.Sdk\" Version=\"17.0.0\" />",
              START "app.MapControllers();");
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
    write_web(fixture, "Api", "",
              START "app.MapControllers(); [ApiController] public class A : ControllerBase {\n"
                    "[HttpGet(\"a\")] public ActionResult<int> Skipped() => Conflict(); "
                    "[HttpGet(\"b/{id}\")] public IActionResult Asked() => NotFound(); }");
    served_project(fixture, "Tests", LIBRARY,
                   "<ProjectReference Include=\"../Api/Api.csproj\" /><PackageReference Include=\"xunit\" "
                   "Version=\"2.9.3\" />"
                   "<PackageReference Include=\"Microsoft.NET.Test.Sdk\" Version=\"17.0.0\" />");
    fixture_write(fixture, "Tests/T.cs",
                  "public class T { [Fact] public async Task M() => await new "
                  "WebApplicationFactory<Program>().CreateClient().GetAsync(\"/B/1\"); }");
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
    assert_true(served(*state, "app.MapControllers();",
                       "public class A : ControllerBase { [HttpGet(Outside.Path)] public int M() => 1; }")
                    ->routes_partial);
    assert_true(served(*state,
                       "builder.Services.AddControllers(o => o.Conventions.Add(new Moving())); "
                       "app.MapGet(\"a\", () => 1);",
                       "class Moving { public void Apply(ControllerModel c) => "
                       "c.Selectors[0].AttributeRouteModel = null; }")
                    ->routes_partial);
}

static void areas_static_files_and_slices_are_no_api(void **state)
{
    fixture_write(*state, "Api/Areas/Shop/Pages/Cart/View.cshtml", "@page");
    fixture_write(*state, "Api/Pages/_Layout.cshtml", "<p>");
    fixture_write(*state, "Api/wwwroot/a/style.xsl", "");
    check_routes(*state,
                 "builder.Services.AddDefaultIdentity<User>(); app.UseStaticFiles(); app.MapRazorPages(); "
                 "app.MapGet(\"a\", () => 1);\n"
                 "app.MapGet(\"b\", () => Results.Extensions.RazorSlice<Home>());",
                 "",
                 "GET /a\nGET /b other\nANY /Shop/Cart/View other\nANY /a/style.xsl other\nANY "
                 "/Identity/{**page} other\n");
}

static void a_program_that_drives_a_service_is_none(void **state)
{
    write_web(*state, "Api", "", START "app.MapGet(\"a\", () => 1);");
    fixture_write(*state, "Load/Load.csproj",
                  "<Project Sdk=\"" LIBRARY "\"><PropertyGroup><OutputType>Exe</OutputType></PropertyGroup>"
                  "<ItemGroup><ProjectReference Include=\"../Api/Api.csproj\" /></ItemGroup></Project>");
    fixture_write(*state, "Load/Program.cs", START "app.MapGet(\"a\", () => 1);");
    assert_int_equal(served_facts(*state)->services.count, 1);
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
