"""Tables of gate cases over one small service, a library of books.

Each `Case` in the body of a `GateCases` class becomes a test of that name. A case gives C# for the slots of the
sample, and marks the lines where findings belong:

    «K4 status body»   a defect, and for K4 what it misses
    «K4 also»          a line that a defect lists under `also`
    «K3 or»            one defect, on any one of the lines so marked
    «K5 allowed»       a defect that a comment allows
    «K4 ? handed to»   a doubt, and words of its reason. It serves each gate that is expected to be inconclusive

A gate with no mark passes, unless `expect` says otherwise. `$NAME` stands for a line of PHRASES. The C# leaves out the
using directives of libraries; tests/e2e/test_gate_sources.py adds them and compiles it.
"""

from __future__ import annotations

import importlib
import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from string import Template
from typing import Any, ClassVar, NamedTuple

from tests.support.harness import PROJECT, RepoTest

SERVICE = "src/Library.Api/"
TESTS = "tests/Library.Tests/"
TEST_PACKAGES = "".join(
    f'<PackageReference Include="{name}" Version="1.0.0" />'
    for name in ("Microsoft.NET.Test.Sdk", "Microsoft.AspNetCore.Mvc.Testing", "xunit")
)
MARK = re.compile(r" ?«(K\d) ?([^»]*)»")

PHRASES = {
    "GET": 'var response = await _client.GetAsync("/books/1");',
    "MISS": 'var response = await _client.GetAsync("/books/404");',
    "POST": 'var response = await _client.PostAsJsonAsync("/books", new { title = "Emma" });',
    "OK": "Assert.Equal(HttpStatusCode.OK, response.StatusCode);",
    "CREATED": "Assert.Equal(HttpStatusCode.Created, response.StatusCode);",
    "NOTFOUND": "Assert.Equal(HttpStatusCode.NotFound, response.StatusCode);",
    "JSON": 'Assert.Equal("application/json", response.Content.Headers.ContentType?.MediaType);',
    "PROBLEM": 'Assert.Equal("application/problem+json", response.Content.Headers.ContentType?.MediaType);',
    "READ": "var book = await response.Content.ReadFromJsonAsync<Book>();",
    "TEXT": "var text = await response.Content.ReadAsStringAsync();",
    "BODY": 'Assert.Contains("Emma", await response.Content.ReadAsStringAsync());',
    "REQUEST": 'new TestRequest { ServiceId = "Library:2.1", RunnerType = TestRunnerType.OPEN_API_SCHEMA, '
    'TestEndpoint = "http://host.testcontainers.internal:5080" }',
    "RUN": "var result = await factory.Microcks.TestEndpointAsync(LibraryFactory.Conformance);",
}

PROGRAM = Template("""\
using Library.Api;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddProblemDetails();
$startup
var app = builder.Build();
app.MapHealthChecks("/health");
app.MapOpenApi();
var books = app.MapGroup("/books");
books.MapGet("/", () => Results.Ok(Shelf.Books));
books.MapGet("/{id:int}", (int id) => id == 1 ? Results.Ok(Shelf.Books[0]) : Results.Problem(statusCode: 404));
books.MapPost("/", (Book book) => book.Title is null
    ? Results.ValidationProblem(new Dictionary<string, string[]>()) : Results.Created("/books/2", book));
books.MapDelete("/{id:int}", (int id) => Results.NoContent());
books.MapGet("/{id:int}/cover", (int id) => Results.File(new byte[1], "image/png"));
app.MapPost("/tokens", () => Results.Ok(new { token = "t" }));
$routes
app.Run();

public partial class Program;
""")

MODEL = Template("""\
namespace Library.Api;

public record Book(int Id, string Title, string[] Tags);
public static class Shelf { public static readonly Book[] Books = [new(1, "Emma", ["novel"])]; }
$service
""")

CONTRACT = """\
openapi: 3.0.3
info: {title: Library, version: "2.1"}
paths:
  /books:
    get:
      responses:
        "200": {description: all, content: {application/json: {schema: {type: array}}}}
    post:
      responses:
        "201":
          description: added
          headers: {Location: {schema: {type: string}}}
          content: {application/json: {schema: {type: object}}}
        "400": {$ref: "#/components/responses/Problem"}
        "409": {description: taken, content: {text/plain: {schema: {type: string}}}}
  /books/{id}:
    get:
      responses:
        "200": {description: one, content: {application/json: {schema: {type: object}}}}
        "404": {$ref: "#/components/responses/Problem"}
    delete:
      responses:
        "204": {description: gone}
        "403": {$ref: "#/components/responses/Problem"}
        "404": {description: unknown}
  /books/{id}/cover:
    get:
      responses:
        "200":
          description: picture
          headers:
            ETag: {required: true, schema: {type: string}}
            X-Edition: {required: true, schema: {type: string}}
            X-Hint: {schema: {type: string}}
          content: {image/png: {schema: {type: string}}}
  /tokens:
    post:
      responses:
        "200": {description: token, content: {application/json: {schema: {type: object}}}}
components:
  responses:
    Problem:
      description: problem
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/ProblemDetails"}}}
  schemas:
    ProblemDetails: {type: object, properties: {title: {type: string}, status: {type: integer}}}
"""

