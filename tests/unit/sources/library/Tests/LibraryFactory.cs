public class LibraryFactory : WebApplicationFactory<Program>
{
    protected override void ConfigureWebHost(IWebHostBuilder host) => host.UseSetting("Other", "http://localhost:9");
}
