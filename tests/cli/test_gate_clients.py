"""Clients that libraries put around the in-process one, and containers that hand them to a test."""

from tests.support.samples import LIVE, SERVICE, TESTS, Case, GateCases, project, suite_project


class Judged(GateCases):
    gates = ("K1", "K4", "K5")


def flurl(code):
    return Case(f"var api = new FlurlClient(_client);\n{code}")


class Flurl(Judged):
    status_only = flurl("""var response = await api.Request("books", 1).GetAsync(); «K4 content-type body»
        Assert.Equal(200, response.StatusCode);""")
    full = flurl("""var response = await api.Request("/books").AppendPathSegment(1).WithHeader("a", "b").GetAsync();
        Assert.Equal(200, response.StatusCode); Assert.Equal("a/b", response.Headers.FirstOrDefault("Content-Type"));
        Assert.Equal(1, (await response.GetJsonAsync<Book>()).Id);""")
    through_the_message = flurl("""var response = (await api.Request("books/1").GetAsync()).ResponseMessage;
        $OK $JSON $BODY""")
    typed_body = flurl('Assert.Equal(1, (await api.Request("books/1").GetJsonAsync<Book>()).Id); «K4 status content-type»')
    received = flurl("""var book = await api.Request("books").PostJsonAsync(new { }).ReceiveJson<Book>(); \
«K4 status content-type header:Location»
        Assert.Equal(2, book.Id);""")
    verb_as_an_argument = flurl('Assert.Equal(204, (await api.Request("books/1").SendAsync(HttpMethod.Delete)).StatusCode);')
    exception = flurl("""
        var error = await Assert.ThrowsAsync<FlurlHttpException>(() => api.Request("books/9").GetAsync()); «K4 content-type»
        Assert.Equal(404, error.StatusCode); Assert.Equal("No", (await error.GetResponseJsonAsync<ProblemDetails>()).Title);""")
    url_with_a_client = flurl('Assert.Equal(204, (await "books".AppendPathSegment(1).WithClient(api).DeleteAsync()).StatusCode);')
    target_typed = Case(
        'Assert.Equal(204, (await Api.Request("books/1").DeleteAsync()).StatusCode);',
        members="FlurlClient Api => new(factory.CreateClient());",
    )
    live_url = Case(f'$GET $OK $JSON $BODY\nawait "{LIVE}".AppendPathSegment("find").GetStringAsync(); «K5»')


def rest_sharp(code, client="new RestClient(_client)"):
    return Case(f"var api = {client};\n{code}")


class RestSharp(Judged):
    status_only = rest_sharp("""var response = await api.ExecuteAsync(new RestRequest("books/1")); «K4 content-type body»
        $OK""")
    full = rest_sharp("""var request = new RestRequest("/books/{id}", Method.Get).AddUrlSegment("id", 1);
        var response = await api.ExecuteAsync<Book>(request);
        $OK Assert.Equal("a/b", response.ContentType); Assert.Equal(1, response.Data!.Id);""")
    posted = rest_sharp("""var request = new RestRequest("books") { Method = Method.Post };
        request.AddJsonBody(new { }); var response = api.Execute(request);
        $CREATED Assert.Equal("a/b", response.ContentType); Assert.Contains("Emma", response.Content);
        Assert.NotNull(response.Headers!.Single(header => header.Name == "Location").Value);""")
    verb_in_the_name = rest_sharp("""var response = await api.ExecuteDeleteAsync(new RestRequest("books/1"));
        Assert.Equal(HttpStatusCode.NoContent, response.StatusCode);""")
    typed_body = rest_sharp('Assert.Equal(1, (await api.GetJsonAsync<Book>("books/1"))!.Id); «K4 status content-type»')
    handler_in_its_options = rest_sharp(
        'var response = await api.ExecuteGetAsync(new RestRequest("1")); «K4 content-type body»\n$OK',
        'new RestClient(new RestClientOptions("http://localhost/books") '
        "{ ConfigureMessageHandler = _ => factory.Server.CreateHandler() })",
    )
    live_address = Case(f'$GET $OK $JSON $BODY\nawait new RestClient("{LIVE}").GetAsync(new RestRequest("a")); «K5»')


class FluentRest(Judged):
    full = Case("""var response = await new FluentClient(_client).GetAsync(b => b.AppendPath("books").AppendPath(1));
        $OK $JSON Assert.Equal(1, (await response.DeserializeAsync<Book>()).Id);""")
    on_the_client = Case("""
        var book = await _client.GetAsync<Book>(b => b.AppendPaths("books", "1").QueryString("a", 1)); «K4 status content-type»
        Assert.Equal(1, book.Id);""")
    builder_of_the_repository = Case(
        """var request = new HttpRequestMessage(HttpMethod.Get, _client.BaseAddress);
        new Remover(request).Remove().AppendPath("books/1");
        Assert.Equal(HttpStatusCode.NoContent, (await new FluentClient(_client).SendAsync(request)).StatusCode);""",
        types="""class Remover(HttpRequestMessage request) : PostBuilder<Remover>(request) {
            public Remover Remove() { RequestMessage.Method = HttpMethod.Delete; return this; } }""",
    )


