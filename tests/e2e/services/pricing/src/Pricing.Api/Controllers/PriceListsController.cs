using System.ComponentModel.DataAnnotations;
using Microsoft.AspNetCore.Authorization;
using Microsoft.AspNetCore.Mvc;
using Pricing.Api.Clients;
using Pricing.Api.Data;

namespace Pricing.Api.Controllers;

[ApiController]
[Route("v1/price-lists")]
public class PriceListsController(IPriceListRepository repository, IExchangeRatesApi rates) : ControllerBase
{
    [HttpGet]
    public Task<IEnumerable<PriceList>> List() => repository.ListAsync();

    [HttpPost]
    [Authorize("write")]
    public async Task<ActionResult<PriceList>> Create(NewPriceList request)
    {
        var list = await repository.TryAddAsync(request);
        if (list is null) return Problem($"Code {request.Code} is in use.", statusCode: StatusCodes.Status409Conflict);

        Response.Headers.ETag = ETagOf(list);
        return CreatedAtAction(nameof(Get), new { id = list.Id }, list);
    }

    [HttpGet("{id:guid}")]
    public async Task<ActionResult<PriceList>> Get(Guid id)
    {
        var list = await repository.FindAsync(id);
        if (list is null) return NotFound();

        Response.Headers.ETag = ETagOf(list);
        return Request.Headers.IfNoneMatch == ETagOf(list) ? StatusCode(StatusCodes.Status304NotModified) : list;
    }

    [HttpPut("{id:guid}")]
    [Authorize("write")]
    public async Task<ActionResult<PriceList>> Rename(Guid id, RenamePriceList request, [FromHeader(Name = "If-Match")] string? ifMatch)
    {
        if (ifMatch is null) return Problem("Send If-Match.", statusCode: StatusCodes.Status428PreconditionRequired);

        var list = await repository.FindAsync(id);
        if (list is null) return NotFound();

        var renamed = ifMatch == ETagOf(list) ? await repository.TryRenameAsync(id, list.Version, request.Name) : null;
        if (renamed is null) return Problem("The price list has changed.", statusCode: StatusCodes.Status412PreconditionFailed);

        Response.Headers.ETag = ETagOf(renamed);
        return renamed;
    }

    [HttpPost("{id:guid}/archive")]
    [Authorize("write")]
    public async Task<IActionResult> Archive(Guid id)
    {
        var list = await repository.FindAsync(id);
        if (list is null) return NotFound();
        if (list.Archived) return Problem("The price list is already archived.", statusCode: StatusCodes.Status409Conflict);

        await repository.ArchiveAsync(id);
        return NoContent();
    }

    [HttpGet("{id:guid}/prices")]
    public async Task<ActionResult<IEnumerable<Price>>> ListPrices(Guid id) =>
        await repository.FindAsync(id) is null ? NotFound() : Ok(await repository.ListPricesAsync(id));

    [HttpPost("{id:guid}/prices")]
    [Authorize("write")]
    public async Task<ActionResult<Price>> AddPrice(Guid id, NewPrice request)
    {
        var list = await repository.FindAsync(id);
        if (list is null) return NotFound();
        if (list.Archived) return Problem("The price list is archived.", statusCode: StatusCodes.Status422UnprocessableEntity);

        return await repository.TryAddPriceAsync(id, request)
            ? StatusCode(StatusCodes.Status201Created, new Price(request.Sku, request.Amount))
            : Problem($"{request.Sku} already has a price.", statusCode: StatusCodes.Status409Conflict);
    }

    [HttpGet("{id:guid}/prices/{sku}/quote")]
    public async Task<ActionResult<Quote>> GetQuote(
        Guid id, string sku, [FromQuery, RegularExpression("^[A-Z]{3}$")] string currency, CancellationToken cancellationToken)
    {
        var list = await repository.FindAsync(id);
        var price = (await repository.ListPricesAsync(id)).FirstOrDefault(p => p.Sku == sku);
        if (list is null || price is null) return NotFound();

        try
        {
            var rate = await rates.GetRateAsync(list.Currency, currency, cancellationToken);
            return new Quote(sku, Math.Round(price.Amount * rate.Rate, 2), currency, rate.AsOf);
        }
        catch (Exception e) when (e is Refit.ApiExceptionBase or HttpRequestException)
        {
            return Problem("Exchange rates are unavailable.", statusCode: StatusCodes.Status502BadGateway);
        }
    }

    private static string ETagOf(PriceList list) => $"\"{list.Version}\"";
}
