var app = WebApplication.CreateBuilder(args).Build();
app.MapGet("/a", (ClaimsPrincipal user) => Guid.Parse(user.FindFirstValue("sub"))).RequireAuthorization();
app.Run();

public class User
{
    public long Id { get; set; }
    public Guid UserIdentifier { get; set; }
}

public class Db : DbContext
{
    public DbSet<User> Users { get; set; }
}