FACTORY = Template("""\
using Library.Api;

namespace Library.Tests;

public partial class LibraryFactory : WebApplicationFactory<Program>
{
    public MicrocksContainer Microcks { get; } = new MicrocksBuilder().Build();
    public static TestRequest Conformance => $$REQUEST;
    protected override void ConfigureWebHost(IWebHostBuilder builder)
    {
$host
    }
}
""")

TEST_CLASS = Template("""\
$on_class public class BookTests(LibraryFactory factory) : IClassFixture<LibraryFactory>
{
    private readonly HttpClient _client = factory.CreateClient();

    $attribute
    public async Task Runs($parameters)
    {
$body
    }
$members
}
""")

# A downstream of the sample, for K5.
LIVE = "https://isbn.books.org/"
LEAK = "«K5»"
CLIENT = """public interface IIsbn { Task<string> Find(); }
public class Isbn(HttpClient http) : IIsbn { public Task<string> Find() => http.GetStringAsync("find"); }
public class IsbnOptions { public const string Section = "Isbn"; public string Url { get; set; } = ""; }"""
STUB = """class Stub : HttpMessageHandler { protected override Task<HttpResponseMessage> SendAsync(
    HttpRequestMessage request, CancellationToken token) => Task.FromResult(new HttpResponseMessage()); }
class Spy : DelegatingHandler { protected override Task<HttpResponseMessage> SendAsync(
    HttpRequestMessage request, CancellationToken token) => base.SendAsync(request, token); }
class FakeIsbn : IIsbn { public Task<string> Find() => Task.FromResult(""); }"""
FROM_KEY = (
    'builder.Services.AddHttpClient<IIsbn, Isbn>(c => c.BaseAddress = new Uri(builder.Configuration["Isbn:Url"]!));'
)
NAMED = 'builder.Services.AddHttpClient("isbn", c => c.BaseAddress = new Uri(builder.Configuration["Isbn:Url"]!));'
OPTIONS = "provider.GetRequiredService<IOptions<IsbnOptions>>().Value.Url"
CONFIGURE = 'builder.Services.Configure<IsbnOptions>(builder.Configuration.GetSection("Isbn"));'


def settings(address: str = LIVE, mark: str = "") -> str:
    return f'{{\n"Isbn": {{\n"Url": "{address}" {mark}\n}}\n}}'


def typed(address: str, before: str = "") -> str:
    """Start-up code that registers the downstream's typed client, at the address that a C# expression gives."""
    client = f"(provider, c) => {{ c.BaseAddress = new Uri({address}); }}"
    return f"{before}\nbuilder.Services.AddHttpClient<IIsbn, Isbn>({client});"


def project(sdk: str = "Microsoft.NET.Sdk", items: str = "", properties: str = "") -> str:
    return f"""<Project Sdk="{sdk}">
  <PropertyGroup><TargetFramework>net10.0</TargetFramework>{properties}</PropertyGroup>
  <ItemGroup>{items}</ItemGroup>
</Project>
"""


def reference(folder: str) -> str:
    return f'<ProjectReference Include="../../{folder}{folder.split("/")[1]}.csproj" />'


def suite_project(items: str = "", properties: str = "") -> str:
    return project(items=TEST_PACKAGES + reference(SERVICE) + items, properties=properties)


def spelled_out(text: str) -> str:
    return re.sub(r"\$([A-Z]+)\b", lambda name: PHRASES[name[1]], text)


class Mark(NamedTuple):
    gate: str
    location: str
    words: list[str]

    @property
    def is_doubt(self) -> bool:
        return self.words[:1] == ["?"]


