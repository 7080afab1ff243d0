"""Times whole processes, and the live panel through a pseudo-terminal."""

from __future__ import annotations

import fcntl
import os
import pty
import select
import statistics
import struct
import subprocess
import sys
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


def milliseconds_of(command: Sequence[str | Path]) -> float:
    start = time.perf_counter()
    status = subprocess.call(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    elapsed = time.perf_counter() - start
    if status not in (0, 1, 3, 4):
        raise subprocess.CalledProcessError(status, command)
    return elapsed * 1000


def megabytes_of(command: Sequence[str | Path]) -> float:
    """A process inherits its parent's peak, so a fresh and small one starts it."""
    starter = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(subprocess.check_output([sys.executable, "-S", "-c", starter, *command])) / 1024


def cost_of(*command: str | Path) -> Cost:
    """The peak memory of one run, which warms the page cache, and the median time of those that follow."""
    megabytes = megabytes_of(command)
    runs: list[float] = []
    deadline = time.monotonic() + ENOUGH_SECONDS
    while len(runs) < FEWEST_RUNS or (len(runs) < MOST_RUNS and time.monotonic() < deadline):
        runs.append(milliseconds_of(command))
    return Cost(statistics.median(runs), megabytes)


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
