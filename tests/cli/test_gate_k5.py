"""K5: live hosts that tests name, and live clients that the test host leaves in place."""

import json

from tests.support.samples import SERVICE, TESTS, Case, GateCases, project, reference

LIVE = "https://isbn.books.org/"
CLIENT = """public interface IIsbn { Task<string> Find(); }
public class Isbn(HttpClient http) : IIsbn { public Task<string> Find() => http.GetStringAsync("find"); }
public class IsbnOptions { public const string Section = "Isbn"; public string Url { get; set; } = ""; }"""
STUB = """class Stub : HttpMessageHandler { protected override Task<HttpResponseMessage> SendAsync(
    HttpRequestMessage request, CancellationToken token) => Task.FromResult(new HttpResponseMessage()); }
class Spy : DelegatingHandler { protected override Task<HttpResponseMessage> SendAsync(
    HttpRequestMessage request, CancellationToken token) => base.SendAsync(request, token); }
class FakeIsbn : IIsbn { public Task<string> Find() => Task.FromResult(""); }"""
FROM_KEY = 'builder.Services.AddHttpClient<IIsbn, Isbn>(c => c.BaseAddress = new Uri(builder.Configuration["Isbn:Url"]!));'
NAMED = 'builder.Services.AddHttpClient("isbn", c => c.BaseAddress = new Uri(builder.Configuration["Isbn:Url"]!));'
LEAK = "«K5»"


class K5(GateCases):
    gates = ("K5",)


def settings(address=LIVE, mark=""):
    return f'{{\n"Isbn": {{\n"Url": {json.dumps(address)} {mark}\n}}\n}}'


def names(code, types="", **slots):
    return Case(f"$GET\n{code}", service=CLIENT, types=f"{STUB}\n{types}", **slots)


def calls(address, mark=""):
    return names(f'await new HttpClient().GetAsync("{address}"); {mark}')


def registers(startup, service="", mark=LEAK, **slots):
    """The start-up takes its address from appsettings.json."""
    return Case("$GET", startup=startup, service=f"{CLIENT}\n{service}", settings=settings(mark=mark), **slots)


def hosted(host, mark="", startup=FROM_KEY, types="", body="$GET", **slots):
    """The service has a live client, and this is what the factory does about it."""
    return Case(body, host=host, startup=startup, service=CLIENT, settings=settings(mark=mark), types=f"{STUB}\n{types}", **slots)


def services(code, mark="", **slots):
    return hosted(f"builder.ConfigureTestServices(services => {{ {code} }});", mark, **slots)


def overlay(name, address, mark=""):
    return {f"{SERVICE}appsettings.{name}.json": settings(address, mark)}


class Hosts(K5):
    loopback_range = calls("http://127.8.0.1:9000/a")
    loopback_six = calls("http://[::1]:9000/a")
    any_address = calls("http://0.0.0.0/")
    upper_case = calls("HTTP://LocalHost:1/a.b")
    reserved_suffix = calls("https://isbn.books.test?next=https://books.org")
    with_user = calls("http://a.b:c@localhost/")
    dotless = calls("http://isbn:8080/v1.0/find")
    aspire_scheme = calls("https+http://isbn")
    example = calls("https://isbn.example/", LEAK)
    private_address = calls("http://10.0.0.8/", LEAK)
    local_prefix = calls("http://localhost.books.org/", LEAK)
    local_user = calls("http://localhost@books.org/", LEAK)
    loopback_prefix = calls("http://127.0.0.1.books.org/", LEAK)
    suffix_without_dot = calls("http://books.latest/", LEAK)
    dot_local = calls("http://isbn.local/", LEAK)
    public_six = calls("http://[2001:db8::1]/", LEAK)
    upper_case_live = calls("HTTPS://BOOKS.ORG", LEAK)


