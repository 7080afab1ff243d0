public class ShelvesController : Desk
{
    [HttpGet]
    public IActionResult List(int rows) => Paging.IsTooLong(rows) ? BadRequest() : Ok(rows);
}
