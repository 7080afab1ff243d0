"""K4: which assertions pin a response's status, content type, body and headers."""

from tests.support.samples import Case, GateCases


class K4(GateCases):
    gates = ("K4",)


def status(code, missing="", **slots):
    return Case(f"$GET {missing and '«K4 status»'}\n$JSON $BODY\n{code}", **slots)


def media(code, missing="", **slots):
    return Case(f"$GET {missing and '«K4 content-type»'}\n$OK $BODY\n{code}", **slots)


def body(code, missing="", **slots):
    return Case(f"$GET {missing and '«K4 body»'}\n$OK $JSON\n{code}", **slots)


def problem(code, missing="", **slots):
    read = "var problem = await response.Content.ReadFromJsonAsync<ProblemDetails>();" if "problem" in code else ""
    return Case(f"$MISS {missing and '«K4 body»'}\n$NOTFOUND $PROBLEM {read}\n{code}", **slots)


def location(code, missing="", **slots):
    return Case(f"$POST {missing and '«K4 header:Location»'}\n$CREATED $JSON $BODY\n{code}", **slots)


def cover(code, missing=""):
    request = 'var response = await _client.GetAsync("/books/1/cover");'
    return Case(f"{request} {missing and f'«K4 {missing}»'}\n$OK $JSON $BODY\n{code}")


WEAK = "weak"


ITERATOR = "static IEnumerable<int> Checks(HttpResponseMessage response) { $OK yield return 1; }"


