var builder = WebApplication.CreateBuilder(args);
builder.Services.AddAuthentication().AddJwtBearer();
builder.Services.AddDbContext<Db>();
var app = builder.Build();
app.MapPost("/confirm", (string password, Db db) => BCrypt.Net.BCrypt.Verify(password, db.Users.First().PasswordHash)).RequireAuthorization();
app.MapGet("/archive", (ClaimsPrincipal user) =>
{
    if (!user.HasScope("archive"))
    {
        return Results.Forbid();
    }

    return Results.Ok();
}).RequireAuthorization();
app.MapGet("/desk", (ClaimsPrincipal user) => user.HasClaim("desk", "front") ? Results.Ok() : Results.Forbid()).RequireAuthorization();
app.Run();

public class Db : Microsoft.EntityFrameworkCore.DbContext
{
    public DbSet<User> Users { get; set; }
}

public class User
{
    public int Id { get; set; }
    public string PasswordHash { get; set; }
}
