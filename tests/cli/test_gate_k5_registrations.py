"""K5: the ways in which a service's start-up gives an HTTP client its address."""

from tests.support.samples import (
    CLIENT,
    CONFIGURE,
    FROM_KEY,
    LEAK,
    LIVE,
    NAMED,
    OPTIONS,
    SERVICE,
    STUB,
    Case,
    GateCases,
    project,
    reference,
    settings,
    typed,
)

UNFOLLOWED = "«K5 ? where its address comes from»"
OWN = """public class Rates : IIsbn { public Rates(HttpClient h, IOptions<IsbnOptions> o) {
    h.BaseAddress = new Uri(o.Value.Url); } public Task<string> Find() => Task.FromResult(""); }"""


class K5(GateCases):
    gates = ("K5",)


def registers(startup, service="", mark=LEAK, **slots):
    """The start-up takes its address from appsettings.json."""
    return Case("$GET", startup=startup, service=f"{CLIENT}\n{service}", settings=settings(mark=mark), **slots)


def live_client(startup, service="", host="", **slots):
    return Case("$GET", startup=startup, service=f"{CLIENT}\n{service}", host=host, types=STUB, **slots)


class Registrations(K5):
    named = registers(NAMED)
    key_in_another_case = registers(typed('builder.Configuration["ISBN:url"]'))
    get_value = registers(typed('builder.Configuration.GetValue<string>("Isbn:Url")!'))
    get_value_uri = registers(
        'builder.Services.AddHttpClient<Isbn>(c => c.BaseAddress = builder.Configuration.GetValue<Uri>("Isbn:Url"));'
    )
    section_indexer = registers(typed('builder.Configuration.GetRequiredSection("Isbn")["Url"]'))
    section_value = registers(typed('builder.Configuration.GetSection("Isbn").GetSection("Url").Value'))
    key_from_constants = registers(typed('builder.Configuration[$"{IsbnOptions.Section}:{nameof(IsbnOptions.Url)}"]'))
    or_throw = registers(typed("url", 'var url = builder.Configuration["Isbn:Url"] ?? throw new Exception();'))
    with_suffix = registers(typed("""builder.Configuration["Isbn:Url"]!.TrimEnd('/') + "/v2/" """))
    configuration_from_provider = registers(typed('provider.GetRequiredService<IConfiguration>()["Isbn:Url"]'))
    section_get = registers(
        typed("options.Url", "var options = builder.Configuration.GetSection(IsbnOptions.Section).Get<IsbnOptions>()!;")
    )
    section_bind = registers(
        typed("options.Url", 'var options = new IsbnOptions(); builder.Configuration.GetSection("Isbn").Bind(options);')
    )
    key_bind = registers(
        typed("options.Url", 'IsbnOptions options = new(); builder.Configuration.Bind("Isbn", options);')
    )
    configure = registers(typed(OPTIONS, CONFIGURE))
    configure_afterwards = registers(typed(OPTIONS) + CONFIGURE)
    bind_configuration = registers(
        typed(OPTIONS, 'builder.Services.AddOptions<IsbnOptions>().BindConfiguration("Isbn").ValidateOnStart();')
    )
    options_bind = registers(
        typed(OPTIONS, 'builder.Services.AddOptions<IsbnOptions>().Bind(builder.Configuration.GetSection("Isbn"));')
    )
    options_monitor = registers(
        typed("provider.GetRequiredService<IOptionsMonitor<IsbnOptions>>().CurrentValue.Url", CONFIGURE)
    )
    options_as_singleton = registers(
        typed(
            "provider.GetRequiredService<IsbnOptions>().Url",
            'builder.Services.AddSingleton(builder.Configuration.GetSection("Isbn").Get<IsbnOptions>()!);',
        )
    )
    nested_options = registers(
        typed("builder.Configuration.Get<Root>()!.Isbn.Url"),
        "public class Root { public IsbnOptions Isbn { get; set; } = new(); }",
    )
    configure_http_client = registers(
        "builder.Services.AddHttpClient<Isbn>().AddStandardResilienceHandler();\n"
        "builder.Services.AddHttpClient<Isbn>().ConfigureHttpClient(c => "
        'c.BaseAddress = new(builder.Configuration["Isbn:Url"]!));'
    )
    refit = registers(
        "builder.Services.AddRefitClient<IIsbn>().ConfigureHttpClient(c => "
        'c.BaseAddress = new(builder.Configuration["Isbn:Url"]!));'
    )
    local_function = registers(
        "builder.Services.AddHttpClient<Isbn>(Point); "
        'void Point(HttpClient c) => c.BaseAddress = new(builder.Configuration["Isbn:Url"]!);'
    )
    generic_extension = registers(
        'builder.AddDownstream<IIsbn, Isbn>("Isbn");',
        """public static class Wiring {
        public static void AddDownstream<I, T>(this IHostApplicationBuilder b, string name)
            where I : class where T : class, I => b.Services.AddHttpClient<I, T>(c => c.BaseAddress = new Uri(b.Configuration[name + ":Url"]!)); }""",
    )
    extension_not_called = registers(
        "",
        "public static class Wiring { public static void AddIsbn(this WebApplicationBuilder builder) { "
        f"{FROM_KEY} }} }}",
        mark="",
    )
    constructor_configuration = registers(
        "builder.Services.AddHttpClient<Rates>();",
        "public class Rates { readonly HttpClient _h; public Rates(HttpClient h, IConfiguration c) { _h = h; "
        '_h.BaseAddress = new Uri(c["Isbn:Url"]!); } }',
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
    options_set_in_code = registers(
        typed(OPTIONS, f'builder.Services.Configure<IsbnOptions>(o => o.Url = "{LIVE}"); «K5»'), mark=""
    )
    fallback_used = registers(typed(f'builder.Configuration["Other"] ?? "{LIVE}"') + LEAK, mark="")
    fallback_unused = Case(
        "$GET",
        startup=typed(f'builder.Configuration["Isbn:Url"] ?? "{LIVE}"'),
        service=CLIENT,
        settings=settings("http://isbn"),
    )
    connection_string = Case(
        "$GET",
        startup=typed('builder.Configuration.GetConnectionString("Isbn")'),
        service=CLIENT,
        settings=f'{{"ConnectionStrings": {{"Isbn": "{LIVE}"}}}} «K5»',
    )
    flat_key = Case("$GET", startup=FROM_KEY, service=CLIENT, settings=f'{{"isbn:url": "{LIVE}"}} «K5»')
    from_the_environment = registers(typed('Environment.GetEnvironmentVariable("ISBN")') + "«K5 ? from the environment»", mark="")
    two_clients_one_setting = registers(FROM_KEY + NAMED)
    singleton_client = registers(
        'builder.Services.AddSingleton(new HttpClient { BaseAddress = new Uri(builder.Configuration["Isbn:Url"]!) });'
    )
    only_in_production = registers(f"if (builder.Environment.IsProduction()) {{ {FROM_KEY} }}", mark="")
    only_in_development = registers(f"if (builder.Environment.IsDevelopment()) {{ {FROM_KEY} }}")
    except_under_test = registers(
        f'if (!builder.Environment.IsEnvironment("Testing")) {{ {FROM_KEY} }}',
        mark="",
        host='builder.UseEnvironment("Testing");',
    )
    referenced_project = registers(
        "builder.AddIsbn();",
        files={
            SERVICE + "Library.Api.csproj": project("Microsoft.NET.Sdk.Web", reference("src/Library.Core/")),
            "src/Library.Core/Library.Core.csproj": project(),
            "src/Library.Core/Wiring.cs": "public static class Wiring { "
            f"public static void AddIsbn(this IHostApplicationBuilder builder) {{ {NAMED} }} }}",
        },
    )
    positional_options = registers(
        typed('builder.Configuration.GetSection("Isbn").Get<Link>()!.Url'), "public record Link(string Url);"
    )
    uri_option = registers(
        "builder.Services.AddHttpClient<Isbn>(c => "
        'c.BaseAddress = builder.Configuration.GetSection("Isbn").Get<Link>()!.Url);',
        "public class Link { public required Uri Url { get; init; } }",
    )
    options_bound_in_a_lambda = registers(
        typed(
            OPTIONS, 'builder.Services.Configure<IsbnOptions>(o => builder.Configuration.GetSection("Isbn").Bind(o));'
        )
    )
    options_with_a_dependency = registers(
        typed(
            OPTIONS,
            'builder.Services.AddOptions<IsbnOptions>().Configure<IConfiguration>((o, c) => o.Url = c["Isbn:Url"]!);',
        )
    )
    options_set_up_class = registers(
        typed(OPTIONS, "builder.Services.ConfigureOptions<Setup>();"),
        "public class Setup(IConfiguration c) : IConfigureOptions<IsbnOptions> { "
        'public void Configure(IsbnOptions o) => c.GetSection("Isbn").Bind(o); }',
    )
    options_validated_on_start = registers(
        typed(
            OPTIONS,
            "builder.Services.AddOptionsWithValidateOnStart<IsbnOptions>().BindConfiguration(IsbnOptions.Section);",
        )
    )
    named_options = registers(
        typed(
            'provider.GetRequiredService<IOptionsMonitor<IsbnOptions>>().Get("a").Url',
            'builder.Services.Configure<IsbnOptions>("a", builder.Configuration.GetSection("Isbn"));',
        )
    )
    options_unwrapped = registers(
        typed(
            "provider.GetRequiredService<IsbnOptions>().Url",
            CONFIGURE + "builder.Services.AddSingleton(p => p.GetRequiredService<IOptions<IsbnOptions>>().Value);",
        )
    )
    section_named_by_the_type = registers(
        typed("builder.Configuration.Read<IsbnOptions>().Url"),
        "public static class Sections { public static T Read<T>(this IConfiguration c) => "
        'c.GetSection(typeof(T).Name.Replace("Options", "")).Get<T>()!; }',
    )
    required_value_helper = registers(
        typed('builder.Configuration.Required("Isbn:Url")'),
        "public static class Keys { public static string Required(this IConfiguration c, string key) => c[key] is { "
        "Length: > 0 } v ? v : throw new Exception(key); }",
    )
    uri_try_create = registers(
        'builder.Services.AddHttpClient<Isbn>(c => { if (Uri.TryCreate(builder.Configuration["Isbn:Url"], '
        "UriKind.Absolute, out var at)) c.BaseAddress = at; });"
    )
    uri_with_a_relative_part = registers(typed('new Uri(builder.Configuration["Isbn:Url"]!), "v2/"'))
    slash_ensured = registers(
        typed("""url.EndsWith('/') ? url : $"{url}/" """, 'var url = builder.Configuration["Isbn:Url"]!;')
    )
    get_value_with_a_default = registers(typed('builder.Configuration.GetValue("Isbn:Url", "http://localhost")'))
    local_fallback_unused = registers(typed('builder.Configuration["Isbn:Url"] ?? "http://localhost"'))
    host_and_scheme_apart = Case(
        "$GET",
        startup=typed("""$"https://{builder.Configuration["Isbn"]}/" """),
        service=CLIENT,
        settings='{"Isbn": "isbn.books.org"} «K5»',
    )
    client_for_each_section = Case(
        "$GET",
        startup="""foreach (var s in builder.Configuration.GetSection("Apis").GetChildren())
            builder.Services.AddHttpClient(s.Key, c => c.BaseAddress = new Uri(s["Url"]!));""",
        settings=f'{{"Apis": {{"A": {{"Url": "http://a"}},\n"B": {{"Url": "{LIVE}"}}}}}} «K5»',
    )
    primary_constructor_initialiser = registers(
        "builder.Services.AddHttpClient<Rates>();",
        """public class Rates(HttpClient h, IConfiguration c) { readonly HttpClient _h = Point(h, c["Isbn:Url"]!);
            static HttpClient Point(HttpClient h, string at) { h.BaseAddress = new(at); return h; } }""",
    )
    constructor_if_unset = registers(
        "builder.Services.AddHttpClient<Rates>();",
        "public class Rates { public Rates(HttpClient h, IConfiguration c) { "
        'h.BaseAddress ??= new Uri(c["Isbn:Url"]!); } }',
    )
    named_then_typed = registers(NAMED[:-1] + ".AddTypedClient<IIsbn, Isbn>();")
    typed_by_a_factory = registers(
        "builder.Services.AddHttpClient<IIsbn, Isbn>(c => { "
        'c.BaseAddress = new Uri(builder.Configuration["Isbn:Url"]!); return new Isbn(c); });'
    )
    scoped_with_its_own_client = registers(
        "builder.Services.AddScoped<IIsbn>(_ => new Isbn(new HttpClient { "
        'BaseAddress = new Uri(builder.Configuration["Isbn:Url"]!) }));'
    )
    service_stubs_it_itself = registers(
        FROM_KEY[:-1] + ".ConfigurePrimaryHttpMessageHandler(() => new Stub());", STUB, mark=""
    )
    switched_off_by_a_setting = Case(
        "$GET",
        service=CLIENT,
        settings='{"Fake": true}',
        startup='if (!builder.Configuration.GetValue<bool>("Fake")) builder.Services.AddHttpClient<Isbn>(c => '
        f'c.BaseAddress = new("{LIVE}"));',
    )
    switched_off_by_the_host = registers(
        f'if (builder.Configuration["Mode"] != "fake") {{ {FROM_KEY} }}',
        mark="",
        host='builder.UseSetting("Mode", "fake");',
    )
    address_by_environment = live_client(typed(f'builder.Environment.IsDevelopment() ? "http://isbn" : "{LIVE}"'))
    extra_settings_file = Case(
        "$GET",
        startup='builder.Configuration.AddJsonFile("apis.json");' + FROM_KEY,
        service=CLIENT,
        files={SERVICE + "apis.json": settings(LIVE, LEAK)},
    )
    overlay_named_by_the_service = Case(
        "$GET",
        startup='builder.Configuration.AddJsonFile($"apis.{builder.Environment.EnvironmentName}.json", true);'
        + FROM_KEY,
        service=CLIENT,
        settings=settings(),
        files={SERVICE + "apis.Development.json": settings("http://isbn")},
    )
    key_missing_everywhere = live_client(FROM_KEY)
    grpc_client = registers(
        'builder.Services.AddGrpcClient<Greeter>(o => o.Address = new Uri(builder.Configuration["Isbn:Url"]!));'
    )
    authority = registers(
        'builder.Services.AddAuthentication().AddJwtBearer(o => o.Authority = builder.Configuration["Isbn:Url"]);',
        mark="",
    )
    header_of_a_local_client = live_client(
        'builder.Services.AddHttpClient<Isbn>(c => { c.BaseAddress = new("http://isbn"); '
        f'c.DefaultRequestHeaders.Referrer = new("{LIVE}"); }});'
    )
    allowed_in_the_settings = Case(
        "$GET",
        startup=FROM_KEY,
        service=CLIENT,
        settings=f'{{"Isbn": {{\n// contract-lens: allow K5 a sandbox\n"Url": "{LIVE}"}}}} «K5 allowed»',
    )
    setting_that_no_client_reads = registers("builder.Services.AddHttpClient<IIsbn, Isbn>();", mark="")
    vendor_sdk = registers(
        'builder.Services.AddSingleton(new BlobServiceClient(new Uri(builder.Configuration["Isbn:Url"]!)));', mark=""
    )
    setting_of_a_literal_client = live_client(
        typed(f'"{LIVE}"') + LEAK, host='builder.UseSetting("Isbn:Url", "http://isbn");'
    )
    constructor_beats_the_registration = registers(
        CONFIGURE + "builder.Services.AddHttpClient<IIsbn, Rates>();",
        OWN,
        host='builder.ConfigureServices(s => s.AddHttpClient<IIsbn, Rates>(c => c.BaseAddress = new("http://isbn")));',
    )
    setting_reaches_the_constructor = registers(
        CONFIGURE + "builder.Services.AddHttpClient<IIsbn, Rates>();",
        OWN,
        "",
        host='builder.UseSetting("Isbn:Url", "http://isbn");',
    )
    options_passed_to_an_extension = registers(
        'builder.Services.AddIsbn(o => builder.Configuration.GetSection("Isbn").Bind(o));',
        """public static class Wiring {
        public static void AddIsbn(this IServiceCollection s, Action<IsbnOptions> fill) {
        var o = new IsbnOptions(); fill(o); s.AddHttpClient<Isbn>(c => c.BaseAddress = new(o.Url)); } }""",
    )
    generic_options_helper = registers(
        typed(OPTIONS, 'builder.Services.AddBound<IsbnOptions>("Isbn");'),
        """public static class Wiring {
        public static void AddBound<T>(this IServiceCollection s, string key) where T : class
        => s.AddOptions<T>().BindConfiguration(key).ValidateDataAnnotations(); }""",
    )
    section_named_by_a_static_member = registers(
        typed("builder.Configuration.Read<Link>().Url"),
        """public interface IKeyed { static abstract string Key { get; } }
        public class Link : IKeyed { public static string Key => "Isbn"; public string Url { get; set; } }
        public static class Keys {
        public static T Read<T>(this IConfiguration c) where T : IKeyed => c.GetSection(T.Key).Get<T>()!; }""",
    )
    computed_option = registers(
        typed('builder.Configuration.GetSection("Isbn").Get<Link>()!.Api.ToString()'),
        'public class Link { public string Url { get; set; } = ""; public Uri Api => new($"{Url}api/"); }',
    )
    inherited_option = registers(
        typed('builder.Configuration.GetSection("Isbn").Get<Link>()!.Url'), "public class Link : IsbnOptions;"
    )
    renamed_option = registers(
        typed('builder.Configuration.GetSection("Isbn").Get<Link>()!.Address'),
        'public class Link { [ConfigurationKeyName("url")] public string Address { get; set; } }',
    )
    dictionary_of_options = registers(
        typed('builder.Configuration.GetSection("Isbn").Get<Dictionary<string, string>>()!["Url"]')
    )
    setting_beats_the_default = Case(
        "$GET",
        startup=typed('builder.Configuration.GetSection("Isbn").Get<Link>()!.Url'),
        service=CLIENT + f'public class Link {{ public string Url {{ get; set; }} = "{LIVE}"; }}',
        settings=settings("http://isbn"),
    )
    options_or_new = registers(typed('(builder.Configuration.GetSection("Isbn").Get<IsbnOptions>() ?? new()).Url'))
    snapshot_in_the_constructor = registers(
        CONFIGURE + "builder.Services.AddHttpClient<Rates>();",
        """public class Rates { readonly IsbnOptions _o; readonly HttpClient _h;
        public Rates(HttpClient h, IOptionsSnapshot<IsbnOptions> o) { (_h, _o) = (h, o.Value); Point(); }
        void Point() => _h.BaseAddress = new Uri(_o.Url); }""",
    )
    class_never_registered = registers("", OWN, mark="")
    static_method_group = registers(
        "builder.Services.AddHttpClient<Isbn>(Wiring.Point);",
        """public static class Wiring { public static void Point(IServiceProvider p, HttpClient c) =>
        c.BaseAddress = new(p.GetService<IConfiguration>()!["Isbn:Url"]!); }""",
    )
    module_instance = registers(
        "new IsbnModule().Register(builder);",
        f"public class IsbnModule {{ public void Register(WebApplicationBuilder builder) {{ {FROM_KEY} }} }}",
    )
    inside_a_try = registers(f'try {{ {FROM_KEY} }} catch (Exception e) {{ Log.Fatal(e, "no"); }}')
    only_when_configured = registers(
        f'if (!string.IsNullOrWhiteSpace(builder.Configuration["Isbn:Url"])) {{ {FROM_KEY} }}'
    )
    only_when_the_section_exists = registers(f'if (builder.Configuration.GetSection("Isbn").Exists()) {{ {FROM_KEY} }}')
    only_in_release = registers(f"#if !DEBUG\n{FROM_KEY}\n#endif", mark="")
    uri_builder = registers(typed('new UriBuilder(builder.Configuration["Isbn:Url"]!) { Path = "v2/" }.Uri.ToString()'))
    static_uri = live_client(
        "builder.Services.AddHttpClient<Isbn>(static c => c.BaseAddress = Hosts.Isbn);",
        f'static class Hosts {{ public static readonly Uri Isbn = new("{LIVE}"); }} «K5»',
    )
    clients_in_a_loop = live_client(
        f"""foreach (var (name, at) in new[] {{ ("a", "http://a"), ("b", "{LIVE}") }}) «K5»
        builder.Services.AddHttpClient(name, c => c.BaseAddress = new(at));"""
    )
    later_address_wins = registers(
        NAMED + 'builder.Services.AddHttpClient("isbn", c => c.BaseAddress = new("http://isbn"));', mark=""
    )
    defaults_for_all = registers(
        """builder.Services.AddHttpClient<Isbn>(); builder.Services.ConfigureHttpClientDefaults(b =>
        b.ConfigureHttpClient(c => c.BaseAddress = new(builder.Configuration["Isbn:Url"]!)));"""
    )
    own_authentication_handler = registers(
        FROM_KEY[:-1] + ".AddHttpMessageHandler<Spy>().SetHandlerLifetime(TimeSpan.Zero);", STUB
    )
    unfollowed_address = live_client(typed('Vendor.Discovery.Find("isbn")') + UNFOLLOWED)
    element_of_an_array = Case(
        "$GET",
        startup=typed('builder.Configuration["Mirrors:1"]'),
        service=CLIENT,
        settings=f'{{"Mirrors": ["http://a",\n"{LIVE}"]}} «K5»',
    )
