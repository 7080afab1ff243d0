var builder = WebApplication.CreateBuilder(args);
builder.Services.AddControllers(options => options.Filters.Add<Refusals>());
builder.Services.AddFluentValidationAutoValidation();
builder.Services.AddScoped<IShelf, Shelf>();
builder.Services.AddHttpClient("catalogue", http => http.BaseAddress = new Uri(builder.Configuration["Catalogue"]!));
builder.Services.AddStaff();
var app = builder.Build();
app.MapControllers();
app.MapGet("/status", () => new Opening(9, 17));
app.Run();

public partial class Program;
