using Microsoft.AspNetCore.Authentication;
using Microsoft.AspNetCore.Authentication.Google;
using Microsoft.AspNetCore.Authorization;
using Microsoft.AspNetCore.Mvc;
using Microsoft.EntityFrameworkCore;
using Microsoft.Identity.Web;
using Microsoft.Identity.Web.Resource;
using StackExchange.Redis;

namespace Permits;

[ApiController, Authorize, Route("permits")]
public class PermitsController(PermitsDb db, Clerk clerk, ConnectionMultiplexer redis) : ControllerBase
{
    [HttpGet, RequiredScope("Permits.Read")]
    public async Task<List<Permit>> List() => await db.Permits.ToListAsync();

    [HttpGet("{id}")]
    public async Task<ActionResult<Permit>> Get(int id)
    {
        if (await redis.GetDatabase().StringGetAsync($"permit:{id}") is { HasValue: true } plate)
        {
            return new Permit { Id = id, Plate = plate };
        }

        return await db.Permits.FindAsync(id) is { } permit ? permit : NotFound();
    }

    [HttpPost]
    public async Task<ActionResult<Permit>> Issue(NewPermit request)
    {
        var permit = new Permit { Plate = request.Plate, Holder = Guid.Parse(User.GetObjectId()).ToString() };
        db.Permits.Add(permit);
        await db.SaveChangesAsync();
        await clerk.AnnounceAsync(permit);
        return CreatedAtAction(nameof(Get), new { permit.Id }, permit);
    }

    [HttpGet("office"), Authorize(AuthenticationSchemes = "Negotiate")]
    public string[] Town() => [Office.Town, User.Identity.Name];
}

[ApiController, Route("sign-in")]
public class SignInController : ControllerBase
{
    [HttpGet("google")]
    public IActionResult Google() => Challenge(new AuthenticationProperties { RedirectUri = "/" }, GoogleDefaults.AuthenticationScheme);

    [HttpGet("town")]
    public async Task Town() => await HttpContext.ChallengeAsync("Town");
}
