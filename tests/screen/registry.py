"""A service with long routes that begin alike, and tests that assert too little of each."""

from tests.screen.suite import SUITE

PREFIX = "/registry/api/v1"
ROUTES = [
    f"/{area}/organizations/{{organizationNumber}}/{kind}/{channel}"
    for area in ("dashboard", "correspondence")
    for kind in ("notificationaddresses", "contactinformation")
    for channel in ("email", "phonenumber", "postal")
]
TESTS = "tests/Bookshop.Tests/RegistryTests.cs"
STATUS = "Assert.Equal(HttpStatusCode.OK, response.StatusCode);"
BODY = 'Assert.Equal("Ann", (await response.Content.ReadFromJsonAsync<Contact>())!.Name);'


def _test(number: int, route: str, attribute: str, assertions: list[str]) -> str:
    url = PREFIX + route.replace("{organizationNumber}", "7")
    lines = "".join(f"        {line}\n" for line in (f'var response = await _client.GetAsync("{url}");', *assertions))
    return f"\n    [{attribute}]\n    public async Task Route{number}()\n    {{\n{lines}    }}\n"


def files() -> dict[str, str]:
    """Seven routes lack the content type and three the body too. One's test is skipped, and the last has none."""
    tests = [_test(n, route, "Fact", [STATUS, BODY] if n < 7 else [STATUS]) for n, route in enumerate(ROUTES[:10])]
    tests.append(_test(10, ROUTES[10], 'Fact(Skip = "later")', [STATUS]))
    handler = '(int organizationNumber) => Results.Ok(new Contact("Ann"))'
    project = "tests/Bookshop.Tests/Bookshop.Tests.csproj"
    return {
        project: SUITE[project],
        "src/Bookshop.Api/Program.cs": "var app = WebApplication.Create(args);\n"
        + "".join(f'app.MapGet("{PREFIX}{route}", {handler});\n' for route in ROUTES)
        + "app.Run();\n\npublic record Contact(string Name);\n",
        TESTS: "using System.Net;\nusing System.Net.Http.Json;\nusing Microsoft.AspNetCore.Mvc.Testing;\nusing Xunit;\n\n"
        "public class RegistryTests\n{\n"
        "    private readonly HttpClient _client = new WebApplicationFactory<Program>().CreateClient();\n"
        + "".join(tests)
        + "}\n",
    }
