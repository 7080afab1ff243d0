using System.Text.Json;
using System.Text.Json.Serialization;

var builder = WebApplication.CreateBuilder(args);
builder.Services.ConfigureHttpJsonOptions(options => options.SerializerOptions.Converters.Add(new JsonStringEnumConverter(JsonNamingPolicy.SnakeCaseLower)));
var app = builder.Build();
app.MapGet("/pets", () => new Page<Pet>([]));
app.MapGet("/pets/{id}", (int id) => new Pet());
app.MapPut("/pets/{petId}", (int petId, Payment payment) => Results.NoContent());
app.Run();

public record Page<T>(List<T> Items);

public class Pet
{
    public string Name { get; set; } = "";
    public string Unset { get; set; } = null!;
    public Pet Mother { get; set; } = null!;
    public DateTime Born { get; set; }
    [JsonNumberHandling(JsonNumberHandling.WriteAsString)] public long Chip { get; set; }
    public Dictionary<string, int> Meals { get; } = [];
    public string Secret { set => Name = value; }
    public Spot Home { get; set; }
    public Coat Coat { get; set; }
    public Tricks Tricks { get; set; }
    [JsonConverter(typeof(Cents))] public decimal Price { get; set; }
}

public readonly record struct Spot(int Row);

public enum Coat { ShortHair, Bald }

[Flags]
public enum Tricks { Sit = 1, Beg = 2 }

[JsonPolymorphic(TypeDiscriminatorPropertyName = "kind")]
[JsonDerivedType(typeof(Card), "card"), JsonDerivedType(typeof(Cash), "cash")]
public abstract record Payment;
public record Card(string Last4) : Payment;
public record Cash : Payment;
