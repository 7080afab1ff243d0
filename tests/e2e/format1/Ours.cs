using Microsoft.Extensions.Configuration;
using Microsoft.Extensions.DependencyInjection;
using Xunit;

namespace Widgets.ContractTests;

/// <summary>A test of the team's own.</summary>
[Collection("Contract")]
public sealed class Ours
{
    /// <summary>It depends on a line that the team added to the host.</summary>
    [TestStoreFact]
    public void OurEditRunsOnHarmlessSettings()
    {
        var services = ContractHost.Shared.Services;
        Assert.Equal("ours.invalid", services.GetRequiredService<Uri>().Host);
        Assert.Equal("Host=contract-tests.invalid", services.GetRequiredService<IConfiguration>().GetConnectionString("Shelf"));
    }
}
