using System.ComponentModel.DataAnnotations;
using System.Text.Json.Serialization;

namespace Pricing.Api;

public class PriceList
{
    public Guid Id { get; init; }
    public string Code { get; init; } = "";
    public string Name { get; init; } = "";
    public string Currency { get; init; } = "";
    public bool Archived { get; init; }

    [JsonIgnore]
    public int Version { get; init; }
}

public record Price(string Sku, decimal Amount);

public record Quote(string Sku, decimal Amount, string Currency, DateOnly RateDate);

public record NewPriceList(
    [RegularExpression("^[A-Z0-9-]{3,20}$")] string Code,
    [StringLength(100)] string Name,
    [RegularExpression("^[A-Z]{3}$")] string Currency);

public record RenamePriceList([StringLength(100)] string Name);

public record NewPrice([StringLength(32)] string Sku, [Range(0.01, 1_000_000)] decimal Amount);
