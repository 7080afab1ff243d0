using System.Text.Json;
using Xunit;

namespace Widgets.ContractTests;

/// <summary>The types of JSON Schema.</summary>
[Flags]
internal enum JsonType
{
    Null = 1,
    Boolean = 2,
    Integer = 4,
    Number = Integer | 8,
    String = 16,
    Array = 32,
    Object = 64,
    NotNull = Boolean | Number | String | Array | Object,
    Any = NotNull | Null,
}

/// <summary>Assertions on JSON as it was sent. The service's own classes would hide a renamed member.</summary>
internal static class JsonAssert
{
    public static async Task<JsonElement> ReadJsonAsync(this HttpResponseMessage response) =>
        JsonSerializer.Deserialize<JsonElement>(await response.Content.ReadAsStringAsync());

    /// <summary>Asserts the value's type.</summary>
    public static void Is(JsonElement value, JsonType type, string what = "The value")
    {
        if (!type.HasFlag(TypeOf(value)))
        {
            Assert.Fail($"{what} should be {type}, but is {value.GetRawText()}");
        }
    }

    /// <summary>Asserts that a required member is there and has that type, and returns it.</summary>
    public static JsonElement Has(JsonElement parent, string name, JsonType type)
    {
        if (!parent.TryGetProperty(name, out var member))
        {
            Assert.Fail($"The member '{name}' is missing from {parent.GetRawText()}");
        }

        Is(member, type, $"The member '{name}'");
        return member;
    }

    /// <summary>Asserts the type of an optional member, if it has a value.</summary>
    public static void MayHave(JsonElement parent, string name, JsonType type)
    {
        if (parent.TryGetProperty(name, out var member) && member.ValueKind != JsonValueKind.Null)
        {
            Is(member, type, $"The member '{name}'");
        }
    }

    private static JsonType TypeOf(JsonElement value) => value.ValueKind switch
    {
        JsonValueKind.Object => JsonType.Object,
        JsonValueKind.Array => JsonType.Array,
        JsonValueKind.String => JsonType.String,
        JsonValueKind.Number => double.IsInteger(value.GetDouble()) ? JsonType.Integer : JsonType.Number,
        JsonValueKind.True or JsonValueKind.False => JsonType.Boolean,
        _ => JsonType.Null,
    };
}
