"""K5: whether the test host leaves a live client in place."""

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
    TESTS,
    Case,
    GateCases,
    settings,
    typed,
)


class K5(GateCases):
    gates = ("K5",)


def hosted(host, mark="", startup=FROM_KEY, types="", body="$GET", **slots):
    """The service has a live client, and this is what the factory does about it."""
    return Case(
        body,
        host=host,
        startup=startup,
        service=CLIENT,
        settings=settings(mark=mark),
        types=f"{STUB}\n{types}",
        **slots,
    )


def services(code, mark="", **slots):
    return hosted(f"builder.ConfigureTestServices(services => {{ {code} }});", mark, **slots)


def in_memory(values, mark=""):
    return hosted(f"builder.ConfigureAppConfiguration((_, c) => c.AddInMemoryCollection({values}));", mark)


def overlay(name, address, mark=""):
    return {f"{SERVICE}appsettings.{name}.json": settings(address, mark)}


def part(code):
    return {
        TESTS
        + "Part.cs": f"using Library.Api; namespace Library.Tests; public partial class LibraryFactory {{ {code} }}"
    }


class Environments(K5):
    development_is_local = hosted("", files=overlay("Development", "http://isbn"))
    other_overlay_is_unread = hosted("", LEAK, files=overlay("Testing", "http://isbn"))
    chosen = hosted('builder.UseEnvironment("Testing");', files=overlay("Testing", "http://isbn"))
    chosen_drops_development = hosted(
        "builder.UseEnvironment(Environments.Production);", LEAK, files=overlay("Development", "http://isbn")
    )
    chosen_overlay_is_live = hosted(
        "builder.UseEnvironment(Environments.Staging);", files=overlay("Staging", LIVE, LEAK)
    )
    chosen_by_setting = hosted(
        'builder.UseSetting(WebHostDefaults.EnvironmentKey, "Testing");', files=overlay("Testing", "http://isbn")
    )
    last_choice_wins = hosted(
        'builder.UseEnvironment("Staging").UseEnvironment("Testing");', files=overlay("Testing", "http://isbn")
    )
    overlay_of_other_keys = hosted("", LEAK, files={SERVICE + "appsettings.Development.json": '{"Isbn": {"Key": "k"}}'})
    in_create_host = hosted(
        "",
        files={
            **overlay("Testing", "http://isbn"),
            TESTS + "Host.cs": """namespace Library.Tests; public partial class LibraryFactory {
                protected override IHost CreateHost(IHostBuilder b) { b.UseEnvironment("Testing");
                return base.CreateHost(b); } }""",
        },
    )


