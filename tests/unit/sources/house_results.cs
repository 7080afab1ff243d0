// Result types of the repository: each route has only the errors that its own code makes.
var builder = WebApplication.CreateBuilder(args);
builder.Services.Decorate(typeof(IHandler<,>), typeof(Checking<,>));
var app = builder.Build();

// /calm: 200 json
app.MapGet("/calm", (Shop shop) => shop.Count().Match(Results.Ok, Answers.Problem));
// /matched: 200 json, 404 problem as problem+json [return Error.Missing("tea");], 409 problem as problem+json [TeaErrors.Taken]
app.MapGet("/matched", (Shop shop) => shop.Take().Match(Results.Ok, Answers.Problem));
// /extended: 200 json, 404 problem as problem+json [return Error.Missing("tea");], 409 problem as problem+json [TeaErrors.Taken]
app.MapGet("/extended", (Shop shop) => shop.Take().ToAnswer());
// /two: 204 none, 402 none [return new Unpaid();], 404 problem as problem+json [return Error.Missing("tea");], 409 problem as problem+json [TeaErrors.Taken]
app.MapGet("/two", (Shop shop) =>
{
    var paid = shop.Pay();
    if (paid.IsFailure)
        return Answers.ByClass(paid.Error);
    var taken = shop.Take();
    return taken.IsFailure ? Answers.Problem(taken.Error) : Results.NoContent();
});
// /located: 201 json located
app.MapGet("/located", (Shop shop) => shop.Count().ToSuccess("/located/1"));
// /unlocated: 200 json
app.MapGet("/unlocated", (Shop shop) => shop.Count().ToSuccess());
// /direct: 409 problem as problem+json [Answers.Problem(TeaErrors.Taken)]
app.MapGet("/direct", () => Answers.Problem(TeaErrors.Taken));
// /coded: 200 json, 404 none [return Error.Missing("tea");], 422 none [TeaErrors.Taken]
app.MapGet("/coded", (Shop shop) => shop.Take().Match(Results.Ok, Answers.ByCode));
// /carried: 200 json, 410 json [return Reply.Fail(HttpStatusCode.Gone);]
app.MapGet("/carried", (Shop shop) => { var reply = shop.Ask(); return Results.Json(reply, statusCode: (int)reply.StatusCode); });
// /enum: 204 none, 409 none [return CloseResult.Closed;]
app.MapGet("/enum", (Shop shop) => Answers.Of(shop.Close()));
// /decorated/{name}: 200 json, 400 problem as problem+json invalid
app.MapGet("/decorated/{name}", (IHandler<Rename, int> handler, string name) => handler.Handle(new Rename(name)).ToAnswer());
app.Run();

enum ErrorKind { None, Invalid, Missing, Taken, Unpaid }
enum CloseResult { Done, Missing, Closed }

record Error(string Code, ErrorKind Kind)
{
    public static readonly Error None = new("", ErrorKind.None);
    public static Error Missing(string what) => new($"{what}.NotFound", ErrorKind.Missing);
}

record Unpaid() : Error("unpaid", ErrorKind.Unpaid);
static class TeaErrors { public static readonly Error Taken = new("tea.Taken", ErrorKind.Taken); }

class Result<T>
{
    private Result(T value, Error error) { Value = value; Error = error; }
    public T Value { get; }
    public Error Error { get; }
    public bool IsFailure => Error != Error.None;
    public static Result<T> Success(T value) => new(value, Error.None);
    public static implicit operator Result<T>(Error error) => new(default, error);
    public TOut Match<TOut>(Func<T, TOut> success, Func<Error, TOut> failure) => IsFailure ? failure(Error) : success(Value);
}

class Reply
{
    public HttpStatusCode StatusCode { get; set; } = HttpStatusCode.OK;
    public static Reply Fail(HttpStatusCode code) => new Reply { StatusCode = code };
}

class Shop
{
    public Result<int> Count() => Result<int>.Success(1);

    public Result<int> Take()
    {
        if (Outside.Coin)
            return Error.Missing("tea");
        return Outside.Coin ? TeaErrors.Taken : Result<int>.Success(1);
    }

    public Result<int> Pay()
    {
        if (Outside.Coin)
            return new Unpaid();
        return Result<int>.Success(1);
    }

    public Reply Ask()
    {
        if (Outside.Coin)
            return Reply.Fail(HttpStatusCode.Gone);
        return new Reply();
    }

    public CloseResult Close()
    {
        if (Outside.Coin)
            return CloseResult.Closed;
        return CloseResult.Done;
    }
}

static class Answers
{
    public static IResult ToAnswer<T>(this Result<T> result) => result.IsFailure ? Problem(result.Error) : Results.Ok(result.Value);

    public static IResult ToSuccess<T>(this Result<T> result, string? location = null) =>
        location is not null ? Results.Created(location, result.Value) : Results.Ok(result.Value);

    public static IResult Problem(Error error) => Results.Problem(statusCode: StatusOf(error.Kind));

    private static int StatusOf(ErrorKind kind) => kind switch
    {
        ErrorKind.Invalid => 400,
        ErrorKind.Missing => 404,
        ErrorKind.Taken => 409,
        _ => 500,
    };

    public static IResult ByClass(Error error) => error switch { Unpaid => Results.StatusCode(402), _ => Results.BadRequest() };

    public static IResult ByCode(Error error) => error.Code.EndsWith(".NotFound") ? Results.NotFound() : Results.UnprocessableEntity();

    public static IResult Of(CloseResult result) => result switch
    {
        CloseResult.Missing => Results.NotFound(),
        CloseResult.Closed => Results.Conflict(),
        _ => Results.NoContent(),
    };
}

record Rename(string Name);
class RenameValidator : AbstractValidator<Rename> { public RenameValidator() => RuleFor(r => r.Name).MaximumLength(3); }
interface IHandler<TCommand, T> { Result<T> Handle(TCommand command); }
class Renaming : IHandler<Rename, int> { public Result<int> Handle(Rename command) => Result<int>.Success(1); }

class Checking<TCommand, T>(IHandler<TCommand, T> inner, IValidator<TCommand> validator) : IHandler<TCommand, T>
{
    public Result<T> Handle(TCommand command) =>
        validator.Validate(command).Errors.Count > 0 ? new Error("invalid", ErrorKind.Invalid) : inner.Handle(command);
}
