"""What a change does to a service's API: `diff`, drift, and the `api` section of a review."""

import json

from tests.support.harness import PROJECT, RepoTest

PROGRAM = "src/Depot/Program.cs"
MODELS = "src/Depot/Models.cs"
CONTROLLER = "src/Depot/CratesController.cs"
TESTS = "tests/Depot.Tests/CrateTests.cs"
REMOVAL = "tests/Depot.Tests/RemovalTests.cs"
CONTRACT = "contract.yaml"
CONTENT_TYPE = 'Assert.Equal("application/json", response.Content.Headers.ContentType?.MediaType);'
RENAME = MODELS, "int Id, string Label", "int Id, string Title"
ALLOW = "// contract-lens: allow api agreed with the warehouse team\n"


class DepotTest(RepoTest):
    has_contract = False

    def setUp(self):
        super().setUp()
        self.copy_tree(PROJECT / "tests/cli/depot")
        if not self.has_contract:
            (self.root / CONTRACT).unlink()
        self.commit()

    def undo(self):
        self.git("reset", "-q", "--hard")
        self.git("clean", "-qfd")

    def review(self, status):
        return self.lens_json("check", "--since", "HEAD", status=status)

    def changes(self, status):
        return self.lens_json("diff", "--since", "HEAD", status=status)["changes"]

    def api_defects(self):
        return [(defect["kind"], defect["subject"]) for defect in self.review(1)["api"]["defects"]]

    def line_at(self, location):
        path, _, line = location.rpartition(":")
        return self.read(path).splitlines()[int(line) - 1]

    def comment_above(self, location, comment=ALLOW):
        path, _, line = location.rpartition(":")
        lines = self.read(path).splitlines(keepends=True)
        self.write(path, "".join([*lines[: int(line) - 1], comment, *lines[int(line) - 1 :]]))