@dataclass(frozen=True)
class Case:
    body: str = ""  # of the test method; without one there is no BookTests class
    members: str = ""  # of the test class
    types: str = ""  # beside the test class
    attribute: str = "[Fact]"
    parameters: str = ""
    on_class: str = ""  # attributes of the test class
    usings: str = ""
    host: str = ""  # the body of the factory's ConfigureWebHost
    startup: str = ""  # before the service is built
    routes: str = ""  # after it is built
    service: str = ""  # types of the service
    settings: str = "{}"
    contract: str = CONTRACT
    files: Mapping[str, str] = field(default_factory=dict)
    microcks: bool | None = None  # the opt-in, where it is not the class's
    expect: Mapping[str, str] = field(default_factory=dict)
    not_compiled: str = ""  # why the C# is left out of tests/e2e/test_gate_sources.py

    def tree(self) -> dict[str, str]:
        slots = {name: textwrap.dedent(text) for name, text in vars(self).items() if isinstance(text, str)}
        tests = TEST_CLASS.substitute(slots) if self.body else ""
        return {
            SERVICE + "Library.Api.csproj": project("Microsoft.NET.Sdk.Web"),
            SERVICE + "Program.cs": PROGRAM.substitute(slots),
            SERVICE + "Model.cs": MODEL.substitute(slots),
            SERVICE + "appsettings.json": self.settings,
            **({"contracts/library.yaml": self.contract} if self.contract else {}),
            TESTS + "Library.Tests.csproj": suite_project(),
            TESTS + "LibraryFactory.cs": FACTORY.substitute(slots),
            TESTS + "BookTests.cs": f"using Library.Api;\n{self.usings}\nnamespace Library.Tests;\n"
            f"{tests}{slots['types']}\n",
            **self.files,
        }

    def sources(self) -> dict[str, str]:
        """The tree with its phrases spelled out, and still marked."""
        return {path: spelled_out(text) for path, text in self.tree().items()}


class GateCases(RepoTest):
    gates: ClassVar[tuple[str, ...]] = ()  # those that the class's cases judge
    microcks: ClassVar[bool] = False
    all_cases: ClassVar[dict[str, Case]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name, case in list(vars(cls).items()):
            if isinstance(case, Case):
                cls.all_cases[f"{cls.__module__.split('.')[-1]}.{cls.__name__}.{name}"] = case
                delattr(cls, name)  # so that a case's name hides nothing of TestCase
                setattr(cls, f"test_{name}", lambda self, case=case: self.judge(case))

    def lay_out(self, case: Case) -> list[Mark]:
        marks = []
        for path, text in case.sources().items():
            for number, line in enumerate(text.split("\n"), 1):
                marks += [Mark(gate, f"{path}:{number}", words.split()) for gate, words in MARK.findall(line)]
            self.write(path, MARK.sub("", text))
        return marks

    def judge(self, case: Case) -> None:
        marks = self.lay_out(case)
        opted_in = self.microcks if case.microcks is None else case.microcks
        report = self.lens_json("check", "--microcks" if opted_in else "--no-microcks")
        for gate in sorted({*self.gates, *case.expect, *(mark.gate for mark in marks)}):
            self.judge_gate(report, gate, [mark for mark in marks if mark.gate == gate], case.expect.get(gate))
            if report["gates"][gate] == "inconclusive":
                self.judge_doubts(report, gate, [mark for mark in marks if mark.is_doubt])

    def judge_gate(self, report: Any, gate: str, marks: list[Mark], status: str | None) -> None:
        def marked(word: str) -> list[str]:
            return sorted(mark.location for mark in marks if mark.words == [word])

        defects, allowed, doubts = (
            [finding for finding in report[kind] if finding["gate"] == gate]
            for kind in ("defects", "allowed", "inconclusive")
        )
        found = sorted((defect["location"], defect.get("missing") or []) for defect in defects)
        wanted = [(m.location, m.words) for m in marks if m.words not in (["also"], ["or"], ["allowed"]) and not m.is_doubt]
        if choices := marked("or"):
            wanted.append((next((place for place, _ in found if place in choices), choices[0]), []))
        status = status or ("fail" if wanted else "inconclusive" if any(mark.is_doubt for mark in marks) else "pass")
        said = [defect["description"] for defect in defects] + [doubt["reason"] for doubt in doubts]
        self.assertEqual((report["gates"][gate], found), (status, sorted(wanted)), f"{gate} {said}")
        self.assertEqual(sorted(defect["location"] for defect in allowed), marked("allowed"))
        if marked("also"):
            self.assertEqual(sorted(place for defect in defects for place in defect["also"]), marked("also"))

    def judge_doubts(self, report: Any, gate: str, marks: list[Mark]) -> None:
        reasons = {mark.location: " ".join(mark.words[1:]) for mark in marks}
        doubts = [doubt for doubt in report["inconclusive"] if doubt["gate"] == gate]
        self.assertEqual({doubt["location"] for doubt in doubts}, set(reasons), doubts)
        for doubt in doubts:
            self.assertTrue(reasons[doubt["location"]], f"the mark does not say why: {doubt}")
            self.assertIn(reasons[doubt["location"]], doubt["reason"])


def gate_cases() -> dict[str, Case]:
    """Every case, by its file, class and name."""
    for file in (PROJECT / "tests/cli").glob("test_gate_*.py"):
        importlib.import_module(f"tests.cli.{file.stem}")
    return dict(sorted(GateCases.all_cases.items()))
