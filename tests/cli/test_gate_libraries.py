"""Clients and assertions of libraries that wrap the in-process client, and rarer forms of the common ones."""

from tests.support.samples import Case, GateCases


class K4(GateCases):
    gates = ("K1", "K4")


def scenario(code, missing="", after="", **slots):
    mark = missing and f"«K4 {missing}»"
    host = "await using var host = await AlbaHost.For<Program>();"
    return Case(f"{host}\nvar result = await host.Scenario(s => {{ {code} }}); {mark}\n{after}", **slots)


class Alba(K4):
    status_only = scenario('s.Get.Url("/books/1"); s.StatusCodeShouldBe(200);', "content-type body")
    implied_status = scenario('s.Get.Url("/books/1"); s.ContentTypeShouldBe("a/b"); s.ContentShouldContain("E");')
    ignored_status = scenario(
        's.Get.Url("/books/1"); s.IgnoreStatusCode(); s.ContentTypeShouldBe("a/b"); s.ContentShouldBe("E");', "status"
    )
    no_content = scenario('s.Delete.Url("/books/1"); s.StatusCodeShouldBe(HttpStatusCode.NoContent);')
    posted = scenario(
        """s.Post.Json(new { }).ToUrl("/books"); s.StatusCodeShouldBe(201);
        s.Header("Location").ShouldHaveOneNonNullValue(); s.Header("content-type").SingleValueShouldEqual("a/b");""",
        after="(await result.ReadAsJsonAsync<Book>())!.Id.ShouldBe(2);",
    )
    context = scenario(
        's.Get.Url("/books/1");',
        after='result.Context.Response.ContentType.ShouldBe("a/b"); result.ReadAsText().ShouldContain("E");',
    )
    get_as_json = Case(
        """
        var host = await AlbaHost.For<Program>();
        (await host.GetAsJson<Book>("/books/1"))!.Id.ShouldBe(1);
        """,
        members="[Fact] public async Task Head() { $GET $OK $JSON }",
    )


ENDPOINT = """
public record Ask(int Id);
public class Loan : Endpoint<Ask, Book> {
    public override void Configure() { Get("/loans/{id}"); }
    public override Task HandleAsync(Ask ask, CancellationToken token) => Send.OkAsync(Shelf.Books[0]);
}"""


def fast(code, members=""):
    return Case(
        startup="builder.Services.AddFastEndpoints();",
        routes="app.UseFastEndpoints();",
        service=ENDPOINT,
        types=f"""public class App : AppFixture<Program> {{
            public HttpClient Admin {{ get; private set; }} = null!;
            protected override ValueTask SetupAsync() {{ Admin = CreateClient(c => {{ }}); return default; }} }}
        public class T(App app) : TestBase<App> {{ [Fact] public async Task Reads() {{\n{code} }}\n{members} }}""",
    )


class FastEndpoints(K4):
    deconstructed = fast("""
        var (response, book) = await app.Client.GETAsync<Loan, Ask, Book>(new(1));
        $OK $JSON book.Id.ShouldBe(1);""")
    members = fast("""
        var reply = await app.Admin.GETAsync<Loan, Ask, Book>(new(1)); «K4 content-type»
        reply.Response.StatusCode.ShouldBe(HttpStatusCode.OK); reply.Result.Id.ShouldBe(1);""")
    without_a_response_type = fast("""
        var response = await app.Client.GETAsync<Loan, Ask>(new(1)); «K4 content-type body»
        $OK""")
    adds_up_with_a_url = fast(
        "var (_, book) = await app.Client.GETAsync<Loan, Ask, Book>(new(1)); book.Id.ShouldBe(1);",
        '[Fact] public async Task Head() { var response = await app.Client.GetAsync("/loans/1"); $OK $JSON }',
    )
    by_url = fast("""
        var (response, book) = await app.Client.GETAsync<Ask, Book>("/books/1", new(1)); «K4 status»
        response.IsSuccessStatusCode.ShouldBeTrue(); $JSON book.Id.ShouldBe(1);""")


def refit(code):
    return Case(
        "var books = RestService.For<IBooks>(_client);\n" + code,
        types="""public interface IBooks {
            [Get("/books/{id}")] Task<Book> One(int id);
            [Get("/books/{id}")] Task<HttpResponseMessage> Raw(int id);
            [Post("/books")] Task<IApiResponse<Book>> Add([Body] Book book);
            [Delete("/books/{id}")] Task Remove(int id); }""",
    )


