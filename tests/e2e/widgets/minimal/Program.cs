using Widgets;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddSingleton<Shelf>();
builder.Services.AddAuthentication().AddBearerToken();
builder.Services.AddAuthorization();
builder.Services.AddHttpClient<PriceClient>(client => client.BaseAddress = new Uri(builder.Configuration["Prices"]!));

var app = builder.Build();
app.MapGet("/motto", () => Results.Text("Widgets for all", "text/plain"));
app.MapGet("/audit", () => Results.Ok(new Summary(0))).RequireAuthorization();

var widgets = app.MapGroup("/widgets");
widgets.MapGet("", (Shelf shelf) => Results.Ok(shelf.All()));
widgets.MapGet("/summary", (Shelf shelf) => Results.Ok(new Summary(shelf.All().Count)));
widgets.MapGet("/{id:int}", (int id, Shelf shelf) =>
    shelf.Find(id) is { } widget ? Results.Ok(widget) : Results.Problem(title: "No such widget", statusCode: 404));
widgets.MapGet("/{id:int}/price", async (int id, PriceClient prices) => Results.Ok(await prices.GetAsync(id)));
widgets.MapDelete("/{id:int}", (int id, Shelf shelf) => shelf.Remove(id) ? Results.NoContent() : Results.NotFound());
widgets.MapPost("", (NewWidget request, Shelf shelf) =>
{
    if (string.IsNullOrEmpty(request.Name))
    {
        return Results.Problem(title: "A widget needs a name", statusCode: 400);
    }

    var widget = shelf.Add(request);
    return Results.Created($"/widgets/{widget.Id}", widget);
});
app.Run();
