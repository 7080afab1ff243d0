"""`fix` offers only what it can prove, never a value that is disputed, and marks what it takes from a run."""

import json

from tests.support.stand_in import KNOWN, SENT, UNKNOWN, StandInTest

TESTS = "tests/Parcels.Tests/ParcelTests.cs"
PROGRAM = "src/Parcels.Api/Program.cs"
CONTRACT = "contracts/parcels.yaml"


class WeakTest(StandInTest):
    def weaken_known(self):
        self.replace(TESTS, 'response.ShouldBe(HttpStatusCode.OK, "application/json");', "Assert.Equal(HttpStatusCode.OK, response.StatusCode);")
        self.replace(TESTS, 'Assert.Equal("Lyon", found!.City);', "")
        self.response(KNOWN)["notices"] = ["status"]

    def mend(self):
        result = self.lens_json("fix", status=0)
        (defect,) = result["defects"]
        return defect, [line[1:].strip() for line in result["patch"].splitlines() if line.startswith("+ ")]


class Proof(WeakTest):
    def test_an_edit_that_the_lens_does_not_bear_out_is_left_and_the_others_stand(self):
        self.weaken_known()
        self.write("tests/Parcels.Tests/Hollow.cs", """
            namespace Hollow;
            public static class Assert { public static void Equal(object a, object b) { } }
            public class HollowTests(ParcelsFactory factory) : IClassFixture<ParcelsFactory>
            {
                [Fact]
                public async Task Missing()
                {
                    var response = await factory.CreateClient().GetAsync("/parcels/9");
                    Xunit.Assert.Equal(System.Net.HttpStatusCode.NotFound, response.StatusCode);
                }
            }""")
        self.replace(TESTS, "[Fact]\n    public async Task An_unknown", "public async Task An_unknown")
        result = self.lens_json("fix", "--write", status=0)
        self.assertEqual((result["files"], result["mended"]), ([TESTS], 1))
        self.assertIn("would not find it mended", result["defects"][0]["reason"])
        self.assertEqual(self.lens_json("fix")["files"], [])


class Disagreement(WeakTest):
    def test_a_member_that_the_source_lacks_or_types_otherwise_is_not_asserted(self):
        self.weaken_known()
        program = self.read(PROGRAM)
        for record in ("Parcel(int Number, string City)", "Parcel(Guid Id, string City)"):
            with self.subTest(record):
                self.write(PROGRAM, program.replace("Parcel(int Id, string City)", record))
                defect, added = self.mend()
                self.assertEqual((defect["edit"], len(added)), ("asserts content type", 1))
                self.assertIn("disagree about its body", defect["reason"])

    def test_a_400_that_the_framework_sends_in_an_undeclared_type_is_left(self):
        self.write("src/Parcels.Api/Crates.cs", """
            using Microsoft.AspNetCore.Mvc;
            public record Crate([System.ComponentModel.DataAnnotations.Required] string Label);
            [ApiController, Route("crates")]
            public class CratesController : ControllerBase
            {
                [HttpPost, ProducesResponseType(204), ProducesResponseType(400)]
                public IActionResult Add(Crate crate) => NoContent();
            }""")
        self.replace(PROGRAM, "app.Run();", "app.MapControllers();\napp.Run();")
        declared = '  /crates: {post: {responses: {"400": {description: "", content: {text/plain: {}, application/json: {}}}}}}\n'
        self.replace(CONTRACT, "components:\n", declared + "components:\n")
        self.replace(TESTS, "    [Theory]", """[Fact] public async Task Label() {
            var response = await client.PostAsJsonAsync("/crates", new { });
            Assert.Equal(HttpStatusCode.BadRequest, response.StatusCode);
            }\n[Theory]""")
        defect, added = self.mend()
        self.assertEqual(added, [])
        self.assertIn("application/problem+json, which the contract does not declare", defect["reason"])

    def test_a_location_that_the_source_does_not_send_is_not_asserted(self):
        self.replace(TESTS, "Assert.NotNull(response.Headers.Location);", "")
        self.replace(PROGRAM, 'Results.Created($"/parcels/{sent.Id}", sent)', "Results.Json(sent, statusCode: 201)")
        self.assertEqual(self.mend()[1], [])
        self.verify(0)
        self.assertEqual(self.mend()[1], ["Assert.NotNull(response.Headers.Location);"])

    def test_what_a_run_contradicts_is_not_asserted(self):
        self.weaken_known()
        self.response(KNOWN)["type"] = "text/plain"
        self.verify(1)
        defect, added = self.mend()
        self.assertEqual(added, [])
        self.assertIn("text/plain", defect["reason"])


