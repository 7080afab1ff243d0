"""The host keeps a service away from everything of the developer's, and gives it a store that works.

`isolation/service` reaches for a listener in every way that it can; `isolation/probes` tests what it gets.
"""

import json
import shlex
import socket

from tests.support.dotnet import ScaffoldedTest, named
from tests.support.harness import PROJECT

FIXTURE = PROJECT / "tests/e2e/isolation"
SUITE = "tests/Yard.ContractTests"
PROBES = 28
OWN_FILES = [
    "developer/logs/fixed.txt", "developer/logs/set.txt", "developer/profile.txt", "developer/yard.db",
    "src/beside.txt", "src/relative.txt",
]

# Rules that generated code cannot know, all as errors. The service is excused.
HOUSE_RULES = """<Project>
  <PropertyGroup Condition="'$(MSBuildProjectName)' != 'Yard'">
    <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
    <AnalysisMode>All</AnalysisMode>
    <GenerateDocumentationFile>true</GenerateDocumentationFile>
  </PropertyGroup>
  <PropertyGroup><NuGetAudit>false</NuGetAudit><NoWarn>NU1603</NoWarn></PropertyGroup>
  <ItemGroup Condition="'$(MSBuildProjectName)' != 'Yard'">
    <PackageReference Include="StyleCop.Analyzers" Version="1.2.0-beta.556" PrivateAssets="all" />
  </ItemGroup>
</Project>
"""
OLDER = {
    8: {"net10.0": "net8.0", "10.0.15": "8.0.34", "10.0.3": "8.0.11", "11.0.0": "8.0.34", '"10.0.0"': '"8.10.0"'},
    9: {"net10.0": "net9.0", "10.0.15": "9.0.23", "10.0.3": "9.0.4", "11.0.0": "9.0.23", '"10.0.0"': '"9.10.0"'},
}


class Isolation(ScaffoldedTest):
    def setUp(self):
        super().setUp()
        self.listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        self.port = str(self.listener.getsockname()[1])
        secrets = self.root.parent / "profile/Microsoft/UserSecrets/yard"
        secrets.mkdir(parents=True)
        (secrets / "secrets.json").write_text(json.dumps({"Private": "the developer's"}))
        self.env.pop("CONTRACT_TESTS_POSTGRES", None)
        self.developer = {
            "APPDATA": str(self.root.parent / "profile"),
            "XDG_PICTURES_DIR": str(self.root / "developer"),
            "ConnectionStrings__Archive": f"Server=127.0.0.1,{self.port};Database=archive",
        }

    def lay_out(self, net=10):
        for source in (FIXTURE / "service").iterdir():
            text = source.read_text().replace("55432", self.port).replace("/developer", f"{self.root}/developer")
            self.write(f"src/Yard/{source.name}", text)
        self.write_all(dict.fromkeys(OWN_FILES, "Ours"))
        for old, new in OLDER.get(net, {}).items():
            self.write("src/Yard/Yard.csproj", self.read("src/Yard/Yard.csproj").replace(old, new))
        self.write_all({".gitignore": "bin/\nobj/\n", "Directory.Build.props": HOUSE_RULES})
        self.command = shlex.split(self.lens_json("scaffold", "--write", status=0)["testCommand"])
        probes = (FIXTURE / "probes/Probes.cs").read_text().replace("55432", self.port)
        self.write(f"{SUITE}/Probes.cs", probes)
        self.commit()
        self.build()

    def assert_isolated(self):
        self.env.update(self.developer)
        self.command[2:2] = ["--filter", "Probes"]
        results = self.assert_green()
        del self.command[2:4]
        self.assertEqual(len(named(results, "Passed")), PROBES, results)
        self.assertEqual(self.git("status", "--porcelain"), "")
        self.listener.setblocking(False)
        self.assertRaises(BlockingIOError, self.listener.accept)

    def test_ef_10_on_sqlite_and_on_postgresql(self):
        self.lay_out()
        self.assert_isolated()
        self.use_postgres()
        self.assert_isolated()

    def test_ef_9(self):
        self.lay_out(9)
        self.assert_isolated()

    def test_ef_8(self):
        self.lay_out(8)
        self.assert_isolated()
