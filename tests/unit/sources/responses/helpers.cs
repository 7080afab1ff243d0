var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
// /argument: 410 problem as problem+json
app.MapGet("/argument", () => Out.Fail(StatusCodes.Status410Gone));

// /extension: 200 json, 404 none
app.MapGet("/extension", async (Store s) => (await s.Find()).OrMissing());

// /recursive: 409 none
app.MapGet("/recursive", () => Out.Again(1));

// /computed: (404 problem as problem+json), (409 problem as problem+json)
app.MapGet("/computed", () => { var code = Code(); return Results.Problem(statusCode: code); });
int Code() => Kind switch { 1 => 404, _ => Coin ? 409 : 404 };

// /matched: 200 json, 422 problem as problem+json
app.MapGet("/matched", () => Outside.Run().Match(Results.Ok, e => Out.Fail(422)));

// /assigned: 204 none, 409 none
app.MapGet("/assigned", () =>
{
    IResult r = Results.NoContent();
    if (Coin) r = Results.Conflict();
    return r;
});

// /held: 404 none, 410 none
app.MapGet("/held", () => Coin ? Out.Missing : Out.Gone);

// /cases: 200 json, 422 problem as problem+json
app.MapGet("/cases", (Store s) => s.Brew() switch
{
    Brewing.Spilled(var why) => Out.Fail(422),
    _ => Results.Ok(new Tea(1)),
});

// /local: 202 none
app.MapGet("/local", () => Local());
IResult Local() => Results.Accepted();
app.Run();

record Tea(int Id);
class Store
{
    public Dictionary<int, Tea> All = [];
    public Task<Tea?> Find() => null;
    public Brewing Brew() => Coin ? new Brewing.Spilled("cat") : null;
}

abstract record Brewing { public record Spilled(string Why) : Brewing; }

static class Out
{
    public static IResult Missing => Results.NotFound();
    public static readonly IResult Gone = Results.StatusCode(410);
    public static IResult Fail(int code) => Results.Problem(statusCode: code);
    public static IResult OrMissing<T>(this T? value) => value switch { null => Results.NotFound(), _ => Results.Ok(value) };
    public static IResult Again(int n) => n > 0 ? Again(n) : Results.Conflict();
}
