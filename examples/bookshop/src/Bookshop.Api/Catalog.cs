using Microsoft.EntityFrameworkCore;

namespace Bookshop.Api;

public sealed class BookRow
{
    public int Id { get; set; }

    public required string Title { get; set; }

    public required string Author { get; set; }

    public Book ToBook() => new(Id, Title, Author);
}

/// <summary>The database of the books on sale.</summary>
public sealed class Catalog(DbContextOptions<Catalog> options) : DbContext(options)
{
    public DbSet<BookRow> Books => Set<BookRow>();
}
