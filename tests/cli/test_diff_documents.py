"""`diff --from --to`: each rule of the comparison, on two documents."""

import json

from tests.support.harness import RepoTest

TEXT = {"type": "string"}
NUMBER = {"type": "integer"}


def document(operation=None, *, paths=None, schemas=None, version="1.0", **rest):
    paths = paths or {"/teas": {"post": {"responses": {"200": {}}, **(operation or {})}}}
    info = {"title": "Shop", "version": version}
    return {"openapi": "3.1.0", "info": info, "paths": paths, "components": {"schemas": schemas or {}}, **rest}


def body(schema, media_type="application/json"):
    return {"content": {media_type: {"schema": schema}}}


def thing(required=(), **members):
    return {"type": "object", "properties": members, "required": list(required)}


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def query(name, **rest):
    return {"parameters": [{"name": name, "in": "query", "schema": TEXT, **rest}]}


def matching(pattern):
    return query("q", schema={**TEXT, "pattern": pattern})


def answers(*statuses):
    return {"responses": {status: {} for status in statuses}}


class Documents(RepoTest):
    def compare(self, old, new, *options, status=None):
        self.write_all({"old.json": json.dumps(old, indent=1), "new.json": json.dumps(new, indent=1)})
        return self.lens_json("diff", "--from", "old.json", "--to", "new.json", *options, status=status)["changes"]

    def verdicts(self, old, new):
        return [(c["kind"], "unknown" if c["unknown"] else c["breaking"]) for c in self.compare(old, new)]

    def test_requests_and_responses_break_in_opposite_directions(self):
        """From the wide schema to the narrow one, and back, as a request and as a response at once."""
        cases = {
            "a bound": ({**TEXT, "maxLength": 9}, {**TEXT, "maxLength": 5}),
            "a new bound": (NUMBER, {**NUMBER, "minimum": 1}),
            "an exclusive bound": ({"type": "number", "minimum": 0}, {"type": "number", "exclusiveMinimum": 0}),
            "an enum's value": ({**TEXT, "enum": ["a", "b"]}, {**TEXT, "enum": ["a"]}),
            "an enum": (TEXT, {**TEXT, "const": "a"}),
            "a pattern": (TEXT, {**TEXT, "pattern": "^a"}),
            "a type": ({"type": "number"}, NUMBER),
            "a list of types": ({"type": ["string", "boolean"]}, TEXT),
            "a format": ({**NUMBER, "format": "int64"}, {**NUMBER, "format": "int32"}),
            "null": ({"type": ["string", "null"]}, TEXT),
            "a required member": (thing(a=TEXT), thing(["a"], a=TEXT)),
            "an alternative": ({"oneOf": [TEXT, NUMBER, thing(a=TEXT)]}, {"oneOf": [NUMBER, TEXT]}),
            "a dictionary's values": ({"additionalProperties": {"type": "number"}}, {"additionalProperties": NUMBER}),
            "items": ({"items": thing(a=TEXT)}, {"items": thing(a={**TEXT, "minLength": 1})}),
        }
        for name, (wide, narrow) in cases.items():
            wide, narrow = (document({"requestBody": body(s), "responses": {"200": body(s)}}) for s in (wide, narrow))
            with self.subTest(name):
                self.assertEqual([breaks for _, breaks in self.verdicts(wide, narrow)].count(True), 1)
                broken = [[k.split("-")[0] for k, b in self.verdicts(*pair) if b] for pair in ((wide, narrow), (narrow, wide))]
                self.assertEqual(broken, [["request"], ["response"]])

    def test_the_parts_of_an_operation(self):
        key = {"security": [{"key": []}]}
        located = {"responses": {"200": {"headers": {"Location": {}}}}}
        cases = [
            ({}, query("q"), "parameter-added", False),
            ({}, query("q", required=True), "parameter-added-as-required", True),
            (query("q"), query("q", required=True), "parameter-became-required", True),
            (query("q"), query("search"), "parameter-renamed", True),
            (query("q"), {}, "parameter-removed", True),
            (query("q", schema=NUMBER), query("q"), "parameter-type-changed", False),
            (query("q"), query("q", schema=NUMBER), "parameter-type-changed", True),
            ({}, {"requestBody": {**body(TEXT), "required": True}}, "request-body-added-as-required", True),
            ({"requestBody": body(TEXT)}, {"requestBody": body(TEXT, "text/plain")}, "request-media-type-changed", True),
            (answers("201"), answers("200"), "status-changed", True),
            (answers("200", "404"), answers("200"), "status-removed", True),
            (answers("200", "400"), answers("200"), "status-removed", False),
            (answers("200"), answers("200", "409"), "status-added", False),
            (located, {}, "response-header-removed", True),
            ({"responses": {"200": body(TEXT)}}, {}, "response-body-removed", True),
            ({}, key, "security-added", True),
            (key, {}, "security-removed", False),
            (key, {"security": [{"key": ["write"]}]}, "security-narrowed", True),
            (key, {"security": [{"key": []}, {"token": []}]}, "security-widened", False),
            ({}, {"deprecated": True}, "operation-deprecated", False),
            (matching("^[A-Z]{3}$"), matching("^[A-Z]{4}$"), "parameter-changed", True),
            (matching("^[A-Z]{3}$"), matching("^[A-Z]+$"), "parameter-changed", "unknown"),
        ]
        for old, new, kind, verdict in cases:
            with self.subTest(kind, verdict=verdict):
                self.assertEqual(self.verdicts(document(old), document(new)), [(kind, verdict)])

    def test_another_spelling_is_no_change(self):
        def path(name, template):
            parameter = {"name": name, "in": "path", "schema": TEXT}
            return {template: {"get": {"parameters": [parameter], "responses": {"200": body(ref("Tea"))}}}}

        whole = {"Tea": thing(["a"], a={**NUMBER, "exclusiveMinimum": 0}, b={**TEXT, "nullable": True})}
        parts = {"Tea": {"allOf": [thing(b={"type": ["string", "null"]}), ref("A")]}, "A": thing(["a"], a={**NUMBER, "minimum": 1})}
        old = document(paths=path("id", "/v1/teas/{id}"), schemas=whole)
        new = document(paths=path("teaId", "/teas/{teaId}"), schemas=parts, servers=[{"url": "/v1"}])
        self.assertEqual(self.compare(old, new, status=0), [])

    def test_a_bound_that_every_listed_value_meets_breaks_nothing(self):
        old = document(query("q", schema={**TEXT, "enum": ["open", "fixed"]}))
        for least, status in (4, 0), (5, 1):
            self.compare(old, document(query("q", schema={**TEXT, "minLength": least})), status=status)

    def test_members_that_travel_one_way_count_only_there(self):
        def both_ways(schema):
            return document({"requestBody": body(schema), "responses": {"200": body(schema)}})

        new = thing(["id"], id={**TEXT, "readOnly": True})
        self.assertEqual(
            self.verdicts(both_ways(thing(secret={**NUMBER, "writeOnly": True})), both_ways(new)),
            [("request-member-removed", True), ("response-member-added", False)],
        )

    def test_one_cause_in_a_cyclic_schema_is_one_entry_for_every_operation(self):
        paths = {f"/r{n}": {"get": {"responses": {"200": body({"items": ref("Node")})}}} for n in range(40)}
        old, new = (document(paths=paths, schemas={"Node": thing(next=ref("Node"), **{n: TEXT})}) for n in ("name", "title"))
        changes = self.compare(old, new, status=1)
        self.assertEqual((len(changes), {(c["cause"], c["name"]) for c in changes}), (40, {(1, "[].name")}))
        line = int(changes[0]["location"].removeprefix("new.json:"))
        self.assertIn('"title"', self.read("new.json").splitlines()[line - 1])
        text = self.lens("diff", "--from=old.json", "--to=new.json", status=1).stdout
        self.assertEqual(text.count("breaking:"), 1)
        self.assertIn("40 operations: Node.name is renamed to 'title'", text)

    def test_a_long_chain_of_schemas(self):
        def chain(last):
            schemas = {f"S{n}": thing(next=ref(f"S{n + 1}")) for n in range(20000)}
            return document({"responses": {"200": body(ref("S0"))}}, schemas={**schemas, "S20000": last})

        self.assertEqual(self.verdicts(chain(TEXT), chain(NUMBER)), [("response-member-type-changed", True)])

    def test_a_new_major_version_accepts_a_break(self):
        self.assertIsNone(self.compare(document(answers("201")), document(version="1.1"), status=1)[0]["accepted"])
        (change,) = self.compare(document(answers("201")), document(version="v2"), status=0)
        self.assertTrue(change["breaking"])
        self.assertIn("from 1.0 to v2", change["accepted"])

    def test_documents_in_any_folder_with_their_parts(self):
        main = json.dumps(document({"responses": {"200": body({"$ref": "../shared/tea.yaml"})}}))
        for side, kind in ("a", "string"), ("b", "integer"):
            for path, text in ("obj/api.json", main), ("shared/tea.yaml", "$ref: leaf.yaml"), ("shared/leaf.yaml", f"type: {kind}"):
                (self.home / side / path).parent.mkdir(parents=True, exist_ok=True)
                (self.home / side / path).write_text(text)
        (change,) = self.lens_json("diff", "--from", "../a/obj/api.json", "--to", f"{self.home}/b/obj/api.json", status=1)["changes"]
        self.assertEqual(change["location"], f"{self.home}/b/shared/leaf.yaml:1")

    def test_what_cannot_be_followed_is_unknown(self):
        old, new = (document({"responses": {"200": body(schema)}}) for schema in (thing(a=TEXT), ref("Lost")))
        self.assertEqual(self.verdicts(old, new), [("response-body-unknown", "unknown")])
        (change,) = self.compare(old, document(paths={"/teas": {"$ref": "lost.yaml"}}), status=4)
        self.assertEqual((change["kind"], change["breaking"]), ("operation-unknown", False))

    def test_bad_input_names_the_file(self):
        self.write_all({"good.json": json.dumps(document()), "typo.yaml": "openapi: 3.0.0\npaths: [", "other.yaml": "a: 1"})
        for name in "typo.yaml", "other.yaml", "missing.yaml":
            self.assertIn(name, self.lens("diff", "--from", "good.json", "--to", name, status=2).stderr)
        self.assertIn("--to", self.lens("diff", "--from", "good.json", status=2).stderr)
