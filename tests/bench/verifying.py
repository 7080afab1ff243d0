"""Times `verify` beside `dotnet test` and Stryker.NET, on copies. A service without tests is scaffolded first."""

from __future__ import annotations

import contextlib
import ctypes
import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tests.support.harness import BINARY

STRYKER = shutil.which(os.environ.get("STRYKER") or "dotnet-stryker")
RUNS = 3
PR_SET_CHILD_SUBREAPER = 36
# A build server would outlive the command, and its work would be counted for none.
NO_SERVERS = {"MSBUILDDISABLENODEREUSE": "1", "DOTNET_CLI_USE_MSBUILD_SERVER": "0", "UseSharedCompilation": "false"}


class Timing(NamedTuple):
    """In processor seconds."""

    name: str
    tests: int
    tested: float
    verified: float
    mutated: float | None


def wait_for_descendants() -> float:
    """The user and system time of every process that has been started so far, once all have ended."""
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()
    times = os.times()
    return times.children_user + times.children_system


def seconds(command: Sequence[str | Path], folder: Path, accepted: tuple[int, ...] = (0,)) -> float:
    print(f"  {folder.name}: {shlex.join(map(str, command))}", file=sys.stderr, flush=True)
    with tempfile.TemporaryFile("w+") as output:
        used = wait_for_descendants()
        status = subprocess.run(command, cwd=folder, env=os.environ | NO_SERVERS, stdout=output, stderr=output).returncode
        if status not in accepted:
            output.seek(0)
            sys.exit(output.read())
    return wait_for_descendants() - used


def time_one(copy: Path) -> Timing:
    def lens(*arguments: str) -> bytes:
        command = [str(BINARY), *arguments, "--format", "json"]
        return subprocess.run(command, cwd=copy, env=os.environ | NO_SERVERS, stdout=subprocess.PIPE).stdout

    if not json.loads(lens("detect"))["services"][0]["testProjects"]:
        lens("scaffold", "--write")
    report = json.loads(lens("verify"))  # also builds everything, so that no timed run does
    project = copy / shlex.split(report["testCommand"])[-1]
    mutated = seconds([STRYKER, "--skip-version-check", "--concurrency", "1"], project) if STRYKER else None
    test = ["sh", "-c", report["testCommand"]]
    tested, verified = zip(*((seconds(test, copy), seconds([BINARY, "verify"], copy, (0, 1))) for _ in range(RUNS)))
    return Timing(copy.name, report["passed"], statistics.median(tested), statistics.median(verified), mutated)


def time_verify(roots: Sequence[Path], scratch: Path) -> Iterator[Timing]:
    # A test host whose parent has ended becomes a child of this process, so that its time is counted too.
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    for root in roots:
        yield time_one(shutil.copytree(root, scratch / "verified" / root.name, ignore=shutil.ignore_patterns("bin", "obj")))
