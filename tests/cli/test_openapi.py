"""`openapi`: the document that the source gives, and the contract that is pinned from it."""

import json

from tests.support.harness import PROJECT, RepoTest

SOURCES = PROJECT / "tests/cli/described"
CSPROJ = (
    '<Project Sdk="Microsoft.NET.Sdk.Web"><PropertyGroup><TargetFramework>net10.0</TargetFramework>'
    "<Nullable>enable</Nullable><ImplicitUsings>enable</ImplicitUsings></PropertyGroup></Project>"
)
PROGRAM = "src/Api/Program.cs"
DRAFT = "record Draft(string Text); class Rules : AbstractValidator<Draft> { Rules() => RuleFor(x => x.Text).NotEmpty(); }"
PINNED = "contracts/api.openapi.yaml"


class Described(RepoTest):
    def lay_out(self, name):
        self.write("src/Api/Api.csproj", CSPROJ)
        self.write(PROGRAM, (SOURCES / f"{name}.cs").read_text())

    def describe(self, name=None):
        if name:
            self.lay_out(name)
        self.document = self.lens_json("openapi", status=0)
        self.schemas = self.document["components"]["schemas"]

    def operation(self, name):
        method, path = name.split()
        return self.document["paths"][path][method.lower()]

    def follow(self, schema):
        return self.schemas[schema["$ref"].split("/")[-1]] if "$ref" in schema else schema

    def request(self, name, media_type="application/json"):
        return self.follow(self.operation(name)["requestBody"]["content"][media_type]["schema"])

    def response(self, name):
        return self.follow(self.operation(name)["responses"]["200"]["content"]["application/json"]["schema"])

    def parameters(self, name):
        return {parameter["name"]: parameter for parameter in self.operation(name)["parameters"]}


class Converted(Described):
    def setUp(self):
        super().setUp()
        self.describe("Converted")
        self.members = self.response("GET /sessions/{id}")["properties"]

    def test_a_factory_hides_only_the_types_that_it_takes(self):
        self.assertEqual(self.members["age"]["x-unknown"], "a converter writes Maybe")
        self.assertEqual(self.follow(self.members["token"])["required"], ["value"])

    def test_a_factory_that_names_no_type_may_take_any_wrapper(self):
        self.replace(PROGRAM, "type.IsGenericType &&", "type.Name.EndsWith(suffix) ||")
        self.describe()
        self.assertIn("x-unknown", self.response("GET /sessions/{id}")["properties"]["token"])

    def test_a_class_that_implements_a_collection_is_written_as_one(self):
        self.assertEqual(self.members["labels"]["additionalProperties"]["type"], "integer")
        self.assertEqual(self.follow(self.members["trail"]["items"])["required"], ["value"])

    def test_an_override_has_the_route_and_the_binding_of_its_base(self):
        self.assertEqual(self.parameters("GET /sessions/{id}")["If-Match"]["in"], "header")

    def test_a_list_in_the_container_says_nothing_of_other_lists(self):
        self.assertEqual(self.request("POST /counts")["items"]["type"], "integer")


class Requests(Described):
    def test_a_validator_gives_its_rules(self):
        self.describe("Validated")
        body = self.request("POST /trips")
        members = body["properties"]
        self.assertEqual(body["required"], ["title", "stops"])
        self.assertEqual((members["title"]["minLength"], members["title"]["maxLength"]), (3, 80))
        self.assertEqual((members["price"]["exclusiveMinimum"], members["price"]["maximum"]), (0.5, 10000))
        self.assertEqual((members["starts"]["x-after"], members["ends"]["x-after"]), ("$now", "starts"))
        self.assertEqual(members["currency"]["enum"], ["EUR", "GBP"])
        self.assertEqual(members["class"], {"type": "string", "examples": ["F", "Y"]})
        self.assertEqual(members["season"], {"type": "string", "enum": ["high", "low"], "x-unread-rule": "Must"})
        self.assertEqual((members["pin"]["pattern"], members["pin"]["x-patterns"]), ("[A-Z]", ["[0-9]"]))
        self.assertEqual(members["pin"]["x-unread-rule"], "Must")
        self.assertEqual(members["stops"]["minItems"], 1)
        self.assertEqual(self.follow(members["stops"]["items"])["properties"]["city"]["maxLength"], 20)

    def test_a_conditional_rule_is_not_made_unconditional(self):
        self.describe("Validated")
        members = self.request("POST /trips")["properties"]
        self.assertEqual(members["note"]["type"], ["string", "null"])
        self.assertEqual((members["note"]["x-sometimes"]["minLength"], members["note"]["maxLength"]), (10, 99))
        self.assertNotIn("minLength", members["note"])
        self.assertEqual(members["mail"]["x-sometimes"], {"format": "email"})

    def test_the_rules_of_a_message_reach_the_inputs_that_it_is_made_from(self):
        self.write("src/Api/Checking.cs", "class Checking<T>(IValidator<T> rules) : IPipelineBehavior<T, int>;")
        self.describe("Validated")
        self.assertEqual(self.parameters("PUT /trips/{id}")["id"]["schema"]["exclusiveMinimum"], 0)
        body = self.request("PUT /trips/{id}")
        self.assertEqual((body["required"], body["properties"]["text"]["maxLength"]), (["text"], 12))

    def test_a_pipeline_validates_a_message_and_not_the_body_that_one_holds(self):
        self.describe("Piped")
        self.assertEqual(self.request("POST /notes")["required"], ["text"])
        self.assertNotIn("required", self.request("PUT /notes/{id}"))

    def test_a_rule_that_nothing_runs_requires_nothing(self):
        self.write("src/Api/Draft.cs", DRAFT)
        self.describe("Validated")
        self.assertEqual(self.request("POST /drafts")["properties"]["text"]["minLength"], 1)
        self.assertNotIn("required", self.request("POST /drafts"))

    def test_annotations_forms_patches_and_versions(self):
        self.describe("Controlled")
        members = self.request("POST /users")["properties"]
        self.assertEqual((members["code"]["pattern"], members["again"]["x-equals"]), ("^(?:a|b)$", "code"))
        self.assertEqual(members["age"]["x-unread-rule"], "Adult")
        self.assertEqual((members["rank"]["enum"], members["agrees"]["const"]), (["NewHere", "OldHand"], True))
        form = self.request("POST /users/photo", "multipart/form-data")
        self.assertEqual((form["required"], form["properties"]["file"]["format"]), (["file"], "binary"))
        self.assertEqual(self.request("PATCH /users", "application/json-patch+json")["type"], "array")
        version = self.parameters("POST /users")["X-Version"]
        self.assertEqual((version["in"], version["required"], version["example"]), ("header", True, "2.0"))
        self.assertEqual(self.operation("POST /users")["security"], [{"Bearer": []}])


