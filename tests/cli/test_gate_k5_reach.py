"""K5: the ways by which a service comes to hold a client, beyond a call of AddHttpClient in its Main."""

from tests.support.samples import CLIENT, LIVE, SERVICE, Case, GateCases, project, reference, settings

FULL = "$GET $OK $JSON $BODY"
URL = f'"{LIVE}"'
ASKS = f"public Task Read() => http.GetAsync({URL});"
FROM_KEY = 'new Uri(builder.Configuration["Isbn:Url"]!)'
TYPED = f"builder.Services.AddHttpClient<IIsbn, Isbn>(c => c.BaseAddress = {FROM_KEY});"
LISTS = f"""{{ "Named": {{ "isbn": {{ "Url": {URL} }} }}, %s
"Listed": [{{ "Url": {URL} }}] %s
}}"""


def service(startup, code="", **slots):
    return Case(FULL, startup=startup, service=f"{CLIENT}\n{code}", **slots)


def library(startup, code, **slots):
    files = {
        SERVICE + "Library.Api.csproj": project("Microsoft.NET.Sdk.Web", reference("src/Money/")),
        "src/Money/Money.csproj": project(),
        "src/Money/Rates.cs": code,
    }
    return Case(FULL, startup=startup, files=files, **slots)


def in_tests(code):
    return f"builder.ConfigureTestServices(services => {{ {code} }});"


class Users(GateCases):
    gates = ("K5",)
    given_the_default_client = service(
        "builder.Services.AddHttpClient(); builder.Services.AddScoped<Feed>();", f"class Feed(HttpClient http) {{ {ASKS} }} «K5»"
    )
    given_a_client_that_the_test_replaces = service(
        "builder.Services.AddSingleton(new HttpClient()); builder.Services.AddScoped<Feed>();",
        f"class Feed(HttpClient http) {{ {ASKS} }}",
        host=in_tests("services.AddSingleton(new HttpClient(new MockHttpMessageHandler()));"),
    )
    a_guard_misses_a_client_made_with_new = service(
        "builder.Services.AddSingleton(new HttpClient()); builder.Services.AddScoped<Feed>();",
        f"class Feed(HttpClient http) {{ {ASKS} }} «K5»",
        host=in_tests("services.ConfigureHttpClientDefaults(all => all.ConfigurePrimaryHttpMessageHandler(() => new MockHttpMessageHandler()));"),
    )
    not_registered = service("builder.Services.AddHttpClient();", f"interface IFeed; class Feed(HttpClient http) : IFeed {{ {ASKS} }}")
    keyed_and_stubbed = service(
        'builder.Services.AddHttpClient("feed").AddAsKeyed(); builder.Services.AddScoped<Feed>();',
        f'class Feed([FromKeyedServices("feed")] HttpClient http) {{ {ASKS} }}',
        host=in_tests('services.AddHttpClient("feed").ConfigurePrimaryHttpMessageHandler(() => new MockHttpMessageHandler());'),
    )
    a_handler_takes_one = service(
        "builder.Services.AddHttpClient();", routes=f'app.MapGet("/news", (HttpClient http) => http.GetStringAsync({URL})); «K5»'
    )
    explicit_implementation = service(
        "builder.Services.AddHttpClient<IFeed, Feed>();",
        f"interface IFeed {{ Task Read(); }} class Feed(HttpClient http) : IFeed {{ Task IFeed.Read() => http.GetAsync({URL}); }} «K5»",
    )
    its_caller_names_the_url = service(
        "builder.Services.AddHttpClient<Feed>(); builder.Services.AddScoped<Job>();",
        f"""class Feed(HttpClient http) {{ public Task Read(string url) => http.GetAsync(url); }}
        class Job(Feed feed) {{ public Task Run() => feed.Read({URL}); }} «K5»""",
    )
    its_caller_gets_a_replacement = service(
        "builder.Services.AddHttpClient<IFeed, Feed>(); builder.Services.AddScoped<Job>();",
        f"""public interface IFeed {{ Task Read(string url); }}
        class Feed(HttpClient http) : IFeed {{ public Task Read(string url) => http.GetAsync(url); }}
        class Job(IFeed feed) {{ public Task Run() => feed.Read({URL}); }}""",
        host=in_tests("services.AddSingleton(Mock.Of<IFeed>());"),
    )
    made_by_a_lambda = service(
        "builder.Services.AddHttpClient();\n"
        f"builder.Services.AddScoped(all => new Feed(all.GetRequiredService<IHttpClientFactory>().CreateClient(), {URL})); «K5»",
        "class Feed(HttpClient http, string url) { public Task Read() => http.GetAsync(url); }",
    )
    from_a_scope = service(
        "builder.Services.AddHttpClient(); builder.Services.AddHostedService<Poller>();",
        f"""class Poller(IServiceScopeFactory scopes) : BackgroundService {{
        protected override Task ExecuteAsync(CancellationToken stop) =>
            scopes.CreateScope().ServiceProvider.GetRequiredService<IHttpClientFactory>().CreateClient().GetAsync({URL}); }} «K5»""",
    )
    middleware = service(
        "builder.Services.AddHttpClient();",
        f"class Geo(RequestDelegate next) {{ public Task InvokeAsync(HttpContext c, IHttpClientFactory all) => all.CreateClient().GetAsync({URL}); }} «K5»",
        routes="app.UseMiddleware<Geo>();",
    )
    another_class_is_registered_in_its_place = service(
        "builder.Services.AddHttpClient(); builder.Services.AddScoped<IFeed, Quiet>();",
        f"interface IFeed; class Quiet : IFeed; class Feed(IHttpClientFactory all) : IFeed {{ public Task Read() => all.CreateClient().GetAsync({URL}); }}",
    )
    a_packages_extension_is_told_the_address = service(
        "builder.Services.AddHttpClient<Feed>();",
        f"class Feed(HttpClient http) {{ public Task Read() => http.AcmeTokenAsync(new AcmeRequest {{ Address = {URL} }}); }} «K5»",
    )
    a_keyed_service_of_a_library = library(
        'builder.Services.AddHttpClient(); builder.Services.AddKeyedScoped<IRates, Rates>("bank");',
        f"public interface IRates; public class Rates(HttpClient http) : IRates {{ {ASKS} }} «K5»",
    )
    a_controller_of_a_library = library(
        "builder.Services.AddHttpClient(); builder.Services.AddControllers();",
        f"public class RatesController(HttpClient http) : ControllerBase {{ {ASKS} }} «K5»",
    )


