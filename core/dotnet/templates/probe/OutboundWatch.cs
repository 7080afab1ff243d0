using System.Net;

namespace ContractLens.Probe;

/// <summary>Asks contract-lens about each HTTP call that is about to leave the process, and stops those it refuses.</summary>
internal sealed class OutboundWatch : IWebProxy
{
    // No handler speaks this scheme, so the call fails before a socket is opened.
    private static readonly Uri DeadEnd = new("refused-by-contract-lens://localhost");

    private readonly IWebProxy _usual = HttpClient.DefaultProxy;

    public ICredentials? Credentials { get => _usual.Credentials; set => _usual.Credentials = value; }

    // A handler that turns tracing off, as some vendors' do, announces nothing, but still asks for its proxy.
    public static void Install()
    {
        HttpClient.DefaultProxy = new OutboundWatch();
        Announcements.Listen("HttpHandlerDiagnosticListener", "System.Net.Http.HttpRequestOut.Start", start =>
        {
            if (start?.GetType().GetProperty("Request")?.GetValue(start) is HttpRequestMessage { RequestUri: { } target } && !MayCall(target))
            {
                throw new HttpRequestException($"contract-lens refused the call to {Address(target)}, which is a live host.");
            }
        });
    }

    public bool IsBypassed(Uri host) => _usual.IsBypassed(host) && MayCall(host);

    public Uri? GetProxy(Uri destination) => MayCall(destination) ? _usual.GetProxy(destination) : DeadEnd;

    // The query and the user's name are left out, as they may hold secrets. GetComponents would throw on
    // an address that is kept as it was written, as AWS's are.
    private static string Address(Uri target) => $"{target.Scheme}://{target.Authority}{target.AbsolutePath}";

    private static bool MayCall(Uri target) =>
        target.IsLoopback || Channel.Ask("call", new() { ["test"] = Pass.Current.Test, ["address"] = Address(target) });
}
