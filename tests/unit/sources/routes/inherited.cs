// route: DELETE /api/shop/Teas/{id}
// route: GET /api/shop/Teas secured
// route: POST /own secured
// route: GET /own secured
var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.MapControllers();
app.Run();

[Authorize, Area("shop"), Under("[area]/[controller]")] public abstract class Crud<T> : ControllerBase
{
    [HttpGet] public T[] All() => [];
    [HttpDelete("{id}")] public virtual void Drop(string id) { }
}

public class Teas : Crud<int> { [AllowAnonymous] public override void Drop(string id) { } }
[Route("own")] public class PotsController : Crud<int> { [HttpPost] public override void Drop(string id) { } }
class Internal : Crud<int>;
[NonController] public class Off : Crud<int>;
class UnderAttribute(string path) : RouteAttribute("api/" + path);
