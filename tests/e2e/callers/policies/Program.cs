using System.Security.Claims;
using Microsoft.AspNetCore.Authentication.JwtBearer;
using Microsoft.AspNetCore.Authorization;
using Microsoft.Extensions.Options;
using Microsoft.IdentityModel.JsonWebTokens;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddAuthentication().AddJwtBearer(options =>
{
    options.Authority = "https://login.example.com";
    options.Events = new JwtBearerEvents
    {
        OnChallenge = context =>
        {
            context.HandleResponse();
            context.Response.StatusCode = 401;
            return context.Response.WriteAsJsonAsync(new { error = "Sign in." });
        },
    };
});
var reportScope = "reports:" + Environment.MachineName;
builder.Services.AddAuthorization(options =>
{
    options.FallbackPolicy = new AuthorizationPolicyBuilder().RequireAuthenticatedUser().Build();
    options.AddPolicy("member", policy => policy.RequireAuthenticatedUser());
    options.AddPolicy("writer", policy => policy.RequireRole(Roles.Editor).RequireClaim("scope", "write", "all"));
    options.AddPolicy("tenant", policy => policy.RequireClaim("tenant"));
    options.AddPolicy("trusted", policy => policy.RequireAssertion(context =>
        context.User.HasClaim(claim => claim is { Type: "trusted", Value: "true" }) || context.User.IsInRole(Roles.Admin)));
    options.AddPolicy("senior", policy => policy.AddRequirements(new LevelRequirement(3)));
    options.AddPolicy("on-duty", policy => policy.Requirements.Add(new RosterRequirement("night")));
    options.AddPolicy("reports", policy => policy.RequireClaim("scope", reportScope));
    options.AddScopePolicy("reader", "read");
    foreach (var area in new[] { "stock", "sales" })
    {
        options.AddPolicy(area, policy => policy.RequireClaim("area", area));
    }
});
builder.Services.AddSingleton<IAuthorizationPolicyProvider, PermissionPolicies>();
builder.Services.AddSingleton<IAuthorizationHandler, LevelHandler>();
builder.Services.AddSingleton<IAuthorizationHandler, RosterHandler>();
builder.Services.AddSingleton<IAuthorizationHandler, PermissionHandler>();
builder.Services.AddSingleton<IAuthorizationHandler, ScopesHandler>();
builder.Services.AddProblemDetails();

var app = builder.Build();
app.UseStatusCodePages(); // Authorization comes before it, so its refusals stay empty.
app.MapGet("/open", () => new Note("open")).AllowAnonymous();
app.MapGet("/careless", (ClaimsPrincipal user) => new Note(user.FindFirst("sub")!.Value)).AllowAnonymous();
app.MapGet("/careful", (ClaimsPrincipal user) => new Note(user.FindFirst("sub")?.Value ?? "")).AllowAnonymous();
app.MapGet("/me", (ClaimsPrincipal user) => new Note($"{user.Number("sub")} of {Guid.Parse(user.FindFirstValue("tenant")!)}"));
app.MapGet("/decoded", (HttpRequest request) =>
    new Note(new JsonWebTokenHandler().ReadJsonWebToken(request.Headers.Authorization.ToString()["Bearer ".Length..]).Subject));
app.MapGet("/rank", (ClaimsPrincipal user) => new Note(user.FindFirst(ClaimTypes.Role)!.Value));
app.MapGet("/member", () => new Note("member")).RequireAuthorization("member");
app.MapGet("/admin", [Authorize(Roles = "Admin, Owner")] () => new Note("admin"));
app.MapGet("/writer", () => new Note("writer")).RequireAuthorization("writer");
app.MapGet("/tenant", () => new Note("tenant")).RequireAuthorization("tenant");
app.MapGet("/trusted", () => new Note("trusted")).RequireAuthorization("trusted");
app.MapGet("/senior", () => new Note("senior")).RequireAuthorization("senior");
app.MapGet("/duty", () => new Note("duty")).RequireAuthorization("on-duty");
app.MapGet("/reports", () => new Note("reports")).RequireAuthorization("reports");
app.MapGet("/sales", () => new Note("sales")).RequireAuthorization("sales");
app.MapGet("/export", [HasPermission(Permission.Export)] () => new Note("export"));
app.MapGet("/scopes", [Scopes("a", "b")] () => new Note("scopes"));
app.MapGet("/made", () => new Note("made")).RequireAuthorization(new AuthorizeAttribute { Roles = Roles.Editor });
app.MapGroup("/group").RequireAuthorization(policy => policy.RequireRole(Roles.Admin))
    .MapGet("/both", () => new Note("both")).RequireAuthorization("sales");
