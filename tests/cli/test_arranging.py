"""What a scaffolded test arranges and sends. tests/e2e/test_services.py sees the same tests pass."""

import re
from pathlib import Path

from tests.support.harness import RepoTest

SERVICES = Path(__file__).parent.parent / "e2e" / "services"
TEST = re.compile(r"<c>(.*?)</c>.*?new ContractHost\(\);(.*?)\n    }", re.S)
WEB_PROJECT = '<Project Sdk="Microsoft.NET.Sdk.Web"><PropertyGroup><TargetFramework>net10.0</TargetFramework></PropertyGroup></Project>'


class Arranged(RepoTest):
    def scaffold(self, name=None):
        """Each test's body, by its response."""
        if name:
            self.copy_tree(SERVICES / name)
        self.plan = self.lens_json("scaffold", "--write", status=0)
        texts = [path.read_text() for path in self.root.rglob("*ContractTests.cs")]
        return {response: body for text in texts for response, body in TEST.findall(text)}

    def assert_steps(self, body, *steps):
        found = re.findall(r'await (?:Given\.(\w+)Async|host\.Store\.(\w+)Async\("(\w+)")', body)
        self.assertEqual([given or f"{verb} {entity}" for given, verb, entity in found], list(steps))

    def given(self):
        return next(self.root.rglob("Given.cs"))


class Rentals(Arranged):
    PARENTS = ("Add Region", "Shop", "Tool")

    def test_parents_come_first_and_the_store_stands_in_for_a_missing_post(self):
        tests = self.scaffold("rentals")
        self.assertEqual(self.plan["skipped"], 0)
        self.assert_steps(tests["POST /rentals 201"], *self.PARENTS)
        self.assertIn('"toolId": "{{tool}}"', tests["POST /rentals 201"])
        self.assertIn('{shop["data"]!["slug"]}', tests["DELETE /shops/{slug} 204"])
        self.assert_steps(tests["POST /moves 204"], "Add Region", "Shop", "OtherShop")
        self.assert_steps(tests["POST /rentals 404"])

    def test_a_state_is_reached_by_creation_then_by_operations_then_in_the_store(self):
        tests = self.scaffold("rentals")
        self.assert_steps(tests["GET /rentals/{id} 402"], *self.PARENTS, "RentalWithOtherDueOnId")
        self.assertIn('"dueOn": "2001-01-15"', self.given().read_text())
        self.assert_steps(tests["POST /rentals/{id}/return 204"], *self.PARENTS, "RentalId", "ConfirmRental", "CollectRental")
        self.assert_steps(tests["POST /rentals/{id}/collect 409"], *self.PARENTS, "RentalId")
        self.assertIn('UpdateAsync("Tool", tool, new { Withdrawn = true })', tests["GET /tools/{id}/cover 410"])

    def test_each_kind_of_refusal_is_provoked_by_its_own_cause(self):
        tests = self.scaffold("rentals")
        self.assert_steps(tests["POST /shops 409"], "Add Region", "Shop")
        self.assert_steps(tests["DELETE /shops/{slug} 409"], *self.PARENTS)
        self.assertIn("new { Till = 5 }", tests["POST /shops/{id}/payouts 202"])
        self.assertIn("new string('x', 29_000_000)", tests["POST /manuals 413"])
        self.assertIn('"/regions/999999999"', tests["GET /regions/{id} 410"])
        self.assertIn('"quantity": 11', tests["POST /rentals 422"])
        self.assertIn('"lines":[]', tests["POST /rentals 400"])
        self.assertIn("Caller.Stranger", tests["GET /rentals/{id} 403"])
        self.assertIn('"insurable":false', tests["GET /tools/{id}/cover 422"])
        self.assertNotIn("Downstream", tests["GET /tools/{id}/cover 404"])
        self.assertIn('new { Token = "sample", ExpiresAt = "2099-', tests["POST /invitations/accept 204"])

    def test_forms_spans_and_sums_that_a_handler_checks_by_hand(self):
        tests = self.scaffold("rentals")
        booked = tests["POST /workshops/{id}/bookings 204"]
        self.assert_steps(booked, "Workshop", "Last Workshop", "Add Licence")
        self.assertIn("new { Holder = Caller.SignedIn.Id }", booked)
        self.assertIn('"start": "{{DateTime.UtcNow.Date.AddDays(3).AddMinutes(720)', booked)
        self.assertIn('"end": "{{DateTime.UtcNow.Date.AddDays(3).AddMinutes(765)', booked)
        self.assertIn('"bench": "Wood"', booked)
        self.assertIn('"code":"WS-456"', tests["POST /workshops 201"])
        self.assertIn("AsNewcomer()", tests["POST /workshops/{id}/bookings 402"])
        self.assertIn('"seats": 11', tests["POST /workshops/{id}/bookings 409"])
        self.assertIn("Assert.Null(response.Content.Headers.ContentType)", tests["GET /workshops/by-code/{code} 410"])

    def test_who_made_a_thing_and_what_was_sent_before(self):
        tests = self.scaffold("rentals")
        self.assertIn("Caller.Stranger", tests["POST /clubs/{id}/join 204"])
        self.assert_steps(tests["POST /clubs/{id}/join 409"], "ClubId")
        self.assertIn("Caller.Stranger", tests["POST /clubs/{id}/endorse 204"])
        self.assertIn("new { Listed = true }", tests["POST /clubs/{id}/endorse 204"])
        self.assertRegex(tests["POST /clubs 422"], r'"name": "unknown-id",\s+"handle": "sample"')
        self.assertIn('"version":{{clubModel["Version"]}}', tests["PUT /clubs/{id} 204"])
        self.assert_steps(tests["GET /charters 200"], "ClubId", "Add Charter")
        self.assert_steps(tests["GET /home 200"], "Find Region", "Add Region")

    def test_what_a_filter_or_middleware_answers_for_a_route(self):
        tests = self.scaffold("rentals")
        self.assertIn("/clubs/999999999/badges", tests["POST /clubs/{id}/badges 404"])
        self.assertIn("Caller.Stranger", tests["POST /clubs/{id}/badges 403"])
        self.assert_steps(tests["POST /clubs/{id}/badges 409"], "ClubId", "Badge")
        self.assertNotIn("POST /workshops 409", tests)  # nothing of a workshop is unique

    def test_a_later_test_uses_the_edited_given_and_adds_only_what_it_lacks(self):
        self.scaffold("rentals")
        edited = self.given().read_text().replace('"stock":10', '"stock":500')
        self.given().write_text(edited)
        self.replace(
            "src/Rentals/Program.cs",
            "app.Run();",
            'app.MapGet("/tools/{id:guid}", async (Guid id, RentalsDb db) =>\n'
            "    await db.Tools.FindAsync(id) is { } tool ? Results.Ok(tool) : Results.NotFound());\napp.Run();",
        )
        self.assert_steps(self.scaffold()["GET /tools/{id} 200"], *self.PARENTS)
        self.assertIn('"stock":500', edited)
        self.assertEqual(self.given().read_text(), edited)


