"""The gates follow C# as it runs: names, values, life cycles and sizes."""

from tests.support.samples import (
    LIVE,
    SERVICE,
    TEST_PACKAGES,
    TESTS,
    Case,
    GateCases,
    project,
    reference,
    suite_project,
)

CHECKS = "public static async Task Check(HttpResponseMessage response) { $OK $JSON $BODY }"
HOLLOW = "public static Task Check(HttpResponseMessage response) => Task.CompletedTask;"
NOTHING = "«K4 status content-type body»"
STATUS_ONLY = "«K4 content-type body»"
FULL_TEST = "[Fact] public async Task Full() { $GET $OK $JSON $BODY }"


class Gates(GateCases):
    gates = ("K1", "K4", "K5")


def namesakes(usings, mark="", call="Checks.Check"):
    source = f"namespace Strict {{ class Checks {{ {CHECKS} }} }} namespace Lax {{ class Checks {{ {HOLLOW} }} }}"
    return Case(f"$GET {mark}\nawait {call}(response);", usings=usings, files={TESTS + "Checks.cs": source})


class Names(Gates):
    imported = namesakes("using Strict;")
    imported_namesake = namesakes("using Lax;", NOTHING)
    qualified = namesakes("using Lax;", call="global::Strict.Checks.Check")
    static_import = namesakes("using static Strict.Checks;", call="Check")
    global_static_import = Case(
        "$GET await Check(response);",
        files={
            TESTS + "Checks.cs": f"global using static Strict.Checks; namespace Strict; class Checks {{ {CHECKS} }}"
        },
    )
    static_import_in_the_project = Case(
        "$GET await Check(response);",
        files={
            TESTS + "Library.Tests.csproj": suite_project('<Using Include="Strict.Checks" Static="true" />'),
            TESTS + "Checks.cs": f"namespace Strict; class Checks {{ {CHECKS} }}",
        },
        not_compiled="it needs a project file of its own",
    )
    namesake_in_an_unrelated_project = Case(
        f"$GET {NOTHING}\nawait Checks.Check(response);",
        types=f"class Checks {{ {HOLLOW} }}",
        files={
            "tests/A/A.csproj": project(items=TEST_PACKAGES + reference(SERVICE)),
            "tests/A/Checks.cs": f"namespace Library.Tests; class Checks {{ {CHECKS} }}",
        },
        not_compiled="the namesakes need two assemblies",
    )
    file_local_namesake = Case(
        f"$GET {NOTHING}\nawait Checks.Check(response);",
        types=f"file class Checks {{ {HOLLOW} }}",
        files={TESTS + "A.cs": f"namespace Library.Tests; file class Checks {{ {CHECKS} }}"},
        not_compiled="the namesakes need two files",
    )
    extension_by_receiver = Case(
        f"$GET {NOTHING}\nawait response.Check();",
        types="""static class A { public static async Task Check(this Task<HttpResponseMessage> t) {
            var response = await t; $OK $JSON $BODY } }
        static class B { public static Task Check(this HttpResponseMessage r) => Task.CompletedTask; }""",
    )
    overload_by_type_arguments = Case(
        f"$GET {NOTHING}\nawait Check(response);",
        members=CHECKS.replace("Check(", "Check<T>(") + HOLLOW,
    )
    overload_by_number_or_enum = Case(
        "$GET Check(response, 200); $JSON $BODY",
        members="""void Check(HttpResponseMessage r, HttpStatusCode code) { }
        void Check(HttpResponseMessage r, int code) => Assert.Equal(code, (int)r.StatusCode);""",
    )
    local_hides_a_field = Case(
        f'response = await _client.GetAsync("/books/1"); {NOTHING}\nawait Other();',
        members="HttpResponseMessage response; async Task Other() { var response = new HttpResponseMessage(); "
        "$OK $JSON $BODY }",
    )
    sibling_scopes = Case(
        '{ $GET $OK $JSON $BODY }\n{ var response = await _client.GetAsync("/books"); $OK } ' + STATUS_ONLY
    )
    escaped_and_accented = Case(
        "$GET var @return = response; var réponse = @return; await Check(réponse);", members=CHECKS
    )
    directives_inside = Case(
        "$GET\n#region checks\n#pragma warning disable CS8602\n$OK\n#nullable disable\n$JSON $BODY\n#endregion"
    )
    code_in_a_raw_string = Case(f'$GET {NOTHING}\nvar code = """\n$OK $JSON $BODY\n""";')


