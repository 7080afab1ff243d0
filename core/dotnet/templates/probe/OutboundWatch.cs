using System.Collections.Concurrent;
using System.Diagnostics;
using System.Net;
using System.Net.Sockets;
using HarmonyLib;

namespace ContractLens.Probe;

/// <summary>Asks contract-lens about each HTTP call that is about to leave the process, and stops those it refuses.</summary>
internal static class OutboundWatch
{
    // Where Docker and its containers are, which need not be this machine.
    private static readonly ConcurrentDictionary<string, bool> Containers = new(StringComparer.OrdinalIgnoreCase);

    public static void Install()
    {
        // Every request and every redirect comes here, whatever its handler's settings, before a proxy is chosen.
        Guard(typeof(HttpClient).Assembly.GetType("System.Net.Http.HttpConnectionPoolManager")!, "SendAsync", null, nameof(Sending));
        Guard(typeof(Socket), nameof(Socket.ConnectAsync), new[] { typeof(EndPoint), typeof(CancellationToken) }, nameof(Connecting));
        Guard(typeof(Socket), nameof(Socket.Connect), new[] { typeof(EndPoint) }, nameof(Connecting));
        Guard(typeof(Socket), nameof(Socket.Connect), new[] { typeof(string), typeof(int) }, nameof(ConnectingByName));

        // One gRPC client connects before it sends, and the other is native.
        Patches.OnLoad("Grpc.Net.Client", "Grpc.Net.Client.Balancer.Internal.BalancerHttpHandler", type => Patches.Before(type, Sending, "SendAsync"));
        Patches.OnLoad("Grpc.Core", "Grpc.Core.Channel", type => Patches.Before(type, Dialling, "AddCallReference", "ConnectAsync"));

        Patches.OnLoad("Testcontainers", "DotNet.Testcontainers.Containers.DockerContainer", type => Patches.After(type, Contained, "get_Hostname", "get_IpAddress"));
        if (Uri.TryCreate(Environment.GetEnvironmentVariable("DOCKER_HOST"), UriKind.Absolute, out var docker))
        {
            Contained(docker.Host);
        }
    }

    private static void Guard(Type type, string method, Type[]? parameters, string hook) =>
        Patches.Before(AccessTools.DeclaredMethod(type, method, parameters), new HarmonyMethod(typeof(OutboundWatch), hook));

    private static void Contained(string? __result) => Containers[__result ?? ""] = true;

    private static void Sending(HttpRequestMessage __0) => Check(__0.RequestUri);

    private static void ConnectingByName(string __0, int __1) => Connecting(new DnsEndPoint(__0, __1));

    // A socket is HTTP's if gRPC opens it, or if it leads to a port of the web. A handler's request has been judged by its name.
    private static void Connecting(EndPoint __0)
    {
        var (host, port) = __0 switch
        {
            DnsEndPoint named when named.Host != "localhost" => (named.Host, named.Port),
            IPEndPoint numbered when !IPAddress.IsLoopback(numbered.Address) => (numbered.Address.ToString(), numbered.Port),
            _ => ("", 0),
        };
        if (Uri.CheckHostName(host) != UriHostNameType.Unknown && (port is 80 or 443 ? !IsCalledFrom("System.Net.Http") : IsCalledFrom("Grpc.Net.Client")))
        {
            Check(new UriBuilder(port == 443 ? "https" : "http", host, port).Uri);
        }
    }

    private static bool IsCalledFrom(string assembly) =>
        new StackTrace().GetFrames().Any(frame => frame.GetMethod()?.Module.Assembly.GetName().Name == assembly);

    // A target is "host:port", perhaps after "dns:///" or "ipv4:". A local socket's is "unix:path", which gives no address.
    private static void Dialling(object __instance)
    {
        var target = Traverse.Create(__instance).Property<string>("Target").Value;
        var authority = System.Text.RegularExpressions.Regex.Replace(target, "^(dns|ipv4|ipv6):(//[^/]*/)?|,.*", "");
        Check(Uri.TryCreate($"https://{authority}", UriKind.Absolute, out var address) ? address : null);
    }

    private static void Check(Uri? target)
    {
        if (target is not { IsAbsoluteUri: true, IsLoopback: false } || Containers.ContainsKey(target.Host))
        {
            return;
        }

        // The query and the user's name are left out, as they may hold secrets. GetComponents would throw on
        // an address that is kept as it was written, as AWS's are.
        var address = $"{target.Scheme}://{target.Authority}{target.AbsolutePath}";
        if (!Channel.Ask("call", new() { ["test"] = Pass.Current.Test, ["address"] = address }))
        {
            throw new HttpRequestException($"contract-lens refused the call to {address}, which is a live host.");
        }
    }
}