class Status(K4):
    integer_cast = status("Assert.Equal(200, (int)response.StatusCode);")
    cast_of_the_expected = status("Assert.Equal((HttpStatusCode)200, response.StatusCode);")
    status_codes_constant = status("Assert.Equal(StatusCodes.Status200OK, (int)response.StatusCode);")
    swapped = status("Assert.Equal(response.StatusCode, System.Net.HttpStatusCode.OK);")
    named_arguments = status("Assert.Equal(actual: response.StatusCode, expected: HttpStatusCode.OK);")
    name_as_text = status('Assert.Equal("OK", response.StatusCode.ToString());')
    name_of = status("Assert.Equal(nameof(HttpStatusCode.OK), response.StatusCode.ToString());")
    in_locals = status("var got = response.StatusCode; var want = HttpStatusCode.OK; Assert.Equal(want, got);")
    static_import = status(
        "Equal(OK, response.StatusCode);", usings="using static System.Net.HttpStatusCode; using static Xunit.Assert;"
    )
    aliased_assert = status(
        "Check.Equal(HttpStatusCode.OK, response.StatusCode);", usings="using Check = Xunit.Assert;"
    )
    true_of_equality = status('Assert.True(response.StatusCode == HttpStatusCode.OK, $"got {response.StatusCode}");')
    false_of_inequality = status("Assert.False(response.StatusCode != HttpStatusCode.OK);")
    equals_method = status("Assert.True(response.StatusCode.Equals(HttpStatusCode.OK));")
    constant_pattern = status("Assert.True(response.StatusCode is HttpStatusCode.OK);")
    property_pattern = status("Assert.True(response is { StatusCode: HttpStatusCode.OK });")
    boolean_local = status("var ok = response.StatusCode == HttpStatusCode.OK; Assert.True(ok);")
    tuple_equality = status('Assert.Equal((HttpStatusCode.OK, "OK"), (response.StatusCode, response.ReasonPhrase));')
    convert = status("Assert.Equal(200, Convert.ToInt32(response.StatusCode));")
    strict_equal = status("Assert.StrictEqual(HttpStatusCode.OK, response.StatusCode);")
    after_ensure = status("Assert.Equal(HttpStatusCode.OK, response.EnsureSuccessStatusCode().StatusCode);")
    if_throw = status('if (response.StatusCode != HttpStatusCode.OK) throw new XunitException("no");')
    if_is_not_fail = status('if (response.StatusCode is not HttpStatusCode.OK) { Assert.Fail("no"); }')
    else_throw = status("if (response.StatusCode == HttpStatusCode.OK) { } else { throw new Exception(); }")
    switch_default_throws = status(
        "switch (response.StatusCode) { case HttpStatusCode.OK: break; default: throw new Exception(); }"
    )
    switch_expression = status("_ = response.StatusCode switch { HttpStatusCode.OK => 1, _ => throw new Exception() };")
    nunit_classic = status("ClassicAssert.AreEqual(HttpStatusCode.OK, response.StatusCode);", attribute="[Test]")
    nunit_boolean = status("Assert.That(response.StatusCode == HttpStatusCode.OK);", attribute="[Test]")
    nunit_property = status('Assert.That(response, Has.Property("StatusCode").EqualTo(HttpStatusCode.OK));')
    mstest_generic = status('Assert.AreEqual<HttpStatusCode>(HttpStatusCode.OK, response.StatusCode, "status");')
    tunit = status("await Assert.That(response.StatusCode).IsEqualTo(HttpStatusCode.OK);", attribute="[Test]")
    fluent_have_status = status("response.Should().HaveStatusCode(HttpStatusCode.OK);")
    fluent_chained = status("response.Should().NotBeNull().And.HaveStatusCode(HttpStatusCode.OK);")
    fluent_because = status('response.StatusCode.Should().Be(HttpStatusCode.OK, "because {0}", 404);')
    fluent_have_value = status("response.StatusCode.Should().HaveValue(200);")
    fluent_equivalent = status("response.Should().BeEquivalentTo(new { StatusCode = HttpStatusCode.OK });")
    shouldly_one_of_one = status("response.StatusCode.ShouldBeOneOf(HttpStatusCode.OK);")
    shouldly_cast = status("((int)response.StatusCode).ShouldBe(200);")

    success_flag = status("response.IsSuccessStatusCode.Should().BeTrue();", WEAK)
    be_successful = status("response.Should().BeSuccessful();", WEAK)
    not_equal = status("Assert.NotEqual(HttpStatusCode.InternalServerError, response.StatusCode);", WEAK)
    not_equal_nunit = status("Assert.That(response.StatusCode, Is.Not.EqualTo(HttpStatusCode.Accepted));", WEAK)
    not_be = status("response.StatusCode.Should().NotBe(HttpStatusCode.Accepted);", WEAK)
    in_range = status("Assert.InRange((int)response.StatusCode, 200, 299);", WEAK)
    less_than = status("Assert.True((int)response.StatusCode < 300);", WEAK)
    either = status("Assert.True(response.StatusCode is HttpStatusCode.OK or HttpStatusCode.Accepted);", WEAK)
    either_operator = status(
        "Assert.True(response.StatusCode == HttpStatusCode.OK || response.StatusCode == HttpStatusCode.Accepted);", WEAK
    )
    one_of_two = status("response.StatusCode.ShouldBeOneOf(HttpStatusCode.OK, HttpStatusCode.Accepted);", WEAK)
    nunit_or = status(
        "Assert.That(response.StatusCode, Is.EqualTo(HttpStatusCode.OK).Or.EqualTo(HttpStatusCode.Accepted));", WEAK
    )
    among_several = status(
        "Assert.Contains(response.StatusCode, new[] { HttpStatusCode.OK, HttpStatusCode.Accepted });", WEAK
    )
    against_itself = status("Assert.Equal(response.StatusCode, response.StatusCode);", WEAK)
    only_in_the_message = status('Assert.True(response.IsSuccessStatusCode, $"{response.StatusCode}");', WEAK)
    compared_and_dropped = status("response.StatusCode.Equals(HttpStatusCode.OK);", WEAK)
    should_alone = status("response.StatusCode.Should();", WEAK)
    tunit_not_awaited = status("Assert.That(response.StatusCode).IsEqualTo(HttpStatusCode.OK);", WEAK)
    throws_on_one_code = status("if (response.StatusCode == HttpStatusCode.Accepted) throw new Exception();", WEAK)
    in_a_string = status('var code = "Assert.Equal(HttpStatusCode.OK, response.StatusCode);";', WEAK)
    in_dead_preprocessor_branch = status("#if !DEBUG\n$OK\n#endif", WEAK)
    nunit_any_of_one = status("Assert.That(response.StatusCode, Is.AnyOf(HttpStatusCode.OK));")
    nunit_is_true = status("Assert.That(response.StatusCode == HttpStatusCode.OK, Is.True);")
    fluent_boolean = status("(response.StatusCode == HttpStatusCode.OK).Should().BeTrue();")
    fluent_defined_and = status("response.StatusCode.Should().BeDefined().And.Be(HttpStatusCode.OK);")
    object_equals = status("Assert.True(Equals(HttpStatusCode.OK, response.StatusCode));")
    interpolated = status('Assert.Equal("200", $"{(int)response.StatusCode}");')
    params_of_one = status(
        "Expect(response, HttpStatusCode.OK);",
        members="void Expect(HttpResponseMessage r, params HttpStatusCode[] codes) => "
        "Assert.Contains(r.StatusCode, codes);",
    )
    nullable_expectation = status(
        "Expect(response, HttpStatusCode.OK);",
        members="void Expect(HttpResponseMessage r, HttpStatusCode? code = null) { "
        "if (code.HasValue) Assert.Equal(code.Value, r.StatusCode); }",
    )
    nullable_expectation_left_out = status(
        "Expect(response);",
        WEAK,
        members="void Expect(HttpResponseMessage r, HttpStatusCode? code = null) { "
        "if (code.HasValue) Assert.Equal(code.Value, r.StatusCode); }",
    )
    within_a_tolerance = status("Assert.That((int)response.StatusCode, Is.EqualTo(200).Within(99));", WEAK)
    equal_with_a_tolerance = status("Assert.Equal(200.0, (int)response.StatusCode, 99.0);", WEAK)
    failure_dropped_by_a_continuation = status("await Task.Run(() => { $OK }).ContinueWith(_ => { });", WEAK)
    failure_passed_on_by_a_continuation = status("await Task.Run(() => { $OK }).ContinueWith(task => task.Wait());")
    awaited_without_throwing = status(
        "await Task.Run(() => { $OK }).ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing);", WEAK
    )
    in_a_helper_that_is_compiled_out = status(
        "Check(response);", WEAK, members='[Conditional("STRICT")] static void Check(HttpResponseMessage response) { $OK }'
    )
    in_a_helper_of_debug_builds = status(
        "Check(response);", members='[Conditional("DEBUG")] static void Check(HttpResponseMessage response) { $OK }'
    )
    in_an_iterator_that_is_dropped = status("Checks(response);", WEAK, members=ITERATOR)
    in_an_iterator_that_is_run = status("Checks(response).ToList();", members=ITERATOR)
    hundreds = status("Assert.Equal(2, (int)response.StatusCode / 100);", WEAK)
    has_flag = status("Assert.True(response.StatusCode.HasFlag(HttpStatusCode.OK));", WEAK)
    relational_pattern = status("Assert.True((int)response.StatusCode is >= 200 and < 300);", WEAK)
    fluent_one_of_two = status(
        "response.StatusCode.Should().BeOneOf(HttpStatusCode.OK, HttpStatusCode.Accepted);", WEAK
    )
    tunit_or = status(
        "await Assert.That(response.StatusCode).IsEqualTo(HttpStatusCode.OK).Or.IsEqualTo(HttpStatusCode.Accepted);",
        WEAK,
    )
    tunit_not_equal = status("await Assert.That(response.StatusCode).IsNotEqualTo(HttpStatusCode.Accepted);", WEAK)


