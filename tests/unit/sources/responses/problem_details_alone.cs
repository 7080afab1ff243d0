var builder = WebApplication.CreateBuilder(args);
builder.Services.AddProblemDetails();
var app = builder.Build();
// /missing: 404 none
app.MapGet("/missing", () => Results.NotFound());

// /bound: 200 json, (400 unknown), (400 none)
app.MapGet("/bound", (int a) => 1);

app.MapGet("/ok", () => 1);
app.Run();
