// /a/{id}/{n}: /id!:uuid /n!:integer ?page!:integer ?sort:string? ^X-Key!:string {name: string}
// /b: ?Size:integer{"default":1}
// /c: ?page:integer ?word!:string {name!: string}
var builder = WebApplication.CreateBuilder(args);
builder.Services.AddSingleton<Store>();
var app = builder.Build();
app.MapControllers();
app.MapPost("/a/{id}/{n:int}", (Guid id, Store store, Tea tea, ILogger log, int page,
    string? sort, [FromHeader(Name = "X-Key")] string key) => 1);
app.MapGet("/b", ([AsParameters] Paging paging, CancellationToken token) => 1);
app.Run();

class Store;
record Tea(string Name);
record Paging(Store Store, int Size = 1);
[ApiController] public class C : ControllerBase
{
    [HttpPut("c")] public int M(Tea tea, int page, string word, [FromServices] Store s) => 1;
}
