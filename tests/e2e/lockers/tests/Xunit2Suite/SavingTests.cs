using System.Diagnostics;
using System.Runtime.CompilerServices;
using Microsoft.Data.Sqlite;
using Xunit;

public class SavingTests(WebApplicationFactory<Program> factory) : IClassFixture<WebApplicationFactory<Program>>
{
    private static readonly string Saved = Path.Combine(Path.GetDirectoryName(ThisFile())!, "Saved");

    // It notices once, and would then hold every later response to the spoiled one.
    [Fact]
    public async Task ComparesWithTheLastResponse()
    {
        var body = await factory.CreateClient().GetStringAsync("/compared/1");
        var last = await File.ReadAllTextAsync(Path.Combine(Saved, "locker.json"));
        await File.WriteAllTextAsync(Path.Combine(Saved, "locker.tmp"), body);
        File.Move(Path.Combine(Saved, "locker.tmp"), Path.Combine(Saved, "locker.json"), overwrite: true);
        Assert.Equal(last, body);
    }

    [Fact]
    public async Task SavesOutsideTheRepository()
    {
        await using var file = File.Create(Environment.GetEnvironmentVariable("LOCKERS_OUTSIDE")!);
        var response = await factory.CreateClient().GetAsync("/saved/1");
        await response.Content.CopyToAsync(file);
        Assert.Equal(HttpStatusCode.OK, response.StatusCode);
    }

    [Fact]
    public void SeesItsOwnChanges()
    {
        File.AppendAllText(Path.Combine(Saved, "new.txt"), "new");

        Assert.Equal(
            ["Older/note.txt", "locker.json", "new.txt"],
            Directory.GetFiles(Saved, "*", SearchOption.AllDirectories).Select(file => Path.GetRelativePath(Saved, file)).Order(StringComparer.Ordinal));
        Assert.Equal(FileAttributes.Normal, File.GetAttributes(Path.Combine(Saved, "new.txt")));
    }

    [Fact]
    public void KeepsADatabaseInTheRepository()
    {
        using var connection = new SqliteConnection($"Data Source={Saved}/../lockers.db");
        connection.Open();

        Assert.Equal(7L, new SqliteCommand("CREATE TABLE t (n); INSERT INTO t VALUES (7); SELECT n FROM t", connection).ExecuteScalar());
    }

    // The program may write where the build does.
    [Fact]
    public void StartsAProgram()
    {
        var repository = Environment.GetEnvironmentVariable("LOCKERS_LANDLOCK") is null ? "/dev/null" : $"{Saved}/Older/note.txt";
        Process.Start("sh", ["-c", "echo built > built.txt; echo lost > \"$0\"", repository]).WaitForExit();

        Assert.Equal("built\n", File.ReadAllText("built.txt"));
    }

    private static string ThisFile([CallerFilePath] string path = "") => path;
}
