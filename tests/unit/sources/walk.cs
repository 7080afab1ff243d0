// Each route's comment lists the marks that a walk from its handler meets, in order.
var builder = WebApplication.CreateBuilder(args);
builder.Services.AddScoped<IClock, RealClock>();
builder.Services.AddScoped<IRule, FirstRule>();
builder.Services.AddScoped<IRule, SecondRule>();
var app = builder.Build();

// /chain: books count
app.MapGet("/chain", (IUnit unit) => unit.Books().Count());
// /order: argument callee
app.MapGet("/order", () => Plain.Callee(Trace.Mark("argument")));
// /overloads: guid text list book
app.MapGet("/overloads", (Guid id, string name, List<Book> books) => { Plain.Find(id); Plain.Find(name); Plain.Find(books); Plain.Find(books[0]); });
// /extensions: on-book
app.MapGet("/extensions", (Book book, string name) => { book.Describe(); name.Describe(); });
// /registered: real
app.MapGet("/registered", (IClock clock) => clock.Now());
// /several: first second
app.MapGet("/several", (IEnumerable<IRule> rules) => { foreach (var rule in rules) rule.Check(); });
// /generic: lend
app.MapGet("/generic", (ICommandHandler<Lend, int> handler) => handler.Handle(new Lend("lend")));
// /open: shelf title
app.MapGet("/open", (IShelf<Book> shelf) => shelf.Top().Title);
// /abstract: step
app.MapGet("/abstract", (Job job) => job.Run());
// /mediatr: recall
app.MapGet("/mediatr", async (ISender sender) => { await sender.Send(new Recall("recall")); });
// /wolverine: renew
app.MapGet("/wolverine", (IMessageBus bus) => bus.InvokeAsync<int>(new Renew()));
// /command: recall
app.MapGet("/command", () => new Recall("recall").ExecuteAsync());
// /house: lend
app.MapGet("/house", (IDispatcher dispatcher) => dispatcher.Send(new Lend("lend")));
// /delegate: before title after
app.MapGet("/delegate", () => Plain.WhileOpen(book => book.Title));
// /library: title
app.MapGet("/library", (List<Book> books) => books.Select(book => book.Title));
// /constructor: made novel
app.MapGet("/constructor", () => { Novel novel = new("made"); });
// /static: field
app.MapGet("/static", () => Plain.Shared);
// /recursion: again
app.MapGet("/recursion", () => Plain.Again());
// /each-type: first second
app.MapGet("/each-type", () => { Twice.Check<FirstRule>(); Twice.Check<SecondRule>(); });
// /each-object: frozen real
app.MapGet("/each-object", () => { Twice.Ask(new FrozenClock()); Twice.Ask(new RealClock()); });
// /each-function: one called two called
app.MapGet("/each-function", () => { Twice.Call(Twice.One); Twice.Call(Twice.Two); });
app.Run();

static class Twice
{
    public static void Check<T>() where T : IRule, new() => new T().Check();
    public static int Ask(IClock clock) => clock.Now();
    public static void Call(Action action) { action(); Trace.Mark("called"); }
    public static void One() => Trace.Mark("one");
    public static void Two() => Trace.Mark("two");
}

class Book
{
    public Book(string name) => Trace.Mark(name);
    public string Title => Trace.Mark("title");
}

class Novel : Book
{
    public Novel(int pages) : base("pages") { }
    public Novel(string name) : base(name) => Trace.Mark("novel");
}

static class Plain
{
    public static readonly Book Shared = new("field");
    public static void Callee(string text) => Trace.Mark("callee");
    public static void Find(Book book) => Trace.Mark("book");
    public static void Find(string name) => Trace.Mark("text");
    public static void Find(IEnumerable<Book> books) => Trace.Mark("list");
    public static void Find(Guid id) => Trace.Mark("guid");
    public static void Describe(this Book book) => Trace.Mark("on-book");
    public static void Again() { Trace.Mark("again"); Again(); }

    public static string WhileOpen(Func<Book, string> action)
    {
        Trace.Mark("before");
        var result = action(Outside.Book<Book>() as Book);
        Trace.Mark("after");
        return result;
    }
}

interface IUnit { IBooks Books(); }
interface ICounted { int Count(); }
interface IBooks : IDisposable, ICounted;
class Unit : IUnit { public IBooks Books() => Trace.Mark("books"); }
class Books : IBooks { public int Count() => Trace.Mark("count"); }
class FakeBooks : IBooks { public int Count() => Trace.Mark("fake"); }

interface IClock { int Now(); }
class FrozenClock : IClock { public int Now() => Trace.Mark("frozen"); }
class RealClock : IClock { public int Now() => Trace.Mark("real"); }

interface IRule { void Check(); }
class FirstRule : IRule { public void Check() => Trace.Mark("first"); }
class SecondRule : IRule { public void Check() => Trace.Mark("second"); }

interface IShelf<T> { T Top(); }
class Shelf<T> : IShelf<T> { public T Top() => Trace.Mark("shelf"); }

abstract class Job { public void Run() => Step(); protected abstract void Step(); }
class Nightly : Job { protected override void Step() => Trace.Mark("step"); }

interface IDispatcher { Task Send<T>(T message); }
interface ICommandHandler<TCommand, TResponse> { TResponse Handle(TCommand command); }
record Lend(string Name);
record Give;
class GiveHandler : ICommandHandler<Give, int> { public int Handle(Give command) => Trace.Mark("give"); }
class LendHandler : ICommandHandler<Lend, int> { public int Handle(Lend command) => Trace.Mark("lend"); }
class Logged<TCommand, TResponse> : ICommandHandler<TCommand, TResponse> { public TResponse Handle(TCommand command) => Trace.Mark("logged"); }

record Recall(string Name) : IRequest;
class Recalls : IRequestHandler<Recall> { public Task Handle(Recall request, CancellationToken ct) => Trace.Mark("recall"); }
record Renew;
static class RenewHandler { public static int Handle(Renew command, IClock clock) => Trace.Mark("renew"); }
