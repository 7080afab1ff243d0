// route: GET /v1{minor?}/teas
// route: GET /v2.1/teas
// route: POST /v2.1/teas
var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.MapControllers();
app.Run();

[ApiVersion("1.0"), ApiVersion(2.1), Route("v{version:apiVersion}/teas")] public class Teas : ControllerBase
{
    [HttpGet] public int All() => 1;
    [HttpPost, MapToApiVersion("2.1")] public int Add() => 1;
}
