public class Lending : IRequestHandler<Loan>
{
    public async Task Handle(Loan loan)
    {
        if (loan.BookId == 7)
            throw new TakenException();
    }
}
