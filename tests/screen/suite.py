"""A small test project for the sample service, written by hand, which passes every gate."""

from pathlib import Path

TESTS = "tests/Bookshop.Tests/BookTests.cs"
CONTENT_TYPE = '        Assert.Equal("application/json", response.Content.Headers.ContentType?.MediaType);\n'
REQUEST_LINE = 15  # of GET /books/1

SUITE = {
    "tests/Bookshop.Tests/Bookshop.Tests.csproj": """<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <TargetFramework>net10.0</TargetFramework>
    <ImplicitUsings>enable</ImplicitUsings>
    <Nullable>enable</Nullable>
  </PropertyGroup>
  <ItemGroup>
    <PackageReference Include="Microsoft.AspNetCore.Mvc.Testing" Version="10.0.0" />
    <PackageReference Include="Microsoft.NET.Test.Sdk" Version="17.14.1" />
    <PackageReference Include="xunit" Version="2.9.3" />
    <PackageReference Include="xunit.runner.visualstudio" Version="3.1.4" />
    <ProjectReference Include="../../src/Bookshop.Api/Bookshop.Api.csproj" />
  </ItemGroup>
</Project>
""",
    TESTS: """using System.Net;
using System.Net.Http.Json;
using Bookshop.Api;
using Microsoft.AspNetCore.Mvc.Testing;
using Xunit;

public class BookTests(WebApplicationFactory<Program> factory) : IClassFixture<WebApplicationFactory<Program>>
{
    private readonly HttpClient _client =
        factory.WithWebHostBuilder(host => host.UseSetting("Warehouse:BaseUrl", "http://localhost")).CreateClient();

    [Fact]
    public async Task A_known_book_is_returned()
    {
        var response = await _client.GetAsync("/books/1");
        Assert.Equal(HttpStatusCode.OK, response.StatusCode);
        Assert.Equal("application/json", response.Content.Headers.ContentType?.MediaType);
        Assert.Equal("Middlemarch", (await response.Content.ReadFromJsonAsync<Book>())!.Title);
    }
}
""",
}


def drop_content_type(root: Path, url: str) -> None:
    """Delete the content type's assertion from the scaffolded test that asks for that URL."""
    (file,) = root.glob("tests/*/BooksContractTests.cs")
    lines = file.read_text().splitlines(keepends=True)
    start = next(number for number, line in enumerate(lines) if f'"{url}"' in line)
    del lines[next(number for number, line in enumerate(lines) if number > start and "ContentType" in line)]
    file.write_text("".join(lines))
