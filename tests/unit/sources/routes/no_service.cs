// file: Site/Program.cs
var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.MapDefaultControllerRoute();
app.MapGet("/in", () => Results.Challenge());
app.Run();
public class HomeController : Controller
{
    public IActionResult Index(int a) => a > 0 ? View() : NotFound();
    public IActionResult Save() => RedirectToAction("Index");
    public IActionResult Odd() => Outside.Make();
}

// file: Site/Cart.cs
public class CartController : Controller
{
    public IActionResult Index() => View();
    public Model Helper() => new();
}

// file: Blazor/Program.cs
var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.MapRazorComponents<App>();
app.MapPost("/out", async (HttpContext c) => { await c.SignOutAsync(); });
app.MapPost("/Account/Download", () => Results.Bytes(data));
app.MapIdentityApi<User>();

// file: Rpc/Program.cs
var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.MapGrpcService<S>();
app.MapGet("/", () => "Use gRPC");
app.MapGet("/alive", () => 1);

// file: Unmapped/Program.cs
var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.Run();
public class A : ControllerBase
{
    [HttpGet("a")] public int M() => 1;
}
