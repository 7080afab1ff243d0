using System.ComponentModel.DataAnnotations;
using System.Runtime.Serialization;
using Asp.Versioning;
using Microsoft.AspNetCore.Authorization;
using Microsoft.AspNetCore.JsonPatch;
using Microsoft.AspNetCore.Mvc;
using Newtonsoft.Json;
using Newtonsoft.Json.Converters;
using Newtonsoft.Json.Serialization;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddAuthentication().AddJwtBearer();
builder.Services.AddApiVersioning(options => options.ApiVersionReader = ApiVersionReader.Combine(new UrlSegmentApiVersionReader(), new HeaderApiVersionReader("X-Version")));
builder.Services.AddControllers().AddNewtonsoftJson(options =>
{
    options.SerializerSettings.ContractResolver = new HouseResolver();
    options.SerializerSettings.Converters.Add(new StringEnumConverter());
});
var app = builder.Build();
app.MapControllers();
app.Run();

[ApiController, ApiVersion("2.0"), Authorize, Route("users")]
public class UsersController : ControllerBase
{
    [HttpGet] public User Get() => new();
    [HttpPost] public void Post(SignUp signUp) { }
    [HttpPatch] public void Patch(JsonPatchDocument<User> patch) { }
    [HttpPost("photo")] public void Upload(IFormFile file, [FromForm] string? caption) { }
}

public class User
{
    [System.Text.Json.Serialization.JsonPropertyName("unheeded")] public string FullName { get; set; } = "";
    [JsonProperty("nick")] public string? NickName { get; set; }
    [JsonIgnore] public string? Secret { get; set; }
    public Rank Rank { get; set; }
    public int Visits;
    [JsonProperty(NullValueHandling = NullValueHandling.Ignore)] public string? Remark { get; set; }
}

public enum Rank { NewHere, [EnumMember(Value = "old-hand")] OldHand }

public record SignUp([RegularExpression("a|b")] string Code, [Compare(nameof(Code))] string Again, [Adult] int Age,
    [EnumDataType(typeof(Rank))] string Rank, [Range(typeof(bool), "true", "true")] bool Agrees);

public class AdultAttribute : ValidationAttribute;

public class HouseResolver : DefaultContractResolver
{
    public HouseResolver() => NamingStrategy = new SnakeCaseNamingStrategy();
}
