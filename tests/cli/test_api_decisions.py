"""Changes to the API that lie in a handler's own code, and not in its types or attributes."""

from tests.cli.test_api_review import CONTROLLER, DepotTest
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
            ('"X-Total"', '"X-Count"', "response 200: header 'X-Total' is no longer sent"),
            ("Response.Headers.ETag = \"1\";", "", "response 200: header 'ETag' is no longer sent"),
            ("if (pallet.Shipped) return Shipping.Gone;", "", "response 422 is no longer sent by the handler"),
            ("if (pallet.Shipped) return BadRequest();", "", "response 400 is no longer sent by the handler"),
            ("if (pallet.Shipped) return BadRequest();", "if (pallet.Shipped) throw new Exception();", "response 400 becomes 500"),
            ("id == 0 ? TypedResults.NotFound() : TypedResults.Ok(id)", "TypedResults.Ok(id)", "response 404 is no longer sent"),
        ]
        for old, new, description in cases:
            with self.subTest(description):
                self.assertEqual(self.breaks(old, new, 1), [description])

    def test_what_does_not(self):
        cases = [
            ("take > 50", "take >= 51"),
            ("if (take > 50) return BadRequest();", ""),
            ("string.IsNullOrEmpty(pallet.Code) || pallet.Code.Length > 12", "pallet.Code is not { Length: > 0 and <= 12 }"),
            ('Response.Headers["X-Total"] = "0";', 'Response.Headers.Append("x-total", "0");'),
        ]
        for old, new in cases:
            with self.subTest(new):
                self.assertEqual(self.breaks(old, new, 0), [])

    def test_a_check_may_move_into_an_attribute(self):
        self.replace(PALLETS, "string.IsNullOrEmpty(pallet.Code) || pallet.Code.Length > 12", "false")
        self.replace(PALLETS, "string? Code", "[System.ComponentModel.DataAnnotations.MaxLength(12)] string Code")
        self.changes(0)

    def test_a_location_may_be_set_by_hand(self):
        by_hand = '{ Response.Headers.Location = "/crates/1"; return StatusCode(201, Sample); }'
        self.replace(CONTROLLER, '=> Created("/crates/1", Sample);', by_hand)
        self.assertEqual(self.changes(0), [])
