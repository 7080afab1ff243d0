var builder = WebApplication.CreateBuilder(args);
builder.Services.AddAuthentication().AddJwtBearer();
var app = builder.Build();
app.MapGet("/a", () => 1).RequireAuthorization(p => p.AddRequirements(new Age(18)));
app.Run();

record Age(int Least) : IAuthorizationRequirement;
class Ages : AuthorizationHandler<Age>
{
    protected override async Task HandleRequirementAsync(AuthorizationHandlerContext c, Age age)
    {
        if (Years(c.User.FindFirstValue("born")) >= age.Least) c.Succeed(age);
    }
}
