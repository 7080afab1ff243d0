"""K2 and K3: whether Layer 2 is there, and whether its result can fail a test."""

from tests.support.samples import SERVICE, Case, GateCases, project

CHECK = "Assert.True(result.Success);"
AT_THE_PROJECT = {SERVICE + "Library.Api.csproj": project("Microsoft.NET.Sdk.Web").replace("\n", " «K2»\n", 1)}
POSITIVE = f"[Fact] public async Task Conforms() {{ $RUN {CHECK} }}"


class Layer2(GateCases):
    gates = ("K2", "K3")
    microcks = True


def sends(request, before="", **slots):
    return Case(f"{before}\nvar result = await factory.Microcks.TestEndpointAsync({request}); {CHECK}", **slots)


def missing(body, **slots):
    return Case(body, files=AT_THE_PROJECT, expect={"K3": "skipped"}, **slots)


def opted_out(body, **slots):
    return Case(body, microcks=False, expect={"K3": "skipped"}, **slots)


def asserted(code, **slots):
    return Case(f"$RUN\n{code}", **slots)


def suppressed(code, **slots):
    """The defect may stand at the call or at what suppresses it."""
    return Case(f"$RUN «K3 or»\n{code} «K3 or»", **slots)


class Presence(Layer2):
    target_typed = sends('new() { ServiceId = "Library:2.1", RunnerType = TestRunnerType.OPEN_API_SCHEMA }')
    assigned_later = sends(
        "request", "var request = new TestRequest(); request.RunnerType = TestRunnerType.OPEN_API_SCHEMA;"
    )
    static_import = sends(
        "new() { RunnerType = OPEN_API_SCHEMA }", usings="using static Microcks.Testcontainers.Model.TestRunnerType;"
    )
    runner_from_a_default = sends(
        "For()",
        members="static TestRequest For(TestRunnerType runner = TestRunnerType.OPEN_API_SCHEMA) => new() { "
        "RunnerType = runner };",
    )
    runner_from_a_row = sends(
        "new() { RunnerType = runner }",
        attribute="[Theory, InlineData(TestRunnerType.POSTMAN), InlineData(TestRunnerType.OPEN_API_SCHEMA)]",
        parameters="TestRunnerType runner",
    )
    named_arguments = sends("cancellationToken: default, testRequest: $REQUEST")
    ensemble = Case(
        "var result = await new MicrocksContainerEnsemble(null, "
        f'"a").MicrocksContainer.TestEndpointAsync($REQUEST); {CHECK}'
    )
    aspire = Case(
        f'var result = await _app.CreateMicrocksClient("m").TestEndpointAsync($REQUEST, default); {CHECK}',
        members="DistributedApplication _app;",
    )
    static_form = Case(
        f"var result = await MicrocksContainerExtensions.TestEndpointAsync(factory.Microcks, $REQUEST); {CHECK}"
    )
    own_wrapper_of_that_name = Case(
        f"var result = await TestEndpointAsync(); {CHECK}",
        members="Task<TestResult> TestEndpointAsync() => factory.Microcks.TestEndpointAsync($REQUEST);",
    )
    default_runner = missing(
        f'var result = await factory.Microcks.TestEndpointAsync(new() {{ ServiceId = "Library:2.1" }}); {CHECK}'
    )
    runner_changed = missing(
        "var r = $REQUEST; r.RunnerType = TestRunnerType.POSTMAN; "
        f"var result = await factory.Microcks.TestEndpointAsync(r); {CHECK}"
    )
    request_never_sent = missing("var request = $REQUEST; Assert.NotNull(request);")
    helper_never_called = missing("$GET", members=f"async Task Conforms() {{ $RUN {CHECK} }}")
    in_a_string = missing('var code = "await Microcks.TestEndpointAsync(request)";')
    runner_unknown = Case(
        "var result = await factory.Microcks.TestEndpointAsync(new() { "
        f'RunnerType = Enum.Parse<TestRunnerType>(File.ReadAllText("a")) }}); {CHECK} «K2 ? RunnerType is known only at run time»',
        expect={"K3": "skipped"},
    )
    unwanted_in_set_up = opted_out(
        "$GET",
        types="public class T(LibraryFactory factory) { [SetUp] public async Task Before() { $RUN } «K2»\n"
        "[Test] public void A() { } }",
    )
    unwanted_but_skipped = opted_out("$RUN", attribute='[Fact(Skip = "no")]')
    unwanted_skipped_by_a_call = opted_out('Assert.Skip("no"); $RUN')
    unwanted_on_a_condition = opted_out('Assert.SkipWhen(OperatingSystem.IsWindows(), "no");\n$RUN «K2»')
    unwanted_rows_are_one_defect = opted_out(
        "$RUN «K2»", attribute="[Theory, InlineData(1), InlineData(2)]", parameters="int n"
    )
    unwanted_but_allowed = opted_out("// contract-lens: allow K2 being tried out\n$RUN «K2 allowed»")
    other_runner_is_not_unwanted = opted_out(
        "await factory.Microcks.TestEndpointAsync(new() { RunnerType = TestRunnerType.POSTMAN });"
    )
    other_runner_is_not_judged = asserted(
        f"{CHECK} await factory.Microcks.TestEndpointAsync(new() {{ RunnerType = TestRunnerType.POSTMAN }});"
    )
    live_endpoint_in_parts = sends(
        "request",
        'var host = "staging.books.org"; «K5»\n'
        'var request = $REQUEST; request.TestEndpoint = "https://" + host + ":" + 443;',
    )
    endpoint_with_a_run_time_port = sends(
        "request",
        "var request = $REQUEST; request.TestEndpoint = "
        '$"http://host.docker.internal:{factory.ClientOptions.BaseAddress.Port}";',
        expect={"K5": "pass"},
    )


