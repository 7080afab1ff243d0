"""What `scaffold` plans for the host and its project. tests/e2e/test_host.py runs the result."""

import re

from tests.support.harness import PROJECT, RepoTest
from tests.support.widgets import Layout

SUITE = "tests/Widgets.ContractTests"
HOST = f"{SUITE}/ContractHost.cs"
FIXTURES = PROJECT / "tests/cli/host"
FORMAT_1 = PROJECT / "tests/e2e/format1"
CENTRAL = "<Project><PropertyGroup><ManagePackageVersionsCentrally>true</ManagePackageVersionsCentrally></PropertyGroup></Project>"


class HostTest(RepoTest):
    def lay_out(self, layout=Layout(), packages=(), source=None):
        self.write_all(layout.files())
        items = "".join(f'<PackageReference Include="{name}" Version="{version}" />' for name, version in packages)
        self.replace("src/Widgets/Widgets.csproj", "</Project>", f"<ItemGroup>{items}</ItemGroup></Project>")
        if source:
            self.write("src/Widgets/More.cs", source)

    def scaffold(self):
        return self.lens_json("scaffold", "--write", status=0)

    def prepared(self, call):
        return set(re.findall(rf'{call}\("(.*)"\);', self.read(HOST)))


class Preparing(HostTest):
    def test_only_settings_that_are_needed_and_absent_get_a_value(self):
        self.lay_out(source=(FIXTURES / "Settings.cs").read_text())
        self.write("src/Widgets/appsettings.Development.json", '\ufeff{ // ours\r\n "given": {"KEY": "x"}, "Blank": {"Key": ""} }')
        self.scaffold()
        expected = re.findall(r"// needs (\S+)", self.read("src/Widgets/More.cs"))
        self.assertEqual(self.prepared("Settings.Require"), set(expected))
        typed = re.findall(r"// defaults (\S+) to (\S+)", self.read("src/Widgets/More.cs"))
        self.assertEqual(set(re.findall(r'Settings.Default\("(.*)", "(.*)"', self.read(HOST))), set(typed))

    def test_only_hosted_services_that_prepare_the_store_are_kept(self):
        self.lay_out(source=(FIXTURES / "Workers.cs").read_text())
        self.scaffold()
        self.assertEqual(self.prepared("StandIns.Keep"), {"Warmup", "RoleSeeder", "Patient"})
        self.assertEqual(self.prepared("StandIns.Silence"), {"Mailer"})

    def test_a_store_that_is_added_later_is_replaced_too_and_edits_stay(self):
        self.lay_out()
        self.scaffold()
        self.replace(HOST, "// Replace more", "// Ours.\n// Replace more")
        packages = [("Microsoft.EntityFrameworkCore.SqlServer", "9.0.2"), ("Microsoft.EntityFrameworkCore.Design", "9.0.10")]
        self.lay_out(packages=packages, source='class Db : DbContext { string Text(IConfiguration c) => c.GetConnectionString("Db"); }')
        self.assertIn(f"{SUITE}/Support/ThrowawayStore.cs", self.scaffold()["files"])
        self.assertIn('EntityFrameworkCore.Sqlite" Version="9.0.20"', self.read(f"{SUITE}/Widgets.ContractTests.csproj"))
        self.assertEqual(self.prepared("Settings.Require"), {"ConnectionStrings:Db"})
        self.assertIn("// Ours.", self.read(HOST))
        self.assertEqual(self.scaffold()["files"], [])

    def test_a_service_without_a_store_gets_no_code_for_one(self):
        self.lay_out(packages=[("Ardalis.SmartEnum", "8.0.0")])
        self.assertEqual([path for path in self.scaffold()["files"] if re.search("Throwaway|Sqlite", path)], [])

    def test_hand_written_sql_waits_for_postgresql_and_gets_its_scripts(self):
        self.lay_out(packages=[("Npgsql", "10.0.3"), ("Dapper", "2.1.89")])
        self.write("db/1 tables.sql", "create table widgets (id int);")
        self.scaffold()
        self.assertNotIn("[Fact]", self.read(f"{SUITE}/MottoContractTests.cs"))
        self.assertIn("[PostgresFact]", self.read(f"{SUITE}/MottoContractTests.cs"))
        self.assertIn('Link="Schema/1 tables.sql"', self.read(f"{SUITE}/Widgets.ContractTests.csproj"))

    def assert_refuses(self, reason):
        self.assertEqual(self.scaffold()["running"], 0)
        self.assertRegex(self.read(f"{SUITE}/MottoContractTests.cs"), f'Skip = "Arrange: .*{reason}')
        self.assertRegex(self.read(HOST), f"Sandbox.Refuse.*{reason}")

    def test_an_engine_without_a_stand_in_keeps_the_host_from_starting(self):
        self.lay_out(packages=[("MongoDB.Driver", "3.0.0")])
        self.assert_refuses("MongoDB")