def path(expression, **slots):
    """The request is settled by the full test only if its route is seen."""
    slots["members"] = slots.get("members", "") + FULL_TEST
    return Case(f"var response = await _client.GetAsync({expression}); $OK", **slots)


def link(expression, members):
    return path(expression, types=f"record Link(string Path) {{ {members} }}")


def replied(code, types):
    return Case(f"$GET $JSON $BODY {code}", types=types)


class UnnamedMembers(Gates):
    to_string = link('new Link("7")', 'public static implicit operator string(Link l) => $"/books/{l.Path}";')
    to_uri = link('new Link("/books/7")', "public static implicit operator Uri(Link l) { return new(l.Path); }")
    cast = link(
        '(string)new Link("/books/7")',
        'public override string ToString() => "/books"; public static explicit operator string(Link l) => l.Path;',
    )
    from_string = link('((Link)"7").Path', 'public static implicit operator Link(string p) => new("/books/" + p);')
    from_a_response = replied(
        "Reply reply = response; Assert.Equal(HttpStatusCode.OK, reply.Code);",
        "record Reply(HttpStatusCode Code) { "
        "public static implicit operator Reply(HttpResponseMessage m) => new(m.StatusCode); }",
    )
    indexer = link('new Link("/books")[7]', 'public string this[int id] => $"{Path}/{id}";')
    indexer_with_a_setter = replied(
        'var seen = new Seen(); seen["a"] = response; Assert.Equal(HttpStatusCode.OK, seen["a"].StatusCode);',
        "class Seen { Dictionary<string, HttpResponseMessage> all = new(); "
        "public HttpResponseMessage this[string key] { get => all[key]; set => all[key] = value; } }",
    )
    extension_property = replied(
        "Assert.Equal(200, response.Code);",
        "static class X { extension(HttpResponseMessage r) { public int Code { get => (int)r.StatusCode; } } }",
    )
    static_extension_property = path(
        "Book.Url", types='static class X { extension(Book) { public static string Url => "/books/7"; } }'
    )
    backing_field = path("Url", members='static string Url => field ??= "/books/7";')
    backing_field_in_a_setter = path(
        'new Link { Path = "7" }.Path',
        types='class Link { public string Path { get; set => field = "/books/" + value; } }'
    )


def either_way(returned, code, types=""):
    """A helper whose result takes its type, or its items' names, only from the declaration."""
    return Case(
        'var reply = await Ask(); Assert.Equal(HttpStatusCode.OK, reply.Code); Assert.Equal(1, reply.Result.Id);',
        members=f"""async Task<{returned}> Ask() => await Send();
        async Task<{returned.replace(" Code", "").replace(" Result", "")}> Send() {{ $GET $JSON $READ {code} }}""",
        types=types,
    )


