using System.Net;
using System.Net.Http.Json;
using Microsoft.AspNetCore.Mvc;

public class ParcelTests(ParcelsFactory factory) : IClassFixture<ParcelsFactory>
{
    private const string Root = "/parcels";
    private readonly HttpClient client = factory.CreateClient();

    [Theory]
    [InlineData(1)]
    public async Task A_known_parcel_is_returned(int number)
    {
        var response = await client.GetAsync($"{Root}/{number}");
        response.ShouldBe(HttpStatusCode.OK, "application/json");
        var found = await response.Content.ReadFromJsonAsync<Parcel>();
        Assert.Equal("Lyon", found!.City);
    }

    [Fact]
    public async Task An_unknown_parcel_is_a_problem()
    {
        var response = await client.GetAsync(Root + "/999");
        response.ShouldBe(HttpStatusCode.NotFound, "application/problem+json");
        var problem = await response.Content.ReadFromJsonAsync<ProblemDetails>();
        Assert.Equal(404, problem!.Status);
    }

    [Fact]
    public async Task A_sent_parcel_is_created()
    {
        var response = await client.PostAsJsonAsync(Root, new Parcel(2, "Oslo"));
        response.ShouldBe(HttpStatusCode.Created, "application/json");
        Assert.NotNull(response.Headers.Location);
        Assert.Contains("Oslo", await response.Content.ReadAsStringAsync());
    }
}
