"""Ways of writing a handler's conditions, and what a scaffolded test arranges for each."""

import re
from pathlib import Path

from tests.cli import test_arranging

HERE = Path(__file__).parent


class Idioms(test_arranging.Arranged):
    def plan_of(self, folder):
        self.copy_tree(HERE / folder)
        tests = self.scaffold()
        self.assertEqual([test["name"] for test in self.plan["tests"] if test["arrange"]], [])
        return {response: re.sub(r"\s+", " ", body) for response, body in tests.items()}

    def sent_by(self, method):
        return re.sub(r"\s+", "", re.search(rf" {method}Async\(.*?\n    }}", self.given().read_text(), re.S)[0])

    def test_collections_that_an_entity_holds(self):
        tests = self.plan_of("kitchen")
        self.assertIn('"steps":[]', tests["POST /dishes 201"])
        self.assertIn('"steps":[{"text":"sample"}]', self.sent_by("Dish"))
        self.assert_steps(tests["GET /dishes/{id}/card 422"], "DishWithOtherSteps")
        self.assertIn('"steps":[]', self.sent_by("DishWithOtherSteps"))
        self.assertIn("new { Checked = true }", tests["GET /dishes/{id}/card 204"])
        self.assert_steps(tests["DELETE /menus/{id}/dishes/{dishId} 204"], "Menu", "Dish", "PutDish")
        self.assertIn('courses/{menu["courses"]![0]!["id"]}', tests["DELETE /menus/{id}/courses/{courseId} 204"])

    def test_states_behind_tables_patterns_queries_and_branches(self):
        tests = self.plan_of("kitchen")
        self.assertIn('"stage":"Tested"', tests["PUT /dishes/{id}/stage 204"])
        self.assertIn('"stage":"Dropped"', tests["PUT /dishes/{id}/stage 409"])
        self.assert_steps(tests["GET /dishes/{id}/served 204"], "Dish", "Update Dish", "PutDishStageToServed")
        self.assert_steps(tests["PUT /dishes/{id}/return 204"], "Dish", "VerdictDish")
        self.assertIn('"keep":false', self.sent_by("VerdictDish"))
        self.assert_steps(tests["GET /dishes/{id}/source 204"], "DishWithOtherSource")
        self.assert_steps(tests["GET /dishes/{id}/photo 204"], "Dish", "PutDishPhoto")

    def test_the_callers_rank_is_in_the_row_that_links_them(self):
        tests = self.plan_of("kitchen")
        self.assert_steps(tests["POST /menus/{id}/print 204"], "Menu")
        self.assert_steps(tests["POST /menus/{id}/print 409"], "Menu", "Last Seat", "Update Seat")

    def test_settings_files_and_json_of_no_class(self):
        tests = self.plan_of("kitchen")
        self.assertIn('"portions":41', tests["POST /orders 409"])
        self.assertIn('("image/webp")), "photo", "sample.webp"', tests["PUT /dishes/{id}/photo 204"])
        self.assertIn('"sample.txt"', tests["PUT /dishes/{id}/photo 422"])
        self.assertNotIn('"photo"', tests["PUT /dishes/{id}/photo 400"])
        self.assertIn('{"dish":"sample"}', tests["POST /notes 204"])

    def test_statuses_in_tuples_lists_of_ids_and_limits_that_are_worked_out(self):
        tests = self.plan_of("kitchen")
        self.assertIn("/dishes/999999999/taste", tests["POST /dishes/{id}/taste 404"])
        self.assert_steps(tests["POST /dishes/{id}/taste 422"], "DishWithOtherSteps")
        for path in "/picks", "/favourites":
            self.assertIn('"dishIds":[999999999]', tests[f"PUT {path} 409"])
            self.assert_steps(tests[f"PUT {path} 204"], "Dish")
        self.assert_steps(tests["PUT /specials 204"], "Dish")
        self.assertIn('"portions":6}', tests["POST /trays 204"])
        self.assertIn('"portions":1}', tests["POST /trays 409"])
        self.assertIn('"portions":1000000', tests["POST /dishes/{id}/orders 409"])
        self.assertIn('"version":"99999999"', tests["PUT /dishes/{id}/name 409"])

    def test_a_stranger_is_not_among_the_users_that_an_entity_lists(self):
        tests = self.plan_of("kitchen")
        self.assertIn("Caller.SignedIn", tests["GET /clubs/{id} 204"])
        self.assertIn("Caller.Stranger", tests["GET /clubs/{id} 403"])

    def test_identitys_results(self):
        tests = self.plan_of("kitchen")
        self.assertIn('"secret": "Sample-Pa55word!"', tests["POST /accounts 204"])
        self.assert_steps(tests["POST /accounts 409"], "Account")
        self.assertIn('"current": "Wrong-Pa55word!", "next": "Sample-Pa55word!"', tests["PUT /password 409"])

    def test_each_way_in_which_a_downstream_can_answer_or_fail(self):
        tests = self.plan_of("partners")
        for status, stub in {
            200: '{ "grade": "fine", "stock": { "sold": false, "count": 3 } }',
            402: '{"table":{}}',
            409: '"sold": true',
            410: "Answer(HttpStatusCode.NotFound)",
            422: 'Answer("/rates", HttpStatusCode.NotFound)',
            502: "Answer(HttpStatusCode.InternalServerError)",
            503: "Downstream.Refuse()",
            504: "Downstream.TimeOut()",
        }.items():
            with self.subTest(status):
                self.assertIn(stub, tests[f"GET /carts/{{id}}/offer {status}"])
                self.assert_steps(tests[f"GET /carts/{{id}}/offer {status}"], "Cart")
        self.assertIn('{"table":{"CHF":1}}', tests["GET /carts/{id}/offer 200"])


