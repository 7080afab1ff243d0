using System.ComponentModel.DataAnnotations;
using Budgets.Api.Data;

namespace Budgets.Api.Endpoints;

public record RegisterRequest(
    [Required, EmailAddress] string Email,
    [Required, MinLength(8)] string Password,
    [Required, MaxLength(60)] string DisplayName);

public record LoginRequest([Required] string Email, [Required] string Password);

public record UserResponse(string Id, string Email, string DisplayName);

public record BudgetRequest(
    [Required, MaxLength(80)] string Name,
    [Required, RegularExpression("^[A-Z]{3}$")] string Currency,
    [Range(100, 1_000_000)] decimal Limit);

public record BudgetResponse(int Id, string Name, string Currency, decimal Limit, decimal Spent, bool IsClosed)
{
    public static BudgetResponse From(Budget budget) =>
        new(budget.Id, budget.Name, budget.Currency, budget.Limit, budget.Expenses.Sum(e => e.Amount), budget.IsClosed);
}

public record ExpenseRequest(
    [Required, MaxLength(200)] string Description,
    [Range(0.01, 100_000)] decimal Amount,
    DateOnly SpentOn);

public record ExpenseResponse(int Id, string Description, decimal Amount, DateOnly SpentOn);
