using System.ComponentModel;
using System.Runtime.InteropServices;

namespace ContractLens.Probe;

/// <summary>
/// Has Linux refuse every change to the repository, for native code and for the programs that tests start, which
/// <see cref="FileGuard"/> does not see. Landlock can only allow, so it allows all that lies beside the way to the repository.
/// </summary>
internal static class Repository
{
    // From linux/landlock.h: the rights that change a file or a folder, but for making a socket or a pipe; then those that a file can have.
    private const long CreateRuleset = 444, AddRule = 445, RestrictSelf = 446, AskVersion = 1, PathBeneath = 1;
    private const ulong Changes = 0x79F2, FileChanges = 0x4002, Truncate = 0x4000;
    private const int NoNewPrivileges = 38, PathOnly = 0x200000;

    private static readonly string Root = Environment.GetEnvironmentVariable("CONTRACT_LENS_ROOT")!;
    private static readonly HashSet<string> Above = new(), Open = new();

    /// <summary>A folder that contract-lens deletes afterwards.</summary>
    public static string Scratch { get; } = Environment.GetEnvironmentVariable("CONTRACT_LENS_SCRATCH")!;

    /// <summary>It holds for this thread, and for the threads and programs that come of it.</summary>
    public static void Lock()
    {
        // The first named mutex makes a folder in /tmp, which may be above the repository.
        new Mutex(false, "contract-lens").Dispose();
        for (var path = Root; Path.GetDirectoryName(path) is { } parent; path = parent)
        {
            Above.Add(parent);
            Open.UnionWith(Directory.EnumerateFileSystemEntries(parent, "*", new EnumerationOptions { AttributesToSkip = 0 }).Where(entry => entry != path));
        }

        Open.UnionWith(Environment.GetEnvironmentVariable("CONTRACT_LENS_BUILD_FOLDERS")!.Split('\n').Select(Path.GetFullPath).Where(Directory.Exists));
        Open.Add(Scratch);

        // The first version refuses every move between folders.
        if (OperatingSystem.IsLinux() && Call(CreateRuleset, 0, 0, AskVersion) is var version and >= 2)
        {
            Restrict(version == 2 ? Changes & ~Truncate : Changes);
        }
    }

    /// <summary>Whether the path is in the repository, or would be new in a folder above it.</summary>
    public static bool IsLocked(string path) => !Above.Contains(path) && !IsOpen(path);

    private static bool IsOpen(string? path) => path is not null && (Open.Contains(path) || IsOpen(Path.GetDirectoryName(path)));

    private static void Restrict(ulong changes)
    {
        var rules = Check(Call(CreateRuleset, ref changes, sizeof(ulong), 0));

        // A link needs no rule of its own, and may lead to the repository.
        foreach (var path in Open.Where(path => new FileInfo(path).LinkTarget is null))
        {
            var rule = new Rule(Directory.Exists(path) ? changes : changes & FileChanges, OpenPath(path, PathOnly));
            if (rule.Descriptor >= 0)
            {
                Call(AddRule, rules, PathBeneath, ref rule, 0);
                Close(rule.Descriptor);
            }
        }

        Check(Control(NoNewPrivileges, 1, 0, 0, 0));
        Check(Call(RestrictSelf, rules, 0, 0));
        Close((int)rules);
    }

    private static long Check(long result) => result >= 0 ? result : throw new Win32Exception();

    [DllImport("libc", EntryPoint = "syscall", SetLastError = true)]
    private static extern long Call(long number, long first, long second, long third);

    [DllImport("libc", EntryPoint = "syscall", SetLastError = true)]
    private static extern long Call(long number, ref ulong handled, long size, long flags);

    [DllImport("libc", EntryPoint = "syscall")]
    private static extern long Call(long number, long rules, long kind, ref Rule rule, long flags);

    [DllImport("libc", EntryPoint = "prctl", SetLastError = true)]
    private static extern int Control(int option, long first, long second, long third, long fourth);

    [DllImport("libc", EntryPoint = "open")]
    private static extern int OpenPath(string path, int flags);

    [DllImport("libc", EntryPoint = "close")]
    private static extern int Close(int descriptor);

    private readonly record struct Rule(ulong Allowed, int Descriptor);
}
