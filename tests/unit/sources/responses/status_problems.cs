var builder = WebApplication.CreateBuilder(args);
builder.Services.AddProblemDetails();
var app = builder.Build();
app.UseStatusCodePages();
app.UseExceptionHandler();

// /missing: 404 problem as problem+json
app.MapGet("/missing", () => Results.NotFound());

// /bound: 200 json, (400 problem as problem+json)
app.MapGet("/bound", (int a) => 1);

app.MapGet("/ok", () => 1);
app.Run();