class Targets(K5):
    message = names(f'await new HttpClient().SendAsync(new(HttpMethod.Get, "{LIVE}")); «K5»')
    message_initialiser = names(f'var m = new HttpRequestMessage {{ RequestUri = new("{LIVE}") }}; «K5»\nawait _client.SendAsync(m);')
    in_process_absolute = names(f'await _client.GetAsync("{LIVE}books"); «K5»')
    get_string = names(f'using HttpClient http = new(); await http.GetStringAsync(new Uri("{LIVE}")); «K5»')
    static_client = names('await Http.GetAsync("a");', members=f'static HttpClient Http {{ get; }} = new() {{ BaseAddress = new("{LIVE}") }}; «K5»')
    uri_builder = names('await new HttpClient().GetAsync(new UriBuilder("https", "isbn.books.org").Uri); «K5»')
    formatted = names('var host = "isbn.books.org"; «K5»\nawait new HttpClient().GetAsync(string.Format("https://{0}/a", host));')
    run_time_path = names(f'await new HttpClient().GetAsync($"{LIVE}{{Guid.NewGuid()}}"); «K5»')
    run_time_subdomain = names('await new HttpClient().GetAsync($"https://{Guid.NewGuid()}.books.org/"); «K5»')
    one_defect_a_literal = names(
        "await new HttpClient().GetAsync(Live); await new HttpClient().DeleteAsync(Live + 1);", members=f'const string Live = "{LIVE}"; «K5»'
    )
    theory_row = names(
        "await new HttpClient().GetAsync(address);",
        attribute=f'[Theory, InlineData("http://localhost")]\n[InlineData("{LIVE}")] «K5»',
        parameters="string address",
    )
    either_branch = names(f'var a = OperatingSystem.IsLinux() ? "http://localhost"\n: "{LIVE}"; «K5»\nawait new HttpClient().GetAsync(a);')
    fallback_of_the_environment = names(f'await new HttpClient().GetAsync(Environment.GetEnvironmentVariable("A") ?? "{LIVE}"); «K5»')
    environment = names('await new HttpClient().GetAsync(Environment.GetEnvironmentVariable("A") + "/a"); «K5 ?»')
    swallowed_call_still_leaks = names(f'try {{ await new HttpClient().GetAsync("{LIVE}"); }} catch {{ }} «K5»')
    real_handler = names(f'await new HttpClient(new SocketsHttpHandler()).GetAsync("{LIVE}"); «K5»')
    spy_over_real_handler = names(f'await new HttpClient(new Spy {{ InnerHandler = new HttpClientHandler() }}).GetAsync("{LIVE}"); «K5»')
    client_of_the_service_factory = names(
        f'await factory.Services.GetRequiredService<IHttpClientFactory>().CreateClient().GetAsync("{LIVE}"); «K5»'
    )
    fixture_set_up = names(
        "",
        files={TESTS + "Life.cs": f"""namespace Library.Tests; public partial class LibraryFactory : IAsyncLifetime {{
            public Task InitializeAsync() => new HttpClient().GetAsync("{LIVE}"); }} «K5»"""},
    )
    tear_down = Case(
        types=f"""public class Tests {{ [Test] public Task Reads() => new LibraryFactory().CreateClient().GetAsync("/books");
            [TearDown] public Task Clean() => new HttpClient().DeleteAsync("{LIVE}"); }} «K5»"""
    )
    real_client_given_to_the_host = services(
        f'services.AddSingleton<IIsbn>(new Isbn(new HttpClient {{ BaseAddress = new Uri("{LIVE}") }})); «K5»\n'
    )
    allowed_on_its_line = names(f'await new HttpClient().GetAsync("{LIVE}"); // contract-lens: allow K5 sandbox «K5 allowed»')


