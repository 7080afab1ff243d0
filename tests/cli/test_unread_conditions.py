"""A condition that cannot be read skips the success behind it, unless made-up values are sure to pass it."""

from pathlib import Path

from tests.support.harness import RepoTest

PROGRAM = (Path(__file__).parent / "unread" / "Program.cs").read_text()
RULES = (Path(__file__).parent / "unread" / "Rules.cs").read_text()
PROJECT = """<Project Sdk="Microsoft.NET.Sdk.Web"><PropertyGroup><TargetFramework>net10.0</TargetFramework></PropertyGroup>
<ItemGroup><PackageReference Include="Microsoft.EntityFrameworkCore.Sqlite" Version="10.0.0" /></ItemGroup></Project>"""
GUEST = """using System.Security.Claims;
using Microsoft.EntityFrameworkCore;
var builder = WebApplication.CreateBuilder(args);
builder.Services.AddDbContext<Db>(options => options.UseSqlite("Data Source=shop.db"));
builder.Services.AddAuthentication().AddJwtBearer();
var app = builder.Build();
app.MapGet("/feed", async (ClaimsPrincipal caller, Db db) =>
{
    var name = caller.FindFirstValue(ClaimTypes.NameIdentifier);
    if (name != null)
    {
        var user = await db.Users.FirstOrDefaultAsync(each => each.Username == name);
        if (user is null) return Results.NotFound();
    }
    return Results.NoContent();
});
app.Run();
public class User { public int Id { get; set; } public string Username { get; set; } = ""; }
public class Db(DbContextOptions<Db> options) : DbContext(options) { public DbSet<User> Users => Set<User>(); }
"""


class Unread(RepoTest):
    def skips(self, condition, members="string Reference"):
        """What each status leaves to arrange."""
        self.write("Api/Api.csproj", PROJECT)
        self.write("Api/Program.cs", PROGRAM.replace("CONDITION", condition).replace("string Reference", members))
        return {test["status"]: test["arrange"] for test in self.lens_json("scaffold", status=0)["tests"]}

    def test_one_that_may_hold_skips_only_what_lies_behind_it(self):
        for condition, line in (
            ("!Iban.IsValid(payment.Reference)", 10),
            ("!Checks.HasCheckDigit(payment.Reference)", 23),
            ("!Checks.IsOpen(Calendar.Week)", 28),
            ("payment.Count * payment.Price < 50", 10),
            ("payment.Count * payment.Price > order.Total", 10),
            ("payment.Count < options.Value.Least", 10),
            ("payment.Count * 7 % 6 != 0", 10),
            ("!Stages.Payable.Contains(order.Stage)", 10),
            ("options.Value.Closed", 10),
            ("DateTime.Now.Hour < 9", 10),
        ):
            with self.subTest(condition):
                skips = self.skips(condition)
                self.assertEqual(skips["204"], f"get the request past the condition at Program.cs:{line}")
                self.assertIsNone(skips["404"])

    def test_a_limit_or_a_check_for_a_fault_skips_nothing(self):
        for condition in (
            "payment.Count > options.Value.Most",
            "payment.Count * payment.Price > 1000",
            "payment.Count * payment.Price > order.Limit",
            "await db.Orders.CountAsync() >= 5",
            "payment.Due.DayOfWeek == DayOfWeek.Sunday",
            "!Strength.IsEnough(payment.Password)",
            "await db.SaveChangesAsync() == 0",
            "!await db.Database.CanConnectAsync()",
        ):
            with self.subTest(condition):
                self.assertIsNone(self.skips(condition)["204"])

    def test_forms_gathered_errors_and_full_rows_are_met_and_avoided(self):
        for condition in (
            '!payment.Reference.StartsWith("RF-")',
            '!Regex.IsMatch(payment.Reference, "^[0-9]{4}$")',
            "!Guid.TryParse(payment.Reference, out _)",
            "!payment.Reference.Any(char.IsDigit)",
            "Checks.Errors(payment).Count > 0",
            "order.Total - payment.Price < 0",
            "await db.Lines.CountAsync(line => line.OrderId == id) >= order.Limit",
        ):
            with self.subTest(condition):
                skips = self.skips(condition)
                self.assertEqual((skips["204"], skips["409"]), (None, None))

    def test_a_token_that_is_checked_out_of_sight_skips(self):
        self.assertEqual(
            self.skips("Tokens.Take(payment.Token) is null", "string Reference, string Token")["204"],
            "give 'token' a value that the service accepts",
        )

    def test_a_call_of_a_payment_provider_skips_the_success_only(self):
        skips = self.skips("(await new PaymentIntentService().CreateAsync(new())).Status == null")
        self.assertEqual((skips["204"], skips["404"]), ("answer Stripe's call with host.Downstream", None))

    def test_a_list_is_never_null(self):
        self.assertIsNotNone(self.skips("await db.Lines.ToListAsync() == null")["409"])

    def test_a_seeded_table_is_not_taken_to_be_empty(self):
        self.write("Api/Api.csproj", PROJECT)
        listing = 'app.MapGet("/lines", (Db db) => db.Lines.Any() ? Results.NoContent() : Results.StatusCode(410));\napp.Run();'
        self.write("Api/Program.cs", PROGRAM.replace("CONDITION", "false").replace("app.Run();", listing))

        def skip():
            return next(test["arrange"] for test in self.lens_json("scaffold", status=0)["tests"] if test["status"] == "410")

        self.assertIsNone(skip())
        self.write("Api/Seeder.cs", "static class Seeder { public static void Fill(Db db) => db.Lines.Add(new Line()); }")
        self.assertIn("make the handler's search find nothing", skip())

    def test_forms_that_no_one_value_was_found_for_skip(self):
        condition = '!payment.Reference.StartsWith("RF") || !payment.Reference.EndsWith("-X")'
        self.assertEqual(self.skips(condition)["204"], "get the request past the condition at Program.cs:10")

    def test_what_holds_only_for_a_caller_skips_nothing_where_nobody_signs_in(self):
        self.write("Api/Api.csproj", PROJECT)
        self.write("Api/Program.cs", GUEST)
        tests = self.lens_json("scaffold", status=0)["tests"]
        self.assertEqual([test["arrange"] for test in tests if test["status"] == "204"], [None])

    def test_a_validators_own_rule_that_cannot_be_read_skips_the_success(self):
        self.write("Api/Api.csproj", PROJECT)
        for rule, left in (
            ("RuleFor(p => p.Due).Must(due => Holidays.IsWorkday(due))", "send a 'due' that the rule at Rules.cs:7 takes"),
            ("RuleFor(p => p.Due).Must(due => due > DateTime.Now && due < DateTime.Now.AddHours(3))", "give 'due' a date that meets all that is asked of it"),
            ("RuleFor(p => p).Must(p => p.Count * p.Price > 50)", "send a request that the rule at Rules.cs:7 takes"),
            ("RuleFor(p => p.PartnerId).Must(id => ObjectId.IsValid(id))", "send a 'partnerId' that the rule at Rules.cs:7 takes"),
            ("RuleFor(p => p.Due).Must(due => Holidays.IsWorkday(due)).When(p => p.Count > 5)", None),
            ("RuleFor(p => p.Password).Must(text => Strength.IsEnough(text))", None),
            ("RuleFor(p => p.Reference).MustAsync((text, token) => Store.IsFree(text))", None),
        ):
            with self.subTest(rule):
                self.write("Api/Rules.cs", RULES.replace("RULE", rule))
                skips = self.skips("!new Rules().Validate(payment).IsValid", "string Reference, string PartnerId")
                self.assertEqual(skips["204"], left)
