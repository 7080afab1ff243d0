"""Run test folders and programs, and end on one line of totals.

usage: python3 -m tests.support.run (FOLDER | PYTHON_FILE | CMOCKA_PROGRAM)...
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
import unittest
from collections import Counter
from pathlib import Path

from tests.support.harness import LEAK_OPTIONS, PROJECT


def run_python(folder: Path, pattern: str) -> Counter[str]:
    # By their full names, as two folders may each have a file of one name.
    files = sorted(file.relative_to(PROJECT) for file in folder.resolve().glob(pattern))
    suite = unittest.TestLoader().loadTestsFromNames([".".join(file.with_suffix("").parts) for file in files])
    result = unittest.TextTestRunner(stream=sys.stdout, verbosity=2).run(suite)
    # Each subtest that fails is reported by itself, and counts once with its test.
    failed = {getattr(test, "test_case", test).id() for test, _ in result.failures + result.errors}
    skipped = len(result.skipped)
    return Counter(passed=max(result.testsRun - len(failed) - skipped, 0), failed=len(failed), skipped=skipped)


def run_program(program: Path) -> Counter[str]:
    done = subprocess.run([program], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    started = len(re.findall(r"^\[ RUN +\]", done.stdout, re.M))
    passed = len(re.findall(r"^\[ +OK \]", done.stdout, re.M))
    skipped = sum(map(int, re.findall(r"^\[ +SKIPPED \] .*?(\d+) test\(s\)", done.stdout, re.M)))
    # A leak is reported at exit, after every test has passed.
    failed = max(started - passed - skipped, int(done.returncode != 0))
    print(done.stdout if failed else f"{program.name}: {passed} ok", flush=True)
    return Counter(passed=passed, failed=failed, skipped=skipped)


def main(arguments: list[str]) -> int:
    os.environ["LSAN_OPTIONS"] = LEAK_OPTIONS
    totals: Counter[str] = Counter()
    for path in map(Path, arguments):
        if path.is_dir():
            totals += run_python(path, "test*.py")
        else:
            totals += run_python(path.parent, path.name) if path.suffix == ".py" else run_program(path)
    skipped = f", {totals['skipped']} skipped" if totals["skipped"] else ""
    print(f"{totals['passed']} passed, {totals['failed']} failed{skipped}")
    return 1 if totals["failed"] else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
