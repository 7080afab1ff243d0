// Result classes of the repository, and an endpoint filter that catches.
var app = WebApplication.Create();
app.MapControllers();

// /converted: 204 none, 404 problem as problem+json [return Outcome.Missing();]
app.MapDelete("/converted", Wire (Shop shop) => shop.Remove());
// /caught: 200 json, 409 none [throw new BusyException()]
app.MapGet("/caught", () => Outside.Coin ? 1 : throw new BusyException()).AddEndpointFilter<Catching>();
// /calm: 200 json
app.MapGet("/calm", () => 1).AddEndpointFilter<Catching>();
// /problem: 423 problem as problem+json [Results.Problem(new Locked())]
app.MapGet("/problem", () => Results.Problem(new Locked()));
app.Run();

class BusyException : Exception;
class Locked : ProblemDetails { public Locked() { Status = 423; } }

class Outcome(HttpStatusCode code)
{
    public HttpStatusCode StatusCode { get; } = code;
    public bool IsSuccess => (int)StatusCode < 400;
    public static Outcome Success() => new(HttpStatusCode.NoContent);
    public static Outcome Missing() => new(HttpStatusCode.NotFound);
    public static Outcome Taken() => new(HttpStatusCode.Conflict);
}

class Shop
{
    public Outcome Remove()
    {
        if (Outside.Coin)
            return Outcome.Missing();
        return Outcome.Success();
    }
}

class Wire(Outcome outcome) : IResult
{
    public static implicit operator Wire(Outcome outcome) => new(outcome);
    public Task ExecuteAsync(HttpContext context) => Convert().ExecuteAsync(context);
    private IResult Convert() => outcome.IsSuccess ? Results.NoContent() : Results.Problem(statusCode: (int)outcome.StatusCode);
}

class Catching : IEndpointFilter
{
    public async ValueTask<object?> InvokeAsync(EndpointFilterInvocationContext context, EndpointFilterDelegate next)
    {
        try { return await next(context); }
        catch (BusyException) { return Results.Conflict(); }
    }
}

class Unpaid : ObjectResult { public Unpaid(string why) : base(new { why }) { StatusCode = 402; } }

[ApiController]
public class TillController : ControllerBase
{
    // /unpaid: 402 json [new Unpaid("late")]
    [HttpGet("unpaid")] public IActionResult Pay() => new Unpaid("late");
}
