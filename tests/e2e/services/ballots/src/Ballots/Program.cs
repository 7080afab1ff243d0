using System.Security.Claims;
using System.Text;
using FluentValidation;
using Microsoft.AspNetCore.Identity;
using Microsoft.AspNetCore.Identity.EntityFrameworkCore;
using Microsoft.AspNetCore.Authorization;
using Microsoft.AspNetCore.Mvc;
using Microsoft.AspNetCore.WebUtilities;
using Microsoft.EntityFrameworkCore;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddControllers();
builder.Services.AddHttpContextAccessor();
builder.Services.AddDbContext<BallotDb>(options => options.UseSqlite("Data Source=ballots.db"));
builder.Services.AddIdentity<Voter, IdentityRole>(options => options.SignIn.RequireConfirmedEmail = true)
    .AddEntityFrameworkStores<BallotDb>().AddDefaultTokenProviders();
builder.Services.AddScoped<IValidator<NewBallot>, NewBallotRules>();
builder.Services.AddScoped<IValidator<Retitle>, RetitleRules>();
builder.Services.AddScoped<Accounts>().AddScoped<BallotDesk>().AddScoped<Visitor>();
var app = builder.Build();
app.UseAuthentication();
app.UseAuthorization();
app.MapControllers();
app.Run();

public class Voter : IdentityUser;

public class Ballot
{
    public int Id { get; set; }
    public string Title { get; set; } = "";
    public string UserId { get; set; } = "";
    public Voter? User { get; set; }
}

public class Topic
{
    public int Id { get; set; }
}

public class Interest
{
    public int Id { get; set; }
    public int TopicId { get; set; }
    public Topic? Topic { get; set; }
    public bool IsKeen { get; set; }
}

public class BallotDb(DbContextOptions<BallotDb> options) : IdentityDbContext<Voter>(options)
{
    public DbSet<Ballot> Ballots => Set<Ballot>();
    public DbSet<Topic> Topics => Set<Topic>();
    public DbSet<Interest> Interests => Set<Interest>();
}

public record Fault(string Code, int StatusCode)
{
    public static readonly Fault None = new("", 0);
    public static readonly Fault Unknown = new("unknown", 404);
    public static readonly Fault Denied = new("denied", 401);
    public static readonly Fault Stale = new("stale", 410);
    public static readonly Fault Taken = new("taken", 409);
}

public class Result
{
    public Result(bool isSuccess, Fault fault)
    {
        if (isSuccess && fault != Fault.None)
            throw new InvalidOperationException();
        IsSuccess = isSuccess;
        Fault = fault;
    }

    public bool IsSuccess { get; }
    public Fault Fault { get; }

    public static Result Done() => new(true, Fault.None);
    public static Result Failed(Fault fault) => new(false, fault);
}

public class Result<T>(T? value, bool isSuccess, Fault fault) : Result(isSuccess, fault)
{
    public T Value => IsSuccess ? value! : throw new InvalidOperationException();
}

public static class Problems
{
    public static ObjectResult AsProblem(this Result result)
    {
        var made = Results.Problem(statusCode: result.Fault.StatusCode, title: result.Fault.Code);
        return new ObjectResult(made.GetType().GetProperty(nameof(ProblemDetails))!.GetValue(made) as ProblemDetails);
    }
}

public record Credentials(string Email, string Password);
public record Confirmation(string Email, string Code);
public record Reset(string Email, string Code, string NewPassword);
public record PasswordChange(string CurrentPassword, string NewPassword);
public record NewBallot(string Title, string UserId, List<string> Choices);
public record Retitle(int BallotId, string Title);
public record BallotView(int Id, string Title);
public record Keenness(int TopicId, bool IsKeen);

public class NewBallotRules : AbstractValidator<NewBallot>
{
    public NewBallotRules() => RuleFor(ballot => ballot.Choices).Must(choices => choices.Count > 1 && choices.Distinct().Count() == choices.Count);
}

public class RetitleRules : AbstractValidator<Retitle>
{
    public RetitleRules()
    {
        RuleFor(change => change.BallotId).GreaterThan(0);
        RuleFor(change => change.Title).MaximumLength(20);
    }
}

public class Visitor(IHttpContextAccessor accessor)
{
    public string Id()
    {
        var id = accessor.HttpContext?.User.FindFirst(ClaimTypes.NameIdentifier)?.Value;
        if (string.IsNullOrEmpty(id) || id.Length > 100)
            throw new InvalidOperationException("Nobody has signed in.");
        return id;
    }
}

public class Accounts(UserManager<Voter> users, SignInManager<Voter> signIn)
{
    public async Task<Result> RegisterAsync(Credentials given)
    {
        if (await users.FindByEmailAsync(given.Email) is not null)
            return Result.Failed(Fault.Taken);
        await users.CreateAsync(new Voter { UserName = given.Email, Email = given.Email }, given.Password);
        return Result.Done();
    }

