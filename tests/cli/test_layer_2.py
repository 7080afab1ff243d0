"""What `scaffold` plans for Layer 2, and for the contract that both layers read."""

from tests.support.harness import PROJECT, RepoTest

SUITE = "tests/Api.ContractTests"
TESTS = f"{SUITE}/MicrocksTests.cs"
PINNED = f"{SUITE}/openapi.yaml"
PROGRAM = "src/Api/Program.cs"
DRAFT = "contracts/api.apiexamples.yaml"


class Planned(RepoTest):
    def setUp(self):
        super().setUp()
        self.copy_tree(PROJECT / "tests/e2e/replays")
        (self.root / "StandIn.cs").unlink()

    def plan(self, *arguments):
        return self.lens_json("scaffold", *arguments, status=0)

    def hazards(self):
        return " ".join(hazard["message"] for hazard in self.plan("--microcks")["hazards"])

    def drop_contract(self):
        (self.root / "openapi.yaml").unlink()

    def add_route(self):
        self.replace(PROGRAM, "app.Run();", 'app.MapGet("/new", () => tea);\napp.Run();')


class Layer2(Planned):
    def test_it_leaves_layer_1_alone_passes_the_gates_and_is_never_deleted(self):
        self.plan("--write")
        names = {path.split("/")[-1] for path in self.plan("--write", "--microcks")["files"]}
        own = {"MicrocksTests.cs", "Replay.cs", "ReplayRelay.cs", "MicrocksArtifacts.cs"}
        self.assertEqual(names, {*own, "Api.ContractTests.csproj"})
        self.assertEqual(set(self.lens_json("check", "--microcks", status=0)["gates"].values()), {"pass"})
        self.assertEqual(self.plan("--microcks")["files"], [])
        self.assertEqual(self.plan("--write", "--no-microcks")["files"], [])
        self.assertEqual(self.lens_json("check", status=1)["gates"]["K2"], "fail")

    def test_what_cannot_be_replayed_is_named(self):
        self.replace("openapi.yaml", "none: {value: 9}", "other: {value: 9}")
        self.write("more.apiexamples.yaml", 'kind: APIExamples\nmetadata: {name: "C++: Items - 1.10"}\nspec: {examples: []}')
        hazards = self.hazards()
        for part in ("QUERY /items 200 is left out", "'none' is dropped", "`operations` in place of `spec`"):
            self.assertIn(part, hazards)

    def test_a_grown_service_adds_its_replay_and_keeps_edits(self):
        self.drop_contract()
        self.plan("--write", "--microcks")
        self.replace(TESTS, 'Replay.Example("GET /any"', '// Replay.Example("GET /any"')
        self.commit()
        self.add_route()
        self.plan("--write", "--microcks")
        self.assertIn('Replay.Arranged("GET /new", 200, GetNew200Async),', self.read(TESTS))
        self.assertEqual(self.read(TESTS).count('"GET /any"'), 1)
        self.assertEqual({line.split()[1] for line in self.git("diff", "--numstat", SUITE).splitlines()}, {"0"})

    def test_a_contract_without_examples_gets_a_draft_that_settles_at_once(self):
        self.drop_contract()
        first = self.plan("--write", "--microcks")
        self.assertTrue(self.read(DRAFT).startswith("# DRAFT"))
        second = self.plan("--microcks")
        self.assertEqual((second["files"], second["replays"]), ([], first["replays"]))

    def test_no_draft_goes_into_wwwroot(self):
        self.drop_contract()
        self.write("src/Api/wwwroot/api.yaml", self.lens("openapi", status=0).stdout)
        self.assertEqual([path for path in self.plan("--microcks")["files"] if path.endswith(".yaml")], [DRAFT])

    def test_a_layer_2_of_an_earlier_version_is_left_as_it_is(self):
        self.plan("--write")
        self.write(TESTS, "public sealed class MicrocksTests { static string[] Operations = []; }")
        result = self.plan("--microcks")
        self.assertEqual((result["files"], result["replays"]), ([], []))
        self.assertIn("delete it with LoopbackRelay.cs", result["notes"])


class Pinned(Planned):
    def test_a_later_scaffold_adds_operations_and_accepts_no_break(self):
        self.drop_contract()
        self.assertIn("openapi --write", self.plan("--write")["notes"])
        self.assertEqual(self.plan()["files"], [])
        before = self.read(PINNED)
        self.replace(PROGRAM, "string Name", "string Title")
        self.add_route()
        self.plan("--write")
        after = self.read(PINNED)
        self.assertEqual([line for line in before.splitlines() if line not in after], [])
        self.assertRegex(after, r"(?s)/new:.*?schemas/Item2")
        self.assertRegex(after, r"(?s)/any:.*?schemas/Item\"")

    def test_tests_go_by_the_source_where_the_build_writes_the_document(self):
        self.drop_contract()
        self.write("src/Api/Api.json", self.lens("openapi", "--format", "json", status=0).stdout)
        self.replace("src/Api/Api.csproj", "<Nullable>", "<OpenApiDocumentsDirectory>.</OpenApiDocumentsDirectory><Nullable>")
        self.add_route()
        result = self.plan("--write")
        self.assertIn("/new", {test["path"] for test in result["tests"]})
        self.assertIn(f'Document = "{PINNED}"', self.read(f"{SUITE}/Support/Contract.cs"))
        self.assertEqual(self.plan()["files"], [])

    def test_the_preview_names_the_tests_that_will_fail(self):
        self.assertNotIn("will fail", self.plan()["notes"] or "")
        self.replace(PROGRAM, "string Name", "string Title")
        self.assertRegex(self.plan()["notes"], r"GetMineReturns200 will fail\. GET /mine.*'name'.*Program\.cs:\d+")