class Data(K5):
    request_body = names(f'await _client.PostAsJsonAsync("/books", new {{ Url = "{LIVE}" }});')
    string_as_body = names(f'await _client.PostAsJsonAsync("/books", "{LIVE}");')
    query_value = names(f'await _client.GetAsync($"/books?next={{"{LIVE}"}}");')
    headers = names(f'_client.DefaultRequestHeaders.Referrer = new Uri("{LIVE}"); _client.DefaultRequestHeaders.Add("Origin", "{LIVE}");')
    expectation = names(f'response.Headers.Location.Should().Be(new Uri("{LIVE}"));')
    model_with_base_address = names(f'var site = new Site {{ BaseAddress = new Uri("{LIVE}") }};', types="class Site { public Uri BaseAddress; }")
    cache_get = names(f'await factory.Services.GetRequiredService<IDistributedCache>().GetAsync("{LIVE}");')
    token_issuer = names(f'new JwtSecurityToken(issuer: "{LIVE}", claims: [new Claim("{LIVE}role", "a")]);')
    unused_constant = names("", members=f'const string Docs = "{LIVE}";')
    helper_not_called = names("", members=f'Task Seed() => new HttpClient().GetAsync("{LIVE}");')
    skipped_test = names("", members=f'[Fact(Skip = "no")] public async Task Old() {{ $GET await new HttpClient().GetAsync("{LIVE}"); }}')
    stub_handler = names(f'await new HttpClient(new Stub()) {{ BaseAddress = new Uri("{LIVE}") }}.GetAsync("a");')
    mocked_handler = names(f'var handler = new Mock<HttpMessageHandler>(); await new HttpClient(handler.Object).GetAsync("{LIVE}");')
    mock_http = names(f'var mock = new MockHttpMessageHandler(); mock.When("{LIVE}*"); await mock.ToHttpClient().GetAsync("{LIVE}");')
    client_options = names(f'factory.ClientOptions.BaseAddress = new Uri("{LIVE}"); await factory.CreateClient().GetAsync("/books");')
    default_client = names(f'await factory.CreateDefaultClient(new Uri("{LIVE}")).GetAsync("/books");')
    wiremock = names('using var mock = WireMockServer.Start(); await new HttpClient().GetAsync($"{mock.Urls[0]}/a");')
    container = names('var c = new ContainerBuilder().Build(); await new HttpClient().GetAsync($"http://{c.Hostname}:{c.GetMappedPublicPort(80)}");')
    setting_that_is_no_downstream = names("", host='builder.UseSetting("Cors:AllowedOrigins:0", "https://app.books.org");')
    issuer_setting = names("", host='builder.UseSetting("Jwt:Issuer", "https://login.books.org");')
    connection_string = names("", host='builder.UseSetting("ConnectionStrings:Db", "Host=db.books.org");')
    setting_that_no_client_reads = registers('builder.Services.AddHttpClient<IIsbn, Isbn>();', mark="")
    vendor_sdk = registers('builder.Services.AddSingleton(new BlobServiceClient(new Uri(builder.Configuration["Isbn:Url"]!)));', mark="")
    no_provider_test = Case(f'await new HttpClient().GetAsync("{LIVE}");', expect={"K5": "skipped"})


def typed(address, before=""):
    return f"{before}\nbuilder.Services.AddHttpClient<IIsbn, Isbn>((provider, c) => {{ c.BaseAddress = new Uri({address}); }});"


OPTIONS = "provider.GetRequiredService<IOptions<IsbnOptions>>().Value.Url"
CONFIGURE = 'builder.Services.Configure<IsbnOptions>(builder.Configuration.GetSection("Isbn"));'


