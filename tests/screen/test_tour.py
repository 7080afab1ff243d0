"""The guided tour, followed by pressing what it says."""

import os

from tests.screen.terminal import ScreenTest
from tests.support.harness import require_dotnet

BUILD_PATIENCE = 900


class Tour(ScreenTest):
    def start(self, size, **variables):
        """Follow it up to the approved scaffold."""
        self.temporary = self.root / "tmp"  # inside a repository, which the demo must not take for its own
        self.temporary.mkdir()
        terminal = self.open("demo", size=size, TMPDIR=str(self.temporary), **variables)
        for shown, key in (
            (["throwaway bookshop"], "Enter"),
            (["optional second check"], "Enter"),
            (["9 tests will run, and none is left", "SQLite in memory"], "Enter"),
            (["Write the scaffold?"], "y"),
            (["Wrote "], "Enter"),
        ):
            self.assertNotRegex(terminal.wait(*shown), "Worker|Roster|[Aa]dapter|that speaks")
            terminal.press(key)
        terminal.wait("APPROVED", " 9/9 ", "Every answer now has a test")
        self.assertNotIn("differ", terminal.text())  # the sample keeps its contract
        return terminal

    def rename(self, terminal):
        terminal.press("b")
        terminal.wait("NEEDS REWORK", "Breaking", "author is renamed to 'writer'", "Book.cs:4", "It still compiles")

    def make_the_classic_mistakes(self, terminal):
        for number, gate in enumerate(("K4", "K5", "K1"), 1):
            terminal.press("r")
            terminal.wait("APPROVED", f"mistake {number} of 3")
            terminal.press("b")
            self.assertEqual(terminal.wait(f"✗ {gate}", "NEEDS REWORK").count("✗ K"), 1)
        terminal.press("r")
        terminal.wait("APPROVED", " 9/9 ", "That is all")

    def test_without_the_sdk_and_the_copy_is_removed(self):
        terminal = self.start((80, 24), PATH="/nonexistent")
        terminal.press("6", "Enter")
        terminal.wait("the tour goes on without")
        self.rename(terminal)
        terminal.wait("Where the tests can run")
        self.make_the_classic_mistakes(terminal)
        terminal.press("q")
        self.assertEqual(terminal.status(), 0)
        self.assertEqual(list(self.temporary.iterdir()), [])

    def test_with_the_sdk_the_tests_pass_and_then_catch_the_rename(self):
        require_dotnet()
        # The SDK keeps its packages and its settings under the real home.
        home = os.path.expanduser("~")
        self.env.setdefault("NUGET_PACKAGES", f"{home}/.nuget/packages")
        self.env.setdefault("DOTNET_CLI_HOME", home)
        self.env.pop("CONTRACT_TESTS_POSTGRES", None)
        terminal = self.start((140, 38), MSBUILDDISABLENODEREUSE="1")
        terminal.press("6", "Enter")
        screen = terminal.wait("Now a colleague", patience=BUILD_PATIENCE)
        self.assertIn("9 passed · 0 failed · 0 skipped · 0 stayed green", screen)
        self.assertIn("They pass", screen)
        self.rename(terminal)
        terminal.press("6", "Enter")
        terminal.wait("3 tests caught it", patience=BUILD_PATIENCE)
        terminal.press("n")
        terminal.wait("breaks its contract", '"author"')
        self.make_the_classic_mistakes(terminal)