class Overrides(K5):
    setting = hosted('builder.UseSetting("isbn:URL", "http://localhost:1");')
    setting_of_another_key = hosted('builder.UseSetting("Isbn:Uri", "http://localhost:1");', LEAK)
    setting_from_a_mock = hosted(
        'builder.UseSetting($"{IsbnOptions.Section}:Url", Microcks.GetRestMockEndpoint("Isbn", "1").ToString());'
    )
    setting_from_the_environment = hosted(
        'builder.UseSetting("Isbn:Url", Environment.GetEnvironmentVariable("A")); «K5 ? from the environment»'
    )
    setting_replaced_by_a_later_one = hosted(
        f'builder.UseSetting("Isbn:Url", "http://isbn");\nbuilder.UseSetting("Isbn:Url", "{LIVE}"); «K5»'
    )
    settings_in_a_loop = hosted(
        "foreach (var (k, v) in new Dictionary<string, string> { "
        '["Isbn:Url"] = "http://isbn" }) builder.UseSetting(k, v);'
    )
    settings_in_a_loop_of_pairs = hosted(
        "foreach (var p in new Dictionary<string, string> { { "
        '"Isbn:Url", "http://isbn" } }) builder.UseSetting(p.Key, p.Value);'
    )
    memory_braces = in_memory('new Dictionary<string, string?> { { "Isbn:Url", "http://isbn" } }')
    memory_pairs = in_memory('[new("Isbn:Url", "http://isbn")]')
    memory_created_pairs = in_memory('new[] { KeyValuePair.Create("Isbn:Url", "http://isbn") }')
    memory_of_another_key = in_memory('[new("Isbn:Key", "k")]', LEAK)
    memory_added = hosted(
        """var values = new Dictionary<string, string?>(); values.Add("Isbn:Url", "http://isbn");
        builder.UseConfiguration(new ConfigurationBuilder().AddInMemoryCollection(values).Build());"""
    )
    memory_never_given = hosted(
        'new ConfigurationBuilder().AddInMemoryCollection([new("Isbn:Url", "http://isbn")]).Build();', LEAK
    )
    dictionary_never_given = hosted(
        'var values = new Dictionary<string, string?> { ["Isbn:Url"] = "http://isbn" };', LEAK
    )
    variable = hosted('Environment.SetEnvironmentVariable("ISBN__URL", "http://isbn");')
    variable_in_static_constructor = hosted(
        "",
        files={
            TESTS + "Host.cs": "namespace Library.Tests; public partial class LibraryFactory { "
            'static LibraryFactory() => Environment.SetEnvironmentVariable("Isbn__Url", "http://isbn"); }'
        },
    )
    variable_in_module_initialiser = hosted(
        "",
        types="static class Init { [ModuleInitializer] internal static void Run() => "
        'Environment.SetEnvironmentVariable("Isbn__Url", "http://isbn"); }',
    )
    file_of_the_tests = hosted(
        "builder.ConfigureAppConfiguration(c => "
        'c.AddJsonFile(Path.Combine(AppContext.BaseDirectory, "testing.json")));',
        files={TESTS + "testing.json": settings("http://isbn")},
    )
    live_file_of_the_tests = hosted(
        "builder.ConfigureAppConfiguration(c => "
        'c.SetBasePath(Directory.GetCurrentDirectory()).AddJsonFile("config/testing.json", optional: false));',
        files={TESTS + "config/testing.json": settings(LIVE, LEAK)},
    )
    file_never_loaded = hosted("", LEAK, files={TESTS + "testing.json": settings("http://isbn")})
    options = services(
        'services.Configure<IsbnOptions>(o => o.Url = "http://isbn");', startup=typed(OPTIONS, CONFIGURE)
    )
    options_afterwards = services(
        'services.PostConfigure<IsbnOptions>(o => { o.Url = "http://isbn"; });', startup=typed(OPTIONS, CONFIGURE)
    )
    options_replaced = services(
        'services.AddSingleton(Options.Create(new IsbnOptions { Url = "http://isbn" }));',
        startup=typed(OPTIONS, CONFIGURE),
    )
    options_made_live = services(
        f'services.Configure<IsbnOptions>(o => o.Url = "{LIVE}"); «K5»\n', startup=typed(OPTIONS, CONFIGURE)
    )
    options_that_the_client_ignores = services('services.Configure<IsbnOptions>(o => o.Url = "http://isbn");', LEAK)
    address = services('services.AddHttpClient<IIsbn, Isbn>(c => c.BaseAddress = new Uri("http://isbn"));')
    address_of_named = services(
        'services.AddHttpClient("isbn", c => c.BaseAddress = new Uri("http://isbn"));', startup=NAMED
    )
    address_of_another_name = services(
        'services.AddHttpClient("rates", c => c.BaseAddress = new Uri("http://isbn"));', LEAK, startup=NAMED
    )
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
    moq_from_a_repository = services(
        "var mock = new MockRepository(MockBehavior.Loose).Create<IIsbn>(); "
        "services.Replace(ServiceDescriptor.Transient(_ => mock.Object));"
    )
    moq_itself_from_a_repository = services(
        "services.AddSingleton(new MockRepository(MockBehavior.Loose).Create<IIsbn>());", LEAK
    )
    moq_of = services("services.AddTransient(_ => Mock.Of<IIsbn>());")
    substitute = services("services.AddSingleton(Substitute.For<IIsbn>());")
    fake_it_easy = services("services.AddSingleton(A.Fake<IIsbn>());")
    declared_type = services("IIsbn fake = new FakeIsbn(); services.AddSingleton(fake);")
    generic_helper = services(
        "services.Swap<IIsbn>(new FakeIsbn());",
        types="static class Swaps { public static void Swap<T>(this IServiceCollection s, T fake) where T : class => "
        "s.RemoveAll<T>().AddSingleton(fake); }",
    )
    another_service = services("services.RemoveAll<TimeProvider>(); services.AddSingleton(Mock.Of<IFormatProvider>());", LEAK)
    handler = services("services.AddHttpClient<IIsbn, Isbn>().ConfigurePrimaryHttpMessageHandler<Stub>();")
    handler_by_name = services(
        "services.AddHttpClient(nameof(IIsbn)).ConfigurePrimaryHttpMessageHandler(() => new Stub());"
    )
    handler_of_another_client = services(
        'services.AddHttpClient("rates").ConfigurePrimaryHttpMessageHandler(() => new Stub());', LEAK
    )
    real_handler = services(
        "services.AddHttpClient<IIsbn, Isbn>().ConfigurePrimaryHttpMessageHandler(() => new HttpClientHandler());", LEAK
    )
    spy_handler = services("services.AddHttpClient<IIsbn, Isbn>().AddHttpMessageHandler(() => new Spy());", LEAK)
    answering_handler = services(
        "services.AddHttpClient<IIsbn, Isbn>().AddHttpMessageHandler(() => new Canned());",
        types="""class Canned : DelegatingHandler { protected override Task<HttpResponseMessage> SendAsync(
            HttpRequestMessage request, CancellationToken token) => Task.FromResult(new HttpResponseMessage()); }""",
    )
    client_factory = services("services.AddSingleton(Mock.Of<IHttpClientFactory>());", startup=NAMED)
    defaults = services(
        "services.ConfigureHttpClientDefaults(b => b.ConfigurePrimaryHttpMessageHandler(() => new Stub()));"
    )
    defaults_lose_to_an_own_handler = services(
        "services.ConfigureHttpClientDefaults(b => b.ConfigurePrimaryHttpMessageHandler(() => new Stub()));",
        LEAK,
        startup=FROM_KEY[:-1] + ".ConfigurePrimaryHttpMessageHandler(() => new SocketsHttpHandler());",
    )
    defaults_that_guard_nothing = services("services.ConfigureHttpClientDefaults(b => b.RemoveAllLoggers());", LEAK)
    configure_all = services(
        "services.ConfigureAll<HttpClientFactoryOptions>(o => o.HttpMessageHandlerBuilderActions.Add(b => "
        "b.PrimaryHandler = new Stub()));"
    )
    configure_all_that_guards_nothing = services(
        "services.ConfigureAll<HttpClientFactoryOptions>(o => o.HandlerLifetime = TimeSpan.MaxValue);", LEAK
    )
    configure_another_name = services(
        'services.Configure<HttpClientFactoryOptions>("rates", o => o.HttpMessageHandlerBuilderActions.Add(b => '
        "b.PrimaryHandler = new Stub()));",
        LEAK,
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
        "",
        body="await factory.WithWebHostBuilder(b => "
        'b.UseSetting("Isbn:Url", "http://isbn")).CreateClient().GetAsync("/books");',
    )
    derived_host_dropped = hosted(
        "", LEAK, body='factory.WithWebHostBuilder(b => b.UseSetting("Isbn:Url", "http://isbn")); $GET'
    )
    derived_host_inherits = hosted(
        'builder.UseSetting("Isbn:Url", "http://isbn");',
        body='await factory.WithWebHostBuilder(_ => { }).CreateClient().GetAsync("/books");',
    )
    plain_factory_beside = hosted(
        'builder.UseSetting("Isbn:Url", "http://isbn");',
        LEAK,
        body='await new WebApplicationFactory<Program>().CreateClient().GetAsync("/books");',
    )
    subclass_calls_base = hosted(
        'builder.UseSetting("Isbn:Url", "http://isbn");',
        body='await new Sub().CreateClient().GetAsync("/books");',
        types="class Sub : LibraryFactory { "
        "protected override void ConfigureWebHost(IWebHostBuilder b) => base.ConfigureWebHost(b); }",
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
    one_of_two_clients = services("services.AddSingleton<IIsbn, FakeIsbn>();", LEAK, startup=FROM_KEY + NAMED)
    registered_again_with_a_fake = services("services.AddHttpClient<IIsbn, FakeIsbn>();")
    real_class_registered_again = services("services.RemoveAll<IIsbn>(); services.AddHttpClient<IIsbn, Isbn>();", LEAK)
    real_class_on_a_stub = services(
        f'services.AddSingleton<IIsbn>(new Isbn(new HttpClient(new Stub()) {{ BaseAddress = new("{LIVE}") }}));'
    )
    descriptor_found_then_removed = services(
        "var old = services.FirstOrDefault(d => d.ServiceType == typeof(IIsbn)); "
        "if (old != null) services.Remove(old); services.Add(ServiceDescriptor.Singleton<IIsbn, FakeIsbn>());"
    )
    removed_then_tried = services("services.RemoveAll<IIsbn>().TryAddSingleton<IIsbn, FakeIsbn>();")
    mock_in_a_property = services(
        "services.AddSingleton(Isbn.Object);", files=part("public Mock<IIsbn> Isbn { get; } = new();")
    )
    substitute_in_a_property = services(
        "services.AddScoped(_ => Isbn);", files=part("public IIsbn Isbn { get; } = Substitute.For<IIsbn>();")
    )
    mock_from_a_method = services(
        "services.AddSingleton(Fake());", files=part("static IIsbn Fake() => new FakeIsbn();")
    )
    cast_to_the_interface = services("services.AddSingleton((IIsbn)new FakeIsbn());")
    mock_itself = services("services.AddSingleton(new Mock<IIsbn>());", LEAK)
    keyed_fake = services('services.AddKeyedSingleton<IIsbn, FakeIsbn>("a");', LEAK)
    in_another_collection = hosted("new ServiceCollection().AddSingleton<IIsbn, FakeIsbn>();", LEAK)
    method_group = hosted(
        "builder.ConfigureServices(Fakes);",
        files=part(
            "static void Fakes(WebHostBuilderContext _, IServiceCollection s) => s.AddSingleton<IIsbn, FakeIsbn>();"
        ),
    )
    only_where_a_variable_is_set = hosted(
        'if (Environment.GetEnvironmentVariable("CI") == "true") builder.UseSetting("Isbn:Url", "http://isbn/");', "«K5»"
    )
    only_on_one_system = hosted('if (OperatingSystem.IsWindows()) builder.UseSetting("Isbn:Url", "http://isbn/");', "«K5»")
    but_for_a_debugger = hosted('if (!Debugger.IsAttached) builder.UseSetting("Isbn:Url", "http://isbn/");', "«K5»")
    on_every_system = hosted('builder.UseSetting("Isbn:Url", OperatingSystem.IsLinux() ? "http://a/" : "http://b/");')
    replaced_by_the_same_client = services(
        """services.AddTransient<IIsbn>(p =>
        new Isbn(p.GetRequiredService<IHttpClientFactory>().CreateClient(nameof(IIsbn))));""", "«K5»"
    )
    replaced_by_a_client_of_the_same_address = services(
        """services.AddSingleton<IIsbn>(p =>
        new Isbn(new HttpClient { BaseAddress = new Uri(p.GetRequiredService<IConfiguration>()["Isbn:Url"]!) }));""", "«K5»"
    )
    replaced_by_a_client_on_a_stub = services(
        f'services.AddSingleton<IIsbn>(_ => new Isbn(new HttpClient(new Stub()) {{ BaseAddress = new Uri("{LIVE}") }}));'
    )
    unless_a_variable_is_set = hosted(
        """var real = Environment.GetEnvironmentVariable("REAL");
        if (string.IsNullOrEmpty(real)) builder.UseSetting("Isbn:Url", "http://isbn/");"""
    )
    replaced_only_where_a_variable_is_set = services(
        """if (Environment.GetEnvironmentVariable("FAKES") is not null)
            services.ConfigureHttpClientDefaults(c => c.ConfigurePrimaryHttpMessageHandler(() => new Stub()));""",
        "«K5»",
    )
    callback_left_unset = services(
        "Extra?.Invoke(services);", LEAK, files=part("public Action<IServiceCollection>? Extra { get; set; }")
    )
    callback_set_by_the_test = services(
        "Extra?.Invoke(services);",
        files=part("public Action<IServiceCollection>? Extra { get; set; }"),
        body="await new LibraryFactory { "
        'Extra = s => s.AddSingleton<IIsbn, FakeIsbn>() }.CreateClient().GetAsync("/books");',
    )
    callbacks_in_a_list = services(
        "foreach (var extra in _extras) extra(services);",
        files=part(
            "readonly List<Action<IServiceCollection>> _extras = []; "
            "public LibraryFactory With(Action<IServiceCollection> a) { _extras.Add(a); return this; }"
        ),
        body="await new LibraryFactory().With(s => "
        's.AddSingleton<IIsbn, FakeIsbn>()).CreateClient().GetAsync("/books");',
    )
    settings_from_the_test = hosted(
        "builder.ConfigureAppConfiguration(c => c.AddInMemoryCollection(Values));",
        files=part("public Dictionary<string, string?> Values { get; } = [];"),
        body='var own = new LibraryFactory(); own.Values["Isbn:Url"] = "http://isbn"; '
        'await own.CreateClient().GetAsync("/books");',
    )
    mock_started_later = hosted(
        'builder.UseSetting("Isbn:Url", _mock.Url);',
        files={
            TESTS + "Part.cs": "namespace Library.Tests; public partial class LibraryFactory : IAsyncLifetime { "
            "WireMockServer _mock = null!; public async Task InitializeAsync() => _mock = WireMockServer.Start(); "
            "Task IAsyncLifetime.DisposeAsync() => Task.CompletedTask; }"
        },
    )
    host_configuration = hosted(
        "",
        files=part("""protected override IHost CreateHost(IHostBuilder b) => base.CreateHost(
        b.ConfigureHostConfiguration(c => c.AddInMemoryCollection([new("Isbn:Url", "http://isbn")])));"""),
    )
    configuration_indexer = hosted(
        'builder.ConfigureAppConfiguration((context, _) => context.Configuration["Isbn:Url"] = "http://isbn");'
    )
    command_line = hosted('builder.ConfigureAppConfiguration(c => c.AddCommandLine(["--Isbn:Url=http://isbn"]));')
    sources_cleared = hosted("builder.ConfigureAppConfiguration(c => c.Sources.Clear());")
    memory_beats_a_setting = hosted(
        f'builder.ConfigureAppConfiguration(c => c.AddInMemoryCollection([new("Isbn:Url", "{LIVE}")])); «K5»\n'
        'builder.UseSetting("Isbn:Url", "http://isbn");'
    )
    file_named_like_an_overlay = hosted(
        'builder.UseEnvironment("Test").ConfigureAppConfiguration((x, c) => '
        'c.AddJsonFile($"appsettings.{x.HostingEnvironment.EnvironmentName}.json"));',
        files={TESTS + "appsettings.Test.json": settings("http://isbn")},
    )
    environment_by_variable = hosted(
        'Environment.SetEnvironmentVariable("ASPNETCORE_ENVIRONMENT", "Testing");',
        files=overlay("Testing", "http://isbn"),
    )
    live_fallback_in_a_setting = hosted(
        f'builder.UseSetting("Isbn:Url", Environment.GetEnvironmentVariable("A") ?? "{LIVE}"); «K5»'
    )
    throwing_guard = services(
        "services.AddTransient<Guard>(); services.ConfigureHttpClientDefaults(b => b.AddHttpMessageHandler<Guard>());",
        types="""class Guard : DelegatingHandler {
        protected override Task<HttpResponseMessage> SendAsync(HttpRequestMessage r, CancellationToken t) =>
            r.RequestUri!.IsLoopback ? base.SendAsync(r, t) : throw new InvalidOperationException(); }""",
    )
    spy_over_all = services(
        "services.ConfigureHttpClientDefaults(b => b.AddHttpMessageHandler(() => new Spy()));", LEAK
    )
    handler_from_the_provider = services(
        "services.AddSingleton<Stub>(); services.AddHttpClient<IIsbn, "
        "Isbn>().ConfigurePrimaryHttpMessageHandler(p => p.GetRequiredService<Stub>());"
    )
    mocked_primary_handler = services(
        "services.AddHttpClient<IIsbn, Isbn>().ConfigurePrimaryHttpMessageHandler(() => "
        "new Mock<HttpMessageHandler>().Object);"
    )
    handler_under_the_class_name = services(
        "services.AddHttpClient<Isbn>().ConfigurePrimaryHttpMessageHandler(() => new Stub());", LEAK
    )
    handler_by_its_options = services(
        'services.Configure<HttpClientFactoryOptions>("isbn", o => o.HttpMessageHandlerBuilderActions.Add(b => '
        "b.PrimaryHandler = new Stub()));",
        startup=NAMED,
    )
    address_by_its_options = services(
        "services.PostConfigureAll<HttpClientFactoryOptions>(o => o.HttpClientActions.Add(c => "
        'c.BaseAddress = new("http://isbn")));'
    )
    address_by_defaults_loses = services(
        'services.ConfigureHttpClientDefaults(b => b.ConfigureHttpClient(c => c.BaseAddress = new("http://isbn")));',
        LEAK,
    )
    host_of_a_skipped_test = hosted(
        'builder.UseSetting("Isbn:Url", "http://isbn");',
        members='[Fact(Skip = "no")] public Task Old() => '
        'new WebApplicationFactory<Program>().CreateClient().GetAsync("/books");',
    )
    host_of_a_health_test = hosted(
        'builder.UseSetting("Isbn:Url", "http://isbn");',
        members='[Fact] public Task Up() => new WebApplicationFactory<Program>().CreateClient().GetAsync("/health");',
    )
    host_of_layer_2 = hosted(
        "", LEAK, body="factory.UseKestrel(); factory.StartServer(); $RUN Assert.True(result.Success);", microcks=True
    )
    real_client_given_to_the_host = services(
        f'services.AddSingleton<IIsbn>(new Isbn(new HttpClient {{ BaseAddress = new Uri("{LIVE}") }})); «K5»\n'
    )
    fake_by_a_factory_of_its_own_type = services("services.AddSingleton(_ => new FakeIsbn());", LEAK)
    fake_forwarded = services(
        "services.AddSingleton<FakeIsbn>(); services.AddSingleton<IIsbn>(p => p.GetRequiredService<FakeIsbn>());"
    )
    fake_from_a_parameter = services(
        "Use(services, new FakeIsbn());",
        files=part("static void Use(IServiceCollection s, IIsbn isbn) => s.AddSingleton(isbn);"),
    )
    fake_as_the_interface = services("services.AddSingleton(new FakeIsbn() as IIsbn);")
    substitute_in_a_local = services(
        'var isbn = Substitute.For<IIsbn>(); isbn.Find().Returns("a"); services.AddSingleton(isbn);'
    )
    mock_replaces_by_inference = services(
        "services.Replace(ServiceDescriptor.Scoped(_ => new Mock<IIsbn>(MockBehavior.Strict).Object));"
    )
    mock_of_a_class = services(
        "services.AddSingleton(Substitute.For<Isbn>(new HttpClient()));", startup=FROM_KEY.replace("IIsbn, ", "")
    )
    removed_in_a_loop = services(
        "foreach (var d in services.Where(d => d.ServiceType == typeof(IIsbn)).ToList()) services.Remove(d);"
    )
    another_descriptor_removed = services(
        "services.Remove(services.Single(d => d.ServiceType == typeof(DbContextOptions)));", LEAK
    )
    own_client_factory = services(
        "services.AddSingleton<IHttpClientFactory, Clients>();",
        types="class Clients : IHttpClientFactory { public HttpClient CreateClient(string name) => new(new Stub()); }",
    )
    named_by_a_shared_constant = services(
        "services.AddHttpClient(IsbnOptions.Section).ConfigurePrimaryHttpMessageHandler(() => new Stub());",
        startup=NAMED.replace('"isbn"', '"Isbn"'),
    )
    names_differ_by_case = services(
        'services.AddHttpClient("ISBN").ConfigurePrimaryHttpMessageHandler(() => new Stub());', LEAK, startup=NAMED
    )
    handler_in_a_property = services(
        "services.AddHttpClient<IIsbn, Isbn>().ConfigurePrimaryHttpMessageHandler(() => Handler);",
        files=part("internal Stub Handler { get; } = new();"),
    )
    handler_from_a_package = services(
        "services.AddHttpClient<IIsbn, Isbn>().ConfigurePrimaryHttpMessageHandler(() => new MockHttpMessageHandler());"
    )
    handler_derived_from_a_real_one = services(
        "services.AddHttpClient<IIsbn, Isbn>().ConfigurePrimaryHttpMessageHandler(() => new Lax());",
        LEAK,
        types="class Lax : HttpClientHandler { public Lax() { AllowAutoRedirect = false; } }",
    )
    real_handler_tuned = services(
        "services.AddHttpClient<IIsbn, Isbn>().ConfigurePrimaryHttpMessageHandler((h, _) => { });", LEAK
    )
    live_setting_beside_a_replacement = hosted(
        f"""builder.UseSetting("Isbn:Url", "{LIVE}"); «K5»
        builder.ConfigureServices(s => s.RemoveAll<TimeProvider>());"""
    )
    address_from_wiremock = services(
        "services.AddHttpClient<IIsbn, Isbn>(c => c.BaseAddress = new Uri(WireMockServer.Start().Url!));"
    )
    address_from_a_container = hosted(
        'builder.UseSetting("Isbn:Url", new UriBuilder("http", _c.Hostname, '
        "_c.GetMappedPublicPort(80)).Uri.ToString());",
        files=part("readonly IContainer _c = new ContainerBuilder().Build();"),
    )
    address_from_aspire = hosted(
        'builder.UseSetting("Isbn:Url", _app.GetEndpoint("isbn").AbsoluteUri);',
        files=part("DistributedApplication _app;"),
    )
    address_from_an_ensemble = hosted(
        'builder.UseSetting("Isbn:Url", _all.MicrocksContainer.GetRestMockEndpoint("Isbn", "1").ToString());',
        files=part("MicrocksContainerEnsemble _all;"),
    )
    address_emptied = hosted('builder.UseSetting("Isbn:Url", "");')
    underscores_are_not_a_key = hosted('builder.UseSetting("Isbn__Url", "http://isbn");', LEAK)
    variable_with_the_host_prefix = hosted(
        'Environment.SetEnvironmentVariable("ASPNETCORE_Isbn__Url", "http://isbn");', LEAK
    )
    override_only_on_a_flag = hosted(
        'if (Offline) builder.UseSetting("Isbn:Url", "http://isbn");',
        LEAK,
        files=part("public bool Offline { get; init; }"),
    )
    override_commented_out = hosted('// builder.UseSetting("Isbn:Url", "http://isbn");', LEAK)
    override_never_called = hosted(
        "", LEAK, files=part('void Fake(IWebHostBuilder b) => b.UseSetting("Isbn:Url", "http://isbn");')
    )
    virtual_hook_of_a_subclass = services(
        "More(services);",
        files=part("protected virtual void More(IServiceCollection s) { }"),
        types="class Sub : LibraryFactory { "
        "protected override void More(IServiceCollection s) => s.AddSingleton<IIsbn, FakeIsbn>(); }",
        body='await new Sub().CreateClient().GetAsync("/books");',
    )
    derived_host_in_the_constructor = Case(
        startup=FROM_KEY,
        service=CLIENT,
        settings=settings(),
        types="""public class T : IClassFixture<WebApplicationFactory<Program>> {
        readonly WebApplicationFactory<Program> _f;
        public T(WebApplicationFactory<Program> f) => _f = f.WithWebHostBuilder(b =>
        b.UseSetting("Isbn:Url", "http://isbn"));
        [Fact] public Task A() => _f.WithWebHostBuilder(_ => { }).CreateClient().GetAsync("/books"); }""",
    )
    json_stream = hosted(
        """var json = "{ \\"Isbn\\": { \\"Url\\": \\"http://isbn\\" } }";
        builder.ConfigureAppConfiguration(c => c.AddJsonStream(new MemoryStream(Encoding.UTF8.GetBytes(json))));""",
        "«K5 ? set up by code that has no source»",
    )
    settings_of_the_tests_by_the_same_name = hosted(
        "builder.ConfigureAppConfiguration(c => "
        'c.AddJsonFile(Path.Combine(Directory.GetCurrentDirectory(), "appsettings.json")));',
        files={TESTS + "appsettings.json": settings("http://isbn")},
    )
    live_setting_beside_data = hosted(
        f"""builder.ConfigureAppConfiguration(c => c.AddInMemoryCollection(new Dictionary<string, string?> {{
        ["Docs:Home"] = "https://docs.books.org",
        ["Isbn:Url"] = "{LIVE}" }})); «K5»"""
    )


def autofac(code, mark=""):
    return hosted(f"builder.ConfigureTestContainer<ContainerBuilder>(container => container.{code});", mark)


class OtherMeans(K5):
    autofac_type = autofac("RegisterType<FakeIsbn>().As<IIsbn>()")
    autofac_instance = autofac("RegisterInstance(Substitute.For<IIsbn>())")
    autofac_of_another_service = autofac("RegisterType<Stub>().As<IDisposable>()", LEAK)
    additional_handler = services(
        "services.AddHttpClient<IIsbn, Isbn>().ConfigureAdditionalHttpMessageHandlers((all, _) => all.Add(new Short()));",
        types="""class Short : DelegatingHandler { protected override Task<HttpResponseMessage> SendAsync(
            HttpRequestMessage request, CancellationToken token) => Task.FromResult(new HttpResponseMessage()); }""",
    )
    combined_key = hosted('builder.UseSetting(ConfigurationPath.Combine("Isbn", "Url"), "http://localhost");')
    key_delimiter = hosted('builder.UseSetting($"Isbn{ConfigurationPath.KeyDelimiter}Url", "http://localhost");')
    memory_source = hosted("""builder.ConfigureAppConfiguration((_, c) => c.Add(new MemoryConfigurationSource {
        InitialData = new Dictionary<string, string?> { ["Isbn:Url"] = "http://localhost" } }));""")
    settings_from_a_package = in_memory("Containers.Settings()", "«K5 ? set up by code that has no source»")
    extension_property = Case(
        "$GET",
        startup=f"if (builder.Environment.IsLive) {FROM_KEY}",
        service=CLIENT + "static class X { extension(IHostEnvironment e) { public bool IsLive => e.IsProduction(); } }",
        settings=settings(),
    )
