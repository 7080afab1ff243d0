"""K5: live hosts that a provider test names, and addresses that are only data."""

from tests.support.samples import (
    CLIENT,
    LEAK,
    LIVE,
    STUB,
    TESTS,
    Case,
    GateCases,
    settings,
)


class K5(GateCases):
    gates = ("K5",)


def names(code, types="", **slots):
    return Case(f"$GET\n{code}", service=CLIENT, types=f"{STUB}\n{types}", **slots)


def calls(address, mark=""):
    return names(f'await new HttpClient().GetAsync("{address}"); {mark}')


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
    message_initialiser = names(
        f'var m = new HttpRequestMessage {{ RequestUri = new("{LIVE}") }}; «K5»\nawait _client.SendAsync(m);'
    )
    in_process_absolute = names(f'await _client.GetAsync("{LIVE}books"); «K5»')
    get_string = names(f'using HttpClient http = new(); await http.GetStringAsync(new Uri("{LIVE}")); «K5»')
    static_client = names(
        'await Http.GetAsync("a");',
        members=f'static HttpClient Http {{ get; }} = new() {{ BaseAddress = new("{LIVE}") }}; «K5»',
    )
    uri_builder = names('await new HttpClient().GetAsync(new UriBuilder("https", "isbn.books.org").Uri); «K5»')
    formatted = names(
        'var host = "isbn.books.org"; «K5»\nawait new HttpClient().GetAsync(string.Format("https://{0}/a", host));'
    )
    run_time_path = names(f'await new HttpClient().GetAsync($"{LIVE}{{Guid.NewGuid()}}"); «K5»')
    run_time_subdomain = names('await new HttpClient().GetAsync($"https://{Guid.NewGuid()}.books.org/"); «K5»')
    one_defect_a_literal = names(
        "await new HttpClient().GetAsync(Live); await new HttpClient().DeleteAsync(Live + 1);",
        members=f'const string Live = "{LIVE}"; «K5»',
    )
    theory_row = names(
        "await new HttpClient().GetAsync(address);",
        attribute=f'[Theory, InlineData("http://localhost")]\n[InlineData("{LIVE}")] «K5»',
        parameters="string address",
    )
    either_branch = names(
        f'var a = OperatingSystem.IsLinux() ? "http://localhost"\n: "{LIVE}"; «K5»\nawait new HttpClient().GetAsync(a);'
    )
    fallback_of_the_environment = names(
        f'await new HttpClient().GetAsync(Environment.GetEnvironmentVariable("A") ?? "{LIVE}"); «K5»'
    )
    environment = names('await new HttpClient().GetAsync(Environment.GetEnvironmentVariable("A") + "/a"); «K5 ? from the environment»')
    swallowed_call_still_leaks = names(f'try {{ await new HttpClient().GetAsync("{LIVE}"); }} catch {{ }} «K5»')
    real_handler = names(f'await new HttpClient(new SocketsHttpHandler()).GetAsync("{LIVE}"); «K5»')
    spy_over_real_handler = names(
        f'await new HttpClient(new Spy {{ InnerHandler = new HttpClientHandler() }}).GetAsync("{LIVE}"); «K5»'
    )
    client_of_the_service_factory = names(
        f'await factory.Services.GetRequiredService<IHttpClientFactory>().CreateClient().GetAsync("{LIVE}"); «K5»'
    )
    fixture_set_up = names(
        "",
        files={
            TESTS + "Life.cs": f"""namespace Library.Tests; public partial class LibraryFactory : IAsyncLifetime {{
            Task IAsyncLifetime.DisposeAsync() => Task.CompletedTask;
            public Task InitializeAsync() => new HttpClient().GetAsync("{LIVE}"); }} «K5»"""
        },
    )
    tear_down = Case(
        types=f"""public class Tests {{ [Test] public Task Reads() =>
        new LibraryFactory().CreateClient().GetAsync("/books");
            [TearDown] public Task Clean() => new HttpClient().DeleteAsync("{LIVE}"); }} «K5»"""
    )
    allowed_on_its_line = names(
        f'await new HttpClient().GetAsync("{LIVE}"); // contract-lens: allow K5 sandbox «K5 allowed»'
    )
    other_live_host_from_configuration = names(
        'var config = new ConfigurationBuilder().AddJsonFile("e2e.json").Build(); '
        'await new HttpClient().GetAsync(config["Isbn:Url"]);',
        files={TESTS + "e2e.json": settings(LIVE, LEAK)},
    )
    base_address_from_a_constant = Case(
        "_client.BaseAddress = new Uri(Sub.Live); $GET",
        types=f'class Sub : LibraryFactory {{ public const string Live = "{LIVE}"; }} «K5»',
    )
    through_a_record = names(
        "await new HttpClient().GetAsync(Isbn.At);",
        members=f'record Site(Uri At); static readonly Site Isbn = new(new("{LIVE}")); «K5»',
    )
    default_of_a_parameter = names(
        "await Ping();", members=f'Task Ping(string at = "{LIVE}") => new HttpClient().GetAsync(at); «K5»'
    )
    default_overridden = names(
        'await Ping("http://isbn");', members=f'Task Ping(string at = "{LIVE}") => new HttpClient().GetAsync(at);'
    )
    member_data = names(
        "await new HttpClient().GetAsync(address);",
        attribute="[Theory, MemberData(nameof(Rows))]",
        parameters="string address",
        members=f'public static TheoryData<string> Rows => ["{LIVE}"]; «K5»',
    )
    host_in_two_parts = names(
        'await new HttpClient().GetAsync("https://isbn" + Domain); «K5 or»',
        members='const string Domain = ".books.org"; «K5 or»',
    )
    suffix_makes_it_local = names(
        'await new HttpClient().GetAsync("https://isbn.books" + Domain);', members='const string Domain = ".test";'
    )
    uri_builder_members = names(
        'await new HttpClient().GetAsync(new UriBuilder { Scheme = "https", Host = "isbn.books.org" }.Uri); «K5»'
    )
    absolute_beats_a_local_base = names(
        f'await new HttpClient {{ BaseAddress = new("http://isbn") }}.GetAsync("{LIVE}"); «K5»'
    )
    refit_by_address = names(
        f'await RestService.For<IFind>("{LIVE}").Find(); «K5»', types='interface IFind { [Get("/find")] Task Find(); }'
    )
    typed_client_of_the_service = names(
        f'await new Isbn(new HttpClient {{ BaseAddress = new("{LIVE}") }}).Find(); «K5»'
    )
    constant_of_the_service = Case(
        "$GET await new HttpClient().GetAsync(Hosts.Isbn);",
        service=f'public static class Hosts {{ public const string Isbn = "{LIVE}"; }} «K5»',
    )
    not_awaited = names(f'_ = Task.Run(() => new HttpClient().GetAsync("{LIVE}")); «K5»')
    in_a_catch = names(f'try {{ $OK }} catch {{ await new HttpClient().GetAsync("{LIVE}"); throw; }} «K5»')
    in_dispose = Case(
        types=f"""public class T : IDisposable {{
        [Fact] public Task A() => new LibraryFactory().CreateClient().GetAsync("/books");
        public void Dispose() => new HttpClient().DeleteAsync("{LIVE}").Wait(); }} «K5»"""
    )
    in_a_collection_fixture = Case(
        types=f"""public class Seed {{ public Seed() => new HttpClient().GetAsync("{LIVE}").Wait(); }} «K5»
        [CollectionDefinition("a")] public class All : ICollectionFixture<Seed>;
        [Collection("a")] public class T {{
        [Fact] public Task A() => new LibraryFactory().CreateClient().GetAsync("/books"); }}"""
    )
    in_a_fixture_that_is_not_injected = Case(
        types=f"""public class Seed {{ public Seed() => new HttpClient().GetAsync("{LIVE}").Wait(); }} «K5»
        public class T : IClassFixture<Seed> {{
        [Fact] public Task A() => new LibraryFactory().CreateClient().GetAsync("/books"); }}"""
    )
    in_the_disposal_of_a_fixture = Case(
        types=f"""public class Seed : IAsyncDisposable {{
        public async ValueTask DisposeAsync() => await new HttpClient().DeleteAsync("{LIVE}"); }} «K5»
        public class T(Seed seed) : IClassFixture<Seed> {{
        [Fact] public Task A() => new LibraryFactory().CreateClient().GetAsync("/books"); }}"""
    )
    in_a_set_up_fixture = Case(
        types=f"""[SetUpFixture] public class All {{
        [OneTimeSetUp] public Task Seed() => new HttpClient().GetAsync("{LIVE}"); }} «K5»
        public class T {{ [Test] public Task A() => new LibraryFactory().CreateClient().GetAsync("/books"); }}"""
    )
    in_a_disposed_helper = names(
        "using var seed = new Seed();",
        types="class Seed : IDisposable { "
        f'public void Dispose() => new HttpClient().DeleteAsync("{LIVE}").Wait(); }} «K5»',
    )
    client_that_only_the_tests_register = names(
        "", host=f'builder.ConfigureServices(s => s.AddHttpClient("a", c => c.BaseAddress = new("{LIVE}"))); «K5»'
    )


