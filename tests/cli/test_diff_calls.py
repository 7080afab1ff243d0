"""Webhooks and callbacks, in which the service sends the request."""

from tests.support.harness import RepoTest

CALL = """{post: {requestBody: {content: {application/json: {schema: {properties: {id: {type: integer}}}}}},
    responses: {200: {content: {application/json: {schema: {properties: {seen: {maxLength: 9}}}}}}}}}"""
WEBHOOK = f"openapi: 3.1.0\nwebhooks:\n  shipped: {CALL}\n"
CALLBACK = f"openapi: 3.1.0\npaths: {{/orders: {{post: {{callbacks: {{shipped: {{'{{$url}}': {CALL}}}}}}}}}}}\n"


class Calls(RepoTest):
    def test_each_direction_is_the_reverse_of_an_operation(self):
        cases = [
            ("integer", "number", "request-member-type-changed", True),
            ("{id:", "{note: {}, id:", "request-member-added", False),
            ("maxLength: 9", "maxLength: 5", "response-member-narrowed", True),
            ("maxLength: 9", "maxLength: 12", "response-member-widened", False),
            ("shipped", "sent", "operation-removed", True),
        ]
        for document, path in (WEBHOOK, "webhook shipped"), (CALLBACK, "callback shipped of POST /orders"):
            for old, new, kind, breaking in cases:
                with self.subTest(path=path, new=new):
                    self.write("old.yaml", document)
                    self.write("new.yaml", document.replace(old, new))
                    change = self.lens_json("diff", "--from", "old.yaml", "--to", "new.yaml", status=int(breaking))["changes"][0]
                    self.assertEqual((change["path"], change["kind"], change["breaking"]), (path, kind, breaking))
