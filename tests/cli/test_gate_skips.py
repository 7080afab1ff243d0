"""A test that the source shows will skip is not running; one whose skip depends on the environment is."""

from tests.cli.test_gate_k1 import K1, after, idle, runs

VARIABLE = 'Environment.GetEnvironmentVariable("STORE")'
ALL_SET = "Settings.Values.All(value => !string.IsNullOrEmpty(value))"
FACT = """class StoreFactAttribute : FactAttribute {
    public StoreFactAttribute() { if (!Store.IsReady) { Skip = "No store."; } } }"""
UNLESS_READY = '[Fact(Skip = "No store.", SkipUnless = nameof(Store.IsReady), SkipType = typeof(Store))]'
TUNIT = """class NeedsStoreAttribute() : SkipAttribute("No store.") {
    public override Task<bool> ShouldSkip(TestRegisteredContext context) => Task.FromResult(!Store.IsReady); }"""


def store(value="null", ready=ALL_SET, start=""):
    return f"""static class Store {{
        static readonly Dictionary<string, string?> Settings = new() {{ ["Cache"] = "memory", ["Db"] = {value} }};
        static Store() {{ {start} }}
        public static bool IsReady => {ready};
        public static void Require() {{ if (!IsReady) {{ Assert.Skip("No store."); }} }} }}"""


class Skips(K1):
    attribute_with_an_unfilled_setting = idle("[StoreFact]", types=store() + FACT)
    attribute_with_a_constant = idle("[StoreFact]", types=store(ready="false") + FACT)
    attribute_with_a_method_group = idle(
        "[StoreFact]", types=store('""', "!Settings.Values.Any(string.IsNullOrWhiteSpace)") + FACT
    )
    attribute_with_a_filled_setting = runs("[StoreFact]", types=store('"Data Source=:memory:"') + FACT)
    attribute_with_a_variable = runs("[StoreFact]", types=store(VARIABLE) + FACT)
    setting_filled_later = runs("[StoreFact]", types=store(start='Settings["Db"] = "memory";') + FACT)
    setting_that_may_be_filled = runs(
        "[StoreFact]", types=store(start=f'if ({VARIABLE} != null) Settings["Db"] = "memory";') + FACT
    )
    setting_removed = runs("[StoreFact]", types=store(start='Settings.Remove("Db");') + FACT)
    helper_with_an_unfilled_setting = after("Store.Require(); /*«K1»*/", members=store())
    helper_with_a_variable = after("Store.Require();", members=store(VARIABLE))
    named_switch_that_is_off = idle(UNLESS_READY, types=store())
    named_switch_from_a_variable = runs(UNLESS_READY, types=store(VARIABLE))
    deciding_attribute = idle("[Test, NeedsStore]", types=store() + TUNIT)
    deciding_attribute_on_the_class = idle("[Test]", "[NeedsStore]", store() + TUNIT)
    deciding_attribute_with_a_variable = runs("[Test, NeedsStore]", types=store(VARIABLE) + TUNIT)
    derived_ignore = idle("[Test, Parked]", types='class ParkedAttribute() : IgnoreAttribute("Later.");')
