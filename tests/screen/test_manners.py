"""How the application treats the terminal and the machine."""

import os
import re
import signal
import time
from pathlib import Path

from tests.screen.suite import CONTENT_TYPE, SUITE, TESTS
from tests.screen.terminal import ScreenTest

COLOUR = re.compile(r"\x1b\[(?:\d+;)*[34][0-8][;m]")


class Manners(ScreenTest):
    def panel(self, *arguments, **options):
        terminal = self.open("watch", *arguments, **options)
        terminal.wait("K1")
        return terminal

    def assert_restored(self, terminal):
        facts = [terminal.ask(name) for name in ("alternate_on", "mouse_any_flag", "cursor_flag")]
        self.assertEqual(facts, ["0", "0", "1"])

    def test_the_terminal_is_restored_on_every_exit(self):
        terminal = self.shell()
        for number in (0, signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGABRT):
            with self.subTest(signal=number):
                terminal.run("ulimit -c 0")
                terminal.start("watch")
                terminal.wait("✗ K1")
                os.kill(terminal.pid(), number) if number else terminal.press("q")
                self.assertEqual(terminal.status(), 0 if number in (0, signal.SIGINT) else 128 + number)
                self.assert_restored(terminal)

    def test_suspending_and_resuming(self):
        terminal = self.panel()
        terminal.press("C-z")
        terminal.wait("Stopped")
        self.assert_restored(terminal)
        self.write_all(SUITE)
        terminal.run("fg")
        terminal.wait("APPROVED")
        terminal.press("Down", "w")
        terminal.wait("✓ Good")
        self.assertEqual(terminal.ask("mouse_any_flag"), "1")

    def test_any_size_is_survived_and_keeps_the_selection(self):
        terminal = self.panel()
        terminal.press("End")
        for keys in ("4", "?", "m", "c", "2", "3"):
            terminal.press(keys)
            for size in ((1, 1), (3, 2), (200, 3), (5, 60), (17, 7)):
                terminal.resize(*size)
                terminal.press("Tab", "Tab")
        terminal.press("4")
        terminal.resize(100, 30)
        terminal.wait("▶ – K5")
        terminal.wait_match(r"^└─{98}┘$")

    def test_clicks_as_xterm_reports_them(self):
        terminal = self.panel(TERM="xterm-256color")
        terminal.click("K3 Result")
        terminal.wait("▶ – K3")

    def test_the_mouse_selects_and_can_be_switched_off(self):
        terminal = self.panel()
        terminal.click("K3 Result")
        terminal.wait("▶ – K3")
        terminal.click("2 Opt-in")
        terminal.click("y yes")
        terminal.wait("Layer 2  added")
        terminal.press("M")
        terminal.wait("Mouse off")
        self.assertEqual(terminal.ask("mouse_any_flag"), "0")

    def test_escape_sequences_are_shown_and_wide_characters_keep_the_border(self):
        hostile = SUITE[TESTS].replace(CONTENT_TYPE, "        // \x1b]2;owned\x07 注文 e\u0301\n")
        self.write_all({**SUITE, TESTS: hostile})
        (self.root / TESTS).rename(self.root / "tests/Bookshop.Tests/\x1b[2J.cs")
        terminal = self.panel()
        terminal.press("n")
        screen = terminal.wait("^[[2J.cs", "^[]2;owned^G 注文 e\u0301")
        self.assertNotEqual(terminal.ask("pane_title"), "owned")
        line = next(line for line in screen.splitlines() if "注文" in line)
        self.assertEqual(len(line) + len("注文") - len("\u0301"), 80)

    def test_ascii_where_the_locale_is_not_utf8(self):
        self.assertTrue(self.panel(LC_ALL="C").wait("x K1", "+ K2").isascii())

    def test_no_color(self):
        self.assertNotRegex(self.panel(NO_COLOR="1").text(colours=True), COLOUR)

    def test_eight_colours(self):
        screen = self.panel(TERM="screen").text(colours=True)
        self.assertRegex(screen, r"\x1b\[31m(\x1b\[\d+m)*✗")
        self.assertNotIn("38;5;", screen)

    def test_themes_cycle(self):
        terminal = self.panel()
        looks = set()
        for name in ("dark", "light", "high-contrast", "monochrome", "default"):
            terminal.press("T")
            terminal.wait(f"Theme: {name}")
            looks.add(terminal.text(colours=True).splitlines()[3])
        self.assertEqual(len(looks), 5)

    def test_help_and_footer_follow_the_configured_keys(self):
        config = self.home / ".config/contract-lens/config.yaml"
        config.parent.mkdir(parents=True)
        config.write_text("mouse: false\nkeys:\n  export: X\n  quit: Q\n")
        terminal = self.panel()
        terminal.press("q", "?")
        terminal.wait_match(r"X +export the report")
        terminal.wait("Keys", "Q quit")
        self.assertEqual(terminal.ask("mouse_any_flag"), "0")

    def test_it_sleeps_while_nothing_happens(self):
        terminal = self.panel()
        tasks = Path(f"/proc/{terminal.pid()}/task")
        if not tasks.exists():
            self.skipTest("there is no /proc")

        def stays_asleep(_):
            before = (tasks / tasks.parent.name / "status").read_text().splitlines()[-2:]
            time.sleep(1.5)  # longer than any timer of the application
            return before == (tasks / tasks.parent.name / "status").read_text().splitlines()[-2:]

        terminal.until(stays_asleep, "a spell with no context switch")
