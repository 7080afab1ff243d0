"""Every name in the libraries' tables is put into a probe for its meaning, and has to have that meaning's effect.

A probe is one line of C# that need not compile, about a route of its own, and what `check` must report on that line.
"""

from tests.cli.probes import failures, hosts, phrases, values
from tests.cli.probes.rows import (
    ALL, CLIENT, DOUBT, GET, HEADLESS, KINDS, LEAK, LIVE, NOTHING, OK, ROWS, TEXT, UNTYPED, fact, filled, probe_in,
)  # fmt: skip
from tests.support.harness import RepoTest
from tests.support.samples import SERVICE, TEST_PACKAGES, TESTS, project, reference, suite_project


def sent(request):
    return fact(f"await new FlurlRequest({request}).SendAsync();"), ALL


def on_host(code):
    factory = f"new WebApplicationFactory<Program>().WithWebHostBuilder(builder => {{ {code} }})"
    return fact(f'var response = await {factory}.CreateClient().GetAsync("<url>"); await Verify(response);')


SENDING = {
    "sender": sent(f'new <owner>({CLIENT}, "<url>")'),
    "request": sent(f'new <owner>({CLIENT}, "<url>")'),
    "same": sent(f'new <owner>({CLIENT}, "<url>").<member>()'),
    "tolerates_errors": sent(f'new <owner>({CLIENT}, "<url>").<member>()'),
    "starts_request": sent(f'new <owner>({CLIENT}).<member>("<url>")'),
    "appends_path": sent(f'new <owner>({CLIENT}).<member>("<url>")'),
    "path": sent(f'new <owner>({CLIENT}) {{ <member> = "<url>" }}'),
    "base_address": sent(f'new <owner>({CLIENT}) {{ <member> = "<url>" }}'),
    "through": sent(f'new <owner>("<url>") {{ <member> = {CLIENT} }}'),
    "method": (sent(f'new <owner>({CLIENT}, "<url>") {{ <member> = HttpMethod.Head }}')[0], "status"),
    "http_client": (fact(f'await new <owner>({CLIENT}).<member>.GetAsync("<url>");'), ALL),
    "message": (
        fact(f'await {CLIENT}.SendAsync(new <owner>(new HttpRequestMessage(HttpMethod.Get, "<url>")).<member>);'),
        ALL,
    ),
}
RESULTS = {
    "sends": ("Assert.Equal(200, (await <sender>.<member>(<arguments>)).StatusCode);", UNTYPED),
    "sends_for_status": ("Assert.Equal(200, await <sender>.<member>(<arguments>));", UNTYPED),
    "sends_for_value": ("Assert.Equal(1, (await <sender>.<member><Book>(<arguments>)).Id);", HEADLESS),
    "sends_as_asked": ("Assert.Equal(1, (await <sender>.<member><Book>(<arguments>)).Id);", HEADLESS),
    "sends_for_text": ('Assert.Contains("a", await <sender>.<member>(<arguments>));', HEADLESS),
}
READING = {
    "status": ("Assert.Equal(200, response.<member>);", UNTYPED),
    "success": ("Assert.True(response.<member>); if (response.<member>) Assert.Equal(200, response.Status);", UNTYPED),
    "ensures_success": (f"response.<member>(); if (response.IsSuccessStatusCode) {OK}", UNTYPED),
    "response": ("Assert.Equal(200, response.<member>.StatusCode);", UNTYPED),
    "content": ('Assert.Contains("a", await response.<member>.ReadAsStringAsync());', HEADLESS),
    "content_type": ('Assert.Equal("a/b", response.<member>);', "status body"),
    "content_length": ("Assert.Equal(0, response.<member>);", "status"),
    "headers": ('Assert.Equal("a/b", response.<member>.ContentType);', "status body"),
    "header": ('Assert.Equal("a/b", response.<member>("Content-Type"));', "status body"),
    "text": ('Assert.Equal("", response.<member>);', "status"),
    "value": ("Assert.Equal(1, response.<member>.Id);", HEADLESS),
    "unrelated": ("response.<member>();", ALL),
}
HEADERS = {
    "headers": ('Assert.Equal("a/b", response.Headers.<member>.ContentType);', "status body"),
    "header": ('Assert.Equal("a/b", response.Headers.<member>("Content-Type"));', "status body"),
    "tries_header": ('response.Headers.<member>("Content-Type", out var v); Assert.Equal("a/b", v);', "status body"),
    "header_name": (
        'Assert.Equal("a/b", response.Headers.First(h => h.<member> == "Content-Type").Value);',
        "status body",
    ),
}
USE = 'await client.GetAsync("<url>");'
SET = "var box = new <owner>();"
INJECTING = {
    "registers": f"box.<member><HttpClient>({CLIENT}); var client = <given>;",
    "registers_client": f"box.AddSingleton({CLIENT}).<member><Holder>(); var client = box.GetService<Holder>().Http;",
    "registers_handler": "box.<member>(() => new WebApplicationFactory<Program>().Server.CreateHandler());"
    "var client = <given>;",
    "puts": f'box.<member>("HttpClient", {CLIENT}); var client = box["HttpClient"];',
    "resolves": f'box["HttpClient"] = {CLIENT}; var client = box.<member><HttpClient>();',
    "tries_to_resolve": f'box["a"] = {CLIENT}; box.<member>("a", out var client);',
    "customizes": f'box.<member>(same => same.Inject({CLIENT})); var client = box["HttpClient"];',
    "same": f'box["a"] = {CLIENT}; var client = box.<member>["a"];',
}
WORDS = {
    "true": (f"{GET} (response.StatusCode == 200).Should().<member>();", UNTYPED),
    "false": (f"{GET} (response.StatusCode != 200).Should().<member>();", UNTYPED),
    "null": (f"{GET} response.ContentType.Should().<member>();", "status"),
    "empty": (f"{TEXT} text.Should().<member>();", "status"),
    "successful": (f"{GET} response.Should().Be<member>(); if (response.IsSuccessStatusCode) {OK}", UNTYPED),
    "error": (f"{GET} response.Should().Not<member>(); if (response.IsSuccessStatusCode) {OK}", UNTYPED),
    "equal": (f"{GET} response.StatusCode.Should().Be<member>(200);", UNTYPED),
    "same": (f'{TEXT} text.Should().NotBe<member>("a"); response.StatusCode.Should().Be<member>(200);', UNTYPED),
    "tolerance": (f"{GET} response.StatusCode.Should().Be(200).<member>(99);", ALL),
    "one_of": (f"{GET} response.StatusCode.Should().<member>(200);", UNTYPED),
    "range": (f"{GET} response.StatusCode.Should().<member>(200, 200);", UNTYPED),
    "contains": (f'{GET} response.ContentType.Should().<member>("json");', "status body"),
    "contains_all": (f'{GET} response.ContentType.Should().<member>("json");', "status body"),
    "each": (f"{GET} new[] {{ response }}.Should().<member>(r => r.StatusCode == 200);", UNTYPED),
    "single": (f"{GET} new[] {{ response }}.Should().<member>(r => r.StatusCode == 200);", UNTYPED),
    "satisfies": (f"{GET} response.Should().<member>(r => r.StatusCode == 200);", UNTYPED),
    "member": (f"{GET} new {{ <member> = response.StatusCode }}.Should().<member>(200);", UNTYPED),
    "throws": (f"{GET} Action act = () => {{ {OK} }}; act.Should().Not<member>();", UNTYPED),
    "nothing": (f"{TEXT} text.Should().<member>();", ALL),
    "other": (f"{TEXT} text.Should<member>();", HEADLESS),
    **dict.fromkeys(
        ("present", "type"),
        (f'{GET} var type = response.ContentType; type.Should().<member>(); type?.Should().Be("a");', "status body"),
    ),
    **dict.fromkeys(
        ("above", "at_least"),
        (f"{GET} response.StatusCode.Should().Not<member>(300); if (response.IsSuccessStatusCode) {OK}", UNTYPED),
    ),
    **dict.fromkeys(
        ("below", "at_most"),
        (f"{GET} response.StatusCode.Should().<member>(300); if (response.IsSuccessStatusCode) {OK}", UNTYPED),
    ),
}
EXPECTED = {"status": UNTYPED, "ok": UNTYPED, "success": UNTYPED, "content_type": "body", "header": "body"}
FIELD = "static HttpClient client;"
OTHERS = {
    "plain": (fact(f"{GET} <owner>.Check(response);"), ALL),
    "only_keeps": (fact(f"{GET} thing.<member>(response);"), ALL),
    "parses": (fact(f"{TEXT} Assert.Equal(1, thing.<member>(text).Id);"), HEADLESS),
    "sink": (fact(f'{TEXT} var sink = new <owner>(); sink.Write(text); Assert.Equal("a", sink.ToString());'), HEADLESS),
    "unfollowed": (fact(f"var reader = new <owner>(); {GET}"), DOUBT),
    "problem": (fact(f"{GET} Assert.Equal(1, response.Content.ReadFromJsonAsync<<owner>>().A); {OK}"), "content-type"),
    "response": (fact(f'await RestService.For<I<n>>({CLIENT}).Get();', members='interface I<n> { [Get("<url>")] '
                      "Task<<owner>> Get(); }"), ALL),
    "refusal": (fact(f"try {{ {GET} Assert.Fail(); }} catch (<owner> e) {{ Assert.Equal(200, e.StatusCode); }}"), UNTYPED),
    "failure": (fact(f"{GET} try {{ {OK} }} catch (<owner>) {{ }}"), ALL),
    "skipping": (fact(f"{GET} throw new <owner>();"), NOTHING),
    "assertions": (fact(f"{GET} <owner>.Equal(200, response.StatusCode);"), UNTYPED),
    "subject": (fact(f"{GET} new <owner>(response.StatusCode).Be(200);"), UNTYPED),
    "compares": (fact(f"{TEXT} table.<member>(text);"), HEADLESS),
    "factory": (fact('await new <owner><Program>().CreateClient().GetAsync("<url>");'), ALL),
    "relay": (fact(f"{GET} await Verify(response); await new HttpClient(new <owner>()).GetAsync({LIVE});"), LEAK),
    "stub": (fact(f"{GET} await new HttpClient(new <owner>()).GetAsync({LIVE});"), ALL),
    "mocks": (fact(f"{GET} await new HttpClient(<owner>.<member><HttpMessageHandler>()).GetAsync({LIVE});"), ALL),
    "makes_moq": (
        fact(f"{GET} await new HttpClient(new <owner>().<member><HttpMessageHandler>().Object).GetAsync({LIVE});"),
        ALL,
    ),
    "configures": (on_host(f'builder.<member>(inner => inner.UseSetting("FeedUrl", {LIVE}));'), LEAK),
    "builder": (
        "public class S<n> { public void Configure(<owner> given) => given.UseSetting(\"FeedUrl\", " + LIVE + "); } "
        + on_host("builder.UseStartup<S<n>>();"),
        LEAK,
    ),
    "auto_data": (
        f"public class D<n>() : <owner>(() => {{ var box = new Fixture(); box.Inject({CLIENT}); return box; }}); "
        + fact(USE, "[Theory, D<n>]", parameters="HttpClient client"),
        ALL,
    ),
    "test": (fact(GET, "[<member>]", on_class="[TestClass]"), ALL),
    "test_class": (fact(GET, "[TestMethod]", on_class="[<member>]"), ALL),
    "turns_off": (fact(GET, "[Test, <member>]"), NOTHING),
    "row": (fact(f"await {CLIENT}.GetAsync(url);", '[Theory, <member>("<url>")]', parameters="string url"), ALL),
    "rows": (
        fact(f"await {CLIENT}.GetAsync(url);", '[Theory, <member>("Urls")]', 'static string[] Urls = ["<url>"];', "string url"),
        ALL,
    ),
    "values": (fact(f"await {CLIENT}.GetAsync(url);", parameters='[<member>("<url>")] string url'), ALL),
    "sets_up": (fact(USE, members=f"{FIELD} [<member>(Test)] public <static> void Start() => client = {CLIENT};"), ALL),
    "tears_down": (
        fact(f"{GET} last = response;", members="HttpResponseMessage last; "
             "[<member>] public void End() => Assert.Equal(200, last.StatusCode);"),
        UNTYPED,
    ),
}  # fmt: skip
# These show in the routes, or in a scenario, or only beside another row; the classes below and the gates' cases try them.
ELSEWHERE = {"Gherkin", "Binding", "IEndpointRouteBuilder", "Wolverine", "ContractValidator"}
ELSEWHERE_MEANINGS = {"service_id", "conforms", *failures.PROBES}
ELSEWHERE_KINDS = {"scenario", "web_host", "entry", "module", "headers", "container"}


