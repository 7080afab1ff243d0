using System.Security.Claims;
using System.Text.Json;
using System.Text.Json.Serialization;
using Microsoft.AspNetCore.Identity;
using Microsoft.AspNetCore.Mvc;
using Microsoft.EntityFrameworkCore;
using Microsoft.Extensions.Options;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddDbContext<Db>(options => options.UseSqlite("Data Source=kitchen.db"));
builder.Services.AddIdentityApiEndpoints<Account>().AddEntityFrameworkStores<Db>();
builder.Services.Configure<KitchenOptions>(builder.Configuration.GetSection("Kitchen"));
builder.Services.ConfigureHttpJsonOptions(options => options.SerializerOptions.Converters.Add(new JsonStringEnumConverter()));
var app = builder.Build();
app.Use(async (context, next) =>
{
    try { await next(context); }
    catch (DbUpdateConcurrencyException) { context.Response.StatusCode = 409; }
});

app.MapPost("/dishes", (NewDish body, Db db) =>
{
    var dish = new Dish { Name = body.Name, Source = body.Source };
    foreach (var step in body.Steps ?? []) dish.Steps.Add(new Step { Text = step.Text });
    db.Add(dish);
    db.SaveChanges();
    return Results.Created("/dishes", new { dish.Id });
});
app.MapGet("/dishes/{id:int}/card", (int id, Db db) => db.Set<Dish>().Find(id) switch
{
    null => Results.NotFound(),
    { Steps.Count: 0 } => Results.UnprocessableEntity(),
    var dish when !dish.Steps.All(step => step.Checked) => Results.Conflict(),
    _ => Results.NoContent(),
});
app.MapGet("/dishes/{id:int}/source", (int id, Db db) => string.IsNullOrEmpty(db.Set<Dish>().Find(id)!.Source) ? Results.Conflict() : Results.NoContent());
app.MapGet("/dishes/{id:int}/served", (int id, Db db) =>
    (from dish in db.Set<Dish>() where dish.Id == id && dish.Stage == Stage.Served select dish).Any() ? Results.NoContent() : Results.NotFound());
app.MapGet("/dishes/{id:int}/dropped", (int id, Db db) => db.Set<Dish>().Find(id) is { Stage: Stage.Dropped } ? Results.NoContent() : Results.NotFound());
app.MapPost("/dishes/{id:int}/verdict", (int id, Verdict body, Db db) =>
{
    var dish = db.Set<Dish>().Find(id)!;
    if (!body.Keep) dish.Stage = Stage.Dropped;
    return Results.NoContent();
});
app.MapPut("/dishes/{id:int}/stage", (int id, Move body, Db db) =>
{
    var dish = db.Set<Dish>().Find(id)!;
    if (!Stages.Next[dish.Stage].Contains(body.Stage)) return Results.Conflict();
    dish.Stage = body.Stage;
    return Results.NoContent();
});
app.MapPut("/dishes/{id:int}/return", (int id, Move body, Db db) =>
    Stages.MayReturn(db.Set<Dish>().Find(id)!.Stage, body.Stage) ? Results.NoContent() : Results.Conflict());
app.MapPut("/dishes/{id:int}/photo", (int id, IFormFile photo, Db db, IOptions<KitchenOptions> options) =>
{
    if (!options.Value.Extensions.Contains(Path.GetExtension(photo.FileName)) || photo.ContentType != "image/webp") return Results.UnprocessableEntity();
    db.Set<Dish>().Find(id)!.Photo = new byte[photo.Length];
    return Results.NoContent();
}).DisableAntiforgery();
app.MapGet("/dishes/{id:int}/photo", (int id, Db db) => db.Set<Dish>().Find(id) is { Photo: not null } ? Results.NoContent() : Results.NotFound());
app.MapPost("/orders", (Order order, IOptions<KitchenOptions> options) => order.Portions > options.Value.MostPortions ? Results.Conflict() : Results.NoContent());
app.MapPost("/notes", (JsonElement note, Db db) =>
    db.Set<Dish>().Any(dish => dish.Name == note.GetProperty("dish").GetString()) ? Results.NoContent() : Results.NotFound());

