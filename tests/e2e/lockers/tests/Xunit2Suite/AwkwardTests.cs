using Microsoft.AspNetCore.Builder;
using Microsoft.AspNetCore.Hosting;
using Microsoft.AspNetCore.Http;
using Xunit;

public record Door(bool Locked);

public class AwkwardTests(WebApplicationFactory<Program> factory) : IClassFixture<WebApplicationFactory<Program>>
{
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
    public async Task SearchesTheTextOfAProblem()
    {
        var response = await factory.CreateClient().GetAsync("/searched");

        Assert.Equal(HttpStatusCode.BadRequest, response.StatusCode);
        Assert.Contains("No such size", await response.Content.ReadAsStringAsync());
    }

    [Fact]
    public async Task GetsNoContentType() => Assert.Equal("plain", await factory.CreateClient().GetStringAsync("/untyped"));

    [Fact]
    public async Task GetsAnErrorWithoutItsReason()
    {
        var response = await factory.CreateClient().GetAsync("/silent");

        Assert.Equal(HttpStatusCode.ServiceUnavailable, response.StatusCode);
    }

    [Fact]
    public async Task LooksForWhatMustNotBeThere() =>
        Assert.DoesNotContain("the owner's code", await factory.CreateClient().GetStringAsync("/discreet/1"));

    [Fact]
    public async Task ReadsAMemberThatIsNotSent() => Assert.False((await factory.CreateClient().GetFromJsonAsync<Door>("/unlocked/1"))!.Locked);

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
