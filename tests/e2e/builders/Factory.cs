using Microsoft.AspNetCore.Mvc.Testing;
using Microsoft.Extensions.Hosting;

namespace Quay.Tests;

public class QuayFactory : WebApplicationFactory<Program>
{
    protected override IHostBuilder CreateHostBuilder() => Program.CreateHostBuilder([]).UseEnvironment("Testing");
}
