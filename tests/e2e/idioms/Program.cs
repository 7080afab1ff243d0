using System.ComponentModel.DataAnnotations;
using System.Text.Json.Serialization;
using Microsoft.AspNetCore.Mvc;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddControllers();
builder.Services.AddProblemDetails();
builder.Services.ConfigureHttpJsonOptions(json => json.SerializerOptions.Converters.Add(new JsonStringEnumConverter()));

var app = builder.Build();
app.UseExceptionHandler();
app.UseStatusCodePages();
app.MapControllers();

var users = new Dictionary<Guid, User>();
app.MapPost("/users", (NewUser request) =>
{
    var user = new User(Guid.NewGuid(), request.Email, request.Role, DateTimeOffset.Now);
    users[user.Id] = user;
    return TypedResults.Created($"/users/{user.Id}", user);
});
app.MapGet("/users/{id:guid}", (Guid id) =>
    users.TryGetValue(id, out var user) ? Results.Ok(user) : Results.NotFound(new { message = "No such user" }));
app.MapGet("/roles/{role}", (Role role) => users.Values.Where(user => user.Role == role));
app.MapGet("/sum/{a:int}/{b:int:min(5)}", (int a, int b) => a + b);
app.MapGet("/search", (string? text) => text is null ? Results.BadRequest("Say what") : Results.Ok(new[] { text }));
app.MapGet("/old", () => Results.Redirect("/search"));
app.MapGet("/manual", () => Results.File([1, 2], "application/pdf"));
app.MapGet("/tenant", ([FromHeader(Name = "X-Tenant")] string tenant) => new { tenant });
app.MapGet("/secret", (HttpRequest request) => request.Headers["X-Key"] == "k" ? Results.Ok(1) : Results.Unauthorized());
app.MapPost("/echo", async (HttpRequest request) => await request.ReadFromJsonAsync<NewUser>());
app.MapPost("/login", (Login login) => login.Password == "x" ? Results.NoContent() : Results.Unauthorized());
app.Run();

public enum Role { Admin, Guest }

public record Login(string Name, string Password);

public record NewUser([EmailAddress] string Email, Role Role);

public record User(Guid Id, string Email, Role Role, DateTimeOffset Joined);

public class Pizza
{
    public long Id { get; set; }

    [Required, StringLength(20, MinimumLength = 8)]
    public string Name { get; set; } = "";

    [Range(5, 50)]
    public decimal Price { get; set; }
}

// A static store outlives each test's host, and this one refuses duplicates.
[ApiController, Route("api/[controller]"), Produces("application/json")]
public class PizzasController : ControllerBase
{
    private static readonly List<Pizza> Menu = [];
    private static long _lastId;

    [HttpGet("{id}")]
    public ActionResult<Pizza> Get(long id) => Menu.Find(pizza => pizza.Id == id) is { } found ? found : NotFound();

    [HttpPost]
    public IActionResult Add(Pizza pizza)
    {
        if (Menu.Exists(other => other.Name == pizza.Name))
        {
            return Conflict();
        }

        pizza.Id = ++_lastId;
        Menu.Add(pizza);
        return CreatedAtAction(nameof(Get), new { id = pizza.Id }, pizza);
    }

    [HttpPut("{id}")]
    public IActionResult Replace(long id, Pizza pizza)
    {
        if (id != pizza.Id)
        {
            return BadRequest();
        }

        return Menu.Exists(other => other.Id == id) ? NoContent() : NotFound();
    }
}
