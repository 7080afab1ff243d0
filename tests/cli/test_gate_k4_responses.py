"""K4: which response a request stands for, which ones are judged, and what each needs."""

from tests.support.samples import CONTRACT, SERVICE, TESTS, Case, GateCases

FULL_TEST = "[Fact] public async Task Full() { $GET $OK $JSON $BODY }"


class K4(GateCases):
    gates = ("K4",)


def settled(code, members="", **slots):
    """`code` gets `response`, which passes only if it is seen to be the response that the full test asserts."""
    return Case(f"{code}\n$OK", members=f"{members}\n{FULL_TEST}", **slots)


def url(expression, before="", **slots):
    return settled(f"{before} var response = await _client.GetAsync({expression});", **slots)


def rows(attribute, members="", **slots):
    """The rows must be read as a 200 and a 404: the first is settled, and the second needs no more than its status."""
    return Case(
        "var response = await _client.SendAsync(new(new HttpMethod(verb), path));\n"
        "Assert.Equal(code, (int)response.StatusCode);",
        attribute=attribute,
        parameters="string verb, string path, int code",
        members=f"{members}\n{FULL_TEST}",
        **slots,
    )


def bare(route, code, missing="", send='GetAsync("/x")', **slots):
    """A test of the status alone, of a route that no contract declares."""
    test = f"var response = await _client.{send}; {missing and f'«K4 {missing}»'}\n"
    return Case(test + f"Assert.Equal({code}, (int)response.StatusCode);", routes=route, contract="", **slots)


def action(code, status, missing="", attribute="[ApiController]"):
    controller = f'{attribute} [Route("x")] public class XController : ControllerBase {{ [HttpGet] {code} }}'
    return bare(
        "app.MapControllers();", status, missing, startup="builder.Services.AddControllers();", service=controller
    )


