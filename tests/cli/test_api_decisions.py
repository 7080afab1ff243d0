"""Changes to the API that lie in a handler's own code, and not in its types or attributes."""

from tests.cli.test_api_review import CONTROLLER, MODELS, PROGRAM, DepotTest
from tests.support.harness import PROJECT

PALLETS = "src/Depot/Pallets.cs"


class Decisions(DepotTest):
    def setUp(self):
        super().setUp()
        self.write(PALLETS, (PROJECT / "tests/cli/pallets/Pallets.cs").read_text())
        self.commit()

    def breaks(self, old, new, status):
        self.undo()
        self.replace(PALLETS, old, new)
        return [change["description"] for change in self.changes(status) if change["breaking"]]

    def test_what_breaks(self):
        cases = [
            ("take > 50", "take > 20", "query parameter 'take' had maximum 50, and now has maximum 20"),
            ("Code.Length > 12", "Code.Length >= 9", "request body: member 'code' had maxLength 12, and now has maxLength 8"),
            ("pallet.Code) ||", "pallet.Code) || pallet.Note is null ||", "request body: member 'note' is now required"),
            ("Code.Length > 12", "Code.Length != 12", "request body: member 'code' had no minLength, and now has minLength 12"),
            ('"X-Total"', '"X-Count"', "response 200: header 'X-Total' is no longer sent"),
            ("Response.Headers.ETag = \"1\";", "", "response 200: header 'ETag' is no longer sent"),
            ("if (pallet.Shipped) return Shipping.Gone;", "", "response 422 is no longer sent by the handler"),
            ("if (pallet.Shipped) return BadRequest();", "", "response 400 is no longer sent by the handler"),
            ("if (pallet.Shipped) return BadRequest();", "if (pallet.Shipped) throw new Exception();", "response 400 becomes 500"),
            ('"{id}/ship"', '"{id:min(100)}/ship"', "path parameter 'id' had no minimum, and now has minimum 100"),
            ('Query["sort"]', 'Query["order"]', "query parameter 'sort' is renamed to 'order'"),
            ('["count"]', '["total"]', "response 200: member 'count' is renamed to 'total'"),
            ("(null, Conflict())", "(null, NotFound())", "response 409 becomes 404"),
            ("int Kilos", "int Grams", "response 200: member 'data.kilos' is renamed to 'grams'"),
            ("id == 0 ? TypedResults.NotFound() : TypedResults.Ok(id)", "TypedResults.Ok(id)", "response 404 is no longer sent"),
        ]
        for old, new, description in cases:
            with self.subTest(description):
                self.assertEqual(self.breaks(old, new, 1), [description])

    def test_a_rule_in_a_helper_counts_however_large_the_service(self):
        routes = "".join(f'app.MapGet("/bay{i}", () => {i});\n' for i in range(80))
        self.replace(PROGRAM, "app.Run();", routes + "app.Run();")
        self.replace(PALLETS, "take > 50", "Paging.IsTooLong(take)")
        self.write("src/Depot/Paging.cs", "static class Paging { public static bool IsTooLong(int n) => n > Limits.Page; }")
        self.write("src/Depot/Limits.cs", "static class Limits { public const int Page = 50; }")
        self.commit()
        self.replace("src/Depot/Limits.cs", "50", "20")
        descriptions = [change["description"] for change in self.changes(1)]
        self.assertEqual(descriptions, ["query parameter 'take' had maximum 50, and now has maximum 20"])

    def test_taking_more_forms_of_a_text_breaks_nobody(self):
        check = '    if (!code.StartsWith("X")) return Results.BadRequest();\n'
        route = f'app.MapGet("/codes", (string code) => {{\n{check}    return Results.Ok(1); }});\n'
        self.replace(PROGRAM, "app.Run();", route + "app.Run();")
        self.commit()
        self.replace(PROGRAM, check, "")
        self.assertEqual(self.changes(0), [])  # a request without the code still gets its 400

    def test_what_does_not(self):
        cases = [
            ("take > 50", "take >= 51"),
            ("return Ok(yard.Pallets.Take", "if (take == 0) return Ok(Array.Empty<Load>());\nreturn Ok(yard.Pallets.Take"),
            ('[HttpPost("old")]\n    public IActionResult Retired() => StatusCode(410);', ""),
            ("if (take > 50) return BadRequest();", ""),
            ("string.IsNullOrEmpty(pallet.Code) || pallet.Code.Length > 12", "pallet.Code is not { Length: > 0 and <= 12 }"),
            ('"{id}/ship"', '"{id:int:min(1)}/ship"'),
            ('int take = 10)\n    {', ')\n    {\nvar take = int.Parse(Request.Query["take"]!);'),
            ('Ok(new Dictionary<string, int> { ["count"] = 1 })', "Ok(new { Count = 1 })"),
            ('[HttpGet("count")]', 'public void Tidy() { }\n[HttpGet("count")]'),
            ('Response.Headers["X-Total"] = "0";', 'Response.Headers.Append("x-total", "0");'),
        ]
        for old, new in cases:
            with self.subTest(new):
                self.assertEqual(self.breaks(old, new, 0), [])

    def test_of_two_handlers_on_one_route_each_is_held_against_itself(self):
        self.replace(PALLETS, '[HttpPost]', '[HttpGet] public IActionResult Other(int take) => take > 9 ? NotFound() : Ok();\n[HttpPost]')
        self.commit()
        self.replace(PALLETS, "public enum", "// A comment.\npublic enum")
        self.assertEqual(self.changes(0), [])

    def test_two_types_of_one_name_under_one_status(self):
        for space, member in ("Old", "Text"), ("New", "Reason"):
            self.write(f"src/Depot/{space}.cs", f"namespace {space}; public record Fault(string {member});")
        self.replace(CONTROLLER, "return NotFound();", 'return id < 0 ? NotFound(new Old.Fault("")) : NotFound(new New.Fault(""));')
        self.commit()
        self.replace("src/Depot/Old.cs", "string Text", "string Text, int Code = 0")
        self.assertEqual([change["description"] for change in self.changes(0)], ["response 404: member 'code' is new"])

    def test_a_check_may_move_into_an_attribute(self):
        self.replace(PALLETS, "string.IsNullOrEmpty(pallet.Code) || pallet.Code.Length > 12", "false")
        self.replace(PALLETS, "string? Code", "[System.ComponentModel.DataAnnotations.MaxLength(12)] string Code")
        self.changes(0)

    def test_what_is_only_declared_now_is_no_proof_of_a_break(self):
        self.replace(CONTROLLER, "[HttpPost]", "[HttpPost, ProducesResponseType<Shelf>(201)]")
        self.replace(CONTROLLER, 'Created("/crates/1", Sample)', "Vendor.Answer(crate)")
        self.assertEqual([change["unknown"] for change in self.changes(0)], [True])

    def test_a_location_may_be_set_by_hand(self):
        by_hand = '{ Response.Headers.Location = "/crates/1"; return StatusCode(201, Sample); }'
        self.replace(CONTROLLER, '=> Created("/crates/1", Sample);', by_hand)
        self.assertEqual(self.changes(0), [])


