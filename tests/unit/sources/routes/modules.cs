// route: GET /teas
// route: PUT /cups
var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
foreach (var area in app.Services.GetServices<IPart>().GroupBy(p => p.Area))
{
    var group = app.MapGroup(area.Key);
    foreach (var part in area) part.Map(group);
}
app.Run();

interface IPart { string Area { get; } void Map(IEndpointRouteBuilder b); }
class A : IPart
{
    public string Area => "teas";
    public void Map(IEndpointRouteBuilder b) => b.MapGet("/", () => 1);
}

class B : IPart
{
    public string Area => "cups";
    public void Map(IEndpointRouteBuilder b) => b.MapPut("/", () => 1);
}