class Urls(K4):
    relative = url('"books/7/"')
    upper_case_with_query = url('"/Books/7?fields=a/b#top"')
    absolute_local = url('"http://localhost/books/7"')
    verbatim = url('$@"/books/{Random.Shared.Next()}"')
    raw = url('$"""/books/{7}"""')
    format_clause = url('$"/books/{7:D3}"')
    concatenated = url('"/books" + "/" + Shelf.Books[0].Id')
    appended = url("path", 'var path = "/books"; path += "/7";')
    formatted = url('string.Format(CultureInfo.InvariantCulture, "/{1}/{0}", 7, "books")')
    joined = url('string.Join("/", "books", 7)')
    joined_by_character = url("""string.Join('/', new[] { "books", "7" })""")
    string_concat = url('string.Concat("/books/", 7.ToString())')
    replaced = url('"/books/{id}".Replace("{id}", 7.ToString())')
    trimmed = url("""$"{"/books/".TrimEnd('/')}/7" """)
    escaped = url('$"/books/{Uri.EscapeDataString("7")}"')
    built = url("new StringBuilder(\"/books\").Append('/').Append(7).ToString()")
    query_helpers = url('QueryHelpers.AddQueryString("/books/7", "a", "b")')
    query_string = url("""$"/books/7{QueryString.Create("a", "b")}" """)
    uri_on_base_address = url('new Uri(_client.BaseAddress!, "books/7")')
    base_address_interpolated = url('$"{_client.BaseAddress}books/7"')
    uri_builder = url('new UriBuilder { Path = "/books/7", Query = "a=b" }.Uri')
    name_of = url('$"/{nameof(Shelf.Books).ToLowerInvariant()}/7"')
    named_argument = url('cancellationToken: default, requestUri: "/books/7"')
    constant_of_the_service = url(
        "Routes.Books.One(7)",
        service="""public static class Routes { const string Root = "/";
            public static class Books { const string All = Root + "books";
            public static string One(int id) => $"{All}/{id}"; } }""",
    )
    static_import = url(
        "One",
        usings="using static Library.Tests.Paths;",
        types='static class Paths { public const string One = "/books/7"; }',
    )
    default_parameter = url(
        "Path()", members='static string Path(string root = "books", int id = 7) => $"/{root}/{id}";'
    )
    params_segments = url(
        'Path("books", "7")', members='static string Path(params string[] parts) => string.Join("/", parts);'
    )
    optional_query = url("Path(null)", members='string Path(string? q) => "/books/7" + (q is null ? "" : $"?q={q}");')
    delegate_field = url("Path(7)", members='static readonly Func<int, string> Path = id => $"/books/{id}";')
    dictionary = url(
        'Paths["one"]', members='static readonly Dictionary<string, string> Paths = new() { ["one"] = "/books/7" };'
    )
    record_member = url("new Page(7).Path", types='record Page(int Id) { public string Path => $"/books/{Id}"; }')
    switch_on_enum = url(
        "Path(Kind.One)",
        members="enum Kind { All, One } static string Path(Kind k) => k switch { "
        'Kind.All => "/books", _ => "/books/7" };',
    )
    prefix_in_base_address = settled(
        """var client = factory.CreateClient(new() { BaseAddress = new Uri("http://localhost/books/") });
        var response = await client.GetAsync("7");"""
    )
    rooted_path_drops_the_prefix = url('"/books/7"', '_client.BaseAddress = new Uri("http://localhost/api/");')
    message_initialiser = settled(
        """using var request = new HttpRequestMessage { RequestUri = new("/books/7", UriKind.Relative) };
        var response = await _client.SendAsync(request, HttpCompletionOption.ResponseHeadersRead);"""
    )
    message_changed_later = settled(
        """var request = new HttpRequestMessage(HttpMethod.Post, "/books/7"); request.Method = HttpMethod.Get;
        var response = _client.Send(request);"""
    )
    blocking = settled('var response = _client.GetAsync("/books/7").ConfigureAwait(false).GetAwaiter().GetResult();')
    awaited_later = settled(
        'var task = _client.GetAsync("/books/7"); await Task.WhenAll(task); var response = task.Result;'
    )
    request_builder = settled(
        'var response = await factory.Server.CreateRequest("/books/7").AddHeader("a", "b").GetAsync();'
    )
    earlier_location = settled(
        """var made = await _client.PostAsJsonAsync("/books", new { }); made.EnsureSuccessStatusCode();
        var response = await _client.GetAsync(made.Headers.Location);"""
    )
    id_from_an_earlier_body = settled(
        """var all = await _client.GetFromJsonAsync<Book[]>("/books");
        var response = await _client.GetAsync($"/books/{all![0].Id}");"""
    )
    servers_base_path = Case(
        'var response = await _client.GetAsync("/v2/covers"); «K4 header:ETag»\n$OK',
        routes='app.MapGet("/v2/covers", () => Results.Ok());',
        contract="""openapi: 3.0.3\ninfo: {title: Library, version: "2.1"}\nservers: [{url: "https://books.org/v2"}]
paths: {/covers: {get: {responses: {"200": {description: d, headers: {ETag: {required: true}}}}}}}""",
    )
    longer_route_is_another = Case(
        'var response = await _client.GetAsync("/books/1/cover"); «K4 content-type body header:ETag '
        "header:X-Edition»\n$OK",
        members=FULL_TEST,
    )
    literal_beats_parameter = Case(
        'var response = await _client.GetAsync("/books/latest"); «K4 content-type body»\n$OK',
        members=FULL_TEST,
        routes='books.MapGet("/latest", () => Results.Ok(Shelf.Books[0]));',
    )
    unresolved_but_full = Case('var response = await _client.GetAsync(File.ReadAllText("a")); $OK $JSON $BODY')


