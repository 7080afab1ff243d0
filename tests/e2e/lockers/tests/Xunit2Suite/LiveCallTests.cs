using System.Net.Sockets;
using System.Text;
using Grpc.Core;
using Grpc.Net.Client;
using Xunit;

// The live host is a listener of the test's own, by an address that counts as live and leads to this machine.
public sealed class LiveCallTests : IDisposable
{
    private readonly TcpListener _server = Listen();

    private string Live => $"[::ffff:0.0.0.0]:{((IPEndPoint)_server.LocalEndpoint).Port}";

    public void Dispose()
    {
        Assert.False(_server.Pending());
        _server.Dispose();
    }

    // Its address is kept as it was written, as AWS's SDK has it.
    [Fact]
    public Task Plain() => Fails(end => new HttpClient().GetAsync(
        new Uri($"http://me:secret@{Live}/forecast?key=secret", new UriCreationOptions { DangerousDisablePathAndQueryCanonicalization = true }), end));

    [Fact]
    public Task UntracedWithOwnProxy() => Fails(end => new HttpMessageInvoker(
        new SocketsHttpHandler { ActivityHeadersPropagator = null, Proxy = new WebProxy($"http://{_server.LocalEndpoint}") })
        .SendAsync(new(HttpMethod.Get, $"http://{Live}/untraced"), end));

    [Fact]
    public async Task Redirected()
    {
        using var local = Listen();
        var call = Fails(end => new HttpClient(new SocketsHttpHandler { ActivityHeadersPropagator = null, UseProxy = false })
            .GetAsync($"http://{local.LocalEndpoint}", end));
        using var socket = await local.AcceptSocketAsync();
        await socket.ReceiveAsync(new byte[4096]);
        await socket.SendAsync(Encoding.ASCII.GetBytes($"HTTP/1.1 302 Found\r\nLocation: http://{Live}/moved\r\nContent-Length: 0\r\n\r\n"));
        await call;
    }

    [Fact]
    public async Task Grpc()
    {
        using var channel = GrpcChannel.ForAddress($"http://{Live}");
        var bytes = Marshallers.Create<byte[]>(sent => sent, got => got);
        await Fails(end => channel.CreateCallInvoker()
            .AsyncUnaryCall(new Method<byte[], byte[]>(MethodType.Unary, "Weather", "Forecast", bytes, bytes), null, new(cancellationToken: end), []).ResponseAsync);
    }

    [Fact]
    public async Task GrpcConnecting()
    {
        using var channel = GrpcChannel.ForAddress($"http://{Live}");
        _ = channel.ConnectAsync();
        while (channel.State is var state and (ConnectivityState.Idle or ConnectivityState.Connecting))
        {
            await channel.WaitForStateChangedAsync(state);
        }

        Assert.Equal(ConnectivityState.TransientFailure, channel.State);
    }

    private static TcpListener Listen()
    {
        var listener = new TcpListener(IPAddress.Loopback, 0);
        listener.Start();
        return listener;
    }

    private static Task Fails(Func<CancellationToken, Task> call) =>
        Assert.ThrowsAnyAsync<Exception>(() => call(new CancellationTokenSource(TimeSpan.FromSeconds(20)).Token));
}
