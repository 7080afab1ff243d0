// route: GET /a
// route: GET /b other
// route: ANY /Shop/Cart/View other
// route: ANY /a/style.xsl other
// route: ANY /Identity/{**page} other
var builder = WebApplication.CreateBuilder(args);
builder.Services.AddDefaultIdentity<User>();
var app = builder.Build();
app.UseStaticFiles();
app.MapRazorPages();
app.MapGet("a", () => 1);
app.MapGet("b", () => Results.Extensions.RazorSlice<Home>());
app.Run();

// file: Api/Areas/Shop/Pages/Cart/View.cshtml
@page

// file: Api/Pages/_Layout.cshtml
<p>

// file: Api/wwwroot/a/style.xsl
