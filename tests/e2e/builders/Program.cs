namespace Quay;

public class Program
{
    // Each runs when the builder is asked for, and leaves a trace where it is not confined.
    static Program() => File.WriteAllText("/developer/constructed.txt", "Changed");

    public static string? Archive { get; private set; }

    public static void Main(string[] args) => CreateHostBuilder(args).Build().Run();

    public static IHostBuilder CreateHostBuilder(string[] args)
    {
        File.WriteAllText("/developer/built.txt", "Changed");
        Archive = new ConfigurationBuilder().AddEnvironmentVariables().Build().GetConnectionString("Archive");
        try
        {
            new System.Net.Sockets.TcpClient("127.0.0.1", 55432).Dispose();
        }
        catch (Exception)
        {
            // The archive is optional.
        }

        return Host.CreateDefaultBuilder(args).ConfigureWebHostDefaults(web => web.UseStartup<Startup>());
    }
}

public class Startup
{
    public void ConfigureServices(IServiceCollection services) => services.AddRouting();

    public void Configure(IApplicationBuilder app) => app.UseRouting().UseEndpoints(routes =>
        routes.MapGet("/berths", () => Program.Archive!.Contains("127.0.0.1") ? throw new InvalidOperationException(Program.Archive) : new Berth(4)));
}

public record Berth(int Number);
