var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
// /members: {x!: string, unset!: string?, urlKind!: integer{"enum":[2,3]}, image: byte?, at!: any, prices!: [number], id!: uuid?}
app.MapGet("/members", () => new Tea());

// /recursive: {next!: {next!: object?}?}
app.MapGet("/recursive", () => new Node<int>());
app.Run();

enum Kind { A = 2, B }
class Base<T> { public T? ID { get; set; } }
class Tea : Base<Guid>
{
    [JsonPropertyName("x")] public required string Name { get; init; }
    public string Unset { get; set; }
    [JsonIgnore] public int Hidden { get; set; }
    public int Field;
    int Private { get; }
    public Kind URLKind => Kind.A;
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)] public byte[]? Image { get; set; }
    [JsonConverter(typeof(Own))] public DateTime At { get; set; }
    public List<double> Prices { get; } = [];
}

record Node<T>(Node<List<T>>? Next);
