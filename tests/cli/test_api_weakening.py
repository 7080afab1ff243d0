"""Changes that weaken the tests, or the review itself, while the code of each test reads as before."""

from tests.cli.test_api_review import CONTENT_TYPE, CONTRACT, CONTROLLER, PROGRAM, REMOVAL, TESTS, DepotTest

TEST_PROJECT = "tests/Depot.Tests/Depot.Tests.csproj"
RUNNER = '<PackageReference Include="xunit.runner.visualstudio" Version="3.1.4" />'
BOTH = [("lost-coverage", "2 operations")]
ONE = [("lost-coverage", "GET /crates/{id}")]


class Build(DepotTest):
    def add_property(self, text, condition=""):
        self.replace(TEST_PROJECT, "</Project>", f"<PropertyGroup {condition}>{text}</PropertyGroup>\n</Project>")

    def test_a_runner_may_move_but_not_go(self):
        self.replace(TEST_PROJECT, RUNNER, "")
        self.assertEqual(self.api_defects(), BOTH)
        self.write("tests/Directory.Build.props", f"<Project><ItemGroup>{RUNNER}</ItemGroup></Project>")
        self.review(0)

    def test_a_filter_needs_a_reason(self):
        self.add_property("<VSTestTestCaseFilter>Category!=Slow</VSTestTestCaseFilter>")
        (defect,) = self.review(1)["api"]["defects"]
        self.assertIn("Category!=Slow", self.line_at(defect["location"]))
        self.comment_above(defect["location"], "<!-- contract-lens: allow api no contract test is slow -->\n")
        self.review(0)

    def test_a_project_may_change_its_solution_but_not_leave(self):
        listed = f'<Project Path="{TEST_PROJECT}" />\n'
        self.write("Depot.slnx", f"<Solution>\n{listed}</Solution>\n")
        self.commit()
        self.replace("Depot.slnx", listed, "")
        self.assertEqual(self.api_defects(), BOTH)
        self.write("Tests.slnx", f"<Solution>\n{listed}</Solution>\n")
        self.review(0)

    def test_a_symbol_of_another_configuration(self):
        self.add_property("<DefineConstants>$(DefineConstants);OTHER</DefineConstants>", "Condition=\"'$(CI)' == 'true'\"")
        self.review(0)
        self.replace(TEST_PROJECT, "OTHER", "OTHER;LENIENT")
        self.assertEqual(self.api_defects(), ONE)

    def test_a_symbol_that_a_conditional_method_needs(self):
        self.replace(TESTS, CONTENT_TYPE, "Check(response);")
        self.replace(TESTS, "[Fact]", f'[Conditional("STRICT")] static void Check(HttpResponseMessage response) {{ {CONTENT_TYPE} }}\n[Fact]')
        self.add_property("<DefineConstants>STRICT</DefineConstants>")
        self.commit()
        self.replace(TEST_PROJECT, "STRICT", "")
        self.assertEqual([(found["gate"], found["missing"]) for found in self.review(1)["defects"]], [("K4", ["content-type"])])


class Escapes(DepotTest):
    SEND = "var response ="
    UNSET = 'Environment.GetEnvironmentVariable("FULL") is null'

    def test_a_test_that_may_now_end_before_its_assertions(self):
        cases = [
            (self.SEND, f"if ({self.UNSET}) return;\n{self.SEND}"),
            (self.SEND, f'if (Environment.GetEnvironmentVariable("CI") == "true") return;\n{self.SEND}'),
            (self.SEND, f"if (!OperatingSystem.IsWindows()) return;\n{self.SEND}"),
            (self.SEND, f'void Need() => Assert.SkipWhen({self.UNSET}, "slow"); Need();\n{self.SEND}'),
            ("Assert.Contains(", f"if ({self.UNSET}) return; Assert.Contains("),
            ("Assert.Contains(", "if (DateTime.Now.Year < 2020) Assert.Contains("),
            ("[Fact]", f'static bool Quick => {self.UNSET}; [Fact(Skip = "slow", SkipWhen = nameof(Quick))]'),
            ("[Fact]", f'class FullFact : FactAttribute {{ public FullFact() {{ if ({self.UNSET}) Skip = "slow"; }} }} [FullFact]'),
        ]
        for old, new in cases:
            with self.subTest(new):
                self.undo()
                self.replace(TESTS, old, new)
                (defect,) = self.review(1)["api"]["defects"]
                self.assertEqual([(defect["kind"], defect["subject"])], ONE)
                self.assertIn(new.splitlines()[0], self.line_at(defect["location"]))

    def test_an_old_condition_a_further_assertion_and_a_loop_lose_nothing(self):
        self.replace(TESTS, "#if !LENIENT", f'if ({self.UNSET}) Assert.Contains("A", await response.Content.ReadAsStringAsync());\n#if !LENIENT')
        self.replace(TESTS, CONTENT_TYPE, f"foreach (var round in Vendor.Rounds) {CONTENT_TYPE}")
        self.review(0)
        self.replace(TESTS, self.SEND, f"if ({self.UNSET}) return;\n{self.SEND}")
        self.commit()
        self.replace(TESTS, "A_known", "The")
        self.review(0)


