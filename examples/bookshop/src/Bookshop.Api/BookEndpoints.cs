namespace Bookshop.Api;

public static class BookEndpoints
{
    public static void MapBooks(this IEndpointRouteBuilder app)
    {
        var books = app.MapGroup("/books");
        books.MapGet("", (Catalog catalog) => Results.Ok(catalog.All()));
        books.MapPost("", AddBook);
        books.MapGet("/{id:int}", GetBook);
        books.MapGet("/{id:int}/stock", GetStockAsync);
    }

    private static IResult AddBook(NewBook request, Catalog catalog)
    {
        if (string.IsNullOrEmpty(request.Title) || string.IsNullOrEmpty(request.Author))
        {
            return Results.Problem(title: "A book needs a title and an author", statusCode: 400);
        }

        var book = catalog.Add(request.Title, request.Author);
        return Results.Created($"/books/{book.Id}", book);
    }

    private static IResult GetBook(int id, Catalog catalog) =>
        catalog.Find(id) is { } book ? Results.Ok(book) : BookNotFound();

    private static async Task<IResult> GetStockAsync(
        int id, Catalog catalog, WarehouseClient warehouse, CancellationToken cancellation)
    {
        if (catalog.Find(id) is null)
        {
            return BookNotFound();
        }

        return Results.Ok(await warehouse.GetStockAsync(id, cancellation));
    }

    private static IResult BookNotFound() => Results.Problem(title: "Book not found", statusCode: 404);
}