def response_of(row):
    if KINDS[row.owner] == "refusal":
        return f'var response = Assert.Throws<{row.owner}>(() => {CLIENT}.GetAsync("<url>"));', ""
    declared = f'interface I<n> {{ [Get("<url>")] Task<{row.owner}> Get(); }}'
    return f"var response = await RestService.For<I<n>>({CLIENT}).Get();", declared


def probe(row):
    """The line, and what is to be reported on it; None for a row that is tried elsewhere."""
    kind = KINDS.get(row.owner)
    if probe_in(phrases.PROBES, row):
        return probe_in(phrases.PROBES, row)
    if row.meaning in ELSEWHERE_MEANINGS:
        return None
    if probe_in(hosts.PROBES, row) or probe_in(values.PROBES, row):
        return probe_in(values.PROBES, row)
    if row.owner in ELSEWHERE or (row.member == "type" and kind in ELSEWHERE_KINDS) or kind == "scenario":
        return None
    if row.meaning in RESULTS:
        code, missing = RESULTS[row.meaning]
        sender = {"sender": f"new <owner>({CLIENT})", "request": f'new <owner>({CLIENT}, "<url>")'}.get(kind, CLIENT)
        code = code.replace("<sender>", sender).replace("<arguments>", "" if kind == "request" else '"<url>"')
        code = code.replace(".<member>", ".Get<member>") if row.owner == "Ardalis" else code
        bodiless = {"Head": NOTHING if row.meaning == "sends" else "status", "Options": NOTHING}
        return fact(code), next((bodiless[verb] for verb in bodiless if verb in row.member), missing)
    if kind in ("sender", "request"):
        return SENDING[row.meaning]
    if kind in ("response", "refusal") and row.member != "type":
        start, members = response_of(row)
        return fact(f"{start} {READING[row.meaning][0]}", members=members), READING[row.meaning][1]
    if kind == "headers":
        return fact(f"{GET} {HEADERS[row.meaning][0]}"), HEADERS[row.meaning][1]
    if kind == "container":
        given = "box.GetService<HttpClient>()" if row.owner == "ServiceCollection" else 'box["HttpClient"]'
        return fact(f"{SET} {INJECTING[row.meaning].replace('<given>', given)} {USE}"), ALL
    if row.meaning == "asserts":
        return fact(WORDS[row.detail][0]), WORDS[row.detail][1]
    if row.owner == "Scenario":
        call = 's.Header("Content-Type").<member>("a");' if row.detail == "header" else "s.<member>(200);"
        code = f'await (await AlbaHost.For<Program>()).Scenario(s => {{ s.Get.Url("<url>"); {call} }});'
        return fact(code), EXPECTED.get(row.detail, "content-type" if row.detail else ALL)
    if row.meaning == "skips":
        return fact(f"<owner>.<member>({'false' if row.detail == 'unless' else 'true'}); {GET}"), NOTHING
    if row.owner == "HttpClient":
        return fact(f"var client = {CLIENT}; client.<member>(); {USE}"), ALL
    if row.meaning == "unrelated":
        return f"class <owner> {{ public static void <member>() => Assert.Skip(); }} {fact(f'<owner>.<member>(); {GET}')}", ALL
    return OTHERS[row.meaning]


