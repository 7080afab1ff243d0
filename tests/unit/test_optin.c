#include "core/base/text.h"
#include "core/optin/optin.h"
#include "tests/support/fixture.h"

#define USUAL ".github/instructions/skraft.instructions.md"
#define BLOCK(yaml) "```yaml\n" yaml "```\n"
#define NESTED(value) "testing:\n  contract:\n    microcks: " value "\n"

static Optin resolve(Fixture *fixture, OptinRequest request)
{
    return optin_resolve(fixture->pool, fixture_snapshot(fixture), request);
}

static void the_first_level_that_speaks_decides(void **state)
{
    Fixture *fixture = *state;
    Optin optin = resolve(fixture, (OptinRequest){0});
    assert_false(optin.microcks);
    assert_string_equal(optin_source_name(optin.source), "default");

    fixture_write(fixture, "skraft.instructions.md", "\n" NESTED("true"));
    optin = resolve(fixture, (OptinRequest){.prompt = "Mock billing with Microcks"});
    assert_true(optin.microcks);
    assert_string_equal(optin_source_name(optin.source), "skraft.instructions.md");
    assert_int_equal(optin.at.line, 4);

    optin = resolve(fixture, (OptinRequest){.prompt = "sans Microcks"});
    assert_false(optin.microcks);
    assert_int_equal(optin.source, OPTIN_PROMPT);
    assert_int_equal(optin.levels[OPTIN_FILE].answer, SAYS_YES);
    assert_true(resolve(fixture, (OptinRequest){OPTIN_YES, "sans Microcks"}).microcks);

    fixture_write(fixture, USUAL, "Nothing about it.\n");
    assert_int_equal(resolve(fixture, (OptinRequest){0}).source, OPTIN_DEFAULT);
}

static void only_the_deciding_level_blocks(void **state)
{
    Fixture *fixture = *state;
    fixture_write(fixture, USUAL, BLOCK(NESTED("maybe")));
    const OptinBlocker blocker = resolve(fixture, (OptinRequest){0}).blocker;
    assert_string_equal(blocker.type, "invalid_contract_optin");
    assert_string_equal(blocker.value, "maybe");
    assert_string_equal(blocker.at.path, USUAL);
    assert_int_equal(blocker.at.line, 4);
    assert_null(resolve(fixture, (OptinRequest){.choice = OPTIN_NO}).blocker.type);
    assert_string_equal(resolve(fixture, (OptinRequest){.prompt = "Microcks?"}).blocker.type,
                        "clarification_needed");
}

static void files_are_read_as_people_write_them(void **state)
{
    static const struct {
        const char *text;
        OptinAnswer answer;
        int line;
    } files[] = {
        {"<!-- a\nb -->\n---\napplyTo: **/*.cs\n" NESTED("'True'") "---\n", SAYS_YES, 7},
        {"\xEF\xBB\xBF---\r\ntesting.contract:\r\n  microcks: FALSE\r\n---\r\n", SAYS_NO, 3},
        {"~~~ YML\ntesting: {contract.microcks: true}\n~~~", SAYS_YES, 2},
        {"1. Set:\n   ```yaml\n   testing:\n     contract:\n       microcks: true\n   ```\n", SAYS_YES, 5},
        {"```\n" NESTED("true # caf\xE9") "```\n", SAYS_YES, 4},
        {BLOCK("a: 1\n---\n" NESTED("true")), SAYS_YES, 6},
        {BLOCK("on: &on {microcks: true}\ntesting:\n  contract:\n    <<: *on\n"), SAYS_YES, 2},
        {"# Title\nNote: a: b\n\ntesting:\n\n  # why\n  contract:\n    microcks: true\n\nMore: text: here\n",
         SAYS_YES, 8},
        {"Settings:\n\n    Testing.Contract.Microcks: true <!-- on -->\n", SAYS_YES, 3},
        {"- testing.contract.microcks: true\n", SAYS_YES, 1},
        {"testing:\n\xC2\xA0"
         "contract:\n\xC2\xA0\xC2\xA0microcks: true\n",
         SAYS_YES, 3},
        {"Use `<!--` for notes.\n" BLOCK("a: [\n") BLOCK(NESTED("true")) NESTED("TRUE"), SAYS_YES, 8},
        {"---\nA rule, then text.\n" BLOCK(NESTED("true")), SAYS_YES, 6},

        {"<!--\n" BLOCK(NESTED("true")) "-->\n", SAYS_NOTHING, 0},
        {"Set `testing.contract.microcks: true` to opt in.\ntesting.contract.microcks is the key.\n",
         SAYS_NOTHING, 0},
        {"| testing.contract.microcks | true |\nTesting: contract tests: use Microcks\n", SAYS_NOTHING, 0},
        {"````markdown\n" BLOCK(NESTED("true")) "````\n", SAYS_NOTHING, 0},
        {"tools:\n  testing:\n    contract:\n      microcks: true\n", SAYS_NOTHING, 0},
        {BLOCK("testing:\n  mocking: {strategy: microcks\n"), SAYS_NOTHING, 0},
        {BLOCK("note: |\n  testing.contract.microcks: true\ntesting.contract.microcks_url: x\n"),
         SAYS_NOTHING, 0},

        {BLOCK(NESTED("1")), SAYS_UNCLEAR, 4},
        {BLOCK(NESTED("")), SAYS_UNCLEAR, 4},
        {BLOCK(NESTED("[true]")), SAYS_UNCLEAR, 4},
        {BLOCK(NESTED("\"true")), SAYS_UNCLEAR, 4},
        {BLOCK(NESTED("true") "    microcks: false\n"), SAYS_UNCLEAR, 5},
        {BLOCK("testing:\n\tcontract:\n\t\tmicrocks: true\n"), SAYS_UNCLEAR, 4},
        {BLOCK("testing:\n  contract\n    microcks: true\n"), SAYS_UNCLEAR, 4},
        {BLOCK("testing\n  contract:\n    microcks: true\n"), SAYS_UNCLEAR, 4},
        {BLOCK("testing:\n  contract:\n    microcks:true\n"), SAYS_UNCLEAR, 4},
        {BLOCK("testing:\n  contract:\n  - microcks: true\n"), SAYS_UNCLEAR, 4},
        {BLOCK("{testing: {contract: {microcks: true}\n"), SAYS_UNCLEAR, 2},
        {"testing.contract.microcks = true\n", SAYS_UNCLEAR, 1},
        {"testing.contract.microcks:true\n", SAYS_UNCLEAR, 1},
        {"testing.contract.microcks:\n", SAYS_UNCLEAR, 1},
    };
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        fixture_write(fixture, USUAL, files[i].text);
        const OptinLevel level = resolve(fixture, (OptinRequest){0}).levels[OPTIN_FILE];
        if (level.answer != files[i].answer || level.at.line != files[i].line)
            fail_msg("%s\nline %d: %s", files[i].text, level.at.line, level.detail);
    }
}

