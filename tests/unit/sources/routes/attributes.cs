// route: GET /api/Orders/{id:int}
// route: GET /old/{id:int}
// route: PUT /Change
// route: PATCH /Change
// route: GET /x/[a]
// route: HEAD /x/[a]
var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.MapControllers();
app.Run();

[Route("api/[controller]"), Route(Paths.Old)] public class OrdersController : ControllerBase
{
    [HttpGet("{id:int}", Name = "one")] public int One(int id) => 1;
    [HttpPut, HttpPatch, Route("/[action]")] public int ChangeAsync() => 1;
    [AcceptVerbs("get", "head", Route = "~/x/[[a]]")] public int Both() => 1;
    [NonAction] public int Helper() => 1;
    private int Hidden() => 1;
    public static int Shared() => 1;
}

static class Paths { public const string Old = "old" + "/"; }
