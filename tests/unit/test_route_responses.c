#include "core/base/text.h"
#include "tests/support/served.h"

#define MIDDLEWARE "builder.Services.AddProblemDetails(); app.UseStatusCodePages();"
#define PROBLEM "problem as problem+json"

typedef struct {
    const char *source, *responses;
} Row;

static const char helpers[] =
    "record Tea(int Id); class Store { public Dictionary<int, Tea> All = []; public Task<Tea?> Find() => "
    "null; }\n"
    "static class Out { public static IResult Fail(int code) => Results.Problem(statusCode: code);\n"
    "  public static IResult OrMissing<T>(this T? value) => value switch { null => Results.NotFound(), _ => "
    "Results.Ok(value) };\n"
    "  public static IResult Again(int n) => n > 0 ? Again(n) : Results.Conflict(); }\n";

static void check_minimal(Fixture *fixture, const char *startup, const Row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const Service *service =
            served(fixture,
                   pool_format(fixture->pool, "%s app.MapGet(\"/a\", %s; app.MapGet(\"/b\", () => 1);",
                               startup, rows[i].source),
                   helpers);
        assert_string_equal(responses_text(fixture->pool, service->routes.items), rows[i].responses);
    }
}

static void check_actions(Fixture *fixture, const char *startup, const char *attributes, const Row *rows,
                          size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const Service *service =
            served(fixture, pool_format(fixture->pool, "%s app.MapControllers();", startup),
                   pool_format(fixture->pool, "%s public class C : ControllerBase { [HttpGet(\"a\")] %s } %s",
                               attributes, rows[i].source, helpers));
        assert_string_equal(responses_text(fixture->pool, service->routes.items), rows[i].responses);
    }
}

static void minimal_handlers_answer_as_the_framework_does(void **state)
{
    static const Row rows[] = {
        {"() => \"a\")", "200 plain"},
        {"() => Results.Ok(\"a\"))", "200 json"},
        {"() => { })", "200 none"},
        {"(HttpContext c) => { c.Response.StatusCode = 418; })", "418 none"},
        {"(HttpResponse response) => { response.StatusCode = 202; return 1; })", "202 json"},
        {"() => Outside.Make())", ""},
        {"() => Results.SignIn(user, authenticationScheme: IdentityConstants.BearerScheme))", "200 json"},
        {"() => Results.SignIn(user))", ""},
        {"() => Coin ? Results.Created(\"/a\", 1) : Results.NotFound())", "201 json located, 404 none"},
        {"() => Results.BadRequest(new ProblemDetails()))", "400 problem as json"},
        {"() => Results.Problem(new ProblemDetails { Status = 409 }))", "409 " PROBLEM},
        {"() => Results.Problem(Outside.Details()))", ""},
        {"() => Results.Text(\"a\", \"text/csv; charset=utf-8\"))", "200 csv"},
        {"Results<Ok<Tea>, NotFound, ValidationProblem> () => Outside.Make())",
         "200 json, 400 " PROBLEM ", 404 none"},
        {"() => Outside.Make()).Produces<Tea>().ProducesProblem(409).Produces(404)",
         "200 json, 404 unknown, 409 problem"},
        {"() => Results.NotFound()).ProducesProblem(404)", "404 none"},
        {"(int page) => 1).RequireAuthorization()", "200 json, (400 unknown), (400 none), (401 none)"},
    };
    check_minimal(*state, "", rows, COUNT_OF(rows));
}

static void a_mediator_is_followed_to_its_one_handler(void **state)
{
    static const char handlers[] =
        "using Answer = Microsoft.AspNetCore.Http.IResult; using Give = Microsoft.AspNetCore.Http.Results;\n"
        "record Ask : IRequest<IResult>; record Tell; record Twice : IRequest<IResult>; record Count : "
        "IRequest<int>;\n"
        "class H { public async Task<IResult> Handle(Ask ask, CancellationToken c) => Results.Accepted();\n"
        "  public Answer HandleAsync(Tell tell) => Coin ? Give.Ok(1) : Give.NotFound();\n"
        "  public IResult Handle(Twice a) => Results.Ok(); public int Handle(Count count) => 1; }\n"
        "class I { public IResult Handle(Twice a) => Results.NoContent(); }";
    static const Row rows[] = {
        {"(ISender s, Ask ask) => s.Send(ask)", "202 none"},
        {"async (IMessageBus b) => await b.InvokeAsync<IResult>(new Tell())", "200 json, 404 none"},
        {"async Task<IResult> (IMessageBus b) => await b.SendAsync(new Tell())", "200 json, 404 none"},
        {"(ISender s) => s.Send(new Twice())", ""},
        {"(ISender s) => s.Send(new Count())", "200 json"},
    };
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *startup = pool_format(fixture->pool, "app.MapGet(\"/a\", %s);", rows[i].source);
        assert_string_equal(responses_text(fixture->pool, served(fixture, startup, handlers)->routes.items),
                            rows[i].responses);
    }
}

