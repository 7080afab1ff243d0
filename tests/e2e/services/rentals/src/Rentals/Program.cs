using System.Security.Claims;
using Microsoft.EntityFrameworkCore;
using Rentals;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddDbContext<RentalsDb>(options => options.UseSqlite(builder.Configuration.GetConnectionString("Rentals")));
builder.Services.AddHttpClient<Insurer>(client => client.BaseAddress = new Uri(builder.Configuration["Insurer"]!));
builder.Services.AddScoped<Shops>();
builder.Services.AddAuthentication().AddJwtBearer();
builder.Services.AddAuthorization();
builder.Services.AddSingleton<Microsoft.AspNetCore.Authorization.IAuthorizationHandler, FounderRule>();

var app = builder.Build();
app.Use(async (context, next) =>
{
    try
    {
        await next(context);
    }
    catch (RuleException broken)
    {
        context.Response.StatusCode = StatusCodes.Status409Conflict;
        await context.Response.WriteAsJsonAsync(new { error = broken.Message });
    }
    catch (DbUpdateException)
    {
        await Results.Problem(statusCode: StatusCodes.Status409Conflict).ExecuteAsync(context);
    }
    catch (ClosedException closed)
    {
        context.Response.StatusCode = StatusCodes.Status410Gone;
        await context.Response.WriteAsync(closed.Message);
    }
});

app.MapPost("/shops", async (NewShop request, RentalsDb db, Shops shops) =>
{
    if (await db.Regions.FindAsync(request.RegionId) is null) return Results.UnprocessableEntity();
    var (shop, error) = await shops.OpenAsync(request);
    return error is not null ? Results.Conflict() : Results.Ok(new Envelope<Shop>(shop!));
});
app.MapDelete("/shops/{slug}", async (string slug, Shops shops) => await shops.RemoveAsync(slug) switch
{
    Removal.Unknown => Results.NotFound(),
    Removal.InUse => Results.Conflict(),
    _ => Results.NoContent(),
});
app.MapPost("/shops/{shopId:int}/tools", async (int shopId, NewTool request, RentalsDb db) =>
{
    if (request.Name.Length > 40) return Results.BadRequest();
    var tool = new Tool { ShopId = shopId, Name = request.Name, Stock = request.Stock };
    db.Tools.Add(tool);
    await db.SaveChangesAsync();
    return Results.Ok(tool.Id);
});
app.MapPost("/shops/{id:int}/payouts", async (int id, Payout payout, RentalsDb db) =>
{
    if (await db.Shops.FindAsync(id) is not { } shop) return Results.NotFound();
    return payout.Amount > shop.Till ? Results.UnprocessableEntity() : Results.Accepted();
});
app.MapPost("/manuals", (IFormFile file) =>
    file.Length > 2 * 1024 ? Results.StatusCode(StatusCodes.Status413PayloadTooLarge) : Results.NoContent()).DisableAntiforgery();
app.MapGet("/regions/{id:int}", async (int id, Shops shops) =>
{
    var reply = await shops.DescribeAsync(id);
    if (!reply.Success) return Results.Json(reply, statusCode: StatusCodes.Status410Gone);
    return Results.Ok(reply);
});
app.MapPost("/moves", async (Move move, RentalsDb db) =>
{
    if (move.FromShopId == move.ToShopId) return Results.UnprocessableEntity();
    if (!await db.Shops.AnyAsync(s => s.Id == move.FromShopId) || !await db.Shops.AnyAsync(s => s.Id == move.ToShopId))
        return Results.NotFound();
    await db.Tools.Where(t => t.ShopId == move.FromShopId).ExecuteUpdateAsync(set => set.SetProperty(t => t.ShopId, move.ToShopId));
    return Results.NoContent();
});
app.MapGet("/tools/{id:guid}/cover", async (Guid id, RentalsDb db, Insurer insurer) =>
{
    if (await db.Tools.FindAsync(id) is not { } tool) return Results.NotFound();
    if (tool.Withdrawn) return Results.StatusCode(StatusCodes.Status410Gone);
    var cover = await insurer.CoverAsync(id);
    return cover.Insurable ? Results.Ok(cover) : Results.UnprocessableEntity();
});
app.MapPost("/invitations/accept", async (Acceptance request, RentalsDb db) =>
    await db.Invitations.AnyAsync(i => i.Token == request.Token && i.ExpiresAt > DateTime.UtcNow)
        ? Results.NoContent()
        : Results.NotFound());

var rentals = app.MapGroup("/rentals").RequireAuthorization();
rentals.MapPost("", async (NewRental request, ClaimsPrincipal user, RentalsDb db) =>
{
    if (request.Lines.Count == 0) return Results.BadRequest();
    var rental = new Rental { CustomerId = user.FindFirstValue(ClaimTypes.NameIdentifier)!, DueOn = request.DueOn };
    foreach (var line in request.Lines)
    {
        var tool = await db.Tools.FindAsync(line.ToolId);
        if (tool is null) return Results.NotFound();
        if (line.Quantity > tool.Stock) return Results.UnprocessableEntity();
        rental.Lines.Add(new Line { ToolId = tool.Id, Quantity = line.Quantity });
    }

    db.Rentals.Add(rental);
    await db.SaveChangesAsync();
    return Results.Created($"/rentals/{rental.Id}", null);
});
rentals.MapGet("/{id:int}", async (int id, ClaimsPrincipal user, RentalsDb db) =>
{
    if (await db.Rentals.FindAsync(id) is not { } rental) return Results.NotFound();
    if (rental.CustomerId != user.FindFirstValue(ClaimTypes.NameIdentifier)) return Results.Forbid();
    if (rental.DueOn < DateOnly.FromDateTime(DateTime.UtcNow)) return Results.StatusCode(StatusCodes.Status402PaymentRequired);
    return Results.Ok(new RentalView(rental.Id, rental.Stage, rental.DueOn));
});
rentals.MapPost("/{id:int}/confirm", (int id, RentalsDb db) => Advance(db, id, rental => rental.Confirm()));
rentals.MapPost("/{id:int}/collect", (int id, RentalsDb db) => Advance(db, id, rental => rental.Collect()));
rentals.MapPost("/{id:int}/return", (int id, RentalsDb db) => Advance(db, id, rental => rental.Return()));
app.MapWorkshops();
app.MapClubs();
app.Run();

static async Task<IResult> Advance(RentalsDb db, int id, Action<Rental> change)
{
    if (await db.Rentals.FindAsync(id) is not { } rental) return Results.NotFound();
    change(rental);
    await db.SaveChangesAsync();
    return Results.NoContent();
}
