"""Renaming a repository's own classes, methods and variables changes no finding, however the new names sound."""

import os
import random
import re
import shutil
from pathlib import Path

from tests.support.samples import GateCases, gate_cases

SAMPLE = int(os.environ.get("RENAMED_CASES", "150"))
PREFIXES = ("Test", "Mock", "Fake", "Stub", "Log", "Should", "Assert", "Verify", "Get", "Set", "With", "Map", "Use", "My")
SUFFIXES = ("Options", "Settings", "Client", "Handler", "Factory", "Builder", "Fixture", "Async", "Extensions", "Thing")
DECLARED = (
    r"\b(?:class|record|interface|struct) (\w+)",
    r"\bvar (\w+) =",
    r"(?<!override )(?<!override async )\b(?:void|Task|string|bool|HttpClient) (\w+)\(",
    r"\((\w+), (\w+)\) =>",
)
# Names that a library looks for, or that stand for one of its own.
FIXED = re.compile(
    r"_|where|Program|Main|\w*(Attribute|Controller)|(Configure|Dispose|Initialize|Create(Web)?HostBuilder|Setup|PreSetup)\w*|"
    r"ToString|Deconstruct|Customize|AddRoutes|ContractValidator|AssertAsync|Then_\w+|Equals|GetAwaiter|PostConfigure"
)


def own_names(sources, others):
    """Those that are declared, and that no text spells nor a member of something else may share."""
    code = "\n".join(sources)
    if re.search(r"typeof\(\w+\)\.Name", code):  # then the program itself depends on its names
        return []
    declared = {name for form in DECLARED for found in re.finditer(form, code) for name in found.groups()}
    texts = " ".join([*re.findall(r'"[^"\n]*"', code), *others])
    return sorted(
        name
        for name in declared
        if not FIXED.fullmatch(name)
        and not re.search(rf"\b{name}\b", texts)
        and not (name in LIBRARY_WORDS or re.search(rf"nameof\([\w.]*{name}\)", code))
    )


CORE = Path(__file__).resolve().parents[2] / "core/dotnet"
SERVICES = sorted(path.parent for path in CORE.parents[1].glob("tests/e2e/*/*/responses.txt"))
KNOWN = [path.read_text() for path in CORE.rglob("*.table")]
KNOWN += [text for path in CORE.rglob("*.c") for text in re.findall(r'"[^"\n]*"', path.read_text())]
LIBRARY_WORDS = set(re.findall(r"\b[A-Z]\w*", " ".join(KNOWN)))


class Renaming(GateCases):
    def findings(self):
        report = self.lens_json("check", "--microcks")
        places = [(f["gate"], f["location"], f.get("missing")) for kind in ("defects", "inconclusive") for f in report.get(kind, [])]
        return report.get("gates"), sorted(places, key=str)

    def responses(self):
        return {(r["method"], r["path"], r["status"], *r["missing"]) for r in self.lens_json("coverage", "--all")["responses"]}

    def clear(self):
        for folder in set(self.root.iterdir()) - {self.root / ".git"}:
            shutil.rmtree(folder) if folder.is_dir() else folder.unlink()

    def rename(self, chance):
        sources = {path: path.read_text() for path in self.root.rglob("*.cs")}
        others = [path.read_text() for form in ("*.json", "*.csproj") for path in self.root.rglob(form)]
        names = own_names(sources.values(), others)
        renamed = {old: f"{chance.choice(PREFIXES)}N{n}{chance.choice(SUFFIXES)}" for n, old in enumerate(names)}
        for path, text in sources.items():
            path.write_text(re.sub(r"\w+", lambda word: renamed.get(word[0], word[0]), text))
        return renamed

    def test_no_finding_changes(self):
        chance = random.Random(15)
        cases = list(gate_cases().items())
        for name, case in chance.sample(cases, min(SAMPLE, len(cases))):
            with self.subTest(name):
                self.clear()
                self.lay_out(case)
                before = self.findings()
                renamed = self.rename(chance)
                self.assertEqual(self.findings(), before, renamed)

    def test_no_response_of_a_service_changes(self):
        chance = random.Random(15)
        for service in SERVICES:
            with self.subTest(service.name):
                self.clear()
                self.copy_tree(service)
                before = self.responses()
                renamed = self.rename(chance)
                self.assertEqual(self.responses(), before, renamed)