static void a_declared_success_that_is_never_returned_is_marked(void **state)
{
    const Route *route =
        served(*state, "app.MapPost(\"/a\", () => Results.Created()).Produces<int>();", "")->routes.items;
    assert_string_equal(responses_text(((Fixture *)*state)->pool, route), "200 json, 201 none");
    assert_true(route->responses.items[0].contradicted);
    assert_false(route->responses.items[1].contradicted);
}

static void filters_have_their_answers(void **state)
{
    Pool *pool = ((Fixture *)*state)->pool;
    const Route *routes =
        served(*state,
               "var group = app.MapGroup(\"g\").AddEndpointFilter<Check>(); group.MapPost(\"a\", (Tea tea) "
               "=> 1);\n"
               "group.MapGet(\"b\", () => 1).AddEndpointFilter((c, next) => Coin ? Results.Conflict() : "
               "next(c));",
               "record Tea; class Check : IEndpointFilter { public async ValueTask<object?> InvokeAsync(C c, "
               "D next) => Results.ValidationProblem(c.Errors); }")
            ->routes.items;
    assert_string_equal(responses_text(pool, &routes[0]),
                        "200 json, 400 " PROBLEM ", (400 unknown), (400 none)");
    assert_string_equal(responses_text(pool, &routes[1]), "200 json, (409 none)");
}

static void helpers_are_followed(void **state)
{
    static const Row rows[] = {
        {"() => Out.Fail(StatusCodes.Status410Gone))", "410 " PROBLEM},
        {"async (Store s) => (await s.Find()).OrMissing())", "200 json, 404 none"},
        {"() => Out.Again(1))", "409 none"},
        {"() => { var code = Code(); return Results.Problem(statusCode: code); }); int Code() => Kind switch "
         "{ 1 => 404, _ => Coin ? 409 : 404 }",
         "(404 " PROBLEM "), (409 " PROBLEM ")"},
        {"() => Outside.Run().Match(Results.Ok, e => Out.Fail(422)))", "200 json, 422 " PROBLEM},
        {"() => { IResult r = Results.NoContent(); if (Coin) r = Results.Conflict(); return r; })",
         "204 none, 409 none"},
        {"() => Local()); IResult Local() => Results.Accepted()", "202 none"},
    };
    check_minimal(*state, "", rows, COUNT_OF(rows));
}

static void middleware_fills_empty_errors(void **state)
{
    const char *missing = "() => Results.NotFound())";
    check_minimal(*state, "builder.Services.AddProblemDetails();",
                  (Row[]){{missing, "404 none"}, {"(int a) => 1)", "200 json, (400 unknown), (400 none)"}},
                  2);
    check_minimal(*state, "if (app.Environment.IsDevelopment()) app.UseStatusCodePages();",
                  &(Row){missing, "404 unknown"}, 1);
    check_minimal(*state, "app.UseStatusCodePages();", &(Row){missing, "404 plain"}, 1);
    check_minimal(*state, "app.UseStatusCodePagesWithReExecute(\"/e\");", &(Row){missing, "404 unknown"}, 1);
    check_minimal(*state, MIDDLEWARE "app.UseExceptionHandler();",
                  (Row[]){{missing, "404 " PROBLEM}, {"(int a) => 1)", "200 json, (400 " PROBLEM ")"}}, 2);
    assert_int_equal(served(*state, MIDDLEWARE "app.MapGet(\"/a\", () => 1);", "")->unmatched.body,
                     BODY_PROBLEM);
}

