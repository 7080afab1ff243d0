"""The validator that scaffolded tests call, on every kind of contract that it reads."""

from __future__ import annotations

import json
import subprocess
from typing import Any

from tests.support.dotnet import ScaffoldedTest
from tests.support.harness import PROJECT

ID = "3f2504e0-4f89-41d3-9a0c-0305e82c3301"
KEEPER = {"id": ID, "shift": "no"}
ZOO, SHOP, LEGACY = "zoo.yaml", "shop.json", "legacy.yaml"


def case(document, operation, body, *expected, status=200, media_type="application/json", headers=()):
    """`expected` holds what the faults must say; nothing where the response is right."""
    request = {"document": document, "operation": operation, "status": status, "type": media_type, "headers": headers}
    return {**request, "body": body if isinstance(body, str) else json.dumps(body)}, expected


def keeper(members, *expected):
    return case(ZOO, "GET /keeper", {**KEEPER, **members}, *expected)


def pet(body, *expected, **options):
    return case(ZOO, "GET /pets/{petId}", body, *expected, **options)


CASES = [
    keeper({"born": None, "seen": "2020-01-02T03:04:05.1234567+01:00", "badge": {"code": "É"}}),
    keeper({"shift": "dusk"}, '/shift: "dusk" is not one of', "keeper.yaml:18)"),
    keeper({"shift": 0}, "/shift: 0 is not one of"),
    keeper({"id": "7"}, '/id: "7" is no uuid', "keeper.yaml:6)"),
    keeper({"born": "2020-01-02T00:00:00"}, "/born:", "is no date ", "keeper.yaml:9)"),
    keeper({"seen": "2020-01-02T03:04:05"}, "/seen:", "is no date-time", "keeper.yaml:10)"),
    keeper({"rank": 2**31 - 1, "photo": "c2FtcGxlcw=="}),
    keeper({"rank": 2**31}, "/rank: 2147483648 is no int32"),
    keeper({"photo": "a b"}, '/photo: "a b" is no byte'),
    keeper({"seen": None}, "/seen:", "null"),
    keeper({"password": "x"}, "/password: it is writeOnly", "keeper.yaml:7)"),
    keeper({"full_name": "x"}, "/full_name: the contract does not allow it", "keeper.yaml:3)"),
    keeper({"badge": 7}, "/badge:", "integer"),
    keeper({"badge": [1, "2"]}, "/badge/1:", "keeper.yaml:14)"),
    case(ZOO, "GET /keeper", {"shift": "day"}, "the body:", '["id"]', "keeper.yaml:4)"),
    case(ZOO, "GET /keeper", "<html>", "the body is not JSON"),
    case(ZOO, "GET /keeper", "", "the body is empty", media_type="application/pdf"),
    case(ZOO, "GET /keeper", "", media_type="application/x-ndjson"),
    pet({"kind": "cat", "lives": 9}),
    pet({"kind": "Dog", "friend": None}),
    pet({"kind": "Dog", "friend": {"kind": "cat", "lives": 0}}, "/friend/lives:", "zoo.yaml:46)"),
    pet({"kind": "fish"}, '/kind: "fish" is not one of'),
    pet({}, '["kind"]'),
    pet({"kind": "cat"}, "the content type is text/plain, not application/json", media_type="text/plain"),
    pet({"status": 404}, status=404, media_type="application/problem+json"),
    pet({"status": 400}, "/status: 400", status=404, media_type="application/problem+json"),
    pet({}, "the status is not declared", "zoo.yaml:5)", status=500),
    case(ZOO, "PUT /pets/{id}", {"kind": "cat"}, status=201, headers=["location"]),
    case(ZOO, "PUT /pets/{id}", {}, "the header Location is missing", "zoo.yaml:20)", '["kind"]', status=201),
    case(ZOO, "GET /gone", {}, "does not declare GET /gone"),
    case(ZOO, "GET /remote", {}, "zoo.yaml:31:", "is not followed"),
    case("missing.yaml", "GET /a", {}, "missing.yaml cannot be read"),
    case(SHOP, "PURGE /items", [{"at": "2020-01-02T03:04:05", "opens": "09:00:00", "part": None}]),
    case(SHOP, "PURGE /items", [{"opens": None}], "/0:", '["at"]', "shop.json:9)"),
    case(SHOP, "PURGE /items", [{"at": "2020-01-02T03:04:05Z", "part": {"at": 5}}], "/0/part/at:", "shop.json:12)"),
    case(LEGACY, "GET /notes", {"text": None, "stars": 5}),
    case(LEGACY, "GET /notes", {"stars": 6}, "/stars:", "legacy.yaml:14)"),
]


class Validator(ScaffoldedTest):
    def drive(self, requests: list[dict[str, Any]]) -> list[Any]:
        command = ["dotnet", "bin/Debug/net10.0/Driver.dll"]
        done = subprocess.run(
            command, cwd=self.root, env=self.env, input=json.dumps(requests), capture_output=True, text=True
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    def test_each_fault_is_named_with_its_pointer_and_line(self):
        self.copy_tree(PROJECT / "tests/e2e/contracts")
        for name in ("ContractDocument", "ContractSchema", "ContractValidator"):
            template = (PROJECT / f"core/dotnet/templates/{name}.cs.in").read_text()
            self.write(f"{name}.cs", template.replace("{{namespace}}", "Driven"))
        self.build("Driver.csproj")
        for (request, expected), faults in zip(CASES, self.drive([request for request, _ in CASES]), strict=True):
            with self.subTest(request["operation"], body=request["body"]):
                self.assertEqual(bool(faults), bool(expected), faults)
                for part in expected:
                    self.assertIn(part, faults)
