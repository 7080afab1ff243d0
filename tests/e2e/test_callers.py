"""Scaffolded suites sign in to services that guard their routes in different ways, and the guards still decide."""

from __future__ import annotations

import re
import shlex
import shutil
from pathlib import Path

from tests.support.dotnet import ScaffoldedTest, named

SERVICES = Path(__file__).parent / "callers"


class Callers(ScaffoldedTest):
    def scaffold_service(self, name: str) -> list[str]:
        """Gives the statuses for which a test is due, as 'GET /path 401'."""
        shutil.copytree(SERVICES / name, self.root / "service")
        self.write_all({".gitignore": "bin/\nobj/\n"})
        self.commit()
        self.command = shlex.split(self.lens_json("scaffold", "--write", status=0)["testCommand"])
        return re.findall(r"<c>(.*?)</c>", "".join(path.read_text() for path in self.root.rglob("*ContractTests.cs")))

    def assert_all_pass(self, name: str, *promises: str) -> None:
        tested = self.scaffold_service(name)
        self.assertEqual([promise for promise in promises if promise not in tested], [])
        self.build()
        self.assertEqual(named(self.assert_green(), "NotExecuted"), set())

    def test_policies_pass_until_one_asks_for_more(self) -> None:
        self.assert_all_pass("policies", "GET /me 401", "GET /tenant 403", "GET /duty 403", "GET /scopes 200")
        program = self.root / "service/Program.cs"
        stricter = {
            '"Admin, Owner"': '"Owner"',
            'new Note("duty"))': 'new Note("duty")).RequireAuthorization("stock")',
            'new Note("member")).RequireAuthorization("member")': 'new Note("member")).AllowAnonymous()',
        }
        for old, new in stricter.items():
            program.write_text(program.read_text().replace(old, new))
        self.build()
        self.assertEqual(
            named(self.run_tests(), "Failed"), {"GetAdminReturns200", "GetDutyReturns200", "GetMemberReturns401"}
        )

    def test_a_house_s_middleware_and_keys(self) -> None:
        self.assert_all_pass("house", "GET /accounts/all 200", "GET /accounts/me 401", "GET /jobs/next 403", "GET /stock 400")

    def test_identity_with_cookies(self) -> None:
        self.assert_all_pass("cookies", "GET /by-name 302", "GET /purge 403", "POST /account/login 200")
