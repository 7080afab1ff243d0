using Microsoft.EntityFrameworkCore;

namespace ClaimsDesk.Data
{
    public class ClaimsContext : DbContext
    {
        public ClaimsContext(DbContextOptions<ClaimsContext> options) : base(options)
        {
        }

        public DbSet<Broker> Brokers { get; set; }
        public DbSet<InsuranceClaim> Claims { get; set; }
        public DbSet<Attachment> Attachments { get; set; }
    }
}
