"""Gates over other shapes of service: a Startup class, controllers, and several services in one repository."""

from tests.support.samples import (
    CONTRACT,
    LIVE,
    SERVICE,
    TEST_PACKAGES,
    TESTS,
    Case,
    GateCases,
    project,
    reference,
    suite_project,
)

WEB = "Microsoft.NET.Sdk.Web"
HOSTED = """namespace Library.Api;
public class Program {
    public static void Main(string[] args) => CreateHostBuilder(args).Build().Run();
    public static IHostBuilder CreateHostBuilder(string[] args) =>
        Host.CreateDefaultBuilder(args).ConfigureWebHostDefaults(web => web.UseStartup<Startup>());
}"""
STARTUP = """public class Startup {
    public Startup(IConfiguration configuration) { Configuration = configuration; }
    public IConfiguration Configuration { get; }
    public virtual void ConfigureServices(IServiceCollection services) { services.AddControllers();
    AddClients(services); }
    protected virtual void AddClients(IServiceCollection services) =>
        services.AddHttpClient("isbn", c => c.BaseAddress = new Uri(Configuration["Isbn"]));
    public void Configure(IApplicationBuilder app) => app.UseRouting().UseEndpoints(e => e.MapControllers());
}
[ApiController, Route("[controller]")] public class BooksController : ControllerBase {
    [HttpGet("{id}")] public ActionResult<Book> One(int id) => Shelf.Books[id];
}"""


def classic(client, mark="", **slots):
    return Case(
        f'var response = await {client}.GetAsync("/books/1"); $OK $JSON $BODY',
        service=STARTUP,
        settings=f'{{"Isbn": "{LIVE}"}} {mark}',
        files={SERVICE + "Program.cs": HOSTED},
        **slots,
    )


def server(builder, mark="", **slots):
    return classic(f"new TestServer({builder}).CreateClient()", mark, **slots)


class StartupClass(GateCases):
    gates = ("K1", "K4", "K5")
    factory = classic("new WebApplicationFactory<Startup>().CreateClient()", "«K5»")
    controller_as_marker = classic("new WebApplicationFactory<BooksController>().CreateClient()", "«K5»")
    overridden = classic("_client", host='builder.ConfigureAppConfiguration(c => c.AddInMemoryCollection([new("Isbn", "http://isbn")]));')
    bare_builder = server("new WebHostBuilder().UseStartup<Startup>()")
    by_type = server("new WebHostBuilder().UseStartup(typeof(Startup))")
    default_builder = server("WebHost.CreateDefaultBuilder().UseStartup<Startup>()", "«K5»")
    bare_builder_loads_the_file = server(
        'new WebHostBuilder().ConfigureAppConfiguration(c => c.AddJsonFile("appsettings.json")).UseStartup<Startup>()',
        "«K5»",
    )
    bare_builder_given_a_live_host = server(
        f'new WebHostBuilder().UseSetting("Isbn", "{LIVE}") «K5»\n.UseStartup<Startup>()'
    )
    builder_of_the_service = classic(
        "(await Program.CreateHostBuilder([]).ConfigureWebHost(w => "
        "w.UseTestServer()).StartAsync()).GetTestServer().CreateClient()",
        "«K5»",
    )
    subclass_in_the_tests = server(
        "WebHost.CreateDefaultBuilder().UseStartup<Quiet>()",
        types="class Quiet(IConfiguration c) : Startup(c) { "
        "protected override void AddClients(IServiceCollection s) { } }",
    )
    subclass_on_a_bare_builder_runs_no_main = Case(
        'var response = await new TestServer(new WebHostBuilder().UseStartup<Quiet>()).CreateClient()'
        '.GetAsync("/books/1"); $OK $JSON $BODY',
        types="class Quiet(IConfiguration c) : Startup(c) { protected override void AddClients(IServiceCollection s) { } }",
        startup=f'builder.Services.AddHttpClient("isbn", c => c.BaseAddress = new Uri("{LIVE}"));',
        service=STARTUP,
    )
    subclass_that_keeps_the_client = server(
        "WebHost.CreateDefaultBuilder().UseStartup<Same>()", "«K5»", types="class Same(IConfiguration c) : Startup(c);"
    )


def controller(source, path, missing="", code=200):
    """A full test of another URL of the action settles this one only if both are matched to it."""
    first, second = path
    return Case(
        f'var response = await _client.GetAsync("{first}"); {missing and f"«K4 {missing}»"}\n$OK',
        members=f'[Fact] public async Task Full() {{ var response = await _client.GetAsync("{second}"); '
        "$OK $JSON $BODY }",
        startup="builder.Services.AddControllers();",
        routes="app.MapControllers();",
        service=source,
    )


