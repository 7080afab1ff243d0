public class Refusals : IExceptionFilter
{
    public void OnException(ExceptionContext context)
    {
        if (context.Exception is MissingException)
            context.Result = new NotFoundResult();
        if (context.Exception is TakenException)
            context.Result = new ConflictResult();
    }
}
