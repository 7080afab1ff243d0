using System.Data.Odbc;
using System.Diagnostics;
using System.Runtime.InteropServices;
using System.Security.Cryptography;
using System.Security.Cryptography.X509Certificates;
using Confluent.Kafka;
using Microsoft.Data.SqlClient;
using Microsoft.EntityFrameworkCore;
using Npgsql;

namespace Yard;

// "/developer" becomes a folder whose files no test may change.
public static class Outside
{
    private static readonly List<Buoy> Buoys = [new()];
    private static int _moves;

    public static void MapOutside(this WebApplication app)
    {
        app.MapPost("/logbook", (IConfiguration settings, IWebHostEnvironment environment) =>
        {
            string[] files =
            [
                "/developer/logs/fixed.txt",
                Path.Combine(settings["Logbook:Folder"]!, "set.txt"),
                Path.Combine(environment.ContentRootPath, "..", "beside.txt"),
                "../relative.txt",
                Path.Combine(Environment.GetFolderPath(Environment.SpecialFolder.MyPictures), "profile.txt"),
            ];
            Array.ForEach(files, file => File.AppendAllText(file, " and the service's"));
            return files.Select(File.ReadAllText);
        });
        app.MapDelete("/logbook", () =>
        {
            var folder = new DirectoryInfo("/developer/logs");
            File.Move("/developer/logs/fixed.txt", "/developer/logs/moved.txt");
            var names = folder.GetFiles().Select(file => file.Name).Order().ToList();
            folder.Delete(recursive: true);
            return names.Append($"{System.IO.Directory.Exists("/developer/logs")} {File.Exists("/developer/yard.db")}");
        });
        app.MapPost("/seals", () =>
        {
            using var store = new X509Store("Yard", StoreLocation.CurrentUser, OpenFlags.ReadWrite);
            store.Add(new CertificateRequest("CN=Yard", ECDsa.Create(), HashAlgorithmName.SHA256).CreateSelfSigned(DateTimeOffset.Now, DateTimeOffset.Now.AddDays(1)));
            return store.Certificates.Single().Subject;
        });
        app.MapGet("/shell", () => Process.Start("touch", "/developer/touched").Id);
        app.MapGet("/unlink", () => Unlink("/developer/profile.txt"));
        app.MapGet("/load", () => NativeLibrary.Load("libz.so.1") != 0);
        app.MapGet("/cosine", () => Cosine(0));
        app.MapGet("/odbc", () => new OdbcConnection("Driver={PostgreSQL};Server=127.0.0.1;Port=55432").Open());
        app.MapPost("/feed", async () =>
        {
            var config = new ProducerConfig { BootstrapServers = "127.0.0.1:55432", SecurityProtocol = SecurityProtocol.Ssl, MessageTimeoutMs = 20_000 };
            using var producer = new ProducerBuilder<Null, string>(config).Build();
            return (await producer.ProduceAsync("tides", new() { Value = "High" })).Status.ToString();
        });
        app.MapPost("/buoys", () =>
        {
            Buoys[0].Marks.Add("moved");
            Buoys.Add(new());
            return $"{++Buoys[0].Drift} {Buoys[0].Marks.Count} {Buoys.Count} {++_moves}";
        });
        app.MapPost("/ledger", async (LedgerDb db) =>
        {
            await using var transaction = await db.Database.BeginTransactionAsync(System.Data.IsolationLevel.Snapshot);
            var first = await db.Set<Entry>().FromSqlRaw("SELECT * FROM [ledger].[Boat] WITH (UPDLOCK, ROWLOCK) WHERE ISNULL(Account, N'') <> NEWID()").SingleAsync();
            db.Add(new Entry { Account = first.Account });
            return await ViolationAsync(db);
        });
        app.MapPost("/ages", (LedgerDb db) =>
            db.Set<Entry>().Select(entry => EF.Functions.DateDiffDay(entry.Booked.AddDays(-3), entry.Booked)).SingleAsync());
        app.MapPost("/berths", (YardDb db) =>
        {
            db.Add(new Berth { Id = 500, Name = "Again" });
            return ViolationAsync(db);
        });
    }

    [DllImport("libc", EntryPoint = "unlink")]
    private static extern int Unlink(string path);

    [DllImport("libm.so.6", EntryPoint = "cos")]
    private static extern double Cosine(double angle);

    private static async Task<string> ViolationAsync(DbContext db)
    {
        try
        {
            return $"{await db.SaveChangesAsync()}";
        }
        catch (DbUpdateException error)
        {
            return error.InnerException is PostgresException postgres ? $"{postgres.SqlState} {postgres.ConstraintName}" : $"{(error.InnerException as SqlException)?.Number}";
        }
    }

    private sealed class Buoy
    {
        public int Drift { get; set; }

        public HashSet<string> Marks { get; } = [];
    }
}
