/* Target framework monikers, and the symbols that the SDK defines for each. */
#include "core/base/str.h"
#include "core/base/text.h"
#include "core/dotnet/projects/evaluation.h"

#include <stdlib.h>

enum { FIRST_YEARLY_RELEASE = 5, LAST_THINKABLE_RELEASE = 99 };

static const struct {
    const char *family, *symbol, *versions;
} families[] = {
    /* Least preferred first. */
    {"netframework", "NETFRAMEWORK",
     "2.0 3.0 3.5 4.0 4.5 4.5.1 4.5.2 4.6 4.6.1 4.6.2 4.7 4.7.1 4.7.2 4.8 4.8.1"},
    {"netstandard", "NETSTANDARD", "1.0 1.1 1.2 1.3 1.4 1.5 1.6 2.0 2.1"},
    {"netcoreapp", "NETCOREAPP", "1.0 1.1 2.0 2.1 2.2 3.0 3.1"},
    {"net", "NET", ""},
};

static int family_rank(const char *family)
{
    int rank = (int)COUNT_OF(families) - 1;
    while (rank >= 0 && !text_is(families[rank].family, family))
        rank--;
    return rank;
}

static long next_number(const char **version)
{
    char *end = NULL;
    const long number = strtol(*version, &end, 10);
    *version = *end == '.' ? end + 1 : "";
    return number;
}

static const char *version_symbol(Pool *pool, int rank, const char *version, const char *suffix)
{
    return rank == 0 ? pool_format(pool, "NET%s%s", text_replace(pool, version, ".", ""), suffix)
                     : pool_format(pool, "%s%s%s", families[rank].symbol,
                                   text_replace(pool, version, ".", "_"), suffix);
}

static void add_family(Pool *pool, Strings *symbols, int rank, const char *version)
{
    vec_push(pool, symbols, families[rank].symbol);
    const Strings versions = text_split(pool, families[rank].versions, ' ');
    VEC_EACH (earlier, versions)
        if (version_compare(*earlier, version) <= 0)
            vec_push(pool, symbols, version_symbol(pool, rank, *earlier, "_OR_GREATER"));
}

int version_compare(const char *a, const char *b)
{
    a += *a == 'v' || *a == 'V';
    b += *b == 'v' || *b == 'V';
    while (*a || *b) {
        const long left = next_number(&a), right = next_number(&b);
        if (left != right)
            return left < right ? -1 : 1;
    }
    return 0;
}

Framework framework_parse(Pool *pool, const char *moniker)
{
    const size_t letters = strcspn(moniker, "0123456789");
    const char *digits = moniker + letters;
    Framework framework = {text_lower(pool, pool_strndup(pool, moniker, letters)),
                           pool_strndup(pool, digits, strspn(digits, "0123456789."))};
    if (!text_is(framework.family, "net") || text_has(framework.version, "."))
        return framework;
    if (*digits < '2' || *digits > '4')
        return (Framework){"net", pool_format(pool, "%s.0", framework.version)};
    Str dotted = {0};
    for (const char *digit = framework.version; *digit; digit++)
        str_format(&dotted, "%s%c", dotted.length ? "." : "", *digit);
    return (Framework){"netframework", str_finish(&dotted, pool)};
}

const char *framework_newest(Pool *pool, const Strings *monikers)
{
    const char *newest = NULL;
    Framework best = {0};
    VEC_EACH (moniker, *monikers) {
        const Framework framework = framework_parse(pool, *moniker);
        const int order = family_rank(framework.family) - family_rank(best.family);
        if (!newest || order > 0 || (order == 0 && version_compare(framework.version, best.version) > 0)) {
            newest = *moniker;
            best = framework;
        }
    }
    return newest;
}

void framework_add_symbols(Pool *pool, Strings *symbols, const char *moniker)
{
    const Framework framework = framework_parse(pool, moniker);
    const int rank = family_rank(framework.family);
    if (rank < 0)
        return;
    add_family(pool, symbols, rank, framework.version);
    vec_push(pool, symbols, version_symbol(pool, rank, framework.version, ""));
    if (!text_is(framework.family, "net"))
        return;
    add_family(pool, symbols, family_rank("netcoreapp"), framework.version);
    const long major = strtol(framework.version, NULL, 10);
    for (long release = FIRST_YEARLY_RELEASE; release <= major && release <= LAST_THINKABLE_RELEASE;
         release++)
        vec_push(pool, symbols, pool_format(pool, "NET%ld_0_OR_GREATER", release));
    const char *platform = strchr(moniker, '-');
    if (platform)
        vec_push(pool, symbols,
                 text_upper(pool, pool_strndup(pool, platform + 1, strcspn(platform + 1, "0123456789"))));
}
