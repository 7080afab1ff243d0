using Refit;

namespace Pricing.Api.Clients;

public record ExchangeRate(string From, string To, decimal Rate, DateOnly AsOf);

public interface IExchangeRatesApi
{
    [Get("/rates/{from}/{to}")]
    Task<ExchangeRate> GetRateAsync(string from, string to, CancellationToken cancellationToken);
}
