"""What `fix` writes is built and run with the real .NET SDK, in each assertion library."""

import os
import re
import subprocess

from tests.support import parcels
from tests.support.harness import RepoTest, require_dotnet

# Each test is weak in its own way, and holds its response in its own way.
WEAK_TESTS = """{preamble}namespace Tests;

{fixture}public sealed class ParcelTests : IDisposable
{{
    private readonly WebApplicationFactory<Program> _factory = new();

    public void Dispose() => _factory.Dispose();

    [{test}]
    public async Task List()
    {{
        using var client = _factory.CreateClient();
        var parcels = await client.GetFromJsonAsync<Parcel[]>("/{area}/parcels"{token});
        {one_parcel}
    }}

    [{test}]
    public async Task Read()
    {{
        using var client = _factory.CreateClient();
        using var response = await Fetch(client, 1);
        response.EnsureSuccessStatusCode();
        _ = await response.Content.ReadFromJsonAsync<Parcel>({only_token});
    }}

    [{test}]
    public async Task Missing()
    {{
        using var client = _factory.CreateClient();
        {not_found}
    }}

    [{test}]
    public async Task Create()
    {{
        using var client = _factory.CreateClient();
        (await client.PostAsJsonAsync("/{area}/parcels", new Parcel(2, "Bergen"){token})).EnsureSuccessStatusCode();
    }}

    [{test}]
    public async Task Remove()
    {{
        using var client = _factory.CreateClient();
        await client.DeleteAsync("/{area}/parcels/1"{token});
    }}

    private static Task<HttpResponseMessage> Fetch(HttpClient client, int id) => client.GetAsync($"/{area}/parcels/{{id}}");
}}
"""
STATUS = "(await Fetch(client, 9)).StatusCode"
NOT_FOUND = "System.Net.HttpStatusCode.NotFound"
LIBRARIES = {
    "xunit": {
        "packages": parcels.XUNIT,
        "usings": ["Xunit"],
        "one_parcel": 'Assert.Equal("Oslo", parcels![0].City);',
        "not_found": f"Assert.Equal({NOT_FOUND}, {STATUS});",
    },
    "nunit": {
        "packages": {"NUnit": "4.3.2", "NUnit3TestAdapter": "5.0.0", "NUnit.Analyzers": "4.15.0"},
        "usings": ["NUnit.Framework"],
        "test": "Test",
        "one_parcel": 'Assert.That(parcels![0].City, Is.EqualTo("Oslo"));',
        "not_found": f"Assert.That({STATUS}, Is.EqualTo({NOT_FOUND}));",
    },
    "mstest": {
        "packages": {"MSTest.TestFramework": "4.5.3", "MSTest.TestAdapter": "4.5.3"},
        "usings": [],
        "preamble": "[assembly: Parallelize]\n\n",
        "fixture": "[TestClass]\n",
        "test": "TestMethod",
        "one_parcel": 'Assert.AreEqual("Oslo", parcels![0].City);',
        "not_found": f"Assert.AreEqual({NOT_FOUND}, {STATUS});",
    },
    "fluent": {
        "packages": {**parcels.XUNIT, "FluentAssertions": "7.2.2"},
        "usings": ["Xunit"],
        "preamble": "using FluentAssertions;\n\n",
        "one_parcel": 'parcels![0].City.Should().Be("Oslo");',
        "not_found": f"{STATUS}.Should().Be({NOT_FOUND});",
    },
    "shouldly": {
        "packages": {"xunit.v3.mtp-off": "4.0.3", "xunit.runner.visualstudio": "4.0.1", "Shouldly": "4.3.0"},
        "usings": ["Xunit", "Shouldly"],
        "token": ", TestContext.Current.CancellationToken",
        "only_token": "TestContext.Current.CancellationToken",
        "one_parcel": 'parcels![0].City.ShouldBe("Oslo");',
        "not_found": f"{STATUS}.ShouldBe({NOT_FOUND});",
    },
}
DEFAULTS = {"preamble": "", "fixture": "", "test": "Fact", "token": "", "only_token": ""}

