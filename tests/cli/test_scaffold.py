"""What `scaffold` plans and writes. tests/e2e builds and runs it."""

import re

from tests.support.harness import RepoTest
from tests.support.widgets import Layout

SUITE = "tests/Widgets.ContractTests"
CONTRACT = "contracts/widgets.yaml"
PROGRAM = "src/Widgets/Program.cs"
NEW_OPERATION = """  /widgets/tags:
    get:
      responses:
        "200":
          description: The tags in use
          content:
            application/json:
              schema: {type: array, items: {type: string}}
              examples: {some: {value: [a]}}
components:
"""


class ScaffoldTest(RepoTest):
    def lay_out(self, **options):
        self.write_all(Layout(**options).files())
        self.commit()

    def plan(self, *arguments):
        return self.lens_json("scaffold", *arguments, status=0)

    def arranged(self):
        return {f"{t['method']} {t['path']} {t['status']}": t["arrange"] for t in self.plan()["tests"]}

    def method(self, file, name):
        return re.search(rf"Task {name}\(\).*?\n    }}", self.read(f"{SUITE}/{file}ContractTests.cs"), re.S).group()

    def add_routes(self, routes):
        self.replace(PROGRAM, "app.Run();", routes + "\napp.Run();")


class Writing(ScaffoldTest):
    def test_the_preview_writes_nothing_and_is_the_patch_that_write_applies(self):
        self.lay_out(contract=True, solution="sln", central=True, crlf=True)
        self.write("../plan.patch", self.lens("scaffold", status=0, encoding=None).stdout)
        self.assertEqual(self.git("status", "--porcelain"), "")
        self.git("apply", "--cached", "../plan.patch")
        self.plan("--write")
        self.assertEqual(self.git("diff") + self.git("ls-files", "--others"), "")

    def test_a_grown_contract_adds_its_responses_and_keeps_edits(self):
        self.lay_out(contract=True)
        self.plan("--write")
        tests = f"{SUITE}/WidgetsContractTests.cs"
        self.replace(tests, "GetWidgetsByIdPriceReturns200", "Price_is_fetched")
        self.replace(tests, "/// <summary><c>GET /widgets 200</c>: Every widget.</summary>", "// mine")
        self.commit()
        self.assertEqual(self.plan("--write")["files"], [])

        self.replace(CONTRACT, "components:\n", NEW_OPERATION)
        self.add_routes('widgets.MapGet("/tags", () => new[] { "a" });')
        result = self.plan("--write")
        self.assertEqual([test["name"] for test in result["tests"]], ["WidgetsContractTests.GetWidgetsTagsReturns200"])
        self.assertEqual({line.split()[1] for line in self.git("diff", "--numstat", SUITE).splitlines()}, {"0"})

    def test_a_path_from_the_contract_cannot_leave_the_suite(self):
        self.lay_out(contract=True)
        self.replace(CONTRACT, "components:\n", NEW_OPERATION.replace("/widgets/tags", '"//../../x\\"y/{a"'))
        for path in self.plan("--write")["files"]:
            self.assertRegex(path, rf"^{SUITE}/(Support/)?[\w.]+$")
        self.assertIn('GetAsync("/../../x%22y/', self.read(f"{SUITE}/ApiContractTests.cs"))

    def test_a_broken_contract_blocks_with_its_place(self):
        self.lay_out(contract=True)
        self.replace(CONTRACT, "components:\n", "components: [\n")
        blocked = self.lens_json("scaffold", "--write", status=3)
        self.assertEqual(blocked["type"], "clarification_needed")
        self.assertTrue(blocked["location"].startswith(CONTRACT + ":"))
        self.assertFalse((self.root / "tests").exists())


class Choosing(ScaffoldTest):
    def test_only_what_no_test_can_arrange_is_skipped_and_says_where(self):
        self.lay_out()
        self.add_routes(
            'app.MapGet("/hello/{name}", (string name) => name);\n'
            'app.MapPost("/photos", (IFormFile file) => Results.Accepted()).DisableAntiforgery();\n'
            'app.MapGet("/lock", () => Environment.TickCount > 9 ? Results.Conflict() : Results.NoContent());'
        )
        skipped = {response: reason for response, reason in self.arranged().items() if reason}
        self.assertEqual(list(skipped), ["GET /lock 409"])
        self.assertRegex(skipped["GET /lock 409"], r"\(see Program.cs:\d+\)$")

    def test_a_null_value_is_a_204_and_its_200_needs_an_item(self):
        self.lay_out(style="controllers")
        self.write(
            "src/Widgets/Tracks.cs",
            "using Microsoft.AspNetCore.Mvc;\npublic record Track(string Title);\n"
            '[ApiController, Route("tracks")] public class TracksController(List<Track> played) : ControllerBase\n'
            '{ [HttpGet("last")] public Track? Last() => played.LastOrDefault(); }',
        )
        arranged = self.arranged()
        self.assertIsNone(arranged["GET /tracks/last 204"])
        self.assertIn("add the Track", arranged["GET /tracks/last 200"])

    def test_an_apiexamples_exchange_provokes_its_response(self):
        self.lay_out(contract=True)
        self.write(
            "contracts/more.yaml",
            'apiVersion: mocks.microcks.io/v1alpha1\nkind: APIExamples\nmetadata: {name: Widgets, version: "1.0"}\n'
            'operations:\n  "GET /widgets/{id}":\n    gone:\n'
            "      request: {parameters: {id: 7, as: a&b}, headers: {X-Shop: north}}\n      response: {status: 404}\n",
        )
        self.plan("--write")
        method = self.method("Widgets", "GetWidgetsByIdReturns404")
        self.assertIn('"/widgets/7?as=a%26b"', method)
        self.assertIn('("X-Shop", "north")', method)

    def test_the_base_path_that_the_source_serves_is_used(self):
        self.lay_out(contract=True)
        self.replace(CONTRACT, "paths:", "servers: [{url: /other}, {url: 'http://localhost/v2/'}]\npaths:")
        self.replace(PROGRAM, 'MapGroup("/widgets")', 'MapGroup("/v2/widgets")')
        self.plan("--write")
        self.assertIn('"/v2/widgets/1"', self.method("Widgets", "GetWidgetsByIdReturns200"))
