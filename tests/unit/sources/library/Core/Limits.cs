public static class Limits { public const int Rows = 50; }
