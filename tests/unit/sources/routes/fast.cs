// route: GET /api/out/in/teas/{Id}/v2
// route: PUT /a secured
// route: PUT /b secured
// route: POST /api/three
var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.UseFastEndpoints(c => c.Endpoints.RoutePrefix = "api");
app.Run();

class One : Endpoint<Ask, int>
{
    public override void Configure() { Get(Ask.Path); Group<Inner>(); Version(2); }
}

class Two : Endpoint<Ask>
{
    public override void Configure() { Verbs(Http.PUT); Routes("a", "b"); RoutePrefixOverride(""); }
}

[HttpPost("/three"), AllowAnonymous] class Three : EndpointWithoutRequest;
class Ask { public const string Path = "/teas/{Id}"; }
class Outer : Group
{
    public Outer() { Configure("out", e => e.AllowAnonymous()); }
}

class Inner : SubGroup<Outer>
{
    public Inner() { Configure("in", e => { }); }
}
