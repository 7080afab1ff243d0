"""The panel and the coverage at the size of a real service."""

import re
import shutil

from tests.screen import registry
from tests.screen.terminal import ScreenTest

SIZES = ((80, 24), (140, 38))


class LongLists(ScreenTest):
    def setUp(self):
        super().setUp()
        shutil.rmtree(self.root / "contracts")
        (self.root / "src/Bookshop.Api/BookEndpoints.cs").unlink()
        self.write_all(registry.files())
        self.commit()

    def test_the_panel_opens_on_the_failing_gate_with_its_defects_grouped(self):
        terminal = self.open("watch")
        screen = terminal.wait("▶ ✗ K4", "7 lack content type ", "3 lack content type, body", "K5")
        self.assertEqual(screen.count(registry.PREFIX), 1)
        self.assertIn("high · 10 of 10", screen)
        self.assertNotIn("blocker", screen)

    def test_no_two_rows_read_the_same(self):
        terminal = self.open("watch")
        terminal.wait("▶ ✗ K4")
        terminal.press("Enter")
        for width in (140, 80, 60):
            terminal.resize(width, 38)
            screen = terminal.wait_match(rf"^┌.{{{width - 2}}}┐$")
            self.assertEqual(len(set(re.findall(r"^│ +✗ GET (\S+) 200", screen, re.M))), 10, screen)

    def test_the_coverage_is_grouped_by_resource_and_filtered_by_whole_routes(self):
        terminal = self.open("watch")
        terminal.wait("✗ K4")
        for size in SIZES:
            terminal.resize(*size)
            terminal.press("c", "Home")
            screen = terminal.wait(f"under {registry.PREFIX}", "/correspondence/organizations/{organizationNumber}  0/6")
            self.assertRegex(screen, r"GET +/contactinformation/phonenumber +○ 200")
            terminal.type("/v1/dashboard\r")
            self.assertNotIn("/correspondence", terminal.wait("6 of 12", "/dashboard/organizations"))
            terminal.press("Escape")
            terminal.wait_gone("6 of 12")

    def test_one_key_mends_a_group_and_another_everything_with_one_undo(self):
        terminal = self.open("watch", size=SIZES[1])
        terminal.wait("▶ ✗ K4")
        terminal.press("Down", "f")
        terminal.wait("Mend 7 of 7 defects?")
        terminal.press("y")
        terminal.wait("3 of 10 responses")
        terminal.press("u")
        terminal.wait("10 of 10 responses")
        self.assertEqual(self.git("status", "--porcelain"), "")
        terminal.press("Home", "F")
        terminal.wait("Mend 10 of 10 defects?")
        terminal.press("y")
        terminal.wait("APPROVED")
        terminal.press("u")
        terminal.wait("✗ K4")
        self.assertEqual(self.git("status", "--porcelain"), "")

    def test_one_key_deals_with_each_kind_of_gap(self):
        terminal = self.open("watch")
        terminal.wait("✗ K4")
        for route, hint, shown in (
            (registry.ROUTES[10], "f the skipped test", '[Fact(Skip = "later")]'),
            (registry.ROUTES[11], "f scaffold", "Write the scaffold?"),
            (registry.ROUTES[0], "f fix", "The edit asserts content type"),
        ):
            terminal.type(f"c/\x15{route}\r")
            terminal.wait("1 of 12", hint)
            terminal.press("f")
            terminal.wait(shown)
