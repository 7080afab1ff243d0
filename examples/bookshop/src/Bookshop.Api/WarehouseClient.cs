namespace Bookshop.Api;

public sealed record Stock(int Copies);

/// <summary>The downstream: another team's API, which knows how many copies are left.</summary>
public sealed class WarehouseClient(HttpClient http)
{
    public Task<Stock?> GetStockAsync(int bookId, CancellationToken cancellation) =>
        http.GetFromJsonAsync<Stock>($"/stock/{bookId}", cancellation);
}
