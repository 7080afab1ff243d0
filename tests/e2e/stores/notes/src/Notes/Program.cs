using Dapper;
using LiteDB;
using Microsoft.Data.Sqlite;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddScoped(_ => new SqliteConnection("Data Source=../../data/notes.db"));
builder.Services.AddSingleton<ILiteDatabase>(_ => new LiteDatabase("../../data/tags.db"));
var app = builder.Build();
app.MapGet("/notes", (SqliteConnection db) => db.QueryAsync<Note>("SELECT id, title, body FROM notes"));
app.MapGet("/notes/{id:long}", async (long id, SqliteConnection db) => await db.QuerySingleOrDefaultAsync<Note>("SELECT id, title, body FROM notes WHERE id = @id", new { id }) is { } note ? Results.Ok(note) : Results.NotFound());
app.MapPost("/notes", async (NewNote note, SqliteConnection db) =>
{
    if (string.IsNullOrWhiteSpace(note.Title)) return Results.BadRequest();
    if (await db.ExecuteScalarAsync<bool>("SELECT EXISTS (SELECT 1 FROM notes WHERE title = @Title)", note)) return Results.Conflict();
    var id = await db.ExecuteScalarAsync<long>("INSERT INTO notes (title, body) VALUES (@Title, @Body) RETURNING id", note);
    return Results.Created($"/notes/{id}", new Note { Id = id, Title = note.Title, Body = note.Body });
});
app.MapDelete("/notes/{id:long}", async (long id, SqliteConnection db) => await db.ExecuteAsync("DELETE FROM notes WHERE id = @id", new { id }) == 0 ? Results.NotFound() : Results.NoContent());
app.MapPost("/tags", (NewTag tag, ILiteDatabase db) => { var row = new Tag { Name = tag.Name }; db.GetCollection<Tag>().Insert(row); return Results.Created($"/tags/{row.Id}", row); });
app.MapGet("/tags/{id:int}", (int id, ILiteDatabase db) => db.GetCollection<Tag>().FindById(id) is { } tag ? Results.Ok(tag) : Results.NotFound());
app.Run();
public class Note { public long Id { get; set; } public string Title { get; set; } = ""; public string? Body { get; set; } }
public record NewNote(string Title, string? Body);
public class Tag { public int Id { get; set; } public string Name { get; set; } = ""; }
public record NewTag(string Name);
