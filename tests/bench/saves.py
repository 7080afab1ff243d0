"""The kinds of save that the live panel is timed on, picked from any repository."""

from __future__ import annotations

import json
import re
import subprocess
import time
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from tests.support.harness import BINARY

KINDS = ("a test", "a handler or contract", "the start-up", "a shared fixture", "a setting", "a new file")
NUMBERS = count()


class Saves(NamedTuple):
    """Each kind saves `shown` too, so that the screen changes. A kind that the repository lacks is left out."""

    shown: Path
    by_kind: dict[str, Callable[[], float]]


def report_of(command: str, root: Path) -> Any:
    return json.loads(subprocess.run([BINARY, command, root, "--format", "json"], capture_output=True).stdout)


def save(*files: Path) -> float:
    """Move every line of the files down by one, and give the time."""
    contents = {file: file.read_bytes().replace(b"\n", b"\n\n", 1) for file in files}
    start = time.perf_counter()
    for file, content in contents.items():
        file.write_bytes(content)
    return start


def add_class(folder: Path, shown: Path) -> float:
    start, name = save(shown), f"Added{next(NUMBERS)}"
    (folder / f"{name}.cs").write_text(f"public class {name} {{ public int Id {{ get; set; }} }}\n")
    return start


def shown_file(root: Path) -> Path:
    """The file whose save shows most: the first defect's, else any test."""
    defects = report_of("check", root).get("defects", [])
    paths: list[Path] = [root / defect["location"].rsplit(":", 1)[0] for defect in defects]
    return next(path for path in [*paths, *sorted(root.rglob("*Test*.cs")), *root.rglob("*.cs")] if path.suffix == ".cs")


def shared_fixture(root: Path) -> Path | None:
    """Of the files that derive a class from WebApplicationFactory, the one that most others derive from or take as a fixture."""
    texts = {path: path.read_text(errors="replace") for path in sorted(root.rglob("*.cs"))}
    factories = [path for path, text in texts.items() if re.search(r":\s*WebApplicationFactory<", text)]
    used = Counter(name for text in texts.values() for name in re.findall(r"(?:class .*: |Fixture<)(\w+)", text))
    return max(factories, key=lambda path: used[path.stem]) if factories else None


@cache
def responses_in(root: Path) -> Any:
    return report_of("coverage", root)["responses"]


def largest_service(root: Path) -> Any:
    counts = Counter(response["service"] for response in responses_in(root))
    return max(report_of("detect", root)["services"], key=lambda service: counts[service["name"]])


def saves_in(root: Path) -> Saves:
    """The service is the largest, and the handler the one that declares its middle response."""
    service = largest_service(root)
    places = [response["declaredAt"] for response in responses_in(root) if response["service"] == service["name"]]
    folder, shown = (root / service["project"]).parent, shown_file(root)
    files = [
        shown,
        root / places[len(places) // 2].rsplit(":", 1)[0] if places else None,
        next((path for name in ("Startup.cs", "Program.cs") for path in folder.glob(name)), None),
        shared_fixture(root),
        next(folder.glob("appsettings.json"), None),
    ]
    by_kind: dict[str, Callable[[], float]] = {kind: partial(save, shown, file) for kind, file in zip(KINDS, files) if file}
    return Saves(shown, by_kind | {KINDS[-1]: partial(add_class, folder, shown)})
