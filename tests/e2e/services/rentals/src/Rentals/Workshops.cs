using System.Security.Claims;
using System.Text.RegularExpressions;
using Microsoft.EntityFrameworkCore;

namespace Rentals;

public enum Bench { Wood, Metal }

public class Member
{
    public int Id { get; set; }
    public string Subject { get; set; } = "";
}

/// <summary>Nothing in the API creates one.</summary>
public class Licence
{
    public int Id { get; set; }
    public string Holder { get; set; } = "";
}

public class Workshop
{
    public int Id { get; set; }
    public string Code { get; set; } = "";
    public int Capacity { get; set; }
}

public class Booking
{
    public int Id { get; set; }
    public int WorkshopId { get; set; }
    public int Seats { get; set; }
}

public record NewWorkshop(string Code, int Capacity);

public record NewBooking(DateTime Start, DateTime End, string Bench, int Seats);

public class ClosedException(string message) : Exception(message);

/// <summary>Handlers that check forms, spans of time and sums by hand.</summary>
public static class Workshops
{
    private static readonly Regex CodeForm = new("^WS-[0-9]{3}$");

    public static void MapWorkshops(this WebApplication app)
    {
        app.MapPost("/workshops", async (NewWorkshop request, RentalsDb db) =>
        {
            if (!CodeForm.IsMatch(request.Code)) return Results.UnprocessableEntity();
            var workshop = new Workshop { Code = request.Code, Capacity = request.Capacity };
            db.Workshops.Add(workshop);
            await db.SaveChangesAsync();
            return Results.CreatedAtRoute("ByCode", new { code = workshop.Code });
        });
        app.MapGet("/workshops/by-code/{code}", async (string code, RentalsDb db) =>
            await db.Workshops.FirstOrDefaultAsync(w => w.Code == code) ?? throw new ClosedException("It has closed.")).WithName("ByCode");
        app.MapPost("/workshops/{id:int}/bookings", BookAsync).RequireAuthorization();
    }

    private static async Task<IResult> BookAsync(int id, NewBooking request, ClaimsPrincipal user, RentalsDb db)
    {
        var subject = user.FindFirstValue(ClaimTypes.NameIdentifier);
        if (!await db.Members.AnyAsync(m => m.Subject == subject)) return Results.StatusCode(StatusCodes.Status402PaymentRequired);
        if (!await db.Licences.AnyAsync(l => l.Holder == subject)) return Results.Forbid();
        if (await db.Workshops.FindAsync(id) is not { } workshop) return Results.NotFound();
        if (request.Start < DateTime.UtcNow.AddDays(1)) return Results.StatusCode(StatusCodes.Status410Gone);
        if (request.Start > DateTime.UtcNow.AddDays(60)) return Results.StatusCode(425);
        if ((request.End - request.Start).TotalMinutes > 45) return Results.UnprocessableEntity();
        var booked = await db.Bookings.Where(b => b.WorkshopId == id).SumAsync(b => b.Seats);
        if (booked + request.Seats > workshop.Capacity) return Results.Conflict();
        _ = Enum.Parse<Bench>(request.Bench);
        db.Bookings.Add(new Booking { WorkshopId = id, Seats = request.Seats });
        return await db.SaveChangesAsync() > 0 ? Results.NoContent() : Results.Problem();
    }
}
