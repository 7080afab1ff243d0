public class BooksController(IShelf shelf) : Desk
{
    [HttpGet("{id}")]
    public Book Find(int id) => shelf.Find(id);

    [HttpPost]
    [Authorize("staff")]
    public IActionResult Add(Book book) => Done();
}
