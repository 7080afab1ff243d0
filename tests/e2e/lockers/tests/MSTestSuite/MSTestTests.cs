using Microsoft.VisualStudio.TestTools.UnitTesting;

[assembly: Parallelize(Scope = ExecutionScope.MethodLevel)]

[TestClass]
public class MSTestTests
{
    private static readonly WebApplicationFactory<Program> Factory = new();

    [TestMethod]
    public async Task Found()
    {
        var response = await Factory.CreateClient().GetAsync("/mstest/1");
        Assert.AreEqual(HttpStatusCode.OK, response.StatusCode);
        Assert.AreEqual("small", (await response.Content.ReadFromJsonAsync<Locker>())!.Size);
    }

    [TestMethod]
    [DataRow(2)]
    [DataRow(3)]
    public async Task Missing(int id)
    {
        var response = await Factory.CreateClient().GetAsync($"/mstest/{id}");
        Assert.AreEqual(HttpStatusCode.NotFound, response.StatusCode);
        Assert.AreEqual("application/problem+json", response.Content.Headers.ContentType?.MediaType);
    }

    [TestMethod, Ignore("Not yet")]
    public void Skipped() => Assert.Fail("It is skipped.");
}
