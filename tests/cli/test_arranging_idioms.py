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
