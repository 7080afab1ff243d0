var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.Use(async (c, next) =>
{
    if (c.Request.Headers.TryGetValue("Key", out var key) && Revoked(key))
    {
        c.Response.StatusCode = 401;
        return;
    }
    try { await next(); } catch { c.Response.StatusCode = 401; }
});
app.MapGet("/a", () => 1);
app.Run();
