"""Help, usage errors, blockers and how output ends."""

import os
import re
import unittest

from tests.cli.shop import ShopTest
from tests.support.harness import RepoTest


class Usage(RepoTest):
    def test_every_listed_command_has_help_that_fits_a_terminal(self):
        overview = self.lens("--help", status=0).stdout
        names = re.findall(r"^  ([a-z]+) ", overview.split("Commands:")[1].split("Options:")[0], re.M)
        self.assertLessEqual({"watch", "demo", "detect", "check", "coverage", "explain"}, set(names))
        for name in names:
            text = self.lens(name, "-h", status=0).stdout
            self.assertTrue(text.startswith(f"Usage: contract-lens {name} "), text)
            self.assertLessEqual(max(map(len, (overview + text).splitlines())), 80, text)
        self.assertEqual(self.lens("help", "check", status=0).stdout, self.lens("check", "--help").stdout)

    def test_version(self):
        self.assertRegex(self.lens("--version", status=0).stdout, r"^contract-lens \d+\.\d+\.\d+\n$")

    def test_a_usage_error_names_its_cause_on_stderr(self):
        for arguments, cause in [
            ("chekc --format json", "'chekc' is neither a command nor a folder"),
            ("check --fromat json", "unknown option '--fromat'"),
            ("check -x", "unknown option '-x'"),
            ("check --service", "--service needs a value"),
            ("check --since=", "--since needs a value"),
            ("check --staged=yes", "takes no value"),
            ("check --microcks --no-microcks", "contradict"),
            ("check --staged --since main", "cannot be combined"),
            ("check --color sometimes", "auto, always or never"),
            ("detect --format sarif", "text, json or yaml"),
            ("detect --staged", "unknown option '--staged'"),
            ("check . extra", "unexpected argument 'extra'"),
            ("check nowhere", "nowhere"),
            ("explain K9", "no topic 'K9'"),
        ]:
            with self.subTest(arguments):
                done = self.lens(*arguments.split(), status=2)
                self.assertIn(cause, done.stderr)
                self.assertEqual(done.stdout, "")

    def test_without_a_terminal_the_screens_name_a_headless_command(self):
        for arguments in [], ["."], ["watch"], ["demo"]:
            self.assertIn("contract-lens check", self.lens(*arguments, status=2).stderr)

    def test_explain(self):
        lesson = self.lens("explain", "k4", status=0).stdout
        self.assertRegex(lesson, r"(?s)^K4: .*\nBad:\n.*\nGood:\n")
        self.assertIn("K5", self.lens("explain", status=0).stdout)
        self.assertIn("provider", self.lens("explain", "glossary", status=0).stdout.lower())


class Blockers(RepoTest):
    def test_another_stack_is_named(self):
        self.write_all({"api/pom.xml": "<project/>", "go.mod": "module x"})
        for command in "detect", "check", "coverage":
            result = self.lens_json(command, status=3)
            self.assertEqual((result["status"], result["type"]), ("blocked", "unsupported_stack"))
            self.assertEqual(result["context"], {"microcks": "false", "stack": "java", "source": "default"})
            self.assertIn("Java (api/pom.xml), Go (go.mod)", result["message"])

    def test_every_format_tells_of_a_blocker(self):
        for name in "text", "yaml", "sarif", "github", "markdown":
            self.assertIn("unsupported_stack", self.lens("check", "--format", name, status=3).stdout)

    def test_a_library_is_no_service(self):
        self.write("Lib/Lib.csproj", '<Project Sdk="Microsoft.NET.Sdk" />')
        self.assertEqual(self.lens_json("check", status=3)["type"], "clarification_needed")


class Scanning(ShopTest):
    def test_an_invalid_optin_blocks_unless_a_flag_speaks(self):
        self.write("skraft.instructions.md", "# Rules\n\ntesting.contract.microcks: maybe\n")
        result = self.lens_json("check", status=3)
        self.assertEqual(result["location"], "skraft.instructions.md:3")
        self.assertEqual(
            result["context"], {"microcks": "maybe", "stack": "dotnet", "source": "skraft.instructions.md"}
        )
        self.assertEqual(self.lens_json("--prompt", "check", "--microcks", "detect", status=0)["source"], "prompt")

    def test_a_service_is_chosen_by_name_or_path(self):
        self.add_second_service()
        for name in "till", "src/Till", "./src/Till/", "src\\Till\\Till.csproj", str(self.root / "src/Till"):
            self.assertEqual([s["name"] for s in self.lens_json("detect", "--service", name)["services"]], ["Till"])
        inside = self.lens_json("detect", "--service", ".", cwd=self.root / "src/Till")
        self.assertEqual(inside["services"][0]["project"], "src/Till/Till.csproj")
        self.assertIn("Shop, Till", self.lens("check", "--service", "Bar", status=2).stderr)

    def test_options_may_follow_the_command_in_a_strict_environment(self):
        result = self.lens_json("check", "src", env={**self.env, "POSIXLY_CORRECT": "1"}, status=0)
        self.assertEqual(result["verdict"], "pass")
        self.lens("check", "--", "src", status=0)

    def test_a_closed_pipe_keeps_the_verdict(self):
        self.weaken()
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.assertEqual(self.lens("check", status=1, stdout=writer).stderr, "")

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_full_disk_is_an_error(self):
        with open("/dev/full", "w") as full:
            self.assertIn("No space left", self.lens("check", status=2, stdout=full).stderr)
