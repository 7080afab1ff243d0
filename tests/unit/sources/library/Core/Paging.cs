public static class Paging { public static bool IsTooLong(int rows) => rows > Limits.Rows; }