class Registrations(K5):
    named = registers(NAMED)
    key_in_another_case = registers(typed('builder.Configuration["ISBN:url"]'))
    get_value = registers(typed('builder.Configuration.GetValue<string>("Isbn:Url")!'))
    get_value_uri = registers('builder.Services.AddHttpClient<Isbn>(c => c.BaseAddress = builder.Configuration.GetValue<Uri>("Isbn:Url"));')
    section_indexer = registers(typed('builder.Configuration.GetRequiredSection("Isbn")["Url"]'))
    section_value = registers(typed('builder.Configuration.GetSection("Isbn").GetSection("Url").Value'))
    key_from_constants = registers(typed('builder.Configuration[$"{IsbnOptions.Section}:{nameof(IsbnOptions.Url)}"]'))
    or_throw = registers(typed("url", 'var url = builder.Configuration["Isbn:Url"] ?? throw new Exception();'))
    with_suffix = registers(typed("""builder.Configuration["Isbn:Url"]!.TrimEnd('/') + "/v2/" """))
    configuration_from_provider = registers(typed('provider.GetRequiredService<IConfiguration>()["Isbn:Url"]'))
    section_get = registers(typed("options.Url", "var options = builder.Configuration.GetSection(IsbnOptions.Section).Get<IsbnOptions>()!;"))
    section_bind = registers(typed("options.Url", 'var options = new IsbnOptions(); builder.Configuration.GetSection("Isbn").Bind(options);'))
    key_bind = registers(typed("options.Url", 'IsbnOptions options = new(); builder.Configuration.Bind("Isbn", options);'))
    configure = registers(typed(OPTIONS, CONFIGURE))
    configure_afterwards = registers(typed(OPTIONS) + CONFIGURE)
    bind_configuration = registers(typed(OPTIONS, 'builder.Services.AddOptions<IsbnOptions>().BindConfiguration("Isbn").ValidateOnStart();'))
    options_bind = registers(typed(OPTIONS, 'builder.Services.AddOptions<IsbnOptions>().Bind(builder.Configuration.GetSection("Isbn"));'))
    options_monitor = registers(typed("provider.GetRequiredService<IOptionsMonitor<IsbnOptions>>().CurrentValue.Url", CONFIGURE))
    options_as_singleton = registers(
        typed("provider.GetRequiredService<IsbnOptions>().Url", 'builder.Services.AddSingleton(builder.Configuration.GetSection("Isbn").Get<IsbnOptions>()!);')
    )
    nested_options = registers(
        typed("builder.Configuration.Get<Root>()!.Isbn.Url"), "public class Root { public IsbnOptions Isbn { get; set; } = new(); }"
    )
    configure_http_client = registers(
        'builder.Services.AddHttpClient<Isbn>().AddStandardResilienceHandler();\n'
        'builder.Services.AddHttpClient<Isbn>().ConfigureHttpClient(c => c.BaseAddress = new(builder.Configuration["Isbn:Url"]!));'
    )
    refit = registers('builder.Services.AddRefitClient<IIsbn>().ConfigureHttpClient(c => c.BaseAddress = new(builder.Configuration["Isbn:Url"]!));')
    local_function = registers(
        'builder.Services.AddHttpClient<Isbn>(Point); void Point(HttpClient c) => c.BaseAddress = new(builder.Configuration["Isbn:Url"]!);'
    )
    generic_extension = registers(
        'builder.AddDownstream<IIsbn, Isbn>("Isbn");',
        """public static class Wiring { public static void AddDownstream<I, T>(this IHostApplicationBuilder b, string name) where T : class, I
            => b.Services.AddHttpClient<I, T>(c => c.BaseAddress = new Uri(b.Configuration[name + ":Url"]!)); }""",
    )
    extension_not_called = registers(
        "", f"public static class Wiring {{ public static void AddIsbn(this WebApplicationBuilder builder) {{ {FROM_KEY} }} }}", mark=""
    )
    constructor_configuration = registers(
        "builder.Services.AddHttpClient<Rates>();",
        'public class Rates { readonly HttpClient _h; public Rates(HttpClient h, IConfiguration c) { _h = h; _h.BaseAddress = new Uri(c["Isbn:Url"]!); } }',
    )
    constructor_literal = registers(
        "builder.Services.AddHttpClient<Rates>();",
        f'public class Rates {{ public Rates(HttpClient h) => h.BaseAddress = new Uri("{LIVE}"); }} «K5»',
        mark="",
    )
    base_constructor = registers(
        "builder.Services.AddHttpClient<Rates>();",
        f"""public abstract class Api {{ protected Api(HttpClient h, string at) {{ h.BaseAddress = new Uri(at); }} }}
        public class Rates(HttpClient h) : Api(h, "{LIVE}"); «K5»""",
        mark="",
    )
    default_of_the_options = registers(
        typed('builder.Configuration.GetSection("Rates").Get<Rates>()!.Url'),
        f'public class Rates {{ public string Url {{ get; set; }} = "{LIVE}"; }} «K5»',
        mark="",
    )
    options_set_in_code = registers(typed(OPTIONS, f'builder.Services.Configure<IsbnOptions>(o => o.Url = "{LIVE}"); «K5»'), mark="")
    fallback_used = registers(typed(f'builder.Configuration["Other"] ?? "{LIVE}"') + LEAK, mark="")
    fallback_unused = Case("$GET", startup=typed(f'builder.Configuration["Isbn:Url"] ?? "{LIVE}"'), service=CLIENT, settings=settings("http://isbn"))
    connection_string = Case(
        "$GET", startup=typed('builder.Configuration.GetConnectionString("Isbn")'), service=CLIENT, settings=f'{{"ConnectionStrings": {{"Isbn": "{LIVE}"}}}} «K5»'
    )
    flat_key = Case("$GET", startup=FROM_KEY, service=CLIENT, settings=f'{{"isbn:url": "{LIVE}"}} «K5»')
    from_the_environment = registers(typed('Environment.GetEnvironmentVariable("ISBN")') + "«K5 ?»", mark="")
    two_clients_one_setting = registers(FROM_KEY + NAMED)
    singleton_client = registers('builder.Services.AddSingleton(new HttpClient { BaseAddress = new Uri(builder.Configuration["Isbn:Url"]!) });')
    only_in_production = registers(f"if (builder.Environment.IsProduction()) {{ {FROM_KEY} }}", mark="")
    only_in_development = registers(f"if (builder.Environment.IsDevelopment()) {{ {FROM_KEY} }}")
    except_under_test = registers(
        f'if (!builder.Environment.IsEnvironment("Testing")) {{ {FROM_KEY} }}', mark="", host='builder.UseEnvironment("Testing");'
    )
    referenced_project = registers(
        "builder.AddIsbn();",
        files={
            SERVICE + "Library.Api.csproj": project("Microsoft.NET.Sdk.Web", reference("src/Library.Core/")),
            "src/Library.Core/Library.Core.csproj": project(),
            "src/Library.Core/Wiring.cs": f"public static class Wiring {{ public static void AddIsbn(this IHostApplicationBuilder builder) {{ {NAMED} }} }}",
        },
    )


