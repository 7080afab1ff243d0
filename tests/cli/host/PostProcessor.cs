using FastEndpoints;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddFastEndpoints();
var app = builder.Build();
app.UseDefaultExceptionHandler().UseFastEndpoints(config => config.Endpoints.Configurator = endpoint => endpoint.PostProcessor<Faults>(Order.After));
app.Run();

public class RuleException : Exception;

public class GoneException : Exception;

public record Fault(string Message);

public class Faults : IGlobalPostProcessor
{
    public async Task PostProcessAsync(IPostProcessorContext context, CancellationToken token)
    {
        if (!context.HasExceptionOccurred)
        {
            return;
        }

        var status = context.ExceptionDispatchInfo.SourceException switch { RuleException => 422, GoneException => 410, _ => 500 };
        context.MarkExceptionAsHandled();
        await context.HttpContext.Response.SendAsync(new Fault("No."), status, cancellation: token);
    }
}

public class Seat : EndpointWithoutRequest<int>
{
    public override void Configure()
    {
        Get("/seats/{number:int}");
        AllowAnonymous();
    }

    public override async Task HandleAsync(CancellationToken token)
    {
        if (Route<int>("number") > 40)
        {
            throw new RuleException();
        }

        await Send.OkAsync(1, token);
    }
}