class Values(Gates):
    tuple_named_later = either_way(
        "(HttpStatusCode Code, Book Result)",
        "if (!response.IsSuccessStatusCode) return (response.StatusCode, null); return (response.StatusCode, book);",
    )
    target_typed_alternatives = either_way(
        "Reply",
        "return response.IsSuccessStatusCode ? new(response.StatusCode, book) : new(response.StatusCode, null);",
        "record Reply(HttpStatusCode Code, Book Result);",
    )
    indexed_generic_call = Case("$GET $OK $JSON $TEXT Assert.Equal(1, JsonSerializer.Deserialize<Book[]>(text)[0].Id);")
    record_with = path('(new Ask("/books") with { Path = "/books/7" }).Path', types="record Ask(string Path);")
    to_string_override = path(
        '$"{new Link()}/7"', types='class Link { public override string ToString() => "/books"; }'
    )
    array_element = path("Paths[1]", members='static readonly string[] Paths = ["/books", "/books/7"];')
    static_constructor = path(
        "Paths.One",
        types='static class Paths { public static readonly string One; static Paths() { One = "/books/7"; } }',
    )
    chained_constructors = path(
        "new Link().Path",
        types='class Link(string p) { public Link() : this("/books/7") { } public string Path => p; }',
    )
    flurl_segments = path('"/books/".AppendPathSegment(7).SetQueryParam("a", 1)')
    id_of_the_service = path(
        """$"/{new Key("books")}/7" """,
        service="public class Key { string Area { get; } public Key(string a) { Area = a; } "
        "public override string ToString() => Area; }",
    )
    set_by_a_constructor_of_the_service = path(
        """$"/books/{new Key("7").Id}" """,
        service="public class Key { public string Id { get; } public Key(string id) { Id = id; } }",
    )
    composite_id = Case(
        'var response = await _client.GetAsync($"/loans/{Guid.NewGuid()}/due"); $OK',
        routes='app.MapGet("/loans/{owner}/{id}/due", () => Results.Ok(1));',
        members=FULL_TEST.replace("$GET", 'var response = await _client.GetAsync("/loans/a/1/due");'),
    )
    caller_name = path("Own()", members='static string Own([CallerMemberName] string id = "") => "/books/" + id;')
    path_combine = path('Path.Combine("/books", "7")')
    enum_as_a_segment = path('$"/{Area.Books}/7"', types="enum Area { Books }")
    named_tuple = path("Ask().path", members='static (string path, int code) Ask() => ("/books/7", 200);')
    query_by_linq = path("""$"/books/7?{string.Join("&", Shelf.Books.Select(b => $"a={b.Id}"))}" """)
    unknown_suffix = path('"/books/7" + Query()', members='static string Query() => "?" + File.ReadAllText("a");')
    guid_segment = path('$"/books/{Guid.NewGuid():N}"')
    link_generator = Case("""
        var response = await _client.GetAsync(factory.Services.GetRequiredService<LinkGenerator>()
        .GetPathByName("a", null));
        $OK $JSON $BODY""")
    switch_picks_the_request = Case(
        f"""var response = version switch {{
            1 => await _client.DeleteAsync("/books/1"),
            2 => await _client.GetAsync("/books/1"), {STATUS_ONLY}
            _ => await _client.PostAsync("/tokens", null) }};
        Assert.Equal(code, (int)response.StatusCode);""",
        attribute="[Theory, InlineData(1, 204), InlineData(2, 200), InlineData(3, 401)]",
        parameters="int version, int code",
    )
    verb_parsed = Case(
        'var response = await _client.SendAsync(new(HttpMethod.Parse("get"), "/books/7")); $OK', members=FULL_TEST
    )
    expected_code_by_a_flag = Case(
        """var response = await _client.DeleteAsync("/books/1");
        Assert.Equal(known ? HttpStatusCode.NoContent : HttpStatusCode.NotFound, response.StatusCode);""",
        attribute="[Theory, InlineData(true), InlineData(false)]",
        parameters="bool known",
    )
    rows_of_records = Case(
        "var response = await _client.DeleteAsync(row.Path); Assert.Equal(row.Code, response.StatusCode);",
        attribute="[Theory, MemberData(nameof(Rows))]",
        parameters="Row row",
        members="""public record Row(string Path, HttpStatusCode Code);
        public static TheoryData<Row> Rows =>
        [new Row("/books/1", HttpStatusCode.NoContent), new Row("/books/9", HttpStatusCode.NotFound)];""",
    )
    rows_by_linq = path(
        "url",
        attribute="[Theory, MemberData(nameof(Rows))]",
        parameters="string url",
        members="public static IEnumerable<object[]> Rows => new[] { 1, 2 }.Select(id => new object[] { "
        '$"/books/{id}" });',
    )
    rows_with_an_argument = path(
        "url",
        attribute='[Theory, MemberData(nameof(Rows), "books")]',
        parameters="string url",
        members='public static TheoryData<string> Rows(string root) => new($"/{root}/1", $"/{root}/2");',
    )
    theory_data_rows = path(
        "url",
        attribute="[Theory, MemberData(nameof(Rows))]",
        parameters="string url",
        members='public static IEnumerable<TheoryDataRow<string>> Rows => [new("/books/1"), new("/books") { '
        'Skip = "later" }];',
    )
    rows_of_lambdas = Case(
        "var response = await send(_client); $OK",
        attribute="[Theory, MemberData(nameof(Rows))]",
        parameters="Func<HttpClient, Task<HttpResponseMessage>> send",
        members="public static TheoryData<Func<HttpClient, Task<HttpResponseMessage>>> Rows => new() { "
        'c => c.GetAsync("/books/7") };' + FULL_TEST,
    )
    value_source = path(
        "url",
        attribute="[Test]",
        parameters="[ValueSource(nameof(Urls))] string url",
        members='static string[] Urls = { "/books/1" };',
    )
    fixture_arguments = Case(
        types="""[TestFixture("/books/1")] public class T(string path) { [Test] public async Task Deletes() =>
        Assert.That((await new LibraryFactory().CreateClient().DeleteAsync(path)).StatusCode,
        Is.EqualTo(HttpStatusCode.NoContent)); }"""
    )


