"""Reqnroll and SpecFlow scenarios, followed through their steps."""

from tests.support.samples import LIVE, SERVICE, TESTS, Case, GateCases, project

FEATURE = TESTS + "Features/Books.feature"
CHECKS = """
[Binding] public class Checks(ScenarioContext context) {
    HttpResponseMessage response => context.Get<HttpResponseMessage>("last");
    [Then(@"the status is (\\d+)")] public void Status(int code) => Assert.Equal(code, (int)response.StatusCode);
    [Then("the status is called {word}")] public void Named(HttpStatusCode code) => Assert.Equal(code, response.StatusCode);
    [Then("it is JSON/json")] public void Json() { $JSON }
    [Then("the book(s) mention {string}")]
    public async Task Mentions(string text) => Assert.Contains(text, await response.Content.ReadAsStringAsync());
    [Then("the book is")]
    public async Task Same(Table table) => table.CompareToInstance(await response.Content.ReadFromJsonAsync<Book>());
    [Then] public void Then_nothing_but_COUNT_is_left(int count) => Assert.Equal(count, (int)response.StatusCode);
}"""
HOOKS = """[Binding] public class Hooks(IObjectContainer container) {
    [BeforeScenario] public void Start() => container.RegisterInstanceAs(new LibraryFactory().CreateClient()); }"""
FULL = 'Then the status is 200\nAnd it is JSON\nBut the books mention "Emma"'


def scenario(feature, mark="", hooks=HOOKS, more="", head="Feature: Books\n", **slots):
    steps = f"""[Binding] public class Asks(HttpClient client, ScenarioContext context) {{
        [When("^I ask for (.*)$")] public async Task Ask(string path) =>
            context["last"] = await client.GetAsync(path); {mark}
        [When("I remove book {{int}}")] public async Task Remove(int id) =>
            context.Set(await client.DeleteAsync($"/books/{{id}}"), "last"); }}"""
    files = {FEATURE: head + feature, **slots.pop("files", {})}
    return Case(types=steps + CHECKS + hooks + more, files=files, **slots)


class Scenarios(GateCases):
    gates = ("K1", "K4", "K5")
    full = scenario(f"Scenario: One\nWhen I ask for /books/1\n{FULL}")
    status_only = scenario("Scenario: One\nWhen I ask for /books/1\nThen the status is 200", "«K4 content-type body»")
    named_status = scenario("Scenario: Gone\nWhen I remove book 1\nThen the status is called NoContent")
    an_enum_picks_the_request = scenario(
        "Scenario: Gone\nWhen I throw away it\nThen the status is 204",
        more="""public enum Deed { LookAt, ThrowAway } [Binding] public class Deeds(HttpClient client, ScenarioContext context) {
            [When("I (.*) it")] public async Task Do(Deed deed) =>
                context["last"] = deed == Deed.LookAt ? await client.GetAsync("/books") : await client.DeleteAsync("/books/1"); }""",
    )
    step_named_by_its_method = scenario("Scenario: Gone\nWhen I remove book 1\nThen nothing but 204 is left")
    background = scenario(f"Some words.\nBackground:\nWhen I ask for /books/1\nRule: A\nExample: One\n{FULL}")
    outline = scenario(
        "Scenario Outline: Any\nWhen I ask for <path>\nThen the status is <code>\nAnd it is json\n"
        "Examples:\n| path | code |\n| /books/9 | 404 |",
        "«K4 body»",
    )
    table = scenario(
        "Scenario: One\nWhen I ask for /books/1\nThen the status is 200\n* it is JSON\nAnd the book is\n| Id |\n| 1 |"
    )
    french_with_crlf = scenario(
        "Scénario: Parti\r\nQuand I remove book 1\r\nAlors the status is 204\r\n",
        head="\ufeff# language: fr\r\nFonctionnalité: Livres\r\n",
    )
    doc_string_holds_no_step = scenario(
        'Scenario: One\nWhen I ask for /books/1\n"""\nThen it is JSON\n"""\nThen the status is 200',
        "«K4 content-type body»",
    )
    scope_picks_the_step = scenario(
        "@lax\nScenario: One\nWhen I ask for /books/1\n" + FULL,
        "«K4 content-type»",
        more='[Binding, Scope(Tag = "lax")] public class Lax { [Then("it is JSON")] public void Json() { } }',
    )
    live_host_in_a_step = scenario(f"Scenario: One\nWhen I ask for {LIVE}books/1 «K5»\n{FULL}")
    ignored = scenario(
        f"@ignore\nScenario: One «K1»\nWhen I ask for /books/1\n{FULL}", expect={"K4": "skipped", "K5": "skipped"}
    )
    steps_that_no_scenario_uses = scenario(
        "",
        files={SERVICE + "Library.Api.csproj": project("Microsoft.NET.Sdk.Web").replace("\n", " «K1»\n", 1)},
        expect={"K4": "skipped", "K5": "skipped"},
    )
    step_of_a_package = scenario("Scenario: One\nWhen I ask for /books/1\nThen all is well «K4 ? no step definition»")
    unknown_language = scenario(
        "", head="Ominaisuus: Kirjat «K1 ? a language that is known»", expect={"K4": "inconclusive", "K5": "inconclusive"}
    )
