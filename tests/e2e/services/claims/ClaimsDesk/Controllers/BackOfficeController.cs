using System.Security.Cryptography;
using ClaimsDesk.Data;
using ClaimsDesk.Models;
using ClaimsDesk.Security;
using Microsoft.AspNetCore.Mvc;
using Microsoft.EntityFrameworkCore;

namespace ClaimsDesk.Controllers
{
    [ApiController]
    [BackOfficeKey]
    [Route("backoffice")]
    public class BackOfficeController : ControllerBase
    {
        private readonly ClaimsContext _context;

        public BackOfficeController(ClaimsContext context)
        {
            _context = context;
        }

        [HttpGet("brokers")]
        public async Task<IEnumerable<Broker>> GetBrokers() => await _context.Brokers.OrderBy(b => b.Name).ToListAsync();

        [HttpPost("brokers")]
        public async Task<IActionResult> CreateBroker([FromBody] CreateBrokerModel model)
        {
            if (await _context.Brokers.AnyAsync(b => b.Name == model.Name))
                return Conflict(new { message = "That broker already exists." });

            var broker = new Broker { Name = model.Name, Token = RandomNumberGenerator.GetHexString(40) };
            _context.Brokers.Add(broker);
            await _context.SaveChangesAsync();
            return StatusCode(201, new { broker.Id, broker.Name, AccessToken = broker.Token });
        }

        [HttpPost("claims/{id:int}/settle")]
        public async Task<IActionResult> Settle(int id)
        {
            var claim = await _context.Claims.FindAsync(id);
            if (claim == null)
                return NotFound();
            if (claim.State != ClaimState.Submitted)
                return UnprocessableEntity(new { message = "Only a submitted claim can be settled." });

            claim.State = ClaimState.Settled;
            await _context.SaveChangesAsync();
            return Ok(claim);
        }
    }
}
