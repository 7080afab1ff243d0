// file: A/Code.cs
class Here { Old a; Fresh b; }

// file: A/Other.cs
class Old;
