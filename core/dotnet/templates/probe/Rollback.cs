namespace ContractLens.Probe;

/// <summary>
/// Takes back what test code saves once a response has been spoiled, wherever it saves it, so that no later test reads it.
/// A test's files are put back as it found them, and a fixture's as the pass did. The service's own stay, as its memory does.
/// </summary>
internal sealed class Rollback
{
    private const int LargestFile = 64 << 20;

    private static readonly object Turn = new();
    private static Rollback _pass = new();
    private static Rollback? _test;

    private readonly Dictionary<string, Entry> _files = new();
    private bool _spoiled;

    /// <summary>That file is about to change.</summary>
    public static void Note(string path) => Each(scope => scope.Remember(path));

    public static void Spoil() => Each(scope => scope.Measure());

    public static void BeginTest() => _test ??= new();

    public static void EndTest() => Restore(Interlocked.Exchange(ref _test, null));

    public static void EndPass()
    {
        EndTest();
        Restore(Interlocked.Exchange(ref _pass, new()));
    }

    private static void Each(Action<Rollback> act)
    {
        if (Pass.Current.Records)
        {
            return;
        }

        Work(() => act(_pass));
        if (_test is { } test)
        {
            Work(() => act(test));
        }
    }

    private static void Work(Action work)
    {
        try
        {
            lock (Turn)
            {
                FileGuard.Aside(work);
            }
        }
        catch (Exception error) when (error is IOException or UnauthorizedAccessException)
        {
            // It is held open by another, or its folder has gone.
        }
    }

    private static void Restore(Rollback? scope)
    {
        lock (Turn)
        {
            foreach (var (path, entry) in scope is { _spoiled: true } ? scope._files : new())
            {
                Work(() => entry.Restore(path));
            }
        }
    }

    // Null if there is no such file. A device or a pipe is empty, and so is never read or written.
    private static long? LengthOf(string path) =>
        File.Exists(path) && (File.ResolveLinkTarget(path, returnFinalTarget: true) as FileInfo ?? new(path)) is { Exists: true } file ? file.Length : null;

    private static byte[]? Read(string path) => LengthOf(path) switch { null => null, 0 => Array.Empty<byte>(), _ => File.ReadAllBytes(path) };

    private void Remember(string path)
    {
        if (!_files.TryGetValue(path, out var entry))
        {
            // /dev/stdout is a link that leads to no file.
            if (Directory.Exists(path) || (LengthOf(path) is { } length ? length > LargestFile : new FileInfo(path).LinkTarget is not null))
            {
                return;
            }

            _files[path] = entry = new(Read(path));
        }

        entry.IsTests |= !Exchange.IsServing;
        entry.IsSuspect |= !Exchange.IsServing && _spoiled;
    }

    // A file that is open already shows by its length that it is written later.
    private void Measure()
    {
        if (!_spoiled)
        {
            _spoiled = true;
            _files.ToList().ForEach(file => file.Value.CleanLength = LengthOf(file.Key));
        }
    }

    private sealed record Entry(byte[]? Before)
    {
        public bool IsTests { get; set; }

        public bool IsSuspect { get; set; }

        public long? CleanLength { get; set; }

        public void Restore(string path)
        {
            if (!IsSuspect && !(IsTests && LengthOf(path) != CleanLength))
            {
                return;
            }

            if (Before is null)
            {
                File.Delete(path);
            }
            else if (Read(path)?.SequenceEqual(Before) != true)
            {
                File.WriteAllBytes(path, Before);
            }
        }
    }
}
