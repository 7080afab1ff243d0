using System.Security.Claims;
using System.Security.Cryptography;
using System.Text;
using Microsoft.AspNetCore.Mvc;
using Microsoft.AspNetCore.Mvc.Filters;
using Microsoft.EntityFrameworkCore;
using Microsoft.Extensions.Options;
using Microsoft.IdentityModel.JsonWebTokens;
using Microsoft.IdentityModel.Tokens;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddDbContext<Store>(options => options.UseSqlite("Data Source=house.db"));
builder.Services.Configure<PartnerOptions>(builder.Configuration.GetSection("Partner"));
builder.Services.AddScoped<PartnerFilter>();
builder.Services.AddControllers();

var app = builder.Build();
app.UseMiddleware<TokenMiddleware>();
app.UseWhen(context => context.Request.Path.StartsWithSegments("/jobs"), branch => branch.UseMiddleware<JobKeyMiddleware>());
app.UseWhen(context => context.Request.Path.StartsWithSegments("/feed"), branch => branch.UseMiddleware<JwtMiddleware>());
app.UseWhen(context => context.Request.Path.StartsWithSegments("/stock"), branch => branch.UseMiddleware<ClientMiddleware>().UseMiddleware<SiteMiddleware>());
app.MapControllers();
app.MapGet("/stock", (ClaimsPrincipal user) => new Note(user.Identity!.Name!));
app.MapGet("/feed", (HttpContext context) => new Note($"{(int)context.Items["UserId"]!}"));
app.MapGet("/jobs/next", () => new Note("next"));
app.MapGet("/jobs/count", () => new Note("count"));
app.MapGet("/hooks", () => new Note("hooks")).AddEndpointFilter(async (context, next) =>
    context.HttpContext.Request.Headers["X-Hook"] == app.Configuration.GetValue<string>("Hooks:Secret")
        ? await next(context)
        : Results.Unauthorized());
app.Run();

public record Note(string Text);

public enum Role { Admin, User, Auditor }

public class Account
{
    public int Id { get; set; }
    public string Email { get; set; } = "";
    public string Token { get; set; } = "";
    public Role Role { get; set; }
    public bool IsActive { get; set; }
}

public class Store(DbContextOptions<Store> options) : DbContext(options)
{
    public DbSet<Account> Accounts => Set<Account>();

    public DbSet<Client> Clients => Set<Client>();
}

public class Client
{
    public int Id { get; set; }
    public string Name { get; set; } = "";
    public string KeyHash { get; set; } = "";
    public bool IsActive { get; set; }
    public DateTime ExpiresAt { get; set; }
}

public class ClientMiddleware(RequestDelegate next)
{
    public async Task Invoke(HttpContext context, Store store)
    {
        var header = context.Request.Headers.Authorization.ToString();
        if (!header.StartsWith("Key "))
        {
            context.Response.StatusCode = 401;
            return;
        }

        var hash = Hash(header["Key ".Length..]);
        var client = await store.Clients.SingleOrDefaultAsync(client => client.KeyHash == hash && client.IsActive && client.ExpiresAt > DateTime.UtcNow);
        if (client is null)
        {
            context.Response.StatusCode = 401;
            return;
        }

        context.User = new ClaimsPrincipal(new ClaimsIdentity([new Claim(ClaimTypes.Name, client.Name)], "Key"));
        await next(context);
    }

    private static string Hash(string key) => Convert.ToHexString(SHA256.HashData(Encoding.UTF8.GetBytes(key))).ToLowerInvariant();
}

public class SiteMiddleware(RequestDelegate next)
{
    public async Task Invoke(HttpContext context)
    {
        if (!context.Request.Headers.ContainsKey("X-Site"))
        {
            context.Response.StatusCode = 400;
            return;
        }

        await next(context);
    }
}

public class TokenMiddleware(RequestDelegate next)
{
    public async Task Invoke(HttpContext context, Store store)
    {
        var token = context.Request.Headers.Authorization.FirstOrDefault();
        if (token != null)
        {
            context.Items["Account"] = await store.Accounts.SingleOrDefaultAsync(account => account.Token == token);
        }

        await next(context);
    }
}

