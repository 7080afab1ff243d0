var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.MapGet("/a", [Authorize(Roles = "A")] () => 1);
app.Run();
