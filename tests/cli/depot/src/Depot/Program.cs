using System.Text.Json;
using System.Text.Json.Serialization;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddControllers().AddJsonOptions(options =>
{
    options.JsonSerializerOptions.Converters.Add(new JsonStringEnumConverter());
    options.JsonSerializerOptions.PropertyNamingPolicy = JsonNamingPolicy.CamelCase;
});
builder.Services.AddAuthentication().AddCookie();
builder.Services.AddHttpClient("rates", client => client.BaseAddress = new Uri(builder.Configuration["Rates"]!));

var app = builder.Build();
app.MapControllers();
app.Run();

public partial class Program;