class Guarding(HostTest):
    def test_every_suite_guards_files_and_takes_harmony_from_the_central_versions(self):
        self.lay_out()
        self.write("Directory.Packages.props", CENTRAL)
        self.scaffold()
        self.assertIn("FileGuard.Install(Sandbox);", self.read(HOST))
        self.assertIn('<PackageReference Include="Lib.Harmony" />', self.read(f"{SUITE}/Widgets.ContractTests.csproj"))
        self.assertIn('<PackageVersion Include="Lib.Harmony" Version=', self.read("Directory.Packages.props"))
        self.assertFalse((self.root / SUITE / "Support/LibraryCalls.cs").exists())

    def test_a_library_is_skipped_unless_the_team_gives_it_a_server(self):
        for line, skipped in [("", True), ('Sandbox.Allow("localhost", 2525);', False)]:
            with self.subTest(line):
                self.lay_out(source="class Idle;")
                self.scaffold()
                self.write(HOST, re.sub(r".*LibraryCalls.*", "", self.read(HOST)).replace("// Replace more", f"{line} // Replace more"))
                self.lay_out(source="class Clerk { void Tell() => new SmtpClient().Send(null); }")
                self.scaffold()
                self.assertEqual('LibraryCalls.Skip("System.Net.Mail"' in self.read(HOST), skipped)

    def test_static_fields_are_put_back_where_they_hold_data(self):
        self.lay_out(source=(FIXTURES / "Statics.cs").read_text())
        self.scaffold()
        expected = {f"{name}, Widgets" for name in re.findall(r"// reset (\S+)", self.read("src/Widgets/More.cs"))}
        self.assertEqual({name for name in self.prepared("StaticFields.Reset") if name.startswith("Kept.")}, expected)


