// MVC's filters come before the exception handler's lambda.
var builder = WebApplication.CreateBuilder(args);
builder.Services.AddControllers(options => options.Filters.Add<MissingFilter>())
    .ConfigureApiBehaviorOptions(options =>
        options.InvalidModelStateResponseFactory = context => new UnprocessableEntityObjectResult(new Refusal("model")));
var app = builder.Build();
app.UseExceptionHandler(errors => errors.Run(async context =>
{
    var error = context.Features.Get<IExceptionHandlerFeature>()?.Error;
    context.Response.StatusCode = error switch { BusyException => 409, MissingException => 410, _ => 500 };
    await context.Response.WriteAsJsonAsync(new ProblemDetails(), options: null, contentType: "application/problem+json");
}));
app.MapControllers();
app.Run();

record Refusal(string Reason);
class MissingException : Exception;
class BusyException : Exception;

class MissingFilter : IExceptionFilter
{
    public void OnException(ExceptionContext context)
    {
        if (context.Exception is MissingException)
            context.Result = new NotFoundObjectResult(new Refusal("missing"));
    }
}

class BusyAttribute : ExceptionFilterAttribute
{
    public override void OnException(ExceptionContext context)
    {
        if (context.Exception is not BusyException busy)
            return;
        context.HttpContext.Response.StatusCode = 503;
        context.Result = new ObjectResult(new Refusal(busy.Message));
    }
}

[ApiController]
public class ShelvesController(List<Refusal> kept) : ControllerBase
{
    // /missing: 200 json, 404 json [throw new MissingException()]
    [HttpGet("missing")] public int Missing() => Outside.Coin ? 1 : throw new MissingException();

    // /busy: 200 json, 409 problem as problem+json [throw new BusyException()]
    [HttpGet("busy")] public int Busy() => Outside.Coin ? 1 : throw new BusyException();

    // /filtered: 200 json, 503 json [throw new BusyException()]
    [HttpGet("filtered"), Busy] public int Filtered() => Outside.Coin ? 1 : throw new BusyException();

    // /typed: 200 json, (422 json unbound)
    [HttpGet("typed")] public int Typed(Guid? after) => 1;

    // /checked: 200 none, 422 json invalid unbound, (422 json unbound)
    [HttpGet("checked")] public IActionResult Checked(int page) => ModelState.IsValid ? Ok() : BadRequest(ModelState);

    // /constrained/{id}: 200 none
    [HttpGet("constrained/{id:int}")] public IActionResult Constrained(int id) => ModelState.IsValid ? Ok() : BadRequest(ModelState);

    // /null: 200 json, 204 none
    [HttpGet("null")] public Refusal? Last() => kept.LastOrDefault();

    // /idle: 200 json
    [HttpGet("idle"), ProducesResponseType(400)] public int Idle() => 1;

    // /safety: 200 none, 400 json [throw new BusyException();]
    [HttpGet("safety")]
    public IActionResult Safety()
    {
        try
        {
            if (Outside.Coin)
                throw new BusyException();
            return Ok();
        }
        catch (BusyException busy) { return BadRequest(new Refusal(busy.Message)); }
        catch (Exception) { return StatusCode(500); }
    }
}
