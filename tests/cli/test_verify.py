"""How `verify` reads each way that a run can go, with a stand-in for `dotnet`. tests/e2e uses the real one."""

import json
import os
import select
import signal
import subprocess
import sys

from tests.support.harness import BINARY, RepoTest
from tests.support.widgets import Layout

# Its script gives, for "build" and for each value of the switch, what to print, report and exit with.
DOTNET = """
import json, os, subprocess, sys
from xml.sax.saxutils import escape
script = json.load(open(os.environ["SCRIPT"]))
step = script.get("build" if sys.argv[1] == "build" else os.environ["CONTRACT_LENS_CORRUPT"] or "tests", {})
print(step.get("print", ""), flush=True)
if "hang" in step:
    subprocess.run(["sh", "-c", 'trap "" TERM; exec 3>"$0"; echo started >&3; sleep 600', step["hang"]])
if "results" in step:
    results = definitions = ""
    for name, (outcome, message, stack) in step["results"].items():
        owner, method = ("Widgets.ContractTests." + name).rsplit(".", 1)
        definitions += f'<UnitTest id="{name}"><TestMethod className="{owner}" name="{method}" /></UnitTest>'
        results += (f'<UnitTestResult testId="{name}" testName="{method}" outcome="{outcome}"><Output><ErrorInfo>'
                    f"<Message>{escape(message)}</Message><StackTrace>{stack}</StackTrace>"
                    "</ErrorInfo></Output></UnitTestResult>")
    with open(sys.argv[-1] + "/run.trx", "w", encoding="utf-8-sig") as trx:
        trx.write(f"<TestRun><Results>{results}</Results><TestDefinitions>{definitions}</TestDefinitions></TestRun>")
sys.exit(step.get("exit", 0))
"""
MOTTO = "MottoContractTests.GetMottoReturns200"
DELETE = "WidgetsContractTests.DeleteWidgetsByIdReturns204"
GREEN, RED, SKIPPED = ("Passed", "", ""), ("Failed", "Values differ", ""), ("NotExecuted", "Arrange", "")
SOUND = {
    "tests": {"results": {MOTTO: GREEN, DELETE: GREEN}},
    "status": {"results": {MOTTO: RED, DELETE: RED}, "exit": 1},
    "content-type": {"results": {MOTTO: RED, DELETE: GREEN}, "exit": 1},
    "body": {"results": {MOTTO: RED, DELETE: GREEN}, "exit": 1},
}


class Verify(RepoTest):
    def setUp(self):
        super().setUp()
        self.write_all(Layout(contract=True).files())
        self.lens("scaffold", "--write", status=0)
        self.write("../bin/dotnet", f"#!{sys.executable}{DOTNET}")
        (self.home / "bin/dotnet").chmod(0o755)
        (self.home / "tmp").mkdir()
        self.env.update(
            PATH=f"{self.home}/bin:{self.env['PATH']}",
            SCRIPT=str(self.home / "script.json"),
            TMPDIR=str(self.home / "tmp"),
            CONTRACT_LENS_CORRUPT="left over",
        )

    def verify(self, script, status):
        self.write("../script.json", json.dumps(script))
        report = self.lens_json("verify", status=status)
        self.assertEqual(list((self.home / "tmp").iterdir()), [])
        return report

    def test_a_response_without_a_body_need_not_notice_one(self):
        report = self.verify(SOUND, 0)
        noticed = {test["name"]: test["noticed"] for test in report["tests"]}
        self.assertEqual(noticed, {MOTTO: ["status", "content type", "body"], DELETE: ["status"]})

    def test_a_test_that_stays_green_fails_the_run(self):
        report = self.verify({**SOUND, "body": SOUND["tests"]}, 1)
        self.assertEqual([test["stayedGreen"] for test in report["tests"]], [["body"], []])
        text = self.lens("verify", status=1)
        self.assertRegex(text.stdout, rf"{MOTTO}  stayed green on a corrupted body  tests/.*\.cs:\d+")
        self.assertIn("[5/5]", text.stderr)

    def test_a_failed_test_is_shown_with_its_message(self):
        report = self.verify({"tests": SOUND["body"]}, 1)
        self.assertEqual((report["failed"], report["tests"][0]["message"]), (1, "Values differ"))

    def test_a_build_error_is_shown_once(self):
        error = "A.cs(1,2): error CS1002: ; expected"
        report = self.verify({"build": {"print": f"{error}\nBuild FAILED.\n{error}", "exit": 1}}, 1)
        self.assertEqual(report["errors"], [error])

    def test_what_keeps_tests_from_running_is_explained_and_never_a_pass(self):
        docker = {"MicrocksTests.Every": ("Failed", "Docker is either not running", "at DotNet.Testcontainers.Guard")}
        without_docker = {name: {"results": {**step["results"], **docker}, "exit": 1} for name, step in SOUND.items()}
        for words, script in {
            "SDK that this repository asks for": {"build": {"print": "A compatible .NET SDK was not found.", "exit": 145}},
            "could not be restored": {"build": {"print": "a.csproj : error NU1101: no such package", "exit": 1}},
            "No test ran": {"tests": {"results": {}}},
            "Every test is skipped": {"tests": {"results": {MOTTO: SKIPPED}}},
            "broke off": {**SOUND, "body": {"exit": 134}},
            "Docker is not running": without_docker,
        }.items():
            with self.subTest(words):
                self.assertIn(words, self.verify(script, 4)["summary"])

    def test_a_missing_sdk_or_switch_or_project_is_explained(self):
        (self.root / "tests/Widgets.ContractTests/ResponseCorruption.cs").unlink()
        self.assertIn("were not seen to fail", self.verify(SOUND, 4)["summary"])
        self.env["PATH"] = str(self.home / "tmp")
        self.assertIn("Install the .NET SDK", self.verify(SOUND, 4)["summary"])
        (self.root / "tests/Widgets.ContractTests/Widgets.ContractTests.csproj").unlink()
        self.assertIn("has no test project", self.verify(SOUND, 4)["summary"])

    def test_ctrl_c_ends_a_grandchild_that_ignores_being_asked(self):
        pipe = self.home / "alive"
        os.mkfifo(pipe)
        self.write("../script.json", json.dumps({"tests": {"hang": str(pipe)}}))
        run = subprocess.Popen(
            [BINARY, "verify"], cwd=self.root, env=self.env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self.addCleanup(run.kill)
        with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as alive:
            self.assertTrue(select.select([alive], [], [], 60)[0])
            self.assertEqual(alive.read(), b"started\n")
            run.send_signal(signal.SIGINT)
            self.assertIn(b"cancelled", run.communicate(timeout=60)[0])
            self.assertTrue(select.select([alive], [], [], 60)[0])
            self.assertEqual(alive.read(), b"")
        self.assertEqual(run.returncode, -signal.SIGINT)
        self.assertEqual(list((self.home / "tmp").iterdir()), [])
