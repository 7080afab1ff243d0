"""What the tests of the packages share."""

from __future__ import annotations

import fcntl
import os
import pty
import select
import shutil
import struct
import subprocess
import termios
import unittest
from pathlib import Path

from tests.support.harness import PROJECT, SAMPLE, RepoTest


def require(present: object, what: str) -> None:
    """Skip the calling test without that; with CI=true, fail it."""
    if not present:
        raise (AssertionError if os.environ.get("CI") == "true" else unittest.SkipTest)(f"this needs {what}")


def require_tools(*names: str) -> None:
    for name in names:
        require(shutil.which(name), name)


def built(pattern: str) -> Path:
    return max(PROJECT.glob(f"build/{pattern}"), key=os.path.getmtime)


class PackageTest(RepoTest):
    """`root` holds a service that passes every gate."""

    def setUp(self) -> None:
        super().setUp()
        self.copy_tree(SAMPLE)
        self.env = {name: value for name, value in self.env.items() if not name.startswith("MAKE")}

    def run_ok(self, *command: str | Path, cwd: Path | None = None, env: dict[str, str] | None = None) -> str:
        done = subprocess.run(command, cwd=cwd or self.root, env=env or self.env, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def from_conda_forge(self, package: str) -> Path:
        """Install the newest release, and give its prefix."""
        require_tools("micromamba")
        prefix = self.home / package
        create = ("micromamba", "create", "--quiet", "--yes", "--channel", "conda-forge")
        self.run_ok(*create, "--prefix", prefix, package, env=dict(os.environ))
        return prefix

    def assert_works(self, *program: str | Path) -> None:
        """It judges the tree, reads git's history, and draws a screen."""
        self.commit()
        self.assertIn("APPROVED", self.run_ok(*program, "check"))
        self.assertIn("triggered: false", self.run_ok(*program, "check", "--since", "HEAD", "--format", "yaml"))
        screen, terminal = pty.openpty()
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
        streams = {"stdin": terminal, "stdout": terminal}
        with subprocess.Popen([*program, "demo"], cwd=self.root, env={**self.env, "TERM": "xterm"}, **streams) as demo:
            shown = b""
            while b"Bookshop" not in shown and select.select([screen], [], [], 30)[0]:
                shown += os.read(screen, 65536)
            os.write(screen, b"q")
            while demo.poll() is None and select.select([screen], [], [], 1)[0]:
                os.read(screen, 65536)
        os.close(screen)
        os.close(terminal)
        self.assertIn(b"Bookshop", shown)
        self.assertEqual(demo.returncode, 0)
