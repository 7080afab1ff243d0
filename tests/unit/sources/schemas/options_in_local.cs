var builder = WebApplication.CreateBuilder(args);
builder.Services.AddControllers().AddNewtonsoftJson(o =>
{
    var naming = new SnakeCaseNamingStrategy();
    o.SerializerSettings.ContractResolver = new DefaultContractResolver { NamingStrategy = naming };
    o.SerializerSettings.Converters.Add(new StringEnumConverter(naming));
});
var app = builder.Build();
app.MapControllers();
app.Run();

public class C : ControllerBase
{
    // /tea: {tea_kind!: string{"enum":["earl_grey"]}}
    [HttpGet("tea")] public Tea Get() => new();
}

public enum Kind { EarlGrey }
public record Tea(Kind TeaKind);