class Source(DepotTest):
    def test_a_breaking_edit_is_traced_to_its_line(self):
        cases = [
            (*RENAME, "response-member-renamed"),
            (MODELS, "int Level", "string Level", "response-member-type-changed"),
            (MODELS, "int Level", "int? Level", "response-member-became-nullable"),
            (MODELS, "Large,", "Large, Huge,", "response-member-value-added"),
            (MODELS, "MaxLength(40)", "MaxLength(20)", "request-member-narrowed"),
            (MODELS, "public int? Weight", "[Required] public int? Weight", "request-member-became-required"),
            (CONTROLLER, 'Created("/crates/1", Sample)', "Ok(Sample)", "status-changed"),
            (CONTROLLER, "return NotFound()", "return Ok(Sample)", "status-changed"),
            (CONTROLLER, "Get(int id)", "Get(int id, [FromQuery] string depot)", "parameter-added-as-required"),
            (CONTROLLER, "[HttpPost]", "[HttpPost, Authorize]", "security-added"),
            (CONTROLLER, '"Clerk,Admin"', '"Admin"', "security-narrowed"),
            (CONTROLLER, "[HttpPost]", '[HttpPost("new")]', "operation-renamed"),
            (PROGRAM, "JsonNamingPolicy.CamelCase", "JsonNamingPolicy.SnakeCaseLower", "response-member-renamed"),
        ]
        for path, old, new, kind in cases:
            with self.subTest(new):
                self.undo()
                self.replace(path, old, new)
                changes = [change for change in self.changes(1) if change["breaking"]]
                self.assertIn(kind, [change["kind"] for change in changes])
                (location,) = {change["location"] for change in changes}
                self.assertIn(new, self.line_at(location))

    def test_a_harmless_edit_passes(self):
        cases = [
            (MODELS, "int Id, string Label", 'int Id, [property: System.Text.Json.Serialization.JsonPropertyName("label")] string Title'),
            (MODELS, "int Level", "int Level, string? Note = null"),
            (MODELS, "MaxLength(40)", "MaxLength(80)"),
            (MODELS, "Shelf(string AisleCode, int Level);", "Shelf { public string AisleCode { get; set; } public int Level { get; set; } }"),
            (MODELS, "WeightKg", "WeightKG"),
            (CONTROLLER, "CratesController", "BoxesController"),
            (CONTROLLER, '"Clerk,Admin"', '"Admin,Clerk,Guest"'),
            (CONTROLLER, ", ProducesResponseType(404)", ""),
            (CONTROLLER, "if (id != 1)", "if (id < 0) return Conflict();\n        if (id != 1)"),
        ]
        for path, old, new in cases:
            with self.subTest(new):
                self.undo()
                self.replace(path, old, new)
                self.assertEqual([change for change in self.changes(0) if change["breaking"] or change["unknown"]], [])
                self.review(0)

    def test_refusals_that_share_a_status(self):
        refuse = "if (id < 0) return UnprocessableEntity(new { Reason = 1 });\n"
        self.replace(CONTROLLER, "if (id != 1)", f"{refuse}if (id > 9) return NotFound();\nif (id != 1)")
        self.commit()
        for old, new, description in [
            ("UnprocessableEntity", "BadRequest", "response 422 becomes 400"),
            ("9) return NotFound()", "9) return Conflict()", "response 404 becomes 409 in some cases"),
        ]:
            self.replace(CONTROLLER, old, new)
            self.assertEqual([c["description"] for c in self.changes(1) if c["breaking"]], [description])
            self.undo()
        self.replace(CONTROLLER, refuse, "")
        self.changes(0)
        self.replace(CONTROLLER, "if (id > 9)", f"if (id == 0) return UnprocessableEntity(new {{ Why = 1 }});\n{refuse}if (id > 9)")
        self.changes(0)

    def test_a_new_version_of_an_operation_leaves_the_old_one_alone(self):
        self.replace(PROGRAM, "var app", "builder.Services.AddApiVersioning().AddMvc();\nvar app")
        self.replace(CONTROLLER, "[ApiController,", '[ApiController, Asp.Versioning.ApiVersion("1.0"),')
        self.commit()
        second = self.read(CONTROLLER).replace("CratesController", "Crates2Controller").replace('"1.0"', '"2.0"')
        self.write("src/Depot/Crates2Controller.cs", second.replace("Ok(Sample)", "Ok(Sample.Shelf)"))
        self.assertEqual({change["kind"] for change in self.changes(0)}, {"operation-added"})

    def test_a_far_cause_is_found_among_other_edits(self):
        self.replace(PROGRAM, "    options.JsonSerializerOptions.Converters.Add(new JsonStringEnumConverter());\n", "")
        self.replace(MODELS, "int Level", "int Level, bool Cooled")
        self.replace(CONTROLLER, "id != 1", "id > 1")
        (defect,) = self.review(1)["api"]["defects"]
        self.assertEqual((defect["location"], defect["operations"]), (f"{PROGRAM}:7", ["GET /crates/{id}", "POST /crates"]))

    def test_what_cannot_be_followed_is_never_breaking(self):
        self.replace(MODELS, "Shelf Shelf", "Vendor.Place Shelf")
        self.assertEqual({(c["name"], c["breaking"], c["unknown"]) for c in self.changes(0)}, {("shelf", False, True)})
        self.assertIn("unknown: 2 operations", self.lens("check", "--since", "HEAD", status=0).stdout)

    def test_a_break_shows_in_every_format_and_leaves_the_gates_alone(self):
        self.replace(*RENAME)
        result = self.review(1)
        self.assertEqual((list(result["gates"]), result["defects"]), (["K1", "K2", "K3", "K4", "K5"], []))
        self.assertEqual((result["verdict"], result["api"]["verdict"]), ("fail", "fail"))
        for name in "text", "yaml", "sarif", "github", "markdown":
            self.assertIn("Crate.label is renamed", self.lens("check", "--since=HEAD", "--format", name, status=1).stdout)
        self.assertRegex(self.lens("check", "--since=HEAD", "--format=markdown").stdout, r"- +label: string\n +\+ +title")

    def test_staged_compares_the_index(self):
        self.replace(*RENAME)
        self.lens("diff", "--staged", status=0)
        self.git("add", "-A")
        self.replace(MODELS, RENAME[2], RENAME[1])
        self.lens("diff", "--staged", status=1)
        self.lens("diff", status=0)

    def test_a_service_that_moves_keeps_its_api_and_one_that_goes_does_not(self):
        self.write("src/Till/Till.csproj", self.read("src/Depot/Depot.csproj"))
        self.write("src/Till/Program.cs", 'var app = WebApplication.Create();\napp.MapGet("/sums", () => 1);\napp.Run();')
        self.commit()
        self.git("mv", "src/Till", "src/Cash")
        self.git("mv", "src/Cash/Till.csproj", "src/Cash/Cash.csproj")
        self.assertEqual(self.changes(0), [])
        self.git("rm", "-qrf", "src/Cash")
        self.assertEqual([(c["service"], c["kind"]) for c in self.changes(1)], [("Till", "operation-removed")])
        self.assertIn("GET /sums", self.lens("check", "--since", "HEAD", status=1).stdout)


