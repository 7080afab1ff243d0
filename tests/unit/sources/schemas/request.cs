// /a: {count: integer{"minimum":1,"maximum":9}, code!: string{"maxLength":5,"minLength":2}, mail: email?}
var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.MapControllers();
app.Run();

record Ask([Range(1, 9)] int Count, [StringLength(5, MinimumLength = 2)] string Code, [EmailAddress] string? Mail)
{
    public int Twice => 2;
}

[ApiController] public class C : ControllerBase { [HttpPost("a")] public void M(Ask ask) { } }
