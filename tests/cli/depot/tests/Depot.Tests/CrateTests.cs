using System.Net;
using System.Net.Http.Json;
using Microsoft.AspNetCore.Hosting;
using Microsoft.AspNetCore.Mvc.Testing;
using Xunit;

public class DepotFactory : WebApplicationFactory<Program>
{
    protected override void ConfigureWebHost(IWebHostBuilder builder) => builder.UseEnvironment("Testing");
}

public class CrateTests(DepotFactory factory) : IClassFixture<DepotFactory>
{
    [Fact]
    public async Task A_known_crate_is_returned()
    {
        var response = await factory.CreateClient().GetAsync("/crates/1");
        Assert.Equal(HttpStatusCode.OK, response.StatusCode);
#if !LENIENT
        Assert.Equal("application/json", response.Content.Headers.ContentType?.MediaType);
#endif
        Assert.Contains("Tea", await response.Content.ReadAsStringAsync());
    }
}
