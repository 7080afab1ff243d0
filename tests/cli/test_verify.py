"""What `verify` asks of a suite and makes of its answers, with a stand-in for `dotnet`. tests/e2e uses the real one."""

import os
import select
import signal
import subprocess

from tests.support.harness import BINARY
from tests.support.stand_in import KNOWN, PARCEL, SENT, UNKNOWN, StandInTest

TESTS = "tests/Parcels.Tests/ParcelTests.cs"


def parts(report, measured):
    found = {r["response"]: [p["part"] for p in r["parts"] if p["measured"] == measured] for r in report["responses"]}
    return {name: names for name, names in found.items() if names}


class Measuring(StandInTest):
    def test_a_sound_suite_passes_in_one_process(self):
        report = self.verify(0)
        self.assertEqual(parts(report, "noticed")["POST /parcels 201"], ["status", "content-type", "body", "header:Location"])
        self.assertEqual(report["tests"][0]["noticed"], ["status", "content type", "body"])
        self.assertEqual(report["agreement"], {"compared": 10, "agreed": 10})
        self.assertEqual(len({order["process"] for order in self.orders()}), 1)
        self.assertEqual([len(order["tests"]) for order in self.orders()[1:]], [3, 3, 3, 1, 3])

    def test_a_response_without_a_body_has_only_its_status(self):
        del self.response(UNKNOWN)["body"]
        self.assertEqual(parts(self.verify(0), "noticed")["GET /parcels/{id} 404"], ["status"])

    def test_a_part_that_the_lens_asks_for_and_that_is_never_sent_is_disputed(self):
        self.replace(TESTS, 'Assert.Equal("Lyon", found!.City);', "")
        del self.response(KNOWN)["body"]
        report = self.verify(0)
        self.assertEqual(parts(report, "absent"), {"GET /parcels/{id} 200": ["body"]})
        self.assertEqual(report["agreement"], {"compared": 9, "agreed": 8})
        self.assertIn("The lens asks for its body, but it was sent without one.", self.lens("verify").stdout)

    def test_a_defect_is_disputed_by_a_test_that_the_lens_cannot_see(self):
        self.replace(TESTS, 'Assert.Equal("Lyon", found!.City);', "")
        self.response(KNOWN)["notices"] = ["status", "content-type"]
        self.tests["Other.Reads"] = {"responses": [{**PARCEL, "is": "GET /parcels/1 200"}]}
        self.assertEqual(self.verify(0)["agreement"], {"compared": 10, "agreed": 9})

    def test_a_test_without_requests_is_tried_beside_the_one_whose_response_it_may_use(self):
        self.response(KNOWN)["notices"] = ["status", "content-type"]
        self.tests[KNOWN]["responses"].append({"is": "POST /parcels 409"})
        self.tests = {KNOWN: self.tests[KNOWN], "ParcelTests.Adds": {}}
        self.assertEqual(parts(self.verify(1), "missed"), {"GET /parcels/{id} 200": ["body"]})
        self.assertIn([KNOWN, "ParcelTests.Adds"], [order.get("tests") for order in self.orders()])
        self.assertEqual(len({order["process"] for order in self.orders()}), 1)

    def test_a_part_that_no_test_notices_fails_the_run_and_disputes_the_lens(self):
        self.response(KNOWN)["notices"] = ["status", "content-type"]
        report = self.verify(1)
        self.assertEqual(parts(report, "missed"), {"GET /parcels/{id} 200": ["body"]})
        self.assertEqual([test["stayedGreen"] for test in report["tests"]], [["body"], [], []])
        self.assertEqual(report["agreement"], {"compared": 10, "agreed": 9})
        text = self.lens("verify", status=1)
        self.assertIn(f"{KNOWN} stayed green  {TESTS}:14", text.stdout)
        self.assertIn("The lens finds the body asserted, but no test noticed it.", text.stdout)
        self.assertIn("[3/3]", text.stderr)

    def test_an_allowed_defect_fails_nothing(self):
        self.replace(TESTS, 'Assert.Equal("Lyon", found!.City);', "")
        self.replace(TESTS, "        var response = await client.GetAsync($", "// contract-lens: allow K4 later\nvar response = await client.GetAsync($")
        self.response(KNOWN)["notices"] = ["status", "content-type"]
        self.assertEqual(parts(self.verify(0), "missed"), {"GET /parcels/{id} 200": ["body"]})

    def test_only_tests_that_can_notice_run_again(self):
        self.tests["Units.Adds"] = {}
        self.tests["Other.Reads"] = {"responses": [{**PARCEL, "is": "GET /parcels/1 200"}]}
        self.verify(0)
        self.assertEqual({test for order in self.orders()[1:] for test in order["tests"]}, {KNOWN, UNKNOWN, SENT})

    def test_another_test_may_notice_what_the_lens_credits_to_one(self):
        self.response(KNOWN)["notices"] = []
        self.tests["Other.Reads"] = {"responses": [{**PARCEL, "is": "GET /parcels/1 200"}]}
        found = next(r for r in self.verify(0)["responses"] if r["response"] == "GET /parcels/{id} 200")
        self.assertEqual({part["noticedBy"] for part in found["parts"]}, {"Other.Reads"})

    def test_needing_an_arranging_response_is_not_noticing_it_or_the_subject(self):
        self.replace(TESTS, "        var response = await client.GetAsync($", 'await client.PostAsJsonAsync(Root, 1);\nvar response = await client.GetAsync($')
        self.tests[KNOWN]["responses"].insert(0, dict(self.response(SENT)))
        self.response(KNOWN)["notices"] = ["status", "content-type"]
        self.response(SENT)["notices"] = ["status", "content-type", "header:Location"]
        self.assertEqual(parts(self.verify(1), "missed"), {"GET /parcels/{id} 200": ["body"], "POST /parcels 201": ["body"]})

    def test_nor_is_needing_an_earlier_response_of_the_same_kind(self):
        reads = {**PARCEL, "is": "GET /parcels/1 200"}
        del self.tests[KNOWN]
        self.tests["Feature.Scenario"] = {"responses": [reads, {**reads, "notices": ["status", "content-type"]}]}
        self.assertEqual(parts(self.verify(1), "missed"), {"GET /parcels/{id} 200": ["body"]})

    def test_a_test_that_the_lens_cannot_see_is_not_about_its_clean_up(self):
        del self.tests[KNOWN]
        reads = {**PARCEL, "is": "GET /parcels/1 200", "notices": ["status"]}
        self.tests["Feature.Scenario"] = {"responses": [reads, {"is": "DELETE /parcels/1 204"}]}
        failed = [r["response"] for r in self.verify(1)["responses"] if r["outcome"] == "fail"]
        self.assertEqual(failed, ["GET /parcels/{id} 200"])

    def test_a_failure_that_the_corruption_did_not_cause_is_no_notice(self):
        for quirk in ("once a process", "needs a list"):
            with self.subTest(quirk):
                self.tests[KNOWN] = {quirk: True, "responses": [{**self.response(KNOWN), "notices": ["status"]}]}
                self.assertEqual(parts(self.verify(1), "missed"), {"GET /parcels/{id} 200": ["content-type", "body"]})

    def test_nor_is_it_where_the_test_passes_again_only_because_the_process_is_new(self):
        self.tests[KNOWN]["once a process"] = True
        self.response(UNKNOWN).update(notices=["content-type", "body"], crashes=["status"])
        self.response(KNOWN)["notices"] = []
        self.assertEqual(parts(self.verify(1), "missed"), {"GET /parcels/{id} 200": ["status", "content-type", "body"]})

    def test_a_test_that_never_passes_again_is_not_measured(self):
        self.tests[KNOWN]["once ever"] = True
        report = self.verify(4)
        self.assertEqual(parts(report, "unmeasured"), {"GET /parcels/{id} 200": ["status", "content-type", "body"]})

    def test_a_request_that_the_lens_expects_and_nobody_sees_is_not_measured(self):
        self.tests[KNOWN] = {}
        self.assertEqual(parts(self.verify(4), "unmeasured"), {"GET /parcels/{id} 200": ["status"]})

    def test_a_probe_that_was_half_deleted_is_built_again(self):
        self.verify(0)
        next(self.home.glob(".cache/contract-lens/ContractLens.Probe-*/ContractLens.Probe.dll")).unlink()
        self.verify(0)

    def test_a_corruption_that_ends_the_process_is_noticed_and_the_rest_goes_on(self):
        self.response(KNOWN).update(notices=["status", "body"], crashes=["content-type"])
        self.assertEqual(self.verify(0)["agreement"], {"compared": 10, "agreed": 10})

    def test_only_calls_to_live_hosts_are_refused(self):
        self.tests[KNOWN]["calls"] = ["http://depot:80/a", "https://depot.example/b", "wss://feed.example/"]
        refused = [(call["address"], call["test"]) for call in self.verify(1)["refusedCalls"]]
        self.assertEqual(refused, [("https://depot.example/b", KNOWN), ("wss://feed.example/", KNOWN)])


