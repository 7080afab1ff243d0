using Microsoft.AspNetCore.Hosting;
using Microsoft.AspNetCore.Mvc.Testing;

public class ParcelsFactory : WebApplicationFactory<Program>
{
    protected override void ConfigureWebHost(IWebHostBuilder host)
    {
        host.UseSetting("Depot:Url", "http://localhost:9");
    }
}
