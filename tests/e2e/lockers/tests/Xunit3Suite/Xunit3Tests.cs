using Xunit;

public class Xunit3Tests(WebApplicationFactory<Program> factory) : IClassFixture<WebApplicationFactory<Program>>
{
    [Fact]
    public async Task Found()
    {
        var response = await factory.CreateClient().GetAsync("/xunit3/1");
        Assert.Equal(HttpStatusCode.OK, response.StatusCode);
        Assert.Equal("small", (await response.Content.ReadFromJsonAsync<Locker>())!.Size);
    }

    [Theory]
    [InlineData(2)]
    [InlineData(3)]
    public async Task Missing(int id)
    {
        var response = await factory.CreateClient().GetAsync($"/xunit3/{id}");
        Assert.Equal(HttpStatusCode.NotFound, response.StatusCode);
        Assert.Equal("application/problem+json", response.Content.Headers.ContentType?.MediaType);
    }

    [Fact(Skip = "Not yet")]
    public void Skipped() => Assert.Fail("It is skipped.");
}
