"""Tests that build and run scaffolded code with the real .NET SDK."""

from __future__ import annotations

import os
import shlex
import subprocess
import tempfile
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from tests.support.harness import RepoTest, require_dotnet
from tests.support.widgets import Layout


class ScaffoldedTest(RepoTest):
    def setUp(self) -> None:
        require_dotnet()
        super().setUp()
        # The SDK keeps NuGet's settings and packages in the real home. An older service runs on its own
        # runtime where that is installed, and else on a newer one.
        self.env = {**self.env, "HOME": os.path.expanduser("~"), "DOTNET_ROLL_FORWARD": "Major"}

    def scaffold(self, layout: Layout, *arguments: str) -> dict[str, Any]:
        self.write_all(layout.files())
        self.commit()
        result: dict[str, Any] = self.lens_json("scaffold", "--write", *arguments, status=0)
        self.command = shlex.split(result["testCommand"])
        self.suite = str(Path(next(path for path in result["files"] if path.endswith("/ContractHost.cs"))).parent)
        return result

    def use_postgres(self) -> None:
        server = os.environ.get("CONTRACT_TESTS_POSTGRES")
        if not server:
            self.assertNotEqual(os.environ.get("CI"), "true", "CI=true, but CONTRACT_TESTS_POSTGRES is not set")
            self.skipTest("CONTRACT_TESTS_POSTGRES names no PostgreSQL server")
        self.env["CONTRACT_TESTS_POSTGRES"] = server

    def run_tool(self, *command: str) -> subprocess.CompletedProcess[str]:
        # Output goes to a file, as a build server that lingers would hold a pipe open.
        with tempfile.TemporaryFile("w+") as output:
            done = subprocess.run(command, cwd=self.root, env=self.env, stdout=output, stderr=output, timeout=900)
            output.seek(0)
            return subprocess.CompletedProcess(command, done.returncode, output.read())

    def build(self, target: str | None = None) -> None:
        done = self.run_tool("dotnet", "build", target or self.command[-1], "-warnaserror", "-nodeReuse:false")
        self.assertEqual(done.returncode, 0, done.stdout)

    def run_tests(self) -> dict[str, tuple[str, str]]:
        """Run the printed test command on what is built; gives each test's outcome and message."""
        report = ["--logger", "trx"]
        if "--project" in self.command:
            uses_xunit = "xunit" in next((self.root / self.command[-1]).glob("*.csproj")).read_text()
            report = ["--report-xunit-trx" if uses_xunit else "--report-trx"]
        with tempfile.TemporaryDirectory() as folder:
            done = self.run_tool(*self.command, "--no-build", *report, "--results-directory", folder)
            results = {
                short_name(result.attrib["testName"]): (result.attrib["outcome"], "".join(result.itertext()))
                for file in Path(folder).glob("*.trx")
                for result in ElementTree.parse(file).findall(".//{*}UnitTestResult")
            }
        self.assertTrue(results, done.stdout)
        self.assertEqual(done.returncode != 0, bool(named(results, "Failed")), done.stdout)
        return results

    def assert_green(self) -> dict[str, tuple[str, str]]:
        results = self.run_tests()
        failures = [f"{name}: {results[name][1]}" for name in named(results, "Failed")]
        self.assertFalse(len(failures), "\n\n".join(failures))
        return results


def short_name(name: str) -> str:
    """Without namespace and class. The arguments of a theory may hold dots."""
    method, bracket, arguments = name.partition("(")
    return method.split(".")[-1] + bracket + arguments


def named(results: dict[str, tuple[str, str]], outcome: str) -> set[str]:
    return {name for name, result in results.items() if result[0] == outcome}
