using Bookshop.Api;
using Microsoft.EntityFrameworkCore;

var builder = WebApplication.CreateBuilder(args);

builder.Services.AddAuthentication().AddJwtBearer(options =>
{
    options.Authority = builder.Configuration["SignIn:Authority"];
    options.Audience = builder.Configuration["SignIn:Audience"];
});
builder.Services.AddAuthorization();
builder.Services.AddDbContext<Catalog>(options =>
    options.UseNpgsql(builder.Configuration.GetConnectionString("Catalog")));
builder.Services.AddHttpClient<WarehouseClient>(client =>
    client.BaseAddress = new Uri(builder.Configuration["Warehouse:BaseUrl"]!));

var app = builder.Build();

app.MapBooks();

app.Run();
