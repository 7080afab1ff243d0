using System.Linq.Expressions;
using System.Text.Json;
using FastEndpoints;
using FluentValidation;
using MediatR;
using Microsoft.AspNetCore.Mvc;
using Newtonsoft.Json;

public record Haulier(string TradeName, Size Largest);

public record Hire(string Name, string Town) : IRequest<Haulier>;

public abstract class NamedValidator<T> : AbstractValidator<T>
{
    protected NamedValidator(Expression<Func<T, string>> name) => RuleFor(name).MaximumLength(30);
}

public static class Rules
{
    public static void Town<T>(this AbstractValidator<T> validator, Expression<Func<T, string>> town) =>
        validator.RuleFor(town).Matches("^[a-z]+$");
}

public class HireValidator : NamedValidator<Hire>
{
    public HireValidator() : base(hire => hire.Name) => this.Town(hire => hire.Town);
}

public class Validating<TIn, TOut>(IEnumerable<IValidator<TIn>> validators) : IPipelineBehavior<TIn, TOut> where TIn : notnull
{
    public Task<TOut> Handle(TIn message, RequestHandlerDelegate<TOut> next, CancellationToken token)
    {
        foreach (var validator in validators) validator.ValidateAndThrow(message);
        return next();
    }
}

[ApiController, Route("hauliers")]
public class HauliersController(ISender sender) : ControllerBase
{
    private static readonly Haulier Known = new("Swift", Size.Large);
    private static readonly JsonSerializerOptions Snake = new() { PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower };

    [HttpPost]
    public Task<Haulier> Add(Hire hire) => sender.Send(hire);

    [HttpGet("text")]
    public IActionResult Text() => Content(JsonConvert.SerializeObject(Known, Formatting.Indented), "application/json");

    [HttpGet("options")]
    public IActionResult WithOptions() => new JsonResult(Known, Snake);

    [HttpGet("unread")]
    public IActionResult Unread() => new JsonResult(Known, Vendor.Options);

    [HttpGet("stream")]
    public async Task Streamed()
    {
        Response.ContentType = "application/json";
        await System.Text.Json.JsonSerializer.SerializeAsync(Response.Body, Known, JsonSerializerOptions.Web);
    }

    [HttpPut]
    public async Task<IActionResult> Replace()
    {
        var haulier = await System.Text.Json.JsonSerializer.DeserializeAsync<Haulier>(Request.Body, Snake);
        return NoContent();
    }
}

public class Booking
{
    [FromClaim("tenant")] public string Tenant { get; set; } = "";
    public int Crates { get; set; }
}

public class BookingValidator : Validator<Booking>
{
    public BookingValidator() => RuleFor(booking => booking.Crates).GreaterThan(0);
}

public class Book : Endpoint<Booking>
{
    public override void Configure() { Post("bookings"); }

    public override Task HandleAsync(Booking booking, CancellationToken token) => Send.NoContentAsync(token);
}
