"""The real binary in a tmux server of its own. Every step waits for what the screen shows."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from tests.support.harness import BINARY, PROJECT, RepoTest

SAMPLE = PROJECT / "examples/bookshop"
PATIENCE = float(os.environ.get("PATIENCE", "60"))  # seconds


class Terminal:
    """A shell in a window of that size, from which the binary is started as a person would."""

    def __init__(self, home: Path, folder: Path, env: Mapping[str, str], size: tuple[int, int]) -> None:
        self.running = False
        self._socket = home / "tmux"
        self._env = {name: value for name, value in env.items() if name != "TMUX"}
        shell = ["env", "PS1=$ ", "bash", "--norc", "--noprofile", "+o", "history"]
        self._tmux("new-session", "-d", "-x", str(size[0]), "-y", str(size[1]), "-c", str(folder), *shell)
        self.wait("$")

    def _tmux(self, *arguments: str) -> str:
        command = ["tmux", "-u", "-f", "/dev/null", "-S", str(self._socket), *arguments]
        return subprocess.run(command, env=self._env, check=True, capture_output=True).stdout.decode(errors="replace")

    def close(self) -> None:
        self._tmux("kill-server")

    def run(self, command: str) -> None:
        self.type(command)
        self.press("Enter")

    def start(self, *arguments: str, **variables: str) -> None:
        self.running = True
        settings = [f"{name}={value}" for name, value in {"TERM": "tmux-256color", **variables}.items()]
        self.run("clear; " + shlex.join(["env", *settings, str(BINARY), *arguments]))

    def press(self, *keys: str) -> None:
        """Keys as tmux names them."""
        self._tmux("send-keys", *keys)

    def type(self, text: str) -> None:
        self._tmux("send-keys", "-l", "--", text)

    def click(self, text: str) -> None:
        """Click on the first place that shows the text."""
        y, line = next((y, line) for y, line in enumerate(self.wait(text).splitlines()) if text in line)
        x = line.index(text)
        if self.ask("mouse_sgr_flag") == "1":
            self.type(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")
        else:
            place = chr(33 + x) + chr(33 + y)
            self.type(f"\x1b[M {place}\x1b[M#{place}")

    def resize(self, width: int, height: int) -> None:
        self._tmux("resize-window", "-x", str(width), "-y", str(height))

    def text(self, colours: bool = False) -> str:
        return self._tmux("capture-pane", "-p", *(["-e", "-N"] if colours else []))

    def ask(self, variable: str) -> str:
        """One of tmux's facts about the pane, such as `alternate_on`."""
        return self._tmux("display-message", "-p", f"#{{{variable}}}").strip()

    def pid(self) -> int:
        """Of the program that the shell is running."""
        return int(subprocess.run(["pgrep", "-P", self.ask("pane_pid")], check=True, capture_output=True).stdout)

    def until(self, holds: Callable[[str], object], what: str, patience: float = PATIENCE) -> str:
        deadline = time.monotonic() + patience
        while not holds(screen := self.text()):
            if time.monotonic() > deadline:
                raise AssertionError(f"waited in vain for {what}:\n{screen}")
            time.sleep(0.02)
        return self._settled(screen, holds)

    def _settled(self, screen: str, holds: Callable[[str], object]) -> str:
        """A capture may fall in the middle of a frame: look again until the screen stands still."""
        for _ in range(10):
            time.sleep(0.03)
            later = self.text()
            if later == screen or not holds(later):
                break
            screen = later
        return screen

    def wait(self, *texts: str, patience: float = PATIENCE) -> str:
        return self.until(lambda screen: all(text in screen for text in texts), repr(texts), patience)

    def wait_gone(self, text: str) -> str:
        return self.until(lambda screen: text not in screen, f"{text!r} to go")

    def wait_match(self, pattern: str) -> str:
        return self.until(lambda screen: re.search(pattern, screen, re.M), pattern)

    def status(self) -> int:
        """Wait until the program has ended, and give its exit status."""
        self.until(lambda _: self.ask("pane_current_command") == "bash", "the program to end")
        self.running = False
        self.run("echo status=$?.")
        return int(re.findall(r"status=(\d+)\.", self.wait_match(r"status=\d+\."))[-1])


class ScreenTest(RepoTest):
    """`root` holds the sample service, committed and without tests."""

    def setUp(self) -> None:
        super().setUp()
        self.copy_tree(SAMPLE)
        self.commit()

    def shell(self, size: tuple[int, int] = (80, 24)) -> Terminal:
        terminal = Terminal(self.home, self.root, self.env, size)
        self.addCleanup(terminal.close)
        return terminal

    def open(self, *arguments: str, size: tuple[int, int] = (80, 24), **variables: str) -> Terminal:
        """Start the binary. Unless the test ends it, it must quit cleanly afterwards, with no leak."""
        terminal = self.shell(size)
        terminal.start(*arguments, **variables)
        terminal.until(lambda _: terminal.ask("alternate_on") == "1", "the application")
        self.addCleanup(self._quit, terminal)
        return terminal

    def _quit(self, terminal: Terminal) -> None:
        if terminal.running:
            self.assertEqual(terminal.ask("alternate_on"), "1", terminal.text())
            terminal.press("C-c")
            self.assertEqual(terminal.status(), 0, terminal.text())