static void api_controllers_answer_as_the_framework_does(void **state)
{
    static const Row rows[] = {
        {"public ActionResult<Tea> M(int id) { if (id < 0) return NotFound(); return Outside.Tea; }",
         "200 json, 404 " PROBLEM ", (400 " PROBLEM ")"},
        {"public IActionResult M() => Coin ? BadRequest(\"no\") : BadRequest(ModelState);",
         "400 plain, 400 json"},
        {"public IActionResult M() => Ok(Outside.Make());", "200 value"},
        {"[ProducesResponseType(typeof(Tea), 200)] public IActionResult M() => Ok(Outside.Make());",
         "200 json"},
        {"public IActionResult M() => CreatedAtAction(nameof(M), new { id = 1 }, new Tea(1));",
         "201 json located"},
        {"public IActionResult M() => StatusCode((int)HttpStatusCode.Gone, new ProblemDetails());",
         "410 " PROBLEM},
        {"public IActionResult M() => new ObjectResult(1) { StatusCode = 402 };", "402 json"},
        {"public IActionResult M() => Ok(null);", "204 none"},
        {"public IActionResult M() => F(new Tea(1)); ActionResult F(int a) => Ok(); ActionResult F(Tea a) => "
         "NoContent();",
         "204 none"},
        {"public IActionResult M() => Forbid();", "403 none"},
        {"public IResult M() => Results.NotFound();", "404 none"},
        {"public async Task M() { await Outside.Run(); }", "200 none"},
        {"public IActionResult M() => Problem(Outside.Errors()); ObjectResult Problem(List<E> e) => "
         "Problem(statusCode: 409);",
         "409 " PROBLEM},
        {"[Produces(MediaTypeNames.Application.Json)] public IActionResult M() => NotFound();",
         "404 problem as json"},
    };
    check_actions(*state, "", "[ApiController]", rows, COUNT_OF(rows));
}

static void other_controllers_leave_errors_empty(void **state)
{
    const Row row = {"public IActionResult M(int id) => NotFound();", "404 none"};
    check_actions(*state, MIDDLEWARE, "", &row, 1);
    check_actions(*state,
                  "builder.Services.AddControllers().ConfigureApiBehaviorOptions(o => { "
                  "o.SuppressMapClientErrors = true; o.SuppressModelStateInvalidFilter = true; });",
                  "[ApiController]", &row, 1);
}

static void fast_endpoints_answer_by_what_they_send(void **state)
{
    static const Row rows[] = {
        {"if (Coin) await Send.NotFoundAsync(ct); else await Send.OkAsync(Outside.Tea, ct);",
         "200 json, 404 none"},
        {"await SendAsync(Outside.Tea, 202, ct); await SendErrorsAsync(409, ct);",
         "202 json, 409 problem+json"},
        {"Response.Id = 1;", "200 json"},
        {"await mediator.Send(1);", "204 none"},
    };
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const Service *service =
            served(fixture, MIDDLEWARE "app.UseFastEndpoints();",
                   pool_format(fixture->pool,
                               "[HttpGet(\"a\"), AllowAnonymous] class E : EndpointWithoutRequest<Tea> {\n"
                               "public override async Task HandleAsync(CancellationToken ct) { %s } } %s",
                               rows[i].source, helpers));
        assert_string_equal(responses_text(fixture->pool, service->routes.items), rows[i].responses);
    }
}

static const char *schema_returned(Fixture *fixture, const char *startup, const char *handler,
                                   const char *types)
{
    const Service *service =
        served(fixture, pool_format(fixture->pool, "%s app.MapGet(\"/a\", %s);", startup, handler), types);
    return schema_text(fixture->pool, service->routes.items[0].responses.items[0].schema);
}

