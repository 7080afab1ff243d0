// file: A/Code.cs
static class Here
{
    extension(Xunit.Assert) { static void Go(int a) { } }
    extension<T>(List<T>) where T : new() { static void Go() { } }
}
