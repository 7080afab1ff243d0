// /a: 200 json, 201 none
var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.MapPost("/a", () => Results.Created()).Produces<int>();
app.Run();
