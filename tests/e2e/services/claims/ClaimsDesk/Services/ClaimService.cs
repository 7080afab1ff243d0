using ClaimsDesk.Data;
using ClaimsDesk.Models;
using Microsoft.EntityFrameworkCore;

namespace ClaimsDesk.Services
{
    public interface IClaimService
    {
        Task<List<InsuranceClaim>> GetAll(int brokerId);
        Task<InsuranceClaim?> GetById(int brokerId, int id);
        Task<bool> ReferenceExists(string reference);
        Task<InsuranceClaim> Create(int brokerId, CreateClaimModel model);
        Task<Attachment> Attach(InsuranceClaim claim, IFormFile file);
        Task Submit(InsuranceClaim claim);
    }

    public class ClaimService : IClaimService
    {
        private readonly ClaimsContext _context;

        public ClaimService(ClaimsContext context)
        {
            _context = context;
        }

        public Task<List<InsuranceClaim>> GetAll(int brokerId) =>
            _context.Claims.Include(c => c.Attachments).Where(c => c.BrokerId == brokerId).ToListAsync();

        public Task<InsuranceClaim?> GetById(int brokerId, int id) =>
            _context.Claims.Include(c => c.Attachments).SingleOrDefaultAsync(c => c.BrokerId == brokerId && c.Id == id);

        public Task<bool> ReferenceExists(string reference) => _context.Claims.AnyAsync(c => c.Reference == reference);

        public async Task<InsuranceClaim> Create(int brokerId, CreateClaimModel model)
        {
            var claim = new InsuranceClaim { BrokerId = brokerId, Reference = model.Reference, Amount = model.ClaimedAmount, Notes = model.Notes };
            _context.Claims.Add(claim);
            await _context.SaveChangesAsync();
            return claim;
        }

        public async Task<Attachment> Attach(InsuranceClaim claim, IFormFile file)
        {
            using var content = new MemoryStream();
            await file.CopyToAsync(content);
            var attachment = new Attachment { FileName = Path.GetFileName(file.FileName), Content = content.ToArray() };
            claim.Attachments.Add(attachment);
            await _context.SaveChangesAsync();
            return attachment;
        }

        public Task Submit(InsuranceClaim claim)
        {
            claim.State = ClaimState.Submitted;
            return _context.SaveChangesAsync();
        }
    }
}
