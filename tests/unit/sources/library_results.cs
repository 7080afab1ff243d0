// The result types of ErrorOr, Ardalis.Result, FluentResults and OneOf.
var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.MapControllers();

// /ardalis: 200 json, 404 none [return Result.NotFound();], 409 problem as json [return Result.Conflict("taken");]
app.MapGet("/ardalis", (Shop shop) => shop.Ardalis().ToMinimalApiResult());
// /status: 200 json, 404 none [return Result.NotFound();], 422 none [return Result.Conflict("taken");]
app.MapGet("/status", (Shop shop) => Answers.Of(shop.Ardalis()));
// /fluent: 200 json, 404 none [return Result.Fail(new MissingError());]
app.MapGet("/fluent", (Shop shop) => Answers.OfFluent(shop.Fluent()));
// /oneof: 200 json, 404 none [return new NotFound();]
app.MapGet("/oneof", (Shop shop) => shop.Either().Match(count => Results.Ok(count), _ => Results.NotFound()));
app.Run();

class MissingError : Error;
class TakenError : Error;

class Shop
{
    public ErrorOr<int> Calm() => 1;

    public ErrorOr<int> Take()
    {
        if (Outside.Coin)
            return Error.Validation();
        return Outside.Coin ? Error.Conflict("taken") : 1;
    }

    public Result<int> Ardalis()
    {
        if (Outside.Coin)
            return Result.NotFound();
        if (Outside.Coin)
            return Result.Conflict("taken");
        return 1;
    }

    public Result<int> Fluent()
    {
        if (Outside.Coin)
            return Result.Fail(new MissingError());
        return 1;
    }

    public OneOf<int, NotFound> Either()
    {
        if (Outside.Coin)
            return new NotFound();
        return 1;
    }
}

static class Answers
{
    public static IResult Of(Result<int> result) => result.Status switch
    {
        ResultStatus.Ok => Results.Ok(result.Value),
        ResultStatus.NotFound => Results.NotFound(),
        ResultStatus.Forbidden => Results.Forbid(),
        _ => Results.UnprocessableEntity(),
    };

    public static IResult OfFluent(Result<int> result)
    {
        if (result.IsSuccess)
            return Results.Ok(result.Value);
        if (result.HasError<TakenError>())
            return Results.Conflict();
        return result.Errors.First() is MissingError ? Results.NotFound() : Results.BadRequest();
    }
}

[ApiController]
public class TeaController(Shop shop) : ControllerBase
{
    // /calm: 200 json
    [HttpGet("calm")] public IActionResult Calm() => shop.Calm().Match(count => Ok(count), Problem);

    // /take: 200 json, 400 problem as problem+json [return Error.Validation();], 409 problem as problem+json [Error.Conflict("taken")]
    [HttpGet("take")] public IActionResult Take() => shop.Take().Match(count => Ok(count), errors => Problem(errors));

    // /converted: 200 json, 404 problem as problem+json [return Result.NotFound();], 409 problem as problem+json [return Result.Conflict("taken");]
    [HttpGet("converted")] public ActionResult<int> Converted() => this.ToActionResult(shop.Ardalis());

    // /translated: 200 json, 404 problem as problem+json [return Result.NotFound();], 409 problem as problem+json [return Result.Conflict("taken");]
    [HttpGet("translated"), TranslateResultToActionResult] public Result<int> Translated() => shop.Ardalis();

    private IActionResult Problem(List<Error> errors)
    {
        if (errors.Count is 0)
            return Problem();
        if (errors.All(error => error.Type == ErrorType.Validation))
            return ValidationProblem();
        return Problem(statusCode: errors[0].Type switch { ErrorType.Conflict => 409, ErrorType.NotFound => 404, _ => 500 });
    }
}
