var builder = WebApplication.CreateBuilder(args);
builder.Services.AddProblemDetails();
var app = builder.Build();
app.UseStatusCodePages();
app.UseFastEndpoints();
app.Run();

// /either: 200 json, 404 none
[HttpGet("either"), AllowAnonymous] class Either : EndpointWithoutRequest<Tea>
{
    public override async Task HandleAsync(CancellationToken ct)
    {
        if (Coin) await Send.NotFoundAsync(ct);
        else await Send.OkAsync(Outside.Tea, ct);
    }
}

// /older: 202 json, 409 problem+json
[HttpGet("older"), AllowAnonymous] class Older : EndpointWithoutRequest<Tea>
{
    public override async Task HandleAsync(CancellationToken ct)
    {
        await SendAsync(Outside.Tea, 202, ct);
        await SendErrorsAsync(409, ct);
    }
}

// /filled: 200 json
[HttpGet("filled"), AllowAnonymous] class Filled : EndpointWithoutRequest<Tea>
{
    public override async Task HandleAsync(CancellationToken ct) { Response.Id = 1; }
}

// /silent: 204 none
[HttpGet("silent"), AllowAnonymous] class Silent : EndpointWithoutRequest<Tea>
{
    public override async Task HandleAsync(CancellationToken ct) { await mediator.Send(1); }
}

// /typed: 200 json, 422 json
[HttpGet("typed"), AllowAnonymous] class Typed : EndpointWithoutRequest<Results<Ok<Tea>, ProblemDetails>>
{
    public override async Task<Results<Ok<Tea>, ProblemDetails>> ExecuteAsync(CancellationToken ct) =>
        Coin ? TypedResults.Ok(new Tea(1)) : new ProblemDetails(ValidationFailures, 422);
}

// /checked: 204 none, (404 none)
class Checked : EndpointWithoutRequest
{
    public override void Configure() { Get("checked"); AllowAnonymous(); PreProcessor<Known>(); }
    public override async Task HandleAsync(CancellationToken ct) => await Send.NoContentAsync(ct);
}

class Known : IPreProcessor<Tea>
{
    public async Task PreProcessAsync(IPreProcessorContext<Tea> context, CancellationToken ct)
    {
        if (context.Request.Id == 0) await context.HttpContext.Response.SendNotFoundAsync(ct);
    }
}

record Tea(int Id);
