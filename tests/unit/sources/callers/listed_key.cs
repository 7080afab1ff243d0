var builder = WebApplication.CreateBuilder(args);
builder.Services.Configure<Partners>(builder.Configuration.GetSection("Partners"));
var app = builder.Build();
app.UseMiddleware<Keys>();
app.MapGet("/a", () => 1);
app.Run();

public class Partner
{
    public string Key { get; set; }
}

public class Partners
{
    public List<Partner> Clients { get; set; }
}

public class Keys(RequestDelegate next, IOptions<Partners> partners)
{
    public async Task InvokeAsync(HttpContext context)
    {
        var key = context.Request.Headers["X-Key"].ToString();
        var partner = partners.Value.Clients.FirstOrDefault(client => client.Key == key);
        if (partner is null)
        {
            context.Response.StatusCode = 401;
            return;
        }

        await next(context);
    }
}
