using System.Reflection;
using System.Text;
using System.Text.Json.Nodes;

namespace ContractLens.Probe;

/// <summary>
/// Runs xUnit v3 through its own runner, and stands in for the console to hear it. With <c>-automated sync</c> it
/// writes a JSON line for each step, and goes on only when that is answered.
/// </summary>
internal sealed class Driver : TextWriter
{
    private const BindingFlags WithDefaults = BindingFlags.Public | BindingFlags.Instance | BindingFlags.OptionalParamBinding;
    private static readonly Type Runner = Type.GetType(
        "Xunit.Runner.InProc.SystemConsole.ConsoleRunner, xunit.v3.runner.inproc.console", throwOnError: true)!;

    private readonly TextWriter _console = Console.Out;
    private readonly List<string> _filters = new();
    private readonly StringBuilder _line = new();
    private string _owner = "", _method = "", _shown = "";

    public Driver(Assembly tests, RunSettings settings)
    {
        System.Runtime.CompilerServices.RuntimeHelpers.RunModuleConstructor(tests.ManifestModule.ModuleHandle);
        foreach (var (option, value) in settings.PlatformFilters)
        {
            var kind = option.Split('-')[^1];
            _filters.AddRange(new[] { kind == "query" ? "-filter" : option.Contains("-not-") ? $"-{kind}-" : $"-{kind}", value });
        }

        if (settings.Filter is { } filter)
        {
            _filters.AddRange(new[] { "-filterVSTest", filter });
        }
    }

    public override Encoding Encoding => Encoding.UTF8;

    private string Test => $"{_owner}.{_method}";

    /// <summary>Null runs every test.</summary>
    public void Run(HashSet<string>? chosen)
    {
        var arguments = new[] { "-automated", "sync", "-parallel", "none" }
            .Concat(chosen?.SelectMany(test => new[] { "-method", test }) ?? _filters).ToArray();
        Console.SetOut(this);
        Console.SetIn(new Assent());

        // The program's own Main would end the process soon after the run.
        var runner = Runner.InvokeMember("", WithDefaults | BindingFlags.CreateInstance, null, null, new object[] { arguments });
        ((Task)Runner.InvokeMember("EntryPoint", WithDefaults | BindingFlags.InvokeMethod, null, runner, Array.Empty<object>())!).Wait();
    }

    public override void Write(char value)
    {
        if (value != '\n')
        {
            _line.Append(value);
            return;
        }

        // What a test printed without ending its line stands before the message.
        var line = _line.ToString();
        _line.Clear();
        var start = line.IndexOf("{\"$type\":\"", StringComparison.Ordinal);
        if (start >= 0 && line.EndsWith('}'))
        {
            Hear(JsonNode.Parse(line[start..])!);
        }
        else
        {
            _console.WriteLine(line);
        }
    }

    private static string? Lines(JsonNode? list) => list is null ? null : string.Join('\n', list.AsArray().Select(item => (string?)item));

    private void Hear(JsonNode message)
    {
        switch ((string?)message["$type"])
        {
            case "test-case-starting":
                (_owner, _method) = ((string?)message["TestClassName"] ?? "", (string?)message["TestMethodName"] ?? "");
                Pass.Current.Begin(Test);
                break;
            case "test-case-finished":
                Pass.Current.End();
                break;
            case "test-starting":
                _shown = (string)message["TestDisplayName"]!;
                Pass.Current.BeginRow();
                break;
            case "test-passed":
                Pass.Current.Report(Test, _owner, _method, _shown, Outcome.Passed, null, null);
                break;
            case "test-skipped" or "test-not-run":
                Pass.Current.Report(Test, _owner, _method, _shown, Outcome.Skipped, (string?)message["Reason"], null);
                break;
            case "test-failed":
                Pass.Current.Report(Test, _owner, _method, _shown, Outcome.Failed, Lines(message["Messages"]), Lines(message["StackTraces"]));
                break;
            case "error" or "diagnostic":
                _console.WriteLine((string?)message["Message"] ?? Lines(message["Messages"]));
                break;
        }
    }

    private sealed class Assent : TextReader
    {
        public override int Read() => '\n';
    }
}