class Conformance(StandInTest):
    def test_a_breach_fails_the_run_though_every_part_is_noticed(self):
        fault = f"/id: it is missing ({self.root}/contracts/parcels.yaml:30)"
        report = self.verify(1, validator={"GET /parcels/{id} 200": {"faults": [fault, fault]}})
        breaches = {r["response"]: r["breaches"] for r in report["responses"] if r["outcome"] == "fail"}
        self.assertEqual(breaches, {"GET /parcels/{id} 200": ["/id: it is missing (contracts/parcels.yaml:30)"]})

    def test_an_undeclared_status_is_listed_and_fails_nothing(self):
        self.tests["Other.Conflicts"] = {"responses": [{"is": "POST /parcels 409", "notices": ["status"]}]}
        self.assertEqual([r["response"] for r in self.verify(0)["responses"] if r["undeclared"]], ["POST /parcels 409"])
        self.assertIn("does not declare this status (contracts/parcels.yaml:19)", self.lens("verify").stdout)

    def test_responses_that_could_not_be_checked_are_no_pass(self):
        unbuilt = {"validator build": {"print": "a.csproj : error NU1301: no feed", "exit": 1}}
        self.assertIn("no feed", self.verify(4, **unbuilt)["summary"])
        self.assertIn("names nothing", self.verify(4, validator={"POST /parcels 201": {"problem": "#/a names nothing"}})["summary"])


