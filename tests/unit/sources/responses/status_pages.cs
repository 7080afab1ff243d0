var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.UseStatusCodePages();

// /missing: 404 plain
app.MapGet("/missing", () => Results.NotFound());

app.MapGet("/ok", () => 1);
app.Run();
