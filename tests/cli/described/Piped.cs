using FluentValidation;
using MediatR;
using Microsoft.AspNetCore.Mvc;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddControllers();
var app = builder.Build();
app.MapControllers();
app.Run();

[ApiController]
public class NotesController(ISender sender) : ControllerBase
{
    [HttpPut("notes/{id}")]
    public Task<int> Rename(Renaming message) => sender.Send(message);

    [HttpPost("notes")]
    public Task<int> Add(Addition message) => sender.Send(message);
}

public class Renaming : IRequest<int>
{
    [FromRoute]
    public int Id { get; set; }

    [FromBody]
    public Wording? Body { get; set; }
}

public record Wording(string? Text);

public record Addition(string? Text) : IRequest<int>;

public class WordingRules : AbstractValidator<Wording>
{
    public WordingRules() => RuleFor(wording => wording.Text).NotEmpty();
}

public class AdditionRules : AbstractValidator<Addition>
{
    public AdditionRules() => RuleFor(addition => addition.Text).NotEmpty();
}

public class Checking<T>(IValidator<T> rules) : IPipelineBehavior<T, int>;
