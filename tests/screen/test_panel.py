"""The live panel: what it notices, and what its keys do."""

import json
import shutil

from tests.screen.suite import CONTENT_TYPE, REQUEST_LINE, SUITE, TESTS
from tests.screen.terminal import ScreenTest

WEAK = SUITE[TESTS].replace(CONTENT_TYPE, "")
OTHER = '[Fact] public async Task All() { (await _client.GetAsync("/books")).EnsureSuccessStatusCode(); }\n'


class Watching(ScreenTest):
    def setUp(self):
        super().setUp()
        self.write_all(SUITE)
        self.commit()

    def watch(self, *arguments):
        terminal = self.open("watch", *arguments)
        terminal.wait("APPROVED")
        return terminal

    def test_saves_that_replace_the_file(self):
        terminal = self.watch()
        for text, shown in ((WEAK, " new "), (SUITE[TESTS], "mended"), (WEAK, "✗ K4")):
            self.write(TESTS + "~", text)
            (self.root / (TESTS + "~")).rename(self.root / TESTS)
            terminal.wait(shown)

    def test_a_folder_that_is_removed_and_made_again(self):
        terminal = self.watch()
        shutil.rmtree(self.root / "tests")
        terminal.wait("✗ K1")
        self.write_all(SUITE)
        terminal.wait("APPROVED")
        (self.root / "tests").rename(self.home / "elsewhere")
        self.write_all({**SUITE, TESTS: WEAK})
        terminal.wait("✗ K4")
        self.write_all(SUITE)
        terminal.wait("APPROVED")

    def test_a_checkout_that_is_moved_aside_and_cloned_again(self):
        terminal = self.watch()
        aside = self.root.rename(self.home / "aside")
        self.root.mkdir()
        self.git("clone", "-q", str(aside), ".")
        self.git("checkout", "-q", "-b", "cloned")
        terminal.press("R")
        terminal.wait("· cloned", "APPROVED")
        self.write(TESTS, WEAK)
        terminal.wait("✗ K4")

    def test_a_checkout_of_thousands_of_files(self):
        self.git("checkout", "-q", "-b", "weak")
        self.write_all({TESTS: WEAK, **{f"notes/{n % 50}/{n}.txt": str(n) for n in range(3000)}})
        self.commit()
        self.git("checkout", "-q", "main")
        terminal = self.watch()
        self.git("checkout", "-q", "weak")
        terminal.wait("· weak", "✗ K4")
        self.git("checkout", "-q", "-b", "same")
        terminal.wait("· same")

    def test_polling_sees_a_change_that_sends_no_event(self):
        # A write through a hard link in another folder reaches no watch on this one.
        (self.home / "link").hardlink_to(self.root / TESTS)
        terminal = self.watch("--poll")
        terminal.wait("polling")
        for text, shown in ((WEAK, "✗ K4"), (SUITE[TESTS], "APPROVED")):
            (self.home / "link").write_text(text)
            terminal.wait(shown)

    def test_a_save_also_brings_a_change_that_sent_no_event(self):
        (self.home / "link").hardlink_to(self.root / TESTS)
        self.write("notes.txt", "")
        terminal = self.watch()
        for text, shown in ((WEAK, "✗ K4"), (SUITE[TESTS], "APPROVED")):
            (self.home / "link").write_text(text)
            self.write("notes.txt", shown)
            terminal.wait(shown)

    def test_resuming_catches_up(self):
        terminal = self.watch()
        terminal.press("P")
        terminal.wait("paused")
        self.write(TESTS, WEAK)
        terminal.press("P")
        terminal.wait("✗ K4")

    def test_only_my_change(self):
        self.write(TESTS, WEAK)
        self.commit()
        terminal = self.open("watch")
        terminal.wait("✗ K4")
        terminal.press("d")
        terminal.wait("my change since HEAD", "NOT TRIGGERED")
        terminal.wait("d whole tree")
        self.write(TESTS, "// touched\n" + WEAK)
        terminal.wait("Triggered: ", "preexisting", "APPROVED")
        terminal.type("DHEAD~1\r")
        terminal.wait("since HEAD~1", "✗ K4")
        terminal.type("Dnowhere\r")
        terminal.wait("The scan failed", "nowhere")
        terminal.press("Enter")
        terminal.wait("whole tree", "✗ K4")

    def test_outside_git_no_base_is_asked_for(self):
        shutil.rmtree(self.root / ".git")
        terminal = self.watch()
        self.assertNotIn("my change", terminal.text())
        terminal.press("D")
        terminal.wait("This folder is not in git")

    def test_a_missing_test_is_scaffolded_from_the_coverage(self):
        terminal = self.watch()
        terminal.press("c")
        terminal.wait("● 1 full", "○ 8 none")
        terminal.press("f")
        terminal.wait("Write the scaffold?")
        terminal.press("y", "Escape")
        terminal.wait("● 2 full")