class Trouble(StandInTest):
    def test_a_failed_test_is_shown_and_the_others_are_measured(self):
        self.tests[KNOWN].update(outcome="failed", message="Values differ")
        report = self.verify(1)
        self.assertEqual((report["failed"], report["tests"][0]["message"]), (1, "Values differ"))
        self.assertEqual(set(parts(report, "noticed")), {"GET /parcels/{id} 404", "POST /parcels 201"})

    def test_a_build_error_is_shown_once(self):
        error = "A.cs(1,2): error CS1002: ; expected"
        report = self.verify(1, build={"print": f"{error}\nBuild FAILED.\n{error}", "exit": 1})
        self.assertEqual(report["errors"], [error])

    def test_a_first_pass_that_breaks_off_fails(self):
        self.tests[KNOWN]["breaks off"] = True
        self.assertIn("broke off with status 134", self.verify(1)["summary"])

    def test_what_keeps_tests_from_running_is_explained_and_never_a_pass(self):
        for words, script in {
            "SDK that this repository asks for": {"build": {"print": "A compatible .NET SDK was not found.", "exit": 145}},
            "could not be restored": {"build": {"print": "a.csproj : error NU1101: no such package", "exit": 1}},
            "runtime that the tests target": {"dies saying": "You must install or update .NET to run this application."},
            "No test of Parcels.Tests ran": {"dies saying": "Unhandled exception."},
            "No test ran": {"tests": {}},
            "Every test is skipped": {"tests": {KNOWN: {"outcome": "skipped"}}},
            "none sent a request": {"tests": {"Units.Adds": {}}},
            "Docker is not running": {"tests": {**self.tests, "Microcks.Every": {"outcome": "failed", "lacks": "Docker"}}},
        }.items():
            with self.subTest(words):
                self.assertIn(words, self.verify(4, **script)["summary"])

    def test_a_missing_cache_or_sdk_or_project_is_explained(self):
        self.env["XDG_CACHE_HOME"] = str(self.home / "bin/dotnet")
        self.assertIn("bin/dotnet/contract-lens/ cannot be written", self.verify(4)["summary"])
        self.env["PATH"] = str(self.home)
        self.assertIn("Install the .NET SDK", self.verify(4)["summary"])
        (self.root / "tests/Parcels.Tests/Parcels.Tests.csproj").unlink()
        self.assertIn("has no test project", self.verify(4)["summary"])

    def test_ctrl_c_ends_a_grandchild_that_ignores_being_asked(self):
        pipe = self.home / "alive"
        os.mkfifo(pipe)
        self.tests[KNOWN]["hangs"] = str(pipe)
        self.install()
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
