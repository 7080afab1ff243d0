"""What `make install`, `make dist` and `make deb` produce works with the checkout gone."""

import fcntl
import os
import pty
import select
import shutil
import struct
import subprocess
import termios

from tests.support.harness import PROJECT, SAMPLE, RepoTest


class Package(RepoTest):
    def setUp(self):
        super().setUp()
        self.copy_tree(SAMPLE)
        self.stage = self.home / "a stage"
        self.env = {name: value for name, value in self.env.items() if not name.startswith("MAKE")}

    def run_ok(self, *command, cwd=None):
        done = subprocess.run(command, cwd=cwd or self.root, env=self.env, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def built(self, pattern):
        return max(PROJECT.glob(f"build/{pattern}"), key=os.path.getmtime)

    def unpack_deb(self):
        self.run_ok("dpkg-deb", "-x", self.built("*.deb"), self.stage)
        return self.stage / "usr"

    def assert_works(self, program):
        self.assertIn("APPROVED", self.run_ok(program, "check"))
        screen, terminal = pty.openpty()
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
        environment = {**self.env, "TERM": "xterm", "TMPDIR": str(self.home)}
        with subprocess.Popen([program, "demo"], stdin=terminal, stdout=terminal, env=environment) as demo:
            shown = b""
            while b"Bookshop" not in shown and select.select([screen], [], [], 30)[0]:
                shown += os.read(screen, 65536)
            demo.terminate()
        os.close(screen)
        os.close(terminal)
        self.assertIn(b"Bookshop", shown)

    def test_the_debian_package(self):
        prefix = self.unpack_deb()
        self.assert_works(prefix / "bin/contract-lens")
        self.assertIn("libncursesw", self.run_ok("dpkg-deb", "-f", self.built("*.deb"), "Depends"))
        self.assertIn("MIT", (prefix / "share/doc/contract-lens/licenses/tree-sitter").read_text())
        self.assertIn(r"\-\-staged", self.run_ok("gzip", "-dc", prefix / "share/man/man1/contract-lens.1.gz"))

    def test_the_source_archive_builds_without_npm_installs_and_uninstalls(self):
        self.run_ok("tar", "-xzf", self.built("contract-lens-*.tar.gz"), "-C", self.home)
        (source,) = self.home.glob("contract-lens-*")
        self.write("tools/npm", "#!/bin/sh\nexit 1\n")
        (self.root / "tools/npm").chmod(0o755)
        self.env["PATH"] = f"{self.root}/tools:{self.env['PATH']}"
        place = (f"DESTDIR={self.stage}", "PREFIX=/opt/x")
        self.run_ok("make", f"-j{os.cpu_count()}", "install", "CFLAGS=-O0", *place, cwd=source)
        shutil.rmtree(source)
        self.assert_works(self.stage / "opt/x/bin/contract-lens")
        self.run_ok("make", "uninstall", *place, cwd=PROJECT)
        self.assertEqual([path for path in self.stage.rglob("*") if path.is_file()], [])

    def test_bash_completes_commands_options_and_values(self):
        script = self.unpack_deb() / "share/bash-completion/completions/contract-lens"
        driver = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _contract_lens; echo "${COMPREPLY[*]}"'
        for typed, offered in [("ch", "check"), ("check --sta", "--staged"), ("detect --sta", ""), ("check --format s", "sarif")]:
            self.assertEqual(self.run_ok("bash", "-c", driver, script, "contract-lens", *typed.split()).strip(), offered)

    def test_fish_completes_values(self):
        if not shutil.which("fish"):
            self.skipTest("fish is not installed")
        script = self.unpack_deb() / "share/fish/vendor_completions.d/contract-lens.fish"
        offered = self.run_ok("fish", "-c", "source $argv[1]; complete -C 'contract-lens check --format sa'", script)
        self.assertEqual(offered.split()[0], "sarif")

    def test_zsh_is_given_the_options_of_the_command_typed(self):
        if not shutil.which("zsh"):
            self.skipTest("zsh is not installed")
        script = self.unpack_deb() / "share/zsh/vendor-completions/_contract-lens"
        driver = '_arguments() { print -l -- "$@" }; words=(contract-lens $1); source $0'
        self.assertIn("--staged[", self.run_ok("zsh", "-fc", driver, script, "check"))
        self.assertNotIn("--staged[", self.run_ok("zsh", "-fc", driver, script, "detect"))
