"""K4: assertions on what a test has made of a response, and those that libraries have for a whole one."""

from tests.support.samples import Case, GateCases

WEAK = "weak"


class K4(GateCases):
    gates = ("K4",)


def part(name, others):
    def case(code, weak="", **slots):
        return Case(f"$GET {weak and f'«K4 {name}»'}\n{others}\n{code}", **slots)

    return case


status = part("status", "$JSON $BODY")
media = part("content-type", "$OK $BODY")
body = part("body", "$OK $JSON $READ $TEXT")


def location(code):
    return Case(f"$POST $CREATED $JSON $BODY {code}")


def problem(code):
    return Case(f"$MISS $NOTFOUND $PROBLEM $TEXT {code}")


class Texts(K4):
    interpolated = body('Assert.Equal("1 Emma", $"{book!.Id} {book.Title}");')
    guarded_member = body("Guard.Against.NullOrEmpty(book!.Title);")
    guarded_whole = body("Guard.Against.Null(response); Guard.Against.Null(book);", WEAK)
    guarded_then_asserted = body('Assert.Equal("Emma", Guard.Against.Null(book).Title);')
    guarded_then_not_null = body("Assert.NotNull(Guard.Against.Null(book));", WEAK)
    concatenated = body('Assert.True((book!.Title + "!").StartsWith("Emma"));')
    expected_from_the_body = body('Assert.EndsWith($"/books/{book!.Id}", response.Headers.Location!.ToString());')
    header = location('Assert.EndsWith("/2", $"at {response.Headers.Location}");')
    status_and_type = Case(
        '$GET $BODY Assert.Equal("200 a/b", $"{(int)response.StatusCode} {response.Content.Headers.ContentType}");'
    )
    only_a_message = body('Assert.True(response.IsSuccessStatusCode, $"got {book!.Title}");', WEAK)
    never_empty = body('Assert.NotEqual("", $"got {book!.Title}");', WEAK)
    only_the_literal_text = body('Assert.StartsWith("got", $"got {book!.Title}");', WEAK)
    never_null = body('Assert.NotNull($"got {book!.Title}");', WEAK)
    hash_code = status("Assert.Equal(HttpStatusCode.OK.GetHashCode(), response.StatusCode.GetHashCode());")
    enum_name = status('Assert.Equal("OK", Enum.GetName(response.StatusCode));')


SEEN = "record Seen(HttpStatusCode Code, string? Title = null);"


class Objects(K4):
    record = status("Assert.Equal(new Seen(HttpStatusCode.OK), new Seen(response.StatusCode));", types=SEEN)
    member_left_out = body(
        "new Seen(response.StatusCode, book!.Title).Should().BeEquivalentTo(new { Code = HttpStatusCode.OK });",
        WEAK,
        types=SEEN,
    )
    copy = body('Assert.Equal(new Book(0, "Emma", null), book! with { Id = 0, Tags = null });')
    kept_by_a_copy = body('Assert.Equal("Emma", (book! with { Id = 0 }).Title);')
    set_by_a_copy = body('Assert.Equal("E", (book! with { Title = File.ReadAllText("a") }).Title);', WEAK)
    gathered = body('Assert.Contains("novel", new HashSet<string>(book!.Tags));')
    expectation_first = body('new[] { "novel" }.Should().BeSubsetOf(book!.Tags);')
    each_expectation = body('Assert.True(File.ReadAllLines("a").All(tag => book!.Tags.Contains(tag)));')


class Flags(K4):
    raised = status("var ok = false; if (response.StatusCode == HttpStatusCode.OK) ok = true; Assert.True(ok);")
    lowered = status("var ok = true; if (response.StatusCode != HttpStatusCode.OK) ok = false; Assert.True(ok);")
    already_raised = status(
        "var ok = true; if (response.StatusCode == HttpStatusCode.OK) ok = true; Assert.True(ok);", WEAK
    )
    raised_twice = status(
        """var ok = false; if (response.StatusCode == HttpStatusCode.OK) ok = true;
        if (response.StatusCode == HttpStatusCode.Accepted) ok = true; Assert.True(ok);""",
        WEAK,
    )
    switched = status("Assert.True(response.StatusCode switch { HttpStatusCode.OK => true, _ => false });")
    found = body('var found = false; foreach (var t in book!.Tags) if (t == "novel") found = true; Assert.True(found);')


