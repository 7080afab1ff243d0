using System.Text.Json;
using System.Text.Json.Serialization;
using Microsoft.AspNetCore.Mvc;
using Microsoft.AspNetCore.Mvc.Routing;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddControllers().AddJsonOptions(options => options.JsonSerializerOptions.Converters.Add(new MaybeFactory()));
builder.Services.AddSingleton<List<Token>>();
var app = builder.Build();
app.MapControllers();
app.MapPost("/counts", (List<int> counts, List<Token> issued) => counts.Count);
app.Run();

public record Token(string Value);

public record Maybe<T>(T Value, bool Has);

public record Session(Token Token, Maybe<int> Age, Labels Labels, Trail Trail);

public class Labels : IDictionary<string, int> { public int Count => 0; }

public class Trail : IReadOnlyList<Token> { public int Count => 0; }

public class MaybeFactory : JsonConverterFactory
{
    public override bool CanConvert(Type type) => type.IsGenericType && type.GetGenericTypeDefinition() == typeof(Maybe<>);
}

public class ByIdAttribute : Attribute, IRouteTemplateProvider { public string Template => "{id:int}"; }

public abstract class Rest<T> : ControllerBase { [ById] public abstract T Find(int id, [FromHeader(Name = "If-Match")] string? tag); }

[ApiController, Route("sessions")]
public class SessionsController : Rest<Session> { public override Session Find(int id, string? tag) => null!; }
