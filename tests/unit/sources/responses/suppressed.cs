var builder = WebApplication.CreateBuilder(args);
builder.Services.AddControllers().ConfigureApiBehaviorOptions(o =>
{
    o.SuppressMapClientErrors = true;
    o.SuppressModelStateInvalidFilter = true;
});
var app = builder.Build();
app.MapControllers();
app.Run();

[ApiController]
public class C : ControllerBase
{
    // /missing: 404 none
    [HttpGet("missing")] public IActionResult MissingCase(int id) => NotFound();
}
