"""A suite of format 1, stored in `format1`, gets the isolated host and keeps what its team wrote."""

from tests.support.dotnet import ScaffoldedTest, named
from tests.support.harness import PROJECT
from tests.support.widgets import Layout

STORED = PROJECT / "tests/e2e/format1"
SUITE = "tests/Widgets.ContractTests"


class Upgrade(ScaffoldedTest):
    def test_edits_are_kept_and_the_tests_that_waited_for_a_store_run(self):
        self.write_all(Layout(contract=True, store=True).files())
        self.write_all({f"{SUITE}/{file.name}": file.read_bytes() for file in (STORED / "suite").iterdir()})
        self.write(f"{SUITE}/Ours.cs", (STORED / "Ours.cs").read_bytes())
        edit = 'services.AddSingleton(new Uri("https://ours.invalid/"));\n            // Stub the'
        self.replace(f"{SUITE}/ContractHost.cs", "// Stub the", edit)
        self.commit()

        self.assertIn(f"{SUITE}/ContractHost.cs", self.lens_json("scaffold", status=0)["files"])
        self.assertEqual(self.git("status", "--porcelain"), "")
        self.command = self.lens_json("scaffold", "--write", status=0)["testCommand"].split()
        self.assertEqual(self.lens_json("scaffold", "--write", status=0)["files"], [])

        self.build()
        passed = named(self.assert_green(), "Passed")
        self.assertLessEqual({"OurEditRunsOnHarmlessSettings", "PostWidgetsReturns201", "GetMottoReturns200"}, passed)
        self.assertEqual(self.lens_json("check", status=0)["review"], "APPROVED")
