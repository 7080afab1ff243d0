public static class Roles
{
    public const string Clerk = "clerk";
}
