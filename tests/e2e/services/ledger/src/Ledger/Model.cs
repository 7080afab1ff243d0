using FluentValidation;
using Microsoft.AspNetCore.Identity;
using Microsoft.EntityFrameworkCore;

public class Db(DbContextOptions<Db> options) : DbContext(options)
{
    public DbSet<UserTable> Users => Set<UserTable>();
    public DbSet<BookEntity> Books => Set<BookEntity>();
    public DbSet<PageEntity> Pages => Set<PageEntity>();
}

public class UserTable
{
    public int Id { get; set; }
    public string Email { get; set; } = "";
    public string Hash { get; set; } = "";
    public List<Book> Favourites { get; set; } = [];
    public List<UserRole> UserRoles { get; set; } = [];
}

public class Role
{
    public int Id { get; set; }
    public string Name { get; set; } = "";
}

[PrimaryKey(nameof(UserId), nameof(RoleId))]
public class UserRole
{
    public int UserId { get; set; }
    public UserTable User { get; set; } = null!;
    public int RoleId { get; set; }
    public Role Role { get; set; } = null!;
}

public class Book
{
    public int Id { get; set; }
}

[Index(nameof(Title), IsUnique = true)]
public class BookEntity
{
    public int Id { get; set; }
    public string Title { get; set; } = "";
    public int? Version { get; set; }
    public int UserId { get; set; }
    public UserTable User { get; set; } = null!;
}

public class PageEntity
{
    public int Id { get; set; }
    public DateOnly Opened { get; set; }
    public int BookId { get; set; }
    public BookEntity Book { get; set; } = null!;
}

public record Login(string Email, string Password);
public record NewBook(string Title);
public record NewPage(string OpeningDate);
public record BookChange(int BookId, int? Version);
public record Loan(int BookId, int Days);
public record PageKey(int Id);

public interface IPayment
{
    int Amount { get; }
}

public class Payment(int amount) : IPayment
{
    public int Amount => amount;
    public int Tax => amount / 5;
}

public class PaymentValidator : AbstractValidator<IPayment>
{
    public PaymentValidator() => RuleFor(payment => payment.Amount).GreaterThanOrEqualTo(100);
}

public class PageKeyValidator : AbstractValidator<PageKey>
{
    public PageKeyValidator() => RuleFor(key => key.Id).GreaterThan(0);
}

public class Checked<T>(IValidator<T> validator) : IEndpointFilter
{
    public async ValueTask<object?> InvokeAsync(EndpointFilterInvocationContext context, EndpointFilterDelegate next)
    {
        var result = await validator.ValidateAsync(context.Arguments.OfType<T>().First());
        return result.IsValid ? await next(context) : Results.ValidationProblem(result.ToDictionary());
    }
}

public class Clerk(Db db, IPasswordHasher<UserTable> hasher, IValidator<IPayment> validator)
{
    public bool Takes(IPayment payment) => validator.Validate(payment).IsValid;

    public NewBook? Read(int id)
    {
        var book = db.Books.Find(id) ?? throw new KeyNotFoundException();
        return new NewBook(book.Title);
    }

    public string? SignIn(Login login)
    {
        try
        {
            var user = db.Users.FirstOrDefault(user => user.Email == login.Email) ?? throw new KeyNotFoundException();
            return hasher.VerifyHashedPassword(user, user.Hash, login.Password) == PasswordVerificationResult.Success ? Ticket(user) : null;
        }
        catch (KeyNotFoundException)
        {
            return null;
        }
    }

    private static string Ticket(UserTable user) => Convert.ToBase64String(BitConverter.GetBytes(user.Id));
}
