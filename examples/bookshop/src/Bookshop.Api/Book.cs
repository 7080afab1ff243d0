namespace Bookshop.Api;

/// <summary>A book as the API's callers see it.</summary>
public sealed record Book(int Id, string Title, string Author);

public sealed record NewBook(string? Title, string? Author);