class Asserted(Layer2):
    equal_true = asserted("Assert.Equal(true, result.Success);")
    false_of_not = asserted("Assert.False(!result.Success);")
    compared = asserted("Assert.True(result?.Success == true, JsonSerializer.Serialize(result));")
    coalesced_to_false = asserted("Assert.True(result?.Success ?? false);")
    pattern = asserted("Assert.True(result is { Success: true, InProgress: false });")
    conjunction = asserted("Assert.True(!result.InProgress && result.Success);")
    in_a_local = asserted("var failed = !result.Success; Assert.False(failed);")
    nunit = asserted("Assert.That(result.Success);")
    nunit_not_false = asserted("Assert.That(result.Success, Is.Not.False);")
    nunit_property = asserted("Assert.That(result, Has.Property(nameof(result.Success)).True);")
    mstest = asserted("Assert.IsTrue(result.Success);")
    tunit = asserted("await Assert.That(result.Success).IsTrue();")
    fluent_be = asserted("result.Success.Should().Be(true);")
    fluent_match = asserted("result.Should().Match<TestResult>(r => r.Success);")
    fluent_equivalent = asserted("result.Should().BeEquivalentTo(new { Success = true });")
    shouldly = asserted("result.ShouldNotBeNull().Success.ShouldBe(true);")
    skippable_after_not_null = asserted("Assert.NotNull(result); result?.Success.Should().BeTrue();")
    snapshot = asserted("await Verify(result);")
    fail_with_details = asserted(
        "if (!result.Success) { var why = result.TestCaseResults.Select(c => c.OperationName); "
        "Assert.Fail(string.Join(',', why)); }"
    )
    returns_on_success = asserted("if (result.Success) return; throw new Exception();")
    throw_expression = asserted("_ = result.Success ? 0 : throw new Exception();")
    true_of_false = asserted('if (result.Success == false) Assert.True(false, "no");')
    asserted_only_on_failure = asserted(f"if (!result.Success) {{ Console.WriteLine(result); {CHECK} }}")
    catch_wraps = asserted(f'try {{ {CHECK} }} catch (Exception e) {{ throw new InvalidOperationException("no", e); }}')
    catch_of_another_type = asserted(f"try {{ {CHECK} }} catch (HttpRequestException) {{ }}")
    catch_filtered_out = asserted(f"try {{ {CHECK} }} catch (Exception e) when (e is not XunitException) {{ }}")
    catch_keeps_for_later = asserted(
        f"Exception? error = null; try {{ {CHECK} }} catch (Exception e) {{ error = e; }} Assert.Null(error);"
    )
    recorded_and_checked = asserted(f"Assert.Null(Record.Exception(() => {{ {CHECK} }}));")
    failures_collected = asserted(
        'var failures = new List<string>(); if (!result.Success) failures.Add("no"); Assert.Empty(failures);'
    )
    inline = Case(
        "(await factory.Microcks.TestEndpointAsync($REQUEST).WaitAsync(TimeSpan.FromMinutes(1))).Success.Should()"
        ".BeTrue();"
    )
    blocking = Case("Assert.True(factory.Microcks.TestEndpointAsync($REQUEST).Result.Success);")
    call_in_a_try = Case(
        "TestResult result; try { result = await factory.Microcks.TestEndpointAsync($REQUEST); } finally { "
        f"}} {CHECK}"
    )
    helper_returns_the_flag = Case(
        "Assert.True(await Run());", members="async Task<bool> Run() { $RUN return result.Success; }"
    )
    all_of_several = Case(
        """var results = new List<TestResult>();
        foreach (var _ in new[] { 1, 2 }) results.Add(await factory.Microcks.TestEndpointAsync($REQUEST));
        Assert.All(results, r => Assert.True(r.Success));"""
    )
    retried = Case('for (var n = 0; n < 3; n++) { $RUN if (result.Success) return; } Assert.Fail("no");')
    retried_then_asserted = Case(
        "TestResult result = null!; for (var n = 0; n < 3; n++) { "
        f"result = await factory.Microcks.TestEndpointAsync($REQUEST); if (result.Success) break; }} {CHECK}"
    )
    skipped_without_docker = Case(f'Skip.IfNot(File.Exists("/var/run/docker.sock")); $RUN {CHECK}')
    run_in_a_fixture = Case(
        types=f"""public class T(LibraryFactory factory) {{ TestResult result;
        [OneTimeSetUp] public async Task Run() => result = await factory.Microcks.TestEndpointAsync($REQUEST);
        [Test] public void Succeeds() {{ {CHECK} }} [Test] public void Ends() => Assert.False(result.InProgress); }}"""
    )
    both_rows = asserted(
        "Assert.Equal(good, result.Success);",
        attribute="[Theory, InlineData(true), InlineData(false)]",
        parameters="bool good",
    )
    negative_beside = asserted("result.Success.Should().BeFalse();", members=POSITIVE)
    unknown_method = asserted("Vendor.Report(result); «K3 ? handed to Report»")
    unknown_but_asserted = asserted(f"Vendor.Report(result); {CHECK}")