class StartUp(DepotTest):
    def gists(self):
        return {change["description"] for change in self.changes(1) if change["breaking"]}

    def test_an_operation_may_have_gone_to_a_generator(self):
        self.replace(PROGRAM, "app.Run", "app.MapMediatorEndpoints();\napp.Run")
        self.commit()
        self.replace(CONTROLLER, "public IActionResult Add", "private IActionResult Add")
        self.assertEqual(self.gists(), {"the operation is removed"})
        self.replace(PROGRAM, "MapMediatorEndpoints", "MapCrateEndpoints")
        self.assertEqual([change["unknown"] for change in self.changes(0)], [True])

    def test_controllers_that_are_no_longer_mapped_or_elsewhere(self):
        self.replace(PROGRAM, "app.MapControllers", 'app.MapGroup("v2").MapControllers')
        self.assertIn("the operation moves to POST /v2/crates", self.gists())
        self.replace(PROGRAM, 'app.MapGroup("v2").MapControllers();', 'app.MapGet("/ping", () => 1);')
        self.assertEqual(self.gists(), {"the operation is removed"})

    def test_members_are_compared_under_a_policy_that_cannot_be_read(self):
        self.replace(PROGRAM, "JsonNamingPolicy.CamelCase", "Vendor.Naming.Instance")
        self.changes(0)
        self.commit()
        self.replace(MODELS, ", int Level", "")
        self.assertIn("response 200: member 'Shelf.Level' is removed", self.gists())

    def test_how_newtonsoft_writes_a_moment(self):
        self.replace(MODELS, "int Level", "DateTime Built")
        self.replace(PROGRAM, "var app", "builder.Services.AddMvc().AddNewtonsoftJson(o => { /**/ });\nvar app")
        self.commit()
        for option, words in [
            ("Converters.Add(new UnixDateTimeConverter())", "changes from string (date-time) to integer (int64)"),
            ('DateFormatString = "dd/MM/yyyy"', "changes its format from date-time to none"),
        ]:
            self.undo()
            self.replace(PROGRAM, "/**/", f"o.SerializerSettings.{option};")
            self.assertIn(f"response 200: member 'shelf.built' {words}", self.gists())

    def test_a_status_selector_answers_only_for_what_is_thrown(self):
        selector = "e => e switch { KeyNotFoundException => 404, TimeoutException => 504, _ => 500 }"
        self.replace(PROGRAM, "app.Map", f"app.UseExceptionHandler(new ExceptionHandlerOptions {{ StatusCodeSelector = {selector} }});\napp.Map")
        self.replace(CONTROLLER, "return NotFound();", "throw new KeyNotFoundException();")
        self.commit()
        self.replace(PROGRAM, "504", "503")
        self.assertEqual(self.changes(0), [])
        self.replace(PROGRAM, "404", "410")
        self.assertEqual(self.gists(), {"response 404 becomes 410"})

    def test_a_longer_password_for_identity(self):
        self.replace(PROGRAM, "var app", "builder.Services.AddIdentityApiEndpoints<IdentityUser>(o => { /**/ });\nvar app")
        self.replace(PROGRAM, "app.Run", "app.MapIdentityApi<IdentityUser>();\napp.Run")
        self.commit()
        self.replace(PROGRAM, "/**/", "o.Password.RequiredLength = 12;")
        self.assertIn("request body: member 'password' had minLength 6, and now has minLength 12", self.gists())

    def test_what_moves_out_of_sight_is_unknown(self):
        seen = """app.MapPost("/notes", (Shelf shelf, HttpRequest request) =>
            shelf.Level > 9 ? Results.NotFound() : shelf.Level > 5 ? Results.Conflict(shelf) : shelf.Level > 2 ? Vendor.Answer() : Results.Ok(1));"""
        unseen = """app.MapPost("/notes", async (HttpRequest request) =>
            request.ContentLength > 9 ? Results.StatusCode(413) : request.IsHttps ? Results.Conflict(new { A = 1 }) : await Vendor.Answer(request.Body));"""
        self.replace(PROGRAM, "app.Run();", f"{seen}\napp.Run();")
        self.commit()
        self.replace(PROGRAM, seen, unseen)
        unknown = {change["status"] or change["kind"] for change in self.changes(0) if change["unknown"]}
        self.assertEqual(unknown, {"200", "404", "409", "request-body-unknown"})

    def test_a_name_or_a_shape_that_is_not_known_may_be_the_same(self):
        self.replace(PROGRAM, "JsonNamingPolicy.CamelCase", "Vendor.Naming")
        self.commit()
        self.replace(MODELS, "string AisleCode", '[property: System.Text.Json.Serialization.JsonPropertyName("aisle_code")] string Aisle')
        self.assertEqual({change["unknown"] for change in self.changes(0)}, {True})
        self.undo()
        self.replace(CONTROLLER, "return Ok(Sample);", "return Ok(new[] { Sample });")
        self.commit()
        self.replace(CONTROLLER, "if (id != 1)", "if (id == 2) return Ok(new List<Vendor.Crate>(Vendor.All));\nif (id != 1)")
        self.assertEqual({change["unknown"] for change in self.changes(0)}, {True})

    def test_an_overload_for_another_type_does_not_hide_the_frameworks(self):
        self.replace(CONTROLLER, "return NotFound();", "return NotFound(Sample.Shelf);")
        self.commit()
        own = "IActionResult NotFound(Crate crate) => StatusCode(410); IActionResult Ok(Crate[] all) => Accepted();"
        self.replace(CONTROLLER, "    [HttpPost]", f"{own}\n    [HttpPost]")
        self.assertEqual(self.changes(0), [])


