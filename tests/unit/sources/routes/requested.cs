// file: Api/Program.cs
var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.MapControllers();
[ApiController] public class A : ControllerBase
{
    [HttpGet("a")] public ActionResult<int> Skipped() => Conflict();
    [HttpGet("b/{id}")] public IActionResult Asked() => NotFound();
}

// file: Tests/T.cs
public class T
{
    [Fact] public async Task M() => await new WebApplicationFactory<Program>().CreateClient().GetAsync("/B/1");
}