class OtherClients(GateCases):
    gates = ("K5",)
    refit = service(f"builder.Services.AddSingleton(RestService.For<IIsbn>({URL})); «K5»")
    rest_sharp = service(f"builder.Services.AddSingleton<IRestClient>(_ => new RestClient({URL})); «K5»")
    rest_sharp_replaced = service(
        f"builder.Services.AddSingleton<IRestClient>(new RestClient({URL}));", host=in_tests("services.AddSingleton(Mock.Of<IRestClient>());")
    )
    handed_to_a_package_with_its_url = service(
        "builder.Services.AddHttpClient<Feed>();", f"class Feed(HttpClient http) {{ AcmeSdk _sdk = new(new Uri({URL}), http); }} «K5»"
    )
    a_package_registers_a_typed_client = service(
        "builder.Services.AddAcmeHttpClient<AcmeKey, IFeed, Feed>();", f"interface IFeed; class Feed(HttpClient http) : IFeed {{ {ASKS} }} «K5»"
    )


class Installers(GateCases):
    gates = ("K5",)
    REGISTERS = f'services.AddHttpClient("feed", c => c.BaseAddress = new Uri({URL}));'
    INSTALLER = f"""interface IInstaller {{ void Install(IServiceCollection services); }}
        class Feeds : IInstaller {{ public void Install(IServiceCollection services) => {REGISTERS} }}"""
    found_by_reflection = service(
        """foreach (var type in typeof(Program).Assembly.GetTypes().Where(t => t.IsClass && t.IsAssignableTo(typeof(IInstaller))))
            ((IInstaller)Activator.CreateInstance(type)!).Install(builder.Services);""",
        f"{INSTALLER} «K5»",
    )
    that_nothing_finds = service("", INSTALLER)
    a_frameworks_module = service(
        "", f"class Feeds : AcmeModule {{ public override void Start(AcmeContext context) {{ var services = context.Services; {REGISTERS} }} }} «K5»"
    )
    options_set_by_a_class = service(
        "builder.Services.ConfigureOptions<Fill>(); builder.Services.AddHttpClient<IIsbn, Isbn>((all, c) => "
        "c.BaseAddress = new Uri(all.GetRequiredService<IOptions<IsbnOptions>>().Value.Url));",
        f"class Fill : IConfigureOptions<IsbnOptions> {{ public void Configure(IsbnOptions options) => options.Url = {URL}; }} «K5»",
    )


