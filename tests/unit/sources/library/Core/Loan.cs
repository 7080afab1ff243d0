public record Loan(int BookId, string Reader) : IRequest;
