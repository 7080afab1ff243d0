namespace Widgets;

public sealed record Widget(int Id, string Name, string? Note, IReadOnlyList<Part> Parts);

public sealed record Part(string Code, decimal Weight);

public sealed record NewWidget(string Name, int Parts);

public sealed record Summary(int Count);

public sealed record Price(decimal Amount);

public sealed class Shelf
{
    private readonly List<Widget> _widgets = [new(1, "Sprocket", null, [new("A", 0.5m)])];

    public List<Widget> All() => [.. _widgets];

    public Widget? Find(int id) => _widgets.Find(widget => widget.Id == id);

    public bool Remove(int id) => _widgets.RemoveAll(widget => widget.Id == id) > 0;

    public Widget Add(NewWidget request)
    {
        var widget = new Widget(_widgets.Count + 1, request.Name, null, [new("B", request.Parts)]);
        _widgets.Add(widget);
        return widget;
    }
}

public sealed class PriceClient(HttpClient http)
{
    public async Task<Price> GetAsync(int id) => (await http.GetFromJsonAsync<Price>($"prices/{id}"))!;
}
