"""The sample service, with a stand-in for `dotnet` whose tests do as a script says."""

from __future__ import annotations

import copy
import json
import sys
from typing import Any

from tests.support.harness import PROJECT, SAMPLE, RepoTest

KNOWN = "ParcelTests.A_known_parcel_is_returned"
UNKNOWN = "ParcelTests.An_unknown_parcel_is_a_problem"
SENT = "ParcelTests.A_sent_parcel_is_created"
EVERY_PART = ["status", "content-type", "body"]
PARCEL = {"type": "application/json", "body": '{"id": 1, "city": "Lyon"}', "notices": EVERY_PART}
SOUND: dict[str, Any] = {
    KNOWN: {"responses": [{**PARCEL, "is": "GET /parcels/1 200"}]},
    UNKNOWN: {"responses": [{**PARCEL, "is": "GET /parcels/999 404", "type": "application/problem+json"}]},
    SENT: {
        "responses": [
            {**PARCEL, "is": "POST /parcels 201", "headers": {"Location": "/2"}, "notices": [*EVERY_PART, "header:Location"]}
        ]
    },
}


class StandInTest(RepoTest):
    """`tests` starts as a suite that notices everything; `install` writes it where the stand-in reads it."""

    def setUp(self) -> None:
        super().setUp()
        self.copy_tree(SAMPLE)
        self.tests = copy.deepcopy(SOUND)
        self.write("../bin/dotnet", f"#!{sys.executable}\n" + (PROJECT / "tests/support/stand_in_dotnet.py").read_text())
        (self.home / "bin/dotnet").chmod(0o755)
        self.env.update(PATH=f"{self.home}/bin:{self.env['PATH']}", SCRIPT=str(self.home / "script.json"))

    def install(self, **script: Any) -> None:
        self.write("../script.json", json.dumps({"tests": self.tests, **script}))
        self.write("../script.json.log", "")

    def verify(self, status: int, **script: Any) -> Any:
        self.install(**script)
        report = self.lens_json("verify", status=status)
        self.assertEqual(list(self.home.glob(".cache/contract-lens/new-*")), [])
        return report

    def response(self, test: str) -> Any:
        return self.tests[test]["responses"][-1]

    def orders(self) -> list[Any]:
        return [json.loads(line) for line in self.read("../script.json.log").splitlines()]