    public async Task<Result> SignInAsync(Credentials given)
    {
        if (await users.FindByEmailAsync(given.Email) is not { } voter)
            return Result.Failed(Fault.Denied);
        var outcome = await signIn.CheckPasswordSignInAsync(voter, given.Password, false);
        if (outcome.Succeeded)
            return Result.Done();
        return Result.Failed(Fault.Denied);
    }

    public async Task<Result> ConfirmAsync(Confirmation given)
    {
        if (await users.FindByEmailAsync(given.Email) is not { } voter)
            return Result.Failed(Fault.Unknown);
        var outcome = await users.ConfirmEmailAsync(voter, Encoding.UTF8.GetString(WebEncoders.Base64UrlDecode(given.Code)));
        if (outcome.Succeeded)
            return Result.Done();
        return Result.Failed(Fault.Stale);
    }

    public async Task<Result> ResetAsync(Reset given)
    {
        if (await users.FindByEmailAsync(given.Email) is not { } voter)
            return Result.Failed(Fault.Unknown);
        var outcome = await users.ResetPasswordAsync(voter, given.Code, given.NewPassword);
        return outcome.Succeeded ? Result.Done() : Result.Failed(Fault.Stale);
    }

    public async Task<Result> ChangeAsync(string id, PasswordChange given)
    {
        var voter = await users.FindByIdAsync(id);
        var outcome = await users.ChangePasswordAsync(voter!, given.CurrentPassword, given.NewPassword);
        if (outcome.Succeeded)
            return Result.Done();
        return Result.Failed(Fault.Stale);
    }
}

public class BallotDesk(BallotDb db, Visitor visitor)
{
    public async Task<Result<BallotView>> FindAsync(int id, string userId)
    {
        var ballot = await db.Ballots.FirstOrDefaultAsync(each => each.Id == id && each.UserId == userId);
        return ballot is null ? new Result<BallotView>(null, false, Fault.Unknown) : new Result<BallotView>(new(ballot.Id, ballot.Title), true, Fault.None);
    }

    public string Farewell() => $"Goodbye, {visitor.Id()}";
}

[ApiController, Route("accounts")]
public class AccountsController(Accounts accounts, BallotDesk desk) : ControllerBase
{
    [HttpPost("register")]
    public async Task<IActionResult> Register(Credentials given) => Answer(await accounts.RegisterAsync(given));

    [HttpPost("sign-in")]
    public async Task<IActionResult> SignIn(Credentials given) => Answer(await accounts.SignInAsync(given));

    [HttpPost("confirm")]
    public async Task<IActionResult> Confirm(Confirmation given) => Answer(await accounts.ConfirmAsync(given));

    [HttpPost("reset")]
    public async Task<IActionResult> Reset(Reset given) => Answer(await accounts.ResetAsync(given));

    [HttpPut("password"), Authorize]
    public async Task<IActionResult> Change(PasswordChange given) =>
        Answer(await accounts.ChangeAsync(User.FindFirstValue(ClaimTypes.NameIdentifier)!, given));

    [HttpPost("farewell")]
    public IActionResult Farewell() => Ok(new { Text = desk.Farewell() });

    private IActionResult Answer(Result result) => result.IsSuccess ? NoContent() : result.AsProblem();
}

[ApiController, Route("ballots"), Authorize]
public class BallotsController(BallotDb db, BallotDesk desk) : ControllerBase
{
    [HttpPost]
    public async Task<IActionResult> Add(NewBallot given, IValidator<NewBallot> rules)
    {
        if (!rules.Validate(given).IsValid)
            return new ObjectResult(new ProblemDetails { Status = 422 }) { ContentTypes = { "application/json", "application/problem+json" } };
        var ballot = new Ballot { Title = given.Title, UserId = given.UserId };
        db.Ballots.Add(ballot);
        await db.SaveChangesAsync();
        return Ok(new BallotView(ballot.Id, ballot.Title));
    }

    [HttpGet("{id:int}")]
    public async Task<IActionResult> Find(int id)
    {
        var result = await desk.FindAsync(id, User.FindFirstValue(ClaimTypes.NameIdentifier)!);
        return result.IsSuccess ? Ok(result.Value) : result.AsProblem();
    }

    [HttpPut("{id:int}/title")]
    public IActionResult Retitle(int id, Retitle given, IValidator<Retitle> rules)
    {
        var change = given with { BallotId = id };
        return rules.Validate(change).IsValid ? NoContent() : UnprocessableEntity();
    }

    [HttpPut("interests")]
    public async Task<IActionResult> Follow(Keenness given)
    {
        var known = await db.Interests.ToDictionaryAsync(interest => interest.TopicId);
        if (known.TryGetValue(given.TopicId, out var interest))
            interest.IsKeen = given.IsKeen;
        else
            db.Interests.Add(new Interest { TopicId = given.TopicId, IsKeen = given.IsKeen });
        await db.SaveChangesAsync();
        return NoContent();
    }
}
