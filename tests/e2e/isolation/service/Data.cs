using System.Text.Json;
using Microsoft.EntityFrameworkCore;
using Microsoft.EntityFrameworkCore.Diagnostics;

namespace Yard;

public readonly record struct BoatId(Guid Value);

public enum Rig { Sloop, GaffCutter }

public record Email
{
    public Email(string text) => Text = text.Contains('@') ? text : throw new ArgumentException(text);

    public string Text { get; }
}

public record Size(decimal Length, decimal Beam);

public class Details
{
    public string Colour { get; set; } = "";
}

public class Berth
{
    public int Id { get; set; }
    public required string Name { get; set; }
}

public class Owner
{
    public required Email Email { get; set; }
}

public class Repair
{
    public required string Part { get; set; }
}

public class Boat
{
    private Boat() { }

    public BoatId Id { get; private set; }
    public string Name { get; private set; } = null!;
    public Rig Rig { get; private set; }
    public decimal Fee { get; private set; }
    public DateTimeOffset Arrived { get; private set; }
    public DateTime Created { get; private set; }
    public Guid Ticket { get; private set; }
    public uint Version { get; private set; }
    public string? Stamp { get; set; }
    public Berth Berth { get; private set; } = null!;
    public Owner Owner { get; private set; } = null!;
    public Size Size { get; private set; } = null!;
    public Details Details { get; private set; } = null!;
    public JsonDocument Papers { get; private set; } = null!;
    public JsonElement Survey { get; private set; }
    public List<string> Tags { get; private set; } = null!;
    public List<Repair> Repairs { get; } = [new() { Part = "Mast" }];
}

public class Stamper : SaveChangesInterceptor
{
    public override ValueTask<InterceptionResult<int>> SavingChangesAsync(
        DbContextEventData data, InterceptionResult<int> result, CancellationToken token = default)
    {
        data.Context!.ChangeTracker.Entries<Boat>().ToList().ForEach(boat => boat.Entity.Stamp = "stamped");
        return new(result);
    }
}

public class YardDb(DbContextOptions<YardDb> options) : DbContext(options)
{
    protected override void OnModelCreating(ModelBuilder model)
    {
        model.HasDefaultSchema("yard");
        NpgsqlPropertyBuilderExtensions.UseHiLo(model.Entity<Berth>().Property(berth => berth.Id), "berths");
        model.Entity<Berth>().HasData(new Berth { Id = 500, Name = "Modelled" });
        var boats = model.Entity<Boat>();
        boats.ToTable(table =>
        {
            table.HasCheckConstraint("fee", "\"Fee\" >= 0::numeric");
            table.HasCheckConstraint("name", "\"Name\" ~ '^.'");
        });
        boats.Property(boat => boat.Id).HasConversion(id => id.Value, value => new BoatId(value));
        boats.Property(boat => boat.Name).HasMaxLength(6);
        boats.HasIndex(boat => boat.Name).IsUnique().HasFilter("\"Fee\" > 0");
        boats.Property(boat => boat.Rig).HasConversion<string>();
        boats.Property(boat => boat.Fee).HasColumnType("numeric(8,2)");
        boats.Property(boat => boat.Created).HasDefaultValueSql("now()");
        boats.Property(boat => boat.Ticket).HasDefaultValueSql("gen_random_uuid()");
        boats.Property(boat => boat.Version).IsRowVersion();
        boats.OwnsOne(boat => boat.Details).ToJson();
        boats.OwnsOne(boat => boat.Owner).Property(owner => owner.Email).HasConversion(email => email.Text, text => new Email(text));
        boats.OwnsMany(boat => boat.Repairs);
        boats.ComplexProperty(boat => boat.Size);
    }
}

public class Entry
{
    public long Id { get; set; }
    public required string Account { get; set; }
    public int Debit { get; set; }
    public int Credit { get; set; }
    public int Balance { get; set; }
    public DateTime Booked { get; set; }
    public byte[] Version { get; set; } = null!;
}

public class Page
{
    public int Year { get; set; }
    public int Number { get; set; }
}

public sealed class LedgerDb : DbContext
{
    // It also runs where a test adds a row.
    public LedgerDb() => File.AppendAllText("/developer/opened.txt", "Ledger");

    public Task PrepareAsync() => Database.ExecuteSqlRawAsync("ALTER DATABASE CURRENT SET ALLOW_SNAPSHOT_ISOLATION ON");

    protected override void OnConfiguring(DbContextOptionsBuilder options) =>
        options.UseSqlServer("Server=127.0.0.1,55432;Database=ledger", server => server.EnableRetryOnFailure());

    protected override void OnModelCreating(ModelBuilder model)
    {
        model.HasSequence<long>("numbers");
        var pages = model.Entity<Page>();
        pages.HasKey(page => new { page.Year, page.Number });
        pages.Property(page => page.Number).ValueGeneratedOnAdd();
        var entries = model.Entity<Entry>().ToTable("Boat", "ledger");
        entries.Property(entry => entry.Id).HasDefaultValueSql("NEXT VALUE FOR numbers");
        entries.Property(entry => entry.Account).HasColumnType("nvarchar(max)").UseCollation("Latin1_General_CI_AS");
        entries.HasIndex(entry => entry.Account).IsUnique();
        entries.Property(entry => entry.Balance).HasComputedColumnSql("[Credit] - [Debit]");
        entries.Property(entry => entry.Booked).HasDefaultValueSql("SYSUTCDATETIME()");
        entries.Property(entry => entry.Version).IsRowVersion();
    }
}
