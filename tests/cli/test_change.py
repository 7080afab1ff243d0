"""Reviewing a change with --since and --staged."""

import shutil

from tests.cli.shop import CONTRACT, TEST_PROJECT, TESTS, ShopTest


class Change(ShopTest):
    def since(self, ref="main", *, status, **options):
        return self.lens_json("check", "--since", ref, status=status, **options)

    def branch_off_with_an_old_defect(self):
        self.add_weak_404()
        self.commit()
        self.git("checkout", "-q", "-b", "topic")

    def ages(self, result):
        return [(defect["subject"], defect["preexisting"]) for defect in result["defects"]]

    def test_other_changes_do_not_trigger(self):
        self.branch_off_with_an_old_defect()
        self.write("README.md", "Tea")
        self.assertFalse(self.since(status=0)["triggered"])
        self.replace("src/Shop/Program.cs", "Sencha", "Matcha")
        result = self.since(status=0)
        self.assertEqual((result["triggered"], result["verdict"], result["defects"]), (False, "skipped", []))
        for name in "text", "github", "markdown":
            self.assertIn("not triggered", self.lens("check", "--since=main", "--format", name).stdout.lower())

    def test_a_contract_triggers_and_old_defects_fail_nothing(self):
        self.branch_off_with_an_old_defect()
        self.replace(CONTRACT, "A tea", "One tea")
        result = self.since(status=0)
        self.assertEqual((result["triggered"], result["verdict"]), (True, "pass"))
        self.assertIn(CONTRACT, result["trigger"])
        self.assertEqual(self.ages(result), [("GET /teas/{id} 404", True)])

    def test_only_the_new_defect_fails_though_the_old_one_moved(self):
        self.branch_off_with_an_old_defect()
        self.git("mv", "tests/Shop.Tests/MissingTests.cs", "tests/Shop.Tests/AbsentTests.cs")
        self.replace("tests/Shop.Tests/AbsentTests.cs", "using System.Net;", "\n\nusing System.Net;")
        self.commit()
        self.weaken()
        self.assertEqual(self.ages(self.since(status=1)), [("GET /teas/{id} 404", True), ("GET /teas/{id} 200", False)])
        self.assertEqual(self.lens("check", "--since", "main").stdout.count("[K4]"), 1)

    def test_the_base_is_where_the_branches_parted(self):
        self.branch_off_with_an_old_defect()
        self.git("checkout", "-q", "main")
        self.weaken()
        self.commit()
        self.git("checkout", "-q", "topic")
        self.assertFalse(self.since(status=0)["triggered"])

    def test_deleting_the_last_test_triggers(self):
        self.commit()
        for path in TESTS, TEST_PROJECT:
            (self.root / path).unlink()
            self.assertEqual(self.since(status=1)["gates"]["K1"], "fail")
            self.git("checkout", "-q", ".")

    def test_turning_the_optin_on_triggers(self):
        self.commit()
        self.write("skraft.instructions.md", "testing.contract.microcks: true\n")
        self.assertEqual(self.since(status=1)["defects"][0]["location"], "skraft.instructions.md:1")

    def test_staged_judges_the_index_and_not_the_work_tree(self):
        self.commit()
        full = self.read(TESTS)
        self.weaken()
        self.assertFalse(self.lens_json("check", "--staged", status=0)["triggered"])
        self.git("add", "-A")
        self.write(TESTS, full)
        self.assertEqual(self.lens_json("check", "--staged", status=1)["defects"][0]["missing"], ["content-type"])
        self.lens("check", status=0)

    def test_an_unborn_branch(self):
        self.weaken()
        self.assertFalse(self.lens_json("check", "--staged", status=0)["triggered"])
        self.git("add", "-A")
        self.assertEqual(self.ages(self.lens_json("check", "--staged", status=1)), [("GET /teas/{id} 200", False)])
        self.since("HEAD", status=1)
        self.assertIn("main", self.lens("check", "--since", "main", status=2).stderr)

    def test_a_detached_head(self):
        self.branch_off_with_an_old_defect()
        self.git("checkout", "-q", "--detach")
        self.weaken()
        self.commit()
        self.assertEqual([old for _, old in self.ages(self.since(status=1))], [True, False])

    def test_a_linked_work_tree(self):
        self.branch_off_with_an_old_defect()
        self.git("worktree", "add", "-q", "-b", "other", str(self.home / "linked"))
        first, self.root = self.root, self.home / "linked"
        self.weaken()
        self.git("add", "-A")
        self.since(status=1)
        self.lens("check", "--staged", status=1)
        self.lens("check", "--staged", str(first), status=0)

    def test_a_shallow_clone_says_when_it_lacks_the_base(self):
        self.branch_off_with_an_old_defect()
        self.weaken()
        self.commit()
        self.commit()
        self.git("clone", "-q", "--depth=1", "--no-single-branch", self.root.as_uri(), str(self.home / "shallow"))
        self.root = self.home / "shallow"
        self.assertIn("shallow", self.lens("check", "--since", "origin/main", status=2).stderr)
        self.assertFalse(self.since("HEAD", status=0)["triggered"])

    def test_a_plain_folder_has_no_changes_to_review(self):
        shutil.rmtree(self.root / ".git")
        self.lens("check", status=0)
        self.assertIn("git", self.lens("check", "--staged", status=2).stderr)
