"""K5: addresses that a service gives after it has registered a client, and settings that it reads too early."""

from tests.support.samples import CLIENT, LIVE, SERVICE, STUB, Case, GateCases, project, reference, settings, typed

FULL = "$GET $OK $JSON $BODY"
TYPED = "builder.Services.AddHttpClient<IFeed, Feed>();"
PLAIN = "builder.Services.AddHttpClient(); builder.Services.AddScoped<IFeed, Feed>();"
NAMED = 'builder.Services.AddHttpClient("feed"); builder.Services.AddScoped<IFeed, Feed>();'
SHARES = f'class Rates(IHttpClientFactory f) {{ public Task Read() => f.CreateClient("shared").GetAsync("{LIVE}"); }}'


def feed(parameters, code, startup, **slots):
    service = f"public interface IFeed; public class Feed({parameters}) : IFeed {{\n{code}\n}}"
    return Case(FULL, startup=startup, service=service, types=STUB.split("class FakeIsbn")[0], **slots)


def from_factory(mark, startup=NAMED, **slots):
    code = f"""public Task<string> Read() {{ var client = clients.CreateClient("feed");
        client.BaseAddress = new Uri("{LIVE}"); {mark}
        return client.GetStringAsync("news"); }}"""
    return feed("IHttpClientFactory clients", code, startup, **slots)


def in_a_library(startup, code):
    files = {
        SERVICE + "Library.Api.csproj": project("Microsoft.NET.Sdk.Web", reference("src/Money/")),
        "src/Money/Money.csproj": project(),
        "src/Money/Rates.cs": code,
    }
    return Case(FULL, startup=startup, files=files)


def in_tests(code):
    return f"builder.ConfigureTestServices(services => {{ {code} }});"


