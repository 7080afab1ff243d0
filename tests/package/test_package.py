"""What `make install`, `make dist` and `make deb` produce works with the checkout gone."""

import os
import shutil

from tests.package.built import PackageTest, built, require_tools
from tests.support.harness import PROJECT


class Package(PackageTest):
    def setUp(self):
        super().setUp()
        self.stage = self.home / "a stage"

    def unpack_deb(self):
        self.run_ok("dpkg-deb", "-x", built("*.deb"), self.stage)
        return self.stage / "usr"

    def test_the_debian_package(self):
        prefix = self.unpack_deb()
        self.assert_works(prefix / "bin/contract-lens")
        self.assertIn("libncursesw", self.run_ok("dpkg-deb", "-f", built("*.deb"), "Depends"))
        self.assertIn("MIT", (prefix / "share/doc/contract-lens/licenses/tree-sitter").read_text())
        self.assertIn(r"\-\-staged", self.run_ok("gzip", "-dc", prefix / "share/man/man1/contract-lens.1.gz"))

    def test_the_source_archive_builds_without_npm_installs_and_uninstalls(self):
        """With clang and the newest libgit2, as Homebrew would build it."""
        require_tools("clang")
        libraries = self.from_conda_forge("libgit2") / "lib"
        self.env["PKG_CONFIG_PATH"] = f"{libraries}/pkgconfig"
        self.run_ok("tar", "-xzf", built("contract-lens-*.tar.gz"), "-C", self.home)
        (source,) = self.home.glob("contract-lens-*")
        self.write("tools/npm", "#!/bin/sh\nexit 1\n")
        (self.root / "tools/npm").chmod(0o755)
        self.env["PATH"] = f"{self.root}/tools:{self.env['PATH']}"
        place = (f"DESTDIR={self.stage}", "PREFIX=/opt/x")
        compiler = ("CC=clang", "CFLAGS=-O0", "VENDOR_CFLAGS=-w", "WERROR=", f"LDFLAGS=-Wl,-rpath,{libraries}")
        self.run_ok("make", "--silent", f"-j{os.cpu_count()}", "install", *compiler, *place, cwd=source)
        shutil.rmtree(source)
        self.assert_works(self.stage / "opt/x/bin/contract-lens")
        self.assertIn(f"{libraries}/libgit2", self.run_ok("ldd", self.stage / "opt/x/bin/contract-lens"))
        self.run_ok("make", "uninstall", *place, cwd=PROJECT)
        self.assertEqual([path for path in self.stage.rglob("*") if path.is_file()], [])

    def test_bash_completes_commands_options_and_values(self):
        script = self.unpack_deb() / "share/bash-completion/completions/contract-lens"
        driver = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _contract_lens; echo "${COMPREPLY[*]}"'
        for typed, offered in [("ch", "check"), ("check --sta", "--staged"), ("detect --sta", ""), ("check --format s", "sarif")]:
            self.assertEqual(self.run_ok("bash", "-c", driver, script, "contract-lens", *typed.split()).strip(), offered)

    def test_fish_completes_values(self):
        require_tools("fish")
        script = self.unpack_deb() / "share/fish/vendor_completions.d/contract-lens.fish"
        offered = self.run_ok("fish", "-c", "source $argv[1]; complete -C 'contract-lens check --format sa'", script)
        self.assertEqual(offered.split()[0], "sarif")

    def test_zsh_is_given_the_options_of_the_command_typed(self):
        require_tools("zsh")
        script = self.unpack_deb() / "share/zsh/vendor-completions/_contract-lens"
        driver = '_arguments() { print -l -- "$@" }; words=(contract-lens $1); source $0'
        self.assertIn("--staged[", self.run_ok("zsh", "-fc", driver, script, "check"))
        self.assertNotIn("--staged[", self.run_ok("zsh", "-fc", driver, script, "detect"))

    def test_the_example_workflow_passes_actionlint(self):
        self.run_ok(self.from_conda_forge("actionlint") / "bin/actionlint", PROJECT / "packaging/github-actions.yml")
