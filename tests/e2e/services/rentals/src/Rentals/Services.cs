using System.ComponentModel.DataAnnotations;
using System.Linq.Expressions;
using Microsoft.EntityFrameworkCore;

namespace Rentals;

public record NewShop(int RegionId, string Slug);
public record NewTool(string Name, int Stock);
public record NewLine(Guid ToolId, int Quantity);
public record NewRental(List<NewLine> Lines, DateOnly DueOn);
public record Move(int FromShopId, int ToShopId);
public record Payout([property: Range(5, 500)] decimal Amount);
public record Acceptance(string Token);
public record Envelope<T>(T Data);
public record RentalView(int Id, Stage Stage, DateOnly DueOn);
public record Cover(bool Insurable, decimal Premium);

public enum Removal { Done, Unknown, InUse }

public class Reply
{
    public bool Success { get; set; } = true;
    public string? Name { get; set; }
}

public class Shops(RentalsDb db)
{
    public async Task<Reply> DescribeAsync(int regionId)
    {
        var reply = new Reply();
        var region = await FirstAsync<Region>(r => r.Id == regionId);
        if (region is null) reply.Success = false;
        else reply.Name = region.Name;
        return reply;
    }
    public async Task<Removal> RemoveAsync(string slug)
    {
        var shop = await db.Shops.SingleOrDefaultAsync(s => s.Slug == slug);
        if (shop is null) return Removal.Unknown;
        if (await db.Tools.CountAsync(t => t.ShopId == shop.Id) > 0) return Removal.InUse;
        db.Shops.Remove(shop);
        await db.SaveChangesAsync();
        return Removal.Done;
    }

    public async Task<(Shop? Shop, string? Error)> OpenAsync(NewShop request)
    {
        if (await db.Shops.AnyAsync(s => s.Slug == request.Slug)) return (null, "The slug is taken.");
        var shop = new Shop { RegionId = request.RegionId, Slug = request.Slug };
        db.Shops.Add(shop);
        await db.SaveChangesAsync();
        return (shop, null);
    }

    private Task<T?> FirstAsync<T>(Expression<Func<T, bool>>? filter)
        where T : class
    {
        IQueryable<T> query = db.Set<T>();
        if (filter != null) query = query.Where(filter);
        return query.FirstOrDefaultAsync();
    }
}

public class Insurer(HttpClient http)
{
    public async Task<Cover> CoverAsync(Guid toolId) => (await http.GetFromJsonAsync<Cover>($"/covers/{toolId}"))!;
}
