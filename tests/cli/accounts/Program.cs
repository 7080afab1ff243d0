using System.Security.Claims;
using Microsoft.AspNetCore.Authentication;
using Microsoft.AspNetCore.Authorization;
using Microsoft.AspNetCore.Identity;
using Microsoft.AspNetCore.Identity.EntityFrameworkCore;
using Microsoft.AspNetCore.Mvc;
using Microsoft.EntityFrameworkCore;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddDbContext<Db>(options => options.UseSqlite("Data Source=accounts.db"));
builder.Services.AddIdentityCore<Account>().AddRoles<IdentityRole>().AddEntityFrameworkStores<Db>();
builder.Services.AddAuthentication().AddJwtBearer();
builder.Services.AddAuthorization();
builder.Services.AddControllers();
builder.Services.AddScoped<IIdentityService, IdentityService>();
var app = builder.Build();
app.MapPost("/accounts", async (Credentials request, UserManager<Account> users) =>
{
    await users.CreateAsync(new Account { UserName = request.UserName }, request.Password);
    return Results.NoContent();
});
app.MapPost("/sessions", async (Credentials request, IIdentityService identity) =>
{
    var result = await identity.GetSessionAsync(request.UserName, request.Password);
    return result.Succeeded ? Results.NoContent() : Results.Conflict();
});
app.MapPost("/tokens", async (Credentials request, IIdentityService identity) =>
    await identity.GetIdAsync(request.UserName) is null ? Results.Conflict() : Results.NoContent());
app.MapPost("/purges", async (ClaimsPrincipal caller, IIdentityService identity) =>
    await identity.IsAdminAsync(caller.FindFirstValue(ClaimTypes.NameIdentifier)!) ? Results.NoContent() : Results.Conflict()).RequireAuthorization();
app.MapPost("/resets", (Reset request) => Results.NoContent());
app.MapPost("/passwords", async (Change request, ClaimsPrincipal caller, UserManager<Account> users) =>
{
    await users.ChangePasswordAsync((await users.GetUserAsync(caller))!, request.Password, request.PasswordNew);
    return Results.NoContent();
}).RequireAuthorization();
app.MapDelete("/users/{userId}/folders/{folderId}/files/{id}", async (string userId, int folderId, int id, ClaimsPrincipal caller, Db db) =>
{
    if (userId != caller.FindFirstValue(ClaimTypes.NameIdentifier)) return Results.Conflict();
    return await db.Papers.FindAsync(id) is null ? Results.NotFound() : Results.NoContent();
}).RequireAuthorization();
app.MapGet("/badges/{id}", (Guid id) => new BadgeRules().Validate(new Badge(id)).IsValid ? Results.NoContent() : Results.UnprocessableEntity());
app.MapPut("/papers/{id}/star", async (int id, Db db) => await db.Papers.FindAsync(id) is null ? Results.NotFound() : Results.NoContent());
app.MapDelete("/papers/{id}/star", async (int id, Db db) => await db.Papers.FindAsync(id) is null ? Results.NotFound() : Results.NoContent());
app.MapDelete("/papers/{id}", async (int id, Db db, ClaimsPrincipal caller, IAuthorizationService policies) =>
{
    if (await db.Papers.FindAsync(id) is not { } paper) return Results.NotFound();
    var verdict = policies.AuthorizeAsync(caller, paper, "Owner").Result;
    return verdict.Succeeded ? Results.NoContent() : Results.Conflict();
}).RequireAuthorization();
app.MapControllers();
app.Run();

[ApiController]
public class ProvidersController : ControllerBase
{
    [HttpGet("providers/{provider}")]
    public IActionResult SignIn(string provider) => Challenge(new AuthenticationProperties(), provider);

    [HttpGet("providers")]
    public string[] All() => [];
}

public record Credentials(string UserName, string Password);

public record Reset(string ResetToken);

public record Change(string Password, string PasswordNew);

public class ChangeRules : FluentValidation.AbstractValidator<Change>
{
    public ChangeRules() => RuleFor(change => change.PasswordNew).NotEqual(change => change.Password);
}

public record Badge(Guid Id);

public class BadgeRules : FluentValidation.AbstractValidator<Badge>
{
    public BadgeRules() => RuleFor(badge => badge.Id).NotEmpty();
}

public class Folder
{
    public int Id { get; set; }
}

public class Paper
{
    public int Id { get; set; }
}

public record Result(bool Succeeded);

public interface IIdentityService
{
    Task<Result> GetSessionAsync(string name, string password);
    Task<string?> GetIdAsync(string name);
    Task<bool> IsAdminAsync(string id);
}

public class IdentityService(UserManager<Account> users) : IIdentityService
{
    public async Task<Result> GetSessionAsync(string name, string password)
    {
        var user = await users.FindByNameAsync(name);
        return user != null && await users.CheckPasswordAsync(user, password) ? new Result(true) : new Result(false);
    }

    public async Task<string?> GetIdAsync(string name) => (await users.FindByNameAsync(name))?.Id;

    public async Task<bool> IsAdminAsync(string id) => await users.IsInRoleAsync((await users.FindByIdAsync(id))!, "Admin");
}

public class Account : IdentityUser;

public class Db(DbContextOptions<Db> options) : IdentityDbContext<Account>(options)
{
    public DbSet<Folder> Folders => Set<Folder>();
    public DbSet<Paper> Papers => Set<Paper>();
}
