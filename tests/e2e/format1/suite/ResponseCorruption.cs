using Microsoft.AspNetCore.Builder;
using Microsoft.AspNetCore.Hosting;
using Microsoft.AspNetCore.Http;
using Microsoft.Extensions.DependencyInjection;

namespace Widgets.ContractTests;

/// <summary>
/// Shows that the tests can fail. With CONTRACT_LENS_CORRUPT set to <c>status</c>, <c>content-type</c> or
/// <c>body</c>, as <c>contract-lens verify</c> does in turn, it spoils that part of every response.
/// </summary>
internal sealed class ResponseCorruption(string part) : IStartupFilter
{
    public static void Install(IServiceCollection services)
    {
        var chosen = Environment.GetEnvironmentVariable("CONTRACT_LENS_CORRUPT") ?? "";
        if (chosen.Length > 0)
        {
            services.Insert(0, ServiceDescriptor.Singleton<IStartupFilter>(new ResponseCorruption(chosen)));
        }
    }

    public Action<IApplicationBuilder> Configure(Action<IApplicationBuilder> next) => app =>
    {
        app.Use(CorruptAsync);
        next(app);
    };

    private async Task CorruptAsync(HttpContext context, RequestDelegate next)
    {
        var response = context.Response;
        var wire = response.Body;
        using var buffer = new MemoryStream();
        response.Body = buffer;
        await next(context);
        await response.BodyWriter.FlushAsync();
        response.Body = wire;

        var body = buffer.ToArray();
        switch (part)
        {
            case "status":
                // A success stays one, so that only a test of the exact code notices.
                response.StatusCode = response.StatusCode < 400 ? 299 : 499;
                break;
            case "content-type":
                response.ContentType = "application/x-corrupted";
                break;
            case "body":
                var json = response.ContentType?.Contains("json", StringComparison.OrdinalIgnoreCase) == true;
                body = json ? "null"u8.ToArray() : [];
                response.ContentLength = null;
                break;
            default:
                throw new InvalidOperationException($"CONTRACT_LENS_CORRUPT cannot be '{part}'.");
        }

        await wire.WriteAsync(body);
    }
}
