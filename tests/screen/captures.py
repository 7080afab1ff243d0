"""Take the pictures under docs/captures from the real binary: python3 -m tests.screen.captures"""

from __future__ import annotations

import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.screen.picture import svg
from tests.screen.terminal import SAMPLE, Terminal
from tests.support.harness import PROJECT, isolated_environment

SIZE = (100, 28)


def take(terminal: Terminal, name: str, *texts: str) -> None:
    terminal.wait(*texts)
    (PROJECT / f"docs/captures/{name}.svg").write_text(svg(terminal.text(colours=True), SIZE), encoding="utf-8")


def drop_assertion(root: Path, request: str) -> None:
    """Delete the content type's assertion from the test that sends that request."""
    file = next(file for file in root.glob("tests/*/*.cs") if request in file.read_text())
    lines = file.read_text().splitlines(keepends=True)
    start = next(number for number, line in enumerate(lines) if request in line)
    del lines[next(number for number, line in enumerate(lines) if number > start and "ContentType" in line)]
    file.write_text("".join(lines))


def walk(terminal: Terminal, root: Path) -> None:
    terminal.start()
    terminal.wait("What was found")
    terminal.press("Enter", "y")
    take(terminal, "opt-in", "Layer 2  added")
    terminal.press("Enter")
    terminal.wait("enter write…")
    terminal.press("Down", "Down")
    take(terminal, "scaffold", "  1 + ")
    terminal.press("Enter", "y", "Enter")
    terminal.wait("APPROVED")
    drop_assertion(root, '"/books/999"')
    terminal.wait("✗ K4")
    terminal.press("n")
    take(terminal, "lens", "f fix ", "→")
    terminal.press("c", "n", "Right")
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
            walk(terminal, root)
        finally:
            terminal.close()


if __name__ == "__main__":
    main()