class Suppressed(Layer2):
    discarded = Case("_ = await factory.Microcks.TestEndpointAsync($REQUEST); «K3»")
    task_not_null = Case("var task = factory.Microcks.TestEndpointAsync($REQUEST); Assert.NotNull(task); «K3»")
    task_completed = Case(
        "var task = factory.Microcks.TestEndpointAsync($REQUEST); await task; "
        "Assert.True(task.IsCompletedSuccessfully); «K3»"
    )
    helper_not_awaited = Case("_ = Run(); «K3 or»", members=f"async Task Run() {{ $RUN {CHECK} }} «K3 or»")
    fire_and_forget = Case(f"_ = Task.Run(async () => {{ $RUN {CHECK} }}); «K3»")
    does_not_throw = Case(
        "await factory.Microcks.Awaiting(m => m.TestEndpointAsync($REQUEST)).Should().NotThrowAsync(); «K3»"
    )
    other_members = suppressed("Assert.False(result.InProgress); Assert.NotEmpty(result.TestCaseResults);")
    flag_not_null = suppressed("Assert.NotNull(result.Success);")
    flag_in_the_message = suppressed('Assert.True(result != null, $"{result.Success}");')
    serialised_and_written = suppressed('File.WriteAllText("a.json", JsonSerializer.Serialize(result));')
    or_its_negation = suppressed("Assert.True(result.Success || !result.Success);")
    true_or_false = suppressed("Assert.True(result.Success is true or false);")
    or_a_constant = suppressed("Assert.True(Lenient || result.Success);", members="const bool Lenient = true;")
    or_has_cases = suppressed("Assert.True(result.Success || result.TestCaseResults.Count > 0);")
    against_itself = suppressed("result.Success.Should().Be(result.Success);")
    overwritten = suppressed(f"result.Success = true; {CHECK}")
    skippable = suppressed("result?.Success.Should().BeTrue();")
    tunit_not_awaited = suppressed("Assert.That(result.Success).IsTrue();")
    exception_not_thrown = suppressed("if (!result.Success) new Exception();")
    skips_on_failure = suppressed(f'if (!result.Success) Assert.Skip("flaky"); {CHECK}')
    skips_unless_success = suppressed(f"Skip.IfNot(result.Success); {CHECK}")
    inconclusive_on_failure = suppressed("if (!result.Success) Assert.Inconclusive();")
    passes_on_failure = suppressed(f"if (!result.Success) Assert.Pass(); {CHECK}")
    assumed = suppressed("Assume.That(result.Success);")
    warned = suppressed('if (!result.Success) Assert.Warn("no");')
    early_return = suppressed(f"return; {CHECK}")
    returns_by_a_local = suppressed(
        f"var ok = result.Success; if (ok is false) {{ Console.WriteLine(1); return; }} {CHECK}"
    )
    switched_off = suppressed(f"if (Strict) {CHECK}", members="static readonly bool Strict = false;")
    continues_on_failure = Case(
        f"foreach (var _ in new[] {{ 1 }}) {{ $RUN if (!result.Success) continue; {CHECK} }} «K3»"
    )
    throw_is_caught = suppressed(
        "try { if (!result.Success) throw new InvalidOperationException(); } catch (InvalidOperationException) { }"
    )
    catch_skips = suppressed(f'try {{ {CHECK} }} catch (Exception) {{ Assert.Skip("flaky"); }}')
    catch_of_the_assertion = suppressed(f"try {{ {CHECK} }} catch (TrueException) {{ }}")
    first_catch_swallows = suppressed(f"try {{ {CHECK} }} catch (XunitException) {{ }} catch (Exception) {{ throw; }}")
    swallowed_by_a_helper = Case(
        f"$RUN «K3 or»\nQuietly(() => {{ {CHECK} }}); «K3 or»",
        members="static void Quietly(Action a) { try { a(); } catch { } } «K3 or»",
    )
    scope_discarded = suppressed(
        "using var scope = new AssertionScope(); result.Success.Should().BeTrue(); scope.Discard();"
    )
    helper_flag_dropped = Case(
        "await Run(); «K3 or»", members="async Task<bool> Run() { $RUN return result.Success; } «K3 or»"
    )
    variable_reused = Case(f"$RUN «K3»\nresult = await factory.Microcks.TestEndpointAsync($REQUEST); {CHECK}")
    shared_helper_dropped_once = Case(
        "await Run(); «K3 or»",
        members="async Task<TestResult> Run() { $RUN return result; } «K3 or»\n"
        "[Fact] public async Task B() => Assert.True((await Run()).Success);",
    )
    negative_alone = suppressed("Assert.That(result.Success, Is.False);")
    negative_by_throw = suppressed("if (result.Success) throw new Exception();")
    ignored_class = Case(
        types=f'[Ignore("no")] public class T(LibraryFactory factory) {{ {POSITIVE.replace("Fact", "Test")} }} «K3»'
    )
    abstract_class = Case(types=f"public abstract class T(LibraryFactory factory) {{ {POSITIVE} }} «K3»")
    skip_call = Case(f'Assert.Skip("no"); $RUN {CHECK} «K3 or»', attribute="[Fact] «K3 or»", parameters="«K3 or»")
    skipped_beside_a_running_one = Case(
        "$GET",
        members=POSITIVE + "\n" + POSITIVE.replace("[Fact]", '[Fact(Skip = "no")]').replace("Conforms", "Old") + "«K3»",
    )


