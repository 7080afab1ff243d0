"""Measure contract-lens beside ast-grep and Stryker.NET; see docs/performance.md.

usage: make bench [CHECKOUTS="PATH..."] [AST_GREP=PATH] [SUITES="PATH..."] [STRYKER=PATH]

SUITES are repositories with one service each, whose tests are built and run.
"""

from __future__ import annotations

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from tests.bench.generate import with_routes, with_services, with_tests
from tests.bench.measure import Panel, cost_of
from tests.bench.saves import KINDS, largest_service, save, saves_in, shown_file
from tests.bench.verifying import STRYKER, time_verify
from tests.support.harness import BINARY, PROJECT

AST_GREP = shutil.which(os.environ.get("AST_GREP") or "ast-grep")
RULES = Path(__file__).with_name("rules.yml")
COMMANDS = (["detect"], ["coverage"], ["scaffold"], ["fix"], ["openapi"], ["check", "--since", "HEAD"])
FOR_ONE_SERVICE = (["scaffold"], ["openapi"])
SMALL, LARGE = 100, 1000
TIMED_SAVES, MEMORY_SAVES = 5, 1000
QUIET_SECONDS = 0.45  # past the second look that follows a save


def row(*cells: object) -> None:
    print("| " + " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |", flush=True)


def table(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def ratio(peer: float | None, ours: float) -> str:
    return f"{peer / ours:.1f}x" if peer else "-"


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


def beside_check(root: Path, *command: str, checked: float) -> str:
    took = cost_of(BINARY, *command, root).milliseconds
    return f"{took:.1f} ({ratio(took, checked)})"


def time_commands(roots: Iterable[Path]) -> None:
    table("Other commands, ms (times as long as check)", "repository", *(" ".join(command) for command in COMMANDS))
    for root in roots:
        service = ["--service", largest_service(root)["project"]]
        checked = cost_of(BINARY, "check", root).milliseconds
        commands = ([*command, *(service if command in FOR_ONE_SERVICE else [])] for command in COMMANDS)
        row(root.name, *(beside_check(root, *command, checked=checked) for command in commands))


def time_save(panel: Panel, write: Callable[[], float], peer: float | None) -> str:
    """A save that changes no line on screen shows only if the header's time differs, so one may go unseen."""
    draws = (panel.drawn(write(), QUIET_SECONDS, patience=2.0) for _ in range(TIMED_SAVES))
    seen = [times[-1] for times in draws if times]
    if not seen:
        return "-"
    took = statistics.median(seen)
    return f"{took:.1f} ({ratio(peer, took)})"


def time_panel(root: Path, peer: float | None) -> list[object]:
    """It leaves the saves uncommitted."""
    shown, by_kind = saves_in(root)
    panel = Panel(root)
    first_frame = panel.drawn(panel.started, 1.0)[0]
    scroll = statistics.median(panel.press(key) for key in [b"j", b"k"] * 5)
    show(panel, shown)
    times = [time_save(panel, by_kind[kind], peer) if kind in by_kind else "-" for kind in KINDS]
    panel.close()
    return [first_frame, scroll, *times]


def time_change(root: Path, peer: float | None) -> list[object]:
    """Of the changes that are not yet committed."""
    shown, by_kind = saves_in(root)
    panel = Panel(root)
    panel.drawn(panel.started, 1.0)
    opened = panel.press(b"7", quiet=1.0)
    saved = time_save(panel, by_kind.get(KINDS[1], by_kind[KINDS[0]]), peer)
    panel.close()
    return [beside_check(root, "diff", checked=cost_of(BINARY, "check", root).milliseconds), opened, saved]


def time_edits(peers: dict[Path, float | None], scratch: Path) -> None:
    changes = []
    table("The live panel, ms (times sooner than ast-grep)", "repository", "first frame", "scroll", *KINDS)
    for root, peer in peers.items():
        copy = scratch / f"edited-{root.name}"
        subprocess.run(["git", "clone", "-q", "--config", "advice.detachedHead=false", root, copy], check=True)
        row(root.name, *time_panel(copy, peer))
        changes.append([root.name, *time_change(copy, peer)])
        shutil.rmtree(copy)
    table("A change, ms", "repository", "diff (times as long as check)", "opening Changes", "a handler saved there")
    for cells in changes:
        row(*cells)


def time_scaling(pairs: dict[str, tuple[Path, Path]]) -> None:
    table("Ten times the input", "of", "command", "time", "memory")
    for what, (small, large) in pairs.items():
        for command in (["check"], *(COMMANDS if what == "routes" else [["coverage"]])):
            before, after = cost_of(BINARY, *command, small), cost_of(BINARY, *command, large)
            row(what, " ".join(command), ratio(after.milliseconds, before.milliseconds), ratio(after.megabytes, before.megabytes))


def watch_memory(root: Path) -> None:
    table("The panel's memory", "saves", "MB")
    file = shown_file(root)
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
    table("verify, processor seconds", "repository", "tests", "dotnet test", "verify", "times as long", "Stryker", "faster")
    for name, tests, tested, verified, mutated in time_verify(roots, scratch):
        row(name, tests, tested, verified, ratio(verified, tested), mutated or "-", ratio(mutated, verified))


def main(checkouts: list[str]) -> None:
    if not AST_GREP:
        print("ast-grep was not found, so nothing is compared with it. Name it with AST_GREP=PATH.")
    with tempfile.TemporaryDirectory(prefix="contract-lens-bench-") as folder:
        scratch = Path(folder)
        tiny, small, large = (with_routes(scratch / f"{kinds}-routes", kinds) for kinds in (1, SMALL, LARGE))
        roots = [*(Path(checkout).resolve() for checkout in checkouts), large]
        peers = compare_with_peer([*roots, tiny])
        time_commands(roots)
        time_edits({root: peers[root] for root in roots}, scratch)
        time_scaling({
            "routes": (small, large),
            "services": (with_services(scratch / "few-services", SMALL), with_services(scratch / "many-services", LARGE)),
            "tests in a file": (with_tests(scratch / "few-tests", 20 * SMALL), with_tests(scratch / "many-tests", 20 * LARGE)),
        })
        watch_memory(small)
        compare_verify(scratch)


main(sys.argv[1:])
