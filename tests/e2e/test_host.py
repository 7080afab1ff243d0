"""What the generated host does at run time, and `verify` on top of it."""

import re
import socket

from tests.support.dotnet import ScaffoldedTest, named
from tests.support.widgets import Layout

PROBES = """using System.Net;
using System.Text;
using Xunit;

namespace Widgets.ContractTests;

[Collection("Contract")]
public sealed class Probes
{
    [Theory]
    [InlineData("/widgets/1/price", "/prices/1")]
    public async Task OutboundCallIsRefusedByName(string path, string target)
    {
        using var host = new ContractHost();
        using var client = host.CreateClient();
        var failure = await Assert.ThrowsAnyAsync<Exception>(() => client.GetAsync(path));
        Assert.Contains("refused the outbound call GET LISTENER" + target, failure.ToString());
    }

    [Fact]
    public async Task StoreIsReplacedBeforeAndAfterTheBuild()
    {
        using var host = new ContractHost();
        using var client = host.CreateClient();
        Assert.Equal("Host=contract-tests.invalid Host=contract-tests.invalid", await client.GetStringAsync("/store"));
    }

    [Fact]
    public async Task RelayServesTheHostOnLoopback()
    {
        using var host = new ContractHost();
        await using var relay = await LoopbackRelay.StartAsync(host);
        using var client = new HttpClient { BaseAddress = new Uri($"http://127.0.0.1:{relay.Port}") };
        client.DefaultRequestHeaders.Host = "host.testcontainers.internal";

        using var body = new StringContent("{\\"name\\":\\"Cog\\",\\"parts\\":1}", Encoding.UTF8, "application/json");
        using var created = await client.PostAsync("/widgets?x=a%20b", body);
        Assert.Equal(HttpStatusCode.Created, created.StatusCode);
        Assert.Equal("application/json", created.Content.Headers.ContentType?.MediaType);
        Assert.Contains("Cog", await client.GetStringAsync(created.Headers.Location));
        Assert.Equal(HttpStatusCode.NoContent, (await client.DeleteAsync(created.Headers.Location)).StatusCode);
        Assert.Equal(HttpStatusCode.NotFound, (await client.GetAsync(created.Headers.Location)).StatusCode);
    }
}
"""
EXTRA_ROUTES = """app.MapGet("/direct", () => new HttpClient().GetStringAsync("LISTENER/unregistered"));
app.MapGet("/store", () => early + " " + app.Configuration.GetConnectionString("Shelf"));
app.Run();"""


class Host(ScaffoldedTest):
    def test_guard_store_and_relay(self):
        listener = socket.create_server(("127.0.0.1", 0))
        self.addCleanup(listener.close)
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self.scaffold(Layout(contract=True, store=True), "--microcks")

        # Layer 2's container half needs Docker. Its hosting half, the relay, stays.
        project = f"{self.suite}/Widgets.ContractTests.csproj"
        (self.root / self.suite / "MicrocksTests.cs").unlink()
        self.write(project, re.sub(r".*Microcks.Testcontainers.*\n", "", self.read(project)))
        self.replace(project, "<IsPackable>", "<NoWarn>CS1591</NoWarn><IsPackable>")
        self.write(f"{self.suite}/Probes.cs", PROBES.replace("LISTENER", address))
        self.replace("src/Widgets/appsettings.json", '"https://prices.widgets.invalid/"', f'"{address}/"')
        self.replace("src/Widgets/appsettings.json", '"Prices"', '"AllowedHosts": "localhost", "Prices"')
        program = "src/Widgets/Program.cs"
        self.replace(program, "app.Run();", EXTRA_ROUTES.replace("LISTENER", address))
        self.replace(program, "var app =", 'var early = builder.Configuration.GetConnectionString("Shelf");\nvar app =')

        self.build()
        passed = named(self.assert_green(), "Passed")
        self.assertEqual(len([name for name in passed if not re.search(r"Returns\d+$", name)]), 3, passed)
        self.assertEqual(len(list(self.root.glob(f"{self.suite}/bin/**/Microcks/widgets.yaml"))), 1)
        listener.setblocking(False)
        self.assertRaises(BlockingIOError, listener.accept)

    def test_verify_sees_each_test_fail(self):
        self.scaffold(Layout("controllers", platform=True))
        report = self.lens_json("verify", status=0, timeout=900)
        noticed = {test["name"].split(".")[-1]: test["noticed"] for test in report["tests"]}
        self.assertEqual((report["passed"], report["skipped"], report["stayedGreen"]), (10, 2, 0))
        for name in ("GetMottoReturns200", "GetWidgetsReturns200", "GetWidgetsByIdReturns404"):
            self.assertEqual(noticed[name], ["status", "content type", "body"])

    def test_a_deleted_assertion_is_found_by_check_and_by_verify(self):
        self.scaffold(Layout(contract=True))
        path = f"{self.suite}/MottoContractTests.cs"
        lines = [line for line in self.read(path).splitlines(True) if "ContentType" not in line]
        self.write(path, "".join(lines))
        request = next(number for number, line in enumerate(lines, 1) if "GetAsync" in line)

        defects = self.lens_json("check", status=1)["defects"]
        self.assertEqual([(d["location"], d["missing"]) for d in defects], [(f"{path}:{request}", ["content-type"])])
        report = self.lens_json("verify", status=1, timeout=900)
        weak = {test["name"]: test["stayedGreen"] for test in report["tests"] if test["stayedGreen"]}
        self.assertEqual(weak, {"MottoContractTests.GetMottoReturns200": ["content type"]})
