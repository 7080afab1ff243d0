"""Files and surroundings that go wrong each get their message, and never a pass that was not earned."""

import os
import resource
import shutil
import subprocess
import unittest

from tests.support.harness import BINARY, SAMPLE, RepoTest

EXTRA = "tests/Parcels.Tests/Extra.cs"
CONTRACT = "contracts/parcels.yaml"
NOBODY = 65534


class Hostile(RepoTest):
    def setUp(self):
        super().setUp()
        self.copy_tree(SAMPLE)
        self.env["ASAN_OPTIONS"] += ":hard_rss_limit_mb=1000"

    def assert_no_pass(self, *words, **options):
        done = self.lens("check", status=4, **options)
        for word in words:
            self.assertIn(word, " ".join(done.stdout.split()))

    def as_ordinary_user(self):
        """Options that make file modes count: root reads everything."""
        if os.geteuid() != 0:
            return {}
        program = shutil.copy(BINARY, self.home)
        subprocess.run(["chown", "-R", str(NOBODY), self.home], check=True)
        return {"user": NOBODY, "executable": program, "env": {**self.env, "LSAN_OPTIONS": ""}}

    def test_the_sample_passes_with_strange_files_that_cannot_matter(self):
        os.mkfifo(self.root / "notes.txt")
        os.symlink("..", self.root / "tests/up")
        os.symlink("someone@host.1234", self.root / "tests/Parcels.Tests/.#ParcelTests.cs")
        self.write("video.mp4", b"")
        os.truncate(self.root / "video.mp4", 1 << 30)
        self.lens("check", status=0)

    def test_a_fifo(self):
        os.mkfifo(self.root / EXTRA)
        self.assert_no_pass(EXTRA, "not a regular file")

    def test_a_link_loop(self):
        os.symlink("Extra.cs", self.root / EXTRA)
        self.assert_no_pass(EXTRA, "leads back to itself")

    def test_a_link_out_of_the_repository_is_not_read(self):
        (self.home / "private").write_text("class Private {}")
        os.symlink(self.home / "private", self.root / EXTRA)
        self.assert_no_pass(EXTRA, "leads out of the repository")

    def test_a_file_past_the_size_limit(self):
        self.write(EXTRA, b"")
        os.truncate(self.root / EXTRA, 1 << 33)
        self.assert_no_pass(EXTRA, "32 MB")

    def test_an_unreadable_test_file(self):
        self.write(EXTRA, "class Extra {}")
        (self.root / EXTRA).chmod(0)
        self.assert_no_pass(EXTRA, "Permission denied", **self.as_ordinary_user())

    def test_an_unreadable_contract(self):
        (self.root / CONTRACT).chmod(0)
        self.assert_no_pass(CONTRACT, "Permission denied", **self.as_ordinary_user())

    def test_unreadable_settings(self):
        self.replace("tests/Parcels.Tests/ParcelsFactory.cs", "Depot:Url", "Other")
        (self.root / "src/Parcels.Api/appsettings.json").chmod(0)
        self.assert_no_pass("appsettings.json", "Permission denied", **self.as_ordinary_user())

    def test_an_unreadable_folder(self):
        closed = self.root / "tests/Parcels.Tests/Closed"
        closed.mkdir(mode=0)
        self.addCleanup(closed.chmod, 0o700)
        self.assert_no_pass("tests/Parcels.Tests/Closed", "Permission denied", **self.as_ordinary_user())

    def test_an_unreadable_opt_in_file(self):
        os.mkfifo(self.root / "skraft.instructions.md")
        self.assertIn("not a regular file", self.lens_json("check", status=3)["message"])

    def test_a_broken_test_project(self):
        self.replace("tests/Parcels.Tests/Parcels.Tests.csproj", "</ItemGroup>", "")
        self.assert_no_pass("Parcels.Tests.csproj:16", "mismatched tag")

    def test_deeply_nested_code(self):
        deep = "(" * 100_000 + "1" + ")" * 100_000
        self.replace("tests/Parcels.Tests/ParcelTests.cs", "Equal(404,", f"Equal({deep},")
        self.assert_no_pass("ParcelTests.cs")

    def test_deeply_nested_initializers(self):
        deep = "new A() {" * 100_000 + "}" * 100_000
        self.replace("tests/Parcels.Tests/ParcelTests.cs", "Equal(404,", f"Equal({deep},")
        self.assert_no_pass("ParcelTests.cs")

    def test_helpers_that_fan_out_without_end(self):
        steps = "".join(f"static void S{n}(HttpResponseMessage r) {{ S{n + 1}(r); S{n + 1}(r); }}\n" for n in range(40))
        last = "static void S40(HttpResponseMessage r) { }"
        self.replace("tests/Parcels.Tests/ParcelTests.cs", "Assert.NotNull(response.Headers.Location);", "S0(response);")
        self.replace("tests/Parcels.Tests/ParcelTests.cs", "    [Theory]", f"{steps}{last}\n    [Theory]")
        self.assertIn(self.lens_json("check")["gates"]["K4"], ("fail", "inconclusive"))

    def test_yaml_aliases_that_multiply(self):
        laughs = "".join(f"x-{n + 1}: &l{n + 1} [{f'*l{n}, ' * 9}*l{n}]\n" for n in range(12))
        self.write(CONTRACT, self.read(CONTRACT) + "x-0: &l0 ha\n" + laughs)
        self.assert_no_pass(CONTRACT, "alias")

    def test_a_long_chain_of_references(self):
        chain = "".join(f"    R{n}: {{$ref: '#/components/responses/R{n + 1}'}}\n" for n in range(5000))
        self.write(CONTRACT, f"{self.read(CONTRACT)}  responses:\n{chain}    R5000: {{}}\n")
        self.replace(CONTRACT, "description: No such parcel", "$ref: '#/components/responses/R0'")
        self.assert_no_pass(CONTRACT, "$ref")

    @unittest.skipUnless(os.geteuid() == 0, "only root can give a repository away")
    def test_a_repository_owned_by_another_user(self):
        subprocess.run(["chown", "-R", str(NOBODY), self.root], check=True)
        self.assertIn(f"safe.directory '{self.root}'", self.lens("check", "src", status=2).stderr)
        for trusted in (self.root, "*"):
            (self.home / ".gitconfig").write_text(f"[safe]\ndirectory = {trusted}\n")
            self.lens("check", status=0)

    @unittest.skipUnless(os.path.exists("/dev/full"), "there is no /dev/full")
    def test_a_full_disk_under_the_report(self):
        with open("/dev/full", "w") as full:
            self.assertIn("No space left on device", self.lens("check", status=2, stdout=full).stderr)

    def test_no_room_for_the_scaffold(self):
        shutil.rmtree(self.root / "tests")
        self.commit()
        done = self.lens("scaffold", "--write", status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (900, 900)))
        self.assertIn("nothing was changed", done.stderr)
        self.assertEqual(sorted(os.listdir(self.root)), [".git", "contracts", "src"])

    def test_a_closed_pipe_is_quiet_and_keeps_the_verdict(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.assertEqual(self.lens("check", status=0, stdout=writer).stderr, "")
        self.replace("tests/Parcels.Tests/ParcelsFactory.cs", "localhost", "depot.example.com")
        self.assertEqual(self.lens("check", status=1, stdout=writer).stderr, "")
