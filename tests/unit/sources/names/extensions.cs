// file: A/Code.cs
using Used;
namespace Used { static class Far { static void Go(this int a) { } static void Go(int a, int b) { } } }
namespace Mine
{
    class Here;
    static class Near { extension(string s) { void Go() { } } }
}

namespace Unused { static class Never { static void Go(this int a) { } } }
