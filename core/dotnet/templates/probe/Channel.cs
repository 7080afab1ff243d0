using System.Collections.Concurrent;
using System.Text;
using System.Text.Json.Nodes;
using Microsoft.Win32.SafeHandles;

namespace ContractLens.Probe;

/// <summary>The line to contract-lens: JSON objects, one a line, on descriptor 3. See core/verify/runner.h.</summary>
internal static class Channel
{
    private static readonly Stream Outgoing = Open(FileAccess.Write);
    private static readonly BlockingCollection<JsonNode> Orders = new(), Answers = new();

    static Channel() => new Thread(Listen) { IsBackground = true }.Start();

    /// <summary>Null when there are no more.</summary>
    public static JsonNode? NextOrder() => Orders.TryTake(out var order, Timeout.Infinite) ? order : null;

    public static void Send(string kind, JsonObject message)
    {
        message["event"] = kind;
        var line = Encoding.UTF8.GetBytes(message.ToJsonString() + "\n");
        lock (Outgoing)
        {
            Outgoing.Write(line);
        }
    }

    /// <summary>The answer is no once contract-lens has hung up.</summary>
    public static bool Ask(string kind, JsonObject question)
    {
        lock (Answers)
        {
            Send(kind, question);
            return Answers.TryTake(out var answer, Timeout.Infinite) && (bool)answer;
        }
    }

    private static Stream Open(FileAccess access) =>
        new FileStream(new SafeFileHandle((IntPtr)3, ownsHandle: false), access, bufferSize: 0);

    private static void Listen()
    {
        using var incoming = new StreamReader(Open(FileAccess.Read));
        while (incoming.ReadLine() is { } line)
        {
            var message = JsonNode.Parse(line)!;
            (message is JsonObject ? Orders : Answers).Add(message);
        }

        Orders.CompleteAdding();
        Answers.CompleteAdding();
    }
}
