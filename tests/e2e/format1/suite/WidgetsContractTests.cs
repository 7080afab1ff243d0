using System.Net;
using System.Text;
using Xunit;

namespace Widgets.ContractTests;

/// <summary>What the API promises its callers of widgets.</summary>
[Collection("Contract")]
public sealed class WidgetsContractTests
{
    /// <summary><c>GET /widgets 200</c>: Every widget.</summary>
    [Fact]
    public async Task GetWidgetsReturns200()
    {
        using var client = ContractHost.Shared.CreateClient();

        using var response = await client.GetAsync("/widgets");

        Assert.Equal(HttpStatusCode.OK, response.StatusCode);
        Assert.Equal("application/json", response.Content.Headers.ContentType?.MediaType);
        var body = await response.ReadJsonAsync();
        JsonAssert.Is(body, JsonType.Array);
        foreach (var item in body.EnumerateArray())
        {
            JsonAssert.Is(item, JsonType.Object);
            JsonAssert.Has(item, "id", JsonType.Integer);
            JsonAssert.Has(item, "name", JsonType.String);
            JsonAssert.MayHave(item, "note", JsonType.String);
            var parts = JsonAssert.Has(item, "parts", JsonType.Array);
            foreach (var partsItem in parts.EnumerateArray())
            {
                JsonAssert.Is(partsItem, JsonType.Object);
                JsonAssert.Has(partsItem, "code", JsonType.String);
                JsonAssert.Has(partsItem, "weight", JsonType.Number);
            }
        }
    }

    /// <summary><c>POST /widgets 201</c>, for the example 'awkward': The widget was added.</summary>
    [TestStoreFact]
    public async Task PostWidgetsReturns201()
    {
        using var host = new ContractHost();
        using var client = host.CreateClient();
        using var content = new StringContent("""
            {
              "name": "\"\"\" {{id}} \\ */ \n \u2028 é",
              "parts": 2
            }
            """, Encoding.UTF8, "application/json");

        using var response = await client.PostAsync("/widgets", content);

        Assert.Equal(HttpStatusCode.Created, response.StatusCode);
        Assert.Equal("application/json", response.Content.Headers.ContentType?.MediaType);
        Assert.True(response.Headers.Contains("Location"), "The header Location is missing.");
        var body = await response.ReadJsonAsync();
        JsonAssert.Is(body, JsonType.Object);
        JsonAssert.Has(body, "id", JsonType.Integer);
        JsonAssert.Has(body, "name", JsonType.String);
        JsonAssert.MayHave(body, "note", JsonType.String);
        var parts = JsonAssert.Has(body, "parts", JsonType.Array);
        foreach (var partsItem in parts.EnumerateArray())
        {
            JsonAssert.Is(partsItem, JsonType.Object);
            JsonAssert.Has(partsItem, "code", JsonType.String);
            JsonAssert.Has(partsItem, "weight", JsonType.Number);
        }
    }

    /// <summary><c>POST /widgets 400</c>, for a body without its required members: What went wrong.</summary>
    [TestStoreFact]
    public async Task PostWidgetsReturns400()
    {
        using var host = new ContractHost();
        using var client = host.CreateClient();
        using var content = new StringContent("{}", Encoding.UTF8, "application/json");

        using var response = await client.PostAsync("/widgets", content);

        Assert.Equal(HttpStatusCode.BadRequest, response.StatusCode);
        Assert.Equal("application/problem+json", response.Content.Headers.ContentType?.MediaType);
        var body = await response.ReadJsonAsync();
        Assert.Equal(400, JsonAssert.Has(body, "status", JsonType.Integer).GetInt32());
        JsonAssert.Has(body, "title", JsonType.String);
        JsonAssert.MayHave(body, "detail", JsonType.String);
    }

    /// <summary><c>GET /widgets/summary 200</c>: How many there are.</summary>
    [Fact]
    public async Task GetWidgetsSummaryReturns200()
    {
        using var client = ContractHost.Shared.CreateClient();

        using var response = await client.GetAsync("/widgets/summary");

        Assert.Equal(HttpStatusCode.OK, response.StatusCode);
        Assert.Equal("application/json", response.Content.Headers.ContentType?.MediaType);
        var body = await response.ReadJsonAsync();
        JsonAssert.Is(body, JsonType.Object);
        JsonAssert.Has(body, "count", JsonType.Integer);
    }

