global using FastEndpoints;
global using FluentValidation;
global using Microsoft.EntityFrameworkCore;
global using Surveys.Data;
using System.Text.Json.Serialization;
using Npgsql;

var builder = WebApplication.CreateBuilder(args);

var dataSource = new NpgsqlDataSourceBuilder(builder.Configuration.GetConnectionString("Surveys")).EnableDynamicJson().Build();
builder.Services.AddDbContextPool<SurveysDb>(o => o.UseNpgsql(dataSource));
builder.Services.AddAuthentication().AddJwtBearer(o => builder.Configuration.Bind("Oidc", o));
builder.Services.AddAuthorization();
builder.Services.AddFastEndpoints();

var app = builder.Build();

await using (var scope = app.Services.CreateAsyncScope())
{
    await scope.ServiceProvider.GetRequiredService<SurveysDb>().Database.EnsureCreatedAsync();
}

app.UseAuthentication()
    .UseAuthorization()
    .UseFastEndpoints(c =>
    {
        c.Endpoints.RoutePrefix = "api";
        c.Serializer.Options.Converters.Add(new JsonStringEnumConverter());
    });

app.Run();
