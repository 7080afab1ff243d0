using System.Net;
using Refit;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddRefitClient<IPartner>();
builder.Services.AddSingleton<Carts>();
var app = builder.Build();
app.Use(async (context, next) =>
{
    try { await next(); }
    catch (ApiException failure) when (failure.StatusCode == HttpStatusCode.NotFound) { context.Response.StatusCode = 410; }
    catch (ApiException) { context.Response.StatusCode = 502; }
    catch (HttpRequestException) { context.Response.StatusCode = 503; }
    catch (TaskCanceledException) { context.Response.StatusCode = 504; }
});
app.MapPost("/carts", (Carts carts) => Results.Created("/carts", carts.Add(new Cart(1))));
app.MapGet("/carts/{id:int}/offer", async (int id, string currency, Carts carts, IPartner partner) =>
{
    if (!carts.TryGet(id, out var cart)) return Answers.Missing;
    var article = await partner.Article(cart.Id);
    if (article is not { Stock: { Sold: false, Count: > 2 } }) return Results.Conflict();
    var rates = await partner.Rates();
    if (rates.StatusCode == HttpStatusCode.NotFound) return Results.UnprocessableEntity();
    if (!rates.Content!.Table.ContainsKey(currency)) return Results.StatusCode(402);
    return Results.Ok(new { article.Grade });
});
app.Run();

public record Cart(int Id);
public record Stock(bool Sold, int Count);
public record Article(string Grade, Stock Stock);
public record Rates(Dictionary<string, decimal> Table);
public static class Answers { public static IResult Missing => Results.NotFound(); }

public interface IPartner
{
    [Get("/articles/{id}")] Task<Article> Article(int id);
    [Get("/rates")] Task<ApiResponse<Rates>> Rates();
}

public class Carts
{
    private readonly Dictionary<int, Cart> _all = [];
    public Cart Add(Cart cart) => _all[cart.Id] = cart;
    public bool TryGet(int id, out Cart cart) => _all.TryGetValue(id, out cart!);
}
