"""How scaffolded tests spell their requests, and what the preview foresees of them."""

import json
import re

from tests.cli.test_arranging import Arranged
from tests.cli.test_openapi import CSPROJ, PROGRAM, SOURCES


class Sent(Arranged):
    def from_source(self, name):
        self.write("src/Api/Api.csproj", CSPROJ)
        self.write(PROGRAM, (SOURCES / f"{name}.cs").read_text())
        self.tests = self.scaffold()

    def from_contract(self, handler, path, operation):
        self.write("src/Api/Api.csproj", CSPROJ)
        self.write(PROGRAM, f"var app = WebApplication.Create(args);\napp.{handler};\napp.Run();\nenum Lamp {{ On }}")
        operation = {"responses": {"200": {"description": "OK"}}, **operation}
        paths = {path: {"post" if "requestBody" in operation else "get": operation}}
        self.write("api.json", json.dumps({"openapi": "3.0.3", "info": {"title": "A", "version": "1"}, "paths": paths}))
        self.tests = self.scaffold()

    def url(self, response):
        return re.search(r'"(/[^"]*)"', self.tests[response])[1]

    def body(self, response):
        return json.loads(re.search(r'"""(.*?)"""', self.tests[response], re.S)[1])


def content(**properties):
    schema = {"type": "object", "required": list(properties), "properties": properties}
    return {"content": {"application/json": {"schema": schema}}}


class FromSource(Sent):
    def test_objects_lists_and_dictionaries_are_spelled_as_mvc_binds_them(self):
        self.from_source("Bound")
        self.assertRegex(self.url("GET /q/nested 200"), r"^/q/nested\?Sold\.Until=[-\d]+$")
        self.assertRegex(self.url("GET /q/named 200"), r"^/q/named\?w\.Until=[-\d]+$")
        self.assertEqual(self.url("GET /q/tags 200"), "/q/tags?tags%5Bsample%5D=1&n=1&n=2")
        self.assertIn('["Slots[0].Until"]', self.tests["POST /q/form 200"])

    def test_types_that_bind_in_a_way_of_their_own(self):
        self.from_source("Bound")
        self.assertRegex(self.url("GET /carts/{id} 200"), r"^/carts/[-0-9a-f]{36}$")
        self.assertEqual([test["path"] for test in self.plan["tests"] if test["arrange"] and "/q/" not in test["path"]], ["/spans"])
        self.assertEqual(self.body("POST /events 200"), [{"$type": "opened", "door": 1}])
        self.assertIn('new StringContent("[]"', self.tests["PATCH /anything 200"])
        self.assertEqual(self.body("POST /by-hand 200"), {"door": 1})
        self.assertNotIn("POST /by-hand 400", self.tests)
        self.assertIn('("X-V", "3.1-beta")', self.tests["GET /versioned 200"])

    def test_what_comes_back_is_expected_as_the_framework_sends_it(self):
        self.from_source("Bound")
        self.assertIn('"application/json"', self.tests["GET /q/either 200"])
        self.assertRegex(self.tests["GET /ticks 200"], r'(?s)ResponseHeadersRead.*"text/event-stream"')
        for path in ("first", "day", "size", "kept"):
            self.assertIn(f"GET /q/{path} 204", self.tests)
        self.assertNotIn("GET /q/sure 204", self.tests)
        document = self.lens_json("openapi", status=0)
        paths = document["paths"]
        latest, shapes = (paths[path]["get"]["responses"]["200"]["content"]["application/json"]["schema"] for path in ("/latest", "/shapes"))
        self.assertIn({"type": "null"}, latest["oneOf"])
        own = paths["/own-options"]["get"]["responses"]["200"]["content"]["application/json"]["schema"]["$ref"]
        self.assertEqual(list(document["components"]["schemas"][own.rpartition("/")[2]]["properties"]), ["Door"])
        self.assertEqual([shape["required"] for shape in shapes["anyOf"]], [["a"], ["b"]])

    def test_a_member_that_is_demanded_only_sometimes_is_left_out_where_it_may_be(self):
        self.from_source("Bound")
        self.assertEqual(self.body("POST /reviews 204"), {"score": 4, "channel": 1, "signed": False, "odd": "sample"})
        self.assertEqual({key: self.body("POST /complaints 409")[key] for key in ("score", "comment")}, {"score": 2, "comment": "sample"})

    def test_settings_that_change_every_route(self):
        self.write("src/Api/Api.csproj", CSPROJ)
        self.write(PROGRAM, (SOURCES / "Bound.cs").read_text())
        self.replace(PROGRAM, "AddControllers();", """AddControllers(o => o.OutputFormatters.RemoveType<HttpNoContentOutputFormatter>());
            builder.Services.AddApiVersioning(o => o.DefaultApiVersion = ApiVersion.Parse("2.5")).AddMvc();
            builder.Services.ConfigureHttpJsonOptions(o => o.SerializerOptions.RespectRequiredConstructorParameters = true);""")
        self.tests = self.scaffold()
        self.assertNotIn("GET /q/first 204", self.tests)
        self.assertIn('("X-V", "2.5")', self.tests["GET /q/first 200"])
        self.assertIn("title", self.body("POST /reviews 204"))

    def test_fast_endpoints_get_what_they_ask_for(self):
        self.from_source("Asked")
        self.assertEqual(self.url("GET /shelves/{n} 200"), "/shelves/1?row=1")
        self.assertEqual(self.url("GET /books 200"), "/books?Author=sample")


class FromContract(Sent):
    def test_a_path_is_spelled_in_its_style_and_a_handler_may_take_it_apart(self):
        numbers = {"type": "array", "minItems": 2, "items": {"type": "integer"}}
        parameters = [{"name": name, "in": "path", "style": name, "schema": numbers} for name in ("label", "matrix")]
        self.from_contract('MapGet("/{label}/{matrix}", (string label, string matrix) => { })', "/{label}/{matrix}", {"parameters": parameters})
        self.assertEqual(self.url("GET /{label}/{matrix} 200"), "/.1,2/;matrix=1,2")
        self.assertNotIn("will fail", self.plan["notes"] or "")

    def test_items_that_must_differ_do(self):
        def three(**items):
            return {"type": "array", "minItems": 3, "uniqueItems": True, "items": items}

        body = content(
            days=three(type="string", format="date"),
            steps=three(type="integer", multipleOf=5),
            prices={"type": "object", "minProperties": 3, "additionalProperties": {"type": "integer"}},
        )
        self.from_contract('MapPost("/a", (JsonElement body) => { })', "/a", {"requestBody": body})
        sent = self.body("POST /a 200")
        self.assertEqual([len(set(values)) for values in sent.values()], [3, 3, 3])
        self.assertEqual([step % 5 for step in sent["steps"]], [0, 0, 0])

    def test_the_preview_foresees_an_enum_a_date_and_a_secret(self):
        for value, schema, words in (
            ("Lamp.On", {"enum": ["On"]}, "string in the contract, but integer"),
            ("DateTime.UtcNow", {"type": "string", "format": "date"}, "date in the contract, but date-time"),
            ('"x"', {"type": "string", "writeOnly": True}, "writeOnly"),
        ):
            self.git("clean", "-fdq")
            responses = {"200": {"description": "OK", **content(a=schema)}}
            self.from_contract(f'MapGet("/a", () => new {{ a = {value} }})', "/a", {"responses": responses})
            self.assertRegex(self.plan["notes"], f"GetAReturns200 will fail.*{words}")
