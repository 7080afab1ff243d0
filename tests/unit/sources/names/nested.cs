// file: A/Code.cs
class Outer : Base
{
    class Here : Middle
    {
        Own a;
        Deep b;
        FromOuter c;
        Middle.Deep d;
        Lost e;
    }
    class Own;
}

class Base { public class FromOuter; }
class Middle : Root;
class Root { public class Deep; }
class Deep;
class Elsewhere { class Lost; }
