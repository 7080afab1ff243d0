using Dapper;
using Npgsql;

namespace Pricing.Api.Data;

public interface IPriceListRepository
{
    Task<IEnumerable<PriceList>> ListAsync();
    Task<PriceList?> FindAsync(Guid id);
    Task<PriceList?> TryAddAsync(NewPriceList list);
    Task<PriceList?> TryRenameAsync(Guid id, int version, string name);
    Task ArchiveAsync(Guid id);
    Task<IEnumerable<Price>> ListPricesAsync(Guid id);
    Task<bool> TryAddPriceAsync(Guid id, NewPrice price);
}

public class PriceListRepository(NpgsqlDataSource dataSource) : IPriceListRepository
{
    public async Task<IEnumerable<PriceList>> ListAsync()
    {
        await using var connection = await dataSource.OpenConnectionAsync();
        return await connection.QueryAsync<PriceList>("select * from price_lists order by code");
    }

    public async Task<PriceList?> FindAsync(Guid id)
    {
        await using var connection = await dataSource.OpenConnectionAsync();
        return await connection.QuerySingleOrDefaultAsync<PriceList>("select * from price_lists where id = @id", new { id });
    }

    public async Task<PriceList?> TryAddAsync(NewPriceList list)
    {
        await using var connection = await dataSource.OpenConnectionAsync();
        return await connection.QuerySingleOrDefaultAsync<PriceList>(
            """
            insert into price_lists (code, name, currency) values (@Code, @Name, @Currency)
            on conflict (code) do nothing
            returning *
            """,
            list);
    }

    public async Task<PriceList?> TryRenameAsync(Guid id, int version, string name)
    {
        await using var connection = await dataSource.OpenConnectionAsync();
        return await connection.QuerySingleOrDefaultAsync<PriceList>(
            "update price_lists set name = @name, version = version + 1 where id = @id and version = @version returning *",
            new { id, version, name });
    }

    public async Task ArchiveAsync(Guid id)
    {
        await using var connection = await dataSource.OpenConnectionAsync();
        await connection.ExecuteAsync("update price_lists set archived = true, version = version + 1 where id = @id", new { id });
    }

    public async Task<IEnumerable<Price>> ListPricesAsync(Guid id)
    {
        await using var connection = await dataSource.OpenConnectionAsync();
        return await connection.QueryAsync<Price>("select sku, amount from prices where price_list_id = @id order by sku", new { id });
    }

    public async Task<bool> TryAddPriceAsync(Guid id, NewPrice price)
    {
        await using var connection = await dataSource.OpenConnectionAsync();
        return await connection.ExecuteAsync(
            "insert into prices (price_list_id, sku, amount) values (@id, @Sku, @Amount) on conflict do nothing",
            new { id, price.Sku, price.Amount }) == 1;
    }
}
