"""A small service with a contract, and test projects for it: what the tests of `fix` mend."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

XUNIT = {"xunit": "2.9.3", "xunit.runner.visualstudio": "3.1.4"}

ROUTES = """
app.MapGet("/AREA/parcels", () => TypedResults.Ok(new[] { new Parcel(1, "Oslo") }));
app.MapGet("/AREA/parcels/{id}", (int id) => id == 1 ? Results.Ok(new Parcel(1, "Oslo")) : Results.Problem(statusCode: 404));
app.MapPost("/AREA/parcels", (Parcel parcel) => Results.Created("/AREA/parcels/2", parcel));
app.MapDelete("/AREA/parcels/{id}", (int id, HttpResponse response) =>
{
    response.Headers["X-Removed"] = "1";
    return Results.NoContent();
});
"""

PATHS = """
  /AREA/parcels:
    get:
      responses:
        200: {content: {application/json: {schema: {type: array}}}}
    post:
      responses:
        201: {$ref: '#/components/responses/Parcel', description: made}
  /AREA/parcels/{id}:
    get:
      responses:
        200: {content: {application/json: {schema: {$ref: '#/components/schemas/Parcel'}}}}
        404: {content: {application/problem+json: {}}}
    delete:
      responses:
        204: {headers: {X-Removed: {required: true}}}
"""

COMPONENTS = """
components:
  schemas:
    Parcel: {required: [id, city], properties: {id: {type: integer}, city: {type: string}}}
  responses:
    Parcel:
      headers: {Location: {}}
      content: {application/json: {schema: {$ref: '#/components/schemas/Parcel'}}}
"""


def for_areas(text: str, areas: Iterable[str]) -> str:
    return "".join(text.replace("AREA", area) for area in areas)


def service(*areas: str, registrations: str = "", routes: str = "") -> dict[str, str]:
    """The service answers the same five responses under each area, so that each can have its own tests."""
    return {
        ".gitignore": "bin/\nobj/\n",
        "Directory.Build.props": """<Project><PropertyGroup>
  <TargetFramework>net10.0</TargetFramework><Nullable>enable</Nullable><ImplicitUsings>enable</ImplicitUsings>
  <TreatWarningsAsErrors>true</TreatWarningsAsErrors><NuGetAudit>false</NuGetAudit>
</PropertyGroup></Project>
""",
        "Api/Api.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web" />\n',
        "Api/Program.cs": f"""var builder = WebApplication.CreateBuilder(args);
{registrations}
var app = builder.Build();
{for_areas(ROUTES, areas)}{routes}
app.Run();

public record Parcel(int Id, string City);
""",
        "Api/openapi.yaml": f"openapi: 3.1.0\ninfo: {{title: Parcels, version: '1'}}\npaths:{for_areas(PATHS, areas)}{COMPONENTS}",
    }


def project(packages: Mapping[str, str], usings: Iterable[str]) -> str:
    packages = {"Microsoft.AspNetCore.Mvc.Testing": "10.0.15", "Microsoft.NET.Test.Sdk": "17.14.1", **packages}
    items = [f'<PackageReference Include="{name}" Version="{version}" />' for name, version in packages.items()]
    items += [f'<Using Include="{name}" />' for name in ("Microsoft.AspNetCore.Mvc.Testing", "System.Net.Http.Json", *usings)]
    output = "Exe" if any(name.startswith("xunit.v3") for name in packages) else "Library"
    return f"""<Project Sdk="Microsoft.NET.Sdk">
<PropertyGroup><OutputType>{output}</OutputType></PropertyGroup>
<ItemGroup><ProjectReference Include="../Api/Api.csproj" />{"".join(items)}</ItemGroup>
</Project>
"""
