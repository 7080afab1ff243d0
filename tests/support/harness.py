"""A throwaway repository, and the binary run on it. Import it as `tests.support.harness`."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Mapping
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("CONTRACT_LENS", PROJECT / "build/contract-lens")).resolve()
SAMPLE = PROJECT / "tests/support/sample"  # a small service that passes every gate
SANITIZER_EXIT = 99
LEAK_OPTIONS = f"suppressions={PROJECT}/tests/support/leaks.supp:print_suppressions=0"


def isolated_environment(home: Path) -> dict[str, str]:
    """The caller's environment, without the settings that would change what git or the binary does."""
    dropped = ("GIT_", "GITHUB_", "XDG_", "LC_", "NO_COLOR", "EDITOR", "VISUAL")
    return {
        **{name: value for name, value in os.environ.items() if not name.startswith(dropped)},
        "HOME": str(home),
        "LANG": "C.UTF-8",
        "TZ": "UTC",
        "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_AUTHOR_NAME": "Test",
        "GIT_COMMITTER_NAME": "Test",
        "GIT_AUTHOR_EMAIL": "test@example.invalid",
        "GIT_COMMITTER_EMAIL": "test@example.invalid",
        # A sanitizer's usual status, 1, would look like a failed gate.
        **{f"{name}SAN_OPTIONS": f"exitcode={SANITIZER_EXIT}" for name in ("A", "UB")},
        "TSAN_OPTIONS": f"exitcode={SANITIZER_EXIT}:suppressions={PROJECT}/tests/support/races.supp",
        "LSAN_OPTIONS": LEAK_OPTIONS,
    }


class RepoTest(unittest.TestCase):
    """Each test gets `root`, an empty repository on the unborn branch `main`, inside its own `home`."""

    def setUp(self) -> None:
        self.home = Path(tempfile.mkdtemp(prefix="contract-lens-test-")).resolve()
        self.addCleanup(shutil.rmtree, self.home)
        self.root = self.home / "work"
        self.root.mkdir()
        self.env = isolated_environment(self.home)
        self.git("init", "-q", "-b", "main")

    def write(self, path: str, content: str | bytes) -> None:
        """Write a file exactly as given, making the folders that lead to it."""
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)

    def write_all(self, files: Mapping[str, str | bytes]) -> None:
        for path, content in files.items():
            self.write(path, content)

    def read(self, path: str) -> str:
        return (self.root / path).read_bytes().decode()

    def replace(self, path: str, old: str, new: str) -> None:
        """Edit a file that must contain `old`."""
        text = self.read(path)
        self.assertIn(old, text)
        self.write(path, text.replace(old, new))

    def copy_tree(self, source: Path) -> None:
        shutil.copytree(source, self.root, dirs_exist_ok=True, ignore=shutil.ignore_patterns("bin", "obj"))

    def git(self, *arguments: str) -> str:
        done = subprocess.run(["git", *arguments], cwd=self.root, env=self.env, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def commit(self) -> None:
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "change")

    def lens(self, *arguments: str, status: int | None = None, **options: Any) -> subprocess.CompletedProcess[str]:
        """Run the binary in `root`; `options` go to subprocess.run. A crash, a leak or another status fails."""
        defaults: dict[str, Any] = {
            "cwd": self.root,
            "env": self.env,
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
            "encoding": "utf-8",
            "timeout": 300,
        }
        done = subprocess.run([str(BINARY), *arguments], **{**defaults, **options})
        expected = range(5) if status is None else [status]
        self.assertIn(done.returncode, expected, f"{done.stdout}\n{done.stderr}")
        return done

    def lens_json(self, *arguments: str, status: int | None = None, **options: Any) -> Any:
        return json.loads(self.lens(*arguments, "--format", "json", status=status, **options).stdout)


def require_dotnet() -> None:
    """Skip the calling test or class where there is no .NET SDK; with CI=true, fail it."""
    if shutil.which("dotnet"):
        return
    if os.environ.get("CI") == "true":
        raise AssertionError("CI=true, but the .NET SDK is not installed")
    raise unittest.SkipTest("the .NET SDK is not installed")
