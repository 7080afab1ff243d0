// Each exception goes to the innermost middleware that takes it.
var builder = WebApplication.CreateBuilder(args);
builder.Services.AddProblemDetails(options =>
{
    options.MapToStatusCode<TimeoutException>(StatusCodes.Status504GatewayTimeout);
    options.Map<LockedException>(locked => new ProblemDetails { Status = 423 });
});
var app = builder.Build();
app.UseProblemDetails();
app.Use(async (context, next) =>
{
    try { await next(); }
    catch (UnauthorizedAccessException) { await Results.Problem(statusCode: 403).ExecuteAsync(context); }
    catch (ApiException) { await Results.Problem(statusCode: 502).ExecuteAsync(context); }
    catch (CodedException coded) { await Results.Problem(statusCode: (int)coded.Code).ExecuteAsync(context); }
});
app.UseMiddleware<Mapping>();

// /missing: 200 json, 404 json [throw new KeyNotFoundException()]
app.MapGet("/missing", () => Outside.Coin ? 1 : throw new KeyNotFoundException());
// /range: 200 json, 400 json [ArgumentOutOfRangeException.ThrowIfNegative(Outside.Number);]
app.MapGet("/range", () => { ArgumentOutOfRangeException.ThrowIfNegative(Outside.Number); return 1; });
// /fault: 200 json
app.MapGet("/fault", () => Outside.Kind switch { 1 => 1, _ => throw new ArgumentOutOfRangeException() });
// /denied: 200 json, 403 problem as problem+json [throw new UnauthorizedAccessException()]
app.MapGet("/denied", () => Outside.Coin ? 1 : throw new UnauthorizedAccessException());
// /late: 200 json, 504 problem as problem+json [throw new TimeoutException()]
app.MapGet("/late", () => Outside.Coin ? 1 : throw new TimeoutException());
// /locked: 200 json, 423 problem as problem+json [throw new LockedException()]
app.MapGet("/locked", () => Outside.Coin ? 1 : throw new LockedException());
// /gone: 200 json, 410 problem as problem+json [throw new CodedException(Code.Gone)]
app.MapGet("/gone", () => Outside.Coin ? 1 : throw new CodedException(Code.Gone));
// /rate: 200 json, 502 problem as problem+json [rates.Today()]
app.MapGet("/rate", async (IRates rates) => await rates.Today());
// /wrapped: 200 json
app.MapGet("/wrapped", async (IRates rates) => (await rates.Wrapped()).IsSuccessful ? 1 : 0);
// /bare: 404 problem as problem+json [Results.NotFound()]
app.MapGet("/bare", () => Results.NotFound());
app.Run();

class LockedException : Exception;

enum Code { Gone = 410 }

class CodedException(Code code) : Exception { public Code Code => code; }

interface IRates
{
    [Get("/today")] Task<int> Today();
    [Get("/today")] Task<ApiResponse<int>> Wrapped();
}

class Mapping(RequestDelegate next)
{
    public async Task Invoke(HttpContext context)
    {
        try
        {
            await next(context);
        }
        catch (Exception error) when (error is KeyNotFoundException or ArgumentException)
        {
            await Answer(context.Response, error);
        }
    }

    private static Task Answer(HttpResponse response, Exception error)
    {
        var code = HttpStatusCode.InternalServerError;
        if (error is KeyNotFoundException)
            code = HttpStatusCode.NotFound;
        else if (error is ArgumentException)
            code = HttpStatusCode.BadRequest;
        response.ContentType = "application/json";
        response.StatusCode = (int)code;
        return response.WriteAsync(JsonSerializer.Serialize(new { message = error.Message }));
    }
}