class Accepting(DepotTest):
    def test_a_comment_accepts_only_the_change_that_brings_it(self):
        self.replace(*RENAME)
        self.comment_above(self.changes(1)[0]["location"])
        self.assertEqual(self.review(0)["api"]["allowed"][0]["reason"], "agreed with the warehouse team")
        self.commit()
        self.replace(MODELS, "string Title", "string Name")
        self.review(1)
        self.git("mv", MODELS, "src/Depot/Crate.cs")
        self.review(1)

    def test_a_comment_accepts_nothing_on_other_lines(self):
        self.replace(*RENAME)
        self.comment_above(self.changes(1)[0]["location"])
        self.replace(MODELS, "int Level", "long Height")
        self.assertEqual({c["name"] for c in self.changes(1) if c["breaking"] and not c["accepted"]}, {"shelf.level"})

    def test_a_removed_operation_is_accepted_where_it_stood(self):
        self.replace(CONTROLLER, '    [HttpPost]\n    public IActionResult Add(NewCrate crate) => Created("/crates/1", Sample);\n', "")
        (change,) = self.changes(1)
        self.comment_above(change["location"])
        self.review(0)

    def test_a_deleted_file_is_accepted_in_the_project_file(self):
        (self.root / REMOVAL).unlink()
        self.assertIn("src/Depot/Depot.csproj", self.review(1)["api"]["defects"][0]["suggestion"])
        self.comment_above("src/Depot/Depot.csproj:2", "<!-- contract-lens: allow api the gateway's suite has it -->\n")
        self.review(0)


class Tests(DepotTest):
    def test_a_new_operation_needs_a_test_where_there_is_layer_1(self):
        route = PROGRAM, "app.Run", 'app.MapDelete("/cache", () => Results.NoContent());\napp.Run'
        self.replace(*route)
        self.assertEqual(self.api_defects(), [("untested-operation", "DELETE /cache")])
        self.write("tests/Depot.Tests/Cache.cs", self.read(REMOVAL).replace("Removal", "Cache").replace("/crates/1", "/cache"))
        self.review(0)
        self.undo()
        self.git("rm", "-qr", "tests")
        self.commit()
        self.replace(*route)
        self.assertEqual(self.review(0)["verdict"], "pass")

    def test_a_response_keeps_its_test_for_as_long_as_it_exists(self):
        self.replace(REMOVAL, "[Fact]", '[Fact(Skip = "later")]')
        self.assertEqual(self.api_defects(), [("lost-coverage", "DELETE /crates/{id}")])
        (self.root / REMOVAL).unlink()
        self.assertEqual(self.api_defects(), [("lost-coverage", "DELETE /crates/{id}")])
        self.replace(CONTROLLER, "public IActionResult Remove", "private IActionResult Remove")
        self.assertEqual(self.api_defects(), [("breaking-change", "DELETE /crates/{id}")])

    def test_a_request_that_only_arranges_is_no_substitute(self):
        self.replace(REMOVAL, "var response =", 'await factory.CreateClient().GetAsync("/crates/1");\nvar response =')
        self.commit()
        (self.root / TESTS).unlink()
        self.assertEqual(self.api_defects(), [("lost-coverage", "GET /crates/{id}")])

    def test_tests_may_move(self):
        self.git("mv", REMOVAL, "tests/Depot.Tests/Other.cs")
        self.replace("tests/Depot.Tests/Other.cs", "A_crate_is_removed", "Removes")
        self.review(0)


