using System.Xml.Linq;

namespace ContractLens.Probe;

/// <summary>What the project tells <c>dotnet test</c>, which the probe stands in for.</summary>
/// <param name="Root">Its .runsettings file.</param>
/// <param name="Filter">Which tests to run, in VSTest's syntax.</param>
/// <param name="PlatformFilters">The same as options of Microsoft.Testing.Platform, each with one value.</param>
internal sealed record RunSettings(XElement Root, string? Filter, List<(string Option, string Value)> PlatformFilters)
{
    /// <summary>Also sets the environment variables that the file names.</summary>
    public static RunSettings Load()
    {
        var root = Variable("CONTRACT_LENS_RUN_SETTINGS") is { } path ? XElement.Load(path) : new XElement("RunSettings");
        var configuration = root.Elements("RunConfiguration");
        foreach (var variable in configuration.Elements("EnvironmentVariables").Elements())
        {
            Environment.SetEnvironmentVariable(variable.Name.LocalName, variable.Value);
        }

        var filters = configuration.Elements("TestCaseFilter").Select(filter => filter.Value)
            .Append(Variable("CONTRACT_LENS_FILTER")).Where(filter => !string.IsNullOrWhiteSpace(filter)).ToList();
        var platformFilters = ReadPlatformFilters();
        filters.AddRange(platformFilters.Where(filter => filter.Option == "--filter").Select(filter => filter.Value));
        platformFilters.RemoveAll(filter => filter.Option == "--filter");
        return new(root, filters.Count == 0 ? null : $"({string.Join(")&(", filters)})", platformFilters);
    }

    private static List<(string Option, string Value)> ReadPlatformFilters()
    {
        var filters = new List<(string, string)>();
        var option = "";
        var words = (Variable("CONTRACT_LENS_PLATFORM_ARGUMENTS") ?? "").Split('"')
            .SelectMany((piece, index) => index % 2 == 1 ? new[] { piece } : piece.Split(' ', StringSplitOptions.RemoveEmptyEntries));
        foreach (var word in words)
        {
            if (word.StartsWith("--", StringComparison.Ordinal))
            {
                option = word;
            }
            else if (option.Contains("filter"))
            {
                filters.Add((option, word));
            }
        }

        return filters;
    }

    private static string? Variable(string name) =>
        Environment.GetEnvironmentVariable(name) is { Length: > 0 } value ? value : null;
}
