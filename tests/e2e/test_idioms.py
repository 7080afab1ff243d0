"""Without a contract, the requests that are made up from a service's source get the responses they aim at."""

from tests.support.dotnet import ScaffoldedTest, named
from tests.support.harness import PROJECT

WEB_PROJECT = """<Project Sdk="Microsoft.NET.Sdk.Web">
  <PropertyGroup>
    <TargetFramework>net10.0</TargetFramework>
    <ImplicitUsings>enable</ImplicitUsings>
    <Nullable>enable</Nullable>
  </PropertyGroup>
  <ItemGroup>
    <PackageReference Include="FluentValidation" Version="12.1.1" />
  </ItemGroup>
</Project>
"""


class Idioms(ScaffoldedTest):
    def test_every_test_runs_and_passes(self):
        self.copy_tree(PROJECT / "tests/e2e/idioms")
        self.write("Idioms.csproj", WEB_PROJECT)
        self.command = self.lens_json("scaffold", "--write", status=0)["testCommand"].split()
        self.build()
        results = self.assert_green()
        self.assertEqual(named(results, "NotExecuted"), set())
        provoked = {"PutPizzasByIdReturns204", "PostUsersReturns400", "GetSearchReturns400", "PostLoginReturns401", "PostEchoReturns200"}
        self.assertLessEqual(provoked, named(results, "Passed"))
        self.assertEqual(self.lens_json("check", status=0)["review"], "APPROVED")
