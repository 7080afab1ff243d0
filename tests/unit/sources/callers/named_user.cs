var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.MapGet("/a", () => 1);
app.Run();

class Db : DbContext { public DbSet<User> Users { get; set; } }
class User
{
    public string Username { get; set; }
    public bool IsActive => true;
}
