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
    environment = names('await new HttpClient().GetAsync(Environment.GetEnvironmentVariable("A") + "/a"); «K5 ?»')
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
