"""Reviewing a branch that breaks the API."""

from tests.screen.terminal import ScreenTest

ENDPOINTS = "src/Bookshop.Api/BookEndpoints.cs"
BOOK = "src/Bookshop.Api/Book.cs"


class Branch(ScreenTest):
    """The service has no contract of its own, as most have none. The branch renames a member and adds a route."""

    def setUp(self):
        super().setUp()
        (self.root / "contracts/bookshop.yaml").unlink()
        self.lens("scaffold", "--write", status=0)
        self.commit()
        self.git("checkout", "-q", "-b", "tidy")
        self.replace(BOOK, "string Author)", "string Writer)")
        self.replace(ENDPOINTS, "        books.MapPost", '        books.MapGet("/count", () => Results.Ok(1));\n        books.MapPost')
        self.commit()

    def review(self, size):
        terminal = self.open("watch", "--since", "main", size=size)
        terminal.wait("NEEDS REWORK", "▶ ✗ api")
        terminal.press("7")
        terminal.wait("Breaking", "author is renamed to 'writer'", "Without a test", "GET /books/count")
        terminal.wait_match(r"- +author: string +│ \+ +writer: string")
        terminal.press("Tab")
        terminal.wait("▶ 4  public sealed record Book", "3 operations and their tests", "BooksContractTests.cs:")
        terminal.press("Tab")
        terminal.type("ano client reads it\r")
        terminal.wait("// contract-lens: allow api no client reads it")
        terminal.press("y")
        terminal.wait("Accepted")
        terminal.type("/count\r")
        terminal.wait("f scaffold")
        terminal.press("f")
        terminal.wait("1 test will run")
        terminal.press("y", "Escape", "Escape")
        terminal.wait("Harmless", "Accepted")
        self.replace(BOOK, "string Writer)", "string Author)")
        terminal.wait_gone("is renamed")

    def test_in_an_ordinary_window(self):
        self.review((80, 24))

    def test_in_a_large_window(self):
        self.review((140, 38))
