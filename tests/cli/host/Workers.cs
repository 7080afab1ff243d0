public class Warmup(Db db) : IHostedService
{
    public Task StartAsync(CancellationToken token) => db.Database.MigrateAsync(token);
}

public class RoleSeeder(Db db) : BackgroundService
{
    protected override async Task ExecuteAsync(CancellationToken token)
    {
        while (!token.IsCancellationRequested && !db.TryAddRoles())
        {
            await Task.Delay(100, token);
        }
    }
}

public class Canceller(Db db) : BackgroundService
{
    protected override async Task ExecuteAsync(CancellationToken token)
    {
        using var timer = new PeriodicTimer(TimeSpan.FromSeconds(1));
        do
        {
            await db.SaveChangesAsync(token);
        }
        while (await timer.WaitForNextTickAsync(token));
    }
}

public class Listener(Broker broker) : IHostedService
{
    public Task StartAsync(CancellationToken token) => broker.Initialize().Subscribe();
}

public class Mailer : IMailer
{
    public void Send() => new SmtpClient().Send(null);
}

public class Accounts : IAccounts
{
    public void Register() => new SmtpClient().Send(null);
}

public class Patient(Db db) : BackgroundService
{
    protected override async Task ExecuteAsync(CancellationToken stopping)
    {
        while (!await db.Database.CanConnectAsync(stopping)) await Task.Delay(1000, stopping);
        await db.Database.MigrateAsync(stopping);
    }
}
