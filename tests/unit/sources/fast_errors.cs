// FastEndpoints with its own status and body for errors.
var app = WebApplication.Create();
app.UseFastEndpoints(config =>
{
    config.Errors.StatusCode = 422;
    config.Errors.ResponseBuilder = (failures, context, status) => new ValidationProblemDetails { Status = status };
});
app.Run();

record Booking(int Locker);
class BookingValidator : Validator<Booking> { public BookingValidator() => RuleFor(b => b.Locker).GreaterThan(0); }

// /bookings: 204 none, 409 problem as problem+json [ThrowError("taken", 409);], 422 problem as problem+json [ThrowError(b => b.Locker, "broken");], (400 problem as problem+json unbound), (422 problem as problem+json invalid)
class Book : Endpoint<Booking>
{
    public override void Configure() { Post("/bookings"); AllowAnonymous(); }

    public override async Task HandleAsync(Booking booking, CancellationToken ct)
    {
        if (Outside.Coin)
            ThrowError("taken", 409);
        if (Outside.Coin)
            ThrowError(b => b.Locker, "broken");
        await Send.NoContentAsync(ct);
    }
}

record Release(int Locker) : ICommand;
class ReleaseHandler : CommandHandler<Release>
{
    public override async Task ExecuteAsync(Release command, CancellationToken ct)
    {
        if (Outside.Coin)
            ThrowError("empty", 410);
    }
}

// /releases: 204 none, 410 problem as problem+json [ThrowError("empty", 410);]
class Free : EndpointWithoutRequest
{
    public override void Configure() { Post("/releases"); AllowAnonymous(); }

    public override async Task HandleAsync(CancellationToken ct) => await new Release(1).ExecuteAsync(ct);
}
