// file: A/Code.cs
// Comment
static class S
{
    class N;
    static void X(this int a) => F("Text", $"{@Hole}");
#if false
    Off
#endif
}
