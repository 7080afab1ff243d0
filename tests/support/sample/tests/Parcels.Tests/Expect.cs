using System.Net;

public static class Expect
{
    public static void ShouldBe(this HttpResponseMessage answer, HttpStatusCode code, string media)
    {
        Assert.Equal(code, answer.StatusCode);
        Assert.Equal(media, answer.Content.Headers.ContentType!.MediaType);
    }
}
