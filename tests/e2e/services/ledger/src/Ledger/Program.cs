using System.Security.Claims;
using FluentValidation;
using Microsoft.AspNetCore.Identity;
using Microsoft.AspNetCore.Mvc;
using Microsoft.EntityFrameworkCore;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddDbContext<Db>(options => options.UseSqlite("Data Source=ledger.db"));
builder.Services.AddAuthentication().AddJwtBearer();
builder.Services.AddAuthorization();
builder.Services.AddScoped<Clerk>();
builder.Services.AddScoped<IPasswordHasher<UserTable>, PasswordHasher<UserTable>>();
builder.Services.AddScoped<IValidator<IPayment>, PaymentValidator>();
builder.Services.AddScoped<IValidator<PageKey>, PageKeyValidator>();
builder.Services.AddControllers().ConfigureApiBehaviorOptions(options => options.InvalidModelStateResponseFactory = context =>
    new UnprocessableEntityObjectResult(context.ModelState.Values.SelectMany(entry => entry.Errors).Select(error => error.ErrorMessage).FirstOrDefault()));
var app = builder.Build();
app.MapControllers();

app.MapPost("/users", (Login body, Db db, IPasswordHasher<UserTable> hasher) =>
{
    db.Users.Add(new UserTable { Email = body.Email, Hash = hasher.HashPassword(new(), body.Password) });
    db.SaveChanges();
    return Results.NoContent();
});
app.MapPost("/sessions", (Login body, Clerk clerk) => clerk.SignIn(body) is null ? Results.Unauthorized() : Results.NoContent());

app.MapPost("/books", (NewBook body, ClaimsPrincipal user, Db db) =>
{
    var book = new BookEntity { Title = body.Title, UserId = int.Parse(user.FindFirstValue(ClaimTypes.NameIdentifier)!) };
    db.Books.Add(book);
    db.SaveChanges();
    return Results.Created("/books", new { book.Id, book.Version });
}).RequireAuthorization();
app.MapPost("/books/{bookId:int}/pages", (int bookId, NewPage body, Db db) =>
{
    db.Pages.Add(new PageEntity { BookId = bookId, Opened = DateOnly.Parse(body.OpeningDate) });
    db.SaveChanges();
    return Results.NoContent();
});
app.MapPut("/books/{id:int}", (int id, BookChange body, Db db) =>
{
    if (id != body.BookId) return Results.BadRequest();
    var book = db.Books.Find(id);
    if (book is null) return Results.NotFound();
    if (body.Version != book.Version) return Results.Conflict();
    return Results.NoContent();
});
app.MapPut("/books/{id:int}/title", (int id, NewBook body, Db db) =>
{
    var book = db.Books.Find(id);
    if (book is null) return Results.NotFound();
    book.Title = body.Title;
    try { db.SaveChanges(); }
    catch (DbUpdateException) { return Results.Conflict(); }
    return Results.NoContent();
});
app.MapPost("/loans", (Loan body, Db db) =>
{
    if (db.Books.Find(body.BookId) is null) return Results.NotFound();
    if (body.BookId <= 0) return Results.UnprocessableEntity();
    return body.Days > 30 ? Results.UnprocessableEntity() : Results.NoContent();
});
app.MapGet("/shelf", (ClaimsPrincipal caller) =>
{
    var claimed = caller.FindFirst(ClaimTypes.NameIdentifier)?.Value;
    if (!int.TryParse(claimed, out var id)) return Results.Forbid();
    return Results.Ok(new { id });
}).RequireAuthorization();
app.MapPost("/payments", (Payment body, Clerk clerk) => clerk.Takes(body) ? Results.NoContent() : Results.BadRequest());
app.MapGet("/pages/{id}", ([AsParameters] PageKey key) => Results.NoContent()).AddEndpointFilter<Checked<PageKey>>();
app.MapDelete("/pages/{id:int}", (int id) => Results.NoContent()).AddEndpointFilterFactory((_, next) => async context =>
{
    var id = context.GetArgument<int>(0);
    var db = context.HttpContext.RequestServices.GetRequiredService<Db>();
    return await db.Pages.AnyAsync(page => page.Id == id) ? await next(context) : Results.NotFound();
});
app.MapPost("/audits", (ClaimsPrincipal caller, Db db) =>
{
    var id = int.Parse(caller.FindFirstValue(ClaimTypes.NameIdentifier)!);
    var user = db.Users.Include(user => user.UserRoles).ThenInclude(link => link.Role).First(user => user.Id == id);
    return user.UserRoles.Any(link => link.Role.Name == "Auditor") ? Results.NoContent() : Results.Conflict();
}).RequireAuthorization();
app.Run();

[ApiController]
public class StampsController(Clerk clerk) : ControllerBase
{
    [HttpGet("books/{id:int}")]
    public IActionResult Read(int id) => Ok(clerk.Read(id));

    [HttpPost("stamps")]
    public IActionResult Add(NewBook body) => NoContent();
}