class Refit(K4):
    body_only = refit("Assert.Equal(1, (await books.One(1)).Id); «K4 status content-type»")
    raw = refit("var response = await books.Raw(1); $OK $JSON $BODY")
    api_response = refit("""
        var response = await books.Add(Shelf.Books[0]); $CREATED Assert.NotNull(response.Headers.Location);
        Assert.Equal("a/b", response.ContentHeaders!.ContentType!.MediaType); Assert.Equal(2, response.Content!.Id);""")
    exception = refit("""
        var error = await Assert.ThrowsAsync<ApiException>(() => books.Remove(9));
        Assert.Equal(HttpStatusCode.NotFound, error.StatusCode);""")


class Ardalis(K4):
    no_content = Case('await _client.DeleteAndEnsureNoContentAsync("/books/1");')
    unauthorized = Case('await _client.GetAndEnsureUnauthorizedAsync("/books/1");')
    not_found_problem = Case('await _client.GetAndEnsureNotFoundAsync("/books/9"); «K4 content-type body»')
    returns_the_response = Case(
        'var response = await _client.GetAndEnsureNotFoundAsync("/books/9"); $PROBLEM\n'
        "(await response.Content.ReadFromJsonAsync<ProblemDetails>())!.Status.ShouldBe(404);"
    )
    substring = Case('await _client.GetAndEnsureSubstringAsync("/books/1", "Emma"); «K4 status content-type»')
    on_the_response = Case('var response = await _client.DeleteAsync("/books/9"); response.EnsureNotFound();')


class Exceptions(K4):
    shouldly = Case("""
        var error = await Should.ThrowAsync<HttpRequestException>(() => _client.DeleteFromJsonAsync<Book>("/books/9"));
        error.StatusCode.ShouldBe(HttpStatusCode.NotFound);""")
    fluent = Case("""
        var act = () => _client.DeleteFromJsonAsync<Book>("/books/9");
        (await act.Should().ThrowAsync<HttpRequestException>()).Which.StatusCode.Should()
        .Be(HttpStatusCode.NotFound);""")
    fluent_where = Case("""
        Func<Task> act = async () => await _client.DeleteFromJsonAsync<Book>("/books/9");
        await act.Should().ThrowAsync<HttpRequestException>().Where(e => e.StatusCode == HttpStatusCode.NotFound);""")
    of_ensure = Case("""
        var response = await _client.DeleteAsync("/books/9");
        var error = Assert.Throws<HttpRequestException>(() => response.EnsureSuccessStatusCode());
        Assert.Equal(HttpStatusCode.NotFound, error.StatusCode);""")
    unpinned_error = Case("$MISS «K4 status content-type body»\nAssert.False(response.IsSuccessStatusCode);")


def full(code, **slots):
    return Case(f"$GET $READ\n{code}", **slots)


