"""Which projects are services, and which routes they have, for start-ups and libraries of many kinds."""

from tests.cli.probes.rows import ROWS
from tests.support.harness import RepoTest
from tests.support.samples import project, reference

WEB = "Microsoft.NET.Sdk.Web"
CONTROLLER = """[ApiController, Route("api/permits")]
public class PermitsController : ControllerBase { [HttpGet] public string[] List() => []; }"""
PAGES = {f"Pages/{name}.cshtml": "@page\n" for name in ("Index", "Queue", "Refunds")}


def program(services="", routes="", types=""):
    return (
        f"var builder = WebApplication.CreateBuilder(args);\n{services}\n"
        f"var app = builder.Build();\n{routes}\napp.Run();\n{types}"
    )


class Discovery(RepoTest):
    def app(self, source, files=None, items="", sdk=WEB, properties=""):
        self.write("src/App/App.csproj", project(sdk, items, properties))
        self.write_all({f"src/App/{path}": text for path, text in {"Program.cs": source, **(files or {})}.items()})

    def library(self, source):
        self.write_all({"src/Platform/Platform.csproj": project(), "src/Platform/Platform.cs": source})
        return reference("src/Platform/")

    def responses(self):
        return sorted(f"{r['method']} {r['path']} {r['status']}" for r in self.lens_json("coverage")["responses"])

    def services(self):
        return {s["name"]: s["routesComplete"] for s in self.lens_json("detect").get("services", [])}


class StartUps(Discovery):
    def test_an_object_of_a_library_builds_the_host(self):
        items = self.library("""public class Runner(string[] args) { public void Start() => Serve();
            void Serve() { var app = WebApplication.Create(args); app.MapControllers(); app.Run(); } }""")
        self.app(f"new Runner(args).Start();\n{CONTROLLER}", items=items)
        self.assertEqual(self.responses(), ["GET /api/permits 200"])

    def test_a_console_program_starts_a_library_with_routes_of_its_own_attribute(self):
        items = self.library("""public static class Boot { public static void Start() =>
                new HostBuilder().ConfigureWebHost(web => web.UseStartup<Startup>()).Build().Run(); }
            public class Startup { public void ConfigureServices(IServiceCollection s) => s.AddControllers();
                public void Configure(IApplicationBuilder app) => app.UseEndpoints(e => e.MapControllers()); }
            public class VersionedAttribute : Attribute, IRouteTemplateProvider { public string Template { get; }
                public VersionedAttribute(int version, string name) { Template = $"api/v{version}/{name}"; } }
            public class V3Attribute(string name = "[controller]") : VersionedAttribute(3, name);
            [V3] public class TagController : Controller { [HttpGet] public int[] All() => []; }
            [V3("wanted/late")] public class LateController : Controller { [HttpGet] public int[] All() => []; }""")
        self.app("Boot.Start();", items=items, sdk="Microsoft.NET.Sdk", properties="<OutputType>Exe</OutputType>")
        self.assertEqual(self.responses(), ["GET /api/v3/Tag 200", "GET /api/v3/wanted/late 200"])

    def test_a_package_starts_a_project_with_controllers(self):
        self.app(f"await Acme.Launcher.RunAsync(args);\n{CONTROLLER}")
        self.assertEqual((self.services(), self.responses()), ({"App": False}, ["GET /api/permits 200"]))

    def test_a_start_up_that_cannot_be_followed_is_inconclusive(self):
        self.app("await Acme.Launcher.RunAsync(args);")
        report = self.lens_json("check")
        self.assertEqual((report["gates"]["K1"], report["defects"]), ("inconclusive", []))
        self.assertEqual(report["inconclusive"][0]["location"], "src/App/Program.cs:1")
        self.assertIn("goes through RunAsync", report["inconclusive"][0]["reason"])

    def test_routes_that_only_a_package_maps_are_inconclusive(self):
        self.app(program(routes="app.MapQueues();"))
        self.assertIn("mapped by MapQueues", self.lens_json("check")["inconclusive"][0]["reason"])

    def test_a_proxy_or_a_dashboard_is_no_service(self):
        self.app(program(routes="app.MapReverseProxy(); app.MapHangfireDashboard();"))
        self.assertEqual(self.services(), {})

    def test_a_package_makes_the_routes_incomplete(self):
        self.app(program(routes='app.MapGet("/a", () => 1); app.MapGroup("/b").MapQueues();'))
        self.assertEqual(self.services(), {"App": False})


