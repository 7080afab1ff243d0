"""`detect`, `check` and `coverage`, in every format."""

import json
import os
import pty

from tests.cli.shop import CONTRACT, REQUEST_LINE, TESTS, ShopTest, program, status_only, xunit_class

WEAK = f"{TESTS}:{REQUEST_LINE}"


class Detect(ShopTest):
    def test_json_and_yaml_and_text(self):
        result = self.lens_json("detect", status=0)
        self.assertEqual(
            [result[key] for key in ("status", "stack", "microcks", "source")], ["ok", "dotnet", False, "default"]
        )
        service = result["services"][0]
        self.assertEqual(
            [service[key] for key in ("name", "project", "contracts")], ["Shop", "src/Shop/Shop.csproj", [CONTRACT]]
        )
        yaml = self.lens("detect", "--format", "yaml", status=0).stdout
        self.assertTrue(
            yaml.startswith("status: ok\nstack: dotnet\nmicrocks: false\nsource: default\nservices:\n- name: Shop\n")
        )
        self.assertRegex(self.lens("detect", status=0).stdout, rf"contract +Shop 1, 1 operation +{CONTRACT}")


class Check(ShopTest):
    def test_a_pass_carries_its_evidence(self):
        result = self.lens_json("check", status=0)
        heading = [result[key] for key in ("lens", "verdict", "review", "triggered")]
        self.assertEqual(heading, ["contract-fidelity", "pass", "APPROVED", True])
        self.assertEqual(result["gates"], {"K1": "pass", "K2": "pass", "K3": "skipped", "K4": "pass", "K5": "pass"})
        self.assertIn(("K4", WEAK), [(e["gate"], e["location"]) for e in result["services"][0]["evidence"]])
        self.assertIn(f"{WEAK}: GET /teas/{{id}} 200: status, content type, body", self.lens("check", "--all").stdout)

    def test_a_defect_in_json(self):
        self.weaken()
        (defect,) = self.lens_json("check", status=1)["defects"]
        expected = {"id": "D1", "gate": "K4", "severity": "high", "service": "Shop", "location": WEAK}
        expected.update(missing=["content-type"], also=[])
        self.assertEqual({key: defect[key] for key in expected}, expected)

    def test_a_defect_in_text(self):
        self.weaken()
        text = self.lens("check", status=1).stdout
        self.assertIn(f"{WEAK}: error[K4]: GET /teas/{{id}} 200 lacks content type\n", text)
        self.assertIn(f'{REQUEST_LINE} | var response = await client.GetAsync("/teas/1");\n', text)
        self.assertIn("help: Assert the Content-Type (application/json).\n", text)
        self.assertTrue(text.endswith("NEEDS_REWORK (fail): 1 defect\n"))

    def test_a_broken_contract_is_inconclusive(self):
        self.replace(CONTRACT, "responses:", "responses: [")
        result = self.lens_json("check", status=4)
        self.assertEqual((result["verdict"], result["review"], result["defects"]), ("inconclusive", "NEEDS_REWORK", []))
        self.assertRegex(result["inconclusive"][0]["location"], rf"^{CONTRACT}:\d+$")
        self.assertIn(f"{CONTRACT}:", self.lens("coverage", status=4).stdout)

    def test_what_is_allowed_is_shown_in_every_format(self):
        self.weaken()
        self.replace(TESTS, '"/teas/1");', '"/teas/1"); // contract-lens: allow K4 the gateway sets it')
        for name in "text", "json", "yaml", "sarif", "github", "markdown":
            self.assertIn("the gateway sets it", self.lens("check", "--format", name, status=0).stdout)

    def test_a_long_list_is_folded(self):
        paths = [f"/r{n}" for n in range(30)]
        (self.root / CONTRACT).unlink()
        routes = [f'app.MapGet("{path}", () => Results.Ok(new[] {{ 1 }}));' for path in paths]
        self.write("src/Shop/Program.cs", program(*routes))
        self.write(TESTS, xunit_class("TeaTests", *map(status_only, paths)))
        text = self.lens("check", status=1).stdout
        self.assertEqual((text.count("error[K4]"), text.count("help:")), (20, 5))
        self.assertIn("and 10 more in 1 file", text)
        self.assertEqual(self.lens("check", "--all").stdout.count("help:"), 30)
        self.assertIn("and 15 more", self.lens("check", "--format", "markdown").stdout)

    def test_colour_only_on_a_terminal_that_wants_it(self):
        def on_terminal(**environment):
            master, slave = pty.openpty()
            with open(master, "rb", buffering=0) as screen, open(slave, "wb") as terminal:
                self.lens("check", stdout=terminal, env={**self.env, "TERM": "xterm", **environment})
                return screen.read(4096)

        self.assertIn(b"\x1b[32m", on_terminal())
        self.assertNotIn(b"\x1b", on_terminal(NO_COLOR="1"))
        self.assertTrue(on_terminal(LANG="C").isascii())
        self.assertNotIn("\x1b", self.lens("check").stdout)
        self.assertIn("\x1b[32m", self.lens("check", "--color", "always").stdout)

    def test_sarif(self):
        self.add_weak_404("tests/Shop.Tests/No thé.cs")
        log = json.loads(self.lens("check", "--format", "sarif", status=1).stdout)
        self.assertEqual(log["version"], "2.1.0")
        (result,) = log["runs"][0]["results"]
        self.assertEqual(log["runs"][0]["tool"]["driver"]["rules"][result["ruleIndex"]]["id"], result["ruleId"])
        place = result["locations"][0]["physicalLocation"]
        self.assertEqual(place["artifactLocation"]["uri"], "tests/Shop.Tests/No%20th%C3%A9.cs")
        self.assertEqual(place["region"]["startLine"], REQUEST_LINE)

    def test_sarif_raises_no_alert_for_what_is_allowed_and_one_for_a_blocker(self):
        self.weaken()
        self.replace(TESTS, '"/teas/1");', '"/teas/1"); // contract-lens: allow K4 the gateway sets it')
        (run,) = json.loads(self.lens("check", "--format", "sarif", status=0).stdout)["runs"]
        self.assertEqual((run["results"], run["properties"]["allowed"][0]["ruleId"]), ([], "K4"))
        (self.root / "src/Shop/Program.cs").unlink()
        (run,) = json.loads(self.lens("check", "--format", "sarif", status=3).stdout)["runs"]
        (result,) = run["results"]
        self.assertEqual(run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"], "blocked")
        self.assertTrue((self.root / result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]).is_file())

    def test_github_and_markdown_escape_what_they_must(self):
        self.add_weak_404("tests/Shop.Tests/a,`b`%.cs")
        annotation, _ = self.lens("check", "--format", "github", status=1).stdout.splitlines()
        self.assertTrue(
            annotation.startswith(f"::error file=tests/Shop.Tests/a%2C`b`%25.cs,line={REQUEST_LINE},title=K4 ")
        )
        markdown = self.lens("check", "--format", "markdown", status=1).stdout
        self.assertIn(f"- `` tests/Shop.Tests/a,`b`%.cs:{REQUEST_LINE} ``: **GET /teas/{{id}} 404 lacks", markdown)

    def test_odd_bytes_are_shown_and_never_obeyed(self):
        source = xunit_class("MissingTests", status_only("/teas/9", "NotFound")).encode()
        odd = source.replace(b'9");', b'9"); // \x1b[2J \xc2\x9b caf\xe9')
        self.write(os.fsdecode(b"tests/Shop.Tests/\x1b]0;x\x07\n.cs"), odd)
        for name in "text", "json", "yaml", "sarif", "github", "markdown":
            self.assertNotRegex(self.lens("check", "--format", name, status=1).stdout, "[\x07\x1b\x9b]")
        self.assertIn("// \\x1b[2J \\u009b caf\ufffd", self.lens("check").stdout)
        self.assertIn("// \x1b[2J \x9b caf\ufffd", self.lens_json("check")["defects"][0]["excerpt"])


class Coverage(ShopTest):
    def test_rows_and_drift(self):
        self.replace(
            "src/Shop/Program.cs", "app.Run", 'app.MapDelete("/teas/{id}", (int id) => Results.NoContent());\napp.Run'
        )
        result = self.lens_json("coverage", status=0)
        keys = "service", "method", "path", "status", "state", "tests"
        rows = [[row[key] for key in keys] for row in result["responses"]]
        operation = ["Shop", "GET", "/teas/{id}"]
        self.assertEqual(rows, [[*operation, "200", "full", [WEAK]], [*operation, "404", "none", []]])
        self.assertEqual([(d["method"], d["only"]) for d in result["drift"]], [("DELETE", "source")])
        self.assertIn('status: "404"', self.lens("coverage", "--format", "yaml").stdout)

    def test_text_says_what_a_partial_response_lacks(self):
        self.add_weak_404()
        text = self.lens("coverage", status=0).stdout
        self.assertRegex(text, r"GET +/teas/\{id\} +404 +partial +\S+MissingTests.cs:\d+ +lacks content type, body")
        self.assertIn("1 of 2 responses asserted in full, 1 in part, 0 not at all", text)