class Subjects(Gates):
    arranging_helper_asserts_more = Case(
        f'await Login(); {STATUS_ONLY}\n(await _client.GetAsync("/books/1")).EnsureSuccessStatusCode();',
        members='async Task Login() { var response = await _client.PostAsync("/tokens", null); $OK }',
    )
    arranging_helper_reads_a_token = Case(
        f"await Login();\n$GET {NOTHING}\nresponse.EnsureSuccessStatusCode();",
        members="""async Task Login() { var response = await _client.PostAsync("/tokens", null);
        response.EnsureSuccessStatusCode();
        $TEXT _client.DefaultRequestHeaders.Authorization = new("Bearer", text); }""",
    )
    asserted_out_of_order = Case(
        """var first = await _client.GetAsync("/books"); $GET $OK $JSON $BODY
        Assert.True(first.IsSuccessStatusCode);"""
    )
    earlier_body_as_the_expectation = Case(
        """var made = await (await _client.PostAsJsonAsync("/books", new { })).Content.ReadFromJsonAsync<Book>();
        $GET $OK $JSON $READ Assert.Equal(made!.Id, book!.Id);"""
    )
    id_in_the_url_is_no_assertion = Case(
        """var made = await _client.PostAsJsonAsync("/books", new { });
        var id = (await made.Content.ReadFromJsonAsync<Book>())!.Id;
        var response = await _client.DeleteAsync($"/books/{id}"); Assert.Equal(204, (int)response.StatusCode);""",
        members="[Fact] public async Task Adds() { "
        "$POST $CREATED $JSON Assert.NotNull(response.Headers.Location); } «K4 body»",
    )
    names_an_error_without_pinning = Case(
        "$MISS «K4 status content-type body»\nAssert.True((int)response.StatusCode >= 400);", members=FULL_TEST
    )
    rules_out_an_error = Case(
        "$GET Assert.NotEqual(HttpStatusCode.Unauthorized, response.StatusCode);", members=FULL_TEST
    )
    problem_without_status_adds_up = Case(
        "$MISS $PROBLEM var problem = await response.Content.ReadFromJsonAsync<ProblemDetails>(); "
        "Assert.Equal(404, problem!.Status);",
        members="[Fact] public async Task Status() { $MISS $NOTFOUND }",
    )
    unresolved_routes_do_not_add_up = Case(
        'var response = await _client.GetAsync(Vendor.Route("a")); $OK $JSON «K4 body»',
        members='[Fact] public async Task B() { var response = await _client.GetAsync(Vendor.Route("b")); '
        "$OK $BODY } «K4 content-type»",
    )
    preflight_is_ignored = Case(
        '$GET $OK $JSON $BODY response = await _client.SendAsync(new(HttpMethod.Options, "/books")); $OK'
    )
    request_in_the_constructor = Case(
        types="""public class T { readonly HttpResponseMessage response;
        public T() { response = new LibraryFactory().CreateClient().GetAsync("/books/1").Result; }
        [Fact] public void Status() { $OK $JSON } [Fact] public async Task Body() { $BODY } }"""
    )
    request_in_the_fixture = Case(
        types="""public class F : IAsyncLifetime { public HttpResponseMessage Reply = null!;
        public async Task InitializeAsync() => Reply = await new LibraryFactory().CreateClient().GetAsync("/books/1");
        public Task DisposeAsync() => Task.CompletedTask; }
        public class T(F f) : IClassFixture<F> { [Fact] public async Task A() { var response = f.Reply;
        $OK $JSON $BODY } }"""
    )
    asserted_in_tear_down = Case(
        types="""public class T { HttpResponseMessage response;
        [Test] public async Task A() { response = await new LibraryFactory().CreateClient().GetAsync("/books/1");
        $OK $BODY }
        [TearDown] public void After() { $JSON } }"""
    )
    clean_up_asserts_in_tear_down = Case(
        types=f"""public class T {{ HttpClient _client = new LibraryFactory().CreateClient();
        [Test] public async Task A() {{ $GET $OK }} {STATUS_ONLY}
        [TearDown] public async Task After() => (await _client.DeleteAsync("/books/1")).EnsureSuccessStatusCode(); }}"""
    )
    state_does_not_pass_between_tests = Case(
        types=f"""public class T {{ HttpResponseMessage response;
        HttpClient _client = new LibraryFactory().CreateClient();
        [Fact] public async Task A() {{ response = await _client.GetAsync("/books/1"); $OK }} {STATUS_ONLY}
        [Fact] public async Task B() {{ $JSON $BODY }} }}"""
    )
    each_subclass_runs_the_base = Case(
        types=f"""public abstract class Base(string path) {{ [Fact] public async Task Reads() {{
        var response = await new LibraryFactory().CreateClient().GetAsync(path); {STATUS_ONLY}
        $OK await More(response); }}
        protected virtual async Task More(HttpResponseMessage response) {{ $JSON $BODY }} }}
        public class One() : Base("/books/1");
        public class All() : Base("/books") {{
        protected override Task More(HttpResponseMessage r) => Task.CompletedTask; }}"""
    )
    helper_not_awaited = Case(f"$GET {STATUS_ONLY}\n$OK Check(response);", members=CHECKS)
    helper_waited_for = Case("$GET Check(response).Wait();", members=CHECKS)
    helpers_awaited_together = Case("$GET await Task.WhenAll(Check(response), Task.Delay(1));", members=CHECKS)
    eventually = Case(
        "await Eventually(async () => { $GET $OK $JSON $BODY });",
        members="""static async Task Eventually(Func<Task> check) { for (var n = 0; ; n++) {
            try { await check(); return; } catch (Exception) when (n < 5) { await Task.Delay(1); } } }""",
    )
    eventually_with_the_last_error = Case(
        "await Eventually(async () => { $GET $OK $JSON $BODY });",
        members="""static async Task Eventually(Func<Task> check) { Exception? last = null;
        var clock = Stopwatch.StartNew();
            while (clock.ElapsedMilliseconds < 9) { try { await check(); return; } catch (Exception e) { last = e; } }
            throw new TimeoutException("no", last); }""",
    )
    polled_until_it_holds = Case(
        """while (true) { $GET if (response.StatusCode == HttpStatusCode.Accepted) continue; $OK $JSON $BODY break; }"""
    )
    guarded_by_success = Case("$GET $OK if (response.IsSuccessStatusCode) { $JSON $BODY }")
    helper_branches_on_the_response = Case(
        "$MISS await Check(response, 404);",
        members="""static async Task Check(HttpResponseMessage response, int code) {
        Assert.Equal(code, (int)response.StatusCode);
        if (response.IsSuccessStatusCode) return; $PROBLEM
        Assert.Equal(code, (await response.Content.ReadFromJsonAsync<ProblemDetails>())!.Status); }""",
    )
    lazy_query_never_run = Case("$GET «K4 body»\n$OK $JSON $READ book!.Tags.Select(t => { Assert.NotEmpty(t); return t; });")
    status_overwritten = Case("$GET «K4 status»\nresponse.StatusCode = HttpStatusCode.OK; $OK $JSON $BODY")
    range_of_one_code = Case("$GET Assert.InRange((int)response.StatusCode, 200, 200); $JSON $BODY")
    branch_that_the_status_rules_out = Case(
        f"$GET {STATUS_ONLY}\n$OK if (!response.IsSuccessStatusCode) {{ $JSON $BODY }}"
    )
    host_header_in_the_factory = Case(
        'var response = await new Hosted().CreateClient().GetAsync("/books/1"); $OK $JSON $BODY',
        types=f"""class Hosted : LibraryFactory {{ public Hosted() {{
        ClientOptions.BaseAddress = new("{LIVE}"); }} }}""",
    )
    server_base_address = Case(f'factory.Server.BaseAddress = new("{LIVE}"); $GET $OK $JSON $BODY')
    error_named_in_a_loose_assertion = Case(
        '$MISS $PROBLEM $TEXT Assert.Equal(StatusCodes.Status404NotFound, (int)JsonNode.Parse(text)!["status"]!);',
        members="[Fact] public async Task Status() { $MISS $NOTFOUND }",
    )
    error_named_by_its_enum = Case(
        """$MISS «K4 status»
        $PROBLEM (await response.Content.ReadFromJsonAsync<ProblemDetails>())!.Status.Should()
        .Be((int)HttpStatusCode.NotFound);""",
        members=FULL_TEST,
    )
    problem_media_type_is_an_error = Case(
        "$MISS «K4 status body»\n$PROBLEM Assert.False(response.IsSuccessStatusCode);", members=FULL_TEST
    )
    one_of_two_errors = Case(
        """var response = await _client.DeleteAsync("/books/9"); «K4 status»
        Assert.True(response.StatusCode is HttpStatusCode.NotFound or HttpStatusCode.Unauthorized);""",
        members="[Fact] public async Task B() => "
        'Assert.Equal(204, (int)(await _client.DeleteAsync("/books/1")).StatusCode);',
    )
    number_in_the_body_is_no_code = Case("$GET $READ Assert.Equal(404, book!.Id);", members=FULL_TEST)
    code_in_a_log_is_no_code = Case(
        "$GET response.EnsureSuccessStatusCode(); await Task.Delay(500);", members=FULL_TEST
    )
    created_then_conflict = Case(
        f"""$POST $CREATED
        response = await _client.PostAsJsonAsync("/books", new {{ }}); {STATUS_ONLY}
        Assert.Equal(HttpStatusCode.Conflict, response.StatusCode);"""
    )
    gone_after_deleting = Case(
        f"""Assert.Equal(204, (int)(await _client.DeleteAsync("/books/1")).StatusCode);
        $GET {STATUS_ONLY}
        $NOTFOUND"""
    )
    same_helper_for_two_responses = Case(
        f"""await Expect("/books/1", 200); {STATUS_ONLY}""",
        members=f"""async Task Expect(string url, int code) =>
        Assert.Equal(code, (int)(await _client.GetAsync(url)).StatusCode);
        [Fact] public Task B() => Expect("/books/9", 404); {STATUS_ONLY}""",
    )
    loop_of_requests_has_one_subject = Case(
        f"""foreach (var url in new[] {{ "/books/1", "/books" }})
        Assert.Equal(HttpStatusCode.OK, (await _client.GetAsync(url)).StatusCode); {STATUS_ONLY}""",
        members=FULL_TEST,
    )
    two_bodies_compared = Case(
        """var first = await _client.GetStringAsync("/books/1"); $GET $OK $JSON $TEXT Assert.Equal(first, text);"""
    )
    paged_by_recursion = Case(
        'await Page("/books");',
        members="""async Task Page(string url) { var response = await _client.GetAsync(url); $OK $JSON $BODY
        if (response.Headers.Location is { } next) await Page(next.ToString()); }""",
    )


