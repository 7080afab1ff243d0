using System.Reflection;
using System.Security.Claims;
using MediatR;
using Microsoft.AspNetCore.Identity;
using Microsoft.AspNetCore.Identity.EntityFrameworkCore;
using Microsoft.EntityFrameworkCore;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddDbContext<Store>(options => options.UseSqlite("Data Source=cookies.db"));
builder.Services.AddIdentity<Reader, IdentityRole<int>>().AddEntityFrameworkStores<Store>().AddApiEndpoints();
builder.Services.ConfigureApplicationCookie(options => options.Events.OnRedirectToAccessDenied = context =>
{
    context.Response.StatusCode = StatusCodes.Status403Forbidden;
    return Task.CompletedTask;
});
builder.Services.AddAuthorization();
builder.Services.AddMediatR(config => config.RegisterServicesFromAssemblyContaining<Purge>().AddOpenBehavior(typeof(RoleBehaviour<,>)));

var app = builder.Build();
app.MapGroup("/account").MapIdentityApi<Reader>();
var own = app.MapGroup("/").RequireAuthorization();
own.MapGet("/me", async (ClaimsPrincipal user, UserManager<Reader> users) => new Note((await users.GetUserAsync(user))!.Nickname));
own.MapGet("/by-name", async (ClaimsPrincipal user, UserManager<Reader> users) =>
    Results.Ok(new Note((await users.FindByNameAsync(user.Identity!.Name!))!.Nickname)));
own.MapGet("/by-email", async (ClaimsPrincipal user, UserManager<Reader> users) =>
    new Note((await users.FindByEmailAsync(user.FindFirstValue(ClaimTypes.Email)!))!.Nickname));
own.MapGet("/branch", async (ClaimsPrincipal user, Store store) =>
{
    var branch = Guid.Parse(user.FindFirstValue("branch_id")!);
    var reader = await store.Users.Include(each => each.Branch).SingleAsync(each => each.BranchId == branch);
    return new Note(reader.Branch!.Town);
});
own.MapGet("/text", () => "text");
own.MapGet("/staff", () => new Note("staff")).RequireAuthorization(policy => policy.RequireRole("Staff"));
own.MapGet("/purge", async (ISender sender) =>
    await sender.Send(new Purge()) is { } note ? Results.Ok(note) : Results.StatusCode(403));
app.Run();

public record Note(string Text);

public class Reader : IdentityUser<int>
{
    public string Nickname { get; set; } = "reader";
    public Guid? BranchId { get; set; }
    public Branch? Branch { get; set; }
}

public class Branch
{
    public Guid Id { get; set; }
    public required string Town { get; set; }
}

public class Store(DbContextOptions<Store> options) : IdentityDbContext<Reader, IdentityRole<int>, int>(options)
{
    public DbSet<Branch> Branches => Set<Branch>();
}

public class AuthorizeAttribute : Attribute
{
    public string Roles { get; set; } = "";
}

[Authorize(Roles = "Librarian")]
public record Purge : IRequest<Note?>;

public class PurgeHandler : IRequestHandler<Purge, Note?>
{
    public Task<Note?> Handle(Purge request, CancellationToken cancellationToken) => Task.FromResult<Note?>(new("purged"));
}

// The role is looked up in the store, not in the claims.
public class RoleBehaviour<TRequest, TResponse>(IHttpContextAccessor accessor, UserManager<Reader> users)
    : IPipelineBehavior<TRequest, TResponse>
    where TRequest : notnull
{
    public async Task<TResponse> Handle(TRequest request, RequestHandlerDelegate<TResponse> next, CancellationToken cancellationToken)
    {
        var rule = request.GetType().GetCustomAttribute<AuthorizeAttribute>()!;
        var user = await users.GetUserAsync(accessor.HttpContext!.User);
        return await users.IsInRoleAsync(user!, rule.Roles) ? await next(cancellationToken) : default!;
    }
}
