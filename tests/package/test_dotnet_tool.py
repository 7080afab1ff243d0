"""What `make nupkg` produces installs as a .NET tool, in a Debian that has none of our libraries."""

import os
import platform
import re
import shutil
import zipfile
from pathlib import Path

from tests.package.built import PackageTest, built, require, require_tools

# In a mount namespace of its own, so that nothing stays mounted. The arguments are the root, the SDK, the test's
# home, and the command, which starts in the current folder.
ENTER = """
root=$1 sdk=$2 home=$3; shift 3
mkdir -p "$root/sdk" "$root$home"
mount --bind -o ro "$sdk" "$root/sdk" && mount --bind "$home" "$root$home" && mount -t proc proc "$root/proc" &&
exec chroot "$root" env --chdir="$PWD" PATH="/usr/bin:/sdk:$home/.dotnet/tools" "$@"
"""
NO_FEEDS = "<configuration><packageSources><clear /></packageSources></configuration>"


class DotnetTool(PackageTest):
    def make_bare_root(self):
        """Gives the start of a command that runs in it."""
        require(os.geteuid() == 0, "root")
        require_tools("debootstrap", "dotnet")
        release = platform.freedesktop_os_release()["VERSION_CODENAME"]
        mirror = self.run_ok("apt-get", "indextargets", "--format", "$(REPO_URI)", f"Codename: {release}").split()[0]
        # The SDK needs OpenSSL, and ICU unless it is told to do without.
        self.run_ok("debootstrap", "--variant=minbase", "--include=openssl", release, self.home / "debian", mirror)
        self.env.pop("TMPDIR", None)
        self.env.update(DOTNET_SYSTEM_GLOBALIZATION_INVARIANT="1", DOTNET_ROOT="/sdk", DOTNET_CLI_TELEMETRY_OPTOUT="1")
        sdk = Path(shutil.which("dotnet")).resolve().parent
        return "unshare", "--mount", "--net", "sh", "-c", ENTER, "sh", self.home / "debian", sdk, self.home

    def test_it_installs_for_a_repository_and_for_a_user(self):
        inside = self.make_bare_root()
        shutil.copy(built("*.nupkg"), self.home)
        (self.home / "nuget.config").write_text(NO_FEEDS)
        install = (*inside, "dotnet", "tool", "install", "contract-lens", "--add-source", self.home)

        self.run_ok(*install, "--local", "--create-manifest-if-needed")
        self.assert_works(*inside, "dotnet", "contract-lens")

        self.run_ok(*install, "--global")
        self.assert_works(*inside, "contract-lens")

        program = (self.home / ".dotnet/tools/contract-lens").resolve()
        loaded = re.findall(r"=> (\S+)", self.run_ok(*inside, "ldd", program))
        from_system = {Path(path).name.split(".")[0] for path in loaded if not path.startswith(str(program.parent))}
        self.assertLessEqual(from_system, {"libc", "libm", "libresolv", "libdl", "libpthread", "librt"})

    def test_each_library_comes_with_its_licence(self):
        with zipfile.ZipFile(built("*.nupkg")) as package:
            names = package.namelist()
            rows = [line.split("\t") for line in package.read("licenses/libraries.tsv").decode().splitlines()]
        self.assertEqual({row[0] for row in rows}, {Path(name).name for name in names if "/lib/" in name})
        self.assertIn("libgit2", [row[2] for row in rows])
        for notice in (*(row[1] for row in rows), "tree-sitter", "common-licenses/GPL-2"):
            self.assertIn(f"licenses/{notice}", names)
