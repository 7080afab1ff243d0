[ApiController]
[Route("[controller]")]
public abstract class Desk : ControllerBase
{
    protected IActionResult Done() => NoContent();
}
