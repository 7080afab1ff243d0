"""The edits that `fix` offers, and those that it declines."""

import subprocess
import textwrap

from tests.support import parcels
from tests.support.harness import RepoTest

FILE = "Tests/ParcelTests.cs"
CLASS = """using System.Net;

namespace Tests;

public class ParcelTests(WebApplicationFactory<Program> factory) : IClassFixture<WebApplicationFactory<Program>>
{
    private readonly HttpClient _client = factory.CreateClient();

%s}
"""
JSON_TYPE = 'Assert.Equal("application/json", response.Content.Headers.ContentType?.MediaType);'
MICROCKS = 'microcks.TestEndpointAsync(new TestRequest { ServiceId = "Parcels:1", RunnerType = TestRunnerType.OPEN_API_SCHEMA })'


def method(body, head="[Fact]", signature="public async Task Case()"):
    return textwrap.indent(f"{head}\n{signature}\n{{\n{textwrap.indent(textwrap.dedent(body).strip(), '    ')}\n}}\n", "    ")


class FixTest(RepoTest):
    def given(self, *members, routes=""):
        self.write_all(parcels.service("a", routes=routes))
        self.write_all({"Tests/Tests.csproj": parcels.project(parcels.XUNIT, ["Xunit"]), FILE: CLASS % "\n".join(members)})

    def assert_becomes(self, before, after, *arguments, **options):
        self.given(before, **options)
        self.lens("fix", "--write", *arguments, status=0)
        self.assertEqual(self.read(FILE).replace("using System.Text.Json;\n", ""), CLASS % after)
        self.assertEqual(self.lens_json("fix", *arguments)["files"], [])

    def assert_declined(self, reason, *members, **options):
        self.given(*members, **options)
        result = self.lens_json("fix", "--gate", "K4", status=0)
        self.assertEqual(result["patch"], "")
        self.assertIn(reason, result["defects"][0]["reason"])


