"""Times whole processes, and the live panel through a pseudo-terminal."""

from __future__ import annotations

import fcntl
import os
import pty
import select
import statistics
import struct
import subprocess
import termios
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tests.support.harness import BINARY, isolated_environment

FEWEST_RUNS, MOST_RUNS, ENOUGH_SECONDS = 3, 50, 0.8


class Cost(NamedTuple):
    milliseconds: float
    megabytes: float


def run_once(command: Sequence[str | Path]) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    elapsed = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1, 3, 4):
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(elapsed * 1000, usage.ru_maxrss / 1024)


def cost_of(*command: str | Path) -> Cost:
    """The median time and the peak memory, after one run that warms the page cache."""
    run_once(command)
    runs: list[Cost] = []
    deadline = time.monotonic() + ENOUGH_SECONDS
    while len(runs) < FEWEST_RUNS or (len(runs) < MOST_RUNS and time.monotonic() < deadline):
        runs.append(run_once(command))
    return Cost(statistics.median(run.milliseconds for run in runs), max(run.megabytes for run in runs))


class Panel:
    """`contract-lens watch`, running on a 160x48 terminal."""

    def __init__(self, root: Path) -> None:
        self.screen, terminal = pty.openpty()
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 48, 160, 0, 0))
        environment = {**isolated_environment(root.parent), "TERM": "xterm-256color"}
        self.started = time.perf_counter()
        self.process = subprocess.Popen([BINARY, "watch", root], stdin=terminal, stdout=terminal, env=environment)
        os.close(terminal)

    def drawn(self, since: float, quiet: float, patience: float = 60) -> list[float]:
        """When it drew, in milliseconds after `since`, until it has drawn nothing for `quiet` seconds."""
        times: list[float] = []
        while select.select([self.screen], [], [], quiet if times else patience)[0]:
            times.append((time.perf_counter() - since) * 1000)
            os.read(self.screen, 1 << 16)
        return times

    def press(self, key: bytes, quiet: float = 0.05) -> float:
        start = time.perf_counter()
        os.write(self.screen, key)
        return self.drawn(start, quiet)[-1]

    def megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process.pid)])) / 1024

    def close(self) -> None:
        self.process.terminate()
        self.process.wait()
        os.close(self.screen)
