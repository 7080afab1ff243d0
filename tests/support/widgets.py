"""One small API, tests/e2e/widgets, laid out as any of the repositories that scaffolding must fit."""

from __future__ import annotations

import json
from dataclasses import dataclass

from tests.support.harness import PROJECT

SOURCES = PROJECT / "tests/e2e/widgets"
TEST_SDK = {"Microsoft.NET.Test.Sdk": "17.14.1"}
FRAMEWORKS = {
    "xunit": {"xunit": "2.9.3", "xunit.runner.visualstudio": "3.1.5", **TEST_SDK},
    "xunit3": {"xunit.v3": "3.2.2", "xunit.runner.visualstudio": "3.1.5", **TEST_SDK},
    "nunit": {"NUnit": "4.4.0", "NUnit3TestAdapter": "6.0.0", "NUnit.Analyzers": "4.11.2", **TEST_SDK},
    "mstest": {"MSTest": "4.0.2"},
}
HOSTING = {8: "8.0.30", 9: "9.0.20", 10: "10.0.10"}

# The service's own types have no documentation comments; the generated code gets no such excuse.
STRICT = """<Project>
  <PropertyGroup>
    <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
    <AnalysisMode>Recommended</AnalysisMode>
    <EnforceCodeStyleInBuild>true</EnforceCodeStyleInBuild>
    <GenerateDocumentationFile>true</GenerateDocumentationFile>
    <NuGetAudit>false</NuGetAudit>
  </PropertyGroup>
</Project>
"""
SLN = """\ufeff
Microsoft Visual Studio Solution File, Format Version 12.00
Project("{{FAE04EC0-301F-11D3-BF4B-00C04F79EFBC}}") = "Widgets", "{path}", "{guid}"
EndProject
Global
\tGlobalSection(SolutionConfigurationPlatforms) = preSolution
\t\tDebug|Any CPU = Debug|Any CPU
\tEndGlobalSection
\tGlobalSection(ProjectConfigurationPlatforms) = postSolution
\t\t{guid}.Debug|Any CPU.ActiveCfg = Debug|Any CPU
\t\t{guid}.Debug|Any CPU.Build.0 = Debug|Any CPU
\tEndGlobalSection
EndGlobal
"""
FACTORY = """using Microsoft.AspNetCore.Hosting;
using Microsoft.AspNetCore.Mvc.Testing;

namespace Widgets.Tests;

/// <summary>The team's own factory.</summary>
public {modifier}class WidgetsFactory : WebApplicationFactory<Shelf>
{{
    /// <inheritdoc />
    protected override void ConfigureWebHost(IWebHostBuilder builder) => builder.UseEnvironment("Testing");
}}
"""


@dataclass(frozen=True)
class Layout:
    style: str = "minimal"  # or "controllers"
    net: int = 10
    contract: bool = False
    solution: str | None = None  # "sln" or "slnx"
    framework: str | None = None  # of a test project that is there already
    factory: str | None = None  # "open" or "sealed": that project hosts the service
    central: bool = False
    platform: bool = False  # global.json chooses Microsoft.Testing.Platform
    internal: bool = False  # the service has no public type
    at_root: bool = False
    store: bool = False
    crlf: bool = False

    @property
    def folder(self) -> str:
        return "" if self.at_root else "src/Widgets/"

    def files(self) -> dict[str, str]:
        files = {".gitignore": "bin/\nobj/\n", "Directory.Build.props": STRICT, **self._service(), **self._tests()}
        project = f"{self.folder}Widgets.csproj"
        if self.contract:
            files["contracts/widgets.yaml"] = (SOURCES / "contract.yaml").read_text(encoding="utf-8")
        if self.platform:
            files["global.json"] = json.dumps({"test": {"runner": "Microsoft.Testing.Platform"}})
        if self.solution == "slnx":
            files["Widgets.slnx"] = f'<Solution>\n  <Project Path="{project}" />\n</Solution>\n'
        if self.solution == "sln":
            guid = "{11111111-2222-4333-8444-555555555555}"
            files["Widgets.sln"] = SLN.format(path=project.replace("/", "\\"), guid=guid)
        return {path: text.replace("\n", "\r\n") if self.crlf else text for path, text in files.items()}

    def _project(self, sdk: str, properties: str, items: str) -> str:
        return (
            f'<Project Sdk="{sdk}">\n  <PropertyGroup>\n    <TargetFramework>net{self.net}.0</TargetFramework>\n'
            f"    <ImplicitUsings>enable</ImplicitUsings>\n    {properties}\n  </PropertyGroup>\n{items}</Project>\n"
        )

    def _service(self) -> dict[str, str]:
        settings: dict[str, object] = {"Prices": "https://prices.widgets.invalid/"}
        if self.store:
            settings["ConnectionStrings"] = {"Shelf": "Host=production.invalid"}
        properties = "<Nullable>enable</Nullable><NoWarn>CS1591</NoWarn>"
        files = {
            "appsettings.json": json.dumps(settings),
            "Widgets.csproj": self._project("Microsoft.NET.Sdk.Web", properties, ""),
        }
        for source in [*(SOURCES / "common").iterdir(), *(SOURCES / self.style).iterdir()]:
            text = source.read_text(encoding="utf-8")
            files[source.name] = text.replace("public sealed", "internal sealed") if self.internal else text
        return {self.folder + name: text for name, text in files.items()}

    def _tests(self) -> dict[str, str]:
        packages = dict(FRAMEWORKS[self.framework]) if self.framework else {}
        files = {}
        if self.factory:
            packages["Microsoft.AspNetCore.Mvc.Testing"] = HOSTING[self.net]
            modifier = "sealed " if self.factory == "sealed" else ""
            files["tests/Widgets.Tests/WidgetsFactory.cs"] = FACTORY.format(modifier=modifier)
        versions = {name: f' Version="{version}"' for name, version in packages.items()}
        if self.central:
            items = "".join(f'    <PackageVersion Include="{name}"{version} />\n' for name, version in versions.items())
            files["Directory.Packages.props"] = (
                "<Project>\n  <PropertyGroup>\n    <ManagePackageVersionsCentrally>true</ManagePackageVersionsCentrally>\n"
                f"  </PropertyGroup>\n  <ItemGroup>\n{items}  </ItemGroup>\n</Project>\n"
            )
        if self.framework:
            items = "".join(
                f'    <PackageReference Include="{name}"{"" if self.central else version} />\n'
                for name, version in versions.items()
            )
            items += f'    <ProjectReference Include="../../{self.folder}Widgets.csproj" />\n'
            files["tests/Widgets.Tests/Widgets.Tests.csproj"] = self._project(
                "Microsoft.NET.Sdk", "<IsPackable>false</IsPackable>", f"  <ItemGroup>\n{items}  </ItemGroup>\n"
            )
        return files