class Requests(GateCases):
    gates = ("K5",)
    literal = feed("HttpClient http", f'public Task Read() => http.GetAsync("{LIVE}news"); «K5»', TYPED)
    message_in_a_private_helper = feed(
        "HttpClient http",
        f"""const string Root = "{LIVE}"; «K5»
        public Task Read(int id) => Send($"{{Root}}news/{{id}}");
        Task Send(string url) => http.SendAsync(new HttpRequestMessage(HttpMethod.Get, url));""",
        TYPED,
    )
    setting = feed(
        "HttpClient http, IConfiguration settings",
        'public Task Read() => http.GetAsync(settings["Isbn:Url"] + "news");',
        TYPED,
        settings=settings(mark="«K5»"),
    )
    setting_overridden = feed(
        "HttpClient http, IConfiguration settings",
        'public Task Read() => http.GetAsync(settings["Isbn:Url"] + "news");',
        TYPED,
        settings=settings(),
        host='builder.UseSetting("Isbn:Url", "http://isbn/");',
    )
    base_address_does_not_redirect_it = feed(
        "HttpClient http",
        f'public Task Read() => http.GetAsync("{LIVE}news"); «K5»',
        TYPED,
        host=in_tests('services.AddHttpClient<IFeed, Feed>(c => c.BaseAddress = new Uri("http://feed"));'),
    )
    handler_replaced = feed(
        "HttpClient http",
        f'public Task Read() => http.GetAsync("{LIVE}news");',
        TYPED,
        host=in_tests("services.AddHttpClient<IFeed, Feed>().ConfigurePrimaryHttpMessageHandler(() => new Stub());"),
    )
    url_that_is_data = feed("HttpClient http", f'public Task Read() => http.PostAsJsonAsync("a", "{LIVE}");', TYPED)
    url_from_its_caller = feed("HttpClient http", "public Task Read(string url) => http.GetAsync(url);", TYPED)
    set_on_a_named_client = from_factory("«K5»")
    set_on_a_default_client = from_factory("«K5»", PLAIN)
    its_user_replaced = from_factory("", host=in_tests("services.AddSingleton(Mock.Of<IFeed>());"))
    its_handler_replaced = from_factory(
        "", host=in_tests('services.AddHttpClient("feed").ConfigurePrimaryHttpMessageHandler(() => new Stub());')
    )
    set_in_a_constructor = Case(
        FULL,
        startup="builder.Services.AddHttpClient(); builder.Services.AddHostedService<Poller>();",
        service=f"""public class Poller : BackgroundService {{ readonly HttpClient _http;
            protected override Task ExecuteAsync(CancellationToken token) => Task.CompletedTask;
            public Poller(IHttpClientFactory clients) {{ _http = clients.CreateClient();
            _http.BaseAddress = new("{LIVE}"); }} }} «K5»""",
    )
    named_by_a_class_of_a_library = in_a_library(
        "builder.Services.AddHttpClient(Rates.Client); builder.Services.AddScoped<Rates>();",
        f"""public class Rates(IHttpClientFactory f) {{ public const string Client = "r";
            public Task Read() => f.CreateClient(Client).GetAsync("{LIVE}"); }} «K5»""",
    )
    shared_with_a_class_of_a_library = in_a_library(
        'builder.Services.AddHttpClient("shared"); builder.Services.AddScoped<Rates>();', SHARES + " «K5»"
    )
    class_of_a_library_that_is_not_registered = in_a_library('builder.Services.AddHttpClient("shared");', SHARES)
    path_joined_to_an_address_with_no_slash = feed(
        "IHttpClientFactory clients",
        """public Task Read() { var client = clients.CreateClient("feed");
            client.BaseAddress = new Uri("http://localhost");
            return client.GetAsync(client.BaseAddress + "news.xml"); }""",
        NAMED,
    )
    switched_off_by_an_enum = Case(
        FULL,
        startup=f"""if (builder.Configuration.GetSection("Feed").Get<Choice>()!.Kind == Kind.Real)
            builder.Services.AddHttpClient("feed", c => c.BaseAddress = new Uri("{LIVE}"));""",
        service="public enum Kind { Real, Dummy } public class Choice { public Kind Kind { get; set; } }",
        settings='{"Feed": {"Kind": "dummy"}}',
    )
    named_in_a_handler = Case(
        FULL,
        startup="builder.Services.AddHttpClient();",
        routes=f'app.MapGet("/news", (IHttpClientFactory f) => f.CreateClient().GetStringAsync("{LIVE}")); «K5»',
    )
    factory_in_a_parameter_object = Case(
        FULL,
        startup="builder.Services.AddHttpClient();",
        service="public record Needs(IHttpClientFactory Clients);",
        routes=f'app.MapGet("/news", ([AsParameters] Needs n) => n.Clients.CreateClient().GetStringAsync("{LIVE}")); «K5»',
    )
    set_by_a_class_of_options = Case(
        FULL,
        startup="""builder.Services.AddHttpClient("feed");
            builder.Services.AddSingleton<IConfigureOptions<HttpClientFactoryOptions>, FeedSetUp>();""",
        service=f"""public class FeedSetUp : IConfigureNamedOptions<HttpClientFactoryOptions> {{
            public void Configure(HttpClientFactoryOptions options) {{ }}
            public void Configure(string? name, HttpClientFactoryOptions options) {{
                if (name == "feed") options.HttpClientActions.Add(c => c.BaseAddress = new Uri("{LIVE}")); «K5»
            }} }}""",
    )


IN_MEMORY = 'AddInMemoryCollection(new Dictionary<string, string?> { ["Isbn:Url"] = "http://isbn/" })'
LATE = f"builder.ConfigureAppConfiguration((_, configuration) => configuration.{IN_MEMORY});"
EARLY = typed("url", 'var url = builder.Configuration["Isbn:Url"]!;')


def timed(startup, host, mark=""):
    return Case(FULL, startup=startup, host=host, service=CLIENT, settings=settings(mark=mark))


class Timing(GateCases):
    gates = ("K5",)
    read_before_build = timed(EARLY, LATE, "«K5»")
    bound_before_build = timed(
        typed("isbn.Url", 'var isbn = builder.Configuration.GetSection("Isbn").Get<IsbnOptions>()!;'), LATE, "«K5»"
    )
    read_when_the_client_is_made = timed(typed('builder.Configuration["Isbn:Url"]!'), LATE)
    section_taken_before_build = timed(typed('isbn["Url"]!', 'var isbn = builder.Configuration.GetSection("Isbn");'), LATE)
    host_setting_comes_in_time = timed(EARLY, 'builder.UseSetting("Isbn:Url", "http://isbn/");')
    host_configuration_comes_in_time = timed(
        EARLY, f"builder.UseConfiguration(new ConfigurationBuilder().{IN_MEMORY}.Build());"
    )

    def test_says_that_the_override_comes_too_late(self):
        self.lay_out(timed(EARLY, LATE))
        [defect] = self.lens_json("check")["defects"]
        self.assertIn("reads it before Build()", defect["suggestion"])