class Controllers(GateCases):
    gates = ("K4",)
    route_on_the_base = controller(
        """[Route("api/[controller]/[action]")] public abstract class Api : ControllerBase;
        public class LoansController : Api { [HttpGet("{id}")] public Task<Book> FindAsync(int id) => null!; }""",
        ("/api/loans/find/1", "/API/Loans/Find/2"),
    )
    version_segment = controller(
        """[ApiVersion("1.0"), Route("v{version:apiVersion}/loans")] public class L : ControllerBase {
        [HttpGet("{id:guid}")] public Book One(Guid id) => null!; }""",
        ("/v1/loans/8d1f0a52-5b0e-4a3c-9d55-0c6f3b1e7a10", "/v1/loans/00000000-0000-0000-0000-000000000000"),
    )
    rooted = controller(
        '[Route("a")] public class L : ControllerBase { '
        '[HttpGet("~/loans/{**rest}")] public Book One(string rest) => null!; }',
        ("/loans/a/b", "/loans/c"),
    )
    constraint_tells_actions_apart = controller(
        """[Route("loans")] public class L : ControllerBase { [HttpGet("{id:int}")] public Book One(int id) => null!;
        [HttpGet("{name}")] public Book Named(string name) => null!; }""",
        ("/loans/emma", "/loans/1"),
        "content-type body",
    )


LOANS = "src/Loans.Api/"
LOANS_CONTRACT = """openapi: 3.0.3
info: {title: Loans, version: "1"}
paths: {/loans: {delete: {responses: {"204": {description: gone}}}}}"""


def two(tests="", references=reference(LOANS), startup="", **files):
    return {
        LOANS + "Loans.Api.csproj": project(WEB),
        LOANS + "Program.cs": f"""var builder = WebApplication.CreateBuilder(args); {startup}
            var app = builder.Build(); app.MapDelete("/loans", () => Results.NoContent()); app.Run();
            public partial class Program; namespace Loans.Api {{ public interface IMarker; }}""",
        "contracts/loans.yaml": LOANS_CONTRACT,
        "tests/Loans.Tests/Loans.Tests.csproj": project(items=TEST_PACKAGES + references),
        "tests/Loans.Tests/Tests.cs": f"""public class Tests {{ [Fact] public async Task Deletes() {{
            var response = await new WebApplicationFactory<Program>().CreateClient().DeleteAsync("/loans");
            Assert.Equal(204, (int)response.StatusCode); }}\n{tests} }}""",
        **files,
    }


def conforms(service_id):
    request = f'new() {{ ServiceId = "{service_id}", RunnerType = TestRunnerType.OPEN_API_SCHEMA }}'
    return f"""[Fact] public async Task Conforms{len(service_id)}() =>
        Assert.True((await new MicrocksBuilder().Build().TestEndpointAsync({request})).Success);"""


FULL = "$GET $OK $JSON $BODY"
NO_LAYER_2 = project(WEB).replace("\n", " «K2»\n", 1)


class Several(GateCases):
    gates = ("K1", "K2", "K4", "K5")
    each_program_by_its_reference = Case(FULL, files=two())
    direct_reference_wins = Case(
        FULL,
        files={
            **two(references=reference("tests/Support/") + reference(LOANS)),
            "tests/Support/Support.csproj": project(items=reference(SERVICE)),
        },
    )
    layer_2_by_service_id = Case(FULL, files=two(conforms("Library:2.1") + conforms("Loans:1")), microcks=True)
    layer_2_of_the_other = Case(
        FULL, files={**two(conforms("Library:2.1")), LOANS + "Loans.Api.csproj": NO_LAYER_2}, microcks=True
    )
    layer_2_by_reference = Case(
        FULL, files={**two(conforms("Unknown:9")), SERVICE + "Library.Api.csproj": NO_LAYER_2}, microcks=True
    )
    override_is_for_one_service = Case(
        FULL,
        host='builder.UseSetting("Isbn", "http://isbn");',
        files={
            **two(
                startup='builder.Services.AddHttpClient("a", c => c.BaseAddress = new(builder.Configuration["Isbn"]));'
            ),
            LOANS + "appsettings.json": f'{{"Isbn": "{LIVE}"}} «K5»',
        },
    )
    downstream_hosted_in_process = Case(
        FULL,
        startup=f'builder.Services.AddHttpClient("loans", c => c.BaseAddress = new("{LIVE}"));',
        host="""var loans = new WebApplicationFactory<Loans.Api.IMarker>();
        builder.ConfigureServices(s => s.AddHttpClient("loans").ConfigurePrimaryHttpMessageHandler(() =>
        loans.Server.CreateHandler()));""",
        files={
            **two(),
            TESTS + "Library.Tests.csproj": suite_project(reference("tests/Loans.Tests/")),
        },
    )
    document_of_a_downstream = Case(
        'var response = await _client.DeleteAsync("/books/9"); $NOTFOUND',
        files={TESTS + "mocks/isbn.yaml": LOANS_CONTRACT.replace("/loans", "/isbn")},
    )
    header_by_reference = Case(
        "$GET «K4 header:X-Trace»\n$OK $JSON $BODY",
        contract=CONTRACT.replace(
            "description: one,", 'description: one, headers: {X-Trace: {$ref: "#/components/headers/Trace"}},'
        )
        + "  headers: {Trace: {required: true}}\n",
    )
