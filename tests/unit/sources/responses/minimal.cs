var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
// /text: 200 plain
app.MapGet("/text", () => "a");

// /ok: 200 json
app.MapGet("/ok", () => Results.Ok("a"));

// /nothing: 200 none
app.MapGet("/nothing", () => { });

// /status: 418 none
app.MapGet("/status", (HttpContext c) => { c.Response.StatusCode = 418; });

// /status-and-value: 202 json
app.MapGet("/status-and-value", (HttpResponse response) => { response.StatusCode = 202; return 1; });

// /outside:
app.MapGet("/outside", () => Outside.Make());

// /bearer: 200 json
app.MapGet("/bearer", () => Results.SignIn(user, authenticationScheme: IdentityConstants.BearerScheme));

// /cookie:
app.MapGet("/cookie", () => Results.SignIn(user));

// /either: 201 json located, 404 none
app.MapGet("/either", () => Coin ? Results.Created("/a", 1) : Results.NotFound());

// /details: 400 problem as json
app.MapGet("/details", () => Results.BadRequest(new ProblemDetails()));

// /problem-object: 409 problem as problem+json
app.MapGet("/problem-object", () => Results.Problem(new ProblemDetails { Status = 409 }));

// /problem-outside:
app.MapGet("/problem-outside", () => Results.Problem(Outside.Details()));

// /csv: 200 csv
app.MapGet("/csv", () => Results.Text("a", "text/csv; charset=utf-8"));

// /union: 200 json, 400 problem as problem+json, 404 none
app.MapGet("/union", Results<Ok<Tea>, NotFound, ValidationProblem> () => Outside.Make());

// /declared: 200 json, 404 unknown, 409 problem
app.MapGet("/declared", () => Outside.Make()).Produces<Tea>().ProducesProblem(409).Produces(404);

// /redeclared: 404 none
app.MapGet("/redeclared", () => Results.NotFound()).ProducesProblem(404);

// /secured: 200 json, (400 unknown), (400 none), (401 none)
app.MapGet("/secured", (int page) => 1).RequireAuthorization();
app.Run();

record Tea(int Id);
