#include "core/base/str.h"
#include "core/base/text.h"
#include "core/openapi/document.h"
#include "tests/support/fixture.h"

static const Doc *parse(Fixture *fixture, const char *path, const char *text)
{
    return doc_parse(fixture->pool, path, text, strlen(text), &fixture->error);
}

static void expect_error(Fixture *fixture, const char *path, const char *text, int line, const char *cause)
{
    assert_null(parse(fixture, path, text));
    if (fixture->error.line != line || !text_has(fixture->error.message, cause))
        fail_msg("%s", fixture->error.message);
}

static void settings_keep_their_lines(void **state)
{
    Fixture *fixture = *state;
    const Doc *doc =
        parse(fixture, "a.json",
              "// caf\xE9 \"\r\n{ /* two\r\nlines */ \"Url\":\r\n \"http://a//b\\\"\xE9\", // c\r\n"
              "\"List\": [1.50, true, null, {},],\r\n\"Last\": -2e3 /**/ , }");
    assert_non_null(doc);
    assert_int_equal(doc->entries.items[0].line, 3);
    assert_int_equal(doc_get(doc, "Url")->at.line, 4);
    assert_int_equal(doc_get(doc, "Last")->at.line, 6);
    assert_string_equal(
        doc_to_json(fixture->pool, doc, 0),
        "{\"Url\":\"http://a//b\\\"\xEF\xBF\xBD\",\"List\":[1.50,true,null,{}],\"Last\":-2e3}");
}

static void yaml_scalars_have_their_kinds(void **state)
{
    Fixture *fixture = *state;
    const Doc *doc =
        parse(fixture, "a.yaml", "---\n[1.10, '2', +.5, 3., 01234, 1.2.3, TRUE, yes, ~, !!str 4, 1e]");
    assert_string_equal(doc_to_json(fixture->pool, doc, 0),
                        "[1.10,\"2\",0.5,3.0,\"01234\",\"1.2.3\",true,\"yes\",null,\"4\",\"1e\"]");
    assert_string_equal(doc_to_json(fixture->pool, parse(fixture, "a.yaml", "a: [1]\nb: {}"), 2),
                        "{\n  \"a\": [\n    1\n  ],\n  \"b\": {}\n}");
}

static void own_keys_win_over_merged_ones(void **state)
{
    Fixture *fixture = *state;
    const Doc *doc =
        parse(fixture, "a.yaml", "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc:\n  <<: [*a, *b]\n  x: 3\n");
    assert_string_equal(doc_to_json(fixture->pool, doc_get(doc, "c"), 0), "{\"x\":3,\"y\":1,\"z\":2}");
}

static void errors_name_their_line(void **state)
{
    Fixture *fixture = *state;
    expect_error(fixture, "a.json", "{\n\"a\": 1\n\"b\": 2}", 3, "a.json:3: not valid JSON");
    expect_error(fixture, "a.json", "{\n\"a\": \"b\n}", 2, "not closed");
    expect_error(fixture, "a.json", "{\n\"a\": [1\n\n", 2, "ends too early");
    expect_error(fixture, "a.json", "[,]", 1, "not valid JSON");
    expect_error(fixture, "a.json", "", 1, "ends too early");
    expect_error(fixture, "a.yaml", "a: 1\nb: [2\nc: 3\nd: 4\n", 2, "not valid YAML");
    expect_error(fixture, "a.yaml", "a:\n  b: 1\n c: 2\n", 3, "not valid YAML");
    expect_error(fixture, "a.yaml", "a: 1\nb: \x01\n", 2, "control characters");
    expect_error(fixture, "a.yaml", "a: 1\nb: &b [*b]\n", 2, "alias *b");
}

static void nesting_and_aliases_are_limited(void **state)
{
    Fixture *fixture = *state;
    char *deep = memset(pool_alloc(fixture->pool, 100001), '[', 100000);
    expect_error(fixture, "a.json", deep, 1, "levels deep");
    expect_error(fixture, "a.yaml", deep, 1, "levels deep");

    Str doubling = {0};
    Str stacked = {0};
    str_add(&doubling, "- &a0 x\n");
    str_add(&stacked, "- &a0 x\n");
    for (int i = 1; i <= DOC_DEEPEST; i++) {
        str_format(&doubling, "- &a%d [*a%d, *a%d]\n", i, i - 1, i - 1);
        str_format(&stacked, "- &a%d [*a%d]\n", i, i - 1);
    }
    expect_error(fixture, "a.yaml", str_finish(&doubling, fixture->pool), 20, "aliases expand");
    expect_error(fixture, "a.yaml", str_finish(&stacked, fixture->pool), DOC_DEEPEST + 1, "levels deep");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(settings_keep_their_lines),       FIXTURE_TEST(yaml_scalars_have_their_kinds),
        FIXTURE_TEST(own_keys_win_over_merged_ones),   FIXTURE_TEST(errors_name_their_line),
        FIXTURE_TEST(nesting_and_aliases_are_limited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
