"""Probes of what sets a host up. Each is a service's start-up, a test of that service, and the status that K5 must have."""

from tests.cli.probes.rows import fact

SETTINGS = '{"Feed": {"Url": "https://feed.books.org/"}, "ConnectionStrings": {"Feed": "https://feed.books.org/"}}'
LIVE, LOCAL = '"https://feed.books.org/"', '"http://feed.invalid/"'
BUILDER = "var builder = WebApplication.CreateBuilder(args);"
SECTION = 'builder.Configuration.GetSection("Feed")'
TYPES = """public class Feed(HttpClient http) : IFeed; public interface IFeed; public class Where { public string Url { get; set; } }
    public class Fill : IConfigureOptions<Where> { public void Configure(Where where) => where.Url = "https://feed.books.org/"; }
    public class Startup { public void ConfigureServices(IServiceCollection services) { } public void Configure(IApplicationBuilder app) { } }"""
STUB = "class Stub : HttpMessageHandler; class Fake : IFeed;"
GET = '.GetAsync("/a");'


def program(start_up):
    start = "" if "var builder" in start_up else BUILDER
    code, _, types = start_up.partition("|")
    return f'{start} {code} builder.MapGet("/a", () => 1); public partial class Program; {TYPES} {types}'


def client(address):
    return f"builder.Services.AddHttpClient<IFeed, Feed>((services, http) => http.BaseAddress = new Uri({address}));"


def test(host="", before=""):
    return STUB + fact(f"{before} await new WebApplicationFactory<Program>().WithWebHostBuilder(host => {{ {host} }}).CreateClient(){GET}")


FROM_KEY = client('builder.Configuration["Feed:Url"]')
FROM_OPTIONS = client("services.GetRequiredService<IOptions<Where>>().Value.Url")


def leaks(start_up, host="", before=""):
    """The row leads the start-up to the live address."""
    return start_up, test(host, before), "fail"


def stays(start_up, host=""):
    """But for the row, the start-up would come to the live address."""
    return start_up, test(host), "pass"


def cuts_off(host):
    return stays(FROM_KEY, host)


def configured(call):
    return cuts_off(f'host.ConfigureAppConfiguration(config => config.{call});')


def on_client(call):
    return cuts_off(f"host.ConfigureServices(services => services.AddHttpClient<IFeed, Feed>().{call});")


def asks(question, environment):
    return stays(f"if (!builder.Environment.{question}) {client(LIVE)}", f'host.UseEnvironment("{environment}");')


def finds(base, status):
    """The class takes a client, so that only its base makes it count."""
    found = f"class Found(HttpClient http) : {base} {{ public void Run() => http.GetAsync({LIVE}); }}"
    return f"builder.Services.AddHttpClient(); builder.Services.<member>(); | {found}", test(), status


def own_server(making):
    given = f'new WebHostBuilder().UseSetting("FeedUrl", {LIVE}).UseStartup<Startup>()'
    return "", fact(f"await {given}.{making}{GET}"), "fail"