class Reached(Discovery):
    def test_a_hosted_service_builds_the_web_host(self):
        runner = """class Runner : BackgroundService { protected override Task ExecuteAsync(CancellationToken stop) {
            var app = WebApplication.Create(); app.MapControllers(); return app.RunAsync(stop); } }"""
        main = "Host.CreateDefaultBuilder(args).ConfigureServices(s => s.AddHostedService<Runner>()).Build().Run();"
        self.app(f"{main}\n{runner}\n{CONTROLLER}", sdk="Microsoft.NET.Sdk.Worker", properties="<OutputType>Exe</OutputType>")
        self.assertEqual(self.responses(), ["GET /api/permits 200"])

    def test_a_start_up_filter_maps_routes(self):
        types = """class Routes : IStartupFilter { public Action<IApplicationBuilder> Configure(Action<IApplicationBuilder> next) =>
            app => { app.UseEndpoints(e => e.MapGet("/a", () => 1)); next(app); }; }"""
        self.app(program("builder.Services.AddTransient<IStartupFilter, Routes>();", types=types))
        self.assertEqual(self.responses(), ["GET /a 200"])

    def test_a_package_is_told_the_start_up_class_and_gives_the_route_attribute(self):
        types = """class Startup { public void ConfigureServices(IServiceCollection s) => s.AddControllers(); public void Configure() { } }
            [AcmeRoute("caches")] public class CachesController : ControllerBase { [HttpGet] public int[] All() => []; }"""
        self.app(f"new HostBuilder().UseAcme<Startup>().Build().Run();\n{types}")
        self.assertEqual(self.responses(), ["GET /{?}/caches 200"])

    def test_a_package_makes_the_builder(self):
        self.app(program(routes='app.MapGet("/a", () => 1);').replace("WebApplication.CreateBuilder", "Acme.CreateWebBuilder"))
        self.assertEqual((self.services(), self.responses()), ({"App": False}, ["GET /a 200"]))

    def test_a_start_up_class_that_only_marks_an_assembly_does_not_run_for_that(self):
        types = """class Startup { static int runs = 0;
            public void ConfigureServices(IServiceCollection s) => s.AddAcme<Startup>().UseAcme<Startup>();
            public void Configure(IApplicationBuilder app) { app.MapGet(runs == 1 ? "/again" : "/a", () => 1); runs = 1; } }
            class Unused { public void ConfigureServices() { } public void Configure(WebApplication app) => app.MapGet("/b", () => 1); }"""
        self.app(f"WebHost.CreateDefaultBuilder(args).AddAcme<Unused>().UseStartup<Startup>().Build().Run();\n{types}")
        self.assertEqual(self.responses(), ["GET /a 200"])

    def test_a_start_up_is_named_by_its_assembly(self):
        startup = "class Startup { public void Configure(IApplicationBuilder app) => app.UseMvc(); }"
        self.app(f'WebHost.CreateDefaultBuilder(args).UseStartup("App").Build().Run();\n{startup}\n{CONTROLLER}')
        self.assertEqual(self.responses(), ["GET /api/permits 200"])


