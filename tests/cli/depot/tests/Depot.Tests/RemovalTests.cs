using System.Net;
using Microsoft.AspNetCore.Hosting;
using Microsoft.AspNetCore.Mvc.Testing;
using Xunit;

public class RemovalFactory : WebApplicationFactory<Program>
{
    protected override void ConfigureWebHost(IWebHostBuilder builder) =>
        builder.UseSetting("Rates", "http://localhost:9/");
}

public class RemovalTests(RemovalFactory factory) : IClassFixture<RemovalFactory>
{
    [Fact]
    public async Task A_crate_is_removed()
    {
        var response = await factory.CreateClient().DeleteAsync("/crates/1");
        Assert.Equal(HttpStatusCode.NoContent, response.StatusCode);
    }
}
