var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.MapControllers();
app.Run();

[ApiController]
public class C : ControllerBase
{
    // /typed: 200 json, 404 problem as problem+json, (400 problem as problem+json)
    [HttpGet("typed")] public ActionResult<Tea> TypedCase(int id)
    {
        if (id < 0) return NotFound();
        return Outside.Tea;
    }

    // /bad: 400 plain, 400 json
    [HttpGet("bad")] public IActionResult BadCase() => Coin ? BadRequest("no") : BadRequest(ModelState);

    // /outside: 200 value
    [HttpGet("outside")] public IActionResult OutsideCase() => Ok(Outside.Make());

    // /declared: 200 json
    [HttpGet("declared")] [ProducesResponseType(typeof(Tea), 200)] public IActionResult DeclaredCase() => Ok(Outside.Make());

    // /created: 201 json located
    [HttpGet("created")] public IActionResult CreatedCase() => CreatedAtAction(nameof(CreatedCase), new { id = 1 }, new Tea(1));

    // /gone: 410 problem as problem+json
    [HttpGet("gone")] public IActionResult GoneCase() => StatusCode((int)HttpStatusCode.Gone, new ProblemDetails());

    // /object: 402 json
    [HttpGet("object")] public IActionResult ObjectCase() => new ObjectResult(1) { StatusCode = 402 };

    // /cast: 402 json
    [HttpGet("cast")] public IActionResult CastCase()
    {
        ActionResult result = new ObjectResult(1);
        ((ObjectResult)result).StatusCode = 402;
        return result;
    }

    // /null: 204 none
    [HttpGet("null")] public IActionResult NullCase() => Ok(null);

    // /overload: 204 none
    [HttpGet("overload")] public IActionResult OverloadCase() => F(new Tea(1));
    ActionResult F(int a) => Ok();
    ActionResult F(Tea a) => NoContent();

    // /forbid: 403 none
    [HttpGet("forbid")] public IActionResult ForbidCase() => Forbid();

    // /result: 404 none
    [HttpGet("result")] public IResult ResultCase() => Results.NotFound();

    // /task: 200 none
    [HttpGet("task")] public async Task TaskCase() { await Outside.Run(); }

    // /own-problem: 409 problem as problem+json
    [HttpGet("own-problem")] public IActionResult OwnProblemCase() => Problem(Outside.Errors());
    ObjectResult Problem(List<E> e) => Problem(statusCode: 409);

    // /produces: 404 problem as json
    [HttpGet("produces")] [Produces(MediaTypeNames.Application.Json)] public IActionResult ProducesCase() => NotFound();
}

record Tea(int Id);
