"""The Test screen, and how a run settles the lens, with a stand-in for `dotnet`."""

from tests.screen.terminal import ScreenTest
from tests.support.stand_in import KNOWN, StandInTest

TESTS = "tests/Parcels.Tests/ParcelTests.cs"


class Measuring(StandInTest):
    shell, open, _quit = ScreenTest.shell, ScreenTest.open, ScreenTest._quit

    def run_tests(self, verdict):
        self.install()
        terminal = self.open(size=(150, 36))
        terminal.wait(verdict)
        terminal.press("6")
        terminal.wait("Not run yet")
        terminal.press("Enter")
        return terminal

    def test_a_failed_test_turns_the_header_red_until_a_file_changes(self):
        self.tests[KNOWN].update(outcome="failed", message="Values differ")
        terminal = self.run_tests("APPROVED")
        terminal.wait("1 failed", "NEEDS REWORK")
        terminal.press("4")
        terminal.wait("✗ K1")
        terminal.press("n")
        terminal.wait("Values differ")
        self.replace(TESTS, "Lyon", "Lille")
        self.assertNotIn("mended", terminal.wait("APPROVED"))

    def test_a_measurement_replaces_inconclusive(self):
        self.replace(TESTS, 'response.ShouldBe(HttpStatusCode.OK, "application/json");', "Vendor.Check(response);")
        self.assertEqual(self.lens_json("check")["verdict"], "inconclusive")
        self.run_tests("NEEDS REWORK").wait("PASSED", "APPROVED")

    def test_a_disagreement_is_shown_either_way(self):
        self.replace(TESTS, "Assert.NotNull(response.Headers.Location);", "")
        self.response(KNOWN)["notices"] = ["status", "content-type"]
        terminal = self.run_tests("NEEDS REWORK")
        terminal.wait("FAILED", "lens differs")
        terminal.press("4")
        terminal.wait("lacks body (measured)", "lacks header Location (disputed)")
