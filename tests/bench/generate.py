"""Repositories of any size, made of the test sample: with more routes, more services or more tests."""

from __future__ import annotations

import shutil
import subprocess
from pathlib import Path

from tests.support.harness import SAMPLE, isolated_environment

ENDPOINTS = """\
public static class Kind@Endpoints
{
    public static void MapKind@(this WebApplication app)
    {
        app.MapGet("/kind@/{id:int}", (int id) =>
            id == 1 ? Results.Ok(new Kind@(id, "one")) : Results.Problem(statusCode: 404));
    }
}

public record Kind@(int Id, string Name);
"""

PATH = """\
  /kind@/{id}:
    get:
      parameters: [{name: id, in: path, required: true, schema: {type: integer}, example: 1}]
      responses:
        "200": {description: Found, content: {application/json: {schema: {type: object, required: [id]}}}}
        "404": {description: Missing, content: {application/problem+json: {schema: {type: object}}}}
"""

TESTS = """\
using System.Net;
using System.Net.Http.Json;

public class Kind@Tests(ParcelsFactory factory) : IClassFixture<ParcelsFactory>
{
    [Fact]
    public async Task Is_found()
    {
        var response = await factory.CreateClient().GetAsync("/kind@/1");
        response.ShouldBe(HttpStatusCode.OK, "application/json");
        Assert.Equal("one", (await response.Content.ReadFromJsonAsync<Kind@>())!.Name);
    }

    [Fact]
    public async Task Is_missing()
    {
        var response = await factory.CreateClient().GetAsync("/kind@/2");
        Assert.Equal(HttpStatusCode.NotFound, response.StatusCode);
    }
}
"""

# Most of a real repository has nothing to do with HTTP.
RULE = "    public int Rule#(int[] values) => values.Where(value => value > #).Sum(value => value * @);\n"
DOMAIN = "public class Kind@Rules\n{\n" + "".join(RULE.replace("#", str(n)) for n in range(40)) + "}\n"

ONE_TEST = """\
    [Fact]
    public async Task Parcel@_is_found()
    {
        var response = await factory.CreateClient().GetAsync("/parcels/@");
        Assert.Equal(HttpStatusCode.OK, response.StatusCode);
    }
"""


def committed(root: Path) -> Path:
    for command in (["init", "-q"], ["add", "-A"], ["-c", "gc.auto=0", "commit", "-qm", "generated"]):
        subprocess.run(["git", *command], cwd=root, env=isolated_environment(root.parent), check=True)
    return root


def with_routes(root: Path, kinds: int) -> Path:
    """That many more routes, each with a full and a weak test."""
    shutil.copytree(SAMPLE, root)
    numbers = [str(number) for number in range(kinds)]
    for number in numbers:
        for path, text in [
            ("src/Parcels.Api/Kind@Endpoints.cs", ENDPOINTS),
            ("src/Parcels.Api/Kind@Rules.cs", DOMAIN),
            ("tests/Parcels.Tests/Kind@Tests.cs", TESTS),
        ]:
            (root / path.replace("@", number)).write_text(text.replace("@", number))
    for path, anchor, text in [
        ("src/Parcels.Api/Program.cs", "app.Run();", "app.MapKind@();\n"),
        ("contracts/parcels.yaml", "components:\n", PATH),
    ]:
        added = "".join(text.replace("@", number) for number in numbers)
        (root / path).write_text((root / path).read_text().replace(anchor, added + anchor))
    return committed(root)


def with_services(root: Path, services: int) -> Path:
    """The sample that many times, each with its own name, contract and tests."""
    files = {str(path.relative_to(SAMPLE)): path.read_text() for path in SAMPLE.rglob("*") if path.is_file()}
    for number in range(services):
        for path, text in files.items():
            copy = root / path.replace("Parcels", f"Parcels{number}").replace("parcels", f"parcels{number}")
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(text.replace("Parcels", f"Parcels{number}").replace("/parcels", f"/parcels{number}"))
    return committed(root)


def with_tests(root: Path, tests: int) -> Path:
    """That many more tests, all in one class."""
    shutil.copytree(SAMPLE, root)
    methods = "".join(ONE_TEST.replace("@", str(number)) for number in range(tests))
    head = "using System.Net;\n\npublic class ManyTests(ParcelsFactory factory) : IClassFixture<ParcelsFactory>\n"
    (root / "tests/Parcels.Tests/ManyTests.cs").write_text(f"{head}{{\n{methods}}}\n")
    return committed(root)
