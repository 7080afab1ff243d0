using Alba;
using Flurl.Http;
using Microsoft.Kiota.Abstractions;
using Microsoft.Kiota.Abstractions.Authentication;
using Microsoft.Kiota.Abstractions.Serialization;
using Microsoft.Kiota.Bundle;
using Refit;
using RestSharp;
using Xunit;

public interface ILockers
{
    [Get("/refit/{id}")]
    Task<ApiResponse<Locker>> Find(int id);
}

// Each client library reads a response in its own way. Every test asserts the status and the body, where its library can.
public class ClientTests(WebApplicationFactory<Program> factory) : IClassFixture<WebApplicationFactory<Program>>
{
    [Fact]
    public async Task ThroughAlba()
    {
        await using var host = await AlbaHost.For<Program>();
        var result = await host.Scenario(scenario =>
        {
            scenario.Get.Url("/alba/1");
            scenario.StatusCodeShouldBeOk();
        });
        Assert.Equal("small", result.ReadAsJson<Locker>()!.Size);
    }

    [Fact]
    public async Task ThroughRefit()
    {
        var response = await RestService.For<ILockers>(factory.CreateClient()).Find(1);
        Assert.Equal(HttpStatusCode.OK, response.StatusCode);
        Assert.Equal("small", response.Content!.Size);
    }

    [Fact]
    public async Task ThroughFlurl()
    {
        var response = await new FlurlClient(factory.CreateClient()).Request("flurl", 1).GetAsync();
        Assert.Equal(200, response.StatusCode);
        Assert.Equal("small", (await response.GetJsonAsync<Locker>()).Size);
    }

    [Fact]
    public async Task ThroughRestSharp()
    {
        var response = await new RestClient(factory.CreateClient()).ExecuteAsync<Locker>(new RestRequest("/restsharp/1"));
        Assert.Equal(HttpStatusCode.OK, response.StatusCode);
        Assert.Equal("small", response.Data!.Size);
    }

    // Kiota picks its parser by the content type, which is no check of it.
    [Fact]
    public async Task ThroughKiota()
    {
        var adapter = new DefaultRequestAdapter(new AnonymousAuthenticationProvider(), httpClient: factory.CreateClient());
        var request = new RequestInformation { HttpMethod = Microsoft.Kiota.Abstractions.Method.GET, URI = new("http://localhost/kiota/1") };
        var locker = (UntypedObject?)await adapter.SendAsync(request, UntypedNode.CreateFromDiscriminatorValue);
        Assert.Equal("small", ((UntypedString)locker!.GetValue()["size"]).GetValue());
    }

    // Left to itself, Verify would overwrite the snapshot with a spoiled body.
    [Fact]
    public async Task Snapshot() => await Verify(await factory.CreateClient().GetStringAsync("/snapshot/1")).AutoVerify();
}
