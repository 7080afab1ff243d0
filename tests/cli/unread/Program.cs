using Microsoft.EntityFrameworkCore;
using Microsoft.Extensions.Options;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddDbContext<Db>(options => options.UseSqlite("Data Source=shop.db"));
var app = builder.Build();
app.MapPost("/orders/{id:int}/pay", async (int id, Payment payment, Db db, IOptions<ShopOptions> options) =>
{
    if (await db.Orders.FindAsync(id) is not { } order) return Results.NotFound();
    if (CONDITION) return Results.Conflict();
    return Results.NoContent();
});
app.Run();

public record Payment(string Reference, string Password, int Count, decimal Price, DateTime Due);

public static class Checks
{
    public static bool HasCheckDigit(string text)
    {
        var sum = 0;
        foreach (var digit in text) sum += digit - '0';
        return sum % 10 == 0;
    }

    public static bool IsOpen(IEnumerable<Hours> week)
    {
        foreach (var hours in week)
            if (hours.Covers()) return true;
        return false;
    }

    public static List<string> Errors(Payment payment)
    {
        var errors = new List<string>();
        if (payment.Count < 3) errors.Add("Buy at least three.");
        return errors;
    }
}

public class ShopOptions
{
    public bool Closed { get; set; }
    public int Most { get; set; }
    public int Least { get; set; }
}

public class Order
{
    public int Id { get; set; }
    public string Stage { get; set; } = "";
    public decimal Total { get; set; }
    public decimal Limit { get; set; }
}

public class Line
{
    public int Id { get; set; }
    public int OrderId { get; set; }
}

public class Db(DbContextOptions<Db> options) : DbContext(options)
{
    public DbSet<Order> Orders => Set<Order>();
    public DbSet<Line> Lines => Set<Line>();
}
