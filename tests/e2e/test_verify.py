"""`verify` on hand-written suites of every framework and client library, with the real .NET SDK."""

import ctypes
import os
import re
from pathlib import Path

from tests.support.harness import RepoTest, require_dotnet

ALL = ["status", "content-type", "body"]
NOTICED = {
    "POST /lockers 201": [],
    "GET /lockers 200": ["status", "body"],
    "GET /lockers/{id} 200": ["status"],
    "GET /sizes 200": ["body"],
    "GET /motto 200": ALL,
    "POST /exports 202": ["status"],
    "GET /events 200": ["status"],
    "GET /kiota/{id} 200": ["body"],
    "GET /snapshot/{id} 200": ["body"],
    "GET /searched 400": ["status"],
    "GET /untyped 200": ["body"],
    "GET /silent 503": ["status"],
    "GET /discreet/{id} 200": ["body"],
    "GET /unlocked/{id} 200": ["body"],
    "GET /saved/{id} 200": ["status"],
    "GET /compared/{id} 200": ["body"],
}
for client in ("alba", "refit", "flurl", "restsharp"):
    NOTICED[f"GET /{client}/{{id}} 200"] = ["status", "body"]
for framework in ("xunit3", "nunit", "mstest", "tunit", "reqnroll"):
    NOTICED[f"GET /{framework}/{{id}} 200"] = ["status", "body"]
    NOTICED[f"GET /{framework}/{{id}} 404"] = ["status", "content-type"]
REFUSED = {"Plain": "forecast", "UntracedWithOwnProxy": "untraced", "Redirected": "moved", "Grpc": "Weather/Forecast", "GrpcConnecting": ""}


class Lockers(RepoTest):
    maxDiff = None

    def test_every_suite_is_measured_and_nothing_is_changed(self):
        require_dotnet()
        self.env.update(HOME=os.path.expanduser("~"), XDG_CACHE_HOME=str(self.home / "cache"), LOCKERS_OUTSIDE=str(self.home / "outside.json"))
        if ctypes.CDLL(None).syscall(444, None, 0, 1) >= 2:  # the version of Landlock
            self.env["LOCKERS_LANDLOCK"] = "on"
        else:
            print("Skipped, as Linux has no Landlock here: a program that a test starts writes to the repository.")
        self.copy_tree(Path(__file__).with_name("lockers"))
        self.write(".gitignore", "bin/\nobj/\n*.feature.cs\n")
        self.commit()
        self.write("../outside.json", "")

        report = self.lens_json("verify", status=1, timeout=900)

        self.assertEqual([test for test in report["tests"] if test["outcome"] == "failed"], [])
        self.assertEqual((report["passed"], report["skipped"]), (45, 4), report["summary"])
        noticed = {r["response"]: [p["part"] for p in r["parts"] if p["measured"] == "noticed"] for r in report["responses"]}
        self.assertEqual(noticed, NOTICED)
        self.assertEqual({p["lens"] for r in report["responses"] if "/reqnroll/" in r["response"] for p in r["parts"]}, {"asserted", "missing"})
        self.assertEqual({p["measured"] for r in report["responses"] for p in r["parts"] if p["needed"] and r["outcome"] != "skipped"}, {"noticed", "missed"})
        self.assertEqual(
            {call["test"]: re.sub(r"//\[::ffff:0:0\]:\d+", "//live", call["address"]) for call in report["refusedCalls"]},
            {f"LiveCallTests.{test}": f"http://live/{path}" for test, path in REFUSED.items()},
        )
        breaches = {r["response"]: r["breaches"] for r in report["responses"] if r["breaches"]}
        self.assertEqual(breaches, {"POST /lockers 201": ['/size: "small" is not one of ["S","L"] (openapi.yaml:15)']})
        self.assertEqual([r["response"] for r in report["responses"] if r["undeclared"]], ["POST /exports 202"])
        self.assertEqual(self.git("status", "--porcelain"), "")
        self.assertEqual(self.read("../outside.json"), '{"id":1,"size":"small"}')