class Hauliers(DepotTest):
    SOURCE = "src/Depot/Hauliers.cs"
    BEHAVIOUR = ".AddOpenBehavior(typeof(Validating<,>))"
    VALIDATORS = ".AddValidatorsFromAssemblyContaining<Program>()"

    def setUp(self):
        super().setUp()
        self.write(self.SOURCE, (PROJECT / "tests/cli/pallets/Hauliers.cs").read_text())
        mediator = f"AddMediatR(mediator => mediator.RegisterServicesFromAssemblyContaining<Program>(){self.BEHAVIOUR})"
        self.replace(PROGRAM, "var app", f"builder.Services{self.VALIDATORS}.{mediator};\nvar app")
        self.replace(PROGRAM, "app.Run", "app.UseFastEndpoints();\napp.Run")
        self.commit()

    def breaks(self, old, new, path=SOURCE):
        self.undo()
        self.replace(path, old, new)
        changes = self.lens_json("diff", "--since", "HEAD")["changes"]
        return {f"{change['method']} {change['path']}": change["description"] for change in changes if change["breaking"]}

    def test_a_body_that_is_serialized_by_hand_has_the_names_of_its_own_options(self):
        names = {operation: words.split("'")[1::2] for operation, words in self.breaks("TradeName", "ShortName").items()}
        self.assertEqual(names, {
            "POST /hauliers": ["tradeName", "shortName"],
            "GET /hauliers/text": ["TradeName", "ShortName"],
            "GET /hauliers/options": ["trade_name", "short_name"],
            "GET /hauliers/unread": ["TradeName", "ShortName"],
            "GET /hauliers/stream": ["tradeName", "shortName"],
            "PUT /hauliers": ["trade_name", "short_name"],
        })
        self.assertEqual(list(self.breaks("SnakeCaseLower", "CamelCase")), ["GET /hauliers/options", "PUT /hauliers"])
        self.assertEqual(self.breaks("Known, Snake", "Known, Vendor.Options"), {})

    def test_rules_that_reach_their_member_through_a_selector(self):
        self.assertIn("'name' had maxLength 30, and now has maxLength 20", self.breaks("Length(30)", "Length(20)")["POST /hauliers"])
        self.assertIn("'town' changes its rule pattern", self.breaks("[a-z]+", "[a-z]{3,}")["POST /hauliers"])

    def test_a_claim_that_a_member_is_bound_from(self):
        self.assertEqual(self.breaks('"tenant"', '"depot"'), {"POST /bookings": "the operation needed claim tenant, and now needs claim depot"})
        for optional in '[FromClaim("town", IsRequired = false)]', '[FromClaim("sub")]':
            self.assertEqual(self.breaks("public int Crates", f"{optional} public string? Who {{ get; set; }} public int Crates"), {})

    def test_validation_that_is_switched_off(self):
        suppress = "AddControllers().ConfigureApiBehaviorOptions(options => options.SuppressModelStateInvalidFilter = true)"
        cases = [
            (self.BEHAVIOUR, "", PROGRAM, "POST /hauliers"),
            (self.VALIDATORS, "", PROGRAM, "POST /hauliers"),
            ("AddControllers()", suppress, PROGRAM, "POST /crates"),
            ('Post("bookings");', 'Post("bookings"); DontThrowIfValidationFails();', self.SOURCE, "POST /bookings"),
        ]
        for *edit, operation in cases:
            with self.subTest(edit[0]):
                self.assertIn("validation is switched off", self.breaks(*edit)[operation])

    def test_validation_that_a_package_takes_over_or_that_loses_a_rule(self):
        self.assertEqual(self.breaks("typeof(Validating<,>)", "typeof(Vendor.ValidationStep<,>)", PROGRAM), {})
        self.assertEqual(self.breaks(".MaximumLength(30)", ""), {})
