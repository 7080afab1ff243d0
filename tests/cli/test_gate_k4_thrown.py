"""K4: an error that a handler throws, or hands to a mapper, has the body that the service gives it."""

from tests.support.samples import Case, GateCases

MIDDLEWARE = """app.Use(async (context, next) =>
{
    try { await next(); }
    catch (KeyNotFoundException) { await Results.NotFound(new { gone = true }).ExecuteAsync(context); }
    catch (TimeoutException) { context.Response.StatusCode = 409; }
});"""


def thrown(exception, code, missing="", middleware=MIDDLEWARE):
    mark = missing and f"«K4 {missing}»"
    test = f'var response = await _client.GetAsync("/x"); {mark}\n'
    route = f'app.MapGet("/x", () => Environment.TickCount > 0 ? throw new {exception}() : 1);'
    return Case(test + f"Assert.Equal({code}, (int)response.StatusCode);", routes=middleware + route, contract="")


class Thrown(GateCases):
    gates = ("K4",)
    answered_with_a_body = thrown("KeyNotFoundException", 404, "content-type body")
    whatever_the_delegate_is_called = thrown("TimeoutException", 409, middleware=MIDDLEWARE.replace("next", "proceed"))
    whatever_the_context_is_called = thrown("KeyNotFoundException", 404, "content-type body", MIDDLEWARE.replace("context", "http"))
    answered_without_one = thrown("TimeoutException", 409)
