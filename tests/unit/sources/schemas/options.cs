var builder = WebApplication.CreateBuilder(args);
builder.Services.ConfigureHttpJsonOptions(o =>
{
    o.SerializerOptions.PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower;
    o.SerializerOptions.DefaultIgnoreCondition = JsonIgnoreCondition.WhenWritingNull;
    o.SerializerOptions.Converters.Add(new JsonStringEnumConverter());
});
var app = builder.Build();
// /tea: {tea_kind!: string{"enum":["Green"]}, note: string?}
app.MapGet("/tea", () => new Tea());
app.Run();

enum Kind { Green }
record Tea(Kind TeaKind, string? Note);