static void a_schema_has_what_the_serializer_writes(void **state)
{
    assert_string_equal(
        schema_returned(*state, "", "() => new Tea()",
                        "enum Kind { A = 2, B } class Base<T> { public T? ID { get; set; } }\n"
                        "class Tea : Base<Guid> { [JsonPropertyName(\"x\")] public required string Name { "
                        "get; init; } public string Unset { get; set; }\n"
                        "  [JsonIgnore] public int Hidden { get; set; } public int Field; int Private { get; "
                        "} public Kind URLKind => Kind.A;\n"
                        "  [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)] public byte[]? "
                        "Image { get; set; }\n"
                        "  [JsonConverter(typeof(Own))] public DateTime At { get; set; } public List<double> "
                        "Prices { get; } = []; }"),
        "{x!: string, unset!: string?, urlKind!: integer{\"enum\":[2,3]}, image: byte?, at!: any, prices!: "
        "[number], id!: uuid?}");
    assert_string_equal(
        schema_returned(*state, "", "() => new Node<int>()", "record Node<T>(Node<List<T>>? Next);"),
        "{next!: {next!: object?}?}");
}

static void a_values_type_is_inferred(void **state)
{
    assert_string_equal(
        schema_returned(*state, "",
                        "(Store s) => s.All.TryGetValue(1, out var t) ? Results.Ok(t) : Results.NotFound()",
                        helpers),
        "{id!: integer}");
    assert_string_equal(
        schema_returned(*state, "", "async (Store s) => (await s.Find()).OrMissing()", helpers),
        "{id!: integer}");
    assert_string_equal(
        schema_returned(*state, "",
                        "(Store s) => s.All.Values.Select(t => new { t.Id, Note = Outside.Note }).ToList()",
                        helpers),
        "[{id!: integer, note!: any}]");
}

static void serializer_options_change_the_schema(void **state)
{
    const char *types = "enum Kind { Green } record Tea(Kind TeaKind, string? Note);";
    assert_string_equal(
        schema_returned(*state,
                        "builder.Services.ConfigureHttpJsonOptions(o => { "
                        "o.SerializerOptions.PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower;\n"
                        "o.SerializerOptions.DefaultIgnoreCondition = JsonIgnoreCondition.WhenWritingNull; "
                        "o.SerializerOptions.Converters.Add(new JsonStringEnumConverter()); });",
                        "() => new Tea()", types),
        "{tea_kind!: string{\"enum\":[\"Green\"]}, note: string?}");
    assert_string_equal(schema_returned(*state,
                                        "builder.Services.ConfigureHttpJsonOptions(o => "
                                        "o.SerializerOptions.PropertyNamingPolicy = new Own());",
                                        "() => new Tea()", types),
                        "object");
    assert_string_equal(schema_returned(*state,
                                        "builder.Services.AddControllers().AddJsonOptions(o => "
                                        "o.JsonSerializerOptions.PropertyNamingPolicy = null);",
                                        "() => new Tea()", types),
                        "{teaKind!: integer{\"enum\":[0]}, note!: string?}");
}

static void a_request_has_its_validation_as_bounds(void **state)
{
    const Service *service = served(
        *state, "app.MapControllers();",
        "record Ask([Range(1, 9)] int Count, [StringLength(5, MinimumLength = 2)] string Code, "
        "[EmailAddress] string? Mail) { public int Twice => 2; }\n"
        "[ApiController] public class C : ControllerBase { [HttpPost(\"a\")] public void M(Ask ask) { } }");
    assert_string_equal(schema_text(((Fixture *)*state)->pool, service->routes.items[0].request),
                        "{count: integer{\"minimum\":1,\"maximum\":9}, code!: "
                        "string{\"maxLength\":5,\"minLength\":2}, mail: email?}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(minimal_handlers_answer_as_the_framework_does),
        FIXTURE_TEST(a_declared_success_that_is_never_returned_is_marked),
        FIXTURE_TEST(filters_have_their_answers),
        FIXTURE_TEST(helpers_are_followed),
        FIXTURE_TEST(a_mediator_is_followed_to_its_one_handler),
        FIXTURE_TEST(middleware_fills_empty_errors),
        FIXTURE_TEST(api_controllers_answer_as_the_framework_does),
        FIXTURE_TEST(other_controllers_leave_errors_empty),
        FIXTURE_TEST(fast_endpoints_answer_by_what_they_send),
        FIXTURE_TEST(a_schema_has_what_the_serializer_writes),
        FIXTURE_TEST(a_values_type_is_inferred),
        FIXTURE_TEST(serializer_options_change_the_schema),
        FIXTURE_TEST(a_request_has_its_validation_as_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
