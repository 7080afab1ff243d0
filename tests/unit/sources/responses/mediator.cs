using Answer = Microsoft.AspNetCore.Http.IResult;
using Give = Microsoft.AspNetCore.Http.Results;

var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
// /send: 202 none
app.MapGet("/send", (ISender s, Ask ask) => s.Send(ask));

// /invoke: 200 json, 404 none
app.MapGet("/invoke", async (IMessageBus b) => await b.InvokeAsync<IResult>(new Tell()));

// /send-async: 200 json, 404 none
app.MapGet("/send-async", async Task<IResult> (IMessageBus b) => await b.SendAsync(new Tell()));

// /two-handlers:
app.MapGet("/two-handlers", (ISender s) => s.Send(new Twice()));

// /value: 200 json
app.MapGet("/value", (ISender s) => s.Send(new Count()));
app.Run();

record Ask : IRequest<IResult>;
record Tell;
record Twice : IRequest<IResult>;
record Count : IRequest<int>;
class H
{
    public async Task<IResult> Handle(Ask ask, CancellationToken c) => Results.Accepted();
    public Answer HandleAsync(Tell tell) => Coin ? Give.Ok(1) : Give.NotFound();
    public IResult Handle(Twice a) => Results.Ok();
    public int Handle(Count count) => 1;
}

class I { public IResult Handle(Twice a) => Results.NoContent(); }
