using FastEndpoints;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddFastEndpoints();
var app = builder.Build();
app.UseFastEndpoints();
app.Run();

public class Asking : EndpointWithoutRequest<int>
{
    public override void Configure() { Get("/shelves/{n}"); AllowAnonymous(); }

    public override Task HandleAsync(CancellationToken ct) =>
        Send.OkAsync(Route<int>("n") + Query<int>("row") + Query<int>("skip", isRequired: false), ct);
}

public class Criteria { public string Author { get; set; } = ""; }

public class Search { [FromQuery] public Criteria Criteria { get; set; } = new(); }

public class SearchRules : Validator<Search>
{
    public SearchRules() => RuleFor(x => x.Criteria.Author).NotEmpty();
}

public class Searching : Endpoint<Search, int>
{
    public override void Configure() { Get("/books"); AllowAnonymous(); }

    public override Task HandleAsync(Search search, CancellationToken ct) => Send.OkAsync(1, ct);
}
