using System.Net;
using Xunit;

namespace Widgets.ContractTests;

/// <summary>What the API promises its callers of motto.</summary>
[Collection("Contract")]
public sealed class MottoContractTests
{
    /// <summary><c>GET /motto 200</c>: Text that must stay text: " \ */ &lt;/summary&gt; {x}.</summary>
    [Fact]
    public async Task GetMottoReturns200()
    {
        using var client = ContractHost.Shared.CreateClient();

        using var response = await client.GetAsync("/motto");

        Assert.Equal(HttpStatusCode.OK, response.StatusCode);
        Assert.Equal("text/plain", response.Content.Headers.ContentType?.MediaType);
        Assert.NotEmpty(await response.Content.ReadAsStringAsync());
    }
}
