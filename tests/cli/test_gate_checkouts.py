"""Checkouts of which a part is missing or cannot be read: the verdict is right, or there is none."""

import json
import shutil

from tests.cli.shop import CONTRACT, TESTS, TYPE_ASSERTION, WEB_PROJECT, ShopTest, program, status_only, xunit_class

ETAG = "'200': {description: A tea, headers: {ETag: {required: true}},"


class Checkouts(ShopTest):
    def verdict(self, *arguments, **options):
        return self.lens_json("check", *arguments, **options)["verdict"]

    def refusal(self, *arguments, **options):
        return self.lens("check", *arguments, status=2, **options).stderr

    def test_a_submodule_that_is_not_checked_out_gives_no_pass(self):
        self.commit()
        self.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},shared")
        for has_a_folder in (False, True):
            if has_a_folder:
                (self.root / "shared").mkdir()
            report = self.lens_json("check", status=4)
            self.assertIn("git submodule update --init", report["inconclusive"][0]["reason"])

    def test_a_link_into_a_missing_checkout_gives_no_pass(self):
        shutil.rmtree(self.root / "contracts")
        for link in ("openapi.yaml", "contracts"):
            with self.subTest(link):
                (self.root / link).symlink_to(f"../beside/{link}")
                self.assertEqual(self.verdict(), "pass")  # until it is tracked, it may be an editor's
                self.commit()
                doubt = self.lens_json("check", status=4)["inconclusive"][0]
                self.assertEqual(doubt["location"].split(":")[0], link)
                self.assertFalse(self.lens_json("check", "--since", "HEAD")["triggered"])
                (self.root / link).unlink()

    def test_a_contract_that_git_lfs_has_not_fetched_gives_no_pass(self):
        self.write(CONTRACT, "version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 12\n")
        self.assertIn("git lfs pull", self.lens_json("check", status=4)["inconclusive"][0]["reason"])

    def test_a_contract_outside_a_sparse_checkout_is_read(self):
        self.replace(CONTRACT, "'200': {description: A tea,", ETAG)
        self.commit()
        self.git("sparse-checkout", "set", "--no-sparse-index", "src", "tests")
        self.assertFalse((self.root / CONTRACT).exists())
        self.assertEqual(self.lens_json("check")["defects"][0]["missing"], ["header:ETag"])
        self.assertFalse(self.lens_json("check", "--since", "HEAD")["triggered"])

    def test_an_index_that_cannot_be_read_is_refused_with_a_remedy_that_works(self):
        self.commit()
        index = self.root / ".git/index"
        spoilers = {
            "split": lambda: self.git("update-index", "--split-index"),
            "sparse": lambda: self.git("sparse-checkout", "set", "--sparse-index", "src", "tests"),
            "checksum": lambda: index.write_bytes(index.read_bytes()[:-20] + bytes(20)),
        }
        for cause, spoil in spoilers.items():
            with self.subTest(cause):
                spoil()
                done = self.lens("check")
                if done.returncode:  # a newer libgit2 reads some of these
                    self.assertIn(cause, done.stderr)
                    for command in done.stderr.split("`")[1].split(" && "):
                        self.git(*command.split()[1:])
                self.assertEqual(self.verdict(), "pass")

    def test_a_plain_negation_brings_a_file_back(self):
        weak = "tests/Shop.Tests/Local/MissingTests.cs"
        self.add_weak_404(weak)
        for top, own, verdict in (
            ("Missing*.cs", "!MissingTests.cs", "fail"),
            ("Local/", "!Local/\r", "fail"),
            ("**/Local/*", "!/Local/MissingTests.cs", "fail"),
            ("Missing*.cs", "!MissingTests.cs\n*Tests.cs\n!TeaTests.cs", "pass"),
            ("Missing*.cs", "!Other.cs", "pass"),
        ):
            with self.subTest(own):
                self.write_all({".gitignore": top, "tests/Shop.Tests/.gitignore": own})
                self.assertEqual(weak in self.git("ls-files", "-o", "--exclude-standard"), verdict == "fail")
                self.assertEqual(self.verdict(), verdict)

    def test_a_partial_clone_is_refused_until_it_has_the_base(self):
        self.weaken()
        self.commit()
        self.replace(TESTS, "using System.Net;", "using System.Net; // touched")
        self.commit()
        self.git("config", "uploadpack.allowFilter", "true")
        self.git("clone", "-q", "--filter=blob:none", self.root.as_uri(), str(self.home / "partial"))
        self.root = self.home / "partial"
        remedy = self.refusal("--since", "HEAD~1").split("`")[1]
        self.git(*remedy.split()[1:])
        self.assertEqual(self.verdict("--since", "HEAD~1"), "pass")

    def test_a_hook_may_change_folder_first(self):
        self.commit()
        self.weaken()
        self.git("add", "-A")
        hook = {"cwd": self.root / "src", "env": {**self.env, "GIT_INDEX_FILE": ".git/index"}}
        self.assertEqual([d["gate"] for d in self.lens_json("check", "--staged", **hook)["defects"]], ["K4"])
        self.assertIn("does not exist", self.refusal("--staged", env={**self.env, "GIT_INDEX_FILE": "gone"}))

    def test_an_escaped_path_meets_its_route(self):
        self.write("src/Shop/Program.cs", program('app.MapGet("/catégories", () => Results.Ok());'))
        self.write(TESTS, xunit_class("TeaTests", status_only("/cat%C3%A9gories")))
        shutil.rmtree(self.root / "contracts")
        self.assertEqual(self.verdict(), "pass")

    def test_a_merge_conflict_in_a_test_gives_no_pass(self):
        self.replace(TESTS, TYPE_ASSERTION, f"<<<<<<< HEAD\n{TYPE_ASSERTION}=======\n>>>>>>> topic\n")
        doubt = self.lens_json("check", status=4)["inconclusive"][0]
        self.assertEqual((doubt["location"], doubt["reason"]), (f"{TESTS}:12", "it holds a merge conflict"))

    def test_a_name_selects_no_project_that_only_lies_in_such_a_folder(self):
        self.write_all({"Shop/Till.csproj": WEB_PROJECT, "Shop/Program.cs": program('app.MapGet("/a", () => 1);')})
        for wanted, name in (("Shop", "Shop"), ("./Shop", "Till")):
            self.assertEqual([s["name"] for s in self.lens_json("check", "--service", wanted)["services"]], [name])


