using Microsoft.AspNetCore.Authorization;
using Microsoft.AspNetCore.Mvc;

namespace Widgets;

[ApiController]
[Route("widgets")]
public sealed class WidgetsController(Shelf shelf, PriceClient prices) : ControllerBase
{
    [HttpGet("/motto")]
    public IActionResult Motto() => Content("Widgets for all", "text/plain");

    [Authorize]
    [HttpGet("/audit")]
    public IActionResult Audit() => Ok(new Summary(0));

    [HttpGet]
    public IActionResult List() => Ok(shelf.All());

    [HttpGet("summary")]
    public IActionResult Summarize() => Ok(new Summary(shelf.All().Count));

    [HttpGet("{id:int}")]
    public IActionResult Get(int id) =>
        shelf.Find(id) is { } widget ? Ok(widget) : Problem(title: "No such widget", statusCode: 404);

    [HttpGet("{id:int}/price")]
    public async Task<IActionResult> GetPrice(int id) => Ok(await prices.GetAsync(id));

    [HttpDelete("{id:int}")]
    public IActionResult Delete(int id) => shelf.Remove(id) ? NoContent() : NotFound();

    [HttpPost]
    public IActionResult Create(NewWidget request)
    {
        var widget = shelf.Add(request);
        return Created($"/widgets/{widget.Id}", widget);
    }
}
