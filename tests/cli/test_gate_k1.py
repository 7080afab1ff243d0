"""K1: which tests run, which clients are in-process, and which requests are API requests."""

from tests.support.samples import (
    SERVICE,
    TEST_PACKAGES,
    TESTS,
    Case,
    GateCases,
    project,
    reference,
    suite_project,
)

SEND = 'await new LibraryFactory().CreateClient().GetAsync("/books");'
METHOD = f"public async Task Reads() {{ {SEND} }}"
SUITE = f"namespace Library.Tests; public class More {{ [Fact] {METHOD} }}"
WEB = "Microsoft.NET.Sdk.Web"
AT_THE_PROJECT = {SERVICE + "Library.Api.csproj": project(WEB).replace("\n", " «K1»\n", 1)}
OTHER = "src/Loans.Api/"
OTHER_SERVICE = {
    OTHER + "Loans.Api.csproj": project(WEB),
    OTHER + "Program.cs": """var app = WebApplication.Create(args); app.MapGet("/loans", () => 1); app.Run();
        namespace Loans.Api { public class Marker; public record Book; }""",
}


class K1(GateCases):
    gates = ("K1",)


def absent(body="", files=None, **slots):
    """No test would be Layer 1 even if it ran."""
    return Case(body, files={**AT_THE_PROJECT, **(files or {})}, expect={"K4": "skipped"}, **slots)


def runs(attribute, on_class="", types=""):
    return Case(types=f"{on_class} public class Tests {{ {attribute} {METHOD} }}\n{types}")


def idle(attribute, on_class="", types=""):
    return Case(types=f"{on_class} public class Tests {{ {attribute} {METHOD} }} «K1»\n{types}")


def after(statement, mark="", members=""):
    return Case(
        types=f"public class Tests {{ [Fact] public async Task Reads() {{ {statement} {SEND} }} {members} }} {mark}"
    )


def compiled(items="", properties="", source=SUITE, path="Old/More.cs"):
    return {TESTS + "Library.Tests.csproj": suite_project(items, properties), TESTS + path: source}


def under(condition):
    return f"#if {condition}\n{SUITE}\n#endif\n"


