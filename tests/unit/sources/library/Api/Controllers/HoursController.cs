using Old;

[ApiController]
public class HoursController : ControllerBase
{
    [HttpGet(Paths.Hours)]
    public Opening Today() => new(9, 17);

    [HttpGet("notice")]
    public Notice Latest() => new();

    [HttpGet("poster")]
    public Poster Wall() => new();

    [HttpDelete("notice")]
    [Audited]
    public IActionResult Remove() => this.Answer();
}