class Placing(HostTest):
    def test_every_solution_that_lists_the_service_gets_the_project(self):
        self.lay_out(Layout(solution="sln"))
        self.write("src/Api.slnx", '<Solution>\n  <Project Path="Widgets/Widgets.csproj" />\n</Solution>\n')
        self.write("Other.slnx", "<Solution>\n</Solution>\n")
        self.assertEqual({path for path in self.scaffold()["files"] if ".sln" in path}, {"Widgets.sln", "src/Api.slnx"})

    def test_the_namespace_hides_no_type(self):
        self.lay_out()
        for source in (self.root / "src/Widgets").glob("*.cs"):
            source.write_text(re.sub(r"(namespace|using) Widgets\b", r"\1 Shop", source.read_text()))
        self.write("src/Widgets/More.cs", "public class Widgets;")
        self.scaffold()
        self.assertIn("namespace WidgetsContractTests;", self.read(HOST))

    def test_an_ignored_folder_is_avoided_or_named(self):
        self.lay_out()
        self.write(".gitignore", "tests/\n")
        self.assertIn("Widgets.ContractTests/ContractHost.cs", self.lens_json("scaffold", status=0)["files"])
        self.write(".gitignore", "Support/\n")
        self.assertIn(f"Git ignores {SUITE}/Support/", self.lens_json("scaffold", "--write", status=3)["message"])
        self.assertFalse((self.root / "tests").exists())

    def test_a_project_that_sets_something_up_for_all_its_tests_is_left_alone(self):
        self.lay_out(Layout(framework="nunit", factory="open"))
        self.write("tests/Widgets.Tests/Setup.cs", "[SetUpFixture] public class Containers;")
        self.assertIn(HOST, self.scaffold()["files"])

    def test_a_sealed_factory_is_not_wrapped_where_it_would_make_the_builder(self):
        self.lay_out(Layout(framework="xunit", factory="sealed"))
        note = "is sealed and would make the service's builder unguarded"
        self.assertNotIn(note, self.lens_json("scaffold", status=0)["notes"])
        builder = "static IHostBuilder CreateHostBuilder(string[] args) => Host.CreateDefaultBuilder(args);"
        self.write("src/Widgets/More.cs", f"public partial class Program {{ {builder} }}")
        self.assertIn(note, self.lens_json("scaffold", status=0)["notes"])

    def test_xunit_4_is_taken_in_the_form_that_dotnet_test_runs(self):
        self.lay_out(Layout(framework="xunit3"))
        self.replace("tests/Widgets.Tests/Widgets.Tests.csproj", "3.2.2", "4.0.3")
        self.scaffold()
        self.assertIn('"xunit.v3.mtp-off" Version="4.0.3"', self.read(f"{SUITE}/Widgets.ContractTests.csproj"))


class Upgrading(HostTest):
    def lay_out_suite(self, host, line_end="\n"):
        self.lay_out(Layout(contract=True, store=True))
        self.write_all({f"{SUITE}/{file.name}": file.read_bytes() for file in (FORMAT_1 / "suite").iterdir()})
        self.write(HOST, (FORMAT_1 / host).read_text().replace("// Stub the", "Ours();\n// Stub the").replace("\n", line_end))

    def test_each_shape_of_host_keeps_its_edits_and_line_ends(self):
        for host in ("suite/ContractHost.cs", "WrappedHost.cs", "ReflectedHost.cs"):
            with self.subTest(host):
                self.lay_out_suite(host, "\r\n")
                (self.root / SUITE / "Support/IsolatedHost.cs").unlink(missing_ok=True)
                self.scaffold()
                text = self.read(HOST)
                self.assertRegex(text, r"(?s): IsolatedHost\r\n.*base.ConfigureWebHost\(builder\);.*Ours\(\);")
                self.assertNotRegex(text, r"_factory|TestStore|ClientOptions|[^\r]\n")

    def test_a_host_that_was_rebuilt_is_left_alone_with_the_way_out(self):
        self.lay_out_suite("WrappedHost.cs")
        self.replace(HOST, "        var configured", "        Prepare();\n        var configured")
        self.commit()
        self.assertIn("changed too much", self.lens_json("scaffold", "--write", status=3)["message"])
        self.assertEqual(self.git("status", "--porcelain"), "")


