using Reqnroll;
using Xunit;

[Binding]
public class Steps
{
    private static readonly WebApplicationFactory<Program> Factory = new();
    private HttpResponseMessage _response = null!;

    [When("I ask for locker {int}")]
    public async Task Ask(int id) => _response = await Factory.CreateClient().GetAsync($"/reqnroll/{id}");

    [Then("the status is {int}")]
    public void StatusIs(int status) => Assert.Equal(status, (int)_response.StatusCode);

    [Then("the content type is {string}")]
    public void ContentTypeIs(string type) => Assert.Equal(type, _response.Content.Headers.ContentType?.MediaType);

    [Then("the locker is {string}")]
    public async Task SizeIs(string size) =>
        Assert.Equal(size, (await _response.Content.ReadFromJsonAsync<Locker>())!.Size);
}
