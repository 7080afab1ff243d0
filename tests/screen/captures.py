"""Take the pictures under docs/captures from the real binary: python3 -m tests.screen.captures"""

from __future__ import annotations

import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.screen.picture import svg
from tests.screen.suite import drop_content_type
from tests.screen.terminal import SAMPLE, Terminal
from tests.support.harness import PROJECT, isolated_environment

SIZE = (100, 28)


def take(terminal: Terminal, name: str, *texts: str) -> None:
    terminal.wait(*texts)
    (PROJECT / f"docs/captures/{name}.svg").write_text(svg(terminal.text(colours=True), SIZE), encoding="utf-8")


def commit(root: Path, env: dict[str, str]) -> None:
    for command in (["add", "-A"], ["commit", "-q", "-m", "Add the bookshop"]):
        subprocess.run(["git", *command], cwd=root, env=env, check=True)


def walk(terminal: Terminal, root: Path, env: dict[str, str]) -> None:
    terminal.start()
    terminal.wait("What was found")
    terminal.press("Enter", "y")
    take(terminal, "opt-in", "Layer 2  added")
    terminal.press("u", "Enter")
    take(terminal, "scaffold", "9 tests will run")
    terminal.press("Enter", "y", "Enter")
    terminal.wait("APPROVED")
    commit(root, env)

    book = root / "src/Bookshop.Api/Book.cs"
    source = book.read_text()
    book.write_text(source.replace("string Author)", "string Writer)"))
    terminal.press("7")
    take(terminal, "changes", "is renamed to")
    book.write_text(source)
    terminal.press("4", "d")
    terminal.wait("whole tree", "APPROVED")

    drop_content_type(root, "/books/999")
    take(terminal, "lens", "f fix ", "→")
    terminal.press("c", "n")
    take(terminal, "coverage", "[◐ 404]")


def main() -> None:
    (PROJECT / "docs/captures").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        root = shutil.copytree(SAMPLE, home / "bookshop", ignore=shutil.ignore_patterns("bin", "obj"))
        env = isolated_environment(home)
        subprocess.run(["git", "init", "-q", "-b", "main"], cwd=root, env=env, check=True)
        terminal = Terminal(home, root, env, SIZE)
        try:
            walk(terminal, root, env)
        finally:
            terminal.close()


if __name__ == "__main__":
    main()
