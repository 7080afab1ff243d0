using System.Security.Claims;
using System.Text.RegularExpressions;
using FluentValidation;
using Microsoft.EntityFrameworkCore;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddDbContext<ShowroomDb>(options => options.UseSqlite("Data Source=showroom.db"));
builder.Services.AddAuthentication().AddJwtBearer();
builder.Services.AddAuthorization();
var app = builder.Build();

app.MapPost("/sofas", async (Sofa sofa, ShowroomDb db) =>
{
    if (await db.Sofas.AnyAsync(other => other.Name == sofa.Name))
        return Results.UnprocessableEntity();
    db.Sofas.Add(sofa);
    try { await db.SaveChangesAsync(); }
    catch (DbUpdateException) { return Results.Conflict(); }
    return Results.Ok(sofa);
});
app.MapPut("/sofas/{id:int}", async (int id, Sofa sofa, ShowroomDb db) =>
{
    if (id != sofa.SofaId)
        return Results.BadRequest();
    db.Sofas.Update(sofa);
    await db.SaveChangesAsync();
    return Results.NoContent();
});
app.MapPost("/lamps", async (ShowroomDb db) =>
{
    var lamp = new Lamp();
    db.Lamps.Add(lamp);
    await db.SaveChangesAsync();
    return await db.Lamps.FirstOrDefaultAsync(each => each.Id == lamp.Id) is { } stored ? Results.Ok(stored) : Results.NotFound();
});
app.MapGet("/buyers/{id:guid}", async (Guid id, ClaimsPrincipal caller, ShowroomDb db) =>
{
    if (id != Guid.Parse(caller.FindFirstValue(ClaimTypes.NameIdentifier)!))
        return Results.Forbid();
    return await db.Buyers.FindAsync(id) is { } buyer ? Results.Ok(buyer) : Results.NotFound();
}).RequireAuthorization();
app.MapGet("/users/{id:guid}", async (Guid id, ClaimsPrincipal caller, ShowroomDb db) =>
{
    if (id != Guid.Parse(caller.FindFirstValue(ClaimTypes.NameIdentifier)!))
        return Results.Forbid();
    return await db.Users.FindAsync(id) is null ? Results.NotFound() : Results.NoContent();
}).RequireAuthorization();
app.MapDelete("/users/{id:guid}", async (Guid id, ClaimsPrincipal caller, ShowroomDb db) =>
{
    if (await db.Users.FindAsync(id) is not { } user)
        return Results.NotFound();
    if (user.Id == Guid.Parse(caller.FindFirstValue(ClaimTypes.NameIdentifier)!))
        return Results.Conflict();
    if (user.IsFounder)
        return Results.Conflict();
    return Results.NoContent();
}).RequireAuthorization();
app.MapPut("/sofas/{id:int}/sale", async (int id, Guid ticket, ShowroomDb db) =>
{
    if (!await db.Receipts.AnyAsync(receipt => receipt.Ticket == ticket))
    {
        if (await db.Sofas.FindAsync(id) is null)
            return Results.NotFound();
        db.Receipts.Add(new Receipt { Ticket = ticket });
    }
    return await db.Sofas.AnyAsync(other => Clashes(other)) ? Results.Conflict() : Results.NoContent();
});
app.MapPost("/users", async (Applicant applicant, ShowroomDb db) =>
{
    db.Users.Add(new User { Email = applicant.Email, InviteToken = Guid.NewGuid().ToString() });
    await db.SaveChangesAsync();
    return Results.NoContent();
});
app.MapPost("/confirmations", async (Invite invite, ShowroomDb db) =>
    await db.Users.AnyAsync(user => user.InviteToken == invite.Token) ? Results.NoContent() : Results.BadRequest());
app.MapPost("/leads", (Lead lead) =>
{
    if (!new LeadRules().Validate(lead).IsValid)
        return Results.BadRequest();
    if (!Regex.IsMatch(lead.Email, "^.+@.+$"))
        return Results.Conflict();
    return Regex.IsMatch(lead.Line.Replace(" ", ""), "^[0-9]{6}$") ? Results.NoContent() : Results.UnprocessableEntity();
});
app.Run();

static bool Clashes(Sofa other) => other.GetHashCode() == 0;

public record Applicant(string Email);
public record Invite(string Token);
public enum Channel { None, Phone }
public record Lead(string Email, string Line, Channel Channel);

public class LeadRules : AbstractValidator<Lead>
{
    public LeadRules() => RuleFor(lead => lead.Email).EmailAddress();
}

[Index(nameof(Name), IsUnique = true)]
public class Sofa
{
    public int SofaId { get; set; }
    public string Name { get; set; } = "";
}

public class Receipt { public int Id { get; set; } public Guid Ticket { get; set; } }
public class Lamp { public int Id { get; set; } }
public class Buyer { public Guid Id { get; set; } }

public class User
{
    public Guid Id { get; set; }
    public string Email { get; set; } = "";
    public string InviteToken { get; set; } = "";
    public bool IsFounder { get; set; }
}

public class ShowroomDb(DbContextOptions<ShowroomDb> options) : DbContext(options)
{
    public DbSet<Sofa> Sofas => Set<Sofa>();
    public DbSet<Receipt> Receipts => Set<Receipt>();
    public DbSet<Lamp> Lamps => Set<Lamp>();
    public DbSet<Buyer> Buyers => Set<Buyer>();
    public DbSet<User> Users => Set<User>();
}