class Theories(K4):
    inline = rows('[Theory, InlineData("GET", "/books/7", 200), InlineData("DELETE", "/books/7", 404)]')
    test_cases = rows('[TestCase("GET", "/books/7", 200, TestName = "a")] [TestCase("DELETE", "/books/7", 404)]')
    data_rows = rows(
        '[DataTestMethod] [DataRow("GET", "/books/7", 200)] [DataRow("DELETE", "/books/7", 404)]',
        on_class="[TestClass]",
    )
    arguments = rows('[Test] [Arguments("GET", "/books/7", 200)] [Arguments("DELETE", "/books/7", 404)]')
    theory_data = rows(
        "[Theory, MemberData(nameof(Rows))]",
        'public static TheoryData<string, string, int> Rows => new() { { "GET", "/books/7", 200 }, { '
        '"DELETE", "/books/7", 404 } };',
    )
    theory_data_added = rows(
        '[Theory, MemberData("Rows")]',
        """public static TheoryData<string, string, int> Rows() { var rows = new TheoryData<string, string, int>();
            rows.Add("GET", "/books/7", 200); rows.Add("DELETE", "/books/7", 404); return rows; }""",
    )
    yielded = rows(
        "[Theory, MemberData(nameof(Rows))]",
        """public static IEnumerable<object[]> Rows() {
            yield return new object[] { "GET", "/books/7", 200 }; yield return ["DELETE", "/books/7", 404]; }""",
    )
    of_another_type = rows(
        "[Theory, MemberData(nameof(Data.Rows), MemberType = typeof(Data))]",
        types='class Data { public static List<object[]> Rows = [["GET", "/books/7", 200], ["DELETE", '
        '"/books/7", 404]]; }',
    )
    class_data = rows(
        "[Theory, ClassData(typeof(Data))]",
        types="""class Data : TheoryData<string, string, int> {
            public Data() { Add("GET", "/books/7", 200); Add("DELETE", "/books/7", 404); } }""",
    )
    class_data_enumerator = rows(
        "[Theory, ClassData(typeof(Data))]",
        types="""class Data : IEnumerable<object[]> { public IEnumerator<object[]> GetEnumerator() {
            yield return ["GET", "/books/7", 200]; yield return ["DELETE", "/books/7", 404]; }
            IEnumerator IEnumerable.GetEnumerator() => GetEnumerator(); }""",
    )
    case_source = rows(
        "[TestCaseSource(nameof(Rows))]",
        """static IEnumerable<TestCaseData> Rows() { yield return new TestCaseData("GET", "/books/7", 200).SetName("a");
            yield return new TestCaseData("DELETE", "/books/7", 404); }""",
    )
    dynamic_data = rows(
        "[TestMethod, DynamicData(nameof(Rows))]",
        'static IEnumerable<object[]> Rows => new[] { new object[] { "GET", "/books/7", 200 } };',
        on_class="[TestClass]",
    )
    method_data_source = rows(
        "[Test, MethodDataSource(nameof(Rows))]",
        "public static IEnumerable<(string, string, int)> Rows() => "
        '[("GET", "/books/7", 200), ("DELETE", "/books/7", 404)];',
    )
    skipped_row = rows('[Theory, InlineData("GET", "/books/7", 200), InlineData("GET", "/books", 200, Skip = "later")]')
    ignored_row = rows('[TestCase("GET", "/books/7", 200), TestCase("GET", "/books", 200, Ignore = "later")]')
    nunit_values = url("path", attribute="[Test]", parameters='[Values("/books/1", "/books/2")] string path')
    unknown_rows = url('$"/books/{id}"', attribute="[Theory, AutoData]", parameters="int id")
    one_row_falls_short = Case(
        'var response = await _client.GetAsync($"/books/{id}"); «K4 content-type body»\n'
        "Assert.Equal(code, response.StatusCode);\nif (code == HttpStatusCode.OK) { $JSON $BODY }",
        attribute="[Theory, InlineData(1, HttpStatusCode.OK), InlineData(9, HttpStatusCode.NotFound)]",
        parameters="int id, HttpStatusCode code",
    )
    loop_over_pairs = Case(
        """foreach (var (path, code) in new[] { ("/books/7", 204), ("/books/9", 404) })
            Assert.Equal(code, (int)(await _client.DeleteAsync(path)).StatusCode);"""
    )


