using Microsoft.AspNetCore.Mvc;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddAuthentication().AddBearerToken();
builder.Services.AddAuthorization();
var app = builder.Build();
var items = new Dictionary<int, Item> { [1] = new(1, "tea") };
var tea = new Item(1, "tea");

app.MapDelete("/items/{id}", (int id) => items.Remove(id) ? Results.NoContent() : Results.NotFound());
app.MapGet("/items/{id}", (int id) => items.TryGetValue(id, out var item) ? Results.Ok(item) : Results.Problem(statusCode: 404));
app.MapMethods("/items/{id}", ["HEAD"], (int id) => items.ContainsKey(id) ? Results.Ok() : Results.Problem(statusCode: 404));
app.MapGet("/items", ([FromQuery(Name = "ids[]")] int[] ids, string q) => ids is [1, 2] && q == "a&b" ? Results.Ok(tea) : Results.StatusCode(418));
app.MapPost("/items", (Item item, string q) => items[item.Id] = item);
app.MapMethods("/items", ["QUERY"], () => tea);
app.MapGet("/cookie", (HttpRequest request) => request.Cookies["s"] == "x" ? Results.Ok(tea) : Results.StatusCode(418));
app.MapPost("/once/{id}", (int id, HttpRequest request) => $"{request.Query["id"]} {request.Headers["X-List"]}".Equals("6 b,a,b") && items.TryAdd(id, tea) ? Results.NoContent() : Results.StatusCode(418));
app.MapPost("/upload", (IFormFile sheet) => Results.NoContent()).DisableAntiforgery();
app.MapPost("/ping", () => Results.NoContent());
app.MapGet("/old", () => Results.Redirect("/any"));
app.MapGet("/any", () => tea);
app.MapGet("/mine", () => tea).RequireAuthorization();
app.MapGet("/hours", () => new Hours(new TimeOnly(9, 0), TimeSpan.FromSeconds(90), new Uri("/any", UriKind.Relative), new DateTime(2020, 1, 2)));
app.Run();

public record Item(int Id, string Name);

public record Hours(TimeOnly Opens, TimeSpan Lasts, Uri Link, DateTime Since);