class CannotFail(K4):
    exact_only_on_failure = status("if (!response.IsSuccessStatusCode) { $OK }", WEAK)
    json_that_is_only_not_empty = body("Assert.False(string.IsNullOrEmpty(text));", WEAK)
    holds_the_empty_text = body('Assert.Contains("", text);', WEAK)
    length_of_zero_or_more = body("Assert.True(text.Length >= 0);", WEAK)
    count_of_zero_or_more = body(
        "JsonSerializer.Deserialize<List<Book>>(text)!.Count.Should().BeGreaterThanOrEqualTo(0);", WEAK
    )
    count_above_zero = body("JsonSerializer.Deserialize<List<Book>>(text)!.Count.Should().BeGreaterThan(0);")
    equals_of_the_assertion = status("response.StatusCode.Should().Equals(HttpStatusCode.OK);", WEAK)
    dropped_snapshot = body('Verify(book).UseDirectory("a").ScrubMember("Id");', WEAK)
    awaited_snapshot = body('await Verify(book).UseDirectory("a").ScrubMember("Id");')
    dropped_after_configure_await = body(
        "Check(response).ConfigureAwait(false);",
        WEAK,
        members="static async Task Check(HttpResponseMessage response) { $BODY }",
    )


OWN = """static class X { public static Own Should(this HttpResponseMessage r) => new(r); }
class Own(HttpResponseMessage r) : ReferenceTypeAssertions<HttpResponseMessage, Own>(r) {
    protected override string Identifier => "response";
    public AndConstraint<Own> BeAny() => new AndConstraint<Own>(this);
    public AndConstraint<Own> BeOk() { Subject.StatusCode.Should().Be(HttpStatusCode.OK); return new(this); } }"""


class Fluent(K4):
    own_class = status("response.Should().BeAny().And.BeOk();", types=OWN)
    own_class_that_checks_nothing = status("response.Should().BeAny().And.NotBeNull();", WEAK, types=OWN)
    after_an_inherited_link = status("response.Should().NotBeNull().And.BeOk();", types=OWN)
    same_value = status("response.StatusCode.Should().HaveSameValueAs(HttpStatusCode.OK);")
    cast = status("response.StatusCode.As<int>().Should().Be(200);")
    any_case = media('response.Content.Headers.ContentType!.MediaType.Should().StartWithEquivalentOf("a/b");')
    all_of = media('response.Content.Headers.ContentType!.ToString().Should().ContainAll("utf-8", "a/b");')
    keys = location('response.Headers.Should().ContainKeys("Vary", "Location");')
    names = location('response.Headers.Select(h => h.Key).Should().Contain(["Vary", "Location"]);')
    json_element = problem('JToken.Parse(text).Should().HaveElement("title");')
    web_model = problem('response.Should().Satisfy<ProblemDetails>(p => p.Title.Should().Be("a"));')
    web_error = problem('response.Should().HaveError("Id", "*");')
    web_equivalent = body('response.Should().BeAs(new { title = "Emma" });')
    unknown_library = Case("$GET $JSON $BODY\nCheck.That(response.StatusCode).IsEqualTo(HttpStatusCode.OK); «K4 ? handed to That»")


class TUnit(K4):
    ok = status("await Assert.That(response).IsOk();")
    not_found = Case('var response = await _client.DeleteAsync("/books/9"); await Assert.That(response).IsNotFound();')
    client_error = Case("$MISS «K4 status content-type body»\nawait Assert.That(response).IsClientErrorStatusCode();")
    content_type = media('await Assert.That(response).HasContentType("a/b");')
    json_content = media("await Assert.That(response).HasJsonContent();")
    header = location('await Assert.That(response).HasHeader("Location");')
    member = status("await Assert.That(response).Member(r => r.StatusCode, s => s.IsEqualTo(HttpStatusCode.OK));")
    member_unawaited = status("Assert.That(response).Member(r => r.StatusCode, s => s.IsEqualTo(200));", WEAK)
    property_value = status("await Assert.That(response).HasProperty(r => r.StatusCode, HttpStatusCode.OK);")
    property_chain = status("await Assert.That(response).HasProperty(r => r.StatusCode).IsEqualTo(HttpStatusCode.OK);")
    generated = status(
        "await Assert.That(response).IsFine();",
        types="""static class X { [GenerateAssertion]
        public static bool IsFine(this HttpResponseMessage r) => r.StatusCode == HttpStatusCode.OK; }""",
    )


SDK = """class Gone : Exception; class Refused : Exception;
class Books(HttpClient http) {
    public async Task<Book?> Remove(string path) {
        var response = await http.DeleteAsync(path);
        %s
        return await response.Content.ReadFromJsonAsync<Book>(); } }"""
NULL_ON_404 = "if (response.StatusCode == HttpStatusCode.NotFound) return null; response.EnsureSuccessStatusCode();"
THROWS = """if (response.StatusCode == HttpStatusCode.NotFound) throw new Gone();
    if (response.StatusCode == HttpStatusCode.Forbidden) throw new Refused();"""