class Responses(Described):
    def test_newtonsoft_has_its_own_settings_and_attributes(self):
        self.describe("Controlled")
        body = self.response("GET /users")
        self.assertEqual(list(body["properties"]), ["full_name", "nick", "rank", "visits", "remark"])
        self.assertEqual(body["required"], ["full_name", "nick", "rank", "visits"])
        self.assertEqual(self.follow(body["properties"]["rank"])["enum"], ["NewHere", "old-hand"])

    def test_shapes_are_as_strict_as_the_source_proves(self):
        self.describe("Shaped")
        members = self.response("GET /pets/{id}")["properties"]
        self.assertEqual((members["name"]["type"], members["unset"]["type"]), ("string", ["string", "null"]))
        self.assertEqual(members["mother"]["oneOf"], [{"$ref": "#/components/schemas/Pet"}, {"type": "null"}])
        self.assertTrue(members["born"]["x-offset-optional"])
        self.assertEqual(members["chip"]["type"], "string")
        self.assertEqual(members["meals"]["additionalProperties"]["type"], "integer")
        self.assertEqual(self.follow(members["coat"])["enum"], ["short_hair", "bald"])
        self.assertNotIn("enum", self.follow(members["tricks"]))
        self.assertEqual(list(members["price"]), ["x-unknown"])
        self.assertEqual(self.response("GET /pets")["properties"]["items"]["items"]["$ref"].split("/")[-1], "Pet")
        self.assertNotIn("secret", members)
        self.assertEqual(self.schemas["Spot"]["required"], ["row"])
        self.assertIn("PageOfPet", self.schemas)

    def test_a_value_that_a_filter_wraps_has_no_known_shape(self):
        self.lay_out("Controlled")
        self.replace(PROGRAM, "AddControllers()", "AddControllers(options => options.Filters.Add<Envelope>())")
        self.write("src/Api/Envelope.cs", (SOURCES / "Envelope.cs").read_text())
        self.describe()
        self.assertEqual(self.response("GET /users"), {"x-unknown": "Envelope wraps the value"})

    def test_a_polymorphic_type_has_its_discriminator(self):
        self.describe("Shaped")
        payment = self.request("PUT /pets/{id}")
        self.assertEqual(payment["discriminator"]["propertyName"], "kind")
        card = self.follow({"$ref": payment["discriminator"]["mapping"]["card"]})
        self.assertEqual((list(card["properties"]), card["properties"]["kind"]["const"]), (["kind", "last4"], "card"))
        self.assertEqual(list(self.parameters("PUT /pets/{id}")), ["id"])

    def test_both_formats_say_the_same_and_moving_code_changes_nothing(self):
        self.describe("Shaped")
        self.write("a.yaml", text := self.lens("openapi", status=0).stdout)
        self.write("b.json", json.dumps(self.document))
        self.assertEqual(self.lens_json("detect")["services"][0]["contracts"], ["a.yaml", "b.json"])
        first = next(line for line in self.read(PROGRAM).splitlines(True) if line.startswith("app.Map"))
        self.replace(PROGRAM, first, "")
        self.replace(PROGRAM, "app.Run();", f"{first}app.Run();")
        self.assertEqual(self.lens("openapi", status=0).stdout, text)


class Pinning(Described):
    def test_write_pins_the_contract_and_accepts_a_change(self):
        self.lay_out("Shaped")
        self.assertIn(f"Wrote {PINNED}", self.lens("openapi", "--write", status=0).stdout)
        self.assertIn("is up to date.\n", self.lens("openapi", "--write", status=0).stdout)
        self.replace(PROGRAM, "string Name", "string Called")
        self.assertEqual(self.lens_json("detect")["services"][0]["contracts"], [PINNED])
        self.assertNotIn("called", self.read(PINNED))
        self.lens("openapi", "--write", status=0)
        self.assertIn("called", self.read(PINNED))

    def test_a_contract_written_by_hand_is_never_replaced(self):
        self.lay_out("Shaped")
        self.write(PINNED, text := self.lens("openapi", status=0).stdout + "# ours\n")
        self.assertIn("never replaced", self.lens("openapi", "--write", status=2).stderr)
        self.assertEqual(self.read(PINNED), text)

    def test_a_document_that_the_build_writes_gives_way(self):
        self.describe("Shaped")
        self.write("src/Api/Api.json", json.dumps(self.document))
        setting = "<OpenApiDocumentsDirectory>.</OpenApiDocumentsDirectory>"
        self.replace("src/Api/Api.csproj", "<Nullable>", f"{setting}<Nullable>")
        for _ in range(2):
            self.lens("openapi", "--write", status=0)
            self.assertEqual(self.lens_json("detect")["services"][0]["contracts"], [PINNED])
