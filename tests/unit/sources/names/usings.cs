// file: A/Code.cs
using Used;
using Short = Far.Away;
using Other = Far.Away.Hidden;
using static Far.Box;
namespace Top.Inner
{
    using Near;
    class Here<T>
    {
        Twice a;
        Plain b;
        Hidden c;
        Short.Hidden d;
        Other e;
        Far.Away.Hidden f;
        Near.Close g;
        Close h;
        Always i;
        Global j;
        Packed k;
        T l;
        Plain<int> m;
    }
}

namespace Top { class Twice; class T; }
namespace Top.Near { class Close; }
namespace Used { class Twice; class Plain; }
namespace Far.Away { class Hidden; }
namespace Far { static class Box { public class Packed; } }
namespace Everywhere { class Always; }
namespace Shared { class Global; class Plain<T>; }

// file: A/Usings.cs
global using Shared;
