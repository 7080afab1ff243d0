using Microsoft.AspNetCore.Hosting;
using Microsoft.AspNetCore.Mvc.Testing;
using Microsoft.AspNetCore.Routing;
using Microsoft.AspNetCore.TestHost;
using Microsoft.Extensions.DependencyInjection;

namespace Widgets.ContractTests;

/// <summary>Runs Widgets in memory. Its whole start-up runs, migrations and background services included.</summary>
internal sealed class ContractHost : WebApplicationFactory<Program>
{
    public ContractHost()
    {
        ClientOptions.AllowAutoRedirect = false;
        ClientOptions.BaseAddress = new Uri("http://localhost");
    }

    /// <summary>For tests that only read. A test that changes state starts a host of its own.</summary>
    public static ContractHost Shared { get; } = new();

    protected override void ConfigureWebHost(IWebHostBuilder builder)
    {
        base.ConfigureWebHost(builder);
        TestStore.Apply(builder);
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
}