class Lending(Arranged):
    def setUp(self):
        super().setUp()
        self.copy_tree(Path(__file__).parent / "lending")
        self.tests = self.scaffold()

    def test_nothing_is_left_to_arrange(self):
        self.assertEqual([test["name"] for test in self.plan["tests"] if test["arrange"]], [])

    def test_a_fixed_limit_is_filled_with_rows_that_count(self):
        self.assertIn("count < 3", self.tests["POST /loans 409"])
        self.assertIn('AddAsync("Loan", new { MemberId = member["id"], IsOpen = true })', self.tests["POST /loans 409"])
        self.assert_steps(self.tests["POST /loans 200"], "Member")

    def test_a_stale_version_and_patches_that_fail(self):
        self.assertIn('"version":999999999', self.tests["PUT /members/{id} 409"])
        self.assertIn('"version":{{member["version"]}}', self.tests["PUT /members/{id} 204"])
        self.assertIn('"path": "/unknown"', self.tests["PATCH /members/{id} 422"])
        self.assertIn('"value":""', self.tests["PATCH /members/{id}/card 422"])

    def test_what_a_handler_needs_before_it_comes_to_the_point(self):
        self.assert_steps(self.tests["PUT /loans/{id} 404"], "Member")
        self.assert_steps(self.tests["DELETE /notes/{id} 204"], "Member", "Note", "Last Note")
        self.assert_steps(self.tests["GET /members/{Id}/since 200"], "MemberWithOtherJoined")

    def test_a_row_that_the_handler_knows_by_name_may_be_a_seeded_one(self):
        self.assertIn('FindAsync("Shelf", new { Name = "Returns" }) ??', self.tests["DELETE /shelves/{id} 409"])

    def test_keys_in_a_route_object_a_specification_and_a_period(self):
        self.assertIn("/members/ffffffff-", self.tests["GET /members/{Id}/since 404"])
        self.assertIn('Token = "sample"', self.tests["POST /entries 204"])
        self.assertIn("/loans/due?year=2099&month=1", self.tests["GET /loans/due 200"])