class Defects(ScreenTest):
    def setUp(self):
        super().setUp()
        self.write_all({**SUITE, TESTS: WEAK})

    def on_defect(self, **variables):
        terminal = self.open("watch", size=(160, 48), **variables)
        terminal.wait("✗ K4")
        terminal.press("n")
        terminal.wait("▶   ✗ GET /books/{id} 200", f"▶ {REQUEST_LINE}  ", "The contract promises")
        return terminal

    def test_the_selection_stays_when_lines_move_and_goes_to_what_breaks(self):
        terminal = self.on_defect()
        self.replace(TESTS, "    [Fact]\n", "\n    [Fact]\n")
        terminal.wait("▶   ✗ GET /books/{id} 200", f"▶ {REQUEST_LINE + 1}  ")
        self.replace(TESTS, "    [Fact]\n", OTHER + "    [Fact]\n")
        terminal.wait_match(r"▶   ✗ GET /books 200 +new ")

    def test_what_breaks_does_not_take_the_place_of_a_detail_that_is_being_read(self):
        terminal = self.on_defect()
        terminal.press("Tab")
        terminal.wait("esc list")
        self.replace(TESTS, "    [Fact]\n", OTHER + "    [Fact]\n")
        terminal.wait("GET /books 200", " new ", "▶   ✗ GET /books/{id} 200")

    def test_long_lines_leave_the_explanation_in_view(self):
        self.replace(TESTS, '"/books/1");', '"/books/1"); // ' + "and so on " * 15)
        self.replace(TESTS, "response.StatusCode);", "response.StatusCode); // " + "and so on " * 60)
        terminal = self.open("watch")
        terminal.wait("✗ K4")
        terminal.press("n")
        terminal.wait(f"▶ {REQUEST_LINE}  ", "✗ No test asserts")

    def test_a_fix_is_previewed_written_and_undone(self):
        terminal = self.on_defect()
        terminal.press("f")
        terminal.wait_match(r"\+ +Assert.Equal\(\"application/json\"")
        self.assertEqual(self.read(TESTS), WEAK)
        terminal.press("y")
        terminal.wait("APPROVED", "mended")
        terminal.press("u")
        terminal.wait("✗ K4")
        self.assertEqual(self.read(TESTS), WEAK)

    def test_a_defect_is_allowed_with_a_typed_reason(self):
        terminal = self.on_defect()
        terminal.type("alegacy é\r")
        terminal.wait("+ ", "// contract-lens: allow K4 legacy é")
        terminal.press("y")
        terminal.wait("APPROVED", "allowed: legacy é")

    def test_the_editor_gets_the_line_and_its_change_is_seen(self):
        (self.home / "mended").write_text(SUITE[TESTS])
        (self.home / "editor").write_text('echo "editing $1"; read -r _; cp "$HOME/mended" "$2"\n')
        terminal = self.on_defect(EDITOR=f"sh {self.home}/editor")
        terminal.press("e")
        terminal.wait(f"editing +{REQUEST_LINE}")
        terminal.press("Enter")
        terminal.wait("APPROVED")

    def test_an_export_never_overwrites(self):
        terminal = self.on_defect()
        terminal.type("x\x15report.json\r")
        terminal.wait("Exported to report.json")
        self.assertEqual(json.loads(self.read("report.json"))["gates"]["K4"], "fail")
        terminal.type("x\x15Bookshop.slnx\r")
        terminal.wait("Nothing was written")
        self.assertIn("<Solution>", self.read("Bookshop.slnx"))

    def test_a_thousand_defects_leave_every_gate_in_view(self):
        test = '[Fact] public async Task T{0}() {{ await _client.GetAsync("/shelf/s{0}x"); }}\n'
        self.replace(TESTS, "    [Fact]\n", "".join(map(test.format, range(1000))) + "    [Fact]\n")
        terminal = self.open("watch")
        terminal.wait("K1", "K5", " more (enter")
        terminal.press("N")
        terminal.wait("▶     ✗ GET /books/{id} 200", "K5")
        terminal.type("/s777x\r")
        terminal.wait("filter 's777x': 1 of ", "▶     ✗ GET /shelf/s777x")
        terminal.press("Escape")
        self.assertIn("▶     ✗ GET /shelf/s777x", terminal.wait_gone("filter '"))