class Environments(K5):
    development_is_local = hosted("", files=overlay("Development", "http://isbn"))
    other_overlay_is_unread = hosted("", LEAK, files=overlay("Testing", "http://isbn"))
    chosen = hosted('builder.UseEnvironment("Testing");', files=overlay("Testing", "http://isbn"))
    chosen_drops_development = hosted("builder.UseEnvironment(Environments.Production);", LEAK, files=overlay("Development", "http://isbn"))
    chosen_overlay_is_live = hosted("builder.UseEnvironment(Environments.Staging);", files=overlay("Staging", LIVE, LEAK))
    chosen_by_setting = hosted('builder.UseSetting(WebHostDefaults.EnvironmentKey, "Testing");', files=overlay("Testing", "http://isbn"))
    last_choice_wins = hosted('builder.UseEnvironment("Staging").UseEnvironment("Testing");', files=overlay("Testing", "http://isbn"))
    overlay_of_other_keys = hosted("", LEAK, files={SERVICE + "appsettings.Development.json": '{"Isbn": {"Key": "k"}}'})
    in_create_host = hosted(
        "",
        files={
            **overlay("Testing", "http://isbn"),
            TESTS + "Host.cs": """namespace Library.Tests; public partial class LibraryFactory {
                protected override IHost CreateHost(IHostBuilder b) { b.UseEnvironment("Testing"); return base.CreateHost(b); } }""",
        },
    )