# One fault for each test, none of which it noticed before it was mended.
FAULTS = {
    "List": ('TypedResults.Ok(new[] { new Parcel(1, "Oslo") })', 'Results.Json(new[] { new Parcel(1, "Oslo") }, contentType: "text/json")'),
    "Read": ('Results.Ok(new Parcel(1, "Oslo"))', 'Results.Ok(new { Id = 1, Town = "Oslo" })'),
    "Missing": ("Results.Problem(statusCode: 404)", 'Results.Json(new { Title = "gone" }, contentType: "application/problem+json", statusCode: 404)'),
    "Create": ("Results.Created(", "Results.Accepted("),
    "Remove": ('"X-Removed"', '"X-Gone"'),
}

HOSTS = """using System.Net;
using Microsoft.AspNetCore.Hosting;

namespace Tests;

public sealed class BareFactory : WebApplicationFactory<Program>;

public sealed class StagingFactory : WebApplicationFactory<Program>
{
    protected override void ConfigureWebHost(IWebHostBuilder builder) => builder.UseEnvironment("Staging");
}
""" + "".join(
    f"""
public sealed class {name}Tests({factory} factory) : IClassFixture<{factory}>
{{
    [Fact]
    public async Task Remove()
    {{
        var response = await factory.CreateClient().DeleteAsync("/a/parcels/1");
        Assert.Equal(HttpStatusCode.NoContent, response.StatusCode);
        Assert.True(response.Headers.Contains("X-Removed"));

        // Only looks at the handler: nothing is sent.
        var handler = ((IHttpMessageHandlerFactory)factory.Services.GetService(typeof(IHttpMessageHandlerFactory))!).CreateHandler("rates");
        while (handler is DelegatingHandler outer) handler = outer.InnerHandler!;
        Assert.Equal("OutboundGuard", handler.GetType().DeclaringType?.Name);
    }}
}}
"""
    for name, factory in [("Bare", "BareFactory"), ("Staging", "StagingFactory"), ("Plain", "WebApplicationFactory<Program>")]
)

# Neither library is a package here: these stand-ins have the signatures of the calls that are mended.
STAND_INS = """namespace Ardalis.HttpClientTestExtensions
{
    using Xunit.Abstractions;

    public static class Requests
    {
        public static Task<T> GetAndDeserializeAsync<T>(this HttpClient client, string requestUri, ITestOutputHelper? output = null) => throw new NotSupportedException();
        public static Task<T> PostAndDeserializeAsync<T>(this HttpClient client, string requestUri, HttpContent content, ITestOutputHelper? output = null) => throw new NotSupportedException();
        public static Task<HttpResponseMessage> GetAndEnsureNotFoundAsync(this HttpClient client, string requestUri, ITestOutputHelper? output = null) => client.GetAsync(requestUri);
    }
}

namespace Microcks.Testcontainers
{
    public enum TestRunnerType { OPEN_API_SCHEMA }
    public class TestRequest { public string? ServiceId { get; set; } public TestRunnerType RunnerType { get; set; } }
    public class TestResult { public bool Success { get; set; } }
    public class MicrocksContainer;

    public static class Runs
    {
        public static Task<TestResult> TestEndpointAsync(this MicrocksContainer container, TestRequest testRequest, CancellationToken cancellationToken = default) =>
            Task.FromResult(new TestResult { Success = false });
    }
}
"""
LIBRARY_CALLS = """using Ardalis.HttpClientTestExtensions;
using Microcks.Testcontainers;
using Xunit.Abstractions;

public sealed class Baseline(WebApplicationFactory<Program> factory, ITestOutputHelper output) : IClassFixture<WebApplicationFactory<Program>>
{
    private readonly HttpClient _client = factory.CreateClient();

    [Fact]
    public async Task List()
    {
        Assert.Equal("Oslo", (await _client.GetAndDeserializeAsync<Parcel[]>("/a/parcels")).Single().City);
    }

    [Fact]
    public async Task Read()
    {
        var parcel = await _client.GetAndDeserializeAsync<Parcel>(output: output, requestUri: "/a/parcels/1");
        Assert.Equal("Oslo", parcel.City);
    }

    [Fact]
    public async Task Create()
    {
        await _client.PostAndDeserializeAsync<Parcel>("/a/parcels", JsonContent.Create(new Parcel(2, "Bergen")));
    }

    [Fact]
    public async Task Missing()
    {
        await _client.GetAndEnsureNotFoundAsync("/a/parcels/9");
    }
}

public sealed class Replay
{
    private readonly MicrocksContainer _microcks = new();
    private readonly TestRequest _request = new() { ServiceId = "Parcels:1", RunnerType = TestRunnerType.OPEN_API_SCHEMA };

    [Fact]
    public async Task Dropped()
    {
        await _microcks.TestEndpointAsync(_request);
    }

    [Fact] // avoids waiting
    public void NeverAwaited()
    {
        var run = _microcks.TestEndpointAsync(_request);
    }

    [Fact]
    public async Task InHelper()
    {
        await Run();
    }

    [Fact(Skip = "slow" /* for now */)]
    public async Task Skipped()
    {
        TestResult? result = await _microcks.TestEndpointAsync(_request);
        Console.WriteLine(result?.Success);
    }

    private Task<TestResult> Run() => _microcks.TestEndpointAsync(_request);
}
"""


