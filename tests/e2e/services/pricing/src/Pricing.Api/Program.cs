using Npgsql;
using Pricing.Api.Clients;
using Pricing.Api.Data;
using Refit;

var builder = WebApplication.CreateBuilder(args);

Dapper.DefaultTypeMap.MatchNamesWithUnderscores = true;
builder.Services.AddSingleton(_ => NpgsqlDataSource.Create(builder.Configuration.GetConnectionString("Pricing")!));
builder.Services.AddScoped<IPriceListRepository, PriceListRepository>();
builder.Services.AddHostedService<SchemaInitializer>();

builder.Services.AddRefitClient<IExchangeRatesApi>()
    .ConfigureHttpClient(client => client.BaseAddress = new Uri(builder.Configuration["ExchangeRates:BaseUrl"]!));

builder.Services.AddAuthentication().AddJwtBearer();
builder.Services.AddAuthorization(options => options.AddPolicy("write", policy => policy.RequireClaim("scope", "pricing.write")));
builder.Services.AddControllers();

var app = builder.Build();

app.UseAuthentication();
app.UseAuthorization();
app.MapControllers().RequireAuthorization();

app.Run();
