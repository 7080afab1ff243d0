namespace Kept;

public class Pet
{
    public string Name { get; set; } = "";
}

public record Colour(string Name);

public class Seeded // reset Kept.Seeded
{
    private static readonly Pet[] Pets = [new()];
}

public class Shelter // reset Kept.Shelter
{
    private readonly HashSet<string> _names = [];

    public static Shelter Instance { get; } = new();

    private class Numbers // reset Kept.Shelter+Numbers
    {
        private static int _last;

        public int Next() => Interlocked.Increment(ref _last);
    }
}

public class Queued // reset Kept.Queued
{
    private static readonly ConcurrentQueue<string> Names = new();

    public void Add(string name) => Names.Enqueue(name);
}

public class Constant
{
    private static readonly string[] Sizes = ["S", "M"];
    private static readonly Colour Red = new("red");
    private static readonly HttpClient Client = new();
    private static int _limit = 3;

    public static Pet? FromSettings { get; set; }
}