REMOVE = 'new Books(_client).Remove("/books/9")'
UNPINNED = "«K4 status content-type body»"


class OwnClients(K4):
    """The contract's 404 of this operation has no body, and its 403 a ProblemDetails."""

    null_for_one_code = Case(f"Assert.Null(await {REMOVE});", types=SDK % NULL_ON_404)
    null_for_two_codes = Case(
        f"Assert.Null(await {REMOVE}); «K4 status»",
        types=SDK % (NULL_ON_404 + "if (response.StatusCode == HttpStatusCode.Gone) return null;"),
    )
    null_for_any_error = Case(
        f"Assert.Null(await {REMOVE}); {UNPINNED}", types=SDK % "if (!response.IsSuccessStatusCode) return null;"
    )
    not_null = Case(f"Assert.NotNull(await {REMOVE}); «K4 status»", types=SDK % NULL_ON_404)
    exception_for_one_code = Case(f"await Assert.ThrowsAsync<Gone>(() => {REMOVE});", types=SDK % THROWS)
    exception_for_another = Case(
        f"await Assert.ThrowsAsync<Refused>(() => {REMOVE}); «K4 content-type body»", types=SDK % THROWS
    )
    exception_for_any_error = Case(
        f"await Assert.ThrowsAsync<Gone>(() => {REMOVE}); {UNPINNED}",
        types=SDK % (THROWS + "if (!response.IsSuccessStatusCode) throw new Gone();"),
    )
    exception_for_a_null = Case(
        f"await Should.ThrowAsync<Gone>(async () => _ = await {REMOVE} ?? throw new Gone());", types=SDK % NULL_ON_404
    )
    checks_that_the_error_skips = Case(
        f"Assert.Null(await {REMOVE}); «K4 content-type body»",
        types=SDK % "if (response.StatusCode == HttpStatusCode.Forbidden) return null; $JSON $BODY",
    )

    def test_no_code_is_named_for_an_unknown_route_that_may_fail(self):
        self.lay_out(Case('await new Books(_client).Remove($"/{Guid.NewGuid()}/a/b");', types=SDK % NULL_ON_404))
        [defect] = self.lens_json("check")["defects"]
        self.assertEqual(defect["subject"], "DELETE /{?}/a/b")
        self.assertIn("passes on a 404 as well as on a success", defect["description"])


DELETE = 'var response = await _client.DeleteAsync("/books/9");'
LIMITED = "StatusCode == HttpStatusCode.TooManyRequests"
MANY = 'var all = await Task.WhenAll(Enumerable.Range(0, 5).Select(i => _client.DeleteAsync("/books/1")));'
EXPECT = """static void Expect(HttpResponseMessage response, params string[] words) {
    if (words.Length > 0) Assert.Contains(words[0], response.Content.ReadAsStringAsync().Result); }"""


class Paths(K4):
    error_pinned_only_on_failure = Case(f"{DELETE} «K4 status»\nif (!response.IsSuccessStatusCode) {{ $NOTFOUND }}")
    failure_asserted_too = Case(
        f"{DELETE} Assert.False(response.IsSuccessStatusCode); if (!response.IsSuccessStatusCode) {{ $NOTFOUND }}"
    )
    both_arms_pin = Case(f"{DELETE} if (response.IsSuccessStatusCode) {{ $NOTFOUND }} else {{ $NOTFOUND }}")
    gives_up_on_one_code = status("if (response.StatusCode == HttpStatusCode.NotFound) return; $OK", WEAK)
    kept_when_limited = Case(f"""HttpResponseMessage? hit = null;
        for (var i = 0; i < 9; i++) {{ {DELETE} if (response.{LIMITED}) {{ hit = response; break; }} }}
        Assert.NotNull(hit);""")
    kept_for_either_code = status(
        """string? seen = null; if (response.StatusCode == HttpStatusCode.OK) seen = "a";
        if (response.StatusCode == HttpStatusCode.Accepted) seen = "b"; Assert.NotNull(seen);""",
        WEAK,
    )
    first_that_is_limited = Case(f"{MANY} Assert.NotNull(all.FirstOrDefault(r => r.{LIMITED}));")
    all_alike = Case(f"{MANY} all.Select(r => r.StatusCode).Should().AllBeEquivalentTo(HttpStatusCode.NoContent);")
    no_params = body("Expect(response);", WEAK, members=EXPECT)
    some_params = body('Expect(response, "E", "m");', members=EXPECT)
    conditions_after_a_message = status('response.ShouldSatisfyAllConditions("why", () => { $OK });')
    tuple_class = status("Assert.Equal(HttpStatusCode.OK, Tuple.Create(response, 1).Item1.StatusCode);")
    snapshot_of_a_text = body('await Verify($"{response.StatusCode} {text}");')
    default_expectation = Case(
        f"HttpStatusCode? code = null; {DELETE} "
        "Assert.Equal(code.GetValueOrDefault(HttpStatusCode.NoContent), response.StatusCode);"
    )
    yielded_rows = Case(
        "var response = await _client.DeleteAsync(row.Url); Assert.Equal(row.Code, (int)response.StatusCode);",
        attribute="[TestCaseSource(nameof(Rows))]",
        parameters="Row row",
        members='static IEnumerable<Row> Rows() { yield return new("/books/1", 204); }',
        types="public record Row(string Url, int Code);",
    )