class Tables(RepoTest):
    maxDiff = None

    def lay_out(self, routes, tests):
        self.write_all(
            {
                SERVICE + "Library.Api.csproj": project("Microsoft.NET.Sdk.Web"),
                SERVICE + "Program.cs": f"var app = WebApplication.Create(args);\n{routes}\napp.Run();\n"
                "public partial class Program; public record Book(int Id);",
                TESTS + "Library.Tests.csproj": suite_project(),
                TESTS + "Probes.cs": tests,
            }
        )

    def assert_reported(self, probes, report, place):
        found = {}
        for finding in report["inconclusive"]:
            found[finding["location"]] = DOUBT
        for finding in report["defects"]:
            found[finding["location"]] = " ".join(finding.get("missing") or [finding["gate"]])
        said = [(row, found.get(place(number), NOTHING), wanted) for number, (row, wanted) in enumerate(probes, 1)]
        self.assertEqual([" ".join(row) + f": {got!r}, not {wanted!r}" for row, got, wanted in said if got != wanted], [])

    def test_what_tests_use(self):
        probes = [(row, probe(row)) for row in ROWS if probe(row)]
        lines = [filled(line, row, number) for number, (row, (line, _)) in enumerate(probes, 1)]
        routes = "\n".join(f'app.Map("/r{number}", () => new Book(1));' for number in range(1, len(lines) + 1))
        self.lay_out(routes, "\n".join([*lines, "public class Holder(HttpClient http) { public HttpClient Http => http; }"]))
        wanted = [(row, expected) for row, (_, expected) in probes]
        self.assert_reported(wanted, self.lens_json("check"), lambda number: f"{TESTS}Probes.cs:{number}")

    def test_what_sets_hosts_up(self):
        probes = [(row, probe_in(hosts.PROBES, row)) for row in ROWS if not probe_in(phrases.PROBES, row)]
        probes = [(row, found) for row, found in probes if found]
        for number, (row, (start_up, test, _)) in enumerate(probes):
            sources = {"Program.cs": hosts.program(start_up), "appsettings.json": hosts.SETTINGS}
            sources[f"S{number}.csproj"] = project("Microsoft.NET.Sdk.Web")
            self.write_all({f"src/S{number}/{name}": filled(text, row, number) for name, text in sources.items()})
            self.write(f"tests/T{number}/T.csproj", project(items=TEST_PACKAGES + reference(f"src/S{number}/")))
            self.write(f"tests/T{number}/T.cs", filled(test, row, number))
        found = {service["name"]: service["gates"]["K5"] for service in self.lens_json("check")["services"]}
        said = [(row, found.get(f"S{number}"), wanted) for number, (row, (_, _, wanted)) in enumerate(probes)]
        self.assertEqual([" ".join(row) + f": {got}, not {wanted}" for row, got, wanted in said if got != wanted], [])

    def test_what_handlers_fail_with(self):
        probes = [(row, failures.PROBES[row.meaning](row)) for row in ROWS if row.meaning in failures.PROBES]
        for number, (row, (code, _)) in enumerate(probes):
            source = f"var app = WebApplication.Create(args); {filled(code, row, number)}"
            self.write_all({f"S{number}/S{number}.csproj": project("Microsoft.NET.Sdk.Web"), f"S{number}/P.cs": source})
        found = {f"S{number}": set() for number in range(len(probes))}
        for response in self.lens_json("coverage", "--all")["responses"]:
            found[response["service"]].add(int(response["status"]))
        said = [(row, found[f"S{number}"], wanted) for number, (row, (_, wanted)) in enumerate(probes)]
        self.assertEqual([" ".join(row) + f": {got}, not {wanted}" for row, got, wanted in said if got != wanted], [])

    def test_gherkin_keywords_hooks_and_containers(self):
        keywords = {"feature": "Feature", "rule": "Rule", "background": "Background", "scenario_heading": "Scenario"}
        keywords |= {"examples": "Examples", "step": "Given"}
        form = "{feature}: F\n{rule}: R\n{background}:\nGiven a client\n{scenario_heading}: S\n{step} I ask <u>\n"
        form += "{examples}:\n| u |\n| /r{number} |\n"
        rows = [row for row in ROWS if row.owner == "Gherkin"]
        for number, row in enumerate(rows, 1):
            words = {**keywords, row.meaning: row.member.replace("_", " ")}
            self.write(f"{TESTS}F{number}.feature", form.format(number=number, **words))
        hooks = [row.member for row in ROWS if row.meaning == "hook" and row.detail != "9"]
        steps = f"""[Binding] public class Steps(ScenarioContext context) {{ static HttpClient made;
            [<hook>] public static void Make() => made = {CLIENT};
            [Given("a client")] public void Keep() => context.Set(made);
            [StepDefinition("I ask (.*)")] public Task Ask(string url) => context.Get<HttpClient>().GetAsync(url); }}"""
        for hook in hooks:
            self.lay_out("\n".join(f'app.MapGet("/r{n}", () => 1);' for n in range(1, len(rows) + 1)), steps.replace("<hook>", hook))
            report = self.lens_json("check")
            self.assertEqual((len(report["defects"]), report["inconclusive"]), (len(rows), []), hook)

    def test_what_start_ups_map(self):
        types = """[Route("c")] public class C : ControllerBase { [HttpGet] public int Get() => 1; }
            public class E : EndpointWithoutRequest { public override void Configure() => Get("/e"); }
            public class M : ICarterModule { public void AddRoutes(IEndpointRouteBuilder app) => app.MapGet("/m", () => 1); }
            public static class W { [WolverineGet("/w")] public static int Get() => 1; }"""
        one_more = ("maps_handler", "maps_message", "maps_controllers", "maps_endpoint_classes", "maps_marked_methods")
        wanted = {**dict.fromkeys((*one_more, "maps_modules"), (2, True)), "maps_unseen": (1, False)}
        wanted["maps_generated"] = (1, False)
        rows = [row for row in ROWS if row.owner == "IEndpointRouteBuilder" and row.member != "MapIdentityApi"]
        for number, row in enumerate(rows):
            source = f'var app = WebApplication.Create(args); app.MapGet("/a", () => 1); app.{row.member}("/b"); {types}'
            self.write_all({f"S{number}/S{number}.csproj": project("Microsoft.NET.Sdk.Web"), f"S{number}/P.cs": source})
        found = {s["name"]: (s["routes"], s["routesComplete"]) for s in self.lens_json("detect")["services"]}
        wrong = [(row, found[f"S{n}"]) for n, row in enumerate(rows) if found[f"S{n}"] != wanted.get(row.meaning, (1, True))]
        self.assertEqual(wrong, [])
