using Clinic.Api.Domain;
using Microsoft.EntityFrameworkCore;

namespace Clinic.Api.Infrastructure;

public class MissedAppointmentsWorker(IServiceScopeFactory scopes, TimeProvider clock) : BackgroundService
{
    protected override async Task ExecuteAsync(CancellationToken stoppingToken)
    {
        using var timer = new PeriodicTimer(TimeSpan.FromMinutes(5), clock);
        do
        {
            using var scope = scopes.CreateScope();
            var db = scope.ServiceProvider.GetRequiredService<IClinicDbContext>();
            var cutoff = clock.GetUtcNow().AddMinutes(-30);
            var overdue = await db.Appointments
                .Where(a => a.Status == AppointmentStatus.Booked && a.StartsAt < cutoff)
                .ToListAsync(stoppingToken);
            overdue.ForEach(a => a.MarkMissed());
            await db.SaveChangesAsync(stoppingToken);
        }
        while (await timer.WaitForNextTickAsync(stoppingToken));
    }
}