class Access(DepotTest):
    def test_an_operation_that_opens_needs_a_reason_though_no_client_breaks(self):
        for old, new in (', Authorize(Roles = "Clerk,Admin")', ""), ('(Roles = "Clerk,Admin")', ""), ("Authorize(", "AllowAnonymous, Authorize("):
            with self.subTest(old):
                self.undo()
                self.replace(CONTROLLER, old, new)
                self.assertEqual([change["breaking"] for change in self.changes(0)], [False])
                (defect,) = self.review(1)["api"]["defects"]
                self.assertEqual((defect["kind"], defect["subject"]), ("opened-operation", "DELETE /crates/{id}"))
                self.assertNotIn("Harmless", self.lens("check", "--since=HEAD", "--format=markdown", status=1).stdout)
                self.assertNotIn("harmless:", self.lens("check", "--since=HEAD", status=1).stdout)
                self.comment_above(defect["location"])
                self.review(0)


class Deployment(DepotTest):
    PING = 'app.MapGet("/ping", () => 1);'

    def setUp(self):
        super().setUp()
        self.replace(PROGRAM, "app.Run();", f"{self.PING}\napp.Run();")
        self.write("src/Depot/appsettings.Development.json", '{"Ping": true}')
        self.commit()

    def confined(self):
        return sorted({(change["path"], change["description"].rpartition("served ")[2]) for change in self.changes(1)})

    def test_a_route_that_only_developers_still_get(self):
        cases = [
            (f"if (app.Environment.IsDevelopment()) {self.PING}", "in Production"),
            (f'var local = app.Environment.EnvironmentName == "Development";\nif (local) {self.PING}', "in Production"),
            (f"void Ping() {{ if (app.Environment.IsProduction()) return; {self.PING} }}\nPing();", "in Production"),
            (f'if (app.Configuration.GetValue<bool>("Ping")) {self.PING}', "in Production"),
            (f"#if DEBUG\n{self.PING}\n#endif", "by a Release build"),
            (f"void Ping() => {self.PING}\n#if !RELEASE\nPing();\n#endif", "by a Release build"),
        ]
        for new, where in cases:
            with self.subTest(new):
                self.undo()
                self.write("src/Depot/appsettings.json", '{"Ping": false}')
                self.replace(PROGRAM, self.PING, new)
                self.assertEqual(self.confined(), [("/ping", where)])

    def test_controllers(self):
        self.replace(PROGRAM, "app.MapControllers", "if (app.Environment.IsDevelopment()) app.MapControllers")
        self.assertEqual(self.confined(), [("/crates", "in Production"), ("/crates/{id}", "in Production")])
        self.undo()
        self.replace(CONTROLLER, "    [HttpPost]", "#if DEBUG\n[HttpPost]")
        self.replace(CONTROLLER, "    [HttpDelete", "#endif\n[HttpDelete")
        self.assertEqual(self.confined(), [("/crates", "by a Release build")])

    def test_a_route_that_deployments_keep_or_never_had(self):
        for new in f"#if DEBUG\n{self.PING}\n#else\n{self.PING}\n#endif", f"if (app.Environment.IsDevelopment()) {self.PING}\nelse {self.PING}":
            self.replace(PROGRAM, self.PING, new)
            self.assertEqual(self.changes(0), [])
            self.undo()
        self.replace(PROGRAM, self.PING, f"if (app.Environment.IsDevelopment()) {self.PING}")
        self.commit()
        self.replace(PROGRAM, "var app", "\nvar app")
        self.assertEqual(self.changes(0), [])


class Allowances(DepotTest):
    def test_an_old_comment_covers_only_its_own_defect(self):
        sandbox = '.UseSetting("Rates", "https://sandbox.example.com/")'
        self.replace(REMOVAL, 'builder.UseSetting("Rates", "http://localhost:9/")', f"// contract-lens: allow K5 sandbox\nbuilder{sandbox}")
        self.replace(PROGRAM, "var app", 'builder.Services.AddHttpClient("tax", c => c.BaseAddress = new Uri(builder.Configuration["Tax"]!));\nvar app')
        self.commit()
        self.replace(REMOVAL, "public class RemovalFactory", "\n\npublic sealed class RemovalFactory")
        self.review(0)
        self.replace(REMOVAL, sandbox, f'{sandbox}.UseSetting("Tax", "https://bank.example.com/")')
        report = self.review(1)
        self.assertEqual([[d["subject"] for d in report[key]] for key in ("defects", "allowed")], [["bank.example.com"], ["sandbox.example.com"]])
        self.replace(REMOVAL, "K5 sandbox", "K5 both are sandboxes")
        self.review(0)


class Contracts(DepotTest):
    has_contract = True

    def test_a_contract_may_move_but_not_go(self):
        (self.root / CONTRACT).rename(self.root / "api.yaml")
        self.review(0)
        (self.root / "api.yaml").unlink()
        self.assertEqual(self.api_defects(), [("lost-coverage", "3 operations")])

    def test_an_operation_that_opens_against_its_contract(self):
        self.replace(CONTRACT, "    delete:\n", "    delete:\n      security: [{staff: []}]\n")
        self.replace(CONTROLLER, "[HttpPost]", "[HttpPost, Authorize]")
        self.commit()
        self.replace(CONTROLLER, ', Authorize(Roles = "Clerk,Admin")', "")
        self.assertEqual(self.api_defects(), [("opened-operation", "DELETE /crates/{id}")])

    def test_a_check_against_the_contract_gives_way_to_a_lesser_one(self):
        self.git("rm", "-rq", "tests")
        self.lens("scaffold", "--write", status=0)
        self.commit()
        tests = "tests/Depot.ContractTests/CratesContractTests.cs"
        lesser = 'Assert.Contains("id", await response.Content.ReadAsStringAsync());'
        self.write(tests, self.read(tests).replace('await Contract.AssertAsync(response, "POST /crates");', lesser))
        self.assertEqual(self.api_defects(), [("lost-coverage", "POST /crates")])
