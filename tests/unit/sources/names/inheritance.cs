// file: A/Code.cs
using Host = Web.Factory<int>;
class Leaf : Middle<int>;
class Aliased : Host;
class Hen : Egg;
class Egg : Hen.Nest { public class Nest : Hen; }
class SlowAttribute : FactAttribute;
[Slow] class Marked;

// file: B/Code.cs
public class Middle<T> : Web.Factory<T>, IMine;
public interface IMine : IDisposable;
