// A start-up that does everything inconvenient. Most of its settings are in user secrets or a vault.
using Autofac;
using Autofac.Extensions.DependencyInjection;
using DbUp;
using Microsoft.AspNetCore.Identity;
using Microsoft.EntityFrameworkCore;
using Microsoft.Extensions.FileProviders;
using Microsoft.Identity.Web;
using OpenTelemetry.Metrics;
using Permits;
using Quartz;
using RabbitMQ.Client;
using Serilog;
using Serilog.Sinks.MSSqlServer;
using StackExchange.Redis;

Log.Logger = new LoggerConfiguration().CreateBootstrapLogger();
try
{
    DotNetEnv.Env.TraversePath().Load();
    var builder = WebApplication.CreateBuilder(args);
    var settings = builder.Configuration;
    var services = builder.Services;
    settings.AddAzureKeyVault(new Uri(settings["Vault"]), new FixedCredential());
    settings.AddAzureAppConfiguration(settings.GetConnectionString("AppConfig"));
    settings.AddJsonFile("appsettings.Local.json");
    builder.WebHost.UseSentry();
    builder.Host.UseSerilog((context, logger) => logger.ReadFrom.Configuration(context.Configuration)
        .WriteTo.MSSqlServer(settings.GetConnectionString("Audit"), new MSSqlServerSinkOptions { TableName = "Errors", AutoCreateSqlTable = true }));
    builder.Host.UseServiceProviderFactory(new AutofacServiceProviderFactory());
    builder.Host.ConfigureContainer<ContainerBuilder>(container => container.RegisterType<Clerk>());

    Office.Series = Environment.GetEnvironmentVariable("PERMIT_SERIES").ToUpperInvariant();
    Office.Opens = TimeOnly.Parse(Environment.GetEnvironmentVariable("OFFICE_HOURS")[..5]);
    Office.Attempts = int.Parse(settings["Retry:Attempts"]);
    Office.Pause = TimeSpan.Parse(settings["Retry:Pause"]);
    Office.Desks.Add("parking", 1);
    System.Security.Cryptography.RSA.Create().ImportFromPem(settings["Stamp:Pem"]);
    Office.Town = settings.Demand("Office:Town");
    var tokens = settings.Options<TicketOptions>("Tokens");
    ArgumentOutOfRangeException.ThrowIfZero(tokens.ExpiryMinutes);
    ArgumentException.ThrowIfNullOrEmpty(tokens.Signing.Key);

    var connection = settings.GetConnectionString("Permits");
    services.AddPooledDbContextFactory<PermitsDb>(options => options.UseMySql(connection, ServerVersion.AutoDetect(connection)));
    services.AddScoped(provider => provider.GetRequiredService<IDbContextFactory<PermitsDb>>().CreateDbContext());
    services.AddIdentityCore<IdentityUser>().AddRoles<IdentityRole>().AddEntityFrameworkStores<PermitsDb>();
    var (server, port) = (settings["Servers:Name"], settings.GetValue<int>("Servers:Port"));
    services.AddSingleton(ConnectionMultiplexer.Connect($"{server}:{port}"));
    var broker = await new ConnectionFactory { HostName = server, Port = port }.CreateConnectionAsync();
    services.AddSingleton(await broker.CreateChannelAsync());
    services.AddAzureAppConfiguration();
    services.AddQuartz().AddQuartzHostedService();
    services.AddOpenTelemetry().WithMetrics(metrics => metrics.AddPrometheusExporter());
    services.AddCors(cors => cors.AddDefaultPolicy(policy => policy.WithOrigins(settings["Cors:Allowed"].Split(';'))));
    services.AddControllers(mvc => mvc.Filters.Add(new Microsoft.AspNetCore.Mvc.RequireHttpsAttribute()));

    var signIn = services.AddAuthentication("Either");
    signIn.AddPolicyScheme("Either", null, scheme => scheme.ForwardDefaultSelector = context => context.Request.Cookies.ContainsKey("staff") ? "Cookies" : "Bearer");
    signIn.AddMicrosoftIdentityWebApi(settings.GetSection("AzureAd"));
    signIn.AddCookie("Cookies").AddNegotiate();
    signIn.AddGoogle(google => (google.SignInScheme, google.ClientId, google.ClientSecret) = ("Cookies", settings["Google:Id"], settings["Google:Code"]));
    signIn.AddOpenIdConnect("Town", town =>
    {
        settings.Bind("TownHall", town);
        town.SignInScheme = "Cookies";
    });

    var app = builder.Build();
    EnsureDatabase.For.SqlDatabase(settings.GetConnectionString("Audit"));
    var upgrade = DeployChanges.To.SqlDatabase(settings.GetConnectionString("Audit")).WithScript("1", "SELECT 1").Build().PerformUpgrade();
    if (!upgrade.Successful)
    {
        throw upgrade.Error;
    }

    using (var scope = app.Services.CreateScope())
    {
        await scope.ServiceProvider.GetRequiredService<PermitsDb>().Database.MigrateAsync();
        var users = scope.ServiceProvider.GetRequiredService<UserManager<IdentityUser>>();
        if (await users.FindByEmailAsync(settings["Seed:AdminEmail"]) is null)
        {
            await users.CreateAsync(new IdentityUser("admin") { Email = settings["Seed:AdminEmail"] }, settings["Seed:AdminPassword"]);
        }
    }

    Directory.CreateDirectory(Path.Combine(app.Environment.WebRootPath, "scans"));
    app.UsePathBase("/permits-api");
    app.UseStaticFiles(new StaticFileOptions { FileProvider = new PhysicalFileProvider(Path.GetFullPath("Uploads")), RequestPath = "/uploads" });
    app.UseSerilogRequestLogging();
    app.UseAzureAppConfiguration();
    app.UseCors();
    app.UseAuthentication();
    app.UseAuthorization();
    app.MapPrometheusScrapingEndpoint();
    app.MapControllers();
    app.Run();
}
catch (Exception error)
{
    Log.Fatal(error, "The service stopped");
}
finally
{
    Log.CloseAndFlush();
}
