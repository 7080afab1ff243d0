using Microsoft.EntityFrameworkCore;

namespace Rentals;

public enum Stage { Requested, Confirmed, Collected, Returned }

public class Region
{
    public int Id { get; set; }
    public string Name { get; set; } = "";
}

public class Shop
{
    public int Id { get; set; }
    public int RegionId { get; set; }
    public string Slug { get; set; } = "";
    public decimal Till { get; set; }
}

public class Tool
{
    public Guid Id { get; set; }
    public int ShopId { get; set; }
    public string Name { get; set; } = "";
    public int Stock { get; set; }
    public bool Withdrawn { get; set; }
}

public class Rental
{
    public int Id { get; set; }
    public string CustomerId { get; set; } = "";
    public Stage Stage { get; private set; }
    public DateOnly DueOn { get; set; }
    public List<Line> Lines { get; } = [];

    public void Confirm()
    {
        if (Stage != Stage.Requested) throw new RuleException("Only a request can be confirmed.");
        Stage = Stage.Confirmed;
    }

    public void Collect()
    {
        if (Stage is not Stage.Confirmed) throw new RuleException("Confirm it first.");
        Stage = Stage.Collected;
    }

    public void Return()
    {
        if (Stage != Stage.Collected) throw new RuleException("It was never collected.");
        Stage = Stage.Returned;
    }
}

public class Line
{
    public int Id { get; set; }
    public Guid ToolId { get; set; }
    public int Quantity { get; set; }
}

public class Invitation
{
    public int Id { get; set; }
    public string Token { get; set; } = "";
    public DateTime ExpiresAt { get; set; }
}

public class RuleException(string message) : Exception(message);

public class RentalsDb(DbContextOptions<RentalsDb> options) : DbContext(options)
{
    public DbSet<Region> Regions => Set<Region>();
    public DbSet<Shop> Shops => Set<Shop>();
    public DbSet<Tool> Tools => Set<Tool>();
    public DbSet<Rental> Rentals => Set<Rental>();
    public DbSet<Invitation> Invitations => Set<Invitation>();
    public DbSet<Member> Members => Set<Member>();
    public DbSet<Licence> Licences => Set<Licence>();
    public DbSet<Workshop> Workshops => Set<Workshop>();
    public DbSet<Booking> Bookings => Set<Booking>();
    public DbSet<ClubModel> Clubs => Set<ClubModel>();
    public DbSet<Charter> Charters => Set<Charter>();
    public DbSet<Badge> Badges => Set<Badge>();

    protected override void OnModelCreating(ModelBuilder model) => model.Entity<Badge>().HasIndex(b => b.Label).IsUnique();
}
