"""Every screen, at each size."""

from tests.screen.terminal import ScreenTest


class EveryScreen(ScreenTest):
    def visit(self, size):
        terminal = self.open(size=size)

        def step(keys, *texts):
            terminal.press(*keys.split())
            terminal.wait(*texts)
            terminal.wait_match(rf"^(?=.{{{size[0]}}}$).*┘\n.*\? help  q quit\n\Z")

        step("Home", "What was found", "Bookshop.Api")
        step("Tab", "net10.0", "Bookshop.Api.csproj")
        step("Tab Enter", "← decides", "Default")
        step("Tab", "Layer 1", "Layer 2  off")
        step("y", "Layer 2  added")
        step("Tab Enter", "Summary", "Layer 1", "Layer 2")
        step("End Tab", "  1 + ")
        step("Tab Enter", "Write the scaffold?", "y write")
        step("y", "Wrote ", "dotnet test")
        step("Enter", "APPROVED", "✓ K1", "✓ K2", "✓ K3", "✓ K4", "✓ K5")
        step("Home Down Down Down w", "K4 Response asserted", "✗ Bad")
        step("Escape", "Gates")
        step("Enter Down Tab", "await")
        step("c", "GET", "● 200")
        step("Enter", "▶", "await", "e edit")
        step("t", "Not run yet")
        step("7", "No change to the API")
        step("m", "You", "Scaffold", "Reviewer")
        step("i", "Glossary", "Provider side")
        step("?", "Keys", "go back")
        terminal.press("4", "d")
        self.replace(".github/instructions/skraft.instructions.md", "microcks: false", "microcks: maybe")
        step("2 u 4", "BLOCKED", "invalid_contract_optin")

    def test_ordinary_window(self):
        self.visit((80, 24))

    def test_large_window(self):
        self.visit((160, 48))

    def test_small_window(self):
        self.visit((40, 12))
