using ClaimsDesk.Data;
using ClaimsDesk.Security;
using ClaimsDesk.Services;
using Microsoft.EntityFrameworkCore;
using Newtonsoft.Json;
using Newtonsoft.Json.Converters;
using Newtonsoft.Json.Serialization;

namespace ClaimsDesk
{
    public class Startup
    {
        public Startup(IConfiguration configuration)
        {
            Configuration = configuration;
        }

        public IConfiguration Configuration { get; }

        public void ConfigureServices(IServiceCollection services)
        {
            services.Configure<SecuritySettings>(Configuration.GetSection("Security"));
            services.AddDbContext<ClaimsContext>(o => o.UseSqlServer(Configuration.GetConnectionString("ClaimsDb")));
            services.AddScoped<IClaimService, ClaimService>();
            services.AddControllers().AddNewtonsoftJson(o =>
            {
                o.SerializerSettings.ContractResolver = new DefaultContractResolver { NamingStrategy = new SnakeCaseNamingStrategy() };
                o.SerializerSettings.NullValueHandling = NullValueHandling.Ignore;
                o.SerializerSettings.Converters.Add(new StringEnumConverter());
            });
        }

        public void Configure(IApplicationBuilder app, ClaimsContext context)
        {
            context.Database.EnsureCreated();

            app.UseRouting();
            app.UseMiddleware<BrokerTokenMiddleware>();
            app.UseEndpoints(endpoints => endpoints.MapControllers());
        }
    }
}