class Observing(WeakTest):
    def setUp(self):
        super().setUp()
        self.weaken_known()
        (self.root / CONTRACT).unlink()
        self.replace(PROGRAM, 'id == 1 ? Results.Ok(new Parcel(1, "Lyon")) : Results.Problem(statusCode: 404)', "Vendor.Find(id)")
        self.response(KNOWN).update(type="application/hal+json", body='{"id": 1, "note": null, "2027": [], "city": "Lyon"}')
        del self.tests[UNKNOWN], self.tests[SENT]

    def test_a_run_gives_what_the_source_does_not_until_a_file_changes(self):
        self.assertIn("`verify` can observe it", self.mend()[0]["reason"])
        self.verify(1)
        self.write(PROGRAM, self.read(PROGRAM))  # as a build does with what it generates
        defect, added = self.mend()
        self.assertEqual((defect["mend"], defect["observed"]), ("whole", True))
        self.assertEqual(added, [
            "// The content type as `contract-lens verify` observed it.",
            'Assert.Equal("application/hal+json", response.Content.Headers.ContentType?.MediaType);',
            "// The body as `contract-lens verify` observed it.",
            "using var bodyJson = JsonDocument.Parse(await response.Content.ReadAsStringAsync());",
            'Assert.Equal(JsonValueKind.Number, bodyJson.RootElement.GetProperty("id").ValueKind);',
            'Assert.Equal(JsonValueKind.String, bodyJson.RootElement.GetProperty("city").ValueKind);',
        ])
        self.replace(PROGRAM, "Vendor.Find", "Vendor.Search")
        self.assertEqual(self.mend()[1], [])

    def test_a_body_that_is_not_json_is_asserted_to_be_there(self):
        self.response(KNOWN).update(type="text/csv", body="1,Lyon")
        self.verify(1)
        self.assertEqual(self.mend()[1][-2:], ["var bodyText = await response.Content.ReadAsStringAsync();", "Assert.NotEmpty(bodyText);"])

    def test_members_of_no_one_kind_are_asserted_to_be_there(self):
        present = ['Assert.True(bodyJson.RootElement.TryGetProperty("sent", out _));']
        self.response(KNOWN)["body"] = '{"sent": true}'
        self.verify(1)
        self.assertEqual(self.mend()[1][-1:], present)
        self.replace(PROGRAM, "Vendor.Find(id)", "Results.Ok(new { sent = id > 0 })")
        self.assertEqual(self.mend()[1][-1:], present)

    def test_a_member_that_was_seen_null_is_given_no_kind(self):
        self.replace(PROGRAM, "Vendor.Find(id)", 'Results.Ok(new Parcel(1, "Lyon"))')
        self.response(KNOWN).update(type="application/json", body='{"id": 1, "city": null}')
        self.verify(1)
        self.assertEqual([line.split('"')[1] for line in self.mend()[1] if "GetProperty" in line], ["id"])

    def test_a_body_without_a_content_type_is_asserted_to_have_none(self):
        self.response(KNOWN).update(type=None, body="1,Lyon")
        self.verify(1)
        defect, added = self.mend()
        self.assertEqual((defect["mend"], added[1]), ("whole", "Assert.Null(response.Content.Headers.ContentType);"))

    def test_an_error_whose_value_is_null_is_asserted_to_be_empty(self):
        self.replace(PROGRAM, "Vendor.Find(id)", "Results.Content(Vendor.Reason(id), statusCode: 503)")
        self.replace(TESTS, "Assert.Equal(HttpStatusCode.OK,", "Assert.Equal(HttpStatusCode.ServiceUnavailable,")
        self.tests[KNOWN]["responses"] = [{"is": "GET /parcels/1 503", "notices": ["status"]}]
        self.assertEqual(self.verify(1)["agreement"], {"compared": 3, "agreed": 3})
        defect, added = self.mend()
        self.assertEqual((defect["mend"], added[-1]), ("whole", "Assert.Empty(bodyText);"))

    def test_a_500_may_not_be_the_one_in_the_source(self):
        self.replace(PROGRAM, "Vendor.Find(id)", "Vendor.Has(id) ? Results.Problem(statusCode: 500) : Results.Problem(statusCode: 404)")
        self.replace(TESTS, "Assert.Equal(HttpStatusCode.OK,", "Assert.Equal(HttpStatusCode.InternalServerError,")
        defect, added = self.mend()
        self.assertEqual(added, [])
        self.assertIn("an exception that nothing handles", defect["reason"])

    def test_an_error_that_may_come_in_two_forms_is_left(self):
        self.replace(PROGRAM, "app.Run();", "app.MapControllers();\napp.Run();")
        self.replace(TESTS, "    [Theory]", """[Fact] public async Task Label() {
            var response = await client.PostAsJsonAsync("/crates", new { });
            Assert.Equal(HttpStatusCode.BadRequest, response.StatusCode);
            }\n[Theory]""")
        for rule, other, mend in (
            ("", "NoContent()", "whole"),
            ("[System.ComponentModel.DataAnnotations.Range(1, 9)]", "NoContent()", "none"),
            ("", "BadRequest()", "none"),
            ("", "Vendor.Answer()", "none"),
        ):
            with self.subTest(rule=rule, other=other):
                self.write("src/Parcels.Api/Crates.cs", f"""
                    using Microsoft.AspNetCore.Mvc;
                    public record Crate({rule} int Size);
                    [ApiController, Route("crates"), Produces("application/json")]
                    public class CratesController : ControllerBase
                    {{ [HttpPost] public IActionResult Add(Crate crate) => crate.Size == 5 ? BadRequest("Taken") : {other}; }}""")
                mends = {defect["subject"]: defect["mend"] for defect in self.lens_json("fix")["defects"]}
                self.assertEqual(mends["POST /crates 400"], mend)

    def test_a_formatter_that_comes_first_may_choose_the_content_type(self):
        self.replace(PROGRAM, 'parcels.MapGet("/{id:int}", (int id) => Vendor.Find(id));', "app.MapControllers();")
        self.write("src/Parcels.Api/Parcels.cs", """
            using Microsoft.AspNetCore.Mvc;
            [ApiController, Route("parcels")]
            public class ParcelsController : ControllerBase { [HttpGet("{id}")] public Parcel Find(int id) => new(id, "Lyon"); }
            public class Hal : TextOutputFormatter { public override Task WriteResponseBodyAsync() => Task.CompletedTask; }
            public static class Setup { public static void Use(MvcOptions options) => options.OutputFormatters.Add(new Hal()); }""")
        self.assertEqual(self.mend()[0]["mend"], "whole")
        self.replace("src/Parcels.Api/Parcels.cs", "Add(new", "Insert(0, new")
        self.assertIn("a formatter of the service's own", self.mend()[0]["reason"])

    def test_only_what_every_response_had_is_used(self):
        self.tests[KNOWN]["responses"].append({**self.response(KNOWN), "body": '{"id": "a", "city": "Oslo"}'})
        self.verify(1)
        self.assertEqual([line for line in self.mend()[1] if "GetProperty" in line and "city" not in line], [])

    def test_the_cache_holds_no_value_and_a_damaged_one_is_ignored(self):
        self.verify(1)
        (file,) = self.home.glob(".cache/contract-lens/observed-*")
        self.assertNotIn("Lyon", file.read_text())
        saved = json.loads(file.read_text())
        for damaged in ("{", json.dumps({**saved, "requests": {key: {"members": [1]} for key in saved["requests"]}})):
            file.write_text(damaged)
            self.assertEqual(self.mend()[1], [])
