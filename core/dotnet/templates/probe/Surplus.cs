using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Text;
using System.Text.Encodings.Web;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace ContractLens.Probe;

/// <summary>
/// What a test may assert that a body does not hold: every text in the tests' code, and every member that a type of the
/// repository could read it into.
/// </summary>
internal static class Surplus
{
    private const int MostObjects = 8;

    private static readonly string Tests = Assembly.GetEntryAssembly()!.Location;
    private static readonly List<string> Literals = Read(Tests, LiteralsOf);

    // Only what was built here has its symbols beside it. A name of several types, or of another type, has no value that all can read.
    private static readonly Dictionary<string, SignatureTypeCode> Properties = Directory.GetFiles(AppContext.BaseDirectory, "*.pdb")
        .Select(symbols => Path.ChangeExtension(symbols, "dll")).Append(Tests).Distinct().Where(File.Exists)
        .SelectMany(assembly => Read(assembly, PropertiesOf))
        .GroupBy(property => property.Name, property => property.Type, StringComparer.OrdinalIgnoreCase)
        .ToDictionary(types => types.Key, types => types.Distinct().Count() == 1 ? types.First() : default, StringComparer.OrdinalIgnoreCase);

    public static string Text { get; } = string.Join(' ', Literals);

    public static byte[] AddTo(JsonElement json)
    {
        var body = JsonNode.Parse(json.GetRawText());
        foreach (var members in ObjectsIn(body).Take(MostObjects).ToList())
        {
            Fill(members);
        }

        using var bytes = new MemoryStream();
        using (var writer = new Utf8JsonWriter(bytes, new() { Encoder = JavaScriptEncoder.UnsafeRelaxedJsonEscaping }))
        {
            (body is JsonObject or JsonArray ? body : $"{json} {Text}")!.WriteTo(writer);
        }

        return bytes.ToArray();
    }

    private static void Fill(JsonObject members)
    {
        foreach (var (name, member) in members.ToList())
        {
            // A text with a space is prose, rather than an id, a date or an enum's name.
            if (member is JsonValue value && value.TryGetValue(out string? text) && text.Contains(' '))
            {
                members[name] = $"{text} {Text}";
            }
        }

        var taken = members.Where(member => member.Value is not null).Select(member => member.Key).ToHashSet(StringComparer.OrdinalIgnoreCase);
        var names = Properties.Keys.Select(JsonNamingPolicy.CamelCase.ConvertName).Concat(Literals.Where(literal => literal.All(char.IsLetter)));
        foreach (var name in names.Prepend("corrupted").Where(taken.Add))
        {
            var type = Properties.GetValueOrDefault(name, SignatureTypeCode.String);
            if (type is SignatureTypeCode.Boolean or SignatureTypeCode.String)
            {
                members[name] = type == SignatureTypeCode.Boolean ? true : name == "corrupted" ? Text : "corrupted";
            }
        }
    }

    private static IEnumerable<JsonObject> ObjectsIn(JsonNode? node) => node switch
    {
        JsonObject members => members.SelectMany(member => ObjectsIn(member.Value)).Prepend(members),
        JsonArray items => items.Take(1).SelectMany(ObjectsIn),
        _ => Enumerable.Empty<JsonObject>(),
    };

    private static List<T> Read<T>(string assembly, Func<MetadataReader, IEnumerable<T>> find)
    {
        using var file = new PEReader(File.OpenRead(assembly));
        return file.HasMetadata ? find(file.GetMetadataReader()).ToList() : new();
    }

    private static IEnumerable<string> LiteralsOf(MetadataReader metadata)
    {
        for (var literal = metadata.GetNextHandle(default(UserStringHandle)); !literal.IsNil; literal = metadata.GetNextHandle(literal))
        {
            // Half of a surrogate pair cannot be written.
            yield return Encoding.UTF8.GetString(Encoding.UTF8.GetBytes(metadata.GetUserString(literal)));
        }
    }

    // A property's signature is a header, the number of its parameters, and its type. Nothing is read into an anonymous type.
    private static IEnumerable<(string Name, SignatureTypeCode Type)> PropertiesOf(MetadataReader metadata) =>
        metadata.TypeDefinitions.Select(metadata.GetTypeDefinition).Where(type => !metadata.StringComparer.StartsWith(type.Name, "<>"))
            .SelectMany(type => type.GetProperties()).Select(metadata.GetPropertyDefinition)
            .Select(property => (metadata.GetString(property.Name), (SignatureTypeCode)metadata.GetBlobBytes(property.Signature)[2]));
}