def in_memory(values, mark=""):
    return hosted(f"builder.ConfigureAppConfiguration((_, c) => c.AddInMemoryCollection({values}));", mark)


class Overrides(K5):
    setting = hosted('builder.UseSetting("isbn:URL", "http://localhost:1");')
    setting_of_another_key = hosted('builder.UseSetting("Isbn:Uri", "http://localhost:1");', LEAK)
    setting_from_a_mock = hosted('builder.UseSetting($"{IsbnOptions.Section}:Url", Microcks.GetRestMockEndpoint("Isbn", "1").ToString());')
    setting_from_the_environment = hosted('builder.UseSetting("Isbn:Url", Environment.GetEnvironmentVariable("A")); «K5 ?»')
    setting_replaced_by_a_later_one = hosted(f'builder.UseSetting("Isbn:Url", "http://isbn");\nbuilder.UseSetting("Isbn:Url", "{LIVE}"); «K5»')
    settings_in_a_loop = hosted('foreach (var (k, v) in new Dictionary<string, string> { ["Isbn:Url"] = "http://isbn" }) builder.UseSetting(k, v);')
    settings_in_a_loop_of_pairs = hosted('foreach (var p in new Dictionary<string, string> { { "Isbn:Url", "http://isbn" } }) builder.UseSetting(p.Key, p.Value);')
    memory_braces = in_memory('new Dictionary<string, string?> { { "Isbn:Url", "http://isbn" } }')
    memory_pairs = in_memory('[new("Isbn:Url", "http://isbn")]')
    memory_created_pairs = in_memory('new[] { KeyValuePair.Create("Isbn:Url", "http://isbn") }')
    memory_of_another_key = in_memory('[new("Isbn:Key", "k")]', LEAK)
    memory_added = hosted(
        """var values = new Dictionary<string, string?>(); values.Add("Isbn:Url", "http://isbn");
        builder.UseConfiguration(new ConfigurationBuilder().AddInMemoryCollection(values).Build());"""
    )
    memory_never_given = hosted('new ConfigurationBuilder().AddInMemoryCollection([new("Isbn:Url", "http://isbn")]).Build();', LEAK)
    dictionary_never_given = hosted('var values = new Dictionary<string, string?> { ["Isbn:Url"] = "http://isbn" };', LEAK)
    variable = hosted('Environment.SetEnvironmentVariable("ISBN__URL", "http://isbn");')
    variable_in_static_constructor = hosted(
        "", files={TESTS + "Host.cs": 'namespace Library.Tests; public partial class LibraryFactory { static LibraryFactory() => Environment.SetEnvironmentVariable("Isbn__Url", "http://isbn"); }'}
    )
    variable_in_module_initialiser = hosted(
        "", types='static class Init { [ModuleInitializer] internal static void Run() => Environment.SetEnvironmentVariable("Isbn__Url", "http://isbn"); }'
    )
    file_of_the_tests = hosted(
        'builder.ConfigureAppConfiguration(c => c.AddJsonFile(Path.Combine(AppContext.BaseDirectory, "testing.json")));',
        files={TESTS + "testing.json": settings("http://isbn")},
    )
    live_file_of_the_tests = hosted(
        'builder.ConfigureAppConfiguration(c => c.SetBasePath(Directory.GetCurrentDirectory()).AddJsonFile("config/testing.json", optional: false));',
        files={TESTS + "config/testing.json": settings(LIVE, LEAK)},
    )
    file_never_loaded = hosted("", LEAK, files={TESTS + "testing.json": settings("http://isbn")})
    options = services('services.Configure<IsbnOptions>(o => o.Url = "http://isbn");', startup=typed(OPTIONS, CONFIGURE))
    options_afterwards = services('services.PostConfigure<IsbnOptions>(o => { o.Url = "http://isbn"; });', startup=typed(OPTIONS, CONFIGURE))
    options_replaced = services('services.AddSingleton(Options.Create(new IsbnOptions { Url = "http://isbn" }));', startup=typed(OPTIONS, CONFIGURE))
    options_made_live = services(f'services.Configure<IsbnOptions>(o => o.Url = "{LIVE}"); «K5»\n', startup=typed(OPTIONS, CONFIGURE))
    options_that_the_client_ignores = services('services.Configure<IsbnOptions>(o => o.Url = "http://isbn");', LEAK)
    address = services('services.AddHttpClient<IIsbn, Isbn>(c => c.BaseAddress = new Uri("http://isbn"));')
    address_of_named = services('services.AddHttpClient("isbn", c => c.BaseAddress = new Uri("http://isbn"));', startup=NAMED)
    address_of_another_name = services('services.AddHttpClient("rates", c => c.BaseAddress = new Uri("http://isbn"));', LEAK, startup=NAMED)
    timeout_only = services("services.AddHttpClient<IIsbn, Isbn>(c => c.Timeout = TimeSpan.Zero);", LEAK)
    fake = services("services.AddScoped<IIsbn, FakeIsbn>();")
    fake_by_type = services("services.AddSingleton(typeof(IIsbn), new FakeIsbn());")
    fake_under_its_own_type = services("services.AddSingleton(new FakeIsbn());", LEAK)
    fake_only_tried = services("services.TryAddSingleton<IIsbn, FakeIsbn>();", LEAK)
    descriptor = services("services.Replace(ServiceDescriptor.Transient<IIsbn>(_ => new FakeIsbn()));")
    new_descriptor = services("services.Replace(new ServiceDescriptor(typeof(IIsbn), new FakeIsbn()));")
    removed = services("services.RemoveAll(typeof(IIsbn));")
    removed_descriptor = services("services.Remove(services.Single(d => d.ServiceType == typeof(IIsbn)));")
    moq = services("var mock = new Mock<IIsbn>(); services.AddSingleton(mock.Object);")
    moq_of = services("services.AddTransient(_ => Mock.Of<IIsbn>());")
    substitute = services("services.AddSingleton(Substitute.For<IIsbn>());")
    fake_it_easy = services("services.AddSingleton(A.Fake<IIsbn>());")
    declared_type = services("IIsbn fake = new FakeIsbn(); services.AddSingleton(fake);")
    generic_helper = services(
        "services.Swap<IIsbn>(new FakeIsbn());",
        types="static class Swaps { public static void Swap<T>(this IServiceCollection s, T fake) where T : class => s.RemoveAll<T>().AddSingleton(fake); }",
    )
    another_service = services("services.RemoveAll<TimeProvider>(); services.AddSingleton(Mock.Of<IClock>());", LEAK)
    handler = services("services.AddHttpClient<IIsbn, Isbn>().ConfigurePrimaryHttpMessageHandler<Stub>();")
    handler_by_name = services("services.AddHttpClient(nameof(IIsbn)).ConfigurePrimaryHttpMessageHandler(() => new Stub());")
    handler_of_another_client = services('services.AddHttpClient("rates").ConfigurePrimaryHttpMessageHandler(() => new Stub());', LEAK)
    real_handler = services("services.AddHttpClient<IIsbn, Isbn>().ConfigurePrimaryHttpMessageHandler(() => new HttpClientHandler());", LEAK)
    spy_handler = services("services.AddHttpClient<IIsbn, Isbn>().AddHttpMessageHandler(() => new Spy());", LEAK)
    answering_handler = services(
        "services.AddHttpClient<IIsbn, Isbn>().AddHttpMessageHandler(() => new Canned());",
        types="""class Canned : DelegatingHandler { protected override Task<HttpResponseMessage> SendAsync(
            HttpRequestMessage request, CancellationToken token) => Task.FromResult(new HttpResponseMessage()); }""",
    )
    client_factory = services("services.AddSingleton(Mock.Of<IHttpClientFactory>());", startup=NAMED)
    defaults = services("services.ConfigureHttpClientDefaults(b => b.ConfigurePrimaryHttpMessageHandler(() => new Stub()));")
    defaults_lose_to_an_own_handler = services(
        "services.ConfigureHttpClientDefaults(b => b.ConfigurePrimaryHttpMessageHandler(() => new Stub()));",
        LEAK,
        startup=FROM_KEY[:-1] + ".ConfigurePrimaryHttpMessageHandler(() => new SocketsHttpHandler());",
    )
    defaults_that_guard_nothing = services("services.ConfigureHttpClientDefaults(b => b.RemoveAllLoggers());", LEAK)
    configure_all = services("services.ConfigureAll<HttpClientFactoryOptions>(o => o.HttpMessageHandlerBuilderActions.Add(b => b.PrimaryHandler = new Stub()));")
    configure_all_that_guards_nothing = services("services.ConfigureAll<HttpClientFactoryOptions>(o => o.HandlerLifetime = TimeSpan.MaxValue);", LEAK)
    configure_another_name = services(
        'services.Configure<HttpClientFactoryOptions>("rates", o => o.HttpMessageHandlerBuilderActions.Add(b => b.PrimaryHandler = new Stub()));', LEAK
    )
    builder_filter = services(
        "services.AddSingleton<IHttpMessageHandlerBuilderFilter, Filter>();",
        types="""class Filter : IHttpMessageHandlerBuilderFilter { public Action<HttpMessageHandlerBuilder> Configure(
            Action<HttpMessageHandlerBuilder> next) => b => { next(b); b.PrimaryHandler = new Stub(); }; }""",
    )
    builder_filter_that_only_spies = services(
        "services.AddSingleton<IHttpMessageHandlerBuilderFilter, Filter>();",
        LEAK,
        types="""class Filter : IHttpMessageHandlerBuilderFilter { public Action<HttpMessageHandlerBuilder> Configure(
            Action<HttpMessageHandlerBuilder> next) => b => { next(b); b.AdditionalHandlers.Add(new Spy()); }; }""",
    )
    derived_host = hosted(
        "", body='await factory.WithWebHostBuilder(b => b.UseSetting("Isbn:Url", "http://isbn")).CreateClient().GetAsync("/books");'
    )
    derived_host_dropped = hosted("", LEAK, body='factory.WithWebHostBuilder(b => b.UseSetting("Isbn:Url", "http://isbn")); $GET')
    derived_host_inherits = hosted(
        'builder.UseSetting("Isbn:Url", "http://isbn");', body='await factory.WithWebHostBuilder(_ => { }).CreateClient().GetAsync("/books");'
    )
    plain_factory_beside = hosted(
        'builder.UseSetting("Isbn:Url", "http://isbn");', LEAK, body='await new WebApplicationFactory<Program>().CreateClient().GetAsync("/books");'
    )
    subclass_calls_base = hosted(
        'builder.UseSetting("Isbn:Url", "http://isbn");',
        body='await new Sub().CreateClient().GetAsync("/books");',
        types="class Sub : LibraryFactory { protected override void ConfigureWebHost(IWebHostBuilder b) => base.ConfigureWebHost(b); }",
    )
    subclass_forgets_base = hosted(
        'builder.UseSetting("Isbn:Url", "http://isbn");',
        LEAK,
        body='await new Sub().CreateClient().GetAsync("/books");',
        types="class Sub : LibraryFactory { protected override void ConfigureWebHost(IWebHostBuilder b) { } }",
    )
    alba = hosted(
        "",
        body="""var host = await AlbaHost.For<Program>(b => b.UseSetting("Isbn:Url", "http://isbn"));
        await host.Scenario(s => s.Get.Url("/books"));""",
    )
