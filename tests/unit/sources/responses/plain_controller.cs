var builder = WebApplication.CreateBuilder(args);
builder.Services.AddProblemDetails();
var app = builder.Build();
app.UseStatusCodePages();
app.MapControllers();
app.Run();

public class C : ControllerBase
{
    // /missing: 404 none
    [HttpGet("missing")] public IActionResult MissingCase(int id) => NotFound();
}
