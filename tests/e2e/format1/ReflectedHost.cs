using System.Reflection;
using Microsoft.AspNetCore.Hosting;
using Microsoft.AspNetCore.Mvc.Testing;
using Microsoft.AspNetCore.Routing;
using Microsoft.AspNetCore.TestHost;
using Microsoft.Extensions.DependencyInjection;

namespace Widgets.ContractTests;

/// <summary>Runs Widgets in memory. Its whole start-up runs, migrations and background services included.</summary>
internal sealed class ContractHost : IDisposable
{
    // The service has no public class for WebApplicationFactory<T> to name, so T is found at run time.
    private readonly IFactory _factory = (IFactory)Activator.CreateInstance(
        typeof(Factory<>).MakeGenericType(Assembly.Load("Widgets").EntryPoint!.DeclaringType!))!;

    private interface IFactory : IDisposable
    {
        HttpClient CreateClient(WebApplicationFactoryClientOptions options);
    }

    /// <summary>For tests that only read. A test that changes state starts a host of its own.</summary>
    public static ContractHost Shared { get; } = new();

    public HttpClient CreateClient() => _factory.CreateClient(new WebApplicationFactoryClientOptions
    {
        AllowAutoRedirect = false,
        BaseAddress = new Uri("http://localhost"),
    });

    public void Dispose() => _factory.Dispose();

    private static void Configure(IWebHostBuilder builder)
    {
        builder.ConfigureTestServices(services =>
        {
            OutboundGuard.Install(services);
            ResponseCorruption.Install(services);

            // Answer a request that cannot be bound as production does, not with the developer's error page.
            services.PostConfigure<RouteHandlerOptions>(options => options.ThrowOnBadRequest = false);

            // Stub the service's dependencies here, for example:
            // services.AddHttpClient<IStockClient, StockClient>().ConfigurePrimaryHttpMessageHandler(() => new StockStub());
        });
    }

    private sealed class Factory<TEntryPoint> : WebApplicationFactory<TEntryPoint>, IFactory
        where TEntryPoint : class
    {
        protected override void ConfigureWebHost(IWebHostBuilder builder) => Configure(builder);
    }
}