class Subjects(K4):
    variable_reused = Case('$POST $CREATED\nresponse = await _client.GetAsync("/books/2"); $OK $JSON $BODY')
    reuse_does_not_lend = Case(
        '$GET $OK $JSON $BODY\nresponse = await _client.GetAsync("/books"); «K4 content-type body»\n$OK'
    )
    clean_up_with_success = Case(
        '$GET $OK $JSON $BODY (await _client.DeleteAsync("/books/1")).EnsureSuccessStatusCode();'
    )
    clean_up_in_finally = Case('try { $GET $OK $JSON $BODY } finally { await _client.DeleteAsync("/books/1"); }')
    last_request_when_none_is_asserted = Case(
        '$POST response.EnsureSuccessStatusCode();\nawait _client.GetAsync("/books"); «K4 status content-type body»'
    )
    from_json = Case(
        'var book = await _client.GetFromJsonAsync<Book>("/books/1"); «K4 status content-type»\n'
        "Assert.Equal(1, book!.Id);"
    )
    get_string = Case('Assert.Contains("E", await _client.GetStringAsync("/books/1")); «K4 status content-type»')
    from_json_adds_up = Case(
        'Assert.Equal(1, (await _client.GetFromJsonAsync<Book>("/books/1"))!.Id);',
        members="[Fact] public async Task Head() { $GET $OK $JSON }",
    )
    arranging_request_adds_up = Case(
        "$GET $OK",
        members="""[Fact] public async Task Deletes() { $GET $OK $JSON $BODY
            Assert.Equal(204, (int)(await _client.DeleteAsync("/books/1")).StatusCode); }""",
    )
    skipped_test_lends_nothing = Case(
        "$GET «K4 content-type body»\n$OK", members=FULL_TEST.replace("[Fact]", '[Fact(Skip = "later")]')
    )
    skipped_test_is_not_judged = Case("$POST", attribute='[Fact(Skip = "later")]', members=FULL_TEST)
    other_status_lends_nothing = Case("$MISS «K4 content-type body»\n$NOTFOUND", members=FULL_TEST)
    least_lacking_is_located = Case(
        "$GET «K4 also»\n$OK", members="[Fact] public async Task More() { $GET $OK $JSON } «K4 body»"
    )
    tie_goes_to_the_first_path = Case(
        "$GET «K4 also»\n$OK",
        files={
            TESTS + "ATests.cs": """namespace Library.Tests; public class ATests { [Fact] public async Task A() {
                var _client = new LibraryFactory().CreateClient(); $GET $JSON } } «K4 body»"""
        },
    )
    no_status_is_the_lowest_success = Case("$POST «K4 status content-type body header:Location»")
    no_status_on_a_204 = Case('(await _client.DeleteAsync("/books/1")).EnsureSuccessStatusCode(); «K4 status»')
    plain_error_is_not_settled_by_success = Case(
        "$MISS «K4 status content-type»\n"
        'Assert.Equal("x", (await response.Content.ReadFromJsonAsync<ProblemDetails>())!.Title);',
        members=FULL_TEST,
    )
    error_told_by_the_type_that_is_read = Case(
        "$MISS «K4 status content-type»\n"
        'Assert.Equal("x", (await response.Content.ReadFromJsonAsync<Complaint>())!.Message);',
        members=FULL_TEST + "record Complaint(string Message);",
    )
    status_of_the_exception = Case(
        """var error = await Assert.ThrowsAsync<HttpRequestException>(() =>
        _client.DeleteFromJsonAsync<Book>("/books/9"));
        Assert.Equal(HttpStatusCode.NotFound, error.StatusCode);"""
    )
    login_in_set_up = Case(
        types="""public class Tests : IAsyncLifetime {
        readonly HttpClient _client = new LibraryFactory().CreateClient();
            public async Task InitializeAsync() { var response = await _client.PostAsync("/tokens", null); $OK }
            public Task DisposeAsync() => _client.DeleteAsync("/books/1");
            [Fact] public async Task Reads() { $GET $OK $JSON $BODY } }"""
    )
    request_in_set_up = Case(
        types="""[TestFixture] public class Tests { HttpResponseMessage response;
            [OneTimeSetUp] public async Task Act() =>
            response = await new LibraryFactory().CreateClient().GetAsync("/books/1");
            [Test] public void Status() { $OK } [Test] public void Type() {
            $JSON } [Test] public async Task Body() { $BODY } }"""
    )
    parallel_requests = Case(
        """var responses = await Task.WhenAll(Enumerable.Range(1, 3).Select(id => _client.GetAsync($"/books/{id}")));
        foreach (var response in responses) { $OK $JSON $BODY }"""
    )
    collected_responses = Case(
        """var responses = new List<HttpResponseMessage>();
        for (var id = 0; id < 3; id++) responses.Add(await _client.DeleteAsync($"/books/{id}"));
        responses.Should().OnlyContain(r => r.StatusCode == HttpStatusCode.NoContent);"""
    )
    polled = Case(
        """HttpResponseMessage response;
        do { response = await _client.GetAsync("/books/1"); } while (!response.IsSuccessStatusCode);
        $OK $JSON $BODY"""
    )
    health_after_the_subject = Case(
        '$GET «K4 content-type body»\n$OK Assert.Equal("Healthy", await _client.GetStringAsync("/health"));'
    )
    split_over_lines = Case('var response = await _client\n.GetAsync( «K4 content-type body»\n"/books/1");\n$OK')
    allowed = Case("// contract-lens: allow K4 covered by hand\n$GET «K4 allowed»\n$OK")
    allowed_for_another_gate = Case("$GET // contract-lens: allow K5 no «K4 content-type body»\n$OK")
    allowance_in_a_string = Case('var s = "// contract-lens: allow K4 no";\n$GET «K4 content-type body»\n$OK')


