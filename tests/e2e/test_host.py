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


BUILDERS = PROJECT / "tests/e2e/builders"
QUAY = """<Project Sdk="Microsoft.NET.Sdk.Web"><PropertyGroup><TargetFramework>net10.0</TargetFramework>
<Nullable>enable</Nullable><ImplicitUsings>enable</ImplicitUsings><NoWarn>ASPDEPR008</NoWarn></PropertyGroup></Project>"""
QUAY_TESTS = """<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net10.0</TargetFramework></PropertyGroup>
<ItemGroup>
  <PackageReference Include="Microsoft.AspNetCore.Mvc.Testing" Version="10.0.15" />
  <PackageReference Include="Microsoft.NET.Test.Sdk" Version="17.14.1" />
  <PackageReference Include="xunit" Version="2.9.3" />
  <PackageReference Include="xunit.runner.visualstudio" Version="3.1.4" />
  <ProjectReference Include="../../src/Quay/Quay.csproj" />
</ItemGroup></Project>"""
AS_WEB_HOST = {
    "CreateHostBuilder": "CreateWebHostBuilder",
    "IHostBuilder": "IWebHostBuilder",
    "Host.CreateDefaultBuilder(args).ConfigureWebHostDefaults(web => web.UseStartup<Startup>())":
        "Microsoft.AspNetCore.WebHost.CreateDefaultBuilder(args).UseStartup<Startup>()",
}


class Builders(ScaffoldedTest):
    """A factory asks the service for its builder before it configures anything."""

    def assert_confined(self, changes, files):
        listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        program = (BUILDERS / "Program.cs").read_text()
        for old, new in {**changes, "55432": str(listener.getsockname()[1]), "/developer": str(self.root)}.items():
            program = program.replace(old, new)
        self.write_all({
            "src/Quay/Program.cs": program, "src/Quay/Quay.csproj": QUAY, ".gitignore": "bin/\nobj/\n",
            "Directory.Build.props": "<Project><PropertyGroup><NuGetAudit>false</NuGetAudit></PropertyGroup></Project>",
            **files,
        })
        self.command = shlex.split(self.lens_json("scaffold", "--write", status=0)["testCommand"])
        self.commit()
        self.build()
        self.env["ConnectionStrings__Archive"] = "Server=127.0.0.1;Database=archive"
        self.assertEqual(len(named(self.assert_green(), "Passed")), 1)
        self.assertEqual(self.git("status", "--porcelain"), "")
        listener.setblocking(False)
        self.assertRaises(BlockingIOError, listener.accept)

    def test_a_web_host_builder(self):
        self.assert_confined(AS_WEB_HOST, {})

    def test_a_host_builder_under_the_teams_factory(self):
        self.assert_confined({}, {
            "tests/Quay.IntegrationTests/Quay.IntegrationTests.csproj": QUAY_TESTS,
            "tests/Quay.IntegrationTests/Factory.cs": (BUILDERS / "Factory.cs").read_text(),
        })
        self.assertIn(".QuayFactory\n", self.read(f"{self.command[-1]}/ContractTests/Support/IsolatedHost.cs"))
