using System.Security.Claims;
using Budgets.Api.Data;
using Microsoft.AspNetCore.Http.HttpResults;
using Microsoft.EntityFrameworkCore;

namespace Budgets.Api.Endpoints;

public static class BudgetEndpoints
{
    public static void MapBudgetEndpoints(this IEndpointRouteBuilder app)
    {
        var budgets = app.MapGroup("/api/budgets").RequireAuthorization();
        budgets.MapGet("/", List);
        budgets.MapPost("/", Create);
        budgets.MapGet("/{id:int}", Get);
        budgets.MapPost("/{id:int}/close", Close);
        budgets.MapGet("/{id:int}/expenses", ListExpenses);
        budgets.MapPost("/{id:int}/expenses", AddExpense);
        budgets.MapDelete("/{id:int}/expenses/{expenseId:int}", DeleteExpense);
    }

    private static async Task<Ok<List<BudgetResponse>>> List(ClaimsPrincipal user, AppDbContext db)
    {
        var budgets = await db.BudgetsOf(user).OrderBy(b => b.Name).ToListAsync();
        return TypedResults.Ok(budgets.Select(BudgetResponse.From).ToList());
    }

    private static async Task<Results<Created<BudgetResponse>, Conflict<string>>> Create(
        BudgetRequest request, ClaimsPrincipal user, AppDbContext db)
    {
        if (await db.BudgetsOf(user).AnyAsync(b => b.Name == request.Name))
        {
            return TypedResults.Conflict($"You already have a budget named '{request.Name}'.");
        }

        var budget = new Budget { OwnerId = user.Id(), Name = request.Name, Currency = request.Currency, Limit = request.Limit };
        db.Budgets.Add(budget);
        await db.SaveChangesAsync();
        return TypedResults.Created($"/api/budgets/{budget.Id}", BudgetResponse.From(budget));
    }

    private static async Task<Results<Ok<BudgetResponse>, NotFound>> Get(int id, ClaimsPrincipal user, AppDbContext db) =>
        await db.BudgetsOf(user).FirstOrDefaultAsync(b => b.Id == id) is { } budget
            ? TypedResults.Ok(BudgetResponse.From(budget))
            : TypedResults.NotFound();

    private static async Task<IResult> Close(int id, ClaimsPrincipal user, AppDbContext db)
    {
        var budget = await db.BudgetsOf(user).FirstOrDefaultAsync(b => b.Id == id);
        if (budget is null) return Results.NotFound();
        if (budget.IsClosed) return Results.Problem("The budget is already closed.", statusCode: 409);

        budget.IsClosed = true;
        await db.SaveChangesAsync();
        return Results.NoContent();
    }

    private static async Task<IResult> ListExpenses(int id, ClaimsPrincipal user, AppDbContext db)
    {
        var budget = await db.BudgetsOf(user).FirstOrDefaultAsync(b => b.Id == id);
        return budget is null
            ? Results.NotFound()
            : Results.Ok(budget.Expenses.Select(e => new ExpenseResponse(e.Id, e.Description, e.Amount, e.SpentOn)));
    }

    private static async Task<IResult> AddExpense(int id, ExpenseRequest request, ClaimsPrincipal user, AppDbContext db)
    {
        var budget = await db.BudgetsOf(user).FirstOrDefaultAsync(b => b.Id == id);
        if (budget is null) return Results.NotFound();
        if (budget.IsClosed) return Results.Problem("A closed budget takes no expenses.", statusCode: 422);

        var expense = new Expense { Description = request.Description, Amount = request.Amount, SpentOn = request.SpentOn };
        budget.Expenses.Add(expense);
        await db.SaveChangesAsync();
        return Results.Created(
            $"/api/budgets/{id}/expenses/{expense.Id}",
            new ExpenseResponse(expense.Id, expense.Description, expense.Amount, expense.SpentOn));
    }

    private static async Task<Results<NoContent, NotFound>> DeleteExpense(
        int id, int expenseId, ClaimsPrincipal user, AppDbContext db)
    {
        var ownerId = user.Id();
        var deleted = await db.Expenses
            .Where(e => e.Id == expenseId && e.BudgetId == id && e.Budget.OwnerId == ownerId)
            .ExecuteDeleteAsync();
        return deleted == 0 ? TypedResults.NotFound() : TypedResults.NoContent();
    }

    private static string Id(this ClaimsPrincipal user) => user.FindFirstValue(ClaimTypes.NameIdentifier)!;

    private static IQueryable<Budget> BudgetsOf(this AppDbContext db, ClaimsPrincipal user)
    {
        var ownerId = user.Id();
        return db.Budgets.Include(b => b.Expenses).Where(b => b.OwnerId == ownerId);
    }
}