KIOTA = """
public class Api : BaseRequestBuilder {
    public Api(IRequestAdapter adapter) : base(adapter, "{+baseurl}", new Dictionary<string, object>()) {
        if (string.IsNullOrEmpty(RequestAdapter.BaseUrl)) { RequestAdapter.BaseUrl = "https://api.books.org"; } }
    public BooksBuilder Books { get => new BooksBuilder(PathParameters, RequestAdapter); } }
public class BooksBuilder : BaseRequestBuilder {
    public BooksBuilder(Dictionary<string, object> parameters, IRequestAdapter adapter)
        : base(adapter, "{+baseurl}/books{?page*}", parameters) { }
    public BookBuilder this[int position] { get { return new BookBuilder(PathParameters, RequestAdapter); } } }
public class BookBuilder : BaseRequestBuilder {
    public BookBuilder(Dictionary<string, object> parameters, IRequestAdapter adapter)
        : base(adapter, "{+baseurl}/books/{id}{?fields}", parameters) { }
    public async Task<Title?> GetAsync() {
        var request = new RequestInformation(Method.GET, UrlTemplate, PathParameters);
        request.Configure<DefaultQueryParameters>(null); request.Headers.TryAdd("Accept", "application/json");
        return await RequestAdapter.SendAsync<Title>(request, _ => new Title(), default, default).ConfigureAwait(false); } }
public class Title : IParsable { public int Id { get; set; } public void Serialize(ISerializationWriter writer) { }
    public IDictionary<string, Action<IParseNode>> GetFieldDeserializers() => new Dictionary<string, Action<IParseNode>>(); }
public class Trouble : ApiException { public string? Title { get; set; } }"""


def kiota(code, **slots):
    adapter = "new HttpClientRequestAdapter(new AnonymousAuthenticationProvider(), httpClient: _client)"
    return Case(f"var api = new Api({adapter});\n{code}", types=KIOTA, **slots)


class Kiota(Judged):
    body_only = kiota("Assert.Equal(1, (await api.Books[1].GetAsync())!.Id); «K4 status content-type»")
    adds_up = kiota(
        "Assert.Equal(1, (await api.Books[1].GetAsync())!.Id);",
        members="[Fact] public async Task Head() { $GET $OK $JSON }",
    )
    error_model = kiota("""
        var error = await Assert.ThrowsAsync<Trouble>(() => api.Books[9].GetAsync()); «K4 content-type»
        Assert.Equal(404, error.ResponseStatusCode); Assert.Equal("No", error.Title);""")


GENERATED = """
public interface IBooks { Task<Book> OneAsync(int id); }
public partial class Books(string baseUrl, HttpClient http) : IBooks {
    public async Task<Book> OneAsync(int id) {
        var url = new System.Text.StringBuilder();
        if (!string.IsNullOrEmpty(baseUrl)) url.Append(baseUrl);
        url.Append("books/"); url.Append(id);
        using var request = new HttpRequestMessage();
        request.Method = new HttpMethod("GET"); request.RequestUri = new Uri(url.ToString(), UriKind.RelativeOrAbsolute);
        var response = await http.SendAsync(request);
        var status = (int)response.StatusCode;
        if (status == 200) { return JsonSerializer.Deserialize<Book>(await response.Content.ReadAsStringAsync())!; }
        else { throw new BooksException(status); } } }
public class BooksException(int status) : Exception { public int StatusCode { get; } = status; }"""


def injected(attribute, types, parameters="IBooks books"):
    return Case(
        types=f"""public class T {{ [Theory, {attribute}] public async Task Reads({parameters}) {{
            Assert.Equal(1, (await books.OneAsync(1)).Id); «K4 content-type»
        }} }}\n{GENERATED}\n{types}"""
    )


def customization(code):
    return f"public class Hosted : ICustomization {{ public void Customize(IFixture fixture) {{ {code} }} }}"


OWN_ATTRIBUTE = "public class HostedDataAttribute() : AutoDataAttribute(() => new Fixture().Customize(new Hosted()));"
CLIENT = "new LibraryFactory().CreateClient()"