PAIRS = f'new Dictionary<string, string> {{ ["Feed:Url"] = {LOCAL} }}'
BUILDERS = {
    "starts_host": leaks(f"var builder = <owner>.<member>(args); {client(LIVE)}"),
    "WebHostBuilder.new": leaks(f"var builder = new WebHostBuilder(); {client(LIVE)}"),
    "per_request": stays(f"builder.<member>(next => {{ {client(LIVE)} }});"),
    "builds": stays(
        f'builder.<member>(); var address = builder.Configuration["Feed:Url"]; {client("address")}',
        f"host.ConfigureAppConfiguration(config => config.AddInMemoryCollection({PAIRS}));",
    ),
    **dict.fromkeys(("uses_startup", "Builder http_client"), own_server("GetTestClient()")),
    "Builder server": own_server("<member>().CreateClient()"),
    "Builder http_client outbound": leaks("", f"host.<member>().GetAsync({LIVE});"),
    "Builder environment": stays(f'if (builder.Environment.EnvironmentName != "Lab") {client(LIVE)}', 'host.<member>("Lab");'),
    "Builder.IsEnvironment": asks('IsEnvironment("Lab")', "Lab"),
    "asks_machine": leaks(FROM_KEY, f'if (<owner>.<member>()) host.UseSetting("Feed:Url", {LOCAL});'),
    "asks_environment": asks("<member>()", "<detail>"),
    "Variable environment": leaks(
        f'if (builder.Environment.IsEnvironment("Lab")) {client(LIVE)}', before='Environment.SetEnvironmentVariable("<member>", "Lab");'
    ),
    "Builder base_address": cuts_off(
        "host.ConfigureServices(s => s.ConfigureAll<HttpClientFactoryOptions>(o => "
        f"o.HttpClientActions.Add(http => http.<member> = new Uri({LOCAL}))));"
    ),
    "Builder registers_handler": on_client("ConfigureHttpMessageHandlerBuilder(made => made.<member> = new Stub())"),
    "Builder unrelated": leaks(f"if (builder.Environment.<member> == null) {client(LIVE)}"),
}
SETTINGS_READ = {
    **dict.fromkeys(("sources", "clears"), stays(f"builder.Configuration.Sources.Clear(); {FROM_KEY}")),
    "key": stays(f'if ({SECTION}.<member> != "Feed") {client(LIVE)}'),
    "Builder value": leaks(client('builder.Configuration.GetSection("Feed:Url").<member>')),
    "new_settings": leaks(client('new <owner>().AddJsonFile("appsettings.json").Build()["Feed:Url"]')),
    "IConfiguration puts": cuts_off(f'host.<member>("Feed:Url", {LOCAL});'),
    "adds_source": configured(f"<member>({PAIRS})"),
    "IConfiguration adds_source source": configured(f"<member>(new MemoryConfigurationSource {{ InitialData = {PAIRS} }})"),
    "IConfiguration adds_source arguments": configured('<member>(["--Feed:Url=http://feed.invalid/"])'),
    "IConfiguration adds_source settings": configured(f"<member>(new ConfigurationBuilder().AddInMemoryCollection({PAIRS}).Build())"),
    "IConfiguration adds_source file": leaks(f'builder.Configuration.Sources.Clear(); builder.Configuration.<member>("appsettings.json"); {FROM_KEY}'),
    "IConfiguration adds_source unread": (FROM_KEY, test('host.ConfigureAppConfiguration(config => config.<member>("a"));'), "inconclusive"),
    "IConfiguration adds_source environment": (
        "", test('host.UseSetting("FeedUrl", new ConfigurationBuilder().<member>().Build()["Url"]);'), "inconclusive",
    ),
    "switch": stays(f'if (await builder.Services.GetService<IFeatureManager>().<member>("Feed")) {client(LIVE)}'),
    "exists": stays(f'if (builder.Configuration.GetSection("None").<member>()) {client(LIVE)}'),
    "section": leaks(client('builder.Configuration.<member>("Feed")["Url"]')),
    "IConfiguration children": leaks(client(f"{SECTION}.<member>().First().Value")),
    "IConfiguration setting ConnectionStrings": leaks(client('builder.Configuration.<member>("Feed")')),
    "IConfiguration setting": leaks(client('builder.WebHost.<member>("Feed:Url")')),
    "IConfiguration converts keyed": leaks(client('builder.Configuration.<member><string>("Feed:Url")')),
    "converts": leaks(client(f"{SECTION}.<member><Where>().Url")),
    "IConfiguration binds": leaks(f"var where = new Where(); {SECTION}.<member>(where); {client('where.Url')}"),
    "binds": leaks(f"var where = new Where(); <owner>.<member>({SECTION}, where); {client('where.Url')}"),
}
SERVICES = {
    "GrpcClientFactoryOptions.Address": leaks(f"builder.Services.AddGrpcClient<Feed>(options => options.Address = new Uri({LIVE}));"),
    "IHttpClientBuilder.UseSocketsHttpHandler": leaks(
        FROM_KEY[:-1] + ".<member>();",
        "host.ConfigureServices(s => s.ConfigureHttpClientDefaults(all => all.ConfigurePrimaryHttpMessageHandler<Stub>()));",
    ),
    "lists_types": leaks(
        "typeof(Program).Assembly.<member>();|interface IPart; class Part : IPart { public void Add(IServiceCollection all) => "
        f'all.AddHttpClient("a", http => http.BaseAddress = new Uri({LIVE})); }}'
    ),
    "IServiceCollection registers": cuts_off("host.ConfigureServices(services => services.<member><IFeed, Fake>());"),
    "IServiceCollection registers beside": leaks(
        f"builder.Services.<member>(new Where {{ Url = {LIVE} }}); {client('services.GetService<Where>().Url')}"
    ),
    "IServiceCollection registers hosted": leaks(
        "builder.Services.AddHttpClient(); builder.Services.<member><Poller>(); "
        f"| class Poller(IHttpClientFactory clients) {{ public void Poll() => clients.CreateClient().GetAsync({LIVE}); }}"
    ),
    "IServiceCollection registers beside options": leaks(f"builder.Services.<member><Fill>(); {FROM_OPTIONS}"),
    "IServiceCollection replaces_service": cuts_off("host.ConfigureServices(services => services.<member><IFeed>());"),
    "describes_service": cuts_off("host.ConfigureServices(s => s.Replace(<owner>.<member><IFeed, Fake>()));"),
    "IServiceCollection resolves": leaks(
        f"builder.Services.AddSingleton(new Where {{ Url = {LIVE} }}); {client('services.<member><Where>().Url')}"
    ),
    "IServiceCollection resolves all": leaks(
        "foreach (var module in builder.Services.<member><IModule>()) module.Map(builder); | interface IModule; "
        f'class Module : IModule {{ public void Map(WebApplication builder) {{ builder.MapGet("/m", () => 1); {client(LIVE)} }} }}'
    ),
    "finds_classes": finds("<base>", "fail"),
    "IServiceCollection.Scan": finds("IFeed", "inconclusive"),
    "installs": leaks(
        "builder.Host.ConfigureContainer<ContainerBuilder>(all => all.<member><Part>()); | class Part "
        f"{{ void Load(ContainerBuilder all) => all.Register(_ => new HttpClient {{ BaseAddress = new Uri({LIVE}) }}); }}"
    ),
    "IServiceCollection unrelated": leaks(FROM_KEY, "host.ConfigureServices(s => s.<member><IFeed, Fake>());"),
    "seals": (
        f"builder.Services.AddSingleton(RestService.For<IFeed>({LIVE}));",
        test("<owner>.<member>();") + "class <owner> { public static void <member>() { } }",
        "pass",
    ),
    "names_client": leaks(f'builder.Services.AddSingleton(_ => new <owner>().<member>("feed", {LIVE}));'),
    "opens_options": leaks(f"builder.Services.<member><Where>().Bind({SECTION}); {FROM_OPTIONS}"),
    "IServiceCollection sets_options named": leaks(f'builder.Services.AddOptions<Where>().<member>("Feed"); {FROM_OPTIONS}'),
    "IServiceCollection sets_options": leaks(f"builder.Services.AddOptions<Where>().<member>({SECTION}); {FROM_OPTIONS}"),
    "sets_options": leaks(f"builder.Services.AddSingleton<<owner><Where>, Fill>(); {FROM_OPTIONS}"),
    **{
        f"{owner}.type": leaks(f"builder.Services.Configure<Where>({SECTION}); {client(f'services.GetService<{owner}<Where>>().Value.Url')}")
        for owner in ("IOptions", "IOptionsSnapshot", "IOptionsMonitor", "IOptionsFactory")
    },
    "IServiceCollection registers_client": leaks(f"builder.Services.<member><IFeed>().ConfigureHttpClient(c => c.BaseAddress = new Uri({LIVE}));"),
    "IServiceCollection sets_up_client": cuts_off(
        "host.ConfigureServices(s => s.<member>(all => all.ConfigurePrimaryHttpMessageHandler(() => new Stub())));"
    ),
    "sets_up_client": on_client(f"<member>(http => http.BaseAddress = new Uri({LOCAL}))"),
    **dict.fromkeys(("IHttpClientBuilder registers_handler", "adds_handler"), on_client("<member>(() => new Stub())")),
    "IHttpClientBuilder adds_handler given": on_client("ConfigureAdditionalHttpMessageHandlers((all, _) => all.<member>(new Stub()))"),
    "IHttpClientBuilder configures": on_client("<member>(made => made.PrimaryHandler = new Stub())"),
    "Factory starts": (
        FROM_KEY,
        fact("var factory = new WebApplicationFactory<Program>(); factory.<member>(); Assert.True((await microcks.TestEndpointAsync("
             "new TestRequest { RunnerType = TestRunnerType.OPEN_API_SCHEMA })).Success);"),
        "fail",
    ),
}
PROBES = BUILDERS | SETTINGS_READ | SERVICES
