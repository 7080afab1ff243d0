"""A small service with one full test, which the command-line tests bend as they need."""

from tests.support.harness import RepoTest

TESTS = "tests/Shop.Tests/TeaTests.cs"
TEST_PROJECT = "tests/Shop.Tests/Shop.Tests.csproj"
CONTRACT = "contracts/shop.yaml"
TYPE_ASSERTION = '        Assert.Equal("application/json", response.Content.Headers.ContentType?.MediaType);\n'
REQUEST_LINE = 10

WEB_PROJECT = """\
<Project Sdk="Microsoft.NET.Sdk.Web">
  <PropertyGroup><TargetFramework>net10.0</TargetFramework><ImplicitUsings>enable</ImplicitUsings></PropertyGroup>
</Project>
"""


def program(*routes):
    return "var app = WebApplication.CreateBuilder(args).Build();\n" + "\n".join(routes) + "\napp.Run();\n"


def xunit_class(name, *bodies):
    """A class with a test for each body; the first body starts on REQUEST_LINE."""
    tests = "".join(
        f"    [Fact]\n    public async Task Case{n}()\n    {{\n"
        f"        var client = factory.CreateClient();\n{body}    }}\n"
        for n, body in enumerate(bodies)
    )
    head = "using System.Net;\nusing Microsoft.AspNetCore.Mvc.Testing;\n\n"
    factory = "WebApplicationFactory<Program>"
    return f"{head}public class {name}({factory} factory) : IClassFixture<{factory}>\n{{\n{tests}}}\n"


def status_only(path, status="OK"):
    return (
        f'        var response = await client.GetAsync("{path}");\n'
        f"        Assert.Equal(HttpStatusCode.{status}, response.StatusCode);\n"
    )


FILES = {
    "src/Shop/Shop.csproj": WEB_PROJECT,
    "src/Shop/Program.cs": program(
        'app.MapGet("/teas/{id}", (int id) => '
        'id == 1 ? Results.Ok(new { Name = "Sencha" }) : Results.Problem(statusCode: 404));'
    ),
    CONTRACT: """\
openapi: 3.0.3
info: {title: Shop, version: '1'}
paths:
  /teas/{id}:
    get:
      responses:
        '200': {description: A tea, content: {application/json: {}}}
        '404': {description: No such tea, content: {application/problem+json: {}}}
""",
    TEST_PROJECT: """\
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><TargetFramework>net10.0</TargetFramework><ImplicitUsings>enable</ImplicitUsings></PropertyGroup>
  <ItemGroup>
    <PackageReference Include="Microsoft.AspNetCore.Mvc.Testing" Version="10.0.0" />
    <PackageReference Include="Microsoft.NET.Test.Sdk" Version="17.14.1" />
    <PackageReference Include="xunit" Version="2.9.3" />
    <ProjectReference Include="../../src/Shop/Shop.csproj" />
    <Using Include="Xunit" />
  </ItemGroup>
</Project>
""",
    TESTS: xunit_class(
        "TeaTests",
        status_only("/teas/1")
        + TYPE_ASSERTION
        + '        Assert.Contains("Sencha", await response.Content.ReadAsStringAsync());\n',
    ),
}


class ShopTest(RepoTest):
    def setUp(self):
        super().setUp()
        self.write_all(FILES)

    def weaken(self):
        self.replace(TESTS, TYPE_ASSERTION, "")

    def add_weak_404(self, path="tests/Shop.Tests/MissingTests.cs"):
        self.write(path, xunit_class("MissingTests", status_only("/teas/9", "NotFound")))

    def add_second_service(self):
        self.write("src/Till/Till.csproj", WEB_PROJECT)
        self.write("src/Till/Program.cs", program('app.MapGet("/receipts", () => Results.Ok(new[] { 1 }));'))
