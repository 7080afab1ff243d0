var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.MapGroup("/a").RequireAuthorization("staff").MapGet("/b", [Tags("x")] () => 1);
app.Run();