class Reached(Layer2):
    extension_chain = Case(
        "await factory.Microcks.TestEndpointAsync($REQUEST).ShouldConform();",
        types="static class C { public static async Task ShouldConform(this Task<TestResult> t) => "
        "(await t).Success.ShouldBeTrue(); }",
    )
    wrapped_in_a_record = Case(
        "(await Run()).Passed.ShouldBeTrue();",
        members="record Outcome(bool Passed); async Task<Outcome> Run() { $RUN return new(result.Success); }",
    )
    filtered_to_successes = suppressed("Assert.All(new[] { result }.Where(r => r.Success), r => Assert.True(r.Success));")
    message_or_null = Case(
        "Assert.Null(await Run());", members='async Task<string?> Run() { $RUN return result.Success ? null : "no"; }'
    )
    continuation = Case(
        "await factory.Microcks.TestEndpointAsync($REQUEST).ContinueWith(t => Assert.True(t.Result.Success));"
    )
    awaited_together = Case(
        """var results = await Task.WhenAll(new[] { 1, 2 }.Select(_ => factory.Microcks.TestEndpointAsync($REQUEST)));
        results.Should().OnlyContain(r => r.Success);"""
    )
    none_fails = Case(
        "var results = await Task.WhenAll(factory.Microcks.TestEndpointAsync($REQUEST)); "
        "Assert.DoesNotContain(results, r => !r.Success);"
    )
    failures_filtered = Case(
        "var results = await Task.WhenAll(factory.Microcks.TestEndpointAsync($REQUEST)); "
        "Assert.Empty(results.Where(r => !r.Success));"
    )
    accumulated = Case(
        "var ok = true; foreach (var _ in new[] { 1, 2 }) { $RUN ok &= result.Success; } Assert.True(ok);"
    )
    switch_statement = asserted('switch (result.Success) { case true: break; case false: throw new Exception("no"); }')
    as_text = asserted('Assert.Equal("True", result.Success.ToString());')
    not_equal_false = asserted("Assert.NotEqual(false, result.Success);")
    expected_result = Case(
        types="""public class T(LibraryFactory factory) {
        [Test(ExpectedResult = true)] public async Task<bool> Conforms() { $RUN return result.Success; } }"""
    )
    asserted_in_finally = asserted(f"try {{ Console.WriteLine(result); }} finally {{ {CHECK} }}")
    catch_around_the_call_only = Case(
        f"""TestResult result; try {{ result = await factory.Microcks.TestEndpointAsync($REQUEST); }}
        catch (DockerUnavailableException) {{ Assert.Skip("no docker"); return; }} {CHECK}"""
    )
    asserted_after_a_swallowed_one = asserted(f"try {{ {CHECK} }} catch {{ }} {CHECK}")
    polled_while_in_progress = Case(
        "TestResult result; do { result = "
        f"await factory.Microcks.TestEndpointAsync($REQUEST); }} while (result.InProgress); {CHECK}"
    )
    returns_early_without_docker = Case(f'if (!File.Exists("docker.sock")) return; $RUN {CHECK}')
    helper_takes_the_expectation = Case(
        "await Run(true);",
        members="""async Task Run(bool good) { $RUN Assert.Equal(good, result.Success); }
        [Fact] public Task Broken() => Run(false);""",
    )
    helper_told_not_to_assert = Case(
        "await Run(strict: false); «K3 or»",
        members=f"async Task Run(bool strict = true) {{ $RUN if (strict) {CHECK} }} «K3 or»",
    )
    helper_given_a_literal = suppressed(
        "Check(true, result);", members="static void Check(bool ok, TestResult r) => Assert.True(ok);"
    )
    success_of_something_else = suppressed('Assert.True(Regex.Match("a", "a").Success);')
    only_in_release = Case(f"$RUN «K3»\n#if RELEASE\n{CHECK}\n#endif")
    either_branch_passes = suppressed(
        "if (result.Success) Assert.True(result.Success); else Assert.False(result.Success);"
    )
    both_arms_true = suppressed("Assert.True(result.Success ? true : true);")
    one_of_both = suppressed("result.Success.ShouldBeOneOf(true, false);")
    is_a_boolean = suppressed("Assert.IsType<bool>(result.Success);")
    logged_by_an_extension = suppressed(
        "result.Dump();",
        types="static class C { public static void Dump(this TestResult r) => Console.WriteLine(r.Success); }",
    )
    messages_fetched = suppressed(
        'Assert.NotEmpty(await factory.Microcks.GetMessagesForTestCaseAsync(result, "GET /books"));'
    )
    rethrown_into_an_outer_catch = suppressed(f"try {{ try {{ {CHECK} }} catch {{ throw; }} }} catch {{ }}")
    catch_returns_false = Case(
        "await Run(); «K3 or»",
        members=f"async Task<bool> Run() {{ try {{ $RUN {CHECK} return true; }} catch {{ return false; }} }} «K3 or»",
    )
    catch_returns_false_and_is_asserted = Case(
        "Assert.True(await Run());",
        members=f"async Task<bool> Run() {{ try {{ $RUN {CHECK} return true; }} catch {{ return false; }} }}",
    )
    expected_to_throw = suppressed(f"Assert.ThrowsAny<Exception>(() => {{ {CHECK} }});")


class Flags(Layer2):
    lowered = Case("$RUN var ok = true; if (!result.Success) ok = false; Assert.True(ok);")
    message = Case('$RUN string? why = null; if (!result.Success) why = "bad"; Assert.Null(why);')
    message_of_a_helper = Case(
        "$RUN Assert.Null(Why(result));",
        members='static string? Why(TestResult result) { if (result.Success) return null; return "bad"; }',
    )
    message_never_asserted = Case('$RUN «K3»\nstring? why = null; if (!result.Success) why = "bad"; Console.Write(why?.Length);')
