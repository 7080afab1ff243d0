#include "core/base/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

/* A pattern that backtracks further than this does not match. */
enum { MOST_BACKTRACKING = 100000, LONGEST_REPLACED = 4096 };

struct Regex {
    pcre2_code *code;
    pcre2_match_data *match;
    pcre2_match_context *limits;
};

static void regex_release(void *object)
{
    const Regex *regex = object;
    pcre2_match_context_free(regex->limits);
    pcre2_match_data_free(regex->match);
    pcre2_code_free(regex->code);
}

Regex *regex_new(Pool *pool, const char *pattern)
{
    int error;
    PCRE2_SIZE offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED,
                                     PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF, &error, &offset, NULL);
    if (!code)
        return NULL;
    Regex *regex = POOL_NEW(pool, Regex);
    *regex =
        (Regex){code, pcre2_match_data_create_from_pattern(code, NULL), pcre2_match_context_create(NULL)};
    pcre2_set_match_limit(regex->limits, MOST_BACKTRACKING);
    pool_defer(pool, regex_release, regex);
    return regex;
}

bool regex_match(Regex *regex, const char *text, Pool *pool, Strings *groups)
{
    if (pcre2_match(regex->code, (PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, 0, 0, regex->match, regex->limits) <
        0)
        return false;
    const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(regex->match);
    for (size_t i = 1; groups && i < pcre2_get_ovector_count(regex->match); i++) {
        const PCRE2_SIZE start = bounds[2 * i], end = bounds[2 * i + 1];
        vec_push(pool, groups, start < end ? pool_strndup(pool, text + start, end - start) : "");
    }
    return true;
}

const char *regex_replace(Regex *regex, const char *text, const char *replacement, Pool *pool)
{
    char replaced[LONGEST_REPLACED];
    PCRE2_SIZE length = sizeof replaced;
    const int count =
        pcre2_substitute(regex->code, (PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, 0,
                         PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_UNSET_EMPTY, regex->match, regex->limits,
                         (PCRE2_SPTR)replacement, PCRE2_ZERO_TERMINATED, (PCRE2_UCHAR *)replaced, &length);
    return count < 0 ? NULL : pool_strndup(pool, replaced, length);
}
