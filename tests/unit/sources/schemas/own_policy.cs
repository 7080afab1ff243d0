var builder = WebApplication.CreateBuilder(args);
builder.Services.ConfigureHttpJsonOptions(o => o.SerializerOptions.PropertyNamingPolicy = new Own());
var app = builder.Build();
// /tea: object
app.MapGet("/tea", () => new Tea());
app.Run();

enum Kind { Green }
record Tea(Kind TeaKind, string? Note);
