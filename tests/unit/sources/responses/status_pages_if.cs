var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
if (app.Environment.IsDevelopment()) app.UseStatusCodePages();

// /missing: 404 unknown
app.MapGet("/missing", () => Results.NotFound());

app.MapGet("/ok", () => 1);
app.Run();
