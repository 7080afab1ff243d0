// route: ANY /Home/Index/{id?}
// route: ANY /Home
// route: ANY /
// route: POST /Home/About/{id?}
// route: POST /about
// route: ANY /admin/Users/All
var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.MapDefaultControllerRoute();
app.MapAreaControllerRoute("a", "Admin", "admin/{controller}/{action}");
app.MapControllerRoute("b", "about", new { controller = "Home", action = "About" });
app.Run();

public class HomeController : Controller
{
    public int Index() => 1;
    [HttpPost] public int About() => 1;
}

[Area("Admin")] public class UsersController : Controller
{
    [ActionName("All")] public int List() => 1;
}