class Ledger(test_arranging.Arranged):
    MODEL, PROGRAM = "src/Ledger/Model.cs", "src/Ledger/Program.cs"

    def setUp(self):
        super().setUp()
        self.copy_tree(test_arranging.SERVICES / "ledger")

    def support(self, name):
        return next(self.root.rglob(name)).read_text()

    def test_what_is_sent_and_expected(self):
        tests = self.scaffold()
        self.assertEqual(self.plan["skipped"], 0)
        self.assert_steps(tests["POST /books/{bookId}/pages 204"], "Book")
        self.assertIn('"openingDate":"2099-01-15"', tests["POST /books/{bookId}/pages 204"])
        self.assert_steps(tests["PUT /books/{id} 204"], "Book")
        self.assertIn('{{book["version"] ?? "null"}}', tests["PUT /books/{id} 204"])
        self.assertIn('"version": 999999999', tests["PUT /books/{id} 409"])
        self.assert_steps(tests["PUT /books/{id}/title 409"], "Book", "OtherBook")
        self.assertIn('"days":31', tests["POST /loans 422"])
        self.assertIn("Without(System.Security.Claims.ClaimTypes.NameIdentifier)", tests["GET /shelf 403"])
        self.assertNotIn("GET /books/{id} 204", tests)
        self.assertIn('"/pages/0"', tests["GET /pages/{id} 400"])
        self.assert_steps(tests["DELETE /pages/{id} 204"], "Book", "Page", "Last PageEntity")
        self.assertIn('{"amount":100}', tests["POST /payments 204"])
        self.assertIn("Sample-Pa55word!", tests["POST /sessions 204"])
        self.assertIn('"text/plain"', tests["POST /stamps 422"])

    def test_a_lookup_that_may_give_null_after_all_keeps_its_204(self):
        self.replace(self.MODEL, "return new NewBook(book.Title);", 'return book.Title == "" ? null : new NewBook(book.Title);')
        self.assertIn("GET /books/{id} 204", self.scaffold())

    def test_a_rule_that_the_route_would_refuse_first_is_not_broken(self):
        self.replace(self.PROGRAM, 'MapGet("/pages/{id}"', 'MapGet("/pages/{id:min(1)}"')
        self.assertNotIn('"/pages/0"', self.scaffold().get("GET /pages/{id} 400", ""))

    def test_a_getter_is_not_sent_where_the_serializer_takes_another_constructor(self):
        self.replace(self.MODEL, "    public int Amount => amount;", "    public Payment() : this(0) { }\n    public int Amount => amount;")
        self.assertNotIn("amount", self.scaffold()["POST /payments 204"])

    def test_only_a_user_without_a_password_gets_an_outside_id(self):
        self.replace(self.MODEL, "    public string Hash", "    public string? LocalId { get; set; }\n    public string Hash")
        self.assertNotIn("LocalId", self.lens("scaffold", status=0).stdout)
        self.replace(self.MODEL, "public string Hash", "public string Note")
        self.scaffold()
        self.assertIn("LocalId = caller.Id", self.support("CallerRows.cs"))

    def test_what_arranges_sends_an_optional_key_that_the_store_demands(self):
        self.replace(self.MODEL, "NewPage(string OpeningDate)", "NewPage(string OpeningDate, int? BookId)")
        self.replace(self.PROGRAM, '"/books/{bookId:int}/pages", (int bookId, ', '"/pages", (')
        self.replace(self.PROGRAM, "BookId = bookId", "BookId = body.BookId ?? 0")
        self.assert_steps(self.scaffold()["DELETE /pages/{id} 204"], "Book", "Page", "Last PageEntity")
        self.assertIn('"bookId": {{book["id"]}}', self.given().read_text())

    def test_a_stranger_is_refused_rather_than_a_caller_without_an_id(self):
        self.replace(self.PROGRAM, '"/shelf", (ClaimsPrincipal caller)', '"/books/{key:int}/shelf", (int key, Db db, ClaimsPrincipal caller)')
        owned = "if (db.Books.Find(key)!.UserId != id) return Results.Forbid();"
        self.replace(self.PROGRAM, "return Results.Ok(new { id });", f"{owned} return Results.NoContent();")
        self.assertIn("Caller.Stranger", self.scaffold()["GET /books/{key}/shelf 403"])

    def assert_roles(self, listed):
        tests = self.scaffold()
        self.assertIn('InRole("Auditor")', tests["POST /audits 204"])
        self.assertNotIn("InRole", tests["POST /audits 409"])
        self.assertIn(f"var roles = {listed}.Select(", self.support("CallerRows.cs"))
        self.assertIn('RelateAsync("UserTable", row, "Role", roles)', self.support("CallerRows.cs"))

    def test_roles_behind_links(self):
        self.assert_roles("caller.Roles.Distinct()")

    def test_one_role_for_each_user(self):
        self.replace(self.MODEL, "List<UserRole> UserRoles { get; set; } = [];", "Role Role { get; set; } = null!;")
        self.replace(self.PROGRAM, "user.UserRoles).ThenInclude(link => link.Role)", "user.Role)")
        self.replace(self.PROGRAM, 'UserRoles.Any(link => link.Role.Name == "Auditor")', 'Role.Name == "Auditor"')
        self.assert_roles('caller.Roles.Distinct().DefaultIfEmpty("User")')
