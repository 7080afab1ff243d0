using NUnit.Framework;

public class NUnitTests
{
    private readonly WebApplicationFactory<Program> _factory = new();
    private HttpResponseMessage _found = null!;

    // The tests share out the assertions on a response that none of them asks for.
    [OneTimeSetUp]
    public async Task Ask() => _found = await _factory.CreateClient().GetAsync("/nunit/1");

    [OneTimeTearDown]
    public void Stop() => _factory.Dispose();

    [Test]
    public void Found() => Assert.That(_found.StatusCode, Is.EqualTo(HttpStatusCode.OK));

    [Test]
    public async Task FoundIsSmall() =>
        Assert.That(await _found.Content.ReadAsStringAsync(), Does.Contain("small"));

    [TestCase(2)]
    [TestCase(3)]
    public async Task Missing(int id)
    {
        Console.Error.WriteLine($"Asking for {id}, which NUnit reports as a warning.");
        var response = await _factory.CreateClient().GetAsync($"/nunit/{id}");
        Assert.That(response.StatusCode, Is.EqualTo(HttpStatusCode.NotFound));
        Assert.That(response.Content.Headers.ContentType?.MediaType, Is.EqualTo("application/problem+json"));
    }

    [Test, Ignore("Not yet")]
    public void Skipped() => Assert.Fail("It is skipped.");
}
