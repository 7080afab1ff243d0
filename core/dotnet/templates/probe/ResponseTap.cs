using System.Diagnostics;
using Microsoft.AspNetCore.Builder;
using Microsoft.AspNetCore.Hosting;
using Microsoft.AspNetCore.Hosting.Server;
using Microsoft.Extensions.DependencyInjection;
using Microsoft.Extensions.Hosting;

[assembly: HostingStartup(typeof(ContractLens.Probe.ResponseTap))]

namespace ContractLens.Probe;

/// <summary>Puts an <see cref="Exchange"/> around every request to the service, whatever hosts it.</summary>
internal sealed class ResponseTap : IHostingStartup, IStartupFilter
{
    private const string HostingStartups = "ASPNETCORE_HOSTINGSTARTUPASSEMBLIES";
    private static readonly string? Service = Environment.GetEnvironmentVariable("CONTRACT_LENS_SERVICE");

    // A slim builder runs no hosting start-ups, and the old WebHostBuilder announces nothing.
    public static void Install()
    {
        Environment.SetEnvironmentVariable(
            HostingStartups, $"{typeof(ResponseTap).Assembly.GetName().Name};{Environment.GetEnvironmentVariable(HostingStartups)}");
        Announcements.Listen("Microsoft.Extensions.Hosting", "HostBuilding", builder =>
            (builder as IHostBuilder)?.ConfigureServices((_, services) => Register(services)));
    }

    public void Configure(IWebHostBuilder builder) => builder.ConfigureServices(Register);

    public Action<IApplicationBuilder> Configure(Action<IApplicationBuilder> next) => app =>
    {
        if (IsTheService(app.ApplicationServices))
        {
            app.Use(rest => context => new Exchange(context).RunAsync(rest));
        }

        next(app);
    };

    // The first filter's middleware is the outermost.
    private static void Register(IServiceCollection services)
    {
        if (!services.Any(service => service.ServiceType == typeof(IStartupFilter) && service.ImplementationInstance is ResponseTap))
        {
            services.Insert(0, ServiceDescriptor.Singleton<IStartupFilter>(new ResponseTap()));
        }
    }

    // Not a mock server or another service. A host that the tests assemble bears their name.
    private static bool IsTheService(IServiceProvider services)
    {
        var name = services.GetRequiredService<IWebHostEnvironment>().ApplicationName;
        var others = Environment.GetEnvironmentVariable("CONTRACT_LENS_OTHER_SERVICES")?.Split('/') ?? Array.Empty<string>();
        return name == Service || (!others.Contains(name) && services.GetService<IServer>()?.GetType().Name == "TestServer");
    }
}

/// <summary>Events that .NET's own libraries publish.</summary>
internal sealed class Announcements : IObserver<DiagnosticListener>, IObserver<KeyValuePair<string, object?>>
{
    private readonly string _source, _name;
    private readonly Action<object?> _handle;

    private Announcements(string source, string name, Action<object?> handle) => (_source, _name, _handle) = (source, name, handle);

    /// <summary>The handler runs on the publisher's thread, and what it throws reaches the publisher.</summary>
    public static void Listen(string source, string name, Action<object?> handle) =>
        DiagnosticListener.AllListeners.Subscribe(new Announcements(source, name, handle));

    public void OnNext(DiagnosticListener value)
    {
        if (value.Name == _source)
        {
            value.Subscribe(this);
        }
    }

    public void OnNext(KeyValuePair<string, object?> value)
    {
        if (value.Key == _name)
        {
            _handle(value.Value);
        }
    }

    public void OnCompleted()
    {
    }

    public void OnError(Exception error)
    {
    }
}
