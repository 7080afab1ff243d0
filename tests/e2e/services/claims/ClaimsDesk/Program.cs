namespace ClaimsDesk
{
    public class Program
    {
        private static bool _isLicensed;

        public static void Main(string[] args)
        {
            _isLicensed = true;
            CreateHostBuilder(args).Build().Run();
        }

        public static IHostBuilder CreateHostBuilder(string[] args) => _isLicensed
            ? Host.CreateDefaultBuilder(args).ConfigureWebHostDefaults(web => web.UseStartup<Startup>())
            : throw new System.InvalidOperationException("Main has not run.");
    }
}