class Hidden(Discovery):
    """No route is seen, and the project is not therefore taken to have none."""

    def doubt(self, routes="app.MapControllers();", services="", types="", items=""):
        self.app(program(services, routes, types), items=items)
        report = self.lens_json("check")
        self.assertEqual((report["verdict"], report["defects"]), ("inconclusive", []))
        return report["inconclusive"][0]["reason"]

    def test_a_generator_may_write_the_controllers(self):
        self.assertIn("generator", self.doubt(items='<PackageReference Include="NSwag.MSBuild" />'))
        self.assertIn("generator", self.doubt(types="[ApiController] public partial class PartsController : ControllerBase;"))
        self.write("src/Gen/Gen.csproj", project(items='<PackageReference Include="Microsoft.CodeAnalysis.CSharp" />'))
        self.assertIn("generator", self.doubt(items=reference("src/Gen/")))

    def test_tests_host_it(self):
        items = reference("src/App/") + '<PackageReference Include="Microsoft.AspNetCore.Mvc.Testing" />'
        self.write("tests/Tests/Tests.csproj", project(items=items))
        self.assertIn("tests host it", self.doubt())

    def test_controllers_are_added_by_hand(self):
        for call in ("AddApplicationPart", "ConfigureApplicationPartManager"):
            self.assertIn(call, self.doubt(services=f"builder.Services.AddControllers().{call}(Acme.Parts);"))

    def test_a_call_without_source_maps_them(self):
        self.assertIn("RegisterAllEndpoints", self.doubt("app.RegisterAllEndpoints();"))
        self.assertIn("MapCarter", self.doubt("app.MapCarter();"))
        partial = "static partial class Routes { public static partial void Add(WebApplication app); }"
        self.assertIn("cannot be followed", self.doubt("Routes.Add(app);", types=partial))

    def test_reflection_calls_the_methods_that_map_them(self):
        routes = "foreach (var method in typeof(Routes).GetMethods()) method.Invoke(null, [app]);"
        types = 'static class Routes { public static void A(WebApplication app) => app.MapGet("/a", () => 1); }'
        self.assertIn("reflection", self.doubt(routes, types=types))

    def test_a_templates_leftover_or_a_bus_is_no_service(self):
        self.app(program("builder.Services.AddMassTransit(bus => bus.ConfigureEndpoints());", "app.MapControllers();"))
        self.assertEqual(self.services(), {})

    def test_a_framework_of_routes_makes_a_service_that_needs_tests(self):
        self.app(program(routes="app.UseServiceStack(new AppHost());"))
        self.assertEqual((self.services(), self.lens_json("check")["gates"]["K1"]), ({"App": False}, "fail"))

    def test_a_merge_conflict_in_the_start_up(self):
        routes = '<<<<<<< ours\napp.MapGet("/a", () => 1);\n=======\n>>>>>>> theirs'
        self.assertIn("merge conflict", self.doubt(routes))