static void saving_changes_only_the_key(void **state)
{
    static const char *const edits[][2] = {
        {"x\r\n" NESTED("'FALSE'  # off") "y", "x\r\n" NESTED("'true'  # off") "y"},
        {"\xEF\xBB\xBF" NESTED("not yet # soon"), "\xEF\xBB\xBF" NESTED("true # soon")},
        {"testing.contract.microcks:\n", "testing.contract.microcks: true\n"},
        {"testing.contract.microcks:\n  false\n", "testing.contract.microcks:\n  true\n"},
        {"testing: {mocking: {microcks: false}, contract: {microcks: false}}",
         "testing: {mocking: {microcks: false}, contract: {microcks: true}}"},
        {NESTED("false") BLOCK(NESTED("no")), NESTED("true") BLOCK(NESTED("true"))},
        {BLOCK("testing:\n    mocking: x\n"),
         BLOCK("testing:\n    contract:\n        microcks: true\n    mocking: x\n")},
        {BLOCK("testing:\n  contract:\n    a: 1\n"), BLOCK(NESTED("true") "    a: 1\n")},
        {"# A\r\ntext",
         "# A\r\ntext\r\n\r\n```yaml\r\ntesting:\r\n  contract:\r\n    microcks: true\r\n```\r\n"},
    };
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        Plan plan = {0};
        fixture_write(fixture, "skraft.instructions.md", edits[i][0]);
        assert_true(optin_plan_save(&plan, fixture->pool, fixture_snapshot(fixture), true, &fixture->error));
        assert_true(plan_apply(&plan, fixture->root, &fixture->error));
        assert_string_equal(fixture_read(fixture, "skraft.instructions.md"), edits[i][1]);
        assert_true(optin_plan_save(&plan, fixture->pool, fixture_snapshot(fixture), true, &fixture->error));
        assert_int_equal(plan.changes.count, 0);
    }
}

static void saving_creates_the_file_and_leaves_broken_yaml_alone(void **state)
{
    Fixture *fixture = *state;
    Plan plan = {0};
    assert_true(optin_plan_save(&plan, fixture->pool, fixture_snapshot(fixture), true, &fixture->error));
    assert_true(plan_apply(&plan, fixture->root, &fixture->error));
    const Optin optin = resolve(fixture, (OptinRequest){0});
    assert_true(optin.microcks);
    assert_string_equal(optin.at.path, USUAL);

    fixture_write(fixture, USUAL, BLOCK("testing:\n  contract: {microcks: true\n"));
    assert_false(optin_plan_save(&plan, fixture->pool, fixture_snapshot(fixture), false, &fixture->error));
    assert_true(text_starts(fixture->error.message, USUAL ":3: "));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_first_level_that_speaks_decides),
        FIXTURE_TEST(only_the_deciding_level_blocks),
        FIXTURE_TEST(files_are_read_as_people_write_them),
        FIXTURE_TEST(saving_changes_only_the_key),
        FIXTURE_TEST(saving_creates_the_file_and_leaves_broken_yaml_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
