/* Made-up text, held against a real engine for regular expressions. */
#include "core/base/regex.h"
#include "core/base/text.h"
#include "core/scaffold/pattern.h"
#include "core/scaffold/words.h"
#include "tests/support/fixture.h"

static void assert_matches(Pool *pool, const char *pattern, size_t shortest, unsigned variant)
{
    const char *text = pattern_sample(pool, pattern, shortest, variant);
    if (!text || !regex_match(regex_new(pool, pattern), text, pool, NULL))
        fail_msg("'%s' does not match %s", text ? text : "(nothing)", pattern);
}

static void patterns_of_real_services_are_matched(void **state)
{
    static const char *const patterns[] = {
        "^[A-HJ-NPR-Z0-9]{17}$",
        "^(SC|NI)?\\d{6,7}$",
        "^[a-z0-9]+(?:-[a-z0-9]+)*$",
        "^#([A-Fa-f0-9]{6}|[A-Fa-f0-9]{3})$",
        "^\\+?[1-9]\\d{1,14}$",
        "^[^@\\s]+@[^@\\s]+\\.[^@\\s]+$",
        "^\\p{Lu}\\p{L}*$",
        "^(?<area>\\d{3})-(?:\\w+|x)\\z",
        "^(?=.*[a-z])(?=.*[A-Z])(?=.*\\d)(?=.*[@$!%*?&])[A-Za-z\\d@$!%*?&]{8,}$",
        "^(?=.*\\d)(?=.*[A-Z]).{10,20}$",
    };
    const Fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        for (unsigned variant = 0; variant < 8; variant++)
            assert_matches(f->pool, patterns[i], 0, variant);
    assert_int_equal(strlen(pattern_sample(f->pool, "^[a-z]+$", 9, 0)), 9);
    assert_string_not_equal(pattern_sample(f->pool, "^\\d{4}$", 0, 0),
                            pattern_sample(f->pool, "^\\d{4}$", 0, 1));
}

static unsigned below(unsigned *seed, size_t limit)
{
    *seed = *seed * 1103515245U + 12345U;
    return (*seed >> 16U) % (unsigned)limit;
}

static const char *random_pattern(Pool *pool, unsigned *seed, int depth)
{
    static const char *const atoms[] = {"a", "\\.", "\\d", "\\w", "[A-F]", "[^a-z]", "[_\\-]", "."};
    static const char *const quantifiers[] = {"", "", "?", "*", "+", "{2}", "{1,3}", "{2,}", "+?"};
    const char *pattern = "";
    for (unsigned count = 1 + below(seed, 3); count; count--) {
        const char *atom = atoms[below(seed, COUNT_OF(atoms))];
        if (depth && !below(seed, 3)) {
            const char *first = random_pattern(pool, seed, depth - 1);
            atom = pool_format(pool, "(?:%s|%s)", first, random_pattern(pool, seed, depth - 1));
        }
        pattern = text_concat(pool, pattern, atom, quantifiers[below(seed, COUNT_OF(quantifiers))], NULL);
    }
    return pattern;
}

static void random_patterns_are_matched(void **state)
{
    const Fixture *f = *state;
    unsigned seed = 11;
    for (unsigned round = 0; round < 500; round++)
        assert_matches(f->pool, pool_format(f->pool, "^%s$", random_pattern(f->pool, &seed, 2)), round % 7,
                       round);
}

static void patterns_that_cannot_be_met_give_nothing(void **state)
{
    static const char *const patterns[] = {
        "(a)\\1", "[a-z", "(ab", "a)", "a{99999999}", "((((a{99}){99}){99}){99})", "[^ -~]"};
    const Fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        assert_null(pattern_sample(f->pool, patterns[i], 0, 0));
}

static void names_are_read_by_their_words(void **state)
{
    const Fixture *f = *state;
    assert_true(name_is_id("orderId") && name_is_id("order_ids") && name_is_id("ID"));
    assert_false(name_is_id("paid") || name_is_id("bids"));
    assert_string_equal(name_identified(f->pool, "work_order_id"), "work_order");
    assert_true(words_end_with("TodoList", "list") && !words_end_with("Playlist", "list"));
    assert_string_equal(word_singular(f->pool, "categories"), "category");
    assert_string_equal(word_singular(f->pool, "addresses"), "address");
    assert_string_equal(word_singular(f->pool, "status"), "status");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(patterns_of_real_services_are_matched),
        FIXTURE_TEST(random_patterns_are_matched),
        FIXTURE_TEST(patterns_that_cannot_be_met_give_nothing),
        FIXTURE_TEST(names_are_read_by_their_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