class Libraries(Discovery):
    def test_wolverine(self):
        endpoints = """public record Locker(int Number); public static class Lockers {
            [WolverineGet("/lockers/{number}")] public static Locker? Find(int number) => null;
            [WolverinePost("/lockers")] public static (Locker, object) Add(Locker locker) => (locker, locker);
            [WolverineDelete("/lockers/{number}")] public static Task Remove(int number) => Task.CompletedTask; }"""
        self.app(program(routes="app.MapWolverineEndpoints();", types=endpoints))
        self.assertEqual(
            self.responses(),
            ["DELETE /lockers/{number} 204", "GET /lockers/{number} 200", "GET /lockers/{number} 404", "POST /lockers 200"],
        )

    def test_odata(self):
        controller = """public record Part(int Id); public class PartsController : ODataController {
            public Part[] Get() => []; public Part Get(int key) => new(key); public int GetWeight(int key) => 1;
            public IActionResult Delete(int key) => NoContent(); }"""
        services = 'builder.Services.AddControllers().AddOData(o => o.Select().AddRouteComponents("v1", Edm.Get()));'
        self.app(program(services, "app.MapControllers();", controller))
        keyed = [f"/v1/Parts{key}" for key in ("({key})", "/{key}")]
        wanted = [form % path for path in keyed for form in ("GET %s 200", "GET %s/Weight 200", "DELETE %s 204")]
        self.assertEqual(self.responses(), sorted(["GET /v1/Parts 200", *wanted]))

    def test_carter_modules_under_a_group_and_a_shared_base(self):
        modules = """public abstract class Listing(string path) : CarterModule(path) {
                public override void AddRoutes(IEndpointRouteBuilder app) => app.MapGet("/all", () => new[] { 1 }); }"""
        heirs = {"Heirs.cs": 'public class Kites() : Listing("/kites"); public class Reels() : Listing("/reels");'}
        self.app(program(routes='app.MapGroup("/api").MapCarter();', types=modules), heirs)
        self.assertEqual(self.responses(), ["GET /api/kites/all 200", "GET /api/reels/all 200"])

    def test_a_module_sets_its_path_in_its_constructor(self):
        modules = """public abstract class Module { public string Root { get; protected set; } = "/";
                public abstract void Add(IEndpointRouteBuilder app); }
            public class Kites : Module { public Kites() { Root = "/kites"; }
                public override void Add(IEndpointRouteBuilder app) => app.MapGet("/all", () => 1); }"""
        self.app(program(routes="foreach (var m in new Module[] { new Kites() }) m.Add(app.MapGroup(m.Root));", types=modules))
        self.assertEqual(self.responses(), ["GET /kites/all 200"])

    def transformed(self, code, members=""):
        types = f"""public partial class Slugs : IOutboundParameterTransformer {{ {members}
                public string? TransformOutbound(object? value) => {code}; }}
            [ApiController, Route("[action]")]
            public class YardController : ControllerBase {{ [HttpGet] public int GetCSVReport() => 1; }}"""
        services = "builder.Services.AddControllers(o => o.Conventions.Add(new RouteTokenTransformerConvention(new Slugs())));"
        self.app(program(services, "app.MapControllers();", types))
        return self.responses()[0].split()[1]

    def test_a_token_transformer_is_run(self):
        usual = 'Regex.Replace(value!.ToString()!, "([a-z])([A-Z])", "$1-$2").ToLower()'
        generated = '[GeneratedRegex("(?<!^)([A-Z])")] private static partial Regex Capitals();'
        self.assertEqual(self.transformed(usual), "/get-csvreport")
        self.assertEqual(self.transformed("value?.ToString()?.ToLowerInvariant()"), "/getcsvreport")
        self.assertEqual(self.transformed('Capitals().Replace($"{value}", "_$1")', generated), "/Get_C_S_V_Report")

    def test_only_versioning_drops_the_digits_of_a_name(self):
        types = """[ApiController, ApiVersion("2.0"), Route("[controller]")]
            public class Tyres2Controller : ControllerBase { [HttpGet] public int List() => 1; }"""
        for services, path in (("builder.Services.AddApiVersioning().AddMvc();", "/Tyres"), ("", "/Tyres2")):
            self.app(program(services, "app.MapControllers();", types))
            self.assertEqual(self.responses(), [f"GET {path} 200"])


class Sites(Discovery):
    def is_service(self, routes, types="", files=PAGES):
        self.app(program(routes=f"app.MapRazorPages(); app.MapControllers(); {routes}", types=types), files)
        found = bool(self.services())
        self.assertEqual(bool(self.lens_json("check").get("services")), found)
        return found

    def test_helpers_and_downloads_make_no_service(self):
        self.assertFalse(self.is_service('app.MapGet("/build", () => "1");'))
        self.assertFalse(self.is_service('app.MapGet("/version", () => new { Commit = "1" });'))
        self.assertFalse(self.is_service('app.MapGet("/scans/{name}", (string name) => Results.File([], "image/png"));'))
        download = """[Route("files")] public class FilesController : Controller {
            [HttpGet("{id}")] public IActionResult One(int id) => File(new byte[1], "application/pdf"); }"""
        self.assertFalse(self.is_service("", download))

    def test_an_api_beside_pages_is_a_service(self):
        self.assertTrue(self.is_service("", CONTROLLER))
        self.assertTrue(self.is_service('app.MapGet("/orders/{id}", (int id) => new { id });'))

    def test_a_helper_without_pages_is_a_service(self):
        self.assertTrue(self.is_service('app.MapGet("/build", () => "1");', files={}))