class Settings(GateCases):
    gates = ("K5",)
    APART = 'var own = new ConfigurationBuilder().AddJsonFile("appsettings.json")%s.Build();'
    APART += 'builder.Services.AddHttpClient("isbn", c => c.BaseAddress = new Uri(own["Isbn:Url"]!));'
    LISTED = """foreach (var one in builder.Configuration.GetSection("Listed").Get<IsbnOptions[]>()!)
        builder.Services.AddHttpClient("isbn", c => c.BaseAddress = new Uri(one.Url));"""
    a_dictionary_of_options = service(
        """builder.Services.Configure<All>(builder.Configuration);
        builder.Services.AddHttpClient("isbn", (all, c) => c.BaseAddress = new Uri(all.GetService<IOptions<All>>()!.Value.Named["isbn"].Url));""",
        "class All { public Dictionary<string, IsbnOptions> Named { get; set; } = []; }",
        settings=LISTS % ("«K5»", ""),
    )
    a_list_of_options = service(LISTED, settings=LISTS % ("", "«K5»"))
    an_item_overridden = service(LISTED, settings=LISTS % ("", ""), host='builder.UseSetting("Listed:0:Url", "http://isbn");')
    built_apart = service(APART % "", settings=settings(mark="«K5»"), host='builder.UseSetting("Isbn:Url", "http://isbn");')
    built_apart_with_arguments = service(APART % ".AddCommandLine(args)", settings=settings(), host='builder.UseSetting("Isbn:Url", "http://isbn");')
    built_apart_with_variables = service(
        APART % ".AddEnvironmentVariables()", settings=settings(), host='Environment.SetEnvironmentVariable("Isbn__Url", "http://isbn");'
    )
    handed_back_by_a_guard = library(
        'builder.Services.AddHttpClient("rates", c => c.BaseAddress = new Uri(new Place().Checked().Url));',
        f"""public class Place {{ public string Url {{ get; }} = {URL}; }} «K5»
        public static class Guards {{ public static T Checked<T>(this T value) => value ?? throw new ArgumentException(); }}""",
    )
    off_for_want_of_a_key = library(
        "builder.Services.AddRates(builder.Configuration);",
        f"""public class Keys {{ public string? Rates {{ get; set; }} }}
        public static class Money {{ static bool IsSet(string? key) => !string.IsNullOrWhiteSpace(key);
        static Keys AddKeys(this IServiceCollection all, IConfiguration settings) {{
            if (all.SingleOrDefault(d => d.ServiceType == typeof(Keys)) is {{ }} known) return (Keys)known.ImplementationInstance!;
            var keys = new Keys(); settings.Bind(keys); all.AddSingleton(keys); return keys; }}
        public static void AddRates(this IServiceCollection all, IConfiguration settings) {{ all.AddKeys(settings);
            if (IsSet(all.AddKeys(settings).Rates)) all.AddHttpClient("rates", c => c.BaseAddress = new Uri({URL})); }} }}""",
    )


class Switches(GateCases):
    gates = ("K5",)
    BEHIND = f"""var features = builder.Services.BuildServiceProvider().GetRequiredService<IFeatureManager>();
        if (await features.IsEnabledAsync("Feed")) builder.Services.AddHttpClient("feed", c => c.BaseAddress = new Uri({URL}));"""
    off = service(BEHIND, settings='{"FeatureManagement": {"Feed": false}}', not_compiled="needs Microsoft.FeatureManagement")
    on = service(f"{BEHIND} «K5»", host='builder.UseSetting("FeatureManagement:Feed", "true");', not_compiled=off.not_compiled)


