using System.ComponentModel.DataAnnotations;
using System.Text.Json.Serialization;
using Microsoft.AspNetCore.Mvc;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddControllers();
builder.Services.AddApiVersioning(options => options.ApiVersionReader = new HeaderApiVersionReader { HeaderNames = { "X-V" } });
var app = builder.Build();
var versions = app.NewApiVersionSet().HasApiVersion(new ApiVersion(3, 1, "beta")).Build();
app.MapControllers();
app.MapGet("/versioned", () => 1).WithApiVersionSet(versions);
app.MapGet("/carts/{id}", (CartId id) => 1);
app.MapGet("/spans", (Stretch span) => 1);
app.MapPost("/events", (IEvent[] events) => events.Length);
app.MapPatch("/anything", (JsonPatchDocument patch) => 1);
app.MapGet("/shapes", (int n) => n > 2 ? Results.Ok(new { a = 1 }) : n > 1 ? Results.Ok(new { a = 2 }) : Results.Ok(new { b = "" }));
app.MapPost("/by-hand", async (HttpContext context) => await context.Request.ReadFromJsonAsync<Opened>());
app.MapGet("/own-options", () => Results.Json(new Opened(1), new JsonSerializerOptions()));
app.MapGet("/latest", Window? () => null);
app.MapGet("/ticks", async (HttpContext context, CancellationToken stop) =>
{
    context.Response.Headers.Append("Content-Type", "text/event-stream");
    while (!stop.IsCancellationRequested) await context.Response.WriteAsync("data: tick\n\n", stop);
});
app.MapPost("/reviews", (Review review, IValidator<Review> rules) => rules.Validate(review).IsValid ? Results.NoContent() : Results.BadRequest());
app.MapPost("/complaints", (Review review, IValidator<Review> rules) =>
    !rules.Validate(review).IsValid ? Results.BadRequest() : review.Score == 2 ? Results.Conflict() : Results.NoContent());
app.Run();

public record struct CartId(Guid Value)
{
    public static bool TryParse(string text, out CartId id) { var read = Guid.TryParse(text, out var value); id = new(value); return read; }
}

public record Stretch(string[] Ends)
{
    public static bool TryParse(string text, out Stretch span) => (span = new(text.Split(".."))).Ends.Length == 2;
}

[JsonDerivedType(typeof(Opened), "opened")]
public interface IEvent;

public record Opened(int Door) : IEvent;

public enum Channel { Post, Web }

public record Review(int Score, Channel Channel, bool Signed, string? Comment, string? Address, string? Name, string? Title, string? Odd);

public class ReviewRules : AbstractValidator<Review>
{
    public ReviewRules()
    {
        RuleFor(x => x.Score).InclusiveBetween(1, 10);
        RuleFor(x => x.Comment).NotEmpty().When(x => x.Score <= 3).WithMessage("Say why.");
        When(x => x.Channel == Channel.Post, () => RuleFor(x => x.Address).NotEmpty());
        RuleFor(x => x.Name).NotNull().Unless(x => !x.Signed);
        RuleFor(x => x.Title).NotEmpty().When(x => x.Title is not null);
        RuleFor(x => x.Odd).NotEmpty().When(x => x.Score % 2 == 0);
    }
}

public class Window
{
    [Required] public DateOnly? Until { get; set; }
}

public class Filter
{
    [Required] public Window Sold { get; set; } = null!;
    public Window? Made { get; set; }
    public Filter? Or { get; set; }
}

public class Basket
{
    [MinLength(1)] public List<Window> Slots { get; set; } = null!;
}

[ApiController, Route("q")]
public class QueriesController(List<Window> windows, Filter state) : ControllerBase
{
    [HttpGet("nested")] public int Nested([FromQuery] Filter filter) => 1;
    [HttpGet("named")] public int Named([FromQuery(Name = "w")] Window window) => 1;
    [HttpGet("tags")] public int Tags([FromQuery, MinLength(1)] Dictionary<string, int> tags, [FromQuery, MinLength(2)] int[] n) => 1;
    [HttpPost("form")] public int Form([FromForm] Basket basket) => 1;
    [HttpGet("either"), Produces("application/xml", "application/json")] public Window Either() => new();
    [HttpGet("first")] public IActionResult First() { var found = windows.FirstOrDefault(); return Ok(found); }
    [HttpGet("day")] public DateOnly? Day() => windows.FirstOrDefault()?.Until;
    [HttpGet("size")] public int? Size() => windows.Count == 0 ? null : windows.Count;
    [HttpGet("kept")] public Window? Kept() => state.Made;
    [HttpGet("sure")] public IActionResult Sure() { var found = windows.FirstOrDefault(); return found is null ? NotFound() : Ok(found); }
}
