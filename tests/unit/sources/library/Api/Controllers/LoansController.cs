public class LoansController(ISender sender) : Desk
{
    [HttpPost]
    public async Task<IActionResult> Lend(Loan loan)
    {
        await sender.Send(loan);
        return Done();
    }
}