class Accounts(Arranged):
    def test_an_identity_service_is_followed_to_the_user_and_the_role_that_it_asks_for(self):
        self.copy_tree(Path(__file__).parent / "accounts")
        tests = self.scaffold()
        self.assert_steps(tests["POST /sessions 204"], "Account")
        self.assert_steps(tests["POST /tokens 204"], "Account")
        self.assertIn('InRole("Admin")', tests["POST /purges 204"])

    def test_what_a_put_did_a_policy_that_is_waited_for_and_a_provider_by_name(self):
        self.copy_tree(Path(__file__).parent / "accounts")
        tests = self.scaffold()
        self.assert_steps(tests["DELETE /papers/{id}/star 204"], "Add Paper", "PutPaperStar")
        self.assertIn("Caller.Stranger", tests["DELETE /papers/{id} 409"])
        self.assertIn("name a sign-in provider that the service has", [test["arrange"] for test in self.plan["tests"]])

    def test_a_validator_of_nothing_but_a_key_gets_the_empty_one(self):
        self.copy_tree(Path(__file__).parent / "accounts")
        self.assertIn("/badges/00000000-0000-0000-0000-000000000000", self.scaffold()["GET /badges/{id} 422"])

    def test_secrets_and_the_parents_of_what_is_unknown(self):
        self.copy_tree(Path(__file__).parent / "accounts")
        tests = self.scaffold()
        self.assertIn("Second-Pa55word!", tests["POST /passwords 204"])
        self.assert_steps(tests["DELETE /users/{userId}/folders/{folderId}/files/{id} 404"], "Add Folder")
        left = {test["name"].split(".")[-1]: test["arrange"] for test in self.plan["tests"]}
        self.assertEqual(left["PostResetsReturns204"], "give 'resetToken' a value that the service accepts")


class Ballots(Arranged):
    def setUp(self):
        super().setUp()
        self.tests = self.scaffold("ballots")

    def test_nothing_is_left_to_arrange(self):
        self.assertEqual(self.plan["skipped"], 0)

    def test_identity_s_codes_and_confirmed_accounts(self):
        self.assertIn('"code":"bWFpbGVk"', self.tests["POST /accounts/confirm 204"].replace(" ", ""))
        self.assertIn('"code":"d3Jvbmch"', self.tests["POST /accounts/reset 410"].replace(" ", ""))
        self.assertIn("EmailConfirmed = true", self.tests["POST /accounts/sign-in 204"])
        self.assertNotIn("Wrong", self.tests["PUT /accounts/password 204"])

    def test_a_thing_that_must_be_the_caller_s_is_made_so(self):
        self.assert_steps(self.tests["GET /ballots/{id} 200"], "Ballot")
        self.assertIn('"userId": "{{Caller.SignedIn.Id}}"', self.given().read_text())
        self.assertIn("Caller.SignedIn", self.tests["POST /accounts/farewell 200"])

    def test_a_key_of_a_dictionary_names_what_it_refers_to(self):
        self.assert_steps(self.tests["PUT /ballots/interests 204"], "Add Topic")

    def test_rules_are_kept_and_broken_on_what_the_validator_sees(self):
        self.assertRegex(self.tests["POST /ballots 200"], r'"choices": \[\s+"sample",\s+"\w+"\s+\]')
        self.assertIn('Assert.Equal("application/json"', self.tests["POST /ballots 422"])
        self.assertIn("x" * 10, self.tests["PUT /ballots/{id}/title 422"])


