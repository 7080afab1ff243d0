var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.MapGet("/a", (ClaimsPrincipal user, Loan loan) =>
{
    if (loan.Owner != user.FindFirstValue("sub")) return Results.Forbid();
    return Results.Ok(1);
}).RequireAuthorization();
app.Run();

class Loan { public string Owner { get; set; } = ""; }
