using Bookshop.Api;

var builder = WebApplication.CreateBuilder(args);

builder.Services.AddSingleton<Catalog>();
builder.Services.AddHttpClient<WarehouseClient>(client =>
    client.BaseAddress = new Uri(builder.Configuration["Warehouse:BaseUrl"]!));

var app = builder.Build();

app.MapBooks();

app.Run();