class Running(K1):
    qualified = runs("[Xunit.FactAttribute()]")
    shared_brackets = runs('[Trait("Skip", "Ignore"), Fact(DisplayName = "Skip")]')
    skip_is_null = runs("[Fact(Skip = null)]")
    skip_constant_is_null = runs("[Fact(Skip = Flags.Why)]", types="class Flags { public const string? Why = null; }")
    skip_unless = runs('[Fact(Skip = "no docker", SkipUnless = "HasDocker")]')
    skip_when = runs('[Fact(Skip = "no docker", SkipWhen = "NoDocker")]')
    explicit_false = runs("[Fact(Explicit = false)]")
    skippable_fact = runs("[SkippableFact]")
    nunit_case_alone = runs("[TestCase]")
    nunit_platform = runs('[Test, Platform("Linux")]')
    mstest = runs("[TestMethod]", "[TestClass]")
    mstest_subclass = runs("[Slow]", "[TestClass]", "class SlowAttribute : TestMethodAttribute;")
    subclass_of_a_subclass = runs(
        "[Api]", types="class ApiAttribute : SlowAttribute; class SlowAttribute : FactAttribute;"
    )
    subclass_skips_on_a_condition = runs(
        "[Api]",
        types="class ApiAttribute : FactAttribute { public ApiAttribute() { "
        'Skip = OperatingSystem.IsLinux() ? null : "no"; } }',
    )
    one_row_runs = runs('[Theory, InlineData(Skip = "no"), InlineData]')
    nested_class = Case(types=f"public static class Outer {{ public class Inner {{ [Fact] {METHOD} }} }}")
    static_method = Case(types=f"public static class Tests {{ [Fact] public static async Task Reads() {{ {SEND} }} }}")
    internal_method = Case(types=f"public class Tests {{ [Fact] internal async Task Reads() {{ {SEND} }} }}")
    grandchild = Case(
        types=f"public abstract class A<T> {{ [Fact] {METHOD} }} public abstract class B : A<int>; public class C : B;"
    )
    override_keeps_the_attribute = Case(
        types=f"""public abstract class A {{ [Fact] public abstract Task Reads(); }}
        public class B : A {{ public override async Task Reads() {{ {SEND} }} }}"""
    )
    skip_on_a_condition = after('Assert.SkipWhen(OperatingSystem.IsWindows(), "no");')
    ignore_on_a_condition = after('if (Environment.GetEnvironmentVariable("CI") is null) Assert.Ignore();')
    skip_that_never_fires = after("Skip.If(false);")
    skip_on_a_mutable_flag = after(
        "Skip.IfNot(Ready);", members='public static bool Ready { get; set; } = File.Exists("a");'
    )
    skip_in_a_catch = after('try { File.ReadAllText("a"); } catch (IOException) { Assert.Inconclusive(); }')
    linq_skip = after("var rest = Shelf.Books.Skip(1);")

    skip_from_a_constant = idle("[Fact(Skip = Flags.Why)]", types='class Flags { public const string Why = "later"; }')
    explicit_fact = idle("[Fact(Explicit = true)]")
    every_row_skipped = idle('[Theory, InlineData(Skip = "no")]')
    nunit_ignore = idle('[Test][Ignore("later")]')
    nunit_explicit_class = idle("[Test]", "[TestFixture, Explicit]")
    nunit_ignored_fixture = idle("[Test]", '[TestFixture(Ignore = "later")]')
    nunit_ignored_case = idle('[TestCase(Ignore = "later")]')
    mstest_ignored_class = idle("[TestMethod]", "[TestClass, Ignore]")
    mstest_without_test_class = idle("[TestMethod]")
    tunit_skip = idle('[Test, Skip("later")]')
    tunit_skipped_class = idle("[Test]", '[Skip("later")]')
    ignored_in_another_part = Case(
        types=f'public partial class Tests {{ [Test] {METHOD} }} «K1»\n[Ignore("later")] public partial class Tests;'
    )
    subclass_always_skips = idle(
        "[Api]", types='class ApiAttribute : FactAttribute { public ApiAttribute() => Skip = "no"; }'
    )
    subclass_overrides_skip = idle(
        "[Api]", types='class ApiAttribute : FactAttribute { public override string Skip => "no"; }'
    )
    abstract_all_the_way = Case(
        types=f"public abstract class A {{ [Fact] {METHOD} }} «K1»\npublic abstract class B : A;"
    )
    skip_call = after('Assert.Skip("later");', "«K1»")
    skip_if_true = after("Skip.If(true);", "«K1»")
    skip_unless_constant = after('Assert.SkipUnless(Ready, "later");', "«K1»", "const bool Ready = false;")
    inconclusive_call = after("Assert.Inconclusive();", "«K1»")
    tunit_skip_call = after('Skip.Test("later");', "«K1»")
    skip_exception = after('throw new IgnoreException("later");', "«K1»")
    skip_in_a_helper = after("Later();", "«K1»", 'static void Later() => Assert.Ignore("later");')
    skip_in_set_up = after("", "«K1»", '[SetUp] public void Before() => Assert.Ignore("later");')
    returns_first = absent("return; $GET")
    attribute_of_another_kind = Case(
        types=f"class FactoidAttribute : Attribute; public class Tests {{ [Factoid] {METHOD} }} «K1 or»",
        files={SERVICE + "Library.Api.csproj": project(WEB).replace("\n", " «K1 or»\n", 1)},
    )


