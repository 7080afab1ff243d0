"""Services with sign-in, a store and a downstream get a suite that is green unedited and leaves them alone.

Each folder of `services` and `stores` is one service. Its `responses.txt` lists the responses that it gives.
"""

from __future__ import annotations

import re
import shlex
import socketserver
import threading
from pathlib import Path

from tests.support.dotnet import ScaffoldedTest, named
from tests.support.harness import PROJECT

FOLDERS = [PROJECT / "tests/e2e/services", PROJECT / "tests/e2e/stores"]
CONFIGURED_PORT = "55432"  # of every store, authority and downstream in the services' settings
GREEN_SHARE = 0.9


class Listener(socketserver.TCPServer):
    """Stands where the developer's servers would, and counts who connects."""

    connections = 0

    def verify_request(self, request: object, client_address: object) -> bool:
        self.connections += 1
        return False


def response_key(method: str, path: str, status: str) -> str:
    """Letter case, the names of parameters and a contract's base path do not count."""
    route = re.sub(r"\{[^}]*\}", "{}", path.lower()).removeprefix("/v1").rstrip("/")
    return f"{method} {route} {status}"


class Services(ScaffoldedTest):
    def setUp(self) -> None:
        super().setUp()
        self.listener = self.enterContext(Listener(("127.0.0.1", 0), socketserver.BaseRequestHandler))
        threading.Thread(target=self.listener.serve_forever, daemon=True).start()
        self.addCleanup(self.listener.shutdown)
        # With a server named, an EF Core suite would leave its default, the in-memory store.
        self.env.pop("CONTRACT_TESTS_POSTGRES", None)

    def lay_out(self, service: Path) -> set[str]:
        """Commit the service, aimed at the listener; gives its responses, which the repository does not hold."""
        self.copy_tree(service)
        responses = {response_key(*line.split()) for line in self.read("responses.txt").splitlines()}
        (self.root / "responses.txt").unlink()
        for settings in self.root.rglob("appsettings*.json"):
            settings.write_text(settings.read_text().replace(CONFIGURED_PORT, str(self.listener.server_address[1])))
        self.commit()
        return responses

    def assert_served(self, name: str, ef: str | None = None) -> None:
        responses = self.lay_out(next(folder / name for folder in FOLDERS if (folder / name).is_dir()))
        for project in self.root.rglob("*.csproj") if ef else []:
            project.write_text(re.sub(r'(EntityFrameworkCore[\w.]*" Version=")[^"]*', rf"\g<1>{ef}", project.read_text()))
            # The sample's nullability is written for today's EF.
            self.write("Directory.Build.props", "<Project><PropertyGroup><NoWarn>CS8604;CS8618;NETSDK1206</NoWarn></PropertyGroup></Project>")
            self.commit()
        plan = self.lens_json("scaffold", "--write", status=0)
        self.command = shlex.split(plan["testCommand"])
        self.assertEqual(self.git("diff", "--name-only", "--", "*.cs", "*appsettings*.json"), "")
        self.commit()

        self.build()
        passed = named(self.assert_green(), "Passed")
        green = {
            response_key(test["method"], test["path"], test["status"])
            for test in plan["tests"]
            if test["name"].split(".")[-1] in passed
        }
        self.assertGreaterEqual(len(responses & green), GREEN_SHARE * len(responses), sorted(responses - green))
        self.assertEqual(self.listener.connections, 0)
        self.assertEqual(list(self.root.rglob("*.db")), [])

        self.lens("scaffold", "--write", status=0)
        self.assertEqual(self.git("status", "--porcelain"), "")
        self.assertEqual(self.lens_json("check", status=0)["review"], "APPROVED")

    def test_identity_on_sqlite_and_a_renamed_member(self):
        self.assert_served("budgets")

        self.replace("src/Budgets.Api/Endpoints/Contracts.cs", "decimal Spent,", "decimal Used,")
        self.build()
        results = self.run_tests()
        self.assertTrue(any("spent" in results[name][1] for name in named(results, "Failed")), results)

    def test_identity_s_mailed_codes_and_a_result_that_guards_itself(self):
        self.assert_served("ballots")

    def test_mediatr_on_sql_server_with_a_worker(self):
        self.assert_served("clinic")

    def test_startup_class_with_newtonsoft_and_its_own_tokens_on_ef_6(self):
        self.assert_served("claims", ef="6.0.7")

    def test_fastendpoints_on_postgresql_with_jsonb(self):
        self.assert_served("surveys")

    def test_states_owners_and_rows_without_a_post(self):
        self.assert_served("rentals")

        # Of the tests that need a tool, which now comes from the store, those that need a rental cannot run.
        self.replace("src/Rentals/Program.cs", "request.Name.Length > 40", "request.Name.Length > 1")
        self.replace("src/Rentals/Program.cs", 'rentals.MapPost("",', 'rentals.MapPost("/new",')
        self.build()
        results = self.run_tests()
        failed = {re.sub(r"Returns\d+", "", name) for name in named(results, "Failed")}
        self.assertLessEqual({"PostShopsByShopIdTools", "PostRentals"}, failed)
        self.assertEqual([name for name in failed if "Tools" in name], ["PostShopsByShopIdTools"])
        self.assertIn("Not run until the test of POST /rentals 201 passes", results["PostRentalsByIdConfirmReturns204"][1])

    def test_roles_in_tables_of_its_own(self):
        self.assert_served("ledger")

    def test_a_start_up_that_reaches_for_vaults_brokers_and_sign_in_providers(self):
        self.assert_served("permits")

    def test_contract_first_with_refit_and_dapper(self):
        self.use_postgres()
        self.assert_served("pricing")

    def test_dapper_and_litedb_on_files_that_the_source_names(self):
        self.assert_served("notes")

    def test_marten_on_a_database_named_catalog(self):
        self.use_postgres()
        self.assert_served("catalog")