app.MapGet("/asked", async (ClaimsPrincipal user, IAuthorizationService authorization) =>
    (await authorization.AuthorizeAsync(user, "reader")).Succeeded ? Results.Ok(new Note("asked")) : Results.Forbid());
app.MapGet("/inside", (ClaimsPrincipal user) =>
{
    if (!user.IsInRole(Roles.Admin))
    {
        return Results.Forbid();
    }

    return Results.Ok(new Note("inside"));
});
app.Run();

public record Note(string Text);

public static class Roles
{
    public const string Admin = "Admin";
    public const string Editor = "Editor";

    public static void AddScopePolicy(this AuthorizationOptions options, string name, string scope) =>
        options.AddPolicy(name, policy => policy.RequireClaim("scope", scope));

    public static int Number(this ClaimsPrincipal user, string type) => int.Parse(user.Claims.Single(claim => claim.Type == type).Value);
}

public class LevelRequirement : IAuthorizationRequirement
{
    public LevelRequirement(int least) => Least = least;

    public int Least { get; }
}

public class LevelHandler : AuthorizationHandler<LevelRequirement>
{
    protected override Task HandleRequirementAsync(AuthorizationHandlerContext context, LevelRequirement requirement)
    {
        var claim = context.User.FindFirst("level");
        if (claim is null)
        {
            return Task.CompletedTask;
        }

        if (int.Parse(claim.Value) > requirement.Least)
        {
            context.Succeed(requirement);
        }

        return Task.CompletedTask;
    }
}

public record RosterRequirement(string Shift) : IAuthorizationRequirement;

public class RosterHandler : AuthorizationHandler<RosterRequirement>
{
    private readonly Dictionary<string, string> _shifts = [];

    protected override Task HandleRequirementAsync(AuthorizationHandlerContext context, RosterRequirement requirement)
    {
        if (_shifts.GetValueOrDefault(context.User.Identity?.Name ?? "") == requirement.Shift)
        {
            context.Succeed(requirement);
        }

        return Task.CompletedTask;
    }
}

public enum Permission { Import, Export }

public class HasPermissionAttribute(Permission permission) : AuthorizeAttribute(permission.ToString());

public class PermissionRequirement(string permission) : IAuthorizationRequirement
{
    public string Permission { get; } = permission;
}

public class PermissionPolicies(IOptions<AuthorizationOptions> options) : DefaultAuthorizationPolicyProvider(options)
{
    public override async Task<AuthorizationPolicy?> GetPolicyAsync(string policyName) =>
        await base.GetPolicyAsync(policyName)
            ?? new AuthorizationPolicyBuilder().AddRequirements(new PermissionRequirement(policyName)).Build();
}

public class PermissionHandler : AuthorizationHandler<PermissionRequirement>
{
    protected override Task HandleRequirementAsync(AuthorizationHandlerContext context, PermissionRequirement requirement)
    {
        var held = context.User.Claims.Where(claim => claim.Type == "permission").Select(claim => claim.Value).ToHashSet();
        if (held.Contains(requirement.Permission))
        {
            context.Succeed(requirement);
        }

        return Task.CompletedTask;
    }
}

public class ScopesAttribute(params string[] names) : AuthorizeAttribute, IAuthorizationRequirement, IAuthorizationRequirementData
{
    public string[] Names { get; } = names;

    public IEnumerable<IAuthorizationRequirement> GetRequirements() => [this];
}

public class ScopesHandler : AuthorizationHandler<ScopesAttribute>
{
    protected override Task HandleRequirementAsync(AuthorizationHandlerContext context, ScopesAttribute requirement)
    {
        var held = context.User.FindFirstValue("scp")?.Split(' ') ?? [];
        if (requirement.Names.All(name => held.Contains(name)))
        {
            context.Succeed(requirement);
        }

        return Task.CompletedTask;
    }
}