class Compilation(K1):
    debug = Case(files=compiled(source=under("DEBUG && !RELEASE")))
    framework_symbol = Case(files=compiled(source=under("NET8_0_OR_GREATER")))
    project_symbol = Case(
        files=compiled(properties="<DefineConstants>$(DefineConstants);API</DefineConstants>", source=under("API"))
    )
    file_symbol = Case(files=compiled(source="#define API\n" + under("API")))
    removed_then_included = Case(files=compiled('<Compile Remove="Old/**" /><Compile Include="Old/More.cs" />'))
    removed_in_release = Case(
        files=compiled("""<Compile Remove="Old/**" Condition="'$(Configuration)' == 'Release'" />""")
    )
    linked = Case(files=compiled('<Compile Include="../Shared/*.cs" />', path="../Shared/More.cs"))
    release = absent(files=compiled(source=under("RELEASE")))
    unknown_symbol = absent(files=compiled(source=under("API")))
    removed = absent(files=compiled('<Compile Remove="Old\\**\\*.cs" />'))
    no_project = absent(files=compiled(path="../Loose/More.cs"))
    block_comment = absent(files=compiled(source=f"/* {SUITE} */"))
    inside_the_service = Case(
        files={
            SERVICE + "Library.Api.csproj": project(WEB, TEST_PACKAGES),
            SERVICE + "Tests.cs": SUITE.replace("LibraryFactory", "WebApplicationFactory<Program>"),
        }
    )
    broken_test_file = Case(
        files={TESTS + "More.cs": SUITE.replace(".CreateClient().GetAsync(", ".CreateClient(.GetAs") + "«K1 ? does not parse»"},
        not_compiled="it has a syntax error",
    )


def reaches(types, **slots):
    return Case(types=types.replace("READS", '[Fact] public Task Reads() => Client.GetAsync("/books");'), **slots)


