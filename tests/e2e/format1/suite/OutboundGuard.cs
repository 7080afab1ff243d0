using System.Diagnostics;
using Microsoft.AspNetCore.Builder;
using Microsoft.AspNetCore.Hosting;
using Microsoft.AspNetCore.Http;
using Microsoft.Extensions.DependencyInjection;
using Microsoft.Extensions.Http;

namespace Widgets.ContractTests;

/// <summary>
/// Refuses the HTTP calls that the service makes while it is under test, so that no test reaches a real
/// dependency. A client that a test gives a stub handler keeps it.
/// </summary>
internal static class OutboundGuard
{
    // Set only where the service's code runs, which leaves the tests' own clients alone.
    private static readonly AsyncLocal<Scope?> Current = new();

    static OutboundGuard() => DiagnosticListener.AllListeners.Subscribe(new UnregisteredClients());

    public static void Install(IServiceCollection services)
    {
        services.PostConfigureAll<HttpClientFactoryOptions>(options =>
            options.HttpMessageHandlerBuilderActions.Add(client =>
            {
                if (client.PrimaryHandler is HttpClientHandler or SocketsHttpHandler)
                {
                    client.PrimaryHandler = new RefusingHandler();
                }
            }));
        services.AddTransient<IStartupFilter, ScopeFilter>();
        Current.Value = new Scope(); // For the rest of the start-up, and the background services.
    }

    private static HttpRequestException Refuse(HttpRequestMessage request)
    {
        // The query and the user's name are left out, as they may hold secrets.
        var target = request.RequestUri?.GetComponents(
            UriComponents.SchemeAndServer | UriComponents.Path, UriFormat.UriEscaped);
        var refusal = new HttpRequestException(
            $"The test host refused the outbound call {request.Method} {target}. Give that client a stub handler.");
        if (Current.Value is { } scope)
        {
            scope.Refusal = refusal;
        }

        return refusal;
    }

    private sealed class Scope
    {
        public HttpRequestException? Refusal { get; set; }
    }

    private sealed class RefusingHandler : HttpMessageHandler
    {
        protected override HttpResponseMessage Send(HttpRequestMessage request, CancellationToken cancellationToken) =>
            throw Refuse(request);

        protected override Task<HttpResponseMessage> SendAsync(
            HttpRequestMessage request, CancellationToken cancellationToken) =>
            throw Refuse(request);
    }

    // Fails the test with the refusal itself, which the service would hide behind a bare 500.
    private sealed class ScopeFilter : IStartupFilter
    {
        public Action<IApplicationBuilder> Configure(Action<IApplicationBuilder> next) => app =>
        {
            app.Use(async (context, rest) =>
            {
                var scope = Current.Value = new Scope();
                await rest(context);
                if (scope.Refusal is { } refusal && context.Response.StatusCode == StatusCodes.Status500InternalServerError)
                {
                    throw refusal;
                }
            });
            next(app);
        };
    }

    // A client made with `new HttpClient()` bypasses the factory, but announces each request before sending it.
    private sealed class UnregisteredClients : IObserver<DiagnosticListener>, IObserver<KeyValuePair<string, object?>>
    {
        public void OnNext(DiagnosticListener value)
        {
            if (value.Name == "HttpHandlerDiagnosticListener")
            {
                value.Subscribe(this, _ => Current.Value is not null);
            }
        }

        public void OnNext(KeyValuePair<string, object?> value)
        {
            if (Current.Value is not null
                && value.Key == "System.Net.Http.HttpRequestOut.Start"
                && value.Value?.GetType().GetProperty("Request")?.GetValue(value.Value) is HttpRequestMessage request)
            {
                throw Refuse(request);
            }
        }

        public void OnCompleted()
        {
        }

        public void OnError(Exception error)
        {
        }
    }
}