def two_responses(which, mark):
    return Case(f"""var first = await _client.DeleteAsync("/books/1"); {mark}
        var all = new List<HttpResponseMessage> {{ first, await _client.GetAsync("/health") }};
        Assert.Equal(HttpStatusCode.NoContent, {which}.StatusCode);""")


class Positions(K4):
    first = two_responses("all.First()", "")
    last = two_responses("all.Last()", "«K4 status»")
    from_the_end = two_responses("all[^2]", "")
    from_the_very_end = two_responses("all[^1]", "«K4 status»")
    in_another_order = two_responses("all.AsEnumerable().Reverse().Last()", "")


THROWN = """class Failed(int code, string text = "") : Exception(text) { public int Code => code; }
class Failed<T>(int code, T result) : Failed(code) { public T Result => result; }"""
FROM_JSON = '() => _client.DeleteFromJsonAsync<Book>("/books/9")'


def thrown(code, throws="new Failed((int)response.StatusCode)", request=DELETE):
    send = f"async Task Send() {{ {request} if (!response.IsSuccessStatusCode) throw {throws}; }}"
    return Case(code, members=send, types=THROWN)


class Exceptions(K4):
    own_member = thrown("Assert.Equal(404, (await Assert.ThrowsAsync<Failed>(() => Send())).Code);")
    own_member_that_is_no_status = thrown(
        f"Assert.Equal(404, (await Assert.ThrowsAsync<Failed>(() => Send())).Code); {UNPINNED}", "new Failed(404)"
    )
    own_caught = thrown('try { await Send(); Assert.Fail("a"); } catch (Failed e) { Assert.Equal(404, e.Code); }')
    caught_but_not_needed = thrown("try { await Send(); } catch (Failed e) { Assert.Equal(404, e.Code); } «K4 status»")
    caught_and_needed_later = thrown(
        'try { await Send(); } catch (Failed e) { Assert.Equal(404, e.Code); return; } Assert.Fail("a");'
    )
    caught_and_flagged = thrown(
        "var hit = false; try { await Send(); } catch (Failed e) { Assert.Equal(404, e.Code); hit = true; } Assert.True(hit);"
    )
    own_message = thrown(
        'await FluentActions.Awaiting(() => Send()).Should().ThrowAsync<Failed>().WithMessage("*404*");',
        'new Failed(0, $"got {(int)response.StatusCode}")',
    )
    generated_client = thrown(
        """var error = await Assert.ThrowsAsync<Failed<ProblemDetails>>(() => Send()); «K4 content-type»
        Assert.Equal(404, error.Code); Assert.Equal("a", error.Result.Title);""",
        "new Failed<ProblemDetails>((int)response.StatusCode, "
        "await response.Content.ReadFromJsonAsync<ProblemDetails>())",
        "$MISS",
    )
    code_in_the_message = Case(
        f'Assert.Contains("404", (await Assert.ThrowsAsync<HttpRequestException>({FROM_JSON})).Message);'
    )
    words_in_the_message = Case(
        f'Assert.Contains("success", (await Assert.ThrowsAsync<HttpRequestException>({FROM_JSON})).Message); {UNPINNED}'
    )
    nunit_property = Case(
        f'Assert.That({FROM_JSON}, Throws.Exception.With.Property("StatusCode").EqualTo(HttpStatusCode.NotFound));'
    )
    recorded = Case(f"""var error = await Record.ExceptionAsync({FROM_JSON});
        Assert.Equal(HttpStatusCode.NotFound, Assert.IsType<HttpRequestException>(error).StatusCode);""")
    filtered = Case("""try { await _client.DeleteFromJsonAsync<Book>("/books/9"); Assert.Fail("a"); }
        catch (HttpRequestException e) when (e.StatusCode == HttpStatusCode.NotFound) { }""")
