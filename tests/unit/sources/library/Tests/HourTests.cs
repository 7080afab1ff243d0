public abstract class HourTests
{
    protected virtual string Path => "/hours";

    [Fact]
    public async Task Is_shown()
    {
        var response = await new LibraryFactory().CreateClient().GetAsync(Path);
        Assert.Equal(HttpStatusCode.OK, response.StatusCode);
    }
}