class Components(ShopTest):
    def configure(self, *components):
        listed = [{"root": root, "contractTesting": value} for root, value in components]
        self.write("skraft-config.json", json.dumps({"components": listed}, indent=1))

    def k2(self, *arguments):
        return {s["name"]: s["gates"]["K2"] for s in self.lens_json("check", *arguments)["services"]}

    def test_the_innermost_component_of_each_service_decides(self):
        self.add_second_service()
        self.configure((".", True), ("./src/Till/", False), ("src/Sh", False))
        self.assertEqual(self.k2(), {"Shop": "fail", "Till": "pass"})
        found = self.lens_json("detect", "--service", "Shop")
        self.assertEqual((found["microcks"], found["source"]), (True, "skraft-config.json"))
        self.assertEqual(found["sourceLocation"], "skraft-config.json:5")

    def test_the_prompt_and_the_instructions_go_first(self):
        self.configure((".", True))
        self.assertEqual(self.k2("--no-microcks"), {"Shop": "pass"})
        self.write("skraft.instructions.md", "testing.contract.microcks: false\n")
        self.assertEqual(self.k2(), {"Shop": "pass"})

    def test_another_value_blocks_only_its_own_component(self):
        self.configure(("web", "maybe"))
        self.assertEqual(self.k2(), {"Shop": "pass"})
        self.configure(("src", "maybe"))
        self.assertIn("skraft-config.json:5", self.lens("check", "--format", "json", status=3).stdout)

    def test_a_broken_file_blocks_only_if_it_names_the_key(self):
        self.write("skraft-config.json", '{"components": [')
        self.assertEqual(self.k2(), {"Shop": "pass"})
        self.write("skraft-config.json", '{"components": [{"contractTesting": true')
        self.assertIn("invalid_contract_optin", self.lens("check", "--format", "json", status=3).stdout)