class Data(K5):
    request_body = names(f'await _client.PostAsJsonAsync("/books", new {{ Url = "{LIVE}" }});')
    string_as_body = names(f'await _client.PostAsJsonAsync("/books", "{LIVE}");')
    query_value = names(f'await _client.GetAsync($"/books?next={{"{LIVE}"}}");')
    headers = names(
        f'_client.DefaultRequestHeaders.Referrer = new Uri("{LIVE}"); '
        f'_client.DefaultRequestHeaders.Add("Origin", "{LIVE}");'
    )
    expectation = names(f'response.Headers.Location.Should().Be(new Uri("{LIVE}"));')
    model_with_base_address = names(
        f'var site = new Site {{ BaseAddress = new Uri("{LIVE}") }};', types="class Site { public Uri BaseAddress; }"
    )
    cache_get = names(f'await factory.Services.GetRequiredService<IDistributedCache>().GetAsync("{LIVE}");')
    token_issuer = names(f'new JwtSecurityToken(issuer: "{LIVE}", claims: [new Claim("{LIVE}role", "a")]);')
    unused_constant = names("", members=f'const string Docs = "{LIVE}";')
    helper_not_called = names("", members=f'Task Seed() => new HttpClient().GetAsync("{LIVE}");')
    skipped_test = names(
        "", members=f'[Fact(Skip = "no")] public async Task Old() {{ $GET await new HttpClient().GetAsync("{LIVE}"); }}'
    )
    stub_handler = names(f'await new HttpClient(new Stub()) {{ BaseAddress = new Uri("{LIVE}") }}.GetAsync("a");')
    mocked_handler = names(
        f'var handler = new Mock<HttpMessageHandler>(); await new HttpClient(handler.Object).GetAsync("{LIVE}");'
    )
    mock_http = names(
        f'var mock = new MockHttpMessageHandler(); mock.When("{LIVE}*"); await mock.ToHttpClient().GetAsync("{LIVE}");'
    )
    client_options = names(
        f'factory.ClientOptions.BaseAddress = new Uri("{LIVE}"); await factory.CreateClient().GetAsync("/books");'
    )
    default_client = names(f'await factory.CreateDefaultClient(new Uri("{LIVE}")).GetAsync("/books");')
    wiremock = names('using var mock = WireMockServer.Start(); await new HttpClient().GetAsync($"{mock.Urls[0]}/a");')
    container = names(
        "var c = new ContainerBuilder().Build(); "
        'await new HttpClient().GetAsync($"http://{c.Hostname}:{c.GetMappedPublicPort(80)}");'
    )
    setting_that_is_no_downstream = names(
        "", host='builder.UseSetting("Cors:AllowedOrigins:0", "https://app.books.org");'
    )
    issuer_setting = names("", host='builder.UseSetting("Jwt:Issuer", "https://login.books.org");')
    connection_string = names("", host='builder.UseSetting("ConnectionStrings:Db", "Host=db.books.org");')
    no_provider_test = Case(f'await new HttpClient().GetAsync("{LIVE}");', expect={"K5": "skipped"})
    sibling_test_is_no_provider_test = names(
        "", members=f'[Fact] public Task Smoke() => new HttpClient().GetAsync("{LIVE}");'
    )
    set_up_fixture_of_another_namespace = names(
        "",
        files={
            TESTS + "Smoke.cs": f"""namespace Smoke;
        [SetUpFixture] public class All {{
        [OneTimeSetUp] public Task Seed() => new HttpClient().GetAsync("{LIVE}"); }}"""
        },
    )
    stubbed_client_that_the_tests_register = names(
        "",
        host=f"""builder.ConfigureServices(s => s.AddHttpClient("a", c => c.BaseAddress = new("{LIVE}"))
        .ConfigurePrimaryHttpMessageHandler(() => new Stub()));""",
    )
    message_given_to_a_stub = names(
        f'await new HttpMessageInvoker(new Stub()).SendAsync(new(HttpMethod.Get, "{LIVE}"), default);'
    )
    spy_over_a_stub = names(f'await new HttpClient(new Spy {{ InnerHandler = new Stub() }}).GetAsync("{LIVE}");')
    message_never_sent = names(
        f'var request = new HttpRequestMessage(HttpMethod.Get, "{LIVE}"); Assert.NotNull(request);'
    )
    path_of_a_live_uri = names(f'await _client.GetAsync(new Uri("{LIVE}books").PathAndQuery);')
    prefix_stripped = names(f'await _client.GetAsync("{LIVE}books".Replace("{LIVE}", "/"));')
    host_header = names('_client.DefaultRequestHeaders.Host = "api.books.org"; await _client.GetAsync("/books");')
    relative_with_a_dot = names('await _client.GetAsync("v1.0/books");')
    local_base_then_relative = names(
        'await new HttpClient { BaseAddress = new("http://localhost:1") }.GetAsync("books.org/a");'
    )
    remote_artifact_of_a_mock = names(f'new MicrocksBuilder().WithMainRemoteArtifacts("{LIVE}api.yaml").Build();')
