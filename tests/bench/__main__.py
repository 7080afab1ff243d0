"""Measure contract-lens beside ast-grep and Stryker.NET; see docs/performance.md.

usage: make bench [CHECKOUTS="PATH..."] [AST_GREP=PATH] [SUITES="PATH..."] [STRYKER=PATH]

SUITES are repositories with one service each, whose tests are built and run.
"""

from __future__ import annotations

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tests.bench.generate import generate
from tests.bench.measure import Panel, cost_of
from tests.bench.verifying import STRYKER, time_verify
from tests.support.harness import BINARY, PROJECT

AST_GREP = shutil.which(os.environ.get("AST_GREP") or "ast-grep")
RULES = Path(__file__).with_name("rules.yml")
COMMANDS = (["detect"], ["coverage"], ["scaffold"], ["fix"], ["check", "--since", "HEAD"])
SMALL, LARGE = 100, 1000
TIMED_SAVES, MEMORY_SAVES = 10, 1000


def row(*cells: object) -> None:
    print("| " + " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |", flush=True)


def table(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def ratio(peer: float | None, ours: float) -> str:
    return f"{peer / ours:.1f}x" if peer else "-"


def report_of(command: str, root: Path) -> Any:
    return json.loads(subprocess.run([BINARY, command, root, "--format", "json"], capture_output=True).stdout)


def saved_file(root: Path) -> Path:
    """The file whose save shows most: the first defect's, else any test."""
    defects = report_of("check", root).get("defects", [])
    paths: list[Path] = [root / defect["location"].rsplit(":", 1)[0] for defect in defects]
    return next(path for path in [*paths, *sorted(root.rglob("*Test*.cs")), *root.rglob("*.cs")] if path.suffix == ".cs")


def service_files(root: Path) -> list[Path]:
    """Of the service with the most responses: the file that declares the middle one, and the one that starts it."""
    responses = report_of("coverage", root)["responses"]
    counts = Counter(response["service"] for response in responses)
    service = max(report_of("detect", root)["services"], key=lambda service: counts[service["name"]])
    places = [response["declaredAt"] for response in responses if response["service"] == service["name"]]
    folder = (root / service["project"]).parent
    starts = [path for name in ("Startup.cs", "Program.cs") for path in folder.glob(name)]
    return [root / place.rsplit(":", 1)[0] for place in places[len(places) // 2 :][:1]] + starts[:1]


def save(*files: Path) -> float:
    """Move every line of the files down by one, and give the time."""
    contents = [file.read_bytes().replace(b"\n", b"\n\n", 1) for file in files]
    start = time.perf_counter()
    for file, content in zip(files, contents):
        file.write_bytes(content)
    return start


def show(panel: Panel, file: Path) -> None:
    """Select a defect of the file, so that its saves change the line numbers on screen."""
    panel.press(f"/{file.name}\rn".encode())


def compare_with_peer(roots: Iterable[Path]) -> dict[Path, float | None]:
    table("check", "repository", "ast-grep ms", "check ms", "faster", "peak MB")
    peers: dict[Path, float | None] = {}
    for root in roots:
        peer = cost_of(AST_GREP, "scan", "--rule", RULES, "--json=stream", root).milliseconds if AST_GREP else None
        ours = cost_of(BINARY, "check", root)
        row(root.name, peer or "-", ours.milliseconds, ratio(peer, ours.milliseconds), ours.megabytes)
        peers[root] = peer
    return peers


def time_commands(roots: Iterable[Path]) -> None:
    table("Other commands, ms", "repository", *(" ".join(command) for command in COMMANDS))
    for root in roots:
        row(root.name, *(cost_of(BINARY, *command, root).milliseconds for command in COMMANDS))


def time_panel(peers: dict[Path, float | None], scratch: Path) -> None:
    table("The live panel, ms", "repository", "first frame", "scroll", "test saved", "and a handler or contract", "and the start-up")
    for root, peer in peers.items():
        copy = scratch / "edited"
        subprocess.run(["git", "clone", "-q", "--config", "advice.detachedHead=false", root, copy], check=True)
        file = saved_file(copy)
        saves = [{file}, *({file, other} for other in service_files(copy))]
        panel = Panel(copy)
        first_frame = panel.drawn(panel.started, 2.0)[0]
        scroll = statistics.median(panel.press(key) for key in [b"j", b"k"] * 5)
        show(panel, file)
        times = [statistics.median(panel.drawn(save(*files), 0.6)[-1] for _ in range(TIMED_SAVES)) for files in saves]
        panel.close()
        shutil.rmtree(copy)
        row(root.name, first_frame, scroll, *(f"{took:.1f} ({ratio(peer, took)})" for took in times))


def time_scaling(small: Path, large: Path) -> None:
    table(f"{LARGE // SMALL} times the routes, contract and tests", "command", "time", "memory")
    for command in (["check"], *COMMANDS):
        before, after = cost_of(BINARY, *command, small), cost_of(BINARY, *command, large)
        row(" ".join(command), ratio(after.milliseconds, before.milliseconds), ratio(after.megabytes, before.megabytes))


def watch_memory(root: Path) -> None:
    table("The panel's memory", "saves", "MB")
    file = saved_file(root)
    panel = Panel(root)
    panel.drawn(panel.started, 1.0)
    show(panel, file)
    for count in range(1, MEMORY_SAVES + 1):
        panel.drawn(save(file), 0.03)
        if count in (10, 100, MEMORY_SAVES // 2, MEMORY_SAVES):
            row(count, panel.megabytes())
    panel.close()


def compare_verify(scratch: Path) -> None:
    if not shutil.which("dotnet"):
        print("\nThe .NET SDK was not found, so verify is not timed.")
        return
    if not STRYKER:
        print("\nStryker.NET was not found, so verify is not compared with it. Name it with STRYKER=PATH.")
    roots = [PROJECT / "examples/bookshop", *(Path(path).resolve() for path in os.environ.get("SUITES", "").split())]
    table("verify", "repository", "tests", "dotnet test s", "verify s", "times as long", "Stryker s", "faster")
    for name, tests, tested, verified, mutated in time_verify(roots, scratch):
        row(name, tests, tested, verified, ratio(verified, tested), mutated or "-", ratio(mutated, verified))


def main(checkouts: list[str]) -> None:
    if not AST_GREP:
        print("ast-grep was not found, so nothing is compared with it. Name it with AST_GREP=PATH.")
    with tempfile.TemporaryDirectory(prefix="contract-lens-bench-") as folder:
        scratch = Path(folder)
        tiny, small, large = (generate(scratch / f"generated-{kinds}", kinds) for kinds in (1, SMALL, LARGE))
        roots = [*(Path(checkout).resolve() for checkout in checkouts), tiny, small, large]
        peers = compare_with_peer(roots)
        time_commands(roots)
        time_panel(peers, scratch)
        time_scaling(small, large)
        watch_memory(small)
        compare_verify(scratch)


main(sys.argv[1:])