class Lambdas(Discovery):
    STARTUP = "public class Startup { public void ConfigureServices(IServiceCollection all) => all.AddControllers(); }"

    def test_a_function_needs_no_main(self):
        package = '<PackageReference Include="Amazon.Lambda.AspNetCoreServer" Version="9.0.0" />'
        init = "{ protected override void Init(IWebHostBuilder builder) => builder.UseStartup<Startup>(); }"
        for base in [row.owner for row in ROWS if row.meaning == "entry"]:
            for rest in (init, "<Startup>;"):
                self.app(f"public class Entry : {base} {rest} {self.STARTUP} {CONTROLLER}", items=package, sdk="Microsoft.NET.Sdk")
                self.assertEqual(self.responses(), ["GET /api/permits 200"], base + rest)
        self.assertIn("has no Main", self.lens_json("scaffold", status=3)["message"])


class Prefixes(Discovery):
    def assert_mapped(self, path, routes, types=""):
        self.app(program(routes=routes, types=types))
        self.assertEqual(self.responses(), [f"GET {path} 200"], routes)

    def test_a_prefix_is_worked_out(self):
        for prefix in ('$"/v{1 + 1}"', '"v2Endpoints"[..^"Endpoints".Length]', 'Of() is [] ? "v2" : "v1"'):
            self.assert_mapped("/v2/a", f'app.MapGroup({prefix}).MapGet("a", () => 1); string[] Of(params string[] all) => all;')

    def test_a_module_is_asked_for_its_name_or_its_attribute(self):
        types = """abstract class Module { public abstract void Add(IEndpointRouteBuilder app); }
            [At("Kites")] class Kites : Module { public override void Add(IEndpointRouteBuilder app) => app.MapGet("a", () => 1); }
            class AtAttribute(string path) : Attribute { public string Path => path; }"""
        modules = "typeof(Program).Assembly.GetTypes().Select(Activator.CreateInstance).Cast<Module>()"
        for name in ("Name", "GetCustomAttribute<AtAttribute>().Path"):
            self.assert_mapped("/Kites/a", f"foreach (var one in {modules}) one.Add(app.MapGroup(one.GetType().{name}));", types)

    def test_a_conventional_route_names_its_transformer(self):
        types = """public partial class Slug : IOutboundParameterTransformer {
            [GeneratedRegex("([a-z])([A-Z])")] private static partial Regex Hump { get; }
            public string TransformOutbound(object value) => Hump.Replace(value.ToString(), "$1_$2").ToLower(); }
            public class StockYardController : ControllerBase { [HttpGet] public int ReadCSV() => 1; }"""
        self.assert_mapped("/stock_yard/read_csv", 'app.MapControllerRoute("all", "{controller:slug}/{action:slug}");', types)


class PackagesRoutes(Discovery):
    def test_any_way_of_adding_them_leaves_the_list_incomplete(self):
        for services, routes, complete in (
            ("", "app.UseQueueAdminApi();", False),
            ("", "app.AddQueueEndpoints();", False),
            ("", "QueueEndpoints.Map(app);", False),
            ("", "new QueueModule().AddRoutes(app);", False),
            ("builder.Services.AddControllers().AddApplicationPart(typeof(Queues).Assembly);", "", False),
            ("builder.Services.AddControllers().AddApplicationPart(typeof(Program).Assembly);", "", True),
            ("builder.Services.AddQueueEndpoints();", "app.UseOpenApi();", True),
        ):
            self.app(program(services, f'app.MapGet("/a", () => 1); {routes}'))
            self.assertEqual(self.services(), {"App": complete}, services + routes)