class Bodies(K4):
    declared_without_content = Case('var response = await _client.DeleteAsync("/books/9"); $NOTFOUND')
    unauthorized = Case("$GET Assert.Equal(HttpStatusCode.Unauthorized, response.StatusCode);")
    too_many = Case("$GET Assert.Equal(StatusCodes.Status429TooManyRequests, (int)response.StatusCode);")
    not_modified = Case("$GET Assert.Equal(HttpStatusCode.NotModified, response.StatusCode);")
    redirect_by_its_other_name = Case("$GET Assert.Equal(HttpStatusCode.RedirectKeepVerb, response.StatusCode);")
    head = Case('var response = await _client.SendAsync(new(HttpMethod.Head, "/books/1")); $OK')
    asserted_empty = Case("$GET $OK $TEXT Assert.Empty(text);")
    asserted_empty_string = Case("$GET $OK $TEXT Assert.Equal(string.Empty, text);")
    asserted_empty_fluently = Case("$GET $OK $TEXT text.Should().BeNullOrEmpty();")
    asserted_empty_nunit = Case("$GET $OK $TEXT Assert.That(text, Is.Empty);")
    asserted_zero_length = Case("$GET $OK Assert.Equal(0, response.Content.Headers.ContentLength);")
    empty_list_is_a_body = Case(
        "$GET «K4 content-type»\n$OK Assert.Empty(await response.Content.ReadFromJsonAsync<int[]>());"
    )
    forbidden_with_content = Case(
        'var response = await _client.DeleteAsync("/books/1"); «K4 content-type body»\n'
        "Assert.Equal(403, (int)response.StatusCode);"
    )
    range_in_the_contract = Case(
        'var response = await _client.DeleteAsync("/books/1"); «K4 content-type body»\n'
        "Assert.Equal(401, (int)response.StatusCode);",
        contract=CONTRACT.replace('"403"', '"4XX"'),
    )
    ok_without_value = bare('app.MapGet("/x", () => TypedResults.Ok());', 200)
    void_handler = bare('app.MapGet("/x", async () => { await Task.Delay(1); });', 200)
    accepted_with_only_a_location = bare('app.MapGet("/x", () => Results.Accepted("/jobs/1"));', 202)
    plain_value = bare('app.MapGet("/x", () => Shelf.Books);', 200, "content-type body")
    bare_bad_request = bare('app.MapGet("/x", () => Results.BadRequest());', 400)
    bare_not_found = bare('app.MapGet("/x", () => Results.NotFound());', 404)
    not_found_with_value = bare('app.MapGet("/x", () => Results.NotFound("no"));', 404, "content-type body")
    unmatched = bare("", 404)
    unmatched_with_middleware = bare("app.UseStatusCodePages(); app.UseExceptionHandler();", 404, "content-type body")
    opaque_not_found = bare('app.MapGet("/x", (IMediator m) => m.Send(new object()));', 404)
    api_controller_not_found = action("public IActionResult Get() => NotFound();", 404, "content-type body")
    plain_controller_not_found = action("public IActionResult Get() => NotFound();", 404, attribute="")
    controller_ok = action("public IActionResult Get() { return Ok(); }", 200)
    controller_task = action("public async Task Get() { await Task.Yield(); }", 200)
    controller_value = action("public ActionResult<Book> Get() => Shelf.Books[0];", 200, "content-type body")


