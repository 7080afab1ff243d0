var app = WebApplication.CreateBuilder(args).Build();
app.MapPost("/a", (ClaimsPrincipal user, Db db) => db.Add(new Shift { NurseId = Guid.Parse(user.FindFirstValue("sub")) })).RequireAuthorization();
app.Run();

public class Nurse
{
    public Guid Id { get; set; }
}

public class Shift
{
    public int Id { get; set; }
    public Guid NurseId { get; set; }
}

public class Db : DbContext
{
    public DbSet<Shift> Shifts { get; set; }
    public DbSet<Nurse> Nurses { get; set; }
}
