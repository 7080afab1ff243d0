using FluentValidation;
using MediatR;

var app = WebApplication.CreateBuilder(args).Build();
app.MapPost("/trips", (Trip trip, IValidator<Trip> validator) => validator.Validate(trip).IsValid ? Results.NoContent() : Results.BadRequest());
app.MapPut("/trips/{id}", (int id, Renaming body, ISender sender) => sender.Send(new Rename(id, body.Text.Trim())));
app.MapPost("/drafts", (Draft draft) => Results.NoContent());
app.Run();

public record Trip(string Title, decimal Price, DateTime Starts, DateTime Ends, string Currency, string Pin, string Class, string Season, string? Note, string? Mail, List<Stop> Stops);
public record Stop(string City);
public record Renaming(string Text);
public record Rename(int TripId, string NewTitle) : IRequest;

public class TripRules : AbstractValidator<Trip>
{
    private const int Longest = 80;
    private static readonly string[] Currencies = ["EUR", "GBP"];

    public TripRules()
    {
        RuleFor(x => x.Title).NotEmpty().Length(3, Longest).WithMessage("Give a title.");
        RuleFor(x => x.Price).GreaterThan(0.5m).LessThanOrEqualTo(10_000);
        RuleFor(x => x.Starts).GreaterThan(_ => DateTime.UtcNow);
        RuleFor(x => x.Ends).GreaterThan(x => x.Starts);
        RuleFor(x => x.Currency).Must(c => Currencies.Contains(c));
        RuleFor(x => x.Class).Must(Cabin.Exists).MustAsync((_, _) => Task.FromResult(true));
        RuleFor(x => x.Season).Must(s => s is "high" or "low").Must(s => !Currencies.Contains(s));
        RuleFor(x => x.Pin).Strong();
        RuleFor(x => x.Note).NotEmpty().MinimumLength(10).When(x => x.Price > 100).MaximumLength(99);
        When(x => x.Mail != null, () => { RuleFor(x => x.Mail).EmailAddress(); });
        RuleFor(x => x.Stops).NotEmpty();
        RuleForEach(x => x.Stops).SetValidator(new StopRules());
    }
}

public record Cabin(int Id, string Code)
{
    public static readonly Cabin First = new(1, "F");
    public static readonly Cabin Economy = new(2, "Y");

    public static bool Exists(string code) => new[] { First, Economy }.Any(cabin => cabin.Code == code);
}

public class StopRules : AbstractValidator<Stop>
{
    public StopRules() => RuleFor(x => x.City).MaximumLength(20);
}

public class RenameRules : AbstractValidator<Rename>
{
    public RenameRules()
    {
        RuleFor(x => x.TripId).GreaterThan(0);
        RuleFor(x => x.NewTitle).NotEmpty().MaximumLength(12);
    }
}

public static class OwnRules
{
    public static IRuleBuilderOptions<T, string> Strong<T>(this IRuleBuilder<T, string> rule) =>
        rule.Matches("[A-Z]").Matches("[0-9]").Must(pin => pin.Distinct().Count() > 1);
}
