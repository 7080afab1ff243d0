"""From no tests to a suite that passes, and the choices on the way."""

from tests.screen.suite import drop_content_type
from tests.screen.terminal import ScreenTest

INSTRUCTIONS = ".github/instructions/skraft.instructions.md"


class Journey(ScreenTest):
    def scaffold(self):
        """Walk through and write. Gives the terminal, on the approving panel."""
        terminal = self.open(size=(120, 30))
        terminal.press("4")
        terminal.wait("✗ K1", "NEEDS REWORK")
        terminal.press("1", "Enter", "Enter")
        terminal.wait("enter write…")
        terminal.press("Enter")
        terminal.wait("Write the scaffold?")
        self.assertEqual(self.git("status", "--porcelain"), "")
        terminal.press("y")
        terminal.wait("dotnet test tests/Bookshop.Api.ContractTests", "status: ok", "capability: contract-testing")
        terminal.press("Enter")
        terminal.wait("APPROVED", "✓ K1")
        self.assertEqual(self.git("diff", "--cached", "--name-only"), "")
        return terminal

    def test_a_deleted_assertion_turns_k4_red_with_no_key_pressed(self):
        terminal = self.scaffold()
        drop_content_type(self.root, "/books/999")
        terminal.wait("✗ K4", "NEEDS REWORK")
        terminal.wait_match(r"▶   ✗ GET /books/\{id\} 404 +new +lacks content type +BooksContractTests.cs:\d+ ")

    def run_with_dotnet(self, script):
        """Scaffold, then start a run on the Test screen, with that shell script in place of the SDK."""
        terminal = self.scaffold()
        terminal.press("q")
        terminal.status()
        fake = self.home / "bin/dotnet"
        fake.parent.mkdir()
        fake.write_text(f"#!/bin/sh\n{script}\n")
        fake.chmod(0o755)
        terminal.start("watch", PATH=f"{fake.parent}:/usr/bin:/bin")
        terminal.wait("APPROVED")
        terminal.press("t", "Enter")
        return terminal

    def test_results_go_stale_when_a_source_changes(self):
        terminal = self.run_with_dotnet("echo started >> service.log; exit 1")
        terminal.wait("✗ FAILED")

        # The new branch in the header shows that a scan has seen the log and the commit.
        self.commit()
        self.git("checkout", "-q", "-b", "later")
        self.assertNotIn("Stale", terminal.wait("later"))

        added = self.root / "src/Bookshop.Api/Added.cs"
        for change in (lambda: added.write_text("// new"), lambda: added.write_text("// saved"), added.unlink):
            change()
            terminal.wait("✗ FAILED  Stale: Added.cs has changed since", "Run the tests again")
            terminal.press("Enter")
            terminal.until(lambda screen: "✗ FAILED" in screen and "Stale" not in screen, "fresh results")

    def test_a_test_run_can_be_cancelled(self):
        terminal = self.run_with_dotnet("echo restoring for ever; exec sleep 600")
        terminal.wait("restoring for ever", "x cancel")
        terminal.press("x")
        terminal.wait("– CANCELLED", "enter run the tests")


class Choices(ScreenTest):
    def test_a_prompt_changes_the_plan_as_it_is_typed(self):
        terminal = self.open()
        terminal.press("2")
        terminal.wait_match(r"Team's file +no +← decides")
        terminal.type("pavec Microcks")
        self.assertRegex(terminal.wait("Layer 2  added"), r"Your choice +yes +← decides")
        terminal.press("Escape")
        terminal.wait("Layer 2  off")
        terminal.type("pmaybe Microcks?\r")
        terminal.wait("← blocks")

    def test_a_cancelled_prompt_gives_the_earlier_choice_back(self):
        terminal = self.open()
        terminal.press("2", "y")
        terminal.wait("Layer 2  added")
        terminal.type("psans Microcks")
        terminal.wait("Layer 2  off")
        terminal.press("Escape")
        terminal.wait("Layer 2  added")

    def test_saving_the_choice_keeps_every_other_byte(self):
        before = self.read(INSTRUCTIONS)
        terminal = self.open("--microcks")
        terminal.wait("What was found")
        terminal.press("2", "s")
        terminal.wait("-     microcks: false", "+     microcks: true")
        terminal.press("y")
        terminal.wait_match(r"Team's file +yes +← decides")
        self.assertEqual(self.read(INSTRUCTIONS), before.replace("microcks: false", "microcks: true"))

    def test_declining_writes_nothing(self):
        terminal = self.open()
        terminal.wait("What was found")
        terminal.press("3")
        terminal.wait("enter write…")
        terminal.press("Enter", "Enter")
        terminal.wait("Write the scaffold?")
        terminal.press("n")
        terminal.wait("Preview")
        self.assertEqual(self.git("status", "--porcelain"), "")

    def test_a_file_changed_since_the_preview_is_not_overwritten(self):
        terminal = self.open()
        terminal.wait("What was found")
        terminal.press("3")
        terminal.wait("enter write…")
        terminal.press("Enter")
        terminal.wait("Write the scaffold?")
        self.replace("Bookshop.slnx", "</Solution>", "<!-- mine --></Solution>")
        terminal.press("y")
        terminal.wait("Nothing was written")
        self.assertEqual(self.git("status", "--porcelain"), " M Bookshop.slnx\n")

    def test_a_blocker_clears_when_its_cause_does(self):
        self.replace(INSTRUCTIONS, "microcks: false", "microcks: maybe")
        terminal = self.open("watch")
        terminal.wait_match(r"▶ 12 +microcks: maybe")
        self.replace(INSTRUCTIONS, "maybe", "false")
        terminal.wait("✗ K1")

    def test_one_of_thirty_services_is_picked(self):
        for number in range(29):
            self.write(f"src/S{number}/S{number}.csproj", self.read("src/Bookshop.Api/Bookshop.Api.csproj"))
            program = 'var app = WebApplication.Create(args);\napp.MapGet("/n", () => Results.Ok(1));\napp.Run();\n'
            self.write(f"src/S{number}/Program.cs", program)
        terminal = self.open("watch")
        terminal.wait("30 defects in 30 of 30 services", "✓ K2", "K5")
        terminal.type("s/S17\r\r")
        terminal.wait("main · S17", "S17.csproj:1")
        terminal.press("s", "Home", "Enter")
        terminal.wait("main · 30 services")
