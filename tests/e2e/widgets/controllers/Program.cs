using Widgets;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddSingleton<Shelf>();
builder.Services.AddAuthentication().AddBearerToken();
builder.Services.AddControllers();
builder.Services.AddHttpClient<PriceClient>(client => client.BaseAddress = new Uri(builder.Configuration["Prices"]!));

var app = builder.Build();
app.UseHttpsRedirection();
app.MapControllers();
app.Run();
