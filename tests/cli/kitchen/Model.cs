using Microsoft.AspNetCore.Identity;
using Microsoft.AspNetCore.Identity.EntityFrameworkCore;
using Microsoft.EntityFrameworkCore;

public enum Stage { Draft, Tested, Served, Dropped }
public enum Rank { Guest, Cook, Chef }
public class Account : IdentityUser;
public class KitchenOptions { public int MostPortions { get; set; } public string[] Extensions { get; set; } = []; }

public class Dish
{
    public int Id { get; set; }
    public string Name { get; set; } = "";
    public string? Source { get; set; }
    public Stage Stage { get; set; }
    public byte[]? Photo { get; set; }
    public byte[] Version { get; set; } = [];
    public List<Step> Steps { get; } = [];
}

public class Step { public int Id { get; set; } public string Text { get; set; } = ""; public bool Checked { get; set; } }
public class Menu { public int Id { get; set; } public List<Dish> Dishes { get; } = []; public List<Seat> Seats { get; set; } = []; public List<Course> Courses { get; set; } = []; }
public class Seat { public int Id { get; set; } public int MenuId { get; set; } public string UserId { get; set; } = ""; public Rank Rank { get; set; } }
public class Course { public int Id { get; set; } }
public class Club { public int Id { get; set; } public List<Account> Members { get; } = []; }

public record NewStep(string Text);
public record NewDish(string Name, string? Source, List<NewStep>? Steps);
public record Move(Stage Stage);
public record Verdict(bool Keep);
public record Order(int Portions);
public record Picks(int[] DishIds);
public record Renaming(string Name, string Version);
public record Joining(string Email, string Secret);
public record Renewal(string Current, string Next);

public class Db(DbContextOptions<Db> options) : IdentityDbContext<Account>(options)
{
    public DbSet<Menu> Menus => Set<Menu>();
    public DbSet<Club> Clubs => Set<Club>();

    protected override void OnModelCreating(ModelBuilder model)
    {
        base.OnModelCreating(model);
        model.Entity<Dish>();
    }
}

public static class Stages
{
    public static readonly Dictionary<Stage, Stage[]> Next = new() { [Stage.Draft] = [Stage.Tested], [Stage.Tested] = [Stage.Draft, Stage.Served] };

    public static bool MayReturn(Stage from, Stage to) => (from, to) switch { (Stage.Dropped, Stage.Draft) => true, _ => false };
}

public interface IActor { string Key { get; } }
public class Actor(IHttpContextAccessor http) : IActor { public string Key => http.HttpContext!.User.FindFirst("sub")!.Value; }

public class Tasting(Db db)
{
    public (int Status, string? Error) Taste(int id)
    {
        var dish = db.Set<Dish>().Find(id);
        if (dish is null) return (404, "No such dish.");
        if (dish.Steps is []) return (422, "Nothing to taste.");
        return (204, null);
    }
}

public record TooMany(int Portions, Dish Dish) { public bool IsBroken() => Portions > 10 * Dish.Steps.Count; }
