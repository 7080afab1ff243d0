using FastEndpoints;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddAuthentication().AddJwtBearer();
builder.Services.AddAuthorizationBuilder().AddPolicy("staff", policy => policy.RequireClaim("staff", "yes"));
builder.Services.AddFastEndpoints();

var app = builder.Build();
app.UseFastEndpoints(config => config.Security.PermissionsClaimType = "can");
app.Run();

public record Note(string Text);

public enum Rank { Clerk, Manager }

public abstract class NoteEndpoint : EndpointWithoutRequest<Note>
{
    public override Task HandleAsync(CancellationToken ct) => Send.OkAsync(new Note("note"), ct);
}

public class Open : NoteEndpoint
{
    public override void Configure()
    {
        Get("/open");
        AllowAnonymous();
    }
}

public class Ranked : NoteEndpoint
{
    public override void Configure()
    {
        Get("/ranked");
        Roles(Rank.Manager.ToString(), nameof(Rank.Clerk));
        Policies("staff");
    }
}

public class Permitted : NoteEndpoint
{
    public override void Configure()
    {
        Get("/permitted");
        PermissionsAll("read", "write");
        Claims("desk");
    }
}

public class Scoped : NoteEndpoint
{
    public override void Configure()
    {
        Get("/scoped");
        ScopesAll("a", "b");
    }
}

public class MineRequest
{
    [FromClaim("uid")]
    public long User { get; set; }

    [FromClaim]
    public Guid Branch { get; set; }
}

public class Mine : Endpoint<MineRequest, Note>
{
    public override void Configure() => Get("/mine");

    public override Task HandleAsync(MineRequest request, CancellationToken ct) => Send.OkAsync(new Note($"{request.User}"), ct);
}