class Replacements(GateCases):
    gates = ("K5",)
    from_a_table = service(
        TYPED,
        settings=settings(),
        host=in_tests("foreach (var (type, mock) in new Dictionary<Type, object> { [typeof(IIsbn)] = Mock.Of<IIsbn>() }) services.AddSingleton(type, mock);"),
    )
    by_a_package = service(TYPED, settings=settings(mark="«K5 ? no source here»"), host=in_tests("services.AcmeMock<IIsbn>();"))
    a_filter_from_a_lambda = service(
        TYPED,
        settings=settings(),
        host=in_tests("services.AddSingleton<IHttpMessageHandlerBuilderFilter, Filter>(_ => new Filter(new MockHttpMessageHandler()));"),
        types="""class Filter(HttpMessageHandler handler) : IHttpMessageHandlerBuilderFilter {
            public Action<HttpMessageHandlerBuilder> Configure(Action<HttpMessageHandlerBuilder> next) =>
                made => { next(made); made.PrimaryHandler = handler; }; }""",
    )


def feed(code, members=""):
    return service("builder.Services.AddHttpClient<Feed>();", f"class Feed(HttpClient http) {{ {members} {code} }} «K5»")


class Addresses(GateCases):
    gates = ("K5",)
    a_parameters_default = feed(f"public Task Read(string url = {URL}) => http.GetAsync(url);")
    any_of_a_dictionary = feed(
        "public Task Read(int year) => http.GetAsync(Urls[year]);", f"static Dictionary<int, string> Urls = new() {{ [1] = {URL} }};"
    )
    through_a_method_group = feed(f"public Task Read() => Task.WhenAll(new[] {{ {URL} }}.Select(http.GetStringAsync));")
    a_factory_from_the_requests_services = service(
        "builder.Services.AddHttpClient();",
        routes='app.MapGet("/feed", (HttpContext c) => c.RequestServices.GetRequiredService<IHttpClientFactory>()'
        f".CreateClient().GetStringAsync({URL})); «K5»",
    )
    a_handler_that_aims_the_request = service(
        "builder.Services.AddHttpClient<IIsbn, Isbn>().AddHttpMessageHandler<Aim>();",
        "class Aim : DelegatingHandler { protected override Task<HttpResponseMessage> SendAsync(HttpRequestMessage request, "
        f"CancellationToken token) {{ request.RequestUri = new Uri({URL}); return base.SendAsync(request, token); }} }} «K5»",
    )
    settings_from_a_method_of_the_service_leave_no_doubt = service(
        TYPED,
        'public static class Switches { public static Dictionary<string, string?> All() => new() { ["Fast"] = "true" }; }',
        settings=settings(mark="«K5»"),
        host="builder.ConfigureAppConfiguration(config => config.AddInMemoryCollection(Switches.All()));",
    )
    behind_a_field_that_another_method_sets = feed(
        f"public async Task Read() {{ if (on && token != null) await http.GetAsync({URL}); }}",
        'bool on; string? token; public void Open() => (on, token) = (true, "a");',
    )
    made_once_for_a_field = feed(
        f"public Task Read() => LazyInitializer.EnsureInitialized(ref once, () => http.GetAsync({URL}));", "Task? once;"
    )
    an_actions_parameter = service(
        "builder.Services.AddHttpClient(); builder.Services.AddControllers();",
        "public class FeedController : Microsoft.AspNetCore.Mvc.ControllerBase { "
        f"public Task Read([Microsoft.AspNetCore.Mvc.FromServices] HttpClient http) => http.GetAsync({URL}); }} «K5»",
    )
    an_endpoints_property = service(
        "builder.Services.AddHttpClient(); builder.Services.AddFastEndpoints();",
        "public class Feed : EndpointWithoutRequest { public IHttpClientFactory All { get; set; } = null!; "
        f"public override Task HandleAsync(CancellationToken token) => All.CreateClient().GetAsync({URL}); }} «K5»",
    )
    given_by_a_mapped_handler = service(
        "builder.Services.AddHttpClient<Feed>();",
        "class Feed(HttpClient http) { public Task Read(string url) => http.GetAsync(url); }",
        routes=f'app.MapGet("/feed", (Feed feed) => feed.Read({URL})); «K5»',
    )
    a_request_that_a_service_makes = service(
        "builder.Services.AddHttpClient<Feed>(); builder.Services.AddSingleton<Maker>();",
        "class Feed(HttpClient http, Maker maker) { public Task Read() => http.SendAsync(maker.Make()); }\n"
        f"class Maker {{ public HttpRequestMessage Make() => new(HttpMethod.Get, {URL}); }} «K5»",
    )
    a_class_registered_by_a_descriptor = service(
        "builder.Services.AddHttpClient(); builder.Services.Add(ServiceDescriptor.Scoped(typeof(Feed), typeof(Feed)));",
        f"class Feed(HttpClient http) {{ {ASKS} }} «K5»",
    )
    a_name_that_service_discovery_looks_up = service(
        'builder.Services.AddHttpClient<IIsbn, Isbn>(c => c.BaseAddress = new Uri("https+http://isbn"));',
        settings=f'{{ "Services": {{ "isbn": {{ "https": [{URL}] }} }} }} «K5»',
    )
    a_stub_with_a_real_handler_of_its_own = service(
        TYPED,
        settings=settings(mark="«K5 ? it is live»"),
        host=in_tests("services.AddHttpClient<IIsbn, Isbn>().ConfigurePrimaryHttpMessageHandler(() => new Relay());"),
        types="class Relay : HttpMessageHandler { HttpMessageInvoker real = new(new SocketsHttpHandler()); protected override "
        "Task<HttpResponseMessage> SendAsync(HttpRequestMessage request, CancellationToken token) => real.SendAsync(request, token); }",
    )
    a_link_to_documentation_is_no_downstream = service("", host=f'builder.UseSetting("Swagger:DocumentationUrl", {URL});')


