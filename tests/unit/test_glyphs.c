#include "tests/support/fixture.h"
#include "tui/glyphs.h"

#include <locale.h>

static Glyphs shaped(void **state, const char *text, int width, bool ascii)
{
    Glyphs glyphs = {.pool = ((Fixture *)*state)->pool, .ascii = ascii};
    glyphs_add(&glyphs, (Span){ROLE_TEXT, text, width});
    return glyphs;
}

static const char *spelled(Glyphs glyphs)
{
    const char *text = "";
    VEC_EACH (glyph, glyphs.list)
        text = pool_format(glyphs.pool, "%s%lc", text, (wint_t)glyph->character);
    return text;
}

static void test_what_a_terminal_would_obey_is_spelled_out(void **state)
{
    assert_string_equal(spelled(shaped(state, "\033[2J\a\r\n\177", 0, false)), "^[[2J^G^M^J^?");
    assert_string_equal(spelled(shaped(state, "a\xC2\x9Bz", 0, false)), "a<U+009B>z");
    const char override[] = {'a', '\xE2', '\x80', '\xAE', 'z', 0};
    assert_string_equal(spelled(shaped(state, override, 0, false)), "a<U+202E>z");
}

static void test_invalid_bytes_are_shown_one_by_one(void **state)
{
    assert_string_equal(spelled(shaped(state, "caf\xE9!", 0, false)), "caf\\xE9!");
    assert_string_equal(spelled(shaped(state, "\xC0\x9B\xED\xA0\x80\xE2\x82", 0, false)),
                        "\\xC0\\x9B\\xED\\xA0\\x80\\xE2\\x82");
}

static void test_widths_count_columns(void **state)
{
    assert_int_equal(shaped(state, "注文", 0, false).width, 4);
    assert_int_equal(shaped(state, "e\xCC\x81", 0, false).width, 1);
    assert_string_equal(spelled(shaped(state, "注文書", 4, false)), "注… ");
    assert_string_equal(spelled(shaped(state, "ab", 4, false)), "ab  ");
    assert_string_equal(spelled(shaped(state, "abcd", 4, false)), "abcd");
}

static void test_symbols_have_ascii_stand_ins(void **state)
{
    assert_string_equal(spelled(shaped(state, "✓ ✗ ▶ ┌─┐ é", 0, true)), "+ x > +-+ ?");
}

static void test_rows_break_after_a_space_or_else_at_the_edge(void **state)
{
    const Glyphs words = shaped(state, "lacks content type", 0, false);
    assert_int_equal(glyphs_break(&words, 0, 15), 14);
    assert_int_equal(glyphs_break(&words, 14, 15), 18);
    const Glyphs wide = shaped(state, "注文書", 0, false);
    assert_int_equal(glyphs_break(&wide, 0, 5), 2);
    assert_int_equal(glyphs_break(&wide, 0, 1), 1);
}

int main(void)
{
    (void)setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_what_a_terminal_would_obey_is_spelled_out),
        FIXTURE_TEST(test_invalid_bytes_are_shown_one_by_one),
        FIXTURE_TEST(test_widths_count_columns),
        FIXTURE_TEST(test_symbols_have_ascii_stand_ins),
        FIXTURE_TEST(test_rows_break_after_a_space_or_else_at_the_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
