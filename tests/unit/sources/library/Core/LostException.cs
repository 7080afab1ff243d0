public class LostException : MissingException;
