using Microsoft.AspNetCore.Builder;
using Microsoft.AspNetCore.Hosting;
using Microsoft.AspNetCore.Http;
using Xunit;

public class AwkwardTests(WebApplicationFactory<Program> factory) : IClassFixture<WebApplicationFactory<Program>>
{
    // Each connection ends in the callback, so nothing is dialled even if the call is let through.
    [Theory]
    [InlineData("https://me:secret@traced.example/forecast?key=secret", true)]
    [InlineData("https://untraced.example/forecast", false)]
    public async Task LiveCallNeverConnects(string address, bool traced)
    {
        var connected = false;
        var handler = new SocketsHttpHandler
        {
            ActivityHeadersPropagator = traced ? System.Diagnostics.DistributedContextPropagator.Current : null,
            UseProxy = !traced,
            ConnectCallback = (_, _) =>
            {
                connected = true;
                throw new IOException("There is no network in this test.");
            },
        };
        var asWritten = new Uri(address, new UriCreationOptions { DangerousDisablePathAndQueryCanonicalization = true }); // as AWS's SDK has it

        await Assert.ThrowsAnyAsync<Exception>(() => new HttpClient(handler).GetAsync(asWritten));

        Assert.False(connected);
    }

    [Fact]
    public async Task WaitsForEverForTheExactStatus()
    {
        while ((await factory.CreateClient().PostAsync("/exports", null)).StatusCode != HttpStatusCode.Accepted)
        {
            await Task.Delay(100);
        }
    }

    [Fact]
    public async Task ReadsTheStartOfAStreamThatNeverEnds()
    {
        using var response = await factory.CreateClient().GetAsync("/events", HttpCompletionOption.ResponseHeadersRead);

        Assert.Equal(HttpStatusCode.OK, response.StatusCode);
        Assert.Equal("data: open", await new StreamReader(await response.Content.ReadAsStreamAsync()).ReadLineAsync());
    }

    [Fact]
    public async Task MockServerIsLeftAlone()
    {
        var builder = WebApplication.CreateSlimBuilder();
        builder.WebHost.UseUrls("http://127.0.0.1:0");
        await using var mock = builder.Build();
        mock.Run(context => context.Response.WriteAsJsonAsync(new { mocked = true }));
        await mock.StartAsync();

        Assert.Contains("mocked", await new HttpClient().GetStringAsync($"{mock.Urls.First()}/mocked"));
    }

    [Fact]
    public void RunSettingsApply() => Assert.Equal("on", Environment.GetEnvironmentVariable("LOCKERS_SWITCH"));

    [Fact, Trait("Category", "Staging")]
    public void FilteredOut() => Assert.Fail("The run settings leave this out.");
}