class Pinned(DepotTest):
    def test_scaffolding_is_no_change_and_pinning_anew_follows_an_accepted_break(self):
        self.git("rm", "-qr", "tests")
        self.commit()
        self.lens("scaffold", "--write", status=0)
        self.assertEqual(self.review(0)["api"]["changes"], [])
        self.commit()
        self.replace(*RENAME)
        self.comment_above(self.changes(1)[0]["location"])
        self.assertTrue(self.review(0)["api"]["drift"])
        self.lens("openapi", "--write", status=0)
        api = self.review(0)["api"]
        self.assertEqual((api["drift"], {change["in"] for change in api["changes"]}), ([], {"source"}))


class Drift(DepotTest):
    has_contract = True

    def drift(self):
        found = self.lens_json("coverage", status=0)["drift"]
        self.assertEqual(self.lens_json("check", status=0)["api"]["drift"], found)
        return sorted({(drift["kind"], drift["status"], drift["name"]) for drift in found if drift["method"] == "POST"})

    def test_it_goes_down_to_statuses_and_members(self):
        cases = [
            (*RENAME, ("response-member-renamed", "201", "label")),
            (MODELS, "int Id", "string Id", ("response-member-type-changed", "201", "id")),
            (MODELS, "Large,", "Large, Huge,", ("response-member-value-added", "201", "size")),
            (MODELS, "MaxLength(40)", "MaxLength(20)", ("request-member-narrowed", None, "label")),
            (CONTROLLER, 'Created("/crates/1", Sample)', "Ok(Sample)", ("status-changed", "201", None)),
            (CONTRACT, "required: [id, label]", "required: [id, label, owner]", ("response-member-removed", "201", "owner")),
            (CONTRACT, "required: [id, label]", "additionalProperties: false", ("response-member-added", "201", "shelf")),
        ]
        self.assertEqual(self.lens_json("coverage")["drift"], [])
        for path, old, new, drift in cases:
            with self.subTest(new):
                self.undo()
                self.replace(path, old, new)
                self.assertEqual(self.drift(), [drift])
        for name in "text", "sarif", "github", "markdown":
            self.assertIn("allows no other members", self.lens("check", "--format", name, status=0).stdout)

    def test_only_new_drift_fails_a_review(self):
        self.replace(CONTRACT, "required: [id, label]", "required: [id, label, owner]")
        self.assertEqual(self.api_defects(), [("new-drift", "2 operations")])
        self.commit()
        self.replace(MODELS, "int Level", "int Level, bool Cooled")
        self.assertEqual(self.review(0)["verdict"], "pass")

    def test_a_break_that_the_contract_follows_is_one_change(self):
        self.replace(*RENAME)
        self.assertEqual(self.api_defects(), [("breaking-change", "2 operations")])
        self.replace(CONTRACT, "[id, label]", "[id, title]")
        self.replace(CONTRACT, "label: {type: string}", "title: {type: string}")
        self.assertEqual(self.api_defects(), [("breaking-change", "2 operations")])
        self.replace(CONTRACT, "'1.4'", "'1.5'")
        self.review(1)
        self.replace(CONTRACT, "'1.5'", "'2.0'")
        self.assertIn("from 1.4 to 2.0", self.review(0)["api"]["allowed"][0]["reason"])

    def test_a_new_version_does_not_excuse_a_contract_left_behind(self):
        self.replace(*RENAME)
        self.replace(CONTRACT, "'1.4'", "'2.0'")
        self.assertEqual(self.api_defects(), [("new-drift", "2 operations")])

    def test_a_contract_that_gains_a_required_field(self):
        self.replace(CONTRACT, "required: [label]", "required: [label, weightKg]")
        (change,) = self.changes(1)
        self.assertEqual((change["in"], change["kind"], change["location"]), ("contract", "request-member-became-required", f"{CONTRACT}:10"))