class MendedTestsRun(RepoTest):
    @classmethod
    def setUpClass(cls):
        require_dotnet()

    def run_tests(self, projects):
        """Builds with warnings as errors; gives the number of passes and the names of the failures."""
        self.write("All.slnx", "<Solution>" + "".join(f'<Project Path="{p}/{p}.csproj" />' for p in ["Api", *projects]) + "</Solution>")
        done = subprocess.run(
            ["dotnet", "test", "All.slnx", "--disable-build-servers", "--tl:off"],
            cwd=self.root,
            env={**os.environ, "DOTNET_CLI_UI_LANGUAGE": "en"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=1200,
        )
        self.assertNotRegex(done.stdout, r": (warning|error) ")
        passed = sum(map(int, re.findall(r"Passed: +(\d+)", done.stdout)))
        return passed, sorted(re.findall(r"^ +Failed (?:[\w.]+\.)?(\w+) \[", done.stdout, re.M))

    def mend_all(self, count, *options):
        self.assertEqual(self.lens_json("fix", "--write", *options, status=0)["mended"], count)
        self.assertEqual(self.lens_json("check", *options, status=0)["verdict"], "pass")
        self.assertEqual(self.lens_json("fix", "--write", *options, status=0)["files"], [])

    def test_added_assertions_pass_and_then_catch_a_broken_service(self):
        self.write_all(parcels.service(*LIBRARIES))
        projects = [f"{area}Tests" for area in LIBRARIES]
        for (area, library), name in zip(LIBRARIES.items(), projects):
            self.write(f"{name}/{name}.csproj", parcels.project(library["packages"], library["usings"]))
            self.write(f"{name}/ParcelTests.cs", WEAK_TESTS.format(area=area, **{**DEFAULTS, **library}))
        total = len(LIBRARIES) * len(FAULTS)

        self.mend_all(total)
        self.assertEqual(self.run_tests(projects), (total, []))

        for old, new in FAULTS.values():
            self.replace("Api/Program.cs", old, new)
        self.assertEqual(self.run_tests(projects), (0, sorted(list(FAULTS) * len(LIBRARIES))))

    def test_the_guard_reaches_every_kind_of_host(self):
        live = 'builder.Services.AddHttpClient("rates", client => client.BaseAddress = new Uri("https://rates.example.com"));'
        self.write_all(parcels.service("a", registrations=live))
        self.write_all({"Tests/Tests.csproj": parcels.project(parcels.XUNIT, ["Xunit"]), "Tests/Hosts.cs": HOSTS})

        self.mend_all(1)
        self.assertEqual(self.run_tests(["Tests"]), (3, []))

    def test_library_calls_are_rewritten_and_a_failed_replay_then_fails(self):
        self.write_all(parcels.service("a"))
        self.write_all({"Tests/Tests.csproj": parcels.project(parcels.XUNIT, ["Xunit"]), "Tests/Calls.cs": LIBRARY_CALLS})
        self.mend_all(8, "--microcks")

        # Only now, as the lens would follow their source, which it cannot do for a package.
        self.write("Tests/StandIns.cs", STAND_INS)
        self.assertEqual(self.run_tests(["Tests"]), (4, ["Dropped", "InHelper", "NeverAwaited", "Skipped"]))