class Showroom(Arranged):
    def setUp(self):
        super().setUp()
        self.copy_tree(Path(__file__).parent / "showroom")
        self.tests = self.scaffold()

    def test_an_entity_s_own_key_in_a_body_is_no_reference(self):
        self.assert_steps(self.tests["POST /sofas 200"])
        self.assertNotIn("sofaId", self.tests["POST /sofas 200"])
        self.assertIn('"sofaId":{{sofa["sofaId"]}}', self.tests["PUT /sofas/{id} 204"])

    def test_a_row_under_the_caller_s_id_is_there_or_not(self):
        self.assertIn('AddAsync("Buyer", new { Id = await host.AddUserAsync(', self.tests["GET /buyers/{id} 200"])
        self.assert_steps(self.tests["GET /buyers/{id} 404"])
        self.assertIn("/buyers/{Caller.SignedIn.Id}", self.tests["GET /buyers/{id} 404"])
        self.assertIn("AsNewcomer()", self.tests["GET /users/{id} 404"])
        self.assertIn("/users/{Caller.SignedIn.Id}", self.tests["GET /users/{id} 404"])

    def test_a_user_s_token_comes_from_the_store_although_a_request_makes_users(self):
        self.assertIn('AddAsync("User", new { InviteToken = "sample"', self.tests["POST /confirmations 204"])

    def test_an_enum_is_not_sent_as_none(self):
        self.assertIn('"channel": 1', self.tests["POST /leads 204"])

    def test_a_refusal_is_provoked_by_the_exit_that_a_test_can_reach(self):
        self.assertIn("IsFounder = true", self.tests["DELETE /users/{id} 409"])
        self.assertIn('"line": "123456"', self.tests["POST /leads 204"])
        self.assert_steps(self.tests["POST /lamps 200"])
        self.assert_steps(self.tests["PUT /sofas/{id}/sale 204"], "Sofa")

    def test_only_what_an_earlier_check_prevents_is_skipped(self):
        skipped = {f"{test['path']} {test['status']}" for test in self.plan["tests"] if test.get("arrange")}
        self.assertEqual(skipped, {"/sofas 409", "/lamps 404", "/leads 409", "/sofas/{id}/sale 409"})


class Fallbacks(Arranged):
    def test_only_a_request_that_another_test_sends_may_fail_without_failing_this_one(self):
        self.scaffold("rentals")
        methods = dict(re.findall(r"Task<JsonNode> (\w+)Async(.*?)\n    }", self.given().read_text(), re.S))
        self.assertIn('AddInsteadAsync(response, "Shop", key: "data.id")', methods["Shop"])
        self.assertIn('AddInsteadAsync(response, "Tool", new { ShopId = shop["data"]!["id"] }, key: "")', methods["Tool"])
        self.assertIn('SkipIfFailedAsync("POST /rentals 201")', methods["RentalId"])
        for name in (name for name in methods if "Other" in name):
            self.assertNotRegex(methods[name], "AddInstead|SkipIf")
        self.assertTrue(any("Other" in name for name in methods))

    def test_a_test_that_may_skip_so_is_approved_in_every_framework(self):
        self.copy_tree(SERVICES / "rentals")
        self.commit()
        for package, version in (("xunit.v3", "3.2.2"), ("NUnit", "4.4.0"), ("MSTest", "4.0.2")):
            with self.subTest(package):
                self.git("clean", "-fdq")
                reference = f'<ItemGroup><PackageReference Include="{package}" Version="{version}" /></ItemGroup>'
                self.write("tests/Unit/Unit.csproj", f'<Project Sdk="Microsoft.NET.Sdk">{reference}</Project>')
                self.scaffold()
                self.assertIn("Assert.", next(self.root.rglob("Unarranged.cs")).read_text())
                self.assertEqual(self.lens_json("check", status=0)["review"], "APPROVED")