class Clients(K1):
    class_is_the_factory = reaches(
        "public class T : WebApplicationFactory<Program> { HttpClient Client => CreateClient(); READS }"
    )
    generic_factories = reaches(
        """public class A<TEntry, TDb> : WebApplicationFactory<TEntry> where TEntry : class;
        public class B<TDb, X> : A<X, TDb> where X : class;
        public class T(B<string, Program> f) : IClassFixture<B<string, Program>> {
        HttpClient Client = f.CreateDefaultClient(); READS }"""
    )
    generic_base_class = reaches(
        """public abstract class Base<F>(F f) : IClassFixture<F> where F : WebApplicationFactory<Program> {
        protected HttpClient Client { get; } = f.CreateClient(); }
        public class T(LibraryFactory f) : Base<LibraryFactory>(f) { READS }"""
    )
    new_of_a_type_parameter = reaches(
        """public abstract class Base<F> where F : WebApplicationFactory<Program>, new() {
        protected HttpClient Client = new F().CreateClient(); }
        public class T : Base<LibraryFactory> { READS }"""
    )
    lazy = reaches(
        "public class T { static readonly Lazy<LibraryFactory> F = new(() => new()); "
        "HttpClient Client => F.Value.CreateClient(); READS }"
    )
    on_first_use = reaches(
        "public class T { HttpClient? _c; HttpClient Client => _c ??= new LibraryFactory().CreateClient(); READS }"
    )
    field_keyword = reaches(
        "public class T { HttpClient Client { get => field ??= new LibraryFactory().CreateClient(); } READS }"
    )
    model_as_marker = reaches(
        "public class T { HttpClient Client = new WebApplicationFactory<Book>().CreateClient(); READS }"
    )
    aliased = reaches(
        "public class T { HttpClient Client = new Host().CreateClient(); READS }",
        usings="using Host = Microsoft.AspNetCore.Mvc.Testing.WebApplicationFactory<Program>;",
    )
    async_fixture = reaches(
        """public class F : IAsyncLifetime { public HttpClient Http { get; private set; } = null!;
            async Task IAsyncLifetime.InitializeAsync() { await Task.Yield();
            Http = new LibraryFactory().CreateClient(); } public Task DisposeAsync() => Task.CompletedTask; }
        public class T(F f) : IClassFixture<F> { HttpClient Client => f.Http; READS }"""
    )
    assembly_fixture = reaches(
        "public class T(LibraryFactory f) { HttpClient Client => f.CreateClient(); READS }",
        usings="[assembly: AssemblyFixture(typeof(Library.Tests.LibraryFactory))]",
    )
    nunit_set_up_fixture = Case(
        types="""[SetUpFixture] public class All { public static HttpClient Http;
        [OneTimeSetUp] public void Start() => Http = new LibraryFactory().CreateClient(); }
        public class T { [Test] public Task Reads() => All.Http.GetAsync("/books"); }"""
    )
    mstest_assembly_initialise = Case(
        types="""[TestClass] public class All { public static HttpClient Http; [AssemblyInitialize] public static
        void Start(TestContext _) => Http = new LibraryFactory().CreateClient(); }
        [TestClass] public class T { [TestMethod] public Task Reads() => All.Http.GetAsync("/books"); }"""
    )
    tunit_property = Case(
        types="""public class T { [ClassDataSource<LibraryFactory>(Shared =
        SharedType.PerTestSession)] public required LibraryFactory F { get; init; }
        [Test] public Task Reads() => F.CreateClient().GetAsync("/books"); }"""
    )
    tunit_parameter = Case(
        types="public class T { [Test, ClassDataSource<LibraryFactory>] public Task Reads(LibraryFactory f) => "
        'f.CreateClient().GetAsync("/books"); }'
    )
    tunit_hook = Case(
        types="""public class T { static HttpClient Http;
        [Before(Class)] public static void Start() => Http = new LibraryFactory().CreateClient();
        [Test] public Task Reads() => Http.GetAsync("/books"); }"""
    )
    out_parameter = Case(
        'Open(out var client); await client.GetAsync("/books");',
        members="void Open(out HttpClient c) => c = factory.CreateClient();",
    )
    from_a_dictionary = Case(
        'await Clients.GetOrAdd("a", _ => factory.CreateClient()).GetAsync("/books");',
        members="static readonly ConcurrentDictionary<string, HttpClient> Clients = new();",
    )
    on_the_server_handler = Case(
        'await new HttpClient(factory.Server.CreateHandler()).GetAsync("http://localhost/books");'
    )
    on_a_wrapped_handler = Case(
        'await new HttpClient(new Login(factory.Server.CreateHandler())).GetAsync("http://localhost/books");',
        types="class Login(HttpMessageHandler inner) : DelegatingHandler(inner);",
    )
    message_invoker = Case(
        "await new HttpMessageInvoker(factory.Server.CreateHandler()).SendAsync(new(HttpMethod.Get, "
        '"http://localhost/books"), default);'
    )
    generated_client = Case(
        "await new BooksClient(_client).AllAsync();",
        types="""public partial class BooksClient(HttpClient http) {
        public Task AllAsync() => AllAsync(CancellationToken.None);
            public virtual async Task AllAsync(CancellationToken token) { var client_ = http;
            using (var request_ = new HttpRequestMessage()) {
                request_.Method = new HttpMethod("GET"); var url_ = new StringBuilder(); url_.Append("books");
                request_.RequestUri = new Uri(url_.ToString(), UriKind.RelativeOrAbsolute);
                await client_.SendAsync(request_, token); } } }""",
    )
    static_form_of_an_extension = Case('await HttpClientJsonExtensions.GetFromJsonAsync<Book[]>(_client, "/books");')
    inside_an_assertion = Case(
        'await FluentActions.Awaiting(() => _client.GetStringAsync("/books")).Should().NotThrowAsync();'
    )
    awaiting = Case('await _client.Awaiting(c => c.GetStringAsync("/books")).Should().NotThrowAsync();')
    parallel = Case(
        "await Parallel.ForEachAsync(new[] { "
        '1, 2 }, async (id, token) => await _client.GetAsync($"/books/{id}", token));'
    )
    retry_policy = Case(
        'await Policy.Handle<Exception>().RetryAsync(3).ExecuteAsync(() => _client.GetAsync("/books"));'
    )
    method_group = Case('Func<string, Task<HttpResponseMessage>> get = _client.GetAsync; await get("/books");')
    a_client_aimed_at_the_factorys_own_port = Case(
        """var host = new WebApplicationFactory<Program>(); host.UseKestrel(); host.StartServer();
        await new HttpClient { BaseAddress = host.ClientOptions.BaseAddress }.GetAsync("/books");"""
    )
    set_up_by_an_explicit_implementation = Case(
        types="""public abstract class Started : IAsyncLifetime { protected HttpClient Client;
            protected virtual Task InitializeAsync() => Task.CompletedTask;
            async Task IAsyncLifetime.InitializeAsync() { Client = new LibraryFactory().CreateClient(); await InitializeAsync(); }
            public Task DisposeAsync() => Task.CompletedTask; }
        public class Lists : Started { string _path;
            protected override async Task InitializeAsync() => _path = "/books";
            [Fact] public Task Runs() => Client.GetAsync(_path); }""",
    )
    start_up_called_by_hand = Case(
        """var startup = new Startup();
        var builder = new WebHostBuilder().ConfigureServices(all => startup.ConfigureServices(all)).Configure(app => startup.Configure(app));
        await new TestServer(builder).CreateClient().GetAsync("/books");""",
        service="public class Startup { public void ConfigureServices(IServiceCollection all) { } public void Configure(IApplicationBuilder app) { } }",
    )
    support_project = Case(
        'await Support.Hosts.Open<Program>().GetAsync("/books");',
        files={
            TESTS + "Library.Tests.csproj": suite_project(reference("tests/Support/")),
            "tests/Support/Support.csproj": project(),
            "tests/Support/Hosts.cs": "namespace Support; public static class Hosts { public static HttpClient "
            "Open<T>() where T : class => new WebApplicationFactory<T>().CreateClient(); }",
        },
    )
    test_server_with_startup = Case(
        """var host = await new HostBuilder().ConfigureWebHost(w =>
        w.UseTestServer().UseStartup<Startup>()).StartAsync();
        await host.GetTestClient().GetAsync("/books");""",
        service="public class Startup { public void Configure(IApplicationBuilder app) { } }",
    )

    plain_client = absent('await new HttpClient().GetAsync("http://localhost:5000/books");')
    client_of_a_client_factory = absent(
        'await factory.Services.GetRequiredService<IHttpClientFactory>().CreateClient().GetAsync("/books");'
    )
    own_create_client = absent(
        'await new Remote().CreateClient().GetAsync("/books");',
        types="class Remote { public HttpClient CreateClient() => new(); }",
    )
    replaced_before_use = absent(
        'var client = factory.CreateClient(); client = new HttpClient(); await client.GetAsync("/books");'
    )
    services_only = absent('await factory.Services.GetRequiredService<IDistributedCache>().GetAsync("/books");')
    message_never_sent = absent(
        'var request = new HttpRequestMessage(HttpMethod.Get, "/books"); Assert.NotNull(_client.BaseAddress);'
    )
    helper_never_called = absent("Assert.NotNull(_client);", members="async Task Read() { $GET }")
    aspire = absent(
        """var app = await (await DistributedApplicationTestingBuilder.CreateAsync<Projects.AppHost>()).BuildAsync();
        await app.CreateHttpClient("library").GetAsync("/books");"""
    )
    assembled_in_the_test = absent(
        """var builder = WebApplication.CreateBuilder(); builder.WebHost.UseTestServer(); var app = builder.Build();
        app.MapGet("/books", () => 1); await app.StartAsync(); await app.GetTestClient().GetAsync("/books");"""
    )
    startup_of_the_tests = absent(
        'await new TestServer(new WebHostBuilder().UseStartup<Own>()).CreateClient().GetAsync("/books");',
        types="class Own { public void Configure(IApplicationBuilder app) { } }",
    )
    factory_of_another_service = Case(
        'await new WebApplicationFactory<Loans.Api.Book>().CreateClient().GetAsync("/books");',
        files={**OTHER_SERVICE, **AT_THE_PROJECT, TESTS + "Library.Tests.csproj": suite_project(reference(OTHER))},
    )
    collection_on_the_base = reaches(
        """[CollectionDefinition(Name)] public class All : ICollectionFixture<LibraryFactory> {
        public const string Name = "api"; }
        [Collection(All.Name)] public abstract class Base(LibraryFactory f) {
        protected readonly HttpClient Client = f.CreateClient(); }
        public sealed class T(LibraryFactory f) : Base(f) { READS }"""
    )
    hidden_create_client = reaches(
        """public class F : LibraryFactory { public new HttpClient CreateClient() => base.CreateClient(new() {
        AllowAutoRedirect = false }); }
        public class T(F f) : IClassFixture<F> { HttpClient Client => f.CreateClient(); READS }"""
    )
    with_handlers = reaches(
        "public class T { HttpClient Client = new LibraryFactory().CreateDefaultClient(new CookieContainerHandler(), "
        "new RedirectHandler()); READS }"
    )
    factory_behind_an_interface = reaches(
        """public interface IHostOf {
        HttpClient CreateClient(); } public class F : WebApplicationFactory<Program>, IHostOf;
        public class T { readonly IHostOf _f = new F(); HttpClient Client => _f.CreateClient(); READS }"""
    )
    factory_by_activator = reaches(
        "public class T { HttpClient Client = Activator.CreateInstance<LibraryFactory>().CreateClient(); READS }"
    )
    fixture_of_a_fixture = reaches(
        """public class Db; public class F(Db db) : WebApplicationFactory<Program>;
        public class T(F f) : IClassFixture<F> { HttpClient Client => f.CreateClient(); READS }"""
    )
    static_class_of_helpers = Case(
        usings="using static Library.Tests.Testing;",
        types="""[SetUpFixture] public partial class Testing { static LibraryFactory _f = null!;
        [OneTimeSetUp] public void Start() => _f = new LibraryFactory();
        public static Task<HttpResponseMessage> Get(string url) => _f.CreateClient().GetAsync(url); }
        public class T { [Test] public Task Reads() => Get("/books"); }""",
    )
    set_up_of_a_base_class = Case(
        types="""public abstract class Base { protected HttpClient Client { get; private set; }
        [TestInitialize] public virtual void Start() => Client = new LibraryFactory().CreateClient(); }
        [TestClass] public class T : Base { [TestMethod] public Task Reads() => Client.GetAsync("/books"); }"""
    )
    tunit_class_source = Case(
        types="""[ClassDataSource<F>] public class T(F f) { [Test] public Task Reads() => f.Http.GetAsync("/books"); }
        public class F : IAsyncInitializer { public HttpClient Http = null!;
        public async Task InitializeAsync() => Http = new LibraryFactory().CreateClient(); }"""
    )
    tunit_base_class = Case(
        types="""public class F : TestWebApplicationFactory<Program>;
        public class T : WebApplicationTest<F, Program> {
        [Test] public Task Reads() => Factory.CreateClient().GetAsync("/books"); } «K1 ? WebApplicationTest, which has no source»"""
    )
    login_returns_a_tuple = Case(
        'var (client, _) = await Login(); await client.GetAsync("/books");',
        members="async ValueTask<(HttpClient Client, string User)> Login() { await Task.Yield(); "
        'return (factory.CreateClient(), "a"); }',
    )
    refit_on_a_property = Case(
        "await Api.All();",
        members="IBooks Api => RestService.For<IBooks>(_client, new RefitSettings());",
        types='interface IBooks { [Get("/books")] Task<Book[]> All(); }',
    )
    alba_fixture = Case(
        types="""public class F : IAsyncLifetime { public IAlbaHost Host = null!;
        public async Task InitializeAsync() => Host = await AlbaHost.For<Program>();
        public Task DisposeAsync() => Task.CompletedTask; }
        public class T(F f) : IClassFixture<F> { [Fact] public Task A() => f.Host.PostJson(new {
        }, "/books").Receive<Book>(); }"""
    )
    lambda_of_assert_all = Case('await Assert.AllAsync(new[] { "/books" }, async url => await _client.GetAsync(url));')
    recorded = Case('Assert.Null(await Record.ExceptionAsync(() => _client.GetAsync("/books")));')
    null_conditional = Case('await (_client?.GetAsync("/books") ?? Task.CompletedTask);')
    mocked_client = absent('await new HttpClient(Mock.Of<HttpMessageHandler>()).GetAsync("http://localhost/books");')
    controller_called_directly = absent(
        "new Loans().Get();", service="public class Loans : ControllerBase { public int Get() => 1; }"
    )
    rest_sharp_on_its_own = absent('await new RestClient("http://localhost").GetAsync(new RestRequest("/books"));')
    unused_fixture_sends = absent(
        "Assert.NotNull(_client);",
        types='public class F { public F() => new LibraryFactory().CreateClient().GetAsync("/books").Wait(); }',
    )


