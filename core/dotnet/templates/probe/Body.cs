using System.IO.Compression;
using System.Text.Json;

namespace ContractLens.Probe;

/// <summary>A response's body as the client will read it.</summary>
internal sealed record Body(byte[] Bytes, JsonElement? Json)
{
    /// <summary>How many JSON values it holds, which changes when a list does.</summary>
    public int Values => Json is { } json ? Count(json) : 0;

    public static Body Read(MemoryStream sent, string? mediaType, string? encoding)
    {
        sent.Position = 0;
        using var plain = new MemoryStream();
        try
        {
            Stream decoded = encoding switch
            {
                "gzip" => new GZipStream(sent, CompressionMode.Decompress),
                "br" => new BrotliStream(sent, CompressionMode.Decompress),
                _ => sent,
            };
            decoded.CopyTo(plain);
            plain.Position = 0;
            var isJson = plain.Length > 0 && mediaType?.EndsWith("json", StringComparison.OrdinalIgnoreCase) == true;
            return new(plain.ToArray(), isJson ? JsonDocument.Parse(plain).RootElement : null);
        }
        catch (Exception error) when (error is JsonException or InvalidDataException or InvalidOperationException)
        {
            return new(sent.ToArray(), null); // It is not what its headers say, which is for the contract to judge.
        }
    }

    private static int Count(JsonElement value) => 1 + value.ValueKind switch
    {
        JsonValueKind.Object => value.EnumerateObject().Sum(member => Count(member.Value)),
        JsonValueKind.Array => value.EnumerateArray().Sum(Count),
        _ => 0,
    };
}
