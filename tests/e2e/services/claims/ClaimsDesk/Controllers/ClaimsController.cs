using ClaimsDesk.Data;
using ClaimsDesk.Models;
using ClaimsDesk.Security;
using ClaimsDesk.Services;
using Microsoft.AspNetCore.Mvc;

namespace ClaimsDesk.Controllers
{
    [ApiController]
    [BrokerOnly]
    [Route("claims")]
    public class ClaimsController : ControllerBase
    {
        private readonly IClaimService _claims;

        public ClaimsController(IClaimService claims)
        {
            _claims = claims;
        }

        private Broker CurrentBroker => (Broker)HttpContext.Items["Broker"]!;

        [HttpGet]
        public async Task<IActionResult> GetAll() => Ok(await _claims.GetAll(CurrentBroker.Id));

        [HttpGet("{id:int}")]
        public async Task<ActionResult<InsuranceClaim>> GetById(int id)
        {
            var claim = await _claims.GetById(CurrentBroker.Id, id);
            if (claim == null)
                return NotFound();

            return claim;
        }

        [HttpPost]
        public async Task<IActionResult> Create([FromBody] CreateClaimModel model)
        {
            if (await _claims.ReferenceExists(model.Reference))
                return Conflict(new { message = $"Claim {model.Reference} has already been filed." });

            var claim = await _claims.Create(CurrentBroker.Id, model);
            return CreatedAtAction(nameof(GetById), new { id = claim.Id }, claim);
        }

        [HttpPost("{id:int}/submit")]
        public async Task<IActionResult> Submit(int id)
        {
            var claim = await _claims.GetById(CurrentBroker.Id, id);
            if (claim == null)
                return NotFound();
            if (claim.State != ClaimState.Draft)
                return Conflict(new { message = "The claim has already been submitted." });

            await _claims.Submit(claim);
            return NoContent();
        }

        [HttpPost("{id:int}/attachments")]
        public async Task<IActionResult> Upload(int id, IFormFile file)
        {
            if (file.Length == 0 || Path.GetExtension(file.FileName) != ".pdf")
                return BadRequest(new { message = "Attach a PDF file." });

            var claim = await _claims.GetById(CurrentBroker.Id, id);
            if (claim == null)
                return NotFound();

            var attachment = await _claims.Attach(claim, file);
            return CreatedAtAction(nameof(Download), new { id, attachmentId = attachment.Id }, attachment);
        }

        [HttpGet("{id:int}/attachments/{attachmentId:int}")]
        public async Task<IActionResult> Download(int id, int attachmentId)
        {
            var claim = await _claims.GetById(CurrentBroker.Id, id);
            var attachment = claim?.Attachments.FirstOrDefault(a => a.Id == attachmentId);
            if (attachment == null)
                return NotFound();

            return File(attachment.Content, "application/pdf", attachment.FileName);
        }
    }
}
