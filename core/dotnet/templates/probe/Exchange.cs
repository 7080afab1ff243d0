using System.Text;
using System.Text.Json.Nodes;
using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Http.Features;
using Microsoft.AspNetCore.Routing;

namespace ContractLens.Probe;

/// <summary>
/// One request to the service. It stands in for the response's stream, to report what goes out and to spoil it on
/// demand. Bytes pass through as they are written, so a response that never ends still flows.
/// </summary>
internal sealed class Exchange : Stream
{
    private const int LargestBody = 16 << 20;

    private static readonly AsyncLocal<bool> Serving = new();

    private readonly Pass _pass = Pass.Current;
    private readonly HttpContext _context;
    private readonly IHttpResponseBodyFeature _wire;
    private readonly MemoryStream _sent = new();
    private readonly JsonObject _report;
    private Corruption? _corruption;
    private string? _encoding;
    private bool _started, _served, _isFilled, _overflowed, _endless;

    public Exchange(HttpContext context)
    {
        _context = context;
        _wire = context.Features.Get<IHttpResponseBodyFeature>()!;
        _report = new()
        {
            ["test"] = _pass.Test,
            ["method"] = context.Request.Method,
            ["path"] = (context.Request.PathBase + context.Request.Path).Value,
        };
    }

    /// <summary>Whether the calling code is the service's, at work on a request.</summary>
    public static bool IsServing => Serving.Value;

    public override bool CanRead => false;

    public override bool CanSeek => false;

    public override bool CanWrite => true;

    public override long Length => throw new NotSupportedException();

    public override long Position { get => throw new NotSupportedException(); set => throw new NotSupportedException(); }

    private bool WithholdsBody => _corruption?.SpoilsBody == true;

    // The same from pass to pass, where the path may hold a new id each time.
    private string Signature =>
        $"{_context.Request.Method} {(_context.GetEndpoint() as RouteEndpoint)?.RoutePattern.RawText} {_context.GetEndpoint()?.DisplayName} {_context.Response.StatusCode}";

    public async Task RunAsync(RequestDelegate rest)
    {
        Serving.Value = true;
        var tap = new StreamResponseBodyFeature(this, _wire);
        _context.Features.Set<IHttpResponseBodyFeature>(tap);

        // Registered first, it runs last, when the service has had its say.
        _context.Response.OnStarting(() =>
        {
            Start();
            return _served ? FinishAsync() : Task.CompletedTask;
        });
        try
        {
            await rest(_context);
            if (tap.Writer.UnflushedBytes > 0)
            {
                await tap.Writer.FlushAsync();
            }
        }
        finally
        {
            _context.Features.Set(_wire);
        }

        // A response without a body starts only after this, which is too late to give it one.
        if (!_started && _context.Response.StatusCode >= 400 && _pass.CorruptionOf((string?)_report["test"], Signature) is { SpoilsBody: true })
        {
            _isFilled = true;
            await _wire.StartAsync();
        }

        _served = true;
        if (_started)
        {
            await FinishAsync();
        }
    }

    public override async ValueTask WriteAsync(ReadOnlyMemory<byte> buffer, CancellationToken cancellationToken = default)
    {
        if (!_started)
        {
            await _wire.StartAsync(cancellationToken);
        }

        Keep(buffer.Span);
        if (!WithholdsBody)
        {
            await _wire.Stream.WriteAsync(buffer, cancellationToken);
        }
    }

    public override Task WriteAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken) =>
        WriteAsync(buffer.AsMemory(offset, count), cancellationToken).AsTask();

    public override void Write(byte[] buffer, int offset, int count)
    {
        // The server decides whether writing synchronously is allowed.
        _wire.Stream.Flush();
        WriteAsync(buffer, offset, count).GetAwaiter().GetResult();
    }

    public override void Flush() => _wire.Stream.Flush();

    public override Task FlushAsync(CancellationToken cancellationToken) => _wire.Stream.FlushAsync(cancellationToken);

    public override int Read(byte[] buffer, int offset, int count) => throw new NotSupportedException();

    public override long Seek(long offset, SeekOrigin origin) => throw new NotSupportedException();

    public override void SetLength(long value) => throw new NotSupportedException();

    private void Keep(ReadOnlySpan<byte> bytes)
    {
        _overflowed |= _sent.Length + bytes.Length > LargestBody;
        if (!_overflowed)
        {
            _sent.Write(bytes);
        }
    }

    private void Start()
    {
        var response = _context.Response;
        var signature = Signature;
        _started = true;
        _encoding = response.Headers.ContentEncoding;
        var earlier = _pass.Count(signature);
        _corruption = _pass.TakeCorruption((string?)_report["test"], signature, earlier);
        _report["earlier"] = earlier;
        _report["signature"] = signature;
        _report["status"] = response.StatusCode;
        _report["mediaType"] = response.ContentType?.Split(';')[0].Trim();
        _report["headers"] = new JsonObject(response.Headers.Select(header => KeyValuePair.Create(header.Key, (JsonNode?)header.Value.ToString())));
        if (_corruption is not null)
        {
            Channel.Send("corrupted", new() { ["test"] = (string?)_report["test"], ["signature"] = signature });
            _corruption.SpoilHead(response);
        }

        // The test will not wait for the end of such a response.
        if ((string?)_report["mediaType"] == "text/event-stream")
        {
            _report["hasBody"] = _endless = true;
            Channel.Send("exchange", _report);
        }
    }

    private async Task FinishAsync()
    {
        if (_endless)
        {
            return;
        }

        var body = Body.Read(_sent, (string?)_report["mediaType"], _encoding);
        _report["hasBody"] = body.Bytes.Length > 0 || _overflowed;
        _report["values"] = body.Values;
        _report["body"] = _pass.Records && !_overflowed ? Encoding.UTF8.GetString(body.Bytes).TrimStart('\uFEFF') : null;
        Channel.Send("exchange", _report);
        if (WithholdsBody && (body.Bytes.Length > 0 || _isFilled))
        {
            await _wire.Stream.WriteAsync(_corruption!.SpoilBody(body));
        }
    }
}
