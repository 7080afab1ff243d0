"""Checkouts of which a part is missing or cannot be read: the verdict is right, or there is none."""

import shutil

from tests.cli.shop import CONTRACT, TESTS, ShopTest, program, status_only, xunit_class

ETAG = "'200': {description: A tea, headers: {ETag: {required: true}},"


class Checkouts(ShopTest):
    def verdict(self, *arguments, **options):
        return self.lens_json("check", *arguments, **options)["verdict"]

    def refusal(self, *arguments, **options):
        return self.lens("check", *arguments, status=2, **options).stderr

    def test_a_submodule_that_is_not_checked_out_gives_no_pass(self):
        self.commit()
        self.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},shared")
        (self.root / "shared").mkdir()
        report = self.lens_json("check", status=4)
        self.assertIn("git submodule update --init", report["inconclusive"][0]["reason"])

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