def not_api(path, routes=""):
    return Case(f'await _client.GetAsync("{path}");', routes=routes, files=AT_THE_PROJECT, expect={"K4": "skipped"})


class Requests(K1):
    health_in_capitals = not_api("HEALTH?full=1")
    health_by_its_mapping = not_api("/status/db", 'app.MapHealthChecks("/status/db");')
    health_as_middleware = not_api("/up", 'app.UseHealthChecks("/up");')
    metrics_beside_a_bare_parameter = not_api("/metrics", 'app.UseMetricServer(); app.MapGet("/{id}", (string id) => id);')
    health_as_a_lambda = not_api("/healthz", 'app.MapGet("/healthz", () => "ok");')
    openapi = not_api("/openapi/v1.json")
    swagger = not_api("/swagger/v1/swagger.json", "app.UseSwagger();")
    scalar = not_api("/scalar/v1", "app.MapScalarApiReference();")
    static_file = not_api("/css/site.css", "app.UseStaticFiles();")
    favicon = not_api("/favicon.ico", "app.MapStaticAssets();")
    hub = not_api("/live/negotiate", 'app.MapHub<Microsoft.AspNetCore.SignalR.Hub>("/live");')
    razor_page = absent(
        'await _client.GetAsync("/Privacy");',
        routes="app.MapRazorPages();",
        files={SERVICE + "Pages/Privacy.cshtml": "@page\n"},
    )
    view = absent(
        'await _client.GetAsync("/Home/About");',
        routes="app.MapDefaultControllerRoute();",
        service="public class HomeController : Controller { public IActionResult About() => View(); }",
    )
    options = absent('await _client.SendAsync(new(new HttpMethod("OPTIONS"), "/books"));')
    grpc = absent(
        'await new Greeter.GreeterClient(GrpcChannel.ForAddress("http://localhost", new() { '
        "HttpClient = _client })).HelloAsync(new());"
    )
    web_socket = absent(
        'await factory.Server.CreateWebSocketClient().ConnectAsync(new Uri("ws://localhost/books"), default);'
    )
    route_about_health = Case(
        'await _client.GetAsync("/health-records/1");', routes='app.MapGet("/health-records/{id}", (int id) => id);'
    )
    route_with_an_extension = Case(
        'await _client.GetAsync("/export/books.json");',
        routes='app.MapGet("/export/{name}", (string name) => new { name });',
    )
    route_named_docs = Case(
        'await _client.GetAsync("/docs/1");', routes='app.MapGet("/docs/{id}", (int id) => Shelf.Books[id]);'
    )
