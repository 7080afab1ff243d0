using Marten;
using Marten.Schema;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddMarten(o => o.Connection(builder.Configuration.GetConnectionString("Database")!)).UseLightweightSessions().InitializeWith<Seed>();
var app = builder.Build();
app.MapGet("/products", (IQuerySession s) => s.Query<Product>().OrderBy(p => p.Name).ToListAsync());
app.MapGet("/products/{id:guid}", async (Guid id, IQuerySession s) => await s.LoadAsync<Product>(id) is { } p ? Results.Ok(p) : Results.NotFound());
app.MapPost("/products", async (NewProduct r, IDocumentSession s) =>
{
    if (r.Price <= 0) return Results.BadRequest();
    if (await s.Query<Product>().AnyAsync(p => p.Name == r.Name)) return Results.Conflict();
    var p = new Product { Name = r.Name, Price = r.Price };
    s.Store(p);
    await s.SaveChangesAsync();
    return Results.Created($"/products/{p.Id}", p);
});
app.MapDelete("/products/{id:guid}", async (Guid id, IDocumentSession s) =>
{
    if (await s.LoadAsync<Product>(id) is null) return Results.NotFound();
    s.Delete<Product>(id);
    await s.SaveChangesAsync();
    return Results.NoContent();
});
app.MapPost("/carts", async (IDocumentSession s) => { var id = s.Events.StartStream(new CartOpened(DateTime.UtcNow)).Id; await s.SaveChangesAsync(); return Results.Created($"/carts/{id}", new { id }); });
app.MapGet("/carts/{id:guid}", async (Guid id, IQuerySession s) => await s.Events.FetchStreamStateAsync(id) is { } state ? Results.Ok(new { state.Id, state.Version }) : Results.NotFound());
app.Run();
public class Product { public Guid Id { get; set; } public string Name { get; set; } = ""; public decimal Price { get; set; } }
public record NewProduct(string Name, decimal Price);
public record CartOpened(DateTime At);
public class Seed : IInitialData { public async Task Populate(IDocumentStore store, CancellationToken ct) { await using var s = store.LightweightSession(); s.Store(new Product { Name = "Seeded", Price = 1 }); await s.SaveChangesAsync(ct); } }
