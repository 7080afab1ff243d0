"""Measure contract-lens beside ast-grep; see docs/performance.md.

usage: make bench [CHECKOUTS="PATH..."] [AST_GREP=PATH]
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
from collections.abc import Iterable
from pathlib import Path

from tests.bench.generate import generate
from tests.bench.measure import Panel, cost_of
from tests.support.harness import BINARY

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


def saved_file(root: Path) -> Path:
    """The file whose save shows most: the first defect's, else any test."""
    report = json.loads(subprocess.run([BINARY, "check", root, "--format", "json"], capture_output=True).stdout)
    paths: list[Path] = [root / defect["location"].rsplit(":", 1)[0] for defect in report.get("defects", [])]
    return next(path for path in [*paths, *sorted(root.rglob("*Test*.cs")), *root.rglob("*.cs")] if path.suffix == ".cs")


def save(file: Path) -> float:
    """Move every line of the file down by one, and give the time."""
    content = file.read_bytes()
    first_line, _, rest = content.partition(b"\n")
    start = time.perf_counter()
    file.write_bytes(first_line + b"\n\n" + rest)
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
    table("The live panel, ms", "repository", "first frame", "scroll", "save to screen", "faster than a rescan")
    for root, peer in peers.items():
        copy = scratch / "edited"
        subprocess.run(["git", "clone", "-q", "--config", "advice.detachedHead=false", root, copy], check=True)
        file = saved_file(copy)
        panel = Panel(copy)
        first_frame = panel.drawn(panel.started, 2.0)[0]
        scroll = statistics.median(panel.press(key) for key in [b"j", b"k"] * 5)
        show(panel, file)
        latency = statistics.median(panel.drawn(save(file), 1.0)[-1] for _ in range(TIMED_SAVES))
        panel.close()
        shutil.rmtree(copy)
        row(root.name, first_frame, scroll, latency, ratio(peer, latency))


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


main(sys.argv[1:])
