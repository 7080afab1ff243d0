"""A repository of any size: the test sample's projects, with more routes, contract and tests."""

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


def generate(root: Path, kinds: int) -> Path:
    """Write and commit a repository with that many more routes, each with a full and a weak test."""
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
    for command in (["init", "-q"], ["add", "-A"], ["-c", "gc.auto=0", "commit", "-qm", "generated"]):
        subprocess.run(["git", *command], cwd=root, env=isolated_environment(root.parent), check=True)
    return root
