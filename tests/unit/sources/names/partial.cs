// file: A/Code.cs
Run();
partial class P : IThing { void M() { } }

// file: A/More.cs
public partial class P : Outside { void M(int a) { } }
public partial class Program;
