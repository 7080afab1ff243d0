var builder = WebApplication.CreateBuilder(args);
builder.Services.AddControllers().AddJsonOptions(o => o.JsonSerializerOptions.PropertyNamingPolicy = null);
var app = builder.Build();
// /tea: {teaKind!: integer{"enum":[0]}, note!: string?}
app.MapGet("/tea", () => new Tea());
app.Run();

enum Kind { Green }
record Tea(Kind TeaKind, string? Note);
