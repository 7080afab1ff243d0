using System.Reflection;
using System.Runtime.Loader;
using ContractLens.Probe;

/// <summary>
/// Takes over the test program before its Main, and runs the passes that contract-lens asks for. They share one
/// process, so that the service is compiled to machine code only once.
/// </summary>
internal static class StartupHook
{
    public static void Initialize()
    {
        Environment.SetEnvironmentVariable("DOTNET_STARTUP_HOOKS", null);
        Guard();
        var settings = RunSettings.Load();
        ResponseTap.Install();
        SnapshotGuard.Install();
        AppDomain.CurrentDomain.FirstChanceException += (_, thrown) => Pass.Current.Witness(thrown.Exception);

        var driver = new Driver(Assembly.GetEntryAssembly()!, settings);
        while (Channel.NextOrder() is { } order)
        {
            Pass.Current = new Pass(order);
            driver.Run(order["tests"]?.AsArray().Select(id => (string)id!).ToHashSet());
            Rollback.EndPass();
            Channel.Send("done", new());

            // Hosts leave their file watchers behind. Pass after pass, those would use up the few that Linux allows.
            Environment.SetEnvironmentVariable("DOTNET_USE_POLLING_FILE_WATCHER", "1");
        }

        Environment.Exit(0);
    }

    private static void Guard()
    {
        // A start-up hook's references are not looked for beside it.
        var harmony = Path.Combine(Path.GetDirectoryName(typeof(StartupHook).Assembly.Location)!, "0Harmony.dll");
        AssemblyLoadContext.Default.Resolving += (_, name) => name.Name == "0Harmony" ? Assembly.LoadFile(harmony) : null;
        try
        {
            Repository.Lock();
            FileGuard.Install();
            OutboundWatch.Install();
        }
        catch (Exception error)
        {
            Console.Error.WriteLine($"The probe cannot guard this process: {error.GetBaseException()}");
            Environment.Exit(1);
        }
    }
}
