using System.ComponentModel.DataAnnotations;
using FluentValidation;
using Microsoft.AspNetCore.Mvc;
using ValidationResult = System.ComponentModel.DataAnnotations.ValidationResult;

// Each action's request has rules that the usual made-up values break.
[ApiController, Route("rules")]
public class RulesController : ControllerBase
{
    [HttpPost("visits")]
    public IActionResult Visit(Visit visit) => Checked(new VisitValidator().Validate(visit));

    [HttpPost("receipts")]
    public IActionResult Receipt(Receipt receipt) => Checked(new ReceiptValidator().Validate(receipt));

    [HttpPost("pupils")]
    public IActionResult Pupil(Pupil pupil) => Checked(new PupilValidator().Validate(pupil));

    [HttpPost("tickets")]
    public IActionResult Ticket(Ticket ticket) => Checked(new TicketValidator().Validate(ticket));

    [HttpPost("stays")]
    public IActionResult Stay(Stay stay) => NoContent();

    [HttpPost("courses")]
    public IActionResult Course(Course course) => NoContent();

    [HttpGet("reports")]
    public IActionResult Report([FromQuery] Period period) => NoContent();

    [HttpPost("deliveries")]
    public IActionResult Deliver(Delivery delivery) => delivery.On.DayOfWeek == DayOfWeek.Sunday ? Conflict() : NoContent();

    private IActionResult Checked(FluentValidation.Results.ValidationResult result) => result.IsValid ? NoContent() : BadRequest();
}

public record Visit(DateTime Start, DateTime End);

public class VisitValidator : AbstractValidator<Visit>
{
    private static readonly TimeSpan Closing = new(11, 30, 0);

    public VisitValidator()
    {
        RuleFor(visit => visit.Start).Must(BeSoon).Must(start => start.DayOfWeek is DayOfWeek.Monday or DayOfWeek.Tuesday);
        RuleFor(visit => visit.Start).Must(start => start.Hour >= 8 && start.Minute % 15 == 0);
        RuleFor(visit => visit.End).Must((visit, end) => end > visit.Start && end.TimeOfDay <= Closing);
    }

    private static bool BeSoon(DateTime start)
    {
        if (start <= DateTime.UtcNow)
        {
            return false;
        }

        return start < DateTime.UtcNow.AddDays(30);
    }
}

public record Receipt(DateOnly PaidOn, DateTime Issued, DateTime Filed);

public class ReceiptValidator : AbstractValidator<Receipt>
{
    public ReceiptValidator()
    {
        RuleFor(receipt => receipt.PaidOn).Custom((day, context) =>
        {
            var today = DateOnly.FromDateTime(DateTime.UtcNow);
            if (day > today || day < today.AddDays(-60))
            {
                context.AddFailure("Too old, or yet to come.");
            }
        });
        RuleFor(receipt => receipt.Issued).GreaterThan(DateTime.UtcNow.AddYears(-1)).LessThan(DateTime.UtcNow);
        RuleFor(receipt => receipt.Filed).InclusiveBetween(new DateTime(2020, 1, 1), new DateTime(2022, 12, 31));
    }
}

public record Pupil(DateTime DateOfBirth, string? Email, string? Phone);

public class PupilValidator : AbstractValidator<Pupil>
{
    public PupilValidator()
    {
        RuleFor(pupil => pupil.DateOfBirth).Must(born => AgeOf(born) >= 6 && AgeOf(born) <= 12);
        RuleFor(pupil => pupil).Must(pupil => pupil.Email != null || pupil.Phone != null);
    }

    private static int AgeOf(DateTime born) => DateTime.Today.Year - born.Year;
}

public record Ticket(string ExternalId, int Seats, Seat Seat);

public record Seat(int Row, int Number);

public class TicketValidator : AbstractValidator<Ticket>
{
    public TicketValidator()
    {
        RuleFor(ticket => ticket.ExternalId).Must(id => Guid.TryParse(id, out _));
        RuleFor(ticket => ticket.Seats).Must(seats => seats is >= 2 and <= 6);
        RuleFor(ticket => ticket.Seat).NotNull().Must(seat => seat.Row > 3);
    }
}

public class Stay : IValidatableObject
{
    public DateOnly Arrival { get; set; }

    public DateOnly Departure { get; set; }

    public int Guests { get; set; }

    public IEnumerable<ValidationResult> Validate(ValidationContext validationContext)
    {
        if (Departure.DayNumber - Arrival.DayNumber < 3)
        {
            yield return new("Stay three nights at least.");
        }

        if (Guests < 2)
        {
            yield return new ValidationResult("Bring a guest.");
        }
    }
}

public record Course([Within(45)] DateTime Opens, [After(nameof(Course.Opens))] DateTime Exam, [Range(typeof(DateTime), "2030-01-01", "2030-12-31")] DateTime Review);

public class WithinAttribute(int days) : ValidationAttribute
{
    public override bool IsValid(object? value) => value is DateTime date && date > DateTime.Now && date < DateTime.Now.AddDays(days);
}

public class AfterAttribute : ValidationAttribute
{
    private readonly string _other;

    public AfterAttribute(string other) => _other = other;

    protected override ValidationResult? IsValid(object? value, ValidationContext validationContext)
    {
        var property = validationContext.ObjectType.GetProperty(_other);
        if (property == null)
        {
            return new ValidationResult("No such property.");
        }

        var earlier = (DateTime)property.GetValue(validationContext.ObjectInstance)!;
        return (DateTime)value! > earlier ? ValidationResult.Success : new ValidationResult("Too early.");
    }
}

public class Period : IValidatableObject
{
    public DateTime From { get; set; }

    public DateTime To { get; set; }

    public IEnumerable<ValidationResult> Validate(ValidationContext validationContext)
    {
        var results = new List<ValidationResult>();
        if (To <= From || To > DateTime.UtcNow)
        {
            results.Add(new ValidationResult("No period of the past."));
        }

        return results;
    }
}

public record Delivery(DateOnly On);
