using FluentValidation;

public class Rules : AbstractValidator<Payment>
{
    public Rules()
    {
        RULE;
    }
}