public class JwtMiddleware(RequestDelegate next, IConfiguration configuration)
{
    public async Task InvokeAsync(HttpContext context)
    {
        var token = context.Request.Headers.Authorization.FirstOrDefault()?.Split(' ').Last();
        var key = Encoding.UTF8.GetBytes(configuration["Jwt:Key"]!);
        var result = await new JsonWebTokenHandler().ValidateTokenAsync(token, new TokenValidationParameters
        {
            IssuerSigningKey = new SymmetricSecurityKey(key),
            ValidIssuer = "house",
            ValidateAudience = false,
        });
        if (!result.IsValid)
        {
            context.Response.StatusCode = 401;
            return;
        }

        context.Items["UserId"] = int.Parse(result.ClaimsIdentity.FindFirst("uid")!.Value);
        await next(context);
    }
}

public class JobKeyMiddleware
{
    private readonly RequestDelegate _next;
    private readonly string? _key;

    public JobKeyMiddleware(RequestDelegate next, IConfiguration configuration)
    {
        _next = next;
        _key = configuration.GetSection("Jobs")["Key"];
    }

    public async Task InvokeAsync(HttpContext context)
    {
        if (context.Request.Path == "/jobs/count")
        {
            await _next(context);
            return;
        }

        if (!context.Request.Headers.TryGetValue("X-Job-Key", out var given))
        {
            context.Response.StatusCode = StatusCodes.Status401Unauthorized;
            await context.Response.WriteAsJsonAsync(new { error = "No key." });
            return;
        }

        if (!string.Equals(given, _key, StringComparison.Ordinal))
        {
            context.Response.StatusCode = StatusCodes.Status403Forbidden;
            return;
        }

        await _next(context);
    }
}

public class PartnerOptions
{
    public string[] Keys { get; set; } = [];
}

public class PartnerFilter(IOptions<PartnerOptions> options) : IAuthorizationFilter
{
    public void OnAuthorization(AuthorizationFilterContext context)
    {
        string? key = context.HttpContext.Request.Headers["X-Partner"];
        if (string.IsNullOrEmpty(key) || !options.Value.Keys.Contains(key))
        {
            context.Result = new UnauthorizedResult();
        }
    }
}

public class NeedsAttribute : TypeFilterAttribute
{
    public NeedsAttribute(string type, string value)
        : base(typeof(ClaimFilter)) => Arguments = new object[] { new Claim(type, value) };
}

public class ClaimFilter(ILogger<ClaimFilter> log, Claim needed) : IAuthorizationFilter
{
    public void OnAuthorization(AuthorizationFilterContext context)
    {
        if (!context.HttpContext.User.Claims.Any(claim => claim.Type == needed.Type && claim.Value == needed.Value))
        {
            log.LogInformation("Refused.");
            context.Result = new StatusCodeResult(403);
        }
    }
}

public class AllowAnonymousAttribute : Attribute;

public class AuthorizeAttribute : Attribute, IAuthorizationFilter
{
    private readonly IList<Role> _roles;

    public AuthorizeAttribute(params Role[] roles)
    {
        _roles = roles ?? [];
    }

    public void OnAuthorization(AuthorizationFilterContext context)
    {
        var open = context.ActionDescriptor.EndpointMetadata.OfType<AllowAnonymousAttribute>().Any();
        if (open)
        {
            return;
        }

        var account = (Account?)context.HttpContext.Items["Account"];
        if (account == null || !account.IsActive || (_roles.Any() && !_roles.Contains(account.Role)))
        {
            context.Result = new JsonResult(new { message = "Unauthorized" }) { StatusCode = 401 };
        }
    }
}

[ApiController]
[Authorize]
[Route("accounts")]
public class AccountsController : ControllerBase
{
    [HttpGet("me")]
    public Note Me() => new(((Account)HttpContext.Items["Account"]!).Email);

    [HttpGet("{id:int}")]
    public async Task<ActionResult<Note>> One(int id, Store store)
    {
        var caller = (Account)HttpContext.Items["Account"]!;
        if (id != caller.Id && caller.Role != Role.Admin)
        {
            return StatusCode(403);
        }

        var account = await store.Accounts.FindAsync(id);
        return account is null ? NotFound() : new Note(account.Email);
    }

    [Needs("can", "audit")]
    [HttpGet("log")]
    public Note Log() => new("log");

    [AllowAnonymous]
    [HttpGet("terms")]
    public Note Terms() => new("terms");

    [Authorize(Role.Admin)]
    [HttpGet("all")]
    public Note All() => new("all");

    [Authorize(Role.User, Role.Admin)]
    [HttpGet("orders")]
    public Note Orders() => new("orders");
}

[ApiController]
[Route("partners")]
public class PartnersController : ControllerBase
{
    [ServiceFilter(typeof(PartnerFilter))]
    [HttpGet]
    public Note Prices() => new("prices");
}
