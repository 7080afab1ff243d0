var builder = WebApplication.CreateBuilder(args);
builder.Services.AddProblemDetails();
builder.Services.AddHttpClient("depot", http => http.BaseAddress = new Uri(builder.Configuration["Depot:Url"]!));
var app = builder.Build();

var parcels = app.MapGroup("/parcels");
parcels.MapGet("/{id:int}", (int id) => id == 1 ? Results.Ok(new Parcel(1, "Lyon")) : Results.Problem(statusCode: 404));
parcels.MapPost("/", (Parcel sent) => Results.Created($"/parcels/{sent.Id}", sent));
app.Run();

public record Parcel(int Id, string City);

public partial class Program { }
