using Microsoft.EntityFrameworkCore;

namespace Clinic.Api.Infrastructure;

public static class DependencyInjection
{
    public static IServiceCollection AddInfrastructure(this IServiceCollection services, IConfiguration configuration)
    {
        services.AddDbContext<ClinicDbContext>(options =>
            options.UseSqlServer(configuration.GetConnectionString("Clinic"), sql => sql.EnableRetryOnFailure()));
        services.AddScoped<IClinicDbContext>(provider => provider.GetRequiredService<ClinicDbContext>());
        services.AddSingleton(TimeProvider.System);
        services.AddHostedService<MissedAppointmentsWorker>();
        return services;
    }
}
