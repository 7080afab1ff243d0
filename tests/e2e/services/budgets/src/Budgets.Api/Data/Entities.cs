using Microsoft.AspNetCore.Identity;

namespace Budgets.Api.Data;

public class AppUser : IdentityUser
{
    public string DisplayName { get; set; } = "";
}

public class Budget
{
    public int Id { get; set; }
    public required string OwnerId { get; set; }
    public AppUser Owner { get; set; } = null!;
    public required string Name { get; set; }
    public required string Currency { get; set; }
    public decimal Limit { get; set; }
    public bool IsClosed { get; set; }
    public List<Expense> Expenses { get; set; } = [];
}

public class Expense
{
    public int Id { get; set; }
    public int BudgetId { get; set; }
    public Budget Budget { get; set; } = null!;
    public required string Description { get; set; }
    public decimal Amount { get; set; }
    public DateOnly SpentOn { get; set; }
}