class Containers(Judged):
    injected_instance = injected(
        "HostedData", OWN_ATTRIBUTE + customization(f'fixture.Inject<IBooks>(new Books("", {CLIENT}));')
    )
    registered_lambda = injected(
        "HostedData", OWN_ATTRIBUTE + customization(f'fixture.Register<IBooks>(() => new Books("", {CLIENT}));')
    )
    made_of_an_injected_client = injected(
        "HostedData", OWN_ATTRIBUTE + customization(f'fixture.Inject({CLIENT}); fixture.Inject<string>("");'), "Books books"
    )
    attribute_of_a_package = injected(
        "CustomAutoData(typeof(Hosted))",
        customization("""fixture.Customize<LibraryFactory>(composer => composer.FromFactory(() => {
            var factory = new LibraryFactory(); var client = factory.CreateClient();
            var services = new ServiceCollection();
            services.AddTransient<IBooks, Books>(provider =>
                ActivatorUtilities.CreateInstance<Books>(provider, client, client.BaseAddress!.ToString()));
            fixture.Inject(services.BuildServiceProvider().GetRequiredService<IBooks>());
            return factory; }));"""),
        "LibraryFactory factory, IBooks books",
    )
    typed_client_on_the_test_server = Case(
        """var services = new ServiceCollection();
        services.AddHttpClient<Shelves>().ConfigurePrimaryHttpMessageHandler(() => factory.Server.CreateHandler());
        var response = await services.BuildServiceProvider().GetRequiredService<Shelves>().One(); $OK $JSON $BODY""",
        types='class Shelves(HttpClient http) { public Task<HttpResponseMessage> One() => http.GetAsync("/books/1"); }',
    )
    lazy_of_a_value = Case(
        'var response = await Guest.Value.GetAsync("/books/1"); «K4 body»\n$OK $JSON',
        members="Lazy<HttpClient> Guest => new(factory.CreateClient());",
    )
    lazy_of_a_method = Case(
        'var response = await new Lazy<HttpClient>(Make, true).Value.GetAsync("/books/1"); $OK $JSON $BODY',
        members="HttpClient Make() => factory.CreateClient();",
    )


def unseen(types, reason="which has no source here"):
    files = {TESTS + "LibraryFactory.cs": ""}
    return Case(types=f"{types} «K1 ? {reason}»", files=files, expect={"K4": "inconclusive", "K5": "inconclusive"})


class Packages(Judged):
    fixture = unseen("public class T(Story<Program> story) { [Fact] public Task Reads() => story.When(Get()); }")
    base_class = unseen('public class T : Scenarios<Program> { [Fact] public Task Reads() => Expect("/books", 200); }')
    static_class = unseen("public class T { [Fact] public void Reads() => Story<Program>.Start().Run(); }")
    static_method = unseen("public class T { [Fact] public void Reads() => Story.Of<Program>().Run(); }")
    member_of_the_base = unseen('public class T : Scenarios<Program> { [Fact] public Task Reads() => Api.Expect("/books"); }')
    request_by_the_factory = unseen(
        'public class T(WebApplicationFactory<Program> f) { [Fact] public Task Reads() => f.AcmeGet("/books"); }'
    )
    inherited_client = unseen(
        'public class T : Hosted { [Fact] public Task Reads() => Client.GetAsync("/books/1"); }', "where the client"
    )
    source_of_a_package = Case(
        types="""public class T : Hosted { [Fact] public async Task Reads() {
            var response = await Client.GetAsync("/books/1"); «K1 ? where the client»
            $OK } }""",
        files={
            TESTS + "LibraryFactory.cs": "",
            TESTS + "Library.Tests.csproj": suite_project().replace("Microsoft.AspNetCore.Mvc.Testing", "Acme.Sources"),
        },
        expect={"K4": "inconclusive", "K5": "inconclusive"},
    )
    logger_is_no_host = Case(
        types="public class T { [Fact] public void Logs() => Mock.Of<ILogger<Program>>().LogDebug(null); }",
        files={SERVICE + "Library.Api.csproj": project("Microsoft.NET.Sdk.Web").replace("\n", " «K1»\n", 1)},
        expect={"K4": "skipped", "K5": "skipped"},
    )

    def test_names_tests_that_run_out_of_process(self):
        source = """public class Outside { [Fact] public async Task Reads() {
            var builder = await DistributedApplicationTestingBuilder.CreateAsync<Projects.AppHost>();
            var app = await builder.BuildAsync(); await app.CreateHttpClient("api").GetAsync("/books"); } }"""
        aspire = suite_project('<PackageReference Include="Aspire.Hosting.Testing" Version="9.0.0" />')
        files = {TESTS + "LibraryFactory.cs": "", TESTS + "Library.Tests.csproj": aspire}
        self.lay_out(Case(types=source, files=files))
        [defect] = self.lens_json("check")["defects"]
        self.assertRegex(defect["description"], r"Outside\.Reads \(.*BookTests\.cs:\d+\) run out of process")


