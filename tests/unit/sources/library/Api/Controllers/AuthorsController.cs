public class AuthorsController : Desk
{
    [HttpGet]
    public Author[] All() => [];

    [HttpGet("first")]
    public Book First() => new();
}
