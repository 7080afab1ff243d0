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
        self.assertEqual(self.api_defects(), ONE)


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
        self.assertEqual(self.api_defects(), [("new-drift", "DELETE /crates/{id}")])

    def test_a_check_against_the_contract_gives_way_to_a_lesser_one(self):
        self.git("rm", "-rq", "tests")
        self.lens("scaffold", "--write", status=0)
        self.commit()
        tests = "tests/Depot.ContractTests/CratesContractTests.cs"
        lesser = 'Assert.Contains("id", await response.Content.ReadAsStringAsync());'
        self.write(tests, self.read(tests).replace('await Contract.AssertAsync(response, "POST /crates");', lesser))
        self.assertEqual(self.api_defects(), [("lost-coverage", "POST /crates")])
