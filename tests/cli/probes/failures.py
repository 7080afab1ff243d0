"""Probes of what a handler fails with. Each is a service's code, and the statuses that its one route must have."""

CATCH = """app.Use(async (context, next) => {{ try {{ await next(context); }}
    catch ({0}) {{ context.Response.StatusCode = 418; }} }});"""


def thrown(row):
    exception, *words = row.detail.split()
    receiver = words[1] if "Against" in words else exception if "only" in words else "thing"
    code = f"{receiver}.<member>(id);"
    if exception == "ArgumentNullException":  # only a fault in the program leads to that
        code, exception = f"{receiver}.<member>(id, () => new TimeoutException());", "TimeoutException"
    if "saves" in words:
        code = f"entry.OriginalValue = id; {code}"
    return CATCH.format(exception) + f'app.MapGet("/a", (int id) => {{ {code} return 1; }});', {200, 418}


def heir(row):
    if row.member == "Error":
        code, statuses = mapped("Result", "new Gone()", "result.HasError<IReason>() ? Results.StatusCode(418) : Results.Ok()")
        return code.replace("Gone : Error", "Gone : <member>"), statuses
    code = 'app.MapGet("/a", (int id) => id > 0 ? 1 : throw new Own());'
    return CATCH.format(row.detail) + code + "class Own : <member>;", {200, 418}


def mapped(outcome, failure, mapping="result.IsSuccess ? Results.Ok() : Results.StatusCode(418)", statuses=(200, 418)):
    """Shared code gives its error only to a route that can come to a failure."""
    return (
        f"""app.MapGet("/a", (int id) => Shared.ToHttp(Shared.Find(id))); class Gone : Error;
        static class Shared {{ public static IResult ToHttp({outcome} result) => {mapping};
        public static {outcome} Find(int id) {{ if (id < 0) return {failure}; return id; }} }}""",
        set(statuses),
    )


def made(row):
    success = {"Created": 201, "NoContent": 204}.get(row.member)
    if success:
        return mapped("Result<int>", "Result.<member>()", "result.ToMinimalApiResult()", (200, success))
    return mapped("ErrorOr<int>" if row.owner == "Error" else "Result<int>", "<owner>.<member>()")


def matched(row):
    if row.detail != "first":
        return mapped("ErrorOr<int>", "Error.Conflict()", "result.<member>(value => Results.Ok(), Results.Conflict)", (200, 409))
    choice = "error.Type == ErrorType.Conflict ? Results.StatusCode(418) : Results.StatusCode(419)"
    return mapped("ErrorOr<int>", "Error.Conflict()", f"result.<member>(value => Results.Ok(), error => {choice})")


def result(row):
    if row.detail == "union":
        cases = "result.Match(a => Results.Ok(), b => Results.StatusCode(418), c => Results.StatusCode(419))"
        code, statuses = mapped("<owner><int, Missing, Taken>", "new Missing()", cases)
        return f"{code} class Missing; class Taken;", statuses
    return mapped("<owner><int>", "id", statuses=(200,))


PROBES = {
    "throws": thrown,
    "extends": heir,
    "makes_outcome": made,
    "matches": matched,
    "result": result,
    "error": lambda row: (mapped("Result<int>", "new Own()")[0] + "class Own : <owner>;", {200, 418}),
    "controller": lambda row: ('app.MapControllers(); public class Own : <owner>.WithResult { [HttpGet("/a")] public int Run() => 1; }', {200}),
}