class Helpers(K4):
    extension_chain = Case(
        "$GET await response.Is(HttpStatusCode.OK).IsJson().Names();",
        types="""static class Checks {
            public static HttpResponseMessage Is(this HttpResponseMessage r, HttpStatusCode c) {
            r.StatusCode.ShouldBe(c); return r; }
            public static HttpResponseMessage IsJson(this HttpResponseMessage response) { $JSON return response; }
            public static async Task Names(this HttpResponseMessage response) { $BODY } }""",
    )
    extension_on_the_task = Case(
        'var book = await _client.GetAsync("/books/1").Expect<Book>(); Assert.Equal(1, book.Id);',
        types="""static class Checks { public static async Task<T> Expect<T>(this Task<HttpResponseMessage> sent) {
            using var response = await sent; $OK $JSON return (await response.Content.ReadFromJsonAsync<T>())!; } }""",
    )
    extension_block = Case(
        "$GET response.IsFine(); $BODY",
        types="static class Checks { extension(HttpResponseMessage response) { public void IsFine() { $OK $JSON } } }",
    )
    tuple_result = Case(
        'var (code, type, text) = await Get(); code.ShouldBe(200); type.ShouldBe("a/b"); text.ShouldContain("E");',
        members="""async Task<(int, string?, string)> Get() { $GET $TEXT
            return ((int)response.StatusCode, response.Content.Headers.ContentType?.MediaType, text); }""",
    )
    record_result = Case(
        'var got = await Get(); got.Code.ShouldBe(HttpStatusCode.OK); got.Type.ShouldBe("a/b"); '
        "got.Value.Id.ShouldBe(1);",
        members="""record Reply<T>(HttpStatusCode Code, string Type, T Value);
            async Task<Reply<Book>> Get() { $GET $READ return new(response.StatusCode,
            response.Content.Headers.ContentType!.MediaType!, book!); }""",
    )
    given_when_then = Case(
        "await When(); Then(); $BODY",
        members='HttpResponseMessage response; async Task When() => response = await _client.GetAsync("/books/1");\n'
        "void Then() { $OK $JSON }",
    )
    callback = Case(
        "await Get<Book>(book => Assert.Equal(1, book.Id));",
        members="async Task Get<T>(Action<T>? check = null) { "
        "$GET $OK $JSON check?.Invoke(await response.Content.ReadFromJsonAsync<T>()); }",
    )
    callback_left_out = Case(
        "await Get<Book>(); «K4 body»",
        members="async Task Get<T>(Action<T>? check = null) { "
        "$GET $OK $JSON check?.Invoke(await response.Content.ReadFromJsonAsync<T>()); }",
    )
    flag_switches_a_check_off = Case(
        "$GET «K4 content-type»\nawait Check(response, json: false);",
        members="static async Task Check(HttpResponseMessage response, bool json = true) { $OK if (json) { "
        "$JSON } $BODY }",
    )
    optional_expectation_left_out = Case(
        "$GET «K4 body»\nawait Check(response);",
        members="""static async Task Check(HttpResponseMessage response, string? part = null) { $OK $JSON $TEXT
            if (!string.IsNullOrEmpty(part)) Assert.Contains(part, text); }""",
    )
    overload_by_type = Case(
        "$GET «K4 content-type body»\nCheck(response, HttpStatusCode.OK);",
        members="""static async void Check(HttpResponseMessage response, string type) { $JSON $BODY }
            static void Check(HttpResponseMessage response, HttpStatusCode code) =>
            Assert.Equal(code, response.StatusCode);""",
    )
    predicate_asserted = Case(
        "$GET Assert.True(IsFine(response)); $BODY",
        members="static bool IsFine(HttpResponseMessage r) => "
        '(int)r.StatusCode == 200 && r.Content.Headers.ContentType!.MediaType == "a/b";',
    )
    predicate_dropped = Case(
        "$GET «K4 status»\nIsFine(response); $JSON $BODY",
        members="static bool IsFine(HttpResponseMessage r) => (int)r.StatusCode == 200;",
    )
    named_like_an_assertion = Case(
        "$GET «K4 status content-type body»\nresponse.ShouldBeOk();",
        types="static class Checks { public static void ShouldBeOk(this HttpResponseMessage r) => "
        "Console.WriteLine(r); }",
    )
    own_require = Case(
        "$GET Require((int)response.StatusCode == 200); $JSON $BODY",
        members="static void Require(bool holds) { if (holds) return; throw new Exception(); }",
    )
    template_method = Case(
        types="""public abstract class Resource { protected abstract string Path { get; }
            protected virtual Task Check(HttpResponseMessage response) => Task.CompletedTask;
            [Fact] public async Task Reads() {
            var response = await new LibraryFactory().CreateClient().GetAsync(Path); $OK await Check(response); } }
            public class One : Resource { protected override string Path => "/books/1";
            protected override async Task Check(HttpResponseMessage response) { $JSON $BODY } }"""
    )
    through_an_interface = Case(
        "$GET await _checks.Run(response);",
        members="readonly IChecks _checks = new Checks();",
        types="""interface IChecks { Task Run(HttpResponseMessage r); }
            class Checks : IChecks { public async Task Run(HttpResponseMessage response) { $OK $JSON $BODY } }""",
    )
    fluent_builder = Case(
        'await new Call(_client).To("/books/1").Expect(200).Run(); «K4 content-type body»',
        types="""class Call(HttpClient client) { string _path = ""; int _code;
            public Call To(string path) { _path = path; return this; } public Call Expect(int code) { _code = code;
            return this; }
            public async Task Run() => Assert.Equal(_code, (int)(await client.GetAsync(_path)).StatusCode); }""",
    )
    located_in_the_test = Case(
        "var response = await Get(); «K4 content-type body»\n$OK",
        members='Task<HttpResponseMessage> Get() => _client.GetAsync("/books/1");',
    )
    recursive_retry = Case(
        "var response = await Get(3); $OK $JSON $BODY",
        members="async Task<HttpResponseMessage> Get(int left) { "
        "$GET return response.IsSuccessStatusCode || left == 0 ? response : await Get(left - 1); }",
    )
    mutual_recursion = Case(
        "$GET «K4 content-type body»\nPing(response);",
        members="void Ping(HttpResponseMessage response) { $OK Pong(response); "
        "Pong(response); } void Pong(HttpResponseMessage r) { Ping(r); Ping(r); }",
    )
    recursive_walk = Case(
        "$GET $OK $JSON $TEXT Walk(JsonDocument.Parse(text).RootElement);",
        members="""static void Walk(JsonElement e) {
        if (e.ValueKind == JsonValueKind.Object) foreach (var p in e.EnumerateObject()) Walk(p.Value);
            else Assert.NotEqual(JsonValueKind.Null, e.ValueKind); }""",
    )
    forty_deep = Case(
        "$GET await Step0(response);",
        members="".join(f"Task Step{n}(HttpResponseMessage r) => Step{n + 1}(r);\n" for n in range(40))
        + "async Task Step40(HttpResponseMessage response) { $OK $JSON $BODY }",
    )
    fan_out_past_the_limit_is_no_defect = Case(
        "Seed0(); $GET $OK $JSON $BODY",
        members="".join(f"void Seed{n}() {{ {f'Seed{n + 1}(); ' * 4}}} " for n in range(16))
        + "void Seed16() { } «K4 ? fan out too far»",
    )
    many_branches = Case(
        "$GET "
        + "".join(f"if (DateTime.Now.Second == {n}) Console.WriteLine({n});\n" for n in range(60))
        + "$OK $JSON $BODY"
    )
    unknown_method = Case("$GET $OK Vendor.Checks.Conforms(response); «K4 ? handed to Conforms»")
    unknown_extension = Case("$GET $OK await response.MatchesSchemaAsync(); «K4 ? handed to MatchesSchemaAsync»")
    unknown_inside_a_helper = Case(
        "$GET $OK Check(response);",
        members="void Check(HttpResponseMessage r) => Vendor.Conforms(r); «K4 ? handed to Conforms»",
    )
    unknown_but_full = Case("$GET $OK $JSON $BODY Vendor.Checks.Conforms(response);")
    unknown_excuses_one_response = Case(
        "$GET $OK Vendor.Conforms(response);",
        members="[Fact] public async Task Other() { $MISS $NOTFOUND } «K4 content-type body»",
    )
    unknown_without_the_response = Case("Vendor.Reset(); $GET «K4 content-type body»\n$OK")
    logger_is_known = Case(
        '$GET «K4 content-type body»\n$OK _log.LogInformation("{R}", response); '
        "TestContext.Out.WriteLine(JsonSerializer.Serialize(response));",
        members="readonly ILogger _log = NullLogger.Instance;",
    )
    ardalis_not_found = Case('await _client.DeleteAndEnsureNotFoundAsync("/books/9");')
    ardalis_deserialise = Case(
        'var book = await _client.GetAndDeserializeAsync<Book>("/books/1"); «K4 status content-type»\n'
        "book.Id.ShouldBe(1);"
    )
    alba = Case(
        """await using var host = await AlbaHost.For<Program>();
        var result = await host.Scenario(s => { s.Get.Url("/books/1"); s.StatusCodeShouldBeOk();
        s.ContentTypeShouldBe("a/b"); });
        result.ReadAsJson<Book>()!.Id.ShouldBe(1);"""
    )
    http_context = Case(
        """var context = await factory.Server.SendAsync(c => { c.Request.Method = "DELETE";
        c.Request.Path = "/books/1"; });
        Assert.Equal(204, context.Response.StatusCode);"""
    )
    refit = Case(
        """var reply = await RestService.For<IBooks>(_client).One(1); «K4 content-type»
        Assert.Equal(HttpStatusCode.OK, reply.StatusCode); Assert.Equal(1, reply.Content!.Id);""",
        types='public interface IBooks { [Get("/books/{id}")] Task<ApiResponse<Book>> One(int id); }',
    )