class Responses(FixTest):
    def test_assertions_follow_the_status(self):
        before = """
            var response = await _client.GetAsync("/a/parcels/9");

            Assert.Equal(HttpStatusCode.NotFound, response.StatusCode); // nobody sent it
        """
        added = """
            Assert.Equal("application/problem+json", response.Content.Headers.ContentType?.MediaType);
            using var problemJson = JsonDocument.Parse(await response.Content.ReadAsStringAsync());
            Assert.Equal(404, problemJson.RootElement.GetProperty("status").GetInt32());
        """
        self.assert_becomes(method(before), method(before.rstrip() + added))
        self.assertIn("using System.Net;\nusing System.Text.Json;\n\n", self.read(FILE))

    def test_a_type_that_a_member_hides_is_named_in_full(self):
        request = method('var response = await _client.GetAsync("/a/parcels/1");\nresponse.EnsureSuccessStatusCode();')
        for member, expected in (("int", "(System.Net.HttpStatusCode.OK"), ("HttpStatusCode", "(HttpStatusCode.OK")):
            self.given(f"    {member} HttpStatusCode {{ get; }}", request)
            self.assertIn(expected, self.lens_json("fix")["patch"])

    def test_a_hidden_response_is_brought_out_under_a_free_name(self):
        before = """
            var response = await _client.GetFromJsonAsync<Parcel>("/a/parcels/1", options, cancellationToken);
            Assert.Equal("Oslo", response.City);
        """
        after = f"""
            var response2 = await _client.GetAsync("/a/parcels/1", cancellationToken);
            Assert.Equal(HttpStatusCode.OK, response2.StatusCode);
            {JSON_TYPE.replace("response", "response2")}
            var response = await response2.Content.ReadFromJsonAsync<Parcel>(options, cancellationToken);
            Assert.Equal("Oslo", response.City);
        """
        self.assert_becomes(method(before), method(after))

    def test_a_deserialising_library_call_is_taken_apart(self):
        before = 'var parcel = await _client.GetAndDeserializeAsync<Parcel>("/a/parcels/1", output);\nAssert.Equal(1, parcel.Id);'
        after = f"""
            var response = await _client.GetAsync("/a/parcels/1");
            output.WriteLine(await response.Content.ReadAsStringAsync());
            Assert.Equal(HttpStatusCode.OK, response.StatusCode);
            {JSON_TYPE}
            var parcel = (await response.Content.ReadFromJsonAsync<Parcel>())!;
            Assert.Equal(1, parcel.Id);
        """
        self.assert_becomes(method(before), method(after))

    def test_requests_that_a_switch_picks_share_what_they_have_in_common(self):
        template = """
            var response = all switch { true => await _client.GetAsync("/a/parcels"), _ => await _client.GetAsync("/a/parcels/1") };
            Assert.Equal(HttpStatusCode.OK, response.StatusCode);%s
        """
        head = "[Theory, InlineData(true), InlineData(false)]", "public async Task Case(bool all)"
        self.assert_becomes(method(template % "", *head), method(template % f"\n            {JSON_TYPE}", *head))

    def test_assertions_stay_above_a_dispose(self):
        before = '(await _client.DeleteAsync("/a/parcels/1")).EnsureSuccessStatusCode().Dispose();'
        after = """
            var response = await _client.DeleteAsync("/a/parcels/1");
            Assert.Equal(HttpStatusCode.NoContent, response.StatusCode);
            Assert.True(response.Headers.Contains("X-Removed"));
            response.EnsureSuccessStatusCode().Dispose();
        """
        self.assert_becomes(method(before), method(after))

    def test_a_using_statement_gets_them_inside(self):
        template = 'using (var reply = await _client.DeleteAsync("/a/parcels/1"))\n{\n%s    Console.WriteLine();\n}'
        added = '    Assert.Equal(HttpStatusCode.NoContent, reply.StatusCode);\n    Assert.True(reply.Headers.Contains("X-Removed"));\n'
        self.assert_becomes(method(template % ""), method(template % added))

    def test_a_helper_that_keeps_the_response_gets_them(self):
        template = 'var response = await _client.GetAsync("/a/parcels");\nAssert.Equal(HttpStatusCode.OK, response.StatusCode);\n%sreturn await response.Content.ReadFromJsonAsync<Parcel[]>();'
        test = method("Assert.Single(await All());")
        signature = "private async Task<Parcel[]> All()"
        self.assert_becomes(test + method(template % "", "", signature), test + method(template % f"{JSON_TYPE}\n", "", signature))

    def test_the_source_stands_in_for_a_contract(self):
        before = 'var response = await _client.GetAsync("/count");\nAssert.Equal(HttpStatusCode.OK, response.StatusCode);'
        after = f"{before}\n{JSON_TYPE.replace('application/json', 'text/plain')}"
        self.assert_becomes(method(before), method(after), routes='app.MapGet("/count", () => "two");')
        self.assertIn("not JSON", self.lens_json("fix")["defects"][0]["reason"])

    def test_a_variable_that_is_a_keyword_or_nullable(self):
        before = 'HttpResponseMessage? @out = await _client.DeleteAsync("/a/parcels/1");\nAssert.Equal(HttpStatusCode.NoContent, @out?.StatusCode);'
        self.assert_becomes(method(before), method(f'{before}\nAssert.True(@out!.Headers.Contains("X-Removed"));'))

    def test_a_media_type_keeps_its_letter_case(self):
        before = 'var response = await _client.GetAsync("/count");\nAssert.Equal(HttpStatusCode.OK, response.StatusCode);'
        after = f"{before}\n{JSON_TYPE.replace('application/json', 'text/vnd.Shop')}"
        self.assert_becomes(method(before), method(after), routes='app.MapGet("/count", () => Results.Text("two", "text/vnd.Shop"));')

    def test_rows_that_get_different_responses_are_left(self):
        body = 'var response = await _client.GetAsync($"/a/parcels/{id}");\nAssert.Equal(status, (int)response.StatusCode);'
        rows = "[Theory, InlineData(1, 200), InlineData(9, 404)]"
        self.assert_declined("also receives", method(body, rows, "public async Task Case(int id, int status)"))

    def test_a_binding_failure_is_not_taken_for_the_400_that_a_test_gets(self):
        body = 'var response = await _client.PostAsJsonAsync("/checked", new Parcel(0, ""));\nAssert.Equal(HttpStatusCode.BadRequest, response.StatusCode);'
        routes = 'app.MapPost("/checked", (Parcel parcel) => TypedResults.NoContent()).WithValidation();'
        self.assert_declined("what its content type is", method(body), routes=routes)

    def test_nothing_is_guessed(self):
        routes = 'app.MapPut("/either", (bool b) => b ? Results.NoContent() : Results.Accepted());'
        for reason, body in {
            "several success codes": '(await _client.PutAsync("/either", null)).EnsureSuccessStatusCode();',
            "can also fail": 'await _client.GetAsync("/a/parcels/9");',
            "expects an error": 'Assert.False((await _client.GetAsync("/a/parcels/9")).IsSuccessStatusCode);',
            "could swallow": 'try { await _client.DeleteAsync("/a/parcels/1"); } catch (IOException) { }',
            "braces": 'if (Environment.Is64BitProcess) await _client.DeleteAsync("/a/parcels/1");',
            "deep inside": 'Assert.Equal(Console.ReadLine(), (await _client.GetFromJsonAsync<Parcel>("/a/parcels/1")).City);',
        }.items():
            with self.subTest(reason):
                self.assert_declined(reason, method(body), routes=routes)


