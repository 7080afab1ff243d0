using System.Text.Json;
using System.Text.Json.Nodes;
using Driven;

// Answers each request on standard input with what the support code makes of it.
var answers = new JsonArray();
foreach (var request in JsonNode.Parse(Console.In.ReadToEnd())!.AsArray())
{
    string? Text(string name) => (string?)request![name];
    try
    {
        var headers = request!["headers"].Deserialize<string[]>()!;
        var faults = ContractValidator.Check(Text("document")!, Text("operation")!, (int)request["status"]!, headers, Text("type"), Text("body"));
        answers.Add(string.Join("\n", faults));
    }
    catch (ContractException error)
    {
        answers.Add(error.Message);
    }
}

Console.WriteLine(answers.ToJsonString());