class Mending(HostTest):
    """`earlier` holds support files as the first isolated host had them."""

    def lay_out_suite(self, edit=""):
        self.lay_out(source='static class Shop { public static List<string> Names = []; }')
        self.scaffold()
        self.mended = {}
        for file in (FIXTURES / "earlier").iterdir():
            self.mended[file.name] = self.read(f"{SUITE}/Support/{file.name}")
            self.write(f"{SUITE}/Support/{file.name}", (file.read_text() + edit).replace("\n", "\r\n"))
        self.replace(HOST, "        FileGuard.Install(Sandbox);\n", "")

    def test_unedited_support_files_are_replaced_and_files_are_guarded(self):
        self.lay_out_suite()
        self.scaffold()
        for name, text in self.mended.items():
            self.assertEqual(self.read(f"{SUITE}/Support/{name}"), text.replace("\n", "\r\n"))
        self.assertIn("FileGuard.Install(Sandbox);", self.read(HOST))
        self.assertEqual(self.scaffold()["files"], [])

    def test_an_edited_one_that_lacks_what_the_others_need_stops_the_plan(self):
        self.lay_out_suite("// Ours.\n")
        self.lay_out(packages=[("Microsoft.EntityFrameworkCore.SqlServer", "9.0.2")], source="class Db : DbContext;")
        self.commit()
        self.assertRegex(self.lens_json("scaffold", "--write", status=3)["message"], r"Support/Sandbox.cs lacks `AsService`")
        self.assertEqual(self.git("status", "--porcelain"), "")

    def test_a_sealed_file_follows_its_template_unless_it_is_edited(self):
        self.lay_out()
        self.scaffold()
        path = f"{SUITE}/Support/StandIns.cs"
        today = self.read(path)
        earlier = re.sub(r"Seal \w+", "Seal 00000000", today)
        for text, replaced, noted in [
            (earlier, True, False),
            (earlier.replace("sealed ", ""), False, True),
            ("// Ours.\n" + earlier, False, True),
            (today.replace("sealed ", ""), False, False),
        ]:
            self.write(path, text)
            notes = self.scaffold()["notes"]
            self.assertEqual((self.read(path), "StandIns.cs is kept" in notes), (today if replaced else text, noted))

    def test_lines_that_were_filled_in_count_as_edits_once_they_differ(self):
        self.lay_out()
        self.scaffold()
        path = f"{SUITE}/Support/IsolatedHost.cs"
        today, unsealed = self.read(path), (FIXTURES / "IsolatedHost.cs").read_text()
        edits = [unsealed.replace("//localhost", "//ours"), unsealed.replace("        AddStore();\n", "")]
        for text in [unsealed, *edits]:
            self.write(path, text)
            self.scaffold()
            self.assertEqual(self.read(path), text if text in edits else today)

    def test_edited_ones_are_kept_with_a_note(self):
        self.lay_out_suite("// Ours.\n")
        notes = self.scaffold()["notes"]
        for name in self.mended:
            self.assertIn("// Ours.", self.read(f"{SUITE}/Support/{name}"))
            self.assertEqual(notes.count(f"edited Support/{name} is kept"), 1)


class Calling(HostTest):
    def scaffolded(self, name):
        packages = '<PackageReference Include="BCrypt.Net-Next" Version="4.0.3" /><PackageReference Include="Microsoft.EntityFrameworkCore" Version="10.0.0" />'
        project = f'<Project Sdk="Microsoft.NET.Sdk.Web"><PropertyGroup><TargetFramework>net10.0</TargetFramework></PropertyGroup><ItemGroup>{packages}</ItemGroup></Project>'
        self.write_all({"Users/Users.csproj": project, "Users/Program.cs": (FIXTURES / "Callers.cs").read_text()})
        return self.read(next(path for path in self.scaffold()["files"] if path.endswith(name)))

    def test_a_caller_s_row_holds_a_hash_that_the_service_s_library_verifies(self):
        self.assertIn('PasswordHash = global::BCrypt.Net.BCrypt.HashPassword("Sample-Pa55word!"', self.scaffolded("CallerRows.cs"))

    def test_a_claim_that_a_conditional_asks_for_is_given(self):
        self.assertIn('.With("desk", "front")', self.scaffolded("DeskContractTests.cs"))

    def test_a_scope_of_openiddict_is_given_in_its_own_claim(self):
        self.assertIn('.With("oi_scp", "archive")', self.scaffolded("ArchiveContractTests.cs"))


class Catching(HostTest):
    def test_a_post_processor_of_fastendpoints_answers_what_the_endpoint_throws(self):
        project = '<Project Sdk="Microsoft.NET.Sdk.Web"><PropertyGroup><TargetFramework>net10.0</TargetFramework></PropertyGroup></Project>'
        self.write_all({"Seats/Seats.csproj": project, "Seats/Program.cs": (FIXTURES / "PostProcessor.cs").read_text()})
        self.assertEqual({test["status"] for test in self.scaffold()["tests"]}, {"200", "422"})