var menus = app.MapGroup("/menus").RequireAuthorization();
menus.MapPost("/", (Db db, ClaimsPrincipal user) =>
{
    var menu = new Menu { Seats = [new() { UserId = user.FindFirstValue("sub")!, Rank = Rank.Chef }], Courses = [new()] };
    db.Add(menu);
    return Results.Created("/menus", new { menu.Id, menu.Courses });
});
menus.MapPut("/{id:int}/dishes/{dishId:int}", (int id, int dishId, Db db) =>
{
    db.Menus.Find(id)!.Dishes.Add(db.Set<Dish>().Find(dishId)!);
    return Results.NoContent();
});
menus.MapDelete("/{id:int}/dishes/{dishId:int}", (int id, int dishId, Db db) =>
    db.Menus.Find(id)!.Dishes.RemoveAll(dish => dish.Id == dishId) == 0 ? Results.NotFound() : Results.NoContent());
menus.MapDelete("/{id:int}/courses/{courseId:int}", (int id, int courseId, Db db) =>
    db.Menus.Find(id)!.Courses.Any(course => course.Id == courseId) ? Results.NoContent() : Results.NotFound());
menus.MapPost("/{id:int}/print", (int id, Db db, ClaimsPrincipal user) =>
{
    var rank = db.Set<Seat>().Where(seat => seat.MenuId == id && seat.UserId == user.FindFirstValue("sub")).Select(seat => (Rank?)seat.Rank).FirstOrDefault();
    if (rank is null) return Results.NotFound();
    return rank is Rank.Cook or Rank.Chef ? Results.NoContent() : Results.Conflict();
});

app.MapPost("/dishes/{id:int}/taste", (int id, [FromServices] Tasting tasting) =>
{
    var (status, error) = tasting.Taste(id);
    return error is null ? Results.NoContent() : Results.Problem(error, statusCode: status);
});
app.MapPut("/dishes/{id:int}/name", (int id, Renaming body, Db db) =>
{
    db.Entry(db.Set<Dish>().Single(dish => dish.Id == id)).Property(dish => dish.Version).OriginalValue = Convert.FromBase64String(body.Version);
    db.SaveChanges();
    return Results.NoContent();
});
app.MapPost("/dishes/{id:int}/orders", (int id, Order order, Db db) =>
    new TooMany(order.Portions, db.Set<Dish>().Single(dish => dish.Id == id)).IsBroken() ? Results.Conflict() : Results.NoContent());
app.MapPost("/trays", (Order order) => order.Portions % 6 != 0 ? Results.Conflict() : Results.NoContent());
app.MapPut("/picks", (Picks body, Db db) =>
    db.Set<Dish>().Count(dish => body.DishIds.Contains(dish.Id)) < body.DishIds.Length ? Results.Conflict() : Results.NoContent());
app.MapPut("/favourites", (Picks body, Db db) =>
{
    var known = db.Set<Dish>().Where(dish => body.DishIds.Contains(dish.Id)).Select(dish => dish.Id).ToList();
    return body.DishIds.Except(known).Any() ? Results.Conflict() : Results.NoContent();
});
app.MapPut("/specials", (Renaming body, Db db) =>
    db.Set<Dish>().Where(dish => dish.Name == body.Name).Select(dish => dish.Id).FirstOrDefault() == 0 ? Results.Conflict() : Results.NoContent());

var clubs = app.MapGroup("/clubs").RequireAuthorization();
clubs.MapPost("/", (Db db, [FromServices] IActor actor) =>
{
    var club = new Club { Members = { db.Users.Find(actor.Key)! } };
    db.Add(club);
    return Results.Created("/clubs", new { club.Id });
});
clubs.MapGet("/{id:int}", (int id, Db db, [FromServices] IActor actor) =>
{
    var (club, me) = (db.Clubs.Single(club => club.Id == id), actor.Key);
    return club.Members.Any(member => member.Id == me) ? Results.NoContent() : Results.StatusCode(403);
});

app.MapPost("/accounts", async (Joining body, UserManager<Account> accounts) =>
{
    var result = await accounts.CreateAsync(new Account { UserName = body.Email }, body.Secret);
    return result.Errors.Any(error => error.Code == "DuplicateUserName") ? Results.Conflict() : Results.NoContent();
});
app.MapPut("/password", async (Renewal body, UserManager<Account> accounts, ClaimsPrincipal user) =>
    (await accounts.ChangePasswordAsync((await accounts.GetUserAsync(user))!, body.Current, body.Next)).Succeeded ? Results.NoContent() : Results.Conflict())
    .RequireAuthorization();
app.Run();
