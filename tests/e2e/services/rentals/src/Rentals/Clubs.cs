using System.Security.Claims;
using Microsoft.AspNetCore.Authorization;
using Microsoft.AspNetCore.Authorization.Infrastructure;
using Microsoft.EntityFrameworkCore;

namespace Rentals;

public class ClubModel
{
    public int Id { get; set; }
    public string Name { get; set; } = "";
    public string Handle { get; set; } = "";
    public string Founder { get; set; } = "";
    public bool Listed { get; set; }
    [System.ComponentModel.DataAnnotations.ConcurrencyCheck]
    public int Version { get; set; } = Random.Shared.Next(100, 1000);
    public List<Seat> Seats { get; } = [];
}

public class Seat
{
    public int Id { get; set; }
    public int ClubModelId { get; set; }
    public string Holder { get; set; } = "";
}

public class Charter
{
    public int Id { get; set; }
    public int ClubId { get; set; }
}

public record NewClub(string Name, string Handle, bool Secret);

public record NewBadge(string Label);

public class Badge
{
    public int Id { get; set; }
    public string Label { get; set; } = "";
}

public class FounderRule : AuthorizationHandler<OperationAuthorizationRequirement, ClubModel>
{
    protected override Task HandleRequirementAsync(AuthorizationHandlerContext context, OperationAuthorizationRequirement requirement, ClubModel club)
    {
        if (club.Founder == context.User.FindFirstValue(ClaimTypes.NameIdentifier)) context.Succeed(requirement);
        return Task.CompletedTask;
    }
}

public class FoundersOnly(RentalsDb db, IAuthorizationService authorization) : IEndpointFilter
{
    public async ValueTask<object?> InvokeAsync(EndpointFilterInvocationContext context, EndpointFilterDelegate next)
    {
        var club = await db.Clubs.FindAsync(context.GetArgument<int>(0));
        if (club is null) return Results.NotFound();
        var result = await authorization.AuthorizeAsync(context.HttpContext.User, club, new OperationAuthorizationRequirement());
        if (!result.Succeeded) return Results.Forbid();
        return await next(context);
    }
}

public record Renaming(string Name, int Version);

/// <summary>Handlers whose answers turn on who made what, and on what was sent before.</summary>
public static class Clubs
{
    public static void MapClubs(this WebApplication app)
    {
        var clubs = app.MapGroup("/clubs").RequireAuthorization();
        clubs.MapPost("", FoundAsync);
        clubs.MapPost("/{id:int}/join", JoinAsync);
        clubs.MapPost("/{id:int}/endorse", async (int id, ClaimsPrincipal user, RentalsDb db) =>
        {
            var club = await db.Clubs.FirstAsync(c => c.Id == id);
            if (!club.Listed) return Results.Conflict();
            return club.Founder == user.FindFirstValue(ClaimTypes.NameIdentifier) ? Results.UnprocessableEntity() : Results.NoContent();
        });
        clubs.MapPut("/{id:int}", async (int id, Renaming request, RentalsDb db) =>
        {
            var club = await db.Clubs.FirstAsync(c => c.Id == id);
            db.Entry(club).Property(c => c.Version).OriginalValue = request.Version;
            club.Name = request.Name;
            await db.SaveChangesAsync();
            return Results.NoContent();
        });
        clubs.MapPost("/{id:int}/badges", async (int id, NewBadge request, RentalsDb db) =>
        {
            db.Badges.Add(new Badge { Label = request.Label });
            await db.SaveChangesAsync();
            return Results.NoContent();
        }).AddEndpointFilter<FoundersOnly>();
        app.MapGet("/home", async (RentalsDb db) => await db.Regions.SingleAsync(r => r.Name == "Home"));
        app.MapGet("/charters", async (int clubId, RentalsDb db) => await db.Charters.SingleAsync(c => c.ClubId == clubId));
        app.MapPost("/lookups", async ([Microsoft.AspNetCore.Mvc.FromBody] string handle, RentalsDb db) =>
            await db.Clubs.AnyAsync(c => c.Handle == handle) ? Results.NoContent() : Results.NotFound());
    }

    private static async Task<IResult> FoundAsync(NewClub request, ClaimsPrincipal user, RentalsDb db)
    {
        if (await db.Clubs.AnyAsync(c => c.Name == request.Name)) return Results.Conflict();
        if (await db.Clubs.AnyAsync(c => c.Handle == request.Handle)) return Results.UnprocessableEntity();
        var club = new ClubModel { Name = request.Name, Handle = request.Handle, Founder = user.FindFirstValue(ClaimTypes.NameIdentifier)! };
        if (!request.Secret) club.Listed = true;
        club.Seats.Add(new Seat { Holder = club.Founder });
        db.Clubs.Add(club);
        await db.SaveChangesAsync();
        return Results.Created($"/clubs/{club.Id}", null);
    }

    private static async Task<IResult> JoinAsync(int id, ClaimsPrincipal user, RentalsDb db)
    {
        var me = user.FindFirstValue(ClaimTypes.NameIdentifier)!;
        var club = await db.Clubs.Include(c => c.Seats).FirstAsync(c => c.Id == id);
        if (club.Seats.Any(s => s.Holder == me)) return Results.Conflict();
        club.Seats.Add(new Seat { Holder = me });
        await db.SaveChangesAsync();
        return Results.NoContent();
    }
}
