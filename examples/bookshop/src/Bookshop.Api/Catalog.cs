namespace Bookshop.Api;

public sealed record Book(int Id, string Title, string Author);

public sealed record NewBook(string? Title, string? Author);

/// <summary>The books on sale, kept in memory.</summary>
public sealed class Catalog
{
    private readonly Lock _gate = new();

    private readonly List<Book> _books =
    [
        new(1, "Middlemarch", "George Eliot"),
        new(2, "Germinal", "Emile Zola"),
    ];

    public Book[] All()
    {
        lock (_gate)
        {
            return [.. _books];
        }
    }

    public Book? Find(int id) => All().FirstOrDefault(book => book.Id == id);

    public Book Add(string title, string author)
    {
        lock (_gate)
        {
            var book = new Book(_books.Count + 1, title, author);
            _books.Add(book);
            return book;
        }
    }
}