class ContentType(K4):
    to_string = media(
        'Assert.Equal("application/json; charset=utf-8", response.Content.Headers.ContentType!.ToString());'
    )
    constant = media("Assert.Equal(MediaTypeNames.Application.Json, response.Content.Headers.ContentType.MediaType);")
    whole_header = media(
        'Assert.Equal(new MediaTypeHeaderValue("application/json"), response.Content.Headers.ContentType);'
    )
    by_name = media('Assert.Equal("application/json", response.Content.Headers.GetValues("content-type").Single());')
    by_header_constant = media(
        'Assert.Contains("application/json", response.Content.Headers.GetValues(HeaderNames.ContentType));'
    )
    starts_with = media('Assert.StartsWith("application/json", $"{response.Content.Headers.ContentType}");')
    through_locals = media('var h = response.Content.Headers; var t = h.ContentType; t!.MediaType.ShouldBe("a/json");')
    coalesced = media('(response.Content.Headers.ContentType?.MediaType ?? "").Should().Be("application/json");')
    parenthesised = media('(response.Content.Headers.ContentType?.MediaType).Should().Be("application/json");')
    after_not_null = media(
        """response.Content.Headers.ContentType.Should().NotBeNull();
        response.Content.Headers.ContentType?.MediaType.Should().Be("application/json");"""
    )
    shouldly_not_null_chain = media('response.Content.Headers.ContentType.ShouldNotBeNull().MediaType.ShouldBe("a/b");')
    string_assert = media('StringAssert.Contains(response.Content.Headers.ContentType!.MediaType, "json");')
    nunit_does = media(
        'Assert.That(response.Content.Headers.ContentType?.ToString(), Does.StartWith("application/json"));'
    )
    pattern = media('Assert.True(response.Content.Headers.ContentType is { MediaType: "application/json" });')
    string_equals = media(
        """var type = response.Content.Headers.ContentType?.MediaType;
        if (!string.Equals(type, "application/json", StringComparison.OrdinalIgnoreCase)) throw new Exception();"""
    )
    skippable = media('response.Content.Headers.ContentType?.MediaType.Should().Be("application/json");', WEAK)
    present_only = media("Assert.NotNull(response.Content.Headers.ContentType);", WEAK)
    media_type_not_null = media("response.Content.Headers.ContentType!.MediaType.Should().NotBeNullOrEmpty();", WEAK)
    contains_header = media('Assert.True(response.Content.Headers.Contains("Content-Type"));', WEAK)
    top_level_type_only = media('Assert.StartsWith("application", response.Content.Headers.ContentType!.MediaType);', WEAK)
    any_media_type = media('response.Content.Headers.ContentType!.MediaType.Should().Match("*");', WEAK)
    set_by_the_test = media('response.Content.Headers.ContentType = new("application/json"); $JSON', WEAK)
    only_its_charset_set_by_the_test = media('response.Content.Headers.ContentType!.CharSet = "utf-8"; $JSON')
    charset_only = media('Assert.Equal("utf-8", response.Content.Headers.ContentType!.CharSet);', WEAK)
    not_html = media('Assert.NotEqual("text/html", response.Content.Headers.ContentType!.MediaType);', WEAK)
    of_the_request = media(
        'Assert.Equal("application/json", response.RequestMessage!.Content!.Headers.ContentType!.MediaType);', WEAK
    )
    of_other_content = media(
        'var sent = JsonContent.Create(1); Assert.Equal("application/json", sent.Headers.ContentType!.MediaType);', WEAK
    )


