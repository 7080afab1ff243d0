using System.Collections.Concurrent;
using System.Diagnostics;
using System.Text.Json.Nodes;

namespace ContractLens.Probe;

internal enum Outcome { Passed, Failed, Skipped }

/// <summary>One run of some tests. They run one at a time, so whatever happens belongs to the one that is running.</summary>
internal sealed class Pass
{
    private readonly Dictionary<(string? Test, string Signature), Corruption> _corruptions = new();
    private readonly ConcurrentDictionary<string, Stopwatch> _clocks = new();
    private readonly ConcurrentDictionary<string, int> _sent = new();
    private readonly TimeSpan _patience;
    private Timer? _watchdog;
    private volatile string? _test;
    private volatile bool _awaitsReading;

    public Pass(JsonNode order)
    {
        Records = (bool?)order["record"] == true;
        _patience = TimeSpan.FromSeconds((double?)order["patience"] ?? 0);
        foreach (var item in order["corrupt"]?.AsArray() ?? new())
        {
            _corruptions[((string?)item!["test"], (string)item["signature"]!)] =
                new((string)item["part"]!, (int)item["variant"]!, (int)item["spare"]!, (bool)item["keepsText"]!);
        }
    }

    public static Pass Current { get; set; } = new(new JsonObject());

    /// <summary>Whether contract-lens wants the bodies.</summary>
    public bool Records { get; }

    /// <summary>Null between tests, as while a fixture is set up.</summary>
    public string? Test => _test;

    public void Begin(string test)
    {
        _clocks.GetOrAdd(test, _ => new()).Start();
        _test = test;
        Rollback.BeginTest();
        BeginRow();
    }

    public bool HasBegun(string test) => _clocks.ContainsKey(test);

    public void BeginRow() => _sent.Clear();

    /// <summary>How many responses with that signature the running test had before this one.</summary>
    public int Count(string signature) => _sent.AddOrUpdate(signature, 0, (_, earlier) => earlier + 1);

    public void End()
    {
        if (_test is { } test)
        {
            _clocks[test].Stop();
        }

        _test = null;
        Rollback.EndTest();
        _awaitsReading = false;
        Interlocked.Exchange(ref _watchdog, null)?.Dispose();
    }

    /// <summary>A test with rows that are not told apart beforehand is reported once for each.</summary>
    public void Report(string test, string owner, string method, string shown, Outcome outcome, string? message, string? stack)
    {
        // Frameworks differ in whether a test's name holds its namespace and class.
        var shortOwner = owner[(owner.LastIndexOfAny(new[] { '.', '+' }) + 1)..];
        var own = shown.StartsWith(owner + ".", StringComparison.Ordinal) ? shown[(owner.Length + 1)..] : shown;
        Channel.Send("result", new()
        {
            ["test"] = test,
            ["class"] = shortOwner,
            ["method"] = method,
            ["name"] = $"{shortOwner}.{own}",
            ["outcome"] = outcome.ToString().ToLowerInvariant(),
            ["message"] = message,
            ["lacks"] = outcome == Outcome.Failed && LacksDocker(message ?? "", stack ?? "") ? "Docker" : null,
            ["seconds"] = _clocks.TryGetValue(test, out var clock) ? clock.Elapsed.TotalSeconds : 0,
        });
    }

    public Corruption? CorruptionOf(string? test, string signature) =>
        _corruptions.GetValueOrDefault((test, signature)) ?? _corruptions.GetValueOrDefault((null, signature));

    /// <summary>What to spoil of a response, if anything. From then on the test has only so long to end.</summary>
    public Corruption? TakeCorruption(string? test, string signature, int earlier)
    {
        var corruption = CorruptionOf(test, signature);
        if (corruption is null || earlier < corruption.Spare)
        {
            return null;
        }

        _awaitsReading = true;
        Rollback.Spoil();
        if (test is not null && test == _test)
        {
            _watchdog ??= new Timer(_ => GiveUp(test), null, _patience, Timeout.InfiniteTimeSpan);
        }

        return corruption;
    }

    /// <summary>Tells a test that could not parse a spoiled body from one that looked at it and disliked it.</summary>
    public void Witness(Exception thrown)
    {
        if (_awaitsReading && (thrown is System.Text.Json.JsonException || thrown.GetType().Namespace == "Newtonsoft.Json"))
        {
            _awaitsReading = false;
            Channel.Send("unreadable", new() { ["test"] = _test });
        }
    }

    // Without Docker, Testcontainers may fail with nothing better than a null reference.
    private static bool LacksDocker(string message, string stack) =>
        stack.Contains("Testcontainers") && (message.Contains("Docker") || stack.Contains("ExposeHostPortsAsync"));

    // A test that waits for the right answer for ever cannot be stopped, except with its process.
    private void GiveUp(string test)
    {
        if (test == _test)
        {
            Environment.Exit(1);
        }
    }
}
