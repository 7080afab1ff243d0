using Clinic.Api.Domain;
using Microsoft.EntityFrameworkCore;

namespace Clinic.Api.Infrastructure;

public interface IClinicDbContext
{
    DbSet<Doctor> Doctors { get; }
    DbSet<Patient> Patients { get; }
    DbSet<Appointment> Appointments { get; }

    Task<int> SaveChangesAsync(CancellationToken cancellationToken);
}

public class ClinicDbContext(DbContextOptions<ClinicDbContext> options) : DbContext(options), IClinicDbContext
{
    public DbSet<Doctor> Doctors => Set<Doctor>();
    public DbSet<Patient> Patients => Set<Patient>();
    public DbSet<Appointment> Appointments => Set<Appointment>();

    protected override void OnModelCreating(ModelBuilder modelBuilder)
    {
        modelBuilder.HasDefaultSchema("clinic");
        modelBuilder.Entity<Doctor>(doctor =>
        {
            doctor.HasIndex(d => d.LicenceNumber).IsUnique();
            doctor.Property(d => d.FullName).HasColumnType("nvarchar(max)");
            doctor.Property(d => d.ConsultationFee).HasPrecision(8, 2);
        });
        modelBuilder.Entity<Patient>(patient =>
        {
            patient.HasIndex(p => p.Email).IsUnique();
            patient.Property<DateTime>("RegisteredAt").HasDefaultValueSql("SYSUTCDATETIME()");
        });
        modelBuilder.Entity<Appointment>(appointment =>
        {
            appointment.HasOne<Doctor>().WithMany().HasForeignKey(a => a.DoctorId);
            appointment.HasOne<Patient>().WithMany().HasForeignKey(a => a.PatientId);
            appointment.Property(a => a.Status).HasConversion<string>().HasMaxLength(20);
            appointment.Property<byte[]>("Version").IsRowVersion();
        });
    }
}
