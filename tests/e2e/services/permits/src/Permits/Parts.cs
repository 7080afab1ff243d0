using System.ComponentModel.DataAnnotations;
using Azure.Core;
using Microsoft.AspNetCore.Identity.EntityFrameworkCore;
using Microsoft.EntityFrameworkCore;
using MimeKit;
using RabbitMQ.Client;

namespace Permits;

public static class Office
{
    public static readonly Dictionary<string, int> Desks = [];
    public static string Series, Town;
    public static TimeOnly Opens;
    public static int Attempts;
    public static TimeSpan Pause;

    public static string Demand(this IConfiguration settings, string key) => settings[key] ?? throw new InvalidOperationException($"{key} is not set.");

    public static T Options<T>(this IConfiguration settings, string section) =>
        settings.GetSection(section).Get<T>() ?? throw new InvalidOperationException($"{section} is not set.");
}

public class TicketOptions
{
    public int ExpiryMinutes { get; set; }
    public SigningOptions Signing { get; set; }
}

public class SigningOptions
{
    public string Key { get; set; }
}

public class FixedCredential : TokenCredential
{
    public override AccessToken GetToken(TokenRequestContext requestContext, CancellationToken cancellationToken) => new("ours", DateTimeOffset.MaxValue);

    public override ValueTask<AccessToken> GetTokenAsync(TokenRequestContext requestContext, CancellationToken cancellationToken) =>
        new(GetToken(requestContext, cancellationToken));
}

public class Permit
{
    public int Id { get; set; }
    public string Plate { get; set; }
    public string Holder { get; set; }
}

public record NewPermit([Required] string Plate);

public class PermitsDb(DbContextOptions<PermitsDb> options) : IdentityDbContext(options)
{
    public DbSet<Permit> Permits => Set<Permit>();
}

// It has no interface, and nothing in its name says that it sends.
public class Clerk(IConfiguration settings, IChannel channel)
{
    public async Task AnnounceAsync(Permit permit)
    {
        var (server, port) = (settings["Servers:Name"], settings.GetValue<int>("Servers:Port"));
        await channel.BasicPublishAsync("permits", "issued", new byte[] { 1 });
        using var plain = new System.Net.Mail.SmtpClient(server, port);
        await plain.SendMailAsync("office@example.com", "wardens@example.com", permit.Plate, "");
        using var kit = new MailKit.Net.Smtp.SmtpClient();
        await kit.ConnectAsync(server, port);
        await kit.AuthenticateAsync("office", "secret");
        await kit.SendAsync(new MimeMessage([new MailboxAddress("", "office@example.com")], [new MailboxAddress("", "wardens@example.com")], permit.Plate, new TextPart()));
        await kit.DisconnectAsync(true);
    }
}