class Sizes(Gates):
    last_of_many_rows = Case(
        f"var response = await _client.GetAsync(path); {STATUS_ONLY}\n$OK",
        attribute="[Theory]" + "".join(f'[InlineData("/books/{n}")]' for n in range(300)) + '[InlineData("/books")]',
        parameters="string path",
        members=FULL_TEST,
    )
    last_of_a_long_loop = Case(
        "$GET $OK $JSON $BODY foreach (var at in new[] {"
        + "".join(f'"http://localhost/{n}", ' for n in range(300))
        + f'"{LIVE}" }}) await new HttpClient().GetAsync(at); «K5»'
    )
    many_requests_first = Case('await _client.DeleteAsync("/books/1");' * 500 + f"\n$GET {STATUS_ONLY}\n$OK")
    deep_inheritance = Case(
        types="public abstract class B0 { protected HttpClient _client = new LibraryFactory().CreateClient(); }"
        + "".join(f"public abstract class B{n + 1} : B{n};" for n in range(30))
        + f"public class T : B30 {{ {FULL_TEST} }}"
    )
    long_chain_of_constants = path(
        "C60", members='const string C0 = "/books/7";' + "".join(f"const string C{n + 1} = C{n};" for n in range(60))
    )
    many_optional_parts = path(
        "Path()",
        members='string Path() { var p = "/books/7?";'
        + "".join(f'if (DateTime.Now.Second > {n}) p += "&a{n}";' for n in range(8))
        + "return p; }",
    )
    chain_past_the_limit_is_no_defect = Case(
        "$GET await Step0(response);",
        members="".join(f"Task Step{n}(HttpResponseMessage r) => Step{n + 1}(r); " for n in range(2000))
        + "«K4 ? nest too deeply»\n"
        + CHECKS.replace("Check(", "Step2000("),
    )
    cyclic_declarations = Case(
        "var a = new A().P; $GET $OK $JSON $BODY",
        types="class A : B { public string P => Q; string Q => P; } class B : A;",
        not_compiled="it is not valid C#",
    )
