// Stands in for the Microcks container and its client. It keeps the habits of Microcks 1.14 that docs/layer-2.md
// lists, and throws on the forms that Microcks is known to drop.
using System.Text;
using System.Text.Json.Nodes;
using System.Text.RegularExpressions;
using Json.Schema;
using Microcks.Testcontainers.Model;
using YamlDotNet.Serialization;

namespace DotNet.Testcontainers.Configurations
{
    public static class TestcontainersSettings
    {
        public static Task ExposeHostPortsAsync(ushort port, CancellationToken token = default) => Task.CompletedTask;
    }
}

namespace Microcks.Testcontainers.Model
{
    public enum TestRunnerType { HTTP, OPEN_API_SCHEMA }

    public sealed class TestRequest
    {
        public required string ServiceId { get; init; }
        public required string TestEndpoint { get; init; }
        public TestRunnerType RunnerType { get; init; }
        public TimeSpan Timeout { get; init; }
    }

    public sealed record TestStepResult(string RequestName, bool Success, string? Message);

    public sealed record TestCaseResult(string OperationName, List<TestStepResult> TestStepResults);

    public sealed record TestResult(bool Success, bool InProgress, List<TestCaseResult> TestCaseResults);
}

namespace Microcks.Testcontainers
{
    public sealed record MicrocksBuilder(string Main = "", string Examples = "")
    {
        public const string MicrocksImage = "stand-in";

        public MicrocksBuilder WithImage(string image) => this;

        public MicrocksBuilder WithMainArtifacts(string path) => this with { Main = File.ReadAllText(path) };

        public MicrocksBuilder WithSecondaryArtifacts(string path) => this with { Examples = File.ReadAllText(path) };

        public MicrocksContainer Build() => new(Main, Examples);
    }

    public sealed class MicrocksContainer(string main, string examples) : IAsyncDisposable
    {
        private readonly JsonNode _contract = JsonNode.Parse(main)!; // throws on a comment
        private readonly JsonNode _examples = JsonNode.Parse(new SerializerBuilder().JsonCompatible().Build().Serialize(new Deserializer().Deserialize(examples)))!;
        private readonly HttpClient _client = new(); // follows redirects, and keeps cookies

        public Task StartAsync(CancellationToken token = default)
        {
            Require(main.StartsWith('{') && examples.Contains("\nkind: APIExamples\n"), "the type of an artifact is not recognised");
            Require(!Regex.IsMatch(main, @"""\$ref"": ""(?!#/components/schemas/)"), "a $ref is not followed");
            return Task.CompletedTask;
        }

        public async Task<TestResult> TestEndpointAsync(TestRequest request, CancellationToken token = default)
        {
            var id = request.ServiceId.Replace('+', ' ');
            Require(id == $"{_contract["info"]!["title"]}:{_contract["info"]!["version"]}" && id.Count(c => c == ':') == 1, "no such service");
            Require(id == $"{_examples["metadata"]!["name"]}:{_examples["metadata"]!["version"]}", "the examples are skipped");
            var endpoint = request.TestEndpoint.Replace("host.testcontainers.internal", "127.0.0.1");
            using var finished = new CancellationTokenSource();
            var polling = PollAsync(new Uri(endpoint).Port, finished.Token);
            var cases = new List<TestCaseResult>();
            foreach (var (path, item) in _contract["paths"]!.AsObject())
            {
                foreach (var (method, operation) in item!.AsObject())
                {
                    Require(Regex.IsMatch(method, "^(get|put|post|delete|options|head|patch|trace)$"), $"{method} is not imported");
                    cases.Add(new($"{method.ToUpperInvariant()} {path}", []));
                    foreach (var (name, exchange) in _examples["operations"]![cases[^1].OperationName]!.AsObject().Reverse())
                    {
                        using var sent = Request(method, endpoint + path, exchange!["request"]!);
                        using var response = await _client.SendAsync(sent, token);
                        var fault = Fault(operation!, exchange["response"]!, response, await response.Content.ReadAsStringAsync(token));
                        cases[^1].TestStepResults.Add(new(name, fault is null, fault));
                        await File.AppendAllTextAsync(Environment.GetEnvironmentVariable("REPLAY_LOG")!, $"{cases[^1].OperationName} {name}\n", token);
                    }
                }
            }

            await finished.CancelAsync();
            await polling;
            return new(cases.All(test => test.TestStepResults.All(step => step.Success)), false, cases);
        }

        public ValueTask DisposeAsync()
        {
            _client.Dispose();
            return ValueTask.CompletedTask;
        }

        // The real client opens connections of its own while a replay's host is running.
        private static async Task PollAsync(int port, CancellationToken finished)
        {
            while (!finished.IsCancellationRequested)
            {
                using var socket = new System.Net.Sockets.TcpClient();
                await socket.ConnectAsync(System.Net.IPAddress.Loopback, port);
                await Task.Delay(20, CancellationToken.None);
            }
        }

        private static void Require(bool holds, string otherwise) => _ = holds ? 0 : throw new InvalidOperationException(otherwise);

        private static HttpRequestMessage Request(string method, string url, JsonNode example)
        {
            foreach (var (name, value) in example["parameters"]!.AsObject())
            {
                Require(value is JsonValue && !name.Contains('['), $"the parameter {name} is misread");
                var text = Uri.EscapeDataString($"{value}");
                url = url.Contains($"{{{name}}}") ? url.Replace($"{{{name}}}", text) : $"{url}{(url.Contains('?') ? '&' : '?')}{name}={text}";
            }

            var request = new HttpRequestMessage(new HttpMethod(method.ToUpperInvariant()), url);
            request.Content = example["body"] is { } body ? new ByteArrayContent(Encoding.UTF8.GetBytes($"{body}")) : null;
            Require(!$"{example["body"]}".Contains("{{") || example["parameters"]!.AsObject().Count > 0, "a template needs a parameter");
            Require(!example["headers"]!.AsObject().Any(header => $"{header.Value}".Contains(',')), "a header is split at its commas");
            foreach (var (name, value) in example["headers"]!.AsObject().Where(header => !request.Headers.TryAddWithoutValidation(header.Key, $"{header.Value}")))
            {
                request.Content!.Headers.TryAddWithoutValidation(name, $"{value}");
            }

            return request;
        }

        private string? Fault(JsonNode operation, JsonNode expected, HttpResponseMessage response, string body)
        {
            var (status, type) = ($"{(int)response.StatusCode}", response.Content.Headers.ContentType?.MediaType);
            if (status != $"{expected["status"]}" || (expected["mediaType"] is { } wanted && $"{wanted}" != type))
            {
                return $"got {status} {type}: {body}";
            }

            if (status == "204" || !Regex.IsMatch(type ?? "", "^application/.*json$"))
            {
                return null;
            }

            if (operation["responses"]![status]!["content"]?[type!]?["schema"] is not { } declared)
            {
                return $"{type} has no schema";
            }

            var schema = declared.DeepClone();
            schema["components"] = _contract["components"]!.DeepClone();
            var text = schema.ToJsonString();
            Require(!Regex.IsMatch(text, @"""format"":""(time|uri|date-time)"""), "a format is asserted more strictly than .NET writes it");
            var defined = JsonNode.Parse(text.Replace("#/components/schemas/", "#/$defs/"))!;
            defined["$defs"] = defined["components"]!["schemas"]!.DeepClone();
            return JsonSchema.FromText(defined.ToJsonString()).Evaluate(JsonNode.Parse(body)).IsValid ? null : $"{body} does not fit its schema";
        }
    }
}
