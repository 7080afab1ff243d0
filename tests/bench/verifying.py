"""Times `verify` beside `dotnet test` and Stryker.NET, on copies. A service without tests is scaffolded first."""

from __future__ import annotations

import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tests.support.harness import BINARY

STRYKER = shutil.which(os.environ.get("STRYKER") or "dotnet-stryker")
RUNS = 3


class Timing(NamedTuple):
    name: str
    tests: int
    test_seconds: float
    verify_seconds: float
    stryker_seconds: float | None


def seconds(command: Sequence[str | Path], folder: Path, accepted: tuple[int, ...] = (0,)) -> float:
    print(f"  {folder.name}: {shlex.join(map(str, command))}", file=sys.stderr, flush=True)
    # Output goes to a file, as a build server that lingers would hold a pipe open.
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        status = subprocess.run(command, cwd=folder, stdout=output, stderr=output).returncode
        elapsed = time.perf_counter() - start
        if status not in accepted:
            output.seek(0)
            sys.exit(output.read())
    return elapsed


def time_one(copy: Path) -> Timing:
    def lens(*arguments: str) -> bytes:
        return subprocess.run([BINARY, *arguments, "--format", "json"], cwd=copy, stdout=subprocess.PIPE).stdout

    if not json.loads(lens("detect"))["services"][0]["testProjects"]:
        lens("scaffold", "--write")
    report = json.loads(lens("verify"))  # also builds everything, so that no timed run does
    test = ["sh", "-c", report["testCommand"]]
    pairs = [(seconds(test, copy), seconds([BINARY, "verify"], copy, (0, 1))) for _ in range(RUNS)]
    tested, verified = (statistics.median(times) for times in zip(*pairs))
    project = copy / shlex.split(report["testCommand"])[-1]
    return Timing(copy.name, report["passed"], tested, verified, seconds([STRYKER], project) if STRYKER else None)


def time_verify(roots: Sequence[Path], scratch: Path) -> Iterator[Timing]:
    for root in roots:
        yield time_one(shutil.copytree(root, scratch / "verified" / root.name, ignore=shutil.ignore_patterns("bin", "obj")))