    /// <summary><c>GET /widgets/{id} 200</c>, for the example 'sprocket': The widget.</summary>
    [Fact]
    public async Task GetWidgetsByIdReturns200()
    {
        using var client = ContractHost.Shared.CreateClient();

        using var response = await client.GetAsync("/widgets/1");

        Assert.Equal(HttpStatusCode.OK, response.StatusCode);
        Assert.Equal("application/json", response.Content.Headers.ContentType?.MediaType);
        var body = await response.ReadJsonAsync();
        JsonAssert.Is(body, JsonType.Object);
        JsonAssert.Has(body, "id", JsonType.Integer);
        JsonAssert.Has(body, "name", JsonType.String);
        JsonAssert.MayHave(body, "note", JsonType.String);
        var parts = JsonAssert.Has(body, "parts", JsonType.Array);
        foreach (var partsItem in parts.EnumerateArray())
        {
            JsonAssert.Is(partsItem, JsonType.Object);
            JsonAssert.Has(partsItem, "code", JsonType.String);
            JsonAssert.Has(partsItem, "weight", JsonType.Number);
        }
    }

    /// <summary><c>GET /widgets/{id} 404</c>, for an unknown id: What went wrong.</summary>
    [Fact]
    public async Task GetWidgetsByIdReturns404()
    {
        using var client = ContractHost.Shared.CreateClient();

        using var response = await client.GetAsync("/widgets/999999999");

        Assert.Equal(HttpStatusCode.NotFound, response.StatusCode);
        Assert.Equal("application/problem+json", response.Content.Headers.ContentType?.MediaType);
        var body = await response.ReadJsonAsync();
        Assert.Equal(404, JsonAssert.Has(body, "status", JsonType.Integer).GetInt32());
        JsonAssert.Has(body, "title", JsonType.String);
        JsonAssert.MayHave(body, "detail", JsonType.String);
    }

    /// <summary><c>DELETE /widgets/{id} 204</c>: The widget is gone.</summary>
    [TestStoreFact]
    public async Task DeleteWidgetsByIdReturns204()
    {
        using var host = new ContractHost();
        using var client = host.CreateClient();
        using var creationContent = new StringContent("""
            {
              "name": "\"\"\" {{id}} \\ */ \n \u2028 é",
              "parts": 2
            }
            """, Encoding.UTF8, "application/json");
        using var created = await client.PostAsync("/widgets", creationContent);
        created.EnsureSuccessStatusCode();
        var id = (await created.ReadJsonAsync()).GetProperty("id");

        using var response = await client.DeleteAsync($"/widgets/{id}");

        Assert.Equal(HttpStatusCode.NoContent, response.StatusCode);
    }

    /// <summary><c>DELETE /widgets/{id} 404</c>, for an unknown id: No such widget.</summary>
    [TestStoreFact]
    public async Task DeleteWidgetsByIdReturns404()
    {
        using var host = new ContractHost();
        using var client = host.CreateClient();

        using var response = await client.DeleteAsync("/widgets/999999999");

        Assert.Equal(HttpStatusCode.NotFound, response.StatusCode);
    }

    /// <summary><c>GET /widgets/{id}/price 200</c>: What the price service asks.</summary>
    [Fact(Skip = "Arrange: stub PriceClient in the test host, which refuses its HTTP call.")]
    public async Task GetWidgetsByIdPriceReturns200()
    {
        using var client = ContractHost.Shared.CreateClient();

        using var response = await client.GetAsync("/widgets/1/price");

        Assert.Equal(HttpStatusCode.OK, response.StatusCode);
        Assert.Equal("application/json", response.Content.Headers.ContentType?.MediaType);
        var body = await response.ReadJsonAsync();
        JsonAssert.Is(body, JsonType.Object);
        JsonAssert.Has(body, "amount", JsonType.Number);
    }
}
