using System.ComponentModel.DataAnnotations;
using System.Net.Mail;
using System.Net.Sockets;
using MassTransit;
using Microsoft.EntityFrameworkCore;
using Microsoft.Extensions.Caching.Distributed;
using Yard;

var builder = WebApplication.CreateBuilder();
builder.Configuration.AddJsonFile("reports.json");
var early = new Dictionary<string, string?>
{
    ["reports"] = builder.Configuration["Reports:ConnectionString"],
    ["environment"] = builder.Configuration.GetConnectionString("Archive"),
    ["entry"] = System.Reflection.Assembly.GetEntryAssembly()?.GetName().Name,
    ["secret"] = builder.Configuration["Private"],
    ["key"] = builder.Configuration["Jwt:Key"],
    ["required"] = builder.Configuration["Billing:Account"] ?? throw new InvalidOperationException("No account."),
    ["optional"] = builder.Configuration["Search:ApiKey"] ?? "off",
};

var services = builder.Services;
services.AddOptions<HarbourOptions>().BindConfiguration("Links").ValidateDataAnnotations().ValidateOnStart();
services.AddDbContextPool<YardDb>(options =>
    options.UseNpgsql(builder.Configuration.GetConnectionString("Yard")).AddInterceptors(new Stamper()));
services.AddDbContext<LedgerDb>();
services.AddStackExchangeRedisCache(redis => redis.Configuration = builder.Configuration.GetConnectionString("Redis"));
services.AddMassTransit(bus => bus.UsingRabbitMq((_, rabbit) => rabbit.Host("rabbitmq://127.0.0.1:55432")));
services.AddHttpClient("weather", client => client.BaseAddress = new Uri(builder.Configuration["Weather"]!)).AddStandardResilienceHandler();
services.AddSingleton<IMailer, Mailer>();
services.AddScoped<Notice>(); // It cannot be made, and nothing asks for it.
services.AddHostedService<Sweeper>();
services.AddHostedService<BerthSeeder>();

if (GivesUp("building"))
{
    return;
}

var app = builder.Build();
if (GivesUp("built"))
{
    return;
}

using (var scope = app.Services.CreateScope())
{
    await scope.ServiceProvider.GetRequiredService<YardDb>().Database.MigrateAsync();
    var ledger = scope.ServiceProvider.GetRequiredService<LedgerDb>();
    ledger.Database.EnsureDeleted();
    if (ledger.Database.EnsureCreated())
    {
        ledger.Add(new Entry { Account = "Opening", Debit = 2, Credit = 5 });
        ledger.SaveChanges();
    }

    await ledger.PrepareAsync();
}

app.MapGet("/settings", () => early);
app.MapGet("/engine", (YardDb db) => db.Database.ProviderName);
app.MapGet("/berths", (YardDb db) => db.Set<Berth>().OrderBy(berth => berth.Name).Select(berth => berth.Name).ToListAsync());
app.MapGet("/boats", async (YardDb db, string like = "%") => new
{
    Names = await db.Set<Boat>().Where(boat => EF.Functions.ILike(boat.Name, like) && boat.Arrived < DateTimeOffset.UtcNow)
        .OrderBy(boat => boat.Fee).ThenBy(boat => boat.Arrived).Select(boat => boat.Name).ToListAsync(),
    Fees = await db.Set<Boat>().SumAsync(boat => boat.Fee),
});
app.MapPut("/boats/{id}/paint", async (Guid id, YardDb db) =>
{
    var boat = await db.Set<Boat>().SingleAsync(boat => boat.Id == new BoatId(id));
    var version = boat.Version;
    boat.Details.Colour = "red";
    db.Update(boat);
    await db.SaveChangesAsync();
    return new { boat.Stamp, Bumped = boat.Version != version, boat.Created.Kind };
});
app.MapGet("/ledger", async () =>
{
    await using var db = new LedgerDb();
    return await db.Set<Entry>().Where(entry => entry.Account == "OPENING").Select(entry => entry.Balance).SingleAsync();
});
app.MapPost("/notices", async (IDistributedCache cache, IPublishEndpoint bus, IMailer mailer, IWebHostEnvironment environment) =>
{
    await cache.SetStringAsync("notice", "sent");
    await bus.Publish(new Notice("Gale"));
    await mailer.SendAsync();
    await File.WriteAllTextAsync(Path.Combine(environment.ContentRootPath, "notice.txt"), "Gale");
    return await cache.GetStringAsync("notice");
});
app.MapGet("/weather", async (IHttpClientFactory clients) => (int)(await clients.CreateClient("weather").GetAsync("ports/7/wind")).StatusCode);
app.MapGet("/tides", () => new HttpClient().GetStringAsync("http://127.0.0.1:55432/tides"));
app.MapGet("/socket", () => new TcpClient("127.0.0.1", 55432).Connected);
app.MapGet("/fault", string () => throw new FormatException("The keel is off."));
app.MapOutside();
app.Run();

static bool GivesUp(string stage)
{
    try
    {
        return Environment.GetEnvironmentVariable("YARD_GIVES_UP") == stage ? throw new TimeoutException($"No tide while {stage}.") : false;
    }
    catch (TimeoutException)
    {
        Environment.Exit(1);
        return true;
    }
}

namespace Yard
{
    public record Notice(string Text);

    // Named like types that the support code uses.
    public class Directory;

    public class HarbourOptions
    {
        [Required, Url] public string Home { get; set; } = "";

        [Range(5, 10)] public int Hops { get; set; }
    }

    public interface IMailer
    {
        Task SendAsync();
    }

    public class Mailer : IMailer
    {
        public Task SendAsync() => new SmtpClient("127.0.0.1", 55432).SendMailAsync("a@example.com", "b@example.com", "Gale", "");
    }

    public class Sweeper(IServiceScopeFactory scopes) : BackgroundService
    {
        protected override async Task ExecuteAsync(CancellationToken stopping)
        {
            while (!stopping.IsCancellationRequested)
            {
                using var scope = scopes.CreateScope();
                await scope.ServiceProvider.GetRequiredService<YardDb>().Set<Berth>().ExecuteDeleteAsync(stopping);
            }
        }
    }

    public class BerthSeeder(IServiceScopeFactory scopes) : BackgroundService
    {
        protected override async Task ExecuteAsync(CancellationToken stopping)
        {
            await Task.Delay(50, stopping);
            using var scope = scopes.CreateScope();
            var db = scope.ServiceProvider.GetRequiredService<YardDb>();
            db.Add(new Berth { Name = "Seeded" });
            await db.SaveChangesAsync(stopping);
        }
    }
}