def broken(body, **slots):
    return Case(body, not_compiled="it has a syntax error", **slots)


class SyntaxErrors(K4):
    in_another_method = broken("$GET $OK $JSON $BODY", members="void Draft() { var x = ; }")
    in_another_file = broken("$GET «K4 content-type body»\n$OK", files={TESTS + "Draft.cs": "class Draft { void M( {"})
    in_the_service = broken(
        "$GET $OK $JSON $BODY", files={SERVICE + "Draft.cs": "<<<<<<< HEAD\nclass Draft {\n=======\n"}
    )
    in_the_assertion = broken(
        "",
        types="""public class T { [Fact] public async Task Reads() { var _client = new LibraryFactory().CreateClient(); \
        $GET $OK $JSON Assert.Equal("Emma", (await response.Content. ; } } «K4 ? does not parse»""",
    )
    in_the_helper = broken(
        "$GET Check(response);",
        members="void Check(HttpResponseMessage response) { $OK Assert.Equal(, response.; } «K4 ? does not parse»",
    )


class SetByHand(GateCases):
    gates = ("K4",)
    a_completed_task_is_no_body = Case(
        'Assert.Equal(HttpStatusCode.Conflict, (await _client.GetAsync("/lock")).StatusCode);',
        routes='app.MapGet("/lock", (HttpResponse reply) => { reply.StatusCode = 409; return Task.CompletedTask; });',
    )