class Trigger(DepotTest):
    def new_defects(self):
        return [(defect["gate"], defect["subject"]) for defect in self.review(1)["defects"] if not defect["preexisting"]]

    def test_a_setting_that_leads_to_a_live_host(self):
        settings = "src/Depot/appsettings.Testing.json"
        self.write(settings, json.dumps({"Rates": "https://staging.example.com/"}))
        self.assertEqual(self.new_defects(), [("K5", "staging.example.com")])
        (self.root / settings).unlink()
        self.assertEqual(self.new_defects(), [("K5", "rates.example.com")])
        self.undo()
        self.replace(PROGRAM, 'builder.Configuration["Rates"]!', '"https://fixed.example.com/"')
        self.assertEqual(self.new_defects(), [("K5", "fixed.example.com")])

    def test_a_symbol_that_compiles_an_assertion_out(self):
        self.write("tests/Directory.Build.props", "<Project><PropertyGroup><DefineConstants>LENIENT</DefineConstants></PropertyGroup></Project>")
        self.assertEqual(self.new_defects(), [("K4", "GET /crates/{id} 200")])

    def test_assertions_that_go_from_an_inconclusive_response(self):
        self.replace(TESTS, 'Assert.Contains("Tea", await response.Content.ReadAsStringAsync());', "Vendor.Checks.Body(response);")
        self.commit()
        self.replace(TESTS, "A_known", "The")
        self.review(0)
        self.replace(TESTS, CONTENT_TYPE, "")
        self.review(4)

    def test_assertions_that_go_while_the_contract_has_an_old_typo(self):
        self.write("src/Depot/openapi.yaml", "openapi: 3.0.3\npaths: {\n")
        self.commit()
        self.replace(TESTS, "A_known", "The")
        self.review(0)
        self.replace(TESTS, CONTENT_TYPE, "")
        self.review(4)

    def test_a_second_factory_that_loses_its_guard(self):
        self.replace(TESTS, '"Testing"', '"Staging"')
        self.commit()
        self.write("tests/Depot.Tests/More.cs", self.read(REMOVAL).split("}\n\n", 1)[0].replace("Removal", "Unused") + "}\n")
        self.replace(TESTS, "A_known", "The")
        self.review(0)
        self.replace(REMOVAL, '"Rates"', '"Other"')
        self.assertEqual(self.new_defects(), [("K5", "rates.example.com")])

    def test_a_second_live_address_on_the_line_of_an_old_one(self):
        old = '.UseSetting("Rates", "https://live.example.com/rates")'
        self.replace(REMOVAL, '.UseSetting("Rates", "http://localhost:9/")', old)
        self.replace(PROGRAM, "var app", 'builder.Services.AddHttpClient("tax", c => c.BaseAddress = new Uri(builder.Configuration["Tax"]!));\nvar app')
        self.commit()
        for host in "live.example.com", "other.example.com":
            self.undo()
            self.replace(REMOVAL, old, f'{old}.UseSetting("Tax", "https://{host}/tax")')
            self.assertEqual(self.new_defects(), [("K5", host)])
