// Answers each response that contract-lens sends with its faults. See core/verify/runner.h.
using System.Text.Json.Nodes;
using ContractLens.Probe;

while (Channel.NextOrder() is { } order)
{
    try
    {
        var faults = ContractValidator.Check(
            (string)order["document"]!,
            (string)order["operation"]!,
            (int)order["status"]!,
            order["headers"]!.AsObject().Select(header => header.Key),
            (string?)order["mediaType"],
            (string?)order["body"]);
        Channel.Send("checked", new() { ["faults"] = new JsonArray([.. faults.Select(fault => (JsonNode?)fault)]) });
    }
    catch (ContractException error)
    {
        Channel.Send("checked", new() { ["problem"] = error.Message });
    }
}
