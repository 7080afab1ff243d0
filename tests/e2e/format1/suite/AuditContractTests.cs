using System.Net;
using Xunit;

namespace Widgets.ContractTests;

/// <summary>What the API promises its callers of audit.</summary>
[Collection("Contract")]
public sealed class AuditContractTests
{
    /// <summary><c>GET /audit 200</c>: How many there are.</summary>
    [Fact(Skip = "Arrange: authenticate the request.")]
    public async Task GetAuditReturns200()
    {
        using var client = ContractHost.Shared.CreateClient();

        using var response = await client.GetAsync("/audit");

        Assert.Equal(HttpStatusCode.OK, response.StatusCode);
        Assert.Equal("application/json", response.Content.Headers.ContentType?.MediaType);
        var body = await response.ReadJsonAsync();
        JsonAssert.Is(body, JsonType.Object);
        JsonAssert.Has(body, "count", JsonType.Integer);
    }

    /// <summary><c>GET /audit 401</c>, for no credentials: Nobody is signed in.</summary>
    [Fact]
    public async Task GetAuditReturns401()
    {
        using var client = ContractHost.Shared.CreateClient();

        using var response = await client.GetAsync("/audit");

        Assert.Equal(HttpStatusCode.Unauthorized, response.StatusCode);
    }
}
