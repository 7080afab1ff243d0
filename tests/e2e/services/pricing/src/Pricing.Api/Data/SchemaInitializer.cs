using Npgsql;

namespace Pricing.Api.Data;

public class SchemaInitializer(NpgsqlDataSource dataSource) : IHostedService
{
    public async Task StartAsync(CancellationToken cancellationToken)
    {
        using var reader = new StreamReader(typeof(SchemaInitializer).Assembly.GetManifestResourceStream("schema.sql")!);
        await using var command = dataSource.CreateCommand(await reader.ReadToEndAsync(cancellationToken));
        await command.ExecuteNonQueryAsync(cancellationToken);
    }

    public Task StopAsync(CancellationToken cancellationToken) => Task.CompletedTask;
}
