using Microsoft.AspNetCore.Builder;
using Microsoft.AspNetCore.Hosting;
using Microsoft.AspNetCore.TestHost;
using Microsoft.Extensions.Configuration;
using Microsoft.Extensions.DependencyInjection;
using Xunit;

namespace Widgets.ContractTests;

/// <summary>Keeps the tests that need the service's store off until it is one that they may change.</summary>
internal static class TestStore
{
    public const string Missing = "Arrange: point the host at a test store, at the mark in TestStore.cs.";

    // TEST STORE: replace every null with the connection string of a store that tests may change.
    private static readonly Dictionary<string, string?> Settings = new()
    {
        ["ConnectionStrings:Shelf"] = null,
    };

    public static bool IsReady => Settings.Values.All(value => !string.IsNullOrEmpty(value));

    public static void Apply(IWebHostBuilder builder)
    {
        var chosen = Settings.Where(setting => !string.IsNullOrEmpty(setting.Value)).ToList();

        // The first is seen while the service starts; the second outranks the sources that it adds itself.
        chosen.ForEach(setting => builder.UseSetting(setting.Key, setting.Value));
        builder.ConfigureAppConfiguration((_, configuration) => configuration.AddInMemoryCollection(chosen));
        builder.ConfigureTestServices(services => services.AddTransient<IStartupFilter, WriteBarrier>());
    }

    // Stops the requests of any test that does not wait for the store by itself.
    private sealed class WriteBarrier : IStartupFilter
    {
        public Action<IApplicationBuilder> Configure(Action<IApplicationBuilder> next) => app =>
        {
            app.Use((context, rest) => IsReady || context.Request.Method is "GET" or "HEAD" or "OPTIONS" or "TRACE" or "QUERY"
                ? rest(context)
                : throw new InvalidOperationException(Missing));
            next(app);
        };
    }
}

/// <summary>A test that is skipped until there is a test store.</summary>
internal sealed class TestStoreFactAttribute : FactAttribute
{
    public TestStoreFactAttribute()
    {
        if (!TestStore.IsReady)
        {
            Skip = TestStore.Missing;
        }
    }
}
