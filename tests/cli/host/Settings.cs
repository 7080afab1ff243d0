public class Reading(IConfiguration settings)
{
    private const string Section = "Mail";

    public void Read(IServiceCollection services)
    {
        _ = settings["Thrown"] ?? throw new InvalidOperationException(); // needs Thrown
        _ = settings["Forgiven"]!; // needs Forgiven
        _ = new Uri(settings.GetSection(Section)["Server"]); // needs Mail:Server
        _ = settings.GetConnectionString("Main"); // needs ConnectionStrings:Main
        _ = settings["Blank:Key"]; // needs Blank:Key
        services.AddThing(_ => Environment.GetEnvironmentVariable("SIGNING_SECRET")); // needs SIGNING_SECRET
        var guarded = settings.GetValue<string>("Guarded"); // needs Guarded
        if (string.IsNullOrEmpty(guarded))
        {
            throw new InvalidOperationException();
        }

        services.Configure<TokenOptions>(settings.GetSection("Tokens")); // needs Tokens:Secret
        services.AddThing(settings.GetSection("Origins").Get<string[]>()); // needs Origins:0
        services.AddThing(settings.GetSection("Site").Get<Site>().Hosts); // needs Site:Hosts:0
        _ = settings["Listed"].Split(','); // needs Listed
        _ = Demand("Helped"); // needs Helped
        _ = int.Parse(settings["Attempts"]); // defaults Attempts to 60
        _ = bool.Parse(settings["Jwt:Strict"]); // defaults Jwt:Strict to false
        _ = settings.GetValue<int>("Session:Minutes"); // defaults Session:Minutes to 60

        _ = settings.GetValue<bool>("Jwt:ValidateIssuer");
        _ = settings["Maybe"]?.Split(',');
        if (settings["Tested"] != null)
        {
            _ = settings["Tested"].Trim();
        }

        _ = settings.GetSection("Spares").Get<string[]>() ?? [];
        _ = settings["Given:Key"]!;
        _ = settings["Defaulted:Key"] ?? "ours";
        _ = settings["Feature:Mode"];
        _ = settings["KeyVault:Name"];
        var cache = settings.GetConnectionString("Cache");
        if (cache is not null)
        {
            services.AddThing(cache);
        }
    }

    private string Demand(string key) => settings[key] ?? throw new InvalidOperationException();
}

public class TokenOptions
{
    public string Secret { get; set; } = "";
    public string Issuer { get; set; } = "us";
    public int ExpiryDays { get; set; } // defaults Tokens:ExpiryDays to 60
    public int Skew { get; set; }
    public Signing Signing { get; set; }
}

public class Signing
{
    public string Key { get; set; } // needs Tokens:Signing:Key
}

public class Site
{
    public List<string> Hosts { get; set; }
}
