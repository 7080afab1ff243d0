public class BookTests(LibraryFactory factory) : IClassFixture<LibraryFactory>
{
    [Fact]
    public async Task A_book_is_found()
    {
        var response = await factory.CreateClient().GetAsync("/books/1");
        response.IsFine();
    }
}
