using Microsoft.EntityFrameworkCore;

namespace Bookshop.Api;

public static class BookEndpoints
{
    public static void MapBooks(this IEndpointRouteBuilder app)
    {
        var books = app.MapGroup("/books");
        books.MapGet("", ListBooksAsync);
        books.MapPost("", AddBookAsync).RequireAuthorization(policy => policy.RequireRole("Staff"));
        books.MapGet("/{id:int}", GetBookAsync);
        books.MapGet("/{id:int}/stock", GetStockAsync);
    }

    private static async Task<IResult> ListBooksAsync(Catalog catalog) =>
        Results.Ok(await catalog.Books.Select(row => row.ToBook()).ToListAsync());

    private static async Task<IResult> AddBookAsync(NewBook request, Catalog catalog)
    {
        if (string.IsNullOrEmpty(request.Title) || string.IsNullOrEmpty(request.Author))
        {
            return Results.Problem(title: "A book needs a title and an author", statusCode: 400);
        }

        var row = new BookRow { Title = request.Title, Author = request.Author };
        catalog.Books.Add(row);
        await catalog.SaveChangesAsync();
        return Results.Created($"/books/{row.Id}", row.ToBook());
    }

    private static async Task<IResult> GetBookAsync(int id, Catalog catalog) =>
        await catalog.Books.FindAsync(id) is { } row ? Results.Ok(row.ToBook()) : BookNotFound();

    private static async Task<IResult> GetStockAsync(
        int id, Catalog catalog, WarehouseClient warehouse, CancellationToken cancellation)
    {
        if (!await catalog.Books.AnyAsync(row => row.Id == id, cancellation))
        {
            return BookNotFound();
        }

        return Results.Ok(await warehouse.GetStockAsync(id, cancellation));
    }

    private static IResult BookNotFound() => Results.Problem(title: "Book not found", statusCode: 404);
}
