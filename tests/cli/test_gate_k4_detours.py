"""K4: assertions that a response reaches by a detour."""

from tests.support.samples import Case, GateCases


class K4(GateCases):
    gates = ("K4",)


DELETE = 'var response = await _client.DeleteAsync("/books/1");'
DIFFERS = "response.StatusCode != HttpStatusCode.NoContent"


class Counters(K4):
    stepped = Case(f"var bad = 0; {DELETE} if ({DIFFERS}) bad++; Assert.Equal(0, bad);")
    added_to = Case(f"var bad = 0; {DELETE} if ({DIFFERS}) bad += 1; Assert.True(bad == 0);")
    in_a_loop = Case(
        f"var bad = 0; foreach (var n in new[] {{ 1, 2 }}) {{ {DELETE} if ({DIFFERS}) bad++; }} Assert.Equal(0, bad);"
    )
    retries = Case(f"var tries = 0; {DELETE} «K4 status»\nif ({DIFFERS}) tries++; if (tries > 5) throw new Exception();")
    thrown_for_any = Case(f"var bad = 0; {DELETE} if ({DIFFERS}) bad++; if (0 < bad) throw new Exception();")
    retries_to_a_number = Case(f"var n = 0; {DELETE} «K4 status»\nif ({DIFFERS}) n++; if (n == 5) throw new Exception();")
    never_asserted = Case(f"var bad = 0; {DELETE} «K4 status»\nif ({DIFFERS}) bad++; Console.WriteLine(bad);")
    some_allowed = Case(f"var bad = 0; {DELETE} «K4 status»\nif ({DIFFERS}) bad++; Assert.True(bad < 5);")


def wrapped(code, mark="", read_as="Book"):
    return Case(
        f"$GET {mark}\n$OK $JSON Result<Book> result = await response.Content.ReadFromJsonAsync<{read_as}>(); {code}",
        types="""class Result<T> { public T? Value { get; init; } public bool Ok { get; init; }
        public static implicit operator Result<T>(T? value) => new() { Value = value, Ok = true }; }""",
    )


class Wrappers(K4):
    member = wrapped("Assert.Equal(1, result.Value!.Id);")
    whole_not_null = wrapped("Assert.NotNull(result.Value);", "«K4 body»")
    read_as_the_wrapper = wrapped("Assert.True(result.Ok);", read_as="Result<Book>")
    own_flag = wrapped("Assert.True(result.Ok);", "«K4 body»")


def handled(assertion, mark=""):
    return Case(
        f'await new LibraryFactory().CreateDefaultClient(new Strict()).DeleteAsync("/books/1"); {mark}',
        types=f"""class Strict : DelegatingHandler {{
        protected override async Task<HttpResponseMessage> SendAsync(HttpRequestMessage request, CancellationToken c) {{
            var response = await base.SendAsync(request, c); {assertion} return response; }} }}""",
    )


class Handlers(K4):
    asserting = handled("Assert.Equal(HttpStatusCode.NoContent, response.StatusCode);")
    logging = handled("Console.WriteLine(response.StatusCode);", "«K4 status»")


class Awaitables(K4):
    own_awaiter = Case(
        'await new Call(_client.DeleteAsync("/books/1"));',
        types="""class Call(Task<HttpResponseMessage> sent) { public TaskAwaiter GetAwaiter() => Run().GetAwaiter();
        async Task Run() => Assert.Equal(HttpStatusCode.NoContent, (await sent).StatusCode); }""",
    )


def pinning(code, mark="", **slots):
    return Case(f"{DELETE} {mark}\n{code}", **slots)


PIN = "Assert.Equal(HttpStatusCode.NoContent, response.StatusCode);"
LOOSE = "«K4 status»"
RACED = f"var check = Task.Run(() => {{ {PIN} }});"


class Tasks(K4):
    raced = pinning(f"await Task.WhenAny(Task.Run(() => {{ {PIN} }}), Task.Delay(99));", LOOSE)
    raced_by_name = pinning(f"{RACED} await Task.WhenAny(check, Task.Delay(99));", LOOSE)
    raced_and_awaited = pinning(f"{RACED} await Task.WhenAny(check, Task.Delay(99)); await check;")
    the_winner_awaited = pinning(f"{RACED} await await Task.WhenAny(check, Task.Delay(99));")
    the_winner_kept = pinning(f"{RACED} var first = await Task.WhenAny(check, Task.Delay(99)); await first;")
    async_void = pinning("Check(response);", LOOSE, members=f"static async void Check(HttpResponseMessage response) {{ {PIN} }}")
    async_action = pinning(f"new List<int> {{ 1 }}.ForEach(async _ => {{ {PIN} }});", LOOSE)
    plain_action = pinning(f"new List<int> {{ 1 }}.ForEach(_ => {{ {PIN} }});")


class Jumps(K4):
    over_the_assertion = pinning(f"goto done; {PIN} done: ;", LOOSE)
    back_to_try_again = pinning(f"again: if (DateTime.Now.Second == 0) goto again; {PIN}")
    no_round = pinning(f"for (var i = 0; i < 0; i++) {{ {PIN} }}", LOOSE)
    some_rounds = pinning(f"for (var i = 0; i < 2; i++) {{ {PIN} }}")


def compared(test, mark=""):
    return pinning(
        "Assert.Equal(HttpStatusCode.NoContent, response.StatusCode, new Alike());",
        mark,
        types=f"""class Alike : IEqualityComparer<HttpStatusCode> {{ public int GetHashCode(HttpStatusCode code) => 0;
        public bool Equals(HttpStatusCode a, HttpStatusCode b) => {test}; }}""",
    )


MEDIA = "response.Content.Headers.ContentType?.MediaType"


class Substitutes(K4):
    exact_comparer = compared("a == b")
    comparer_of_hundreds = compared("(int)a / 100 == (int)b / 100", LOOSE)
    success_taken_for_the_code = pinning(
        "Assert.Equal(HttpStatusCode.NoContent, response.IsSuccessStatusCode ? HttpStatusCode.NoContent : response.StatusCode);",
        LOOSE,
    )
    expected_fallback = Case(f'$GET «K4 content-type»\n$OK $BODY Assert.Equal("application/json", {MEDIA} ?? "application/json");')
    other_fallback = Case(f'$GET $OK $BODY Assert.Equal("application/json", {MEDIA} ?? "none");')
    fallback_is_never_null = Case('$GET «K4 body»\n$OK $JSON $READ Assert.NotNull(book?.Title ?? "");')
    replaced_content = Case('$GET «K4 body»\n$OK $JSON response.Content = new StringContent("Emma"); $BODY')
    content_put_back = Case("$GET $OK $JSON response.Content = new StringContent(await response.Content.ReadAsStringAsync()); $BODY")
    bounded_size = Case("$GET «K4 body»\n$OK $JSON $TEXT Assert.True(text.Length < 100000);")
    some_size = Case("$GET «K4 body»\n$OK $JSON $TEXT Assert.True(text.Length > 0);")
