using Microsoft.AspNetCore.Authorization;
using Microsoft.AspNetCore.Mvc;

[ApiController, Route("crates")]
public class CratesController : ControllerBase
{
    private static readonly Crate Sample = new(1, "Tea", Size.Small, new Shelf("A", 2));

    [HttpGet("{id}")]
    [ProducesResponseType<Crate>(200), ProducesResponseType(404)]
    public IActionResult Get(int id)
    {
        if (id != 1) return NotFound();
        return Ok(Sample);
    }

    [HttpPost]
    public IActionResult Add(NewCrate crate) => Created("/crates/1", Sample);

    [HttpDelete("{id}"), Authorize(Roles = "Clerk,Admin")]
    public IActionResult Remove(int id) => NoContent();
}
