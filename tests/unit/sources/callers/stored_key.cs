var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.UseMiddleware<Keys>();
app.MapGet("/a", () => 1);
app.Run();

class Keys(RequestDelegate next)
{
    public async Task Invoke(HttpContext c, Db db)
    {
        if (await db.FindAsync(c.Request.Headers["Key"]) is null) { c.Response.StatusCode = 401; return; }
        await next(c);
    }
}