VALIDATOR = """static class Contract { public static Task AssertAsync(HttpResponseMessage response, string operation) =>
    ContractValidator.AssertAsync(response, operation, "library.yaml"); }
static class ContractValidator {
    public static async Task AssertAsync(HttpResponseMessage response, string operation, string path) { %s } }"""
CHECKS = VALIDATOR % "Schemas.Load(path).Check(operation, response);"
COVER = 'var response = await _client.GetAsync("/books/1/cover");'


class Validated(Judged):
    body_and_headers = Case(f'{COVER} $OK $JSON await Contract.AssertAsync(response, "");', types=CHECKS)
    not_the_status = Case('$GET «K4 status content-type»\nawait Contract.AssertAsync(response, "");', types=CHECKS)
    never_awaited = Case('$GET «K4 body»\n$OK $JSON Contract.AssertAsync(response, "");', types=CHECKS)
    emptied = Case('$GET «K4 body»\n$OK $JSON await Contract.AssertAsync(response, "");', types=VALIDATOR % "")
    extension_of_a_task_hides_nothing = Case(
        '$GET $OK $BODY response.Content.Headers.ContentType!.MediaType.ShouldBe("a/b");',
        types="static class Later { public static async Task ShouldBe(this Task<string> task, string expected) "
        "{ (await task).ShouldBe(expected); } }",
    )


class Delegates(Judged):
    made_by_a_method_group = Case(
        'var response = await new Lazy<HttpClient>(factory.CreateClient).Value.GetAsync("/books/1"); $OK «K4 content-type body»'
    )
    a_verb_that_the_service_lacks_is_not_the_one_picked = Case(
        """var response = Random.Shared.Next() > 0 ? await _client.PutAsync("/books/1", null) : await _client.GetAsync("/books/1"); «K4 body»
        $OK $JSON"""
    )
    a_generated_clients_empty_hooks = Case(
        "await new Generated(_client).Find(); «K4 content-type body»",
        types="""public partial class Generated(HttpClient http) {
            partial void Prepare(HttpClient client); partial void Process(HttpResponseMessage response);
            public async Task Find() { Prepare(http); var response = await http.GetAsync("/books/1"); Process(response);
                if ((int)response.StatusCode != 200) throw new InvalidOperationException(); } }""",
    )
    a_url_built_around_an_id_of_a_response = Case(
        """var book = await _client.GetFromJsonAsync<Book>("/books/1");
        var url = new StringBuilder(); url.Append("books/"); url.Append(Uri.EscapeDataString(book.Title));
        var response = await _client.GetAsync(url.Append("/cover").ToString()); $OK $BODY «K4 content-type header:ETag header:X-Edition»"""
    )
    sent_by_a_method_group = Case(
        'Func<string, Task<HttpResponseMessage>> get = _client.GetAsync; var response = await get("/books/1"); $OK «K4 content-type body»'
    )


class RefitInterfaces(Judged):
    BOOKS = 'public interface IReads { [Get("/books/{id}")] Task<Book> Find(int id); } public interface IBooks : IReads;'
    inherited = Case("Assert.Equal(1, (await RestService.For<IBooks>(_client).Find(1)).Id); «K4 status content-type»", types=BOOKS)
    over_the_servers_handler_as_a_method_group = Case(
        """var services = new ServiceCollection();
        services.AddRefitClient<IBooks>().ConfigurePrimaryHttpMessageHandler(factory.Server.CreateHandler);
        Assert.Equal(1, (await services.BuildServiceProvider().GetRequiredService<IBooks>().Find(1)).Id); «K4 status content-type»""",
        types=BOOKS,
    )
    a_problem_is_thrown_for_its_content_type = Case(
        """var error = await Assert.ThrowsAsync<ValidationApiException>(() => RestService.For<IBooks>(_client).Find(9));
        Assert.Equal(HttpStatusCode.NotFound, error.StatusCode); Assert.Equal("No", error.Content!.Title);""",
        types=BOOKS,
    )


class WithoutSource(GateCases):
    """The request cannot be read, which is no reason to say that there is none."""

    gates = ("K4",)
    UNREAD = {"K1": "inconclusive"}
    indexed = Case("await new AcmeClient(_client).Books[1].GetAsync(); «K4 ? sent by GetAsync»")
    in_options = Case("await new AcmeClient(new AcmeOptions { Http = _client }).FindAsync(1); «K4 ? sent by FindAsync»")
    over_the_handler = Case("await new AcmeClient(factory.Server.CreateHandler()).FindAsync(1); «K4 ? sent by FindAsync»")
    a_fixture_given_the_type = Case('await new AcmeFixture(typeof(Program)).Get("/books"); «K4 ? its host is a AcmeFixture»', expect=UNREAD)
    a_builder_given_the_type = Case('await new AcmeTestBuilder().For<Program>().Get("/books"); «K4 ? its host is a»', expect=UNREAD)
