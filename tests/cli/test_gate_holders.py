"""K1 and K4: roundabout ways in which a test comes by its client, its URL or its body."""

from tests.support.samples import Case, GateCases

ASK = 'var response = await {}.GetAsync("/books/1"); $OK «K4 content-type body»'
ENVELOPE = {
    "routes": 'app.MapGet("/wrapped", () => Results.Ok(new Reply<string> { Data = "Emma" }));',
    "service": "public class Reply<T> : Microsoft.AspNetCore.Mvc.ProblemDetails { public T? Data { get; set; } }",
}


class Clients(GateCases):
    gates = ("K1", "K4")
    by_an_enums_member = Case(
        "var all = new Dictionary<Who, HttpClient> { [Who.Guest] = _client };\n" + ASK.format("all[Who.Guest]"),
        types="enum Who { Guest }",
    )
    in_a_dictionary_made_by_linq = Case(
        'var all = new[] { "a", "b" }.ToDictionary(role => role, role => factory.CreateClient());\n' + ASK.format('all["a"]')
    )
    behind_handlers_that_a_loop_links = Case(
        "DelegatingHandler[] all = [new Pass(), new Pass()];\n"
        "for (var i = all.Length - 1; i > 0; i--) all[i - 1].InnerHandler = all[i];\n"
        "all[^1].InnerHandler = factory.Server.CreateHandler();\n" + ASK.format("new HttpClient(all[0])"),
        types="class Pass : DelegatingHandler;",
    )
    from_an_interfaces_default_method = Case(
        "IHasClient holder = new Holder(_client);\n" + ASK.format("holder.Open()"),
        types="interface IHasClient { HttpClient Http { get; } HttpClient Open() => Http; } record Holder(HttpClient Http) : IHasClient;",
    )
    a_message_through_a_client_that_cannot_be_followed = Case(
        'await Vendor.Client().SendAsync(new HttpRequestMessage(HttpMethod.Get, "/books/1")); «K1 ? cannot be followed»',
        expect={"K4": "inconclusive"},
    )
    tests_that_come_from_a_package = Case(
        types="public class Crud : Vendor.CrudTests<Program>; «K1 ? may come from CrudTests»", expect={"K4": "inconclusive"}
    )
    a_package_that_is_told_the_entry_point = Case(
        "await Vendor.StartAsync(typeof(Program)); «K1 ? has no source»", expect={"K4": "inconclusive"}
    )


class Urls(GateCases):
    gates = ("K4",)
    a_members_type_picks_the_overload = Case(
        "$GET $OK $JSON $READ Assert.Equal(1, book!.Id);\n"
        "var gone = await _client.DeleteAsync(Links.Of(book.Id)); Assert.Equal(403, (int)gone.StatusCode); «K4 content-type body»",
        types='record Filter; static class Links { public static string Of(Filter filter) => "/books"; '
        'public static string Of(int id) => $"/books/{id}"; }',
    )


class Bodies(GateCases):
    gates = ("K4",)
    one_of_a_list_that_is_not_known_pins_no_status = Case(
        "$GET $JSON $BODY response.StatusCode.Should().BeOneOf(Enum.GetValues<HttpStatusCode>()); «K4 status»"
    )
    a_cast_before_a_generic_call = Case(
        'var kept = new Dictionary<string, HttpResponseMessage> { ["a"] = await _client.GetAsync("/books/1") }; «K4 content-type body»\n'
        'Assert.Equal(200, (int)kept.Read<HttpResponseMessage>("a").StatusCode);',
        types="static class Keeping { public static T Read<T>(this Dictionary<string, T> all, string key) => all[key]; }",
    )
    a_status_set_beside_an_empty_result_has_none = Case(
        'Assert.Equal(410, (int)(await _client.GetAsync("/old")).StatusCode);',
        routes='app.MapGet("/old", (HttpContext http) => { http.Response.StatusCode = 410; return Results.Empty; });',
    )
    unless_one_is_written = Case(
        'Assert.Equal(410, (int)(await _client.GetAsync("/old")).StatusCode); «K4 content-type body»',
        routes='app.MapGet("/old", async (HttpContext http) => { http.Response.StatusCode = 410; '
        "await http.Response.WriteAsJsonAsync(Shelf.Books); return Results.Empty; });",
    )
    a_success_that_derives_from_a_problem_is_a_value = Case(
        'var response = await _client.GetAsync("/wrapped"); $OK $JSON $BODY', **ENVELOPE
    )
    reading_it_expects_no_error = Case(
        'var response = await _client.GetAsync("/wrapped"); $OK\n'
        'var again = await _client.GetAsync("/wrapped"); Assert.Equal("application/json", again.Content.Headers.ContentType!.MediaType);\n'
        'Assert.Equal("Emma", (await again.Content.ReadFromJsonAsync<Reply<string>>())!.Data);',
        **ENVELOPE,
    )
