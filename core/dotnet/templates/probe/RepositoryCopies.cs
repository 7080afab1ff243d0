using HarmonyLib;

namespace ContractLens.Probe;

/// <summary>Gives the tests and the service a copy of whatever they change in the repository. Each process starts without any.</summary>
internal sealed partial class FileGuard
{
    private static FileGuard? _installed;

    public static void Install()
    {
        Patch();
        var folder = Directory.CreateDirectory(Path.Combine(Repository.Scratch, Path.GetRandomFileName()));
        _installed = new FileGuard(folder.FullName);
        Patches.OnLoad("SQLitePCLRaw.core", "SQLitePCL.raw", type => GuardDatabases(type, "^sqlite3_open(_v2)?$"));
        Patches.OnLoad("System.Data.SQLite", "System.Data.SQLite.SQLite3", type => GuardDatabases(type, "^Open$"));
        AppDomain.CurrentDomain.ProcessExit += (_, _) => Rollback.EndPass();
    }

    /// <summary>Does the probe's own work, on paths that mean what they say.</summary>
    public static void Aside(Action work)
    {
        var wasBusy = _isBusy;
        _isBusy = true;
        try
        {
            work();
        }
        finally
        {
            _isBusy = wasBusy;
        }
    }

    private static FileGuard? Current() => _onTrial ?? _installed;

    // A scaffolded suite's own guard chooses first.
    private static HarmonyMethod Hook(string name) => new(typeof(FileGuard).GetMethod(name, Any)) { priority = Priority.Last };

    private static void GuardDatabases(Type driver, string opens) =>
        Methods(driver, opens).ToList().ForEach(method => Patches.Before(method, Hook(nameof(Connecting))));

    // A database cannot be put back beneath its connections.
    private static void Saving(string? path)
    {
        if (!_isBusy && !string.IsNullOrWhiteSpace(path) && !path.Contains('\0') && !Database.IsMatch(path))
        {
            Aside(() => Rollback.Note(Path.GetFullPath(path)));
        }
    }

    private static bool Hides(string _) => false;

    private string DatabaseFor(string path)
    {
        if (!File.Exists(CopyOf(path)) && Shows(path))
        {
            Changed(path + "-wal");
        }

        return Changed(path);
    }

    private bool Covers(string path) => this == _onTrial || Repository.IsLocked(path);
}
