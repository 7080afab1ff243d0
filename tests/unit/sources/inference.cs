// Each route's comment is the schema of what it returns.
var app = WebApplication.Create();

// /time: {seconds!: integer, year!: integer, later!: date-time, day!: date, took!: number}
app.MapGet("/time", (TimeProvider clock, DateTimeOffset since) => new
{
    Seconds = DateTimeOffset.UtcNow.ToUnixTimeSeconds(),
    clock.GetUtcNow().Year,
    Later = since.AddDays(1),
    Day = DateOnly.FromDateTime(since.Date),
    Took = (DateTimeOffset.UtcNow - since).TotalSeconds,
});
// /numbers: {twice!: integer, price!: number, sum!: number, length!: integer, empty!: boolean}
app.MapGet("/numbers", (int count, string name, Shop shop) => new
{
    Twice = count * 2,
    Price = Math.Round(count * 1.5m, 2),
    Sum = shop.Prices.Sum(),
    name.Length,
    Empty = !shop.Prices.Any(),
});
// /nulls: {maybe!: integer?, sure!: integer}
app.MapGet("/nulls", (int count, int? page) => new { Maybe = count > 0 ? count : null, Sure = page ?? 1 });
app.Run();

class Shop { public List<decimal> Prices = []; }
