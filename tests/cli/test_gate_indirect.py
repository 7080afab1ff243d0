"""Gates where the evidence is a step away: streams, conversions, packages, conventions and switches."""

from tests.support.samples import CLIENT, FROM_KEY, SERVICE, TESTS, Case, GateCases, project, reference, settings

FULL = "$GET $OK $JSON $BODY"
FULL_TEST = f"[Fact] public async Task Full() {{ {FULL} }}"
PACKAGED = f"""public class T(AcmeWebApplicationFactory<Program> factory) {{
    readonly HttpClient _client = factory.WithTestBus().CreateClient(); «K1 ? has no source»
    {FULL_TEST} }}"""
PAGES = {f"{SERVICE}Pages/P{n}.cshtml": "@page" for n in range(9)}


class Bodies(GateCases):
    gates = ("K4",)
    through_a_writer = Case(
        """$GET $OK $JSON var text = new StringWriter(); var json = new JsonTextWriter(text);
        json.WriteToken(new JsonTextReader(new StreamReader(await response.Content.ReadAsStreamAsync())));
        Assert.Equal("{}", text.ToString());"""
    )
    another_writer = Case(
        """$GET «K4 body»
        $OK $JSON $TEXT new StringWriter().Write(text); Assert.Equal("{}", new StringWriter().ToString());"""
    )
    line_by_line = Case(
        """$GET $OK $JSON var reader = new StreamReader(await response.Content.ReadAsStreamAsync());
        var books = new List<Book>();
        while (await reader.ReadLineAsync() is { } line) books.Add(JsonSerializer.Deserialize<Book>(line));
        Assert.Equal("Emma", string.Concat(books.Select(b => b.Title)));"""
    )
    overload_that_parses_first = Case(
        "$GET $OK $JSON $TEXT Same(File.ReadAllText(Path.GetTempFileName()), text);",
        members="""void Same(string a, string b) => Same(JsonNode.Parse(a), JsonNode.Parse(b));
        void Same(JsonNode a, JsonNode b) { if (a.ToString() != b.ToString()) throw new Exception(); }""",
    )
    no_failure_counted = Case(
        """$GET var all = new List<HttpResponseMessage> { response };
        Assert.Equal(0, all.Count(r => r.StatusCode != HttpStatusCode.OK)); $JSON $BODY"""
    )
    static_extension_of_assert = Case(
        "$GET Assert.Fine(response); $JSON $BODY",
        types="static class More { extension(Assert) { public static void Fine(HttpResponseMessage response) { $OK } } }",
    )


class Routes(GateCases):
    gates = ("K4",)
    formatted_with_an_earlier_body = Case(
        """var first = await _client.GetFromJsonAsync<Book[]>("/books");
        var response = await _client.GetAsync(string.Format("/books/{0}", first[0].Id)); $OK""",
        members=FULL_TEST,
    )
    after_a_root_without_source = Case(
        'var response = await _client.GetAsync($"{AcmePaths.Root}/books/7"); $OK', members=FULL_TEST
    )
    versions_of_a_convention_stay_apart = Case(
        'var response = await _client.GetAsync("/v1/books/1"); «K4 content-type body»\n$OK',
        members="""[Fact] public async Task Full() {
            var response = await _client.GetAsync("/v2/books/1"); $OK $JSON $BODY }
        [Fact] public async Task Settled() { var response = await _client.GetAsync("/v2/books/2"); $OK }""",
        routes='app.UsePathBase(args[0]);',
    )
    behind_a_switch = Case(
        'var response = await _client.PostAsync("/loans", null); $OK',
        routes='if (app.Configuration.GetValue<bool>("Loans")) app.MapLoans(new Module());',
        service="""public class Module { public static implicit operator string(Module m) => "loans"; }
        public static class L { public static void MapLoans(this WebApplication app, string name) =>
            app.MapPost("/loans", () => Results.Ok()); }""",
        settings='{"Loans": false}',
    )
    bare_error_with_pages_by_environment = Case(
        'var response = await _client.GetAsync("/x"); Assert.Equal(400, (int)response.StatusCode);',
        routes='if (app.Environment.IsDevelopment()) app.UseStatusCodePages(); app.MapGet("/x", () => Results.BadRequest());',
    )
    unknown_route_on_a_site_is_a_page = Case(
        "var response = await _client.GetAsync(Site.Next()); $OK",
        members=FULL_TEST,
        routes="app.MapRazorPages();",
        files=PAGES,
    )
    unless_it_is_read_as_json = Case(
        "var response = await _client.GetAsync(Site.Next()); «K4 content-type body»\n$OK $READ",
        routes="app.MapRazorPages();",
        files=PAGES,
    )


class Hosts(GateCases):
    gates = ("K1", "K4", "K5")
    factory_from_a_package = Case(types=PACKAGED, expect={"K4": "inconclusive", "K5": "inconclusive"})
    extension_that_may_replace_a_live_client = Case(
        types=PACKAGED.replace("Acme", "").replace("«K1 ? has no source»", ""), startup=FROM_KEY, service=CLIENT, settings=settings(mark="«K5 ? set up by code that has no source»")
    )
    framework_from_a_package = Case(
        FULL,
        files={
            TESTS + "Library.Tests.csproj": project(
                items='<PackageReference Include="Microsoft.NET.Test.Sdk" />' + reference(SERVICE)
            )
        },
    )
    client_by_deconstruction = Case(
        types=f"""public class Rig {{ readonly LibraryFactory _factory = new();
            public void Deconstruct(out LibraryFactory f, out HttpClient c) {{ f = _factory; c = f.CreateClient(); }} }}
        public class T(Rig rig) {{ [Fact] public async Task Runs() {{ var (_, _client) = rig; {FULL} }} }}"""
    )
    lost_request_before_the_subject = Case(f'await Acme.Probe.GetAsync("/ready"); {FULL}')
    lost_request_after_it = Case(f'{FULL} await Acme.Make().GetAsync("/books"); «K4 ? where the client»')