class Pricing(Arranged):
    def test_preconditions_and_states_in_sql(self):
        tests = {response.replace("/v1", ""): body for response, body in self.scaffold("pricing").items()}
        self.assertIn('("If-Match", $"{etag}")', tests["PUT /price-lists/{id} 200"])
        self.assertIn('("If-None-Match", $"{etag}")', tests["GET /price-lists/{id} 304"])
        self.assertNotIn("If-Match", tests["PUT /price-lists/{id} 428"])
        self.assertRegex(tests["POST /price-lists/{id}/prices 422"], r"Given\.Archive\w*Async")
        self.assertIn("Answer(HttpStatusCode.InternalServerError)", tests["GET /price-lists/{id}/prices/{sku}/quote 502"])

    def test_a_refit_reply_is_named_as_its_settings_say(self):
        self.copy_tree(SERVICES / "pricing")
        settings = "new RefitSettings(new SystemTextJsonContentSerializer(new() { PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower }))"
        self.replace("src/Pricing.Api/Program.cs", "<IExchangeRatesApi>()", f"<IExchangeRatesApi>({settings})")
        self.assertIn('"as_of"', self.scaffold()["GET /v1/price-lists/{id}/prices/{sku}/quote 200"])


class Binding(Arranged):
    def test_a_bare_400_is_asserted_to_be_empty_and_so_approved(self):
        self.write("Api/Api.csproj", WEB_PROJECT)
        self.write("Api/Program.cs", 'var app = WebApplication.Create(args);\napp.MapGet("/{id}", (int id) => id);')
        self.assertIn("Assert.Empty(await response.Content", self.scaffold()["GET /{id} 400"])
        self.assertEqual(self.lens_json("check", status=0)["review"], "APPROVED")


class ModelState(Arranged):
    def refusal_of(self, member):
        self.write("Api/Api.csproj", WEB_PROJECT)
        self.write(
            "Api/Program.cs",
            """var builder = WebApplication.CreateBuilder(args);
            builder.Services.AddControllers(options => options.Filters.Add<Strict>());
            var app = builder.Build(); app.MapControllers(); app.Run();
            public class Strict : IActionFilter { public void OnActionExecuting(ActionExecutingContext context) {
                if (!context.ModelState.IsValid) context.Result = new UnprocessableEntityResult(); } }
            public class Rules : AbstractValidator<Cat> { public Rules() => RuleFor(cat => cat.Name).NotEmpty(); }
            [Route("cats")] public class CatsController(IValidator<Cat> rules) : ControllerBase {
                [HttpPost] public IActionResult Add([FromBody] Cat cat) { rules.ValidateAndThrow(cat); return NoContent(); } }
            public class Cat { public string? Name { get; set; } """ + member + "}",
        )
        return self.scaffold()["POST /cats 422"]

    def test_it_hears_of_an_annotation(self):
        self.assertIn('"lives":-1', self.refusal_of("[Range(0, 9)] public int Lives { get; set; }"))

    def test_it_does_not_hear_of_a_validator_that_runs_later(self):
        self.assertIn("not the expected type", self.refusal_of(""))


class Spelling(Arranged):
    def request_for(self, parameter, body=""):
        self.write("Api/Api.csproj", WEB_PROJECT)
        self.write("Api/Program.cs", 'var app = WebApplication.Create(args);\napp.MapPost("/a", () => Results.NoContent());\napp.Run();')
        self.write(
            "api.yaml",
            f"openapi: 3.1.0\ninfo: {{title: A, version: '1'}}\npaths:\n  /a:\n    post:\n      parameters: [{parameter}]\n"
            f"      {body}\n      responses: {{'204': {{description: Done}}}}\n",
        )
        self.git("clean", "-fdq", "tests")
        return self.scaffold()["POST /a 204"]

    def test_a_list_or_an_object_in_the_query_follows_its_style(self):
        for style, example, query in (
            ("style: form", "[3, 4]", "p=3&p=4"),
            ("explode: false", "[3, 4]", "p=3,4"),
            ("style: pipeDelimited, explode: false", "[3, 4]", "p=3%7C4"),
            ("style: deepObject", "{x: a b}", "p%5Bx%5D=a%20b"),
        ):
            with self.subTest(style):
                self.assertIn(f'"/a?{query}"', self.request_for(f"{{name: p, in: query, required: true, {style}, example: {example}}}"))

    def test_made_up_values_keep_to_the_schema(self):
        for schema, value in (
            ("{type: array, minItems: 2, uniqueItems: true, items: {type: string}}", '["sample","almond"]'),
            ("{type: string, pattern: '^[A-C]{2}-\\d{3}$'}", '"AB-456"'),
            ("{type: integer, exclusiveMinimum: 7, multipleOf: 5}", "10"),
            ("{type: object, additionalProperties: {type: integer}}", '{"sample":1}'),
        ):
            with self.subTest(schema):
                members = f"{{type: object, required: [v], properties: {{v: {schema}, optional: {{type: string}}}}}}"
                body = f"requestBody: {{content: {{application/json: {{schema: {members}}}}}}}"
                self.assertIn(f'"""{{"v":{value}}}"""', self.request_for("", body))


