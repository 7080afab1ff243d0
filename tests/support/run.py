"""Run test folders and programs, a file on each processor, and end on one line of totals.

usage: python3 -m tests.support.run (FOLDER | PYTHON_FILE | CMOCKA_PROGRAM)...
"""

from __future__ import annotations

import io
import os
import re
import subprocess
import sys
import unittest
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path

from tests.support.harness import LEAK_OPTIONS, PROJECT


def run_python(file: Path) -> tuple[str, Counter[str]]:
    # By its full name, as two folders may each have a file of one name.
    name = ".".join(file.resolve().relative_to(PROJECT).with_suffix("").parts)
    output = io.StringIO()
    result = unittest.TextTestRunner(stream=output, verbosity=2).run(unittest.TestLoader().loadTestsFromName(name))
    # Each subtest that fails is reported by itself, and counts once with its test.
    failed = {getattr(test, "test_case", test).id() for test, _ in result.failures + result.errors}
    skipped = len(result.skipped)
    passed = max(result.testsRun - len(failed) - skipped, 0)
    return output.getvalue(), Counter(passed=passed, failed=len(failed), skipped=skipped)


def run_program(program: Path) -> tuple[str, Counter[str]]:
    done = subprocess.run([program], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    started = len(re.findall(r"^\[ RUN +\]", done.stdout, re.M))
    passed = len(re.findall(r"^\[ +OK \]", done.stdout, re.M))
    skipped = sum(map(int, re.findall(r"^\[ +SKIPPED \] .*?(\d+) test\(s\)", done.stdout, re.M)))
    # A leak is reported at exit, after every test has passed.
    failed = max(started - passed - skipped, int(done.returncode != 0))
    output = done.stdout if failed else f"{program.name}: {passed} ok"
    return output, Counter(passed=passed, failed=failed, skipped=skipped)


def main(arguments: list[str]) -> int:
    os.environ["LSAN_OPTIONS"] = LEAK_OPTIONS
    totals: Counter[str] = Counter()
    files = [file for path in map(Path, arguments) for file in (sorted(path.glob("test*.py")) if path.is_dir() else [path])]
    with ProcessPoolExecutor() as pool:
        # The slow kinds are named last, and start first so that no processor idles at the end.
        runs = [pool.submit(run_python if file.suffix == ".py" else run_program, file) for file in reversed(files)]
        for run in as_completed(runs):
            output, counts = run.result()
            print(output, flush=True)
            totals += counts
    skipped = f", {totals['skipped']} skipped" if totals["skipped"] else ""
    print(f"{totals['passed']} passed, {totals['failed']} failed{skipped}")
    return 1 if totals["failed"] else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