class Patches(FixTest):
    def test_git_applies_the_output_and_the_file_keeps_its_form(self):
        for encoding in ("utf-8-sig", "cp1252", "utf-16"):
            with self.subTest(encoding):
                self.given(method('await _client.DeleteAsync("/a/parcels/1"); // déjà'))
                original = self.read(FILE).replace("    ", "\t").replace("\n", "\r\n").encode(encoding)
                self.write(FILE, original)
                patch = self.lens("fix", status=0, encoding=None).stdout
                self.assertEqual((self.root / FILE).read_bytes(), original)
                subprocess.run(["git", "apply", "--whitespace=nowarn"], input=patch, cwd=self.root, env=self.env, check=True)
                applied = (self.root / FILE).read_bytes()
                self.assertIn("// déjà\r\n\t\tAssert.Equal(HttpStatusCode.NoContent, response.StatusCode);\r\n", applied.decode(encoding))
                self.write(FILE, original)
                self.lens("fix", "--write", status=0)
                self.assertEqual((self.root / FILE).read_bytes(), applied)

    def test_a_contracts_text_stays_text(self):
        self.given(method('await _client.DeleteAsync("/a/parcels/1");'))
        self.replace("Api/openapi.yaml", "X-Removed", '"@E\\");\\n//"')
        self.lens("fix", "--write", status=0)
        self.assertIn(r'Assert.True(response.Headers.Contains("@E\");\u000a//"));', self.read(FILE))

    def test_a_missing_layer_is_left_to_the_scaffold(self):
        self.given()
        self.assertEqual([each["mend"] for each in self.lens_json("fix", "--microcks")["defects"]], ["scaffold"] * 2)
        self.assertIn("--gate takes", self.lens("fix", "--gate", "K9", status=2).stderr)


class OtherGates(FixTest):
    K3 = ("--gate", "K3", "--microcks")
    SIGNATURE = "public async Task Case(MicrocksContainer microcks)"
    ASSERTED = f"var result = await {MICROCKS};\nAssert.True(result.Success);"

    def test_a_dropped_result_is_asserted(self):
        for before in (f"await {MICROCKS};", f"_ = {MICROCKS};", f"var result = await {MICROCKS};"):
            with self.subTest(before):
                self.assert_becomes(method(before, "[Fact]", self.SIGNATURE), method(self.ASSERTED, "[Fact]", self.SIGNATURE), *self.K3)

    def test_a_test_that_never_waits_becomes_asynchronous(self):
        before = method(f"var run = {MICROCKS};", "[Fact]", self.SIGNATURE.replace("async Task", "void"))
        after = method(f"var run = {MICROCKS};\nAssert.True((await run).Success);", "[Fact]", self.SIGNATURE)
        self.assert_becomes(before, after, *self.K3)

    def test_a_result_that_cannot_be_awaited_is_left(self):
        for reason, body in [
            ("not awaited", f"lock (this) {{ _ = {MICROCKS}; }}"),
            ("not awaited", f"Task run;\nrun = {MICROCKS};\nawait run;"),
            ("run is declared as Task", f"Task run = {MICROCKS};\nawait run;"),
        ]:
            with self.subTest(body):
                self.given(method(body, "[Fact]", self.SIGNATURE))
                result = self.lens_json("fix", *self.K3)
                self.assertEqual(result["patch"], "")
                self.assertIn(reason, result["defects"][0]["reason"])

    def test_a_skip_is_removed(self):
        for before, after in {
            '[Fact(Skip = "slow")]': "[Fact]",
            '[Fact(DisplayName = "a", Skip = "slow")]': '[Fact(DisplayName = "a")]',
            '[Fact(Skip = "slow", Timeout = 9)]': "[Fact(Timeout = 9)]",
            '[Fact(Skip = "slow" /* for now */)]': "[Fact]",
            '[Fact(Skip = "slow", Explicit = true)]': "[Fact]",
            '[Test]\n[Explicit, Ignore("slow")]': "[Test]",
            '[Explicit, Test, Ignore("slow")]': "[Test]",
            '[Test]\n[method: Ignore("slow")]': "[Test]",
        }.items():
            with self.subTest(before):
                self.assert_becomes(method(f"await {MICROCKS};", before, self.SIGNATURE), method(self.ASSERTED, after, self.SIGNATURE), *self.K3)

    def test_a_live_url_on_the_in_process_client_loses_its_host(self):
        for code, before, after in [
            ('await _client.GetAsync($"%s/a/parcels/{1}");', "https://shop.example.com:8443", ""),
            ('await _client.GetAsync(new Uri("%s/a/parcels"));', "https://shop.example.com", "https://localhost"),
        ]:
            with self.subTest(code):
                self.assert_becomes(method(code % before), method(code % after), "--gate", "K5")
