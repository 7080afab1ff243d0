// file: A/Code.cs
class Here { Mine a; Program b; Shared c; Unreached d; Secret e; }
class Mine;

// file: A/Other.cs
file class Secret;

// file: B/Code.cs
Run();
public class Mine;

// file: C/Code.cs
public class Program;
class Shared;

// file: D/Code.cs
public class Shared;

// file: E/Code.cs
public class Unreached;
