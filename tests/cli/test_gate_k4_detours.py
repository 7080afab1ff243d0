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
