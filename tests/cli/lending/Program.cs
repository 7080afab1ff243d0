using System.ComponentModel.DataAnnotations;
using System.Linq.Expressions;
using Microsoft.AspNetCore.JsonPatch;
using Microsoft.AspNetCore.Mvc;
using Microsoft.EntityFrameworkCore;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddControllers().AddNewtonsoftJson();
builder.Services.AddDbContext<Db>(options => options.UseSqlite("Data Source=lending.db"));
builder.Services.AddScoped<IRepository<Pass>, Repository<Pass>>();
var app = builder.Build();
app.MapControllers();
app.Run();

[ApiController]
public class LendingController(Db db, IRepository<Pass> passes) : ControllerBase
{
    [HttpPost("members")]
    public async Task<ActionResult<Member>> AddMember(NewMember request)
    {
        var member = new Member { Name = request.Name, Joined = request.Joined };
        db.Members.Add(member);
        await db.SaveChangesAsync();
        return member;
    }

    [HttpGet("members/{Id}/since")]
    public async Task<ActionResult<int>> Since([FromRoute] MemberKey key) =>
        await db.Members.FindAsync(key.Id) is { } member ? member.Joined.Value.Year : NotFound();

    [HttpPut("members/{id}")]
    public async Task<IActionResult> Rename(Guid id, Renaming request)
    {
        if (await db.Members.FindAsync(id) is not { } member) return NotFound();
        db.Entry(member).Property(each => each.Version).OriginalValue = request.Version;
        member.Name = request.Name;
        try
        {
            await db.SaveChangesAsync();
        }
        catch (DbUpdateConcurrencyException)
        {
            return Conflict();
        }

        return NoContent();
    }

    [HttpPatch("members/{id}")]
    public async Task<IActionResult> Patch(Guid id, JsonPatchDocument<NewMember> patch)
    {
        if (await db.Members.FindAsync(id) is not { } member) return NotFound();
        var changed = new NewMember { Name = member.Name };
        patch.ApplyTo(changed, ModelState);
        if (!ModelState.IsValid) return UnprocessableEntity(ModelState);
        return NoContent();
    }

    [HttpPatch("members/{id}/card")]
    public async Task<IActionResult> PatchCard(Guid id, JsonPatchDocument<NewMember> patch)
    {
        if (await db.Members.FindAsync(id) is not { } member) return NotFound();
        var changed = new NewMember { Name = member.Name };
        patch.ApplyTo(changed);
        if (!TryValidateModel(changed)) return UnprocessableEntity(ModelState);
        return NoContent();
    }

    [HttpPost("loans")]
    public async Task<ActionResult<Loan>> Lend(NewLoan request)
    {
        if (await db.Members.FindAsync(request.MemberId) is null) return NotFound();
        if (await db.Loans.CountAsync(loan => loan.MemberId == request.MemberId && loan.IsOpen) >= 3) return Conflict();
        var loan = new Loan { MemberId = request.MemberId, Due = request.Due, IsOpen = true };
        db.Loans.Add(loan);
        await db.SaveChangesAsync();
        return loan;
    }

    [HttpPut("loans/{id}")]
    public async Task<IActionResult> Move(int id, NewLoan request)
    {
        if (await db.Members.FindAsync(request.MemberId) is null) ModelState.AddModelError("memberId", "Unknown.");
        if (ModelState.ErrorCount > 0) return BadRequest(ModelState);
        return await db.Loans.FindAsync(id) is null ? NotFound() : NoContent();
    }

    [HttpGet("loans/due")]
    public async Task<ActionResult<List<Loan>>> Due(int year, int month)
    {
        var loans = await db.Loans.Where(loan => loan.Due.Year == year && loan.Due.Month == month).ToListAsync();
        return loans.Count == 0 ? NotFound() : loans;
    }

    [HttpPost("notes")]
    public async Task<Outcome> AddNote(NewNote request)
    {
        if (!await db.Members.AnyAsync(member => member.Id == request.MemberId)) return new Outcome(false);
        db.Notes.Add(new Note { Text = request.Text });
        await db.SaveChangesAsync();
        return new Outcome(true);
    }

    [HttpDelete("notes/{id}")]
    public async Task<IActionResult> RemoveNote(int id) => await db.Notes.FindAsync(id) is null ? NotFound() : NoContent();

    [HttpPost("shelves")]
    public async Task<ActionResult<Shelf>> AddShelf(Shelf shelf)
    {
        db.Shelves.Add(shelf);
        await db.SaveChangesAsync();
        return shelf;
    }

    [HttpDelete("shelves/{id}")]
    public async Task<IActionResult> RemoveShelf(int id) =>
        await db.Shelves.FindAsync(id) is not { } shelf ? NotFound() : shelf.Name == "Returns" ? Conflict() : NoContent();

    [HttpPost("entries")]
    public async Task<IActionResult> Enter(Entry request) =>
        await passes.FindAsync(new PassSpecification(request.MemberId, request.Token)) is null ? Unauthorized() : NoContent();
}

public class MemberKey
{
    public Guid Id { get; set; }
}

public class NewMember
{
    [Required, MaxLength(20)]
    public string Name { get; set; } = "";

    public DateTime? Joined { get; set; }
}

public record Renaming(string Name, int Version);

public record NewLoan(Guid MemberId, DateTime Due);

public record NewNote(string Text, Guid? MemberId);

public record Outcome(bool Succeeded);

public record Entry(Guid MemberId, string Token);

public class Member
{
    public Guid Id { get; set; }
    public string Name { get; set; } = "";
    public DateTime? Joined { get; set; }

    [ConcurrencyCheck]
    public int Version { get; set; }
}

public class Loan
{
    public int Id { get; set; }
    public Guid MemberId { get; set; }
    public DateTime Due { get; set; }
    public bool IsOpen { get; set; }
}

public class Note
{
    public int Id { get; set; }
    public string Text { get; set; } = "";
}

public class Pass
{
    public int Id { get; set; }
    public Guid MemberId { get; set; }
    public string Token { get; set; } = "";
}

public abstract class Specification<T>(Expression<Func<T, bool>> criteria)
{
    public Expression<Func<T, bool>> Criteria => criteria;
}

public class PassSpecification : Specification<Pass>
{
    public PassSpecification(Guid memberId, string token)
        : base(pass => pass.MemberId == memberId && pass.Token == token)
    {
    }
}

public interface IRepository<T>
{
    Task<T?> FindAsync(Specification<T> specification);
}

public class Repository<T>(Db db) : IRepository<T>
    where T : class
{
    public Task<T?> FindAsync(Specification<T> specification) => db.Set<T>().FirstOrDefaultAsync(specification.Criteria);
}

public class Db(DbContextOptions<Db> options) : DbContext(options)
{
    public DbSet<Member> Members => Set<Member>();
    public DbSet<Loan> Loans => Set<Loan>();
    public DbSet<Note> Notes => Set<Note>();
    public DbSet<Pass> Passes => Set<Pass>();
    public DbSet<Shelf> Shelves => Set<Shelf>();

    protected override void OnModelCreating(ModelBuilder modelBuilder) => Shelf.Seed(modelBuilder);
}