CLASSIC = {
    SERVICE + "Program.cs": """using Library.Api;
public class Program { static void Main(string[] args) => CreateHostBuilder(args).Build().Run();
public static IHostBuilder CreateHostBuilder(string[] args) => Host.CreateDefaultBuilder(args).ConfigureWebHostDefaults(web => web
    .ConfigureServices((host, all) => all.AddHttpClient<IIsbn, Isbn>(c => c.BaseAddress = new Uri(host.Configuration["Isbn:Url"]!)))
    .Configure(app => app.UseEndpoints(routes => routes.MapGet("/books/{id}", (int id) => Shelf.Books[0])))); }"""
}
AGAIN =  'builder.Configuration.AddJsonFile("appsettings.json")'
LOCAL = 'builder.UseSetting("Isbn:Url", "http://isbn.invalid/");'
VARIABLE = 'Environment.SetEnvironmentVariable("Isbn__Url", "http://isbn.invalid/");'


class Layers(GateCases):
    gates = ("K5",)
    a_file_that_the_start_up_adds_hides_a_setting = service(f"{AGAIN}; {TYPED}", settings=settings(mark="«K5»"), host=LOCAL)
    and_a_variable = service(f"{AGAIN}; {TYPED}", settings=settings(mark="«K5»"), host=VARIABLE)
    but_not_arguments_added_after_it = service(f"{AGAIN}.AddCommandLine(args); {TYPED}", settings=settings(), host=LOCAL)
    nor_variables_added_after_it = service(f"{AGAIN}.AddEnvironmentVariables(); {TYPED}", settings=settings(), host=VARIABLE)
    a_setting_is_lost_without_the_arguments = service(
        "",
        settings=settings(mark="«K5»"),
        host=LOCAL,
        files={
            SERVICE + "Program.cs": f"using Library.Api; var builder = WebApplication.CreateBuilder(); {TYPED}\n"
            'var app = builder.Build(); app.MapGet("/books/{id}", (int id) => Shelf.Books[0]); app.Run();\n'
            "public partial class Program;",
            SERVICE + "appsettings.Development.json": settings("http://isbn.invalid/"),
        },
    )
    the_files_hide_a_setting_under_create_host_builder = service("", settings=settings(mark="«K5»"), host=LOCAL, files=CLASSIC)
    but_not_the_app_configuration = service(
        "",
        settings=settings(),
        host='builder.ConfigureAppConfiguration(all => all.AddInMemoryCollection([new("Isbn:Url", "http://isbn.invalid/")]));',
        files=CLASSIC,
    )

    def test_the_defect_says_that_the_override_is_hidden(self):
        for host, says in ((LOCAL, True), ("", False)):
            self.lay_out(service(f"{AGAIN}; {TYPED}", settings=settings(), host=host))
            (defect,) = self.lens_json("check")["defects"]
            self.assertEqual("never takes effect" in defect["suggestion"], says)