class Styles(K4):
    xunit_multiple = full("Assert.Multiple(() => { $OK }, () => { $JSON }, () => Assert.Equal(1, book!.Id));")
    nunit_multiple_async = full("await Assert.MultipleAsync(async () => { $OK $JSON $BODY });")
    nunit_that_async = full(
        '$OK $JSON await Assert.ThatAsync(() => response.Content.ReadAsStringAsync(), Does.Contain("E"));'
    )
    nunit_delegate = full("$OK $JSON Assert.That(() => book!.Id, Is.EqualTo(1).After(10));")
    nunit_not_null_and = full('$OK $JSON Assert.That(book, Is.Not.Null.And.Property("Id").EqualTo(1));')
    nunit_expected_result = Case(
        types="""public class T { [TestCase(1, ExpectedResult = HttpStatusCode.NoContent)]
        public async Task<HttpStatusCode> Deletes(int id) =>
            (await new LibraryFactory().CreateClient().DeleteAsync($"/books/{id}")).StatusCode; }"""
    )
    nunit_returns = Case(
        types="""public class T { static IEnumerable<TestCaseData> Rows() {
            yield return new TestCaseData(1).Returns(HttpStatusCode.NoContent).SetName("a"); }
        [TestCaseSource(nameof(Rows))] public async Task<HttpStatusCode> Deletes(int id) =>
            (await new LibraryFactory().CreateClient().DeleteAsync($"/books/{id}")).StatusCode; }"""
    )
    mstest_four = full("$OK $JSON Assert.HasCount(1, book!.Tags);")
    mstest_contains = full("$OK $JSON Assert.ContainsSingle(book!.Tags);")
    mstest_that = full("Assert.That(() => response.StatusCode == HttpStatusCode.OK); $JSON $BODY")
    tunit_multiple = full("""using (Assert.Multiple()) {
        await Assert.That((int)response.StatusCode).IsEqualTo(200);
        await Assert.That(response.Content.Headers.ContentType?.MediaType).IsEqualTo("a/b");
        await Assert.That(book!.Tags).HasCount().EqualTo(1); }""")
    tunit_of_the_response = full("await Assert.That(response).HasStatusCode(HttpStatusCode.OK); $JSON $BODY")
    tunit_member = full("$OK $JSON await Assert.That(book).IsNotNull().And.Member(b => b.Id, id => id.IsEqualTo(1));")
    tunit_task = full('$OK $JSON await Assert.That(response.Content.ReadAsStringAsync()).Contains("E");')
    fluent_subject = full("$OK $JSON book.Should().BeOfType<Book>().Subject.Tags.Should().ContainSingle();")
    fluent_satisfy = full(
        "$BODY response.Should().Satisfy<HttpResponseMessage>(r => { "
        "r.StatusCode.Should().Be(HttpStatusCode.OK); }); $JSON"
    )
    fluent_match = full(
        "$BODY $JSON response.Should().Match<HttpResponseMessage>(r => r.StatusCode == HttpStatusCode.OK);"
    )
    fluent_header_equivalent = full(
        '$OK $BODY response.Content.Headers.ContentType.Should().BeEquivalentTo(new { MediaType = "a/b" });'
    )
    fluent_header_value = full(
        '$OK $BODY response.Content.Headers.Should().ContainKey("Content-Type").WhoseValue.Should().Contain("a/b");'
    )
    fluent_as = full("$OK $JSON book.As<Book>().Id.Should().Be(1);")
    shouldly_of_type = full("$OK $JSON book.ShouldBeOfType<Book>().Tags.ShouldHaveSingleItem();")
    shouldly_conditions = full(
        "response.ShouldSatisfyAllConditions(() => { $OK }, () => { $JSON }, () => book!.Id.ShouldBe(1));"
    )
    shouldly_equivalent = full(
        "response.StatusCode.ShouldBeEquivalentTo(HttpStatusCode.OK); $JSON book.ShouldBeEquivalentTo(Shelf.Books[0]);"
    )
    actual_first = full("$OK $JSON Shelf.Books[0].ShouldBe(book);")
    expected_in_equivalence = full("$OK $JSON Shelf.Books[0].Should().BeEquivalentTo(book);")
    snapshot_with_settings = Case(
        "$POST var settings = new VerifySettings(); await Verifier.Verify(response, settings);"
    )
    snapshot_returned = Case(
        'await Check(await _client.GetAsync("/books/1"));',
        members="static Task Check(HttpResponseMessage r) => Verify(r);",
    )
    snapshot_not_awaited = Case("$GET «K4 content-type body»\n$OK _ = Verify(response);")
    snapshot_of_the_content = Case("$GET «K4 status»\n$JSON await Verify(await response.Content.ReadAsStreamAsync());")
    snapshot_of_an_anonymous_object = Case(
        "$GET $OK $TEXT await Verify(new { response.Content.Headers.ContentType, text });"
    )
    own_verify = Case(
        "$GET «K4 content-type body»\nVerify(response);",
        members="static void Verify(HttpResponseMessage response) { $OK }",
    )
    own_assert_class = Case(
        "$GET «K4 status»\nMy.Assert.Equal(HttpStatusCode.OK, response.StatusCode); $JSON $BODY",
        types="static class My { public static class Assert { public static void Equal(object a, object b) { } } }",
    )
    extension_of_fluent_assertions = Case(
        "$GET response.Should().BeJson(200); $BODY",
        types="""static class Checks { public static void BeJson(this HttpResponseMessageAssertions should, int code) {
            var response = should.Subject; ((int)response.StatusCode).Should().Be(code); $JSON } }""",
    )
    assertion_chain = Case(
        "$GET Check(response); $JSON $BODY",
        members="""static void Check(HttpResponseMessage r) =>
            Execute.Assertion.ForCondition(r.StatusCode == HttpStatusCode.OK).FailWith("no");""",
    )
    own_should = Case(
        "$GET response.Should().BeOk().BeJson(); $BODY",
        types="""static class Checks { public static Asserts Should(this HttpResponseMessage r) => new(r); }
        class Asserts(HttpResponseMessage response) {
            public Asserts BeOk() { $OK return this; } public Asserts BeJson() { $JSON return this; } }""",
    )
    throw_helper = full(
        'if (response.StatusCode != HttpStatusCode.OK) Throw("no"); $JSON $BODY',
        members="[DoesNotReturn] static void Throw(string why) => throw new Exception(why);",
    )
    throw_if_of_dotnet = full("ArgumentOutOfRangeException.ThrowIfNotEqual((int)response.StatusCode, 200); $JSON $BODY")
    throw_if_null = full("$OK $JSON ArgumentNullException.ThrowIfNull(book); book?.Id.ShouldBe(1);")
    errors_collected = full("""
        var errors = new List<string>();
        if (response.StatusCode != HttpStatusCode.OK) errors.Add("status");
        if (book!.Id != 1) errors.Add("id");
        $JSON if (errors.Count > 0) throw new Exception(string.Join(", ", errors));""")
    message_then_fail = full("""
        if (response.StatusCode != HttpStatusCode.OK) { $TEXT Assert.Fail($"{response.StatusCode}: {text}"); }
        $JSON $BODY""")
    body_logged_in_a_try = Case("""
        $GET $OK $JSON
        Book? book;
        try { book = await response.Content.ReadFromJsonAsync<Book>(); } catch (JsonException) { book = null; }
        Assert.Equal(1, book!.Id);""")
    media_type_parsed = full("""$OK $BODY
        var type = MediaTypeHeaderValue.Parse(response.Content.Headers.GetValues("Content-Type").First());
        Assert.Equal("a/b", type.MediaType);""")
    media_type_split = full(
        """$OK $BODY Assert.Equal("a/b", response.Content.Headers.ContentType!.ToString().Split(';')[0].Trim());"""
    )
    media_type_out = full(
        '$OK $BODY Assert.True(response.Content.Headers.TryGetValues("Content-Type", out var v)); '
        'Assert.Contains("a/b", v);'
    )
    media_type_among = full(
        '$OK $BODY Assert.Contains(response.Content.Headers, h => h.Key == "Content-Type" && h.Value.Contains("a/b"));'
    )
    media_type_pattern = full("""$BODY Assert.True(
        response is { StatusCode: HttpStatusCode.OK, Content.Headers.ContentType.MediaType: "a/b" });""")
    projected = full("""
        var actual = new { response.StatusCode, Type = response.Content.Headers.ContentType!.MediaType, book!.Id };
        actual.Should().BeEquivalentTo(new { StatusCode = HttpStatusCode.OK, Type = "a/b", Id = 1 });""")
    statuses_selected = Case("""
        var responses = await Task.WhenAll(_client.DeleteAsync("/books/1"), _client.DeleteAsync("/books/2"));
        Assert.All(responses.Select(r => r.StatusCode), code => Assert.Equal(HttpStatusCode.NoContent, code));""")
    all_by_linq = Case("""
        var tasks = new[] { 1, 2 }.Select(id => _client.DeleteAsync($"/books/{id}")).ToList();
        Assert.True((await Task.WhenAll(tasks)).All(r => r.StatusCode == HttpStatusCode.NoContent));""")
    list_for_each = full("$OK $JSON book!.Tags.ToList().ForEach(tag => tag.ShouldNotBeEmpty());")
    indexed_loop = full("$OK $JSON for (var i = 0; i < book!.Tags.Length; i++) Assert.NotEmpty(book.Tags[i]);")
    lines_read = Case("""
        $GET $OK $JSON using var reader = new StreamReader(await response.Content.ReadAsStreamAsync());
        while (await reader.ReadLineAsync() is { } line) Assert.StartsWith("data:", line);""")
    reason_phrase_is_no_content = Case('$GET «K4 body»\n$OK $JSON Assert.Equal("OK", response.ReasonPhrase);')
    parsing_does_not_throw = Case(
        "$GET «K4 body»\n$OK $JSON $TEXT Assert.Null(Record.Exception(() => JsonDocument.Parse(text)));"
    )
    helper_returns_not_null = Case(
        "$GET «K4 body»\n$OK $JSON var book = await Read<Book>(response);",
        members="static async Task<T> Read<T>(HttpResponseMessage r) { "
        "var v = await r.Content.ReadFromJsonAsync<T>(); Assert.NotNull(v); return v; }",
    )
    method_of_the_model = full(
        "$OK $JSON Assert.True(book!.IsNovel());",
        types='static class Kinds { public static bool IsNovel(this Book b) => b.Tags.Contains("novel"); }',
    )
    computed_member = Case(
        "$GET $OK $JSON Assert.Equal(1, (await response.Content.ReadFromJsonAsync<Page>())!.Count);",
        types="class Page { public List<Book> Items { get; set; } = []; public int Count => Items.Count; }",
    )
    if_not_null = Case("$GET «K4 body»\n$OK $JSON $READ book?.Tags.Should().NotBeEmpty();")
    skippable_after_is_type = full("$OK $JSON book.Should().BeOfType<Book>(); book?.Id.Should().Be(1);")
    skippable_after_true = full("$OK $JSON Assert.True(book is not null); book?.Id.Should().Be(1);")
    skippable_local = full(
        '$OK $BODY var type = response.Content.Headers.ContentType?.MediaType; type.Should().Be("a/b");'
    )
    skippable_in_a_helper = Case(
        "$GET «K4 body»\n$OK $JSON $READ book?.Check();",
        types="static class Checks { public static void Check(this Book b) => b.Id.ShouldBe(1); }",
    )
    skippable_after_not_null_of_a_member = full("""$OK $BODY var type = response.Content.Headers.ContentType;
        Assert.NotNull(type?.MediaType); type?.MediaType.ShouldBe("a/b");""")
    skippable_after_not_null_of_another = Case(
        "$GET «K4 body»\n$OK $JSON $READ Assert.NotNull(response); book?.Id.ShouldBe(1);"
    )
    skippable_before_not_null = full("$OK $JSON book?.Id.ShouldBe(1); book.ShouldNotBeNull();")
    skippable_after_a_checking_helper = full(
        "$OK $JSON Need(book); book?.Id.ShouldBe(1);", members="static void Need(object? o) => Assert.NotNull(o);"
    )
    skippable_by_index = Case('$GET «K4 body»\n$OK $JSON $TEXT JsonNode.Parse(text)?["id"]?.ToString().ShouldBe("1");')
    skippable_first_item = Case(
        "$GET «K4 body»\n$OK $JSON $READ Assert.NotNull(book); book.Tags.FirstOrDefault()?.Length.ShouldBe(1);"
    )
    dereference_is_no_assertion = Case(
        '$GET «K4 body»\n$OK $JSON $TEXT JsonDocument.Parse(text).RootElement.GetProperty("id");'
    )
    constant_is_no_assertion = Case("$GET «K4 body»\n$OK $JSON $READ Assert.True(true, book!.Title);")
    member_against_itself = Case("$GET «K4 body»\n$OK $JSON $READ book!.Id.Should().Be(book.Id);")
    whole_against_itself = Case("$GET «K4 body»\n$OK $JSON $READ book.Should().BeEquivalentTo(book);")
    assignable = Case("$GET «K4 body»\n$OK $JSON $READ Assert.IsAssignableFrom<Book>(book);")
    instance_of = Case(
        "$GET «K4 body»\n$OK $JSON $READ Assert.That(book, Is.InstanceOf<Book>()); Assert.IsInstanceOfType<Book>(book);"
    )
    default_comparison = Case(
        "$GET «K4 body»\n$OK $JSON $READ Assert.NotEqual(null, book); Assert.False(book is null);"
    )
    optional_check_of_a_row = Case(
        "$GET $OK $JSON $TEXT if (part is not null) Assert.Contains(part, text);",
        attribute='[Theory, InlineData(null), InlineData("Emma")]',
        parameters="string? part",
    )
    debug_assert_of_another_value = Case(
        "$GET «K4 body»\n$OK $JSON $TEXT Trace.WriteLine(text); Debug.Assert(_client != null);"
    )
