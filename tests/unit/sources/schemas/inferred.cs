var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
// /looked-up: {id!: integer}
app.MapGet("/looked-up", (Store s) => s.All.TryGetValue(1, out var t) ? Results.Ok(t) : Results.NotFound());

// /extension: {id!: integer}
app.MapGet("/extension", async (Store s) => (await s.Find()).OrMissing());

// /projected: [{id!: integer, note!: any}]
app.MapGet("/projected", (Store s) => s.All.Values.Select(t => new { t.Id, Note = Outside.Note }).ToList());
app.Run();

record Tea(int Id);
class Store
{
    public Dictionary<int, Tea> All = [];
    public Task<Tea?> Find() => null;
}

static class Out
{
    public static IResult OrMissing<T>(this T? value) => value switch { null => Results.NotFound(), _ => Results.Ok(value) };
}
