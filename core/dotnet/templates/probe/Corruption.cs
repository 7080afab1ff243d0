using System.Globalization;
using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;
using Microsoft.AspNetCore.Http;

namespace ContractLens.Probe;

/// <summary>One way to spoil one part of a response. Each is mild, so that only a test of that part notices.</summary>
/// <param name="Part">"status", "content-type", "body" or "header:NAME".</param>
/// <param name="Variant">For a body: 0 empties it, 1 alters its values, 2 makes JSON a value of another kind, and the next adds to it.</param>
/// <param name="Spare">How many such responses the test first gets intact, to arrange with.</param>
/// <param name="KeepsText">Whether the true JSON is nested in the spoiled one, so that a search of its text still succeeds.</param>
internal sealed record Corruption(string Part, int Variant, int Spare, bool KeepsText)
{
    public bool SpoilsBody => Part == "body";

    public void SpoilHead(HttpResponse response)
    {
        switch (Part)
        {
            case "status":
                response.StatusCode = response.StatusCode switch
                {
                    301 or 303 => 302,
                    302 => 301,
                    307 => 308,
                    308 => 307,
                    var code => (code / 100 * 100) + 99,
                };
                break;
            case "content-type":
                response.ContentType = OtherType(response.ContentType ?? "");
                break;
            case "body":
                response.ContentLength = null;
                response.Headers.Remove("Content-Encoding");
                break;
            default:
                response.Headers.Remove(Part["header:".Length..]);
                break;
        }
    }

    public byte[] SpoilBody(Body body)
    {
        if (body.Json is not { } json)
        {
            return Variant switch
            {
                0 when body.Bytes.Length > 0 => Array.Empty<byte>(),
                2 => body.Bytes.Concat(Encoding.UTF8.GetBytes(Surplus.Text)).ToArray(),
                _ => Encoding.UTF8.GetBytes("corrupted"),
            };
        }

        if (Variant == 3)
        {
            return Surplus.AddTo(json);
        }

        if (KeepsText && json.ValueKind == JsonValueKind.Object)
        {
            var members = Variant == 1 ? Altered(json)!.ToJsonString()[1..^1] + "," : "";
            return Encoding.UTF8.GetBytes(Variant == 2 ? $"[{json.GetRawText()}]" : $"{{{members}\"original\":{json.GetRawText()}}}");
        }

        return Encoding.UTF8.GetBytes((Variant, json.ValueKind) switch
        {
            (0, JsonValueKind.Object) when json.EnumerateObject().Any() => "{}",
            (0, JsonValueKind.Array) when json.GetArrayLength() > 0 => "[]",
            (0, JsonValueKind.String) when json.GetString() != "" => "\"\"",
            (2, JsonValueKind.Number) => "[]",
            (2, _) => "7",
            _ => Altered(json)?.ToJsonString() ?? "{}",
        });
    }

    // A client that picks its parser by the suffix, as Kiota does, still reads it. A test that looks for "json" does not find it.
    private static string OtherType(string contentType)
    {
        var mediaType = contentType.Split(';')[0];
        var suffix = mediaType.TrimEnd().EndsWith("json", StringComparison.OrdinalIgnoreCase) ? "+JSON" : "";
        return "application/x-corrupted" + suffix + contentType[mediaType.Length..];
    }

    // Every value changes, and keeps its kind and its format.
    private static JsonNode? Altered(JsonElement value) => value.ValueKind switch
    {
        JsonValueKind.Object when !value.EnumerateObject().Any() => new JsonObject { ["corrupted"] = null },
        JsonValueKind.Object => new JsonObject(value.EnumerateObject().DistinctBy(member => member.Name)
            .Select(member => KeyValuePair.Create(member.Name, Altered(member.Value)))),
        JsonValueKind.Array when value.GetArrayLength() == 0 => new JsonArray(new JsonNode?[] { null }),
        JsonValueKind.Array => new JsonArray(value.EnumerateArray().Select(Altered).ToArray()),
        JsonValueKind.String when value.TryGetGuid(out _) => Guid.NewGuid().ToString(),
        JsonValueKind.String when value.TryGetDateTime(out var date) =>
            (date.Year > 5000 ? date.Year - 400 : date.Year + 400).ToString("D4", CultureInfo.InvariantCulture) + value.GetString()![4..],
        JsonValueKind.String => "corrupted",
        JsonValueKind.Number => value.TryGetDecimal(out var number) && number > 0 ? number - 1 : 1,
        JsonValueKind.True or JsonValueKind.False => !value.GetBoolean(),
        _ => null,
    };
}
