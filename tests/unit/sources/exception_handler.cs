// IExceptionHandlers behind MediatR's behaviours.
var builder = WebApplication.CreateBuilder(args);
builder.Services.AddMediatR(options =>
{
    options.AddOpenBehavior(typeof(Validating<,>));
    options.AddOpenBehavior(typeof(Authorizing<,>));
});
builder.Services.AddExceptionHandler<Refusing>();
builder.Services.AddExceptionHandler<Tabled>();
var app = builder.Build();
app.UseExceptionHandler();

// /calm: 200 json
app.MapGet("/calm", (ISender sender) => sender.Send(new Calm()));
// /guarded: 200 json, 404 problem as problem+json [Guard.Against.NotFound(1, Outside.Find())]
app.MapGet("/guarded", (ISender sender) => sender.Send(new Guarded()));
// /validated/{name}: 200 json, 400 problem as problem+json invalid, 409 problem as problem+json [throw new TakenException();]
app.MapGet("/validated/{name}", (ISender sender, string name) => sender.Send(new Validated(name)));
// /staff: 200 json, 403 json [throw new ForbiddenException();]
app.MapGet("/staff", (ISender sender) => sender.Send(new Staff()));
// /carried: 200 json, 410 problem as problem+json [throw Errors.Gone()], 418 problem as problem+json [throw new ApiException(418);]
app.MapGet("/carried", () => { if (Outside.Coin) throw new ApiException(418); return Outside.Count() ?? throw Errors.Gone(); }).Produces(500);
// /caught: 200 none, 204 none
app.MapGet("/caught", () => { try { Rules.Take(); return Results.Ok(); } catch (ConflictException) { return Results.NoContent(); } });
// /unmapped: 200 json
app.MapGet("/unmapped", () => Outside.Coin ? 1 : throw new InvalidOperationException());
// /lenient: 200 json
app.MapGet("/lenient", () => Rules.Find(required: false));
// /strict: 200 json, 410 problem as problem+json [throw Errors.Gone();]
app.MapGet("/strict", () => Rules.Find(required: true));
// /plain: 200 json
app.MapGet("/plain", (ISender sender) => sender.Send(new Listing()));
// /feed: 200 json, 410 problem as problem+json [throw Errors.Gone()]
app.MapGet("/feed", (ISender sender) => sender.Send(new Listing { IsFeed = true }));
// /typed: 200 json, (400 none unbound)
app.MapGet("/typed", (DateOnly? since) => 1);
app.Run();

class ApiException(int status) : Exception { public int Status { get; } = status; }
class GoneException : ApiException { public GoneException() : base(StatusCodes.Status410Gone) { } }
class ConflictException : Exception;
class TakenException : ConflictException;
class ForbiddenException : Exception;
static class Errors { public static ApiException Gone() => new GoneException(); }

static class Rules
{
    public static void Take() { if (Outside.Coin) throw new TakenException(); }
    public static int Find(bool required) { if (Outside.Coin && required) throw Errors.Gone(); return 1; }
}

record Listing(bool IsFeed = false) : IRequest<int>;
record Calm : IRequest<int>;
record Guarded : IRequest<int>;
record Validated(string Name) : IRequest<int>;
[Authorize(Roles = "staff")] record Staff : IRequest<int>;
class NameValidator : AbstractValidator<Validated> { public NameValidator() => RuleFor(v => v.Name).MaximumLength(3); }

class Handlers
{
    public int Handle(Calm calm) => 1;
    public int Handle(Listing listing) => listing.IsFeed && Outside.Coin ? throw Errors.Gone() : 1;
    public int Handle(Staff staff) => 1;
    public int Handle(Guarded guarded) => Guard.Against.NotFound(1, Outside.Find());
    public int Handle(Validated validated) { Rules.Take(); return 1; }
}

class Validating<TRequest, TResponse>(IEnumerable<IValidator<TRequest>> validators) : IPipelineBehavior<TRequest, TResponse>
{
    public async Task<TResponse> Handle(TRequest request, RequestHandlerDelegate<TResponse> next, CancellationToken ct)
    {
        var failures = validators.SelectMany(v => v.Validate(request).Errors).ToList();
        if (failures.Count > 0)
            throw new ValidationException(failures);
        return await next();
    }
}

class Authorizing<TRequest, TResponse>(IUser user) : IPipelineBehavior<TRequest, TResponse>
{
    public async Task<TResponse> Handle(TRequest request, RequestHandlerDelegate<TResponse> next, CancellationToken ct)
    {
        foreach (var demand in request.GetType().GetCustomAttributes<AuthorizeAttribute>())
            if (!user.IsInRole(demand.Roles))
                throw new ForbiddenException();
        return await next();
    }
}

class Refusing(IProblemDetailsService problems) : IExceptionHandler
{
    public async ValueTask<bool> TryHandleAsync(HttpContext context, Exception exception, CancellationToken ct)
    {
        var problem = new ProblemDetails { Status = 500 };
        switch (exception)
        {
            case ValidationException:
                problem.Status = 400;
                break;
            case NotFoundException:
                problem.Status = 404;
                break;
            case ConflictException:
                problem.Status = 409;
                break;
            case ApiException api when api.Status < 500:
                problem.Status = api.Status;
                break;
            default:
                return false;
        }
        context.Response.StatusCode = problem.Status.Value;
        return await problems.TryWriteAsync(new() { HttpContext = context, ProblemDetails = problem });
    }
}

class Tabled : IExceptionHandler
{
    private readonly Dictionary<Type, Func<HttpContext, Exception, Task>> _handlers;

    public Tabled() => _handlers = new() { { typeof(TimeoutException), Late }, { typeof(ForbiddenException), Forbid } };

    public async ValueTask<bool> TryHandleAsync(HttpContext context, Exception exception, CancellationToken ct)
    {
        var type = exception.GetType();
        if (!_handlers.ContainsKey(type))
            return false;
        await _handlers[type].Invoke(context, exception);
        return true;
    }

    private async Task Late(HttpContext context, Exception exception) => context.Response.StatusCode = 504;

    private async Task Forbid(HttpContext context, Exception exception)
    {
        context.Response.StatusCode = 403;
        await context.Response.WriteAsJsonAsync(new { reason = "no" });
    }
}