class ByHand(Arranged):
    """Handlers that keep their own store, or read the request themselves."""

    def service(self, code):
        self.write("Api/Api.csproj", WEB_PROJECT)
        self.write("Api/Program.cs", f"var app = WebApplication.Create(args);\napp.MapControllers();\n{code}")
        return self.scaffold()

    def test_a_list_is_filled_only_by_an_operation_that_adds_to_it(self):
        tests = self.service("""
            var songs = new List<Song>();
            app.MapPost("/songs", (Song song) => { songs.Add(song); return Results.Created("/songs/1", song); });
            app.Run();
            public record Song(string Title);
            public class Charts
            {
                readonly List<Song> _hits = [], _flops = [];
                public void Promote(Song song) => _hits.Add(song);
                public Song? Hit() => _hits.LastOrDefault();
                public Song? Flop() => _flops.LastOrDefault();
            }
            [ApiController]
            public class ChartsController(Charts charts, Dictionary<string, Song> named) : ControllerBase
            {
                [HttpPost("promotions")] public void Promote(Song song) => charts.Promote(song);
                [HttpGet("hit")] public Song? Hit() => charts.Hit();
                [HttpGet("flop")] public Song? Flop() => charts.Flop();
                [HttpGet("name")] public string? Name() => named.Keys.FirstOrDefault();
            }""")
        self.assert_steps(tests["GET /hit 200"], "Song")
        self.assertIn('"/promotions"', self.given().read_text())
        self.assertNotIn('"/songs"', self.given().read_text())
        suite = "".join(path.read_text() for path in self.root.rglob("*ContractTests.cs"))
        skipped = re.findall(r'Skip = "Arrange: add the Song that the handler looks for."\)]\s+public async Task (\w+)', suite)
        self.assertEqual((sorted(skipped), self.plan["skipped"]), (["GetFlopReturns200", "GetNameReturns200"], 2))

    def test_a_query_value_that_is_parsed_is_sent(self):
        tests = self.service('app.MapGet("/raw", (HttpRequest r) => int.Parse(r.Query["n"]!));\napp.Run();')
        self.assertRegex(tests["GET /raw 200"], r'"/raw\?n=\d+"')

    def test_a_patch_that_only_the_contract_describes_is_never_sent_empty(self):
        body = "requestBody: {content: {application/json-patch+json: {schema: {type: array, items: {type: object}}}}}"
        song = "{type: object, required: [id, title], properties: {id: {type: integer}, title: {type: string}}}"
        self.write(
            "api.yaml",
            "openapi: 3.1.0\ninfo: {title: A, version: '1'}\npaths:\n"
            f"  /a: {{patch: {{{body}, responses: {{'200': {{description: Done, content: {{application/json: {{schema: {song}}}}}}}}}}}}}\n"
            f"  /b: {{patch: {{{body}, responses: {{'204': {{description: Done}}}}}}}}\n",
        )
        tests = self.service(
            'app.MapPatch("/a", (HttpRequest r) => new { id = 1, title = "a" });\n'
            'app.MapPatch("/b", (HttpRequest r) => Results.NoContent());\napp.Run();'
        )
        self.assertRegex(tests["PATCH /a 200"], r'"op": ?"replace",\s*"path": ?"/title"')
        self.assertEqual(self.plan["skipped"], 1)

    def test_an_untyped_patch_that_may_not_be_empty_is_left_to_the_developer(self):
        for refusal, skipped in (("p.Operations.Count == 0", 1), ("!p.Operations.Any()", 1), ("p.Operations.Count > 9", 0)):
            with self.subTest(refusal):
                self.git("clean", "-fdq")
                self.service(f'app.MapPatch("/a", ([FromBody] JsonPatchDocument p) => {refusal} ? Results.BadRequest() : Results.NoContent());')
                suite = "".join(path.read_text() for path in self.root.rglob("*ContractTests.cs"))
                self.assertEqual(len(re.findall(r'send a patch operation.*\s+public async Task PatchAReturns204', suite)), skipped)

    def test_a_request_is_filled_however_deep_its_lists_go(self):
        self.write_all(
            {
                "Api/Api.csproj": WEB_PROJECT,
                "Api/Program.cs": """var app = WebApplication.Create(args);
                app.MapPost("/theatres", (Theatre theatre) => Results.NoContent());
                app.Run();
                public class Theatre { public required Hall[] Halls { get; set; } }
                public class Hall { public required Tier[] Tiers { get; set; } }
                public class Tier { public required Seat[] Seats { get; set; } }
                public class Seat { public required int Row { get; set; } }""",
            }
        )
        self.assertIn('"row": 1', self.scaffold()["POST /theatres 204"])

    def test_fastendpoints_gets_json_where_only_the_path_binds_its_request(self):
        self.write_all(
            {
                "Api/Api.csproj": WEB_PROJECT,
                "Api/Program.cs": """var app = WebApplication.Create(args);
                app.UseFastEndpoints();
                app.Run();
                public class ByName { public string Name { get; set; } }
                public class Marked { [RouteParam] public string Name { get; set; } }
                class Hide : Endpoint<ByName> {
                    public override void Configure() { Put("/hide/{name}"); AllowAnonymous(); }
                    public override Task HandleAsync(ByName r, CancellationToken t) => Send.NoContentAsync(t); }
                class Show : Endpoint<Marked> {
                    public override void Configure() { Put("/show/{name}"); AllowAnonymous(); }
                    public override Task HandleAsync(Marked r, CancellationToken t) => Send.NoContentAsync(t); }""",
            }
        )
        tests = self.scaffold()
        self.assertRegex(tests["PUT /hide/{name} 204"], r'StringContent\("+\{\}"+, Encoding.UTF8, "application/json"')
        self.assertNotIn("StringContent", tests["PUT /show/{name} 204"])

    def test_a_version_in_the_media_type_and_headers_in_an_object(self):
        self.write_all(
            {
                "Api/Api.csproj": WEB_PROJECT,
                "Api/Program.cs": """var builder = WebApplication.CreateBuilder(args);
                builder.Services.AddControllers();
                builder.Services.AddApiVersioning(o => o.ApiVersionReader = new MediaTypeApiVersionReader()).AddMvc();
                var app = builder.Build();
                app.MapControllers();
                app.Run();
                public class Desk { [FromHeader(Name = "X-Desk")] public required string Name { get; set; } }
                [ApiController, ApiVersion(1.0)] public class TagsController : ControllerBase {
                    [HttpDelete("tags")] public IActionResult Clear([FromHeader] Desk desk) => NoContent(); }""",
            }
        )
        sent = dict(re.findall(r'WithoutValidation\("(.*?)", "(.*?)"', self.scaffold()["DELETE /tags 204"]))
        self.assertEqual(sorted(sent), ["Accept", "X-Desk"])
        self.assertEqual(sent["Accept"], "application/json;v=1.0, application/json;q=0.9")

    def test_a_caller_s_row_is_that_of_the_user_that_refers_to_identity_s(self):
        self.write_all(
            {
                "Api/Api.csproj": (Path(__file__).parent / "showroom/Showroom.csproj").read_text(),
                "Api/Program.cs": """var builder = WebApplication.CreateBuilder(args);
                builder.Services.AddDbContext<Db>(o => o.UseSqlite("Data Source=a.db"));
                builder.Services.AddIdentity<IdentityUser, IdentityRole>().AddEntityFrameworkStores<Db>();
                var app = builder.Build();
                app.MapDelete("/me", () => Results.NoContent()).RequireAuthorization();
                app.Run();
                public class User { public Guid Id { get; set; } public string IdentityId { get; set; } = ""; }
                public class Db : IdentityDbContext { public DbSet<User> People => Set<User>(); }""",
            }
        )
        self.scaffold()
        self.assertIn("IdentityId = caller.Id", next(self.root.rglob("CallerRows.cs")).read_text())
        self.assertIn("IdentityStandIns.Install", next(self.root.rglob("ContractHost.cs")).read_text())
