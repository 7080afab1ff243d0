// /g/a: 200 json, 400 problem as problem+json, (400 unknown), (400 none)
// /g/b: 200 json, (409 none)
var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
var group = app.MapGroup("g").AddEndpointFilter<Check>();
group.MapPost("a", (Tea tea) => 1);
group.MapGet("b", () => 1).AddEndpointFilter((c, next) => Coin ? Results.Conflict() : next(c));
app.Run();

record Tea;
class Check : IEndpointFilter
{
    public async ValueTask<object?> InvokeAsync(C c, D next) => Results.ValidationProblem(c.Errors);
}
