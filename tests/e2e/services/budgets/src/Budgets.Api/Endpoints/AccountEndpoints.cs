using System.Security.Claims;
using Budgets.Api.Data;
using Microsoft.AspNetCore.Identity;
using Microsoft.EntityFrameworkCore;

namespace Budgets.Api.Endpoints;

public static class AccountEndpoints
{
    public static void MapAccountEndpoints(this IEndpointRouteBuilder app)
    {
        var account = app.MapGroup("/api/account");

        account.MapPost("/register", async (RegisterRequest request, UserManager<AppUser> users) =>
        {
            if (await users.FindByEmailAsync(request.Email) is not null)
            {
                return Results.Problem("That email address is already registered.", statusCode: StatusCodes.Status409Conflict);
            }

            var user = new AppUser { UserName = request.Email, Email = request.Email, DisplayName = request.DisplayName };
            var result = await users.CreateAsync(user, request.Password);
            return result.Succeeded
                ? Results.Created("/api/account/me", new UserResponse(user.Id, request.Email, user.DisplayName))
                : Results.ValidationProblem(result.Errors.ToDictionary(e => e.Code, e => new[] { e.Description }));
        });

        account.MapPost("/login", async (LoginRequest request, SignInManager<AppUser> signIn) =>
        {
            var user = await signIn.UserManager.FindByEmailAsync(request.Email);
            if (user is null || !await signIn.UserManager.CheckPasswordAsync(user, request.Password))
            {
                return Results.Unauthorized();
            }

            var principal = await signIn.CreateUserPrincipalAsync(user);
            return Results.SignIn(principal, authenticationScheme: IdentityConstants.BearerScheme);
        });

        account.MapGet("/me", async (ClaimsPrincipal principal, UserManager<AppUser> users) =>
            await users.GetUserAsync(principal) is { } user
                ? Results.Ok(new UserResponse(user.Id, user.Email!, user.DisplayName))
                : Results.Unauthorized())
            .RequireAuthorization();

        app.MapGet("/api/admin/users", (AppDbContext db) =>
            db.Users.OrderBy(u => u.Email).Select(u => new UserResponse(u.Id, u.Email!, u.DisplayName)).ToListAsync())
            .RequireAuthorization(policy => policy.RequireRole(Roles.Admin));
    }
}
