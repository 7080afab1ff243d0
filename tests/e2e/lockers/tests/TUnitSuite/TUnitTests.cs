public class TUnitTests
{
    [Test]
    public async Task Found()
    {
        await using var factory = new WebApplicationFactory<Program>();
        var response = await factory.CreateClient().GetAsync("/tunit/1");
        await Assert.That(response.StatusCode).IsEqualTo(HttpStatusCode.OK);
        await Assert.That((await response.Content.ReadFromJsonAsync<Locker>())!.Size).IsEqualTo("small");
    }

    [Test]
    [Arguments(2)]
    [Arguments(3)]
    public async Task Missing(int id)
    {
        await using var factory = new WebApplicationFactory<Program>();
        var response = await factory.CreateClient().GetAsync($"/tunit/{id}");
        await Assert.That(response.StatusCode).IsEqualTo(HttpStatusCode.NotFound);
        await Assert.That(response.Content.Headers.ContentType?.MediaType).IsEqualTo("application/problem+json");
    }

    [Test, Skip("Not yet")]
    public void Skipped() => Assert.Fail("It is skipped.");
}