class Body(K4):
    member = body('$READ Assert.Equal("Emma", book!.Title);')
    member_not_null = body("$READ Assert.NotNull(book!.Title);")
    whole_object = body('$READ Assert.Equal(new Book(1, "Emma", []), book);')
    equivalent = body('$READ Assert.Equivalent(new { Title = "Emma" }, book);')
    fluent_equivalent = body("$READ book.Should().BeEquivalentTo(new { Id = 1 }, o => o.ExcludingMissingMembers());")
    fluent_match = body("$READ book.Should().Match<Book>(b => b.Id == 1);")
    fluent_which = body("$READ book.Should().BeOfType<Book>().Which.Id.Should().Be(1);")
    fluent_not_null_and = body("$READ book.Should().NotBeNull().And.BeEquivalentTo(new { Id = 1 });")
    is_type_result = body("$READ var typed = Assert.IsType<Book>(book); Assert.Equal(1, typed.Id);")
    single = body('$READ var tag = Assert.Single(book!.Tags); Assert.Equal("novel", tag);')
    all_items = body("$READ Assert.All(book!.Tags, tag => Assert.NotEmpty(tag));")
    linq = body('$READ Assert.True(book!.Tags.Where(t => t.Length > 1).Any(t => t == "novel"));')
    query_syntax = body('$READ var q = from t in book!.Tags select t.ToUpper(); Assert.Contains("NOVEL", q);')
    for_each = body("$READ foreach (var tag in book!.Tags) Assert.NotEmpty(tag);")
    deconstructed = body("$READ var (id, title, _) = book!; Assert.Equal(1, id);")
    pattern = body("$READ Assert.True(book is { Id: 1 });")
    pattern_variable = body("$READ if (book is not { } found) throw new Exception(); Assert.Equal(1, found.Id);")
    coalesce_throw = body("$READ var found = book ?? throw new Exception(); found.Id.ShouldBe(1);")
    newtonsoft = body("$TEXT Assert.Equal(1, JsonConvert.DeserializeObject<Book>(text)!.Id);")
    newtonsoft_dom = body('$TEXT Assert.Equal(1, (int)JObject.Parse(text)["id"]!);')
    dynamic = body("$TEXT dynamic json = JsonConvert.DeserializeObject(text)!; Assert.Equal(1, (int)json.id);")
    node = body('$TEXT Assert.Equal(1, JsonNode.Parse(text)!["id"]!.GetValue<int>());')
    deep_equals = body('$TEXT Assert.True(JsonNode.DeepEquals(JsonNode.Parse("{}"), JsonNode.Parse(text)));')
    document_from_stream = body(
        """await using var stream = await response.Content.ReadAsStreamAsync();
        using var json = await JsonDocument.ParseAsync(stream);
        Assert.True(json.RootElement.TryGetProperty("id", out _));"""
    )
    out_variable = body(
        """$TEXT JsonDocument.Parse(text).RootElement.TryGetProperty("id", out var id);
        Assert.Equal(1, id.GetInt32());"""
    )
    stream_reader = body(
        "using var reader = new StreamReader(response.Content.ReadAsStream()); "
        'Assert.Contains("E", reader.ReadToEnd());'
    )
    copied_to_stream = body(
        """var copy = new MemoryStream(); await response.Content.CopyToAsync(copy);
        Assert.Equal(new byte[] { 1 }, copy.ToArray());"""
    )
    bytes_decoded = body(
        'Assert.Contains("E", Encoding.UTF8.GetString(await response.Content.ReadAsByteArrayAsync()));'
    )
    regex = body('$TEXT Assert.True(Regex.IsMatch(text, "Em+a"));')
    xml = body('$TEXT Assert.Equal("book", XDocument.Parse(text).Root!.Name.LocalName);')
    streamed_items = body(
        """var all = new List<Book>();
        await foreach (var one in response.Content.ReadFromJsonAsAsyncEnumerable<Book>()) all.Add(one!);
        Assert.Equal(2, all.Count);"""
    )
    empty_list = body("Assert.Empty((await response.Content.ReadFromJsonAsync<List<Book>>())!);")
    collection_assert = body('$READ CollectionAssert.AreEqual(new[] { "novel" }, book!.Tags);')
    nunit_multiple = body("$READ Assert.Multiple(() => { Assert.That(book!.Tags, Has.Length.EqualTo(1)); });")
    nunit_multiple_scope = body("$READ using (Assert.EnterMultipleScope()) { Assert.That(book!.Id, Is.Positive); }")
    assertion_scope = body("$READ using var _ = new AssertionScope(); book!.Id.Should().BePositive();")
    shouldly_conditions = body("$READ book.ShouldSatisfyAllConditions(b => b!.Id.ShouldBe(1));")
    tunit_chain = body('$READ await Assert.That(book!.Title).IsNotNull().And.StartsWith("E");')
    snapshot_json = body('$TEXT await VerifyJson(text).UseDirectory("Snapshots");')
    snapshot_object = body('$READ await Verifier.Verify(book).ScrubMember("Id");')
    skippable_after_throw = body("$READ if (book is null) throw new Exception(); book?.Id.ShouldBe(1);")
    skippable_after_nunit = body("$READ Assert.That(book, Is.Not.Null); book?.Id.ShouldBe(1);")
    skippable_after_mstest = body("$READ Assert.IsNotNull(book); book?.Id.Should().Be(1);")

    not_null_fluent = body("$READ book.Should().NotBeNull();", WEAK)
    not_null_nunit = body("$READ Assert.That(book, Is.Not.Null);", WEAK)
    not_null_tunit = body("$READ await Assert.That(book).IsNotNull();", WEAK)
    not_null_operator = body("$READ Assert.True(book != null);", WEAK)
    not_null_pattern = body("$READ Assert.True(book is not null);", WEAK)
    not_null_throw = body("$READ _ = book ?? throw new Exception();", WEAK)
    not_the_same_object = body('$READ Assert.NotSame(new Book(1, "Emma", []), book);', WEAK)
    in_a_loop_over_nothing = body("$READ foreach (var id in Array.Empty<int>()) Assert.Equal(id, book.Id);", WEAK)
    matches_anything = body('$TEXT Assert.Matches(".*", text);', WEAK)
    not_null_number = body("$READ Assert.NotNull(book.Id);", WEAK)
    not_null_list = body("$READ Assert.NotNull(book.Tags);")
    not_null_text = body("$TEXT Assert.NotNull(text);", WEAK)
    not_null_content = body("Assert.NotNull(response.Content);", WEAK)
    not_null_document = body("$TEXT Assert.NotNull(JsonDocument.Parse(text));", WEAK)
    of_its_own_type = body("$READ Assert.IsType<Book>(book);", WEAK)
    of_its_own_type_fluent = body("$READ book.Should().NotBeNull().And.BeOfType<Book>();", WEAK)
    logged = body("$TEXT Console.WriteLine(text); Debug.WriteLine(text);", WEAK)
    only_in_the_message = body("$TEXT Assert.True(response.IsSuccessStatusCode, text);", WEAK)
    only_as_the_reason = body("$TEXT response.StatusCode.Should().Be(HttpStatusCode.OK, text);", WEAK)
    only_in_shouldly_message = body("$TEXT response.StatusCode.ShouldBe(HttpStatusCode.OK, text);", WEAK)
    only_in_mstest_message = body("$TEXT Assert.AreEqual(HttpStatusCode.OK, response.StatusCode, text);", WEAK)
    only_in_the_exception = body("$TEXT if (!response.IsSuccessStatusCode) throw new Exception(text);", WEAK)
    overwritten = body('$READ book = new Book(1, "Emma", []); Assert.Equal(1, book.Id);', WEAK)
    the_database_instead = body('$READ Assert.Equal("Emma", Shelf.Books[0].Title);', WEAK)
    skippable_inner = body("$READ Assert.NotNull(book); book.Tags?.Length.ShouldBe(1);", WEAK)
    mock_verified = body("$READ var shelf = new Mock<IList<Book>>(); shelf.Verify(s => s.Clear(), Times.Once);", WEAK)


