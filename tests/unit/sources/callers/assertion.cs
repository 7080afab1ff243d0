var builder = WebApplication.CreateBuilder(args);
builder.Services.AddAuthentication().AddJwtBearer();
var app = builder.Build();
app.MapGet("/a", () => 1).RequireAuthorization(p => p.RequireAssertion(c => c.User.IsInRole("Staff") || IsOpenDay()));
app.Run();
