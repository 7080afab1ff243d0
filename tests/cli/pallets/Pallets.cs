using Microsoft.AspNetCore.Http.HttpResults;
using Microsoft.AspNetCore.Mvc;

public record NewPallet(string? Code, string? Note);

public class Pallet
{
    public int Id { get; set; }
    public bool Shipped { get; set; }
}

public record Load(int Kilos);

public class Reply
{
    public object? Data { get; set; }

    public static Reply Of(object data) => new Reply { Data = data };
}

public enum Shipping { Done, Gone }

public class Yard
{
    public List<Pallet> Pallets { get; } = [];

    public Shipping Ship(int id)
    {
        var pallet = Pallets.First(p => p.Id == id);
        if (pallet.Shipped) return Shipping.Gone;
        return Shipping.Done;
    }
}

[ApiController, Route("pallets")]
public class PalletsController(Yard yard) : ControllerBase
{
    [HttpGet]
    public IActionResult List(int take = 10)
    {
        if (take > 50) return BadRequest();
        Response.Headers["X-Total"] = "0";
        string? sort = Request.Query["sort"];
        Response.Headers.ETag = "1";
        return Ok(yard.Pallets.Take(take));
    }

    [HttpPost]
    public IActionResult Add(NewPallet pallet)
    {
        if (string.IsNullOrEmpty(pallet.Code) || pallet.Code.Length > 12) return BadRequest();
        return NoContent();
    }

    [HttpPost("{id}/ship")]
    public IActionResult Ship(int id) => yard.Ship(id) == Shipping.Gone ? UnprocessableEntity() : NoContent();

    [HttpDelete("{id}")]
    public IActionResult Remove(int id)
    {
        var pallet = yard.Pallets.First(p => p.Id == id);
        if (pallet.Shipped) return BadRequest();
        return NoContent();
    }

    [HttpGet("count")]
    public IActionResult Count() => Ok(new Dictionary<string, int> { ["count"] = 1 });

    [HttpGet("load")]
    public Reply Weigh() => Reply.Of(new Load(1));

    [HttpPost("old")]
    public IActionResult Retired() => StatusCode(410);

    [HttpPut("{id}")]
    public IActionResult Renew(int id)
    {
        var (pallet, error) = Open(id);
        return pallet is null ? error! : NoContent();
    }

    private (Pallet?, IActionResult?) Open(int id)
    {
        if (id > 9) return (null, Conflict());
        return (new Pallet(), null);
    }

    [HttpGet("{id}")]
    public Results<Ok<int>, NotFound> Get(int id) => id == 0 ? TypedResults.NotFound() : TypedResults.Ok(id);
}