class ProblemBody(K4):
    title = problem('Assert.Equal("Not Found", problem!.Title);')
    extension = problem('Assert.True(problem!.Extensions.ContainsKey("traceId"));')
    equivalent = problem("problem.Should().BeEquivalentTo(new { Status = 404 });")
    pattern = problem("Assert.True(problem is { Status: 404 });")
    as_json = problem('$TEXT Assert.Equal(404, JsonDocument.Parse(text).RootElement.GetProperty("status").GetInt32());')
    as_node = problem('$TEXT JsonNode.Parse(text)!["detail"]!.ToString().ShouldContain("book");')
    as_dictionary = problem(
        "var map = await response.Content.ReadFromJsonAsync<Dictionary<string, object>>(); "
        'Assert.NotNull(map!["title"]);'
    )
    own_record = problem(
        "var error = await response.Content.ReadFromJsonAsync<Error>(); Assert.Equal(404, error!.Status);",
        types="record Error(int Status);",
    )
    snapshot = problem("await Verify(problem);")
    not_null = problem("Assert.NotNull(problem);", WEAK)
    text_not_empty = problem("$TEXT Assert.NotEmpty(text);", WEAK)
    skippable = problem("problem?.Status.Should().Be(404);", WEAK)
    validation_errors = Case("""
        $POST Assert.Equal(HttpStatusCode.BadRequest, response.StatusCode); $PROBLEM
        var problem = await response.Content.ReadFromJsonAsync<HttpValidationProblemDetails>();
        problem!.Errors.Should().ContainKey("Title");""")
    other_error_any_content = Case("$POST Assert.Equal(HttpStatusCode.Conflict, response.StatusCode); $JSON $BODY")
    member_is_not_the_status = Case("""
        $MISS «K4 status»
        $PROBLEM Assert.Equal(404, (await response.Content.ReadFromJsonAsync<ProblemDetails>())!.Status);""")
    text_contains_a_member = problem(r"""$TEXT Assert.Contains("\"title\":\"Not Found\"", text);""")
    json_kind = problem(
        "$TEXT Assert.Equal(JsonValueKind.Object, JsonDocument.Parse(text).RootElement.ValueKind);", WEAK
    )
    has_a_property = problem(
        '$TEXT Assert.True(JsonDocument.Parse(text).RootElement.TryGetProperty("traceId", out _));'
    )
    by_a_generic_reader = problem(
        "(await Read<ProblemDetails>(response)).Detail.ShouldNotBeNullOrEmpty();",
        members="static async Task<T> Read<T>(HttpResponseMessage r) => "
        "JsonSerializer.Deserialize<T>(await r.Content.ReadAsStreamAsync())!;",
    )
    members_in_a_loop = problem(
        '$TEXT foreach (var name in new[] { "type", "title" }) Assert.NotNull(JsonNode.Parse(text)![name]);'
    )
    contains_key = problem('$TEXT JObject.Parse(text).Should().ContainKey("title");')
    select_token = problem('$TEXT Assert.NotNull(JObject.Parse(text).SelectToken("$.title"));')
    whole_expected = problem("Assert.Equivalent(new ProblemDetails { Status = 404 }, problem);")
    snapshot_of_the_text = problem("$TEXT await VerifyJson(text);")
    of_its_type = problem("Assert.IsType<ProblemDetails>(problem);", WEAK)


