"""Scaffolded tests fit each kind of repository, pass on a correct service, and fail on a broken one."""

from tests.support.dotnet import ScaffoldedTest, named
from tests.support.widgets import Layout

RESPONSES = {
    "GetMottoReturns200",
    "GetAuditReturns200",
    "GetAuditReturns401",
    "GetWidgetsReturns200",
    "GetWidgetsSummaryReturns200",
    "GetWidgetsByIdReturns200",
    "GetWidgetsByIdReturns404",
    "GetWidgetsByIdPriceReturns200",
    "PostWidgetsReturns201",
    "PostWidgetsReturns400",
    "DeleteWidgetsByIdReturns204",
    "DeleteWidgetsByIdReturns404",
}


class Matrix(ScaffoldedTest):
    def walk_through(self, layout, suite, command):
        result = self.scaffold(layout)
        self.assertEqual((self.suite, result["testCommand"]), (suite, command))
        changed = self.git("diff", "--name-only").split()
        self.assertEqual([path for path in changed if not path.endswith((".sln", ".slnx", ".props", "Tests.csproj"))], [])
        for path in result["files"]:
            text = self.read(path)
            self.assertEqual(text.count("\r\n"), text.count("\n") if layout.crlf else 0, path)
        self.assertEqual(self.lens_json("check", status=0)["review"], "APPROVED")
        self.assertEqual(self.lens_json("scaffold", "--write", status=0)["files"], [])

        self.build(f"Widgets.{layout.solution}" if layout.solution else None)
        results = self.assert_green()
        self.assertEqual(result["running"], len(named(results, "Passed")))
        self.assertEqual(named(results, "Passed"), RESPONSES)

        broken = self.break_service(layout)
        self.build()
        results = self.run_tests()
        self.assertEqual(named(results, "Failed"), broken)
        self.assertEqual(named(results, "Passed"), RESPONSES - broken)

    def break_service(self, layout):
        """Change a status, a media type, a header and a member, each in another response."""
        minimal = layout.style == "minimal"
        routes = layout.folder + ("Program.cs" if minimal else "WidgetsController.cs")
        self.replace(routes, "statusCode: 404", "statusCode: 410")
        self.replace(routes, '"text/plain"', '"text/html"')
        self.replace(
            routes,
            'Created($"/widgets/{widget.Id}", widget)',
            "Json(widget, statusCode: 201)" if minimal else "StatusCode(201, widget)",
        )
        self.replace(layout.folder + "Shelf.cs", "Summary(int Count)", "Summary(int Total)")
        summaries = {"GetWidgetsSummaryReturns200", "GetAuditReturns200"}
        return {"GetWidgetsByIdReturns404", "GetMottoReturns200", "PostWidgetsReturns201", *summaries}

    def in_new_project(self, layout):
        folder = "tests/Widgets.ContractTests"
        self.walk_through(layout, folder, f"dotnet test {'--project ' if layout.platform else ''}{folder}")

    def in_existing_project(self, layout):
        self.walk_through(layout, "tests/Widgets.Tests/ContractTests", "dotnet test tests/Widgets.Tests")
        self.assertIn("WidgetsFactory", self.read(f"{self.suite}/Support/IsolatedHost.cs"))

    def test_contract_with_no_tests_and_slnx(self):
        self.in_new_project(Layout(contract=True, solution="slnx"))

    def test_net8_with_no_public_type_crlf_and_sln(self):
        self.in_new_project(Layout(net=8, internal=True, solution="sln", crlf=True))

    def test_net9_controllers_with_xunit_v3_central_packages_and_a_store(self):
        self.in_new_project(Layout("controllers", 9, framework="xunit3", central=True, solution="sln", store=True))

    def test_net8_controllers_with_mstest_and_a_store(self):
        self.in_new_project(Layout("controllers", 8, contract=True, framework="mstest", store=True))

    def test_mstest_on_the_testing_platform_with_central_packages(self):
        self.in_new_project(Layout(framework="mstest", platform=True, central=True, solution="slnx"))

    def test_nunit_on_the_testing_platform_with_a_store(self):
        self.in_new_project(Layout("controllers", framework="nunit", platform=True, store=True))

    def test_web_project_at_the_root_on_the_testing_platform(self):
        folder = ".tests/Widgets.ContractTests"
        self.walk_through(Layout(at_root=True, platform=True), folder, f"dotnet test --project {folder}")

    def test_existing_nunit_project_and_factory(self):
        self.in_existing_project(Layout("controllers", contract=True, framework="nunit", factory="open"))

    def test_net9_existing_xunit_project_with_a_sealed_factory_and_a_store(self):
        self.in_existing_project(Layout(net=9, contract=True, framework="xunit", factory="sealed", store=True))
