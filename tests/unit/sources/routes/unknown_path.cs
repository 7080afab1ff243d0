var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.MapControllers();
app.Run();

public class A : ControllerBase
{
    [HttpGet(Outside.Path)] public int M() => 1;
}