class Headers(K4):
    not_null = location("Assert.NotNull(response.Headers.Location);")
    value = location('Assert.EndsWith("/2", response.Headers.Location!.OriginalString);')
    by_name = location('Assert.True(response.Headers.Contains("location"));')
    fluent_key = location('response.Headers.Should().ContainKey("Location");')
    predicate = location('Assert.Contains(response.Headers, h => h.Key == "Location");')
    fluent_predicate = location('response.Headers.Should().Contain(h => h.Key == "Location");')
    coalesce_throw = location("var next = response.Headers.Location ?? throw new Exception();")
    absent = location("Assert.Null(response.Headers.Location);", WEAK)
    absent_by_name = location('Assert.False(response.Headers.Contains("Location"));', WEAK)
    only_read = location("var next = response.Headers.Location;", WEAK)
    skippable = location('response.Headers.Location?.ToString().Should().EndWith("/2");', WEAK)
    other_header = location("Assert.NotNull(response.Headers.ETag);", WEAK)
    both = cover(
        'Assert.NotNull(response.Headers.ETag); Assert.True(response.Headers.TryGetValues("x-edition", out _));'
    )
    neither = cover('Assert.True(response.Headers.Contains("X-Hint"));', "header:ETag header:X-Edition")
    one = cover('Assert.Equal("1", response.Headers.GetValues("X-Edition").First());', "header:ETag")
    in_a_loop = cover('foreach (var h in new[] { "ETag", "X-Edition" }) Assert.True(response.Headers.Contains(h));')
    out_values = cover(
        'response.Headers.TryGetValues("X-Edition", out var v); Assert.Single(v!); '
        "response.Headers.ETag.ShouldNotBeNull();"
    )
    try_get_dropped = cover(
        'response.Headers.TryGetValues("X-Edition", out _); Assert.NotNull(response.Headers.ETag);', "header:X-Edition"
    )
    whole_snapshot = Case('$POST await Verify(response).ScrubMember("Date");')
    snapshot_of_the_call = Case('await Verify(_client.GetAsync("/books/1/cover"));')
    by_constant = location("Assert.True(response.Headers.Contains(HeaderNames.Location));")
    is_not_null = location("Assert.True(response.Headers.Location is not null);")
    any_key = location(
        'Assert.True(response.Headers.Any(h => h.Key.Equals("Location", StringComparison.OrdinalIgnoreCase)));'
    )
    keys_selected = location('Assert.Contains("Location", response.Headers.Select(h => h.Key));')
    as_a_dictionary = location('Assert.NotEmpty(response.Headers.ToDictionary(h => h.Key, h => h.Value)["Location"]);')
    not_validated = location('Assert.True(response.Headers.NonValidated.Contains("Location"));')
    if_missing_throw = location('if (!response.Headers.TryGetValues("Location", out _)) throw new Exception();')
    nunit_not_null = location("Assert.That(response.Headers.Location, Is.Not.Null);")
    nunit_null = location("Assert.That(response.Headers.Location, Is.Null);", WEAK)
    fluent_absent = location('response.Headers.Should().NotContainKey("Location");', WEAK)
    shouldly_absent = location('response.Headers.Contains("Location").ShouldBeFalse();', WEAK)
    any_header = location("Assert.NotEmpty(response.Headers);", WEAK)
    of_the_request = location('Assert.True(response.RequestMessage!.Headers.Contains("Location"));', WEAK)
    member_of_the_body = location('$TEXT Assert.NotNull(JsonNode.Parse(text)!["Location"]);', WEAK)


