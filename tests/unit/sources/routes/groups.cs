// route: GET /teas
// route: PUT /teas/{id:regex(^a{{2}}$)} secured
// route: PATCH /teas/{id:regex(^a{{2}}$)} secured
// route: ANY /up other
// route: GET /healthz other
// route: ANY / other
var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
var teas = app.MapGroup("teas").RequireAuthorization();
teas.MapGet("/", () => 1).AllowAnonymous();
teas.MapMethods("{id:regex(^a{{2}}$)}/", ["PUT", "PATCH"], (string id) => 1);
app.MapHealthChecks("/up");
app.MapGet("/healthz", () => 1);
app.Map("/", () => Results.Redirect("/docs"));
app.Run();
