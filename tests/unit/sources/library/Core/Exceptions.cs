public class MissingException : Exception;

public class TakenException : Exception;