class ControlFlow(K4):
    try_finally = status("try { $OK } finally { response.Dispose(); }")
    rethrown = status("try { $OK } catch (Exception e) { Console.WriteLine(e); throw; }")
    unrelated_catch = status("try { $OK } catch (JsonException) { }")
    in_finally = status("try { Console.WriteLine(1); } finally { $OK }")
    locked = status("lock (this) { $OK }")
    local_function = status("Check(); void Check() { $OK }")
    invoked_lambda = status("Action check = () => { $OK }; check();")
    task_run = status("await Task.Run(() => { $OK });")
    logged_on_failure_first = status("if (!response.IsSuccessStatusCode) Console.WriteLine(response); $OK")
    swallowed = status("try { $OK } catch { }", WEAK)
    swallowed_by_type = status("try { $OK } catch (XunitException e) { Console.WriteLine(e); }", WEAK)
    recorded = status("var error = Record.Exception(() => { $OK });", WEAK)
    if_false = status("if (false) { $OK }", WEAK)
    after_return = status("return; $OK", WEAK)
    guarded_by_itself = status("if (response.StatusCode == HttpStatusCode.OK) { $OK }", WEAK)
    returns_otherwise = status("if (response.StatusCode != HttpStatusCode.OK) return; $OK", WEAK)
    local_function_not_called = status("void Check() { $OK }", WEAK)
    lambda_not_called = status("Action check = () => { $OK };", WEAK)
    or_true = status("Assert.True(response.StatusCode == HttpStatusCode.OK || true);", WEAK)
    nunit_assumption = status("Assume.That(response.StatusCode, Is.EqualTo(HttpStatusCode.OK));", WEAK)
    nunit_warning = status("Warn.Unless(response.StatusCode, Is.EqualTo(HttpStatusCode.OK));", WEAK)
    conjunction = Case("""
        $GET $READ
        Assert.True(response.StatusCode == HttpStatusCode.OK && book!.Id == 1
            && response.Content.Headers.ContentType!.MediaType == "application/json");""")
    throw_on_any = Case("""
        $GET $READ
        if ((int)response.StatusCode != 200 || book!.Id != 1
            || response.Content.Headers.ContentType!.MediaType != "application/json") throw new Exception();""")
    throw_only_on_both = Case("""
        $GET «K4 status content-type»
        $BODY
        if ((int)response.StatusCode != 200 && response.Content.Headers.ContentType!.MediaType != "application/json")
            throw new Exception();""")
