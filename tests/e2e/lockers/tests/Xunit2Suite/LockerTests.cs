using System.Text.Json;
using Xunit;

public class LockerTests(WebApplicationFactory<Program> factory) : IClassFixture<WebApplicationFactory<Program>>
{
    private readonly HttpClient _client = factory.CreateClient();

    // It cannot do without the bodies of the first two responses, and looks at little of the last.
    [Fact]
    public async Task ArrangedLockerIsFound()
    {
        var created = await _client.PostAsync("/lockers", null);
        var id = (await created.Content.ReadFromJsonAsync<Locker>())!.Id;
        var stored = await _client.GetFromJsonAsync<Locker>($"/lockers/{id}");

        var response = await _client.GetAsync($"/lockers/{stored!.Id}");

        Assert.Equal(HttpStatusCode.OK, response.StatusCode);
        Assert.NotNull(await response.Content.ReadFromJsonAsync<Locker>());
    }

    [Fact]
    public async Task SizesAreAList()
    {
        var response = await _client.GetAsync("/sizes");

        response.EnsureSuccessStatusCode();
        using var json = JsonDocument.Parse(await response.Content.ReadAsStringAsync());
        Assert.Equal(JsonValueKind.Array, json.RootElement.ValueKind);
    }

    [Theory]
    [InlineData("Safe")]
    [InlineData("dry")]
    public async Task MottoHas(string word)
    {
        var response = await _client.GetAsync("/motto");

        Assert.Equal(HttpStatusCode.OK, response.StatusCode);
        Assert.Equal("text/plain", response.Content.Headers.ContentType?.MediaType);
        Assert.Contains(word, await response.Content.ReadAsStringAsync());
    }
}

// It passes only once in a process, so failing later says nothing about a corruption.
public class OnceOnlyTests
{
    private static readonly WebApplicationFactory<Program> Factory = new();

    [Fact]
    public async Task FirstLockerIsListed()
    {
        var client = Factory.CreateClient();
        await client.PostAsync("/lockers", null);

        var response = await client.GetAsync("/lockers");

        Assert.Equal(HttpStatusCode.OK, response.StatusCode);
        Assert.Single((await response.Content.ReadFromJsonAsync<Locker[]>())!);
    }
}
