// file: Lib/A.cs
[ApiController]
public class Plain {
    [HttpGet("a")] public int M() => 1;
}

// file: Host/Program.cs
var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.MapControllers();
app.MapRazorPages();

// file: Tests/Program.cs
var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.MapControllers();
