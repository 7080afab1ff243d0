public static class Paths
{
    public const string Hours = "hours";
}
