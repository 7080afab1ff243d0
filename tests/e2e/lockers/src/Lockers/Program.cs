var app = WebApplication.CreateSlimBuilder(args).Build();
var lockers = new List<Locker>();

app.MapPost("/lockers", () =>
{
    lockers.Add(new Locker(lockers.Count + 1, "small"));
    return Results.Created($"/lockers/{lockers.Count}", lockers[^1]);
});
app.MapGet("/lockers", () => lockers);
app.MapGet("/lockers/{id}", (int id) => lockers[id - 1]);
app.MapGet("/sizes", () => new[] { "small", "large" });
app.MapGet("/motto", () => "Safe and dry");
app.MapPost("/exports", () => Results.Accepted());
app.MapGet("/events", async (HttpResponse response, CancellationToken left) =>
{
    response.ContentType = "text/event-stream";
    await response.WriteAsync("data: open\n\n");
    await Task.Delay(Timeout.Infinite, left);
});

// Each framework and each client library has a route of its own, so that no other can notice for it.
app.MapGet("/xunit3/{id}", (int id) => Find(id));
app.MapGet("/nunit/{id}", (int id) => Find(id));
app.MapGet("/mstest/{id}", (int id) => Find(id));
app.MapGet("/tunit/{id}", (int id) => Find(id));
app.MapGet("/reqnroll/{id}", (int id) => Find(id));
app.MapGet("/alba/{id}", (int id) => Find(id));
app.MapGet("/refit/{id}", (int id) => Find(id));
app.MapGet("/flurl/{id}", (int id) => Find(id));
app.MapGet("/restsharp/{id}", (int id) => Find(id));
app.MapGet("/kiota/{id}", (int id) => Find(id));
app.MapGet("/snapshot/{id}", (int id) => Find(id));
app.MapGet("/saved/{id}", (int id) => Find(id));
app.MapGet("/compared/{id}", (int id) => Find(id));
app.MapGet("/searched", () => Results.Problem("No such size", statusCode: 400));
app.MapGet("/untyped", (HttpResponse response) => response.WriteAsync("plain"));
app.MapGet("/silent", (string? reason) => Results.Content(reason, statusCode: 503));
app.MapGet("/discreet/{id}", (int id) => Find(id));
app.MapGet("/unlocked/{id}", (int id) => Find(id));
app.MapGet("/door", () => new { locked = true });
app.Run();

static IResult Find(int id) => id == 1 ? Results.Ok(new Locker(1, "small")) : Results.Problem(statusCode: 404);

public record Locker(int Id, string Size);
