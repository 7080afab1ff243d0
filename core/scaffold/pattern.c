#include "core/scaffold/pattern.h"

#include "core/base/lock.h"
#include "core/base/map.h"
#include "core/base/regex.h"
#include "core/base/str.h"
#include "core/base/text.h"

#include <ctype.h>
#include <stdlib.h>

enum { LONGEST_MATCH = 2000, DEEPEST_GROUP = 32, USUAL_LENGTH = 6, MOST_STEPS = 20000 };

typedef struct {
    const char *next;
    Str text;
    size_t spare; /* how many more repeats than the fewest may still be made */
    unsigned variant, depth, steps;
    bool mixed; /* a look-ahead demands several kinds of character, as those for passwords do */
    bool failed;
} Matcher;

typedef struct {
    bool has[128];
} CharacterSet;

static void write_alternatives(Matcher *matcher);

static void add_matching(CharacterSet *set, int (*test)(int), bool wanted)
{
    for (int c = ' '; c < 127; c++)
        set->has[c] = set->has[c] || (test(c) != 0) == wanted;
}

static int is_word(int c)
{
    return isalnum(c) || c == '_';
}

/* \p{Lu} and its like, as far as ASCII has them. */
static void read_category(Matcher *matcher, CharacterSet *set, bool wanted)
{
    const char *name = matcher->next + (*matcher->next == '{');
    add_matching(set,
                 text_starts(name, "Lu")   ? isupper
                 : text_starts(name, "Ll") ? islower
                 : *name == 'L'            ? isalpha
                 : *name == 'N'            ? isdigit
                                           : ispunct,
                 wanted);
    matcher->next += strcspn(matcher->next, "}");
    matcher->next += *matcher->next != '\0';
}

/* Reads one character, or an escape. Gives it if it is a single one that ASCII has, else 0. */
static int read_character(Matcher *matcher, CharacterSet *set)
{
    int c = (unsigned char)*matcher->next++;
    if (c == '\\' && *matcher->next) {
        c = (unsigned char)*matcher->next++;
        const int kind = tolower(c);
        if (kind == 'p')
            read_category(matcher, set, c == kind);
        else if (strchr("dws", kind))
            add_matching(set, kind == 'd' ? isdigit : kind == 'w' ? is_word : isspace, c == kind);
        else if (c == 'u' || c == 'x')
            matcher->next += strnlen(matcher->next, c == 'u' ? 4 : 2);
        if (isalnum(c))
            return 0;
    }
    if (c >= 127)
        return 0;
    set->has[c] = true;
    return c;
}

static void read_class(Matcher *matcher, CharacterSet *set)
{
    const bool negated = *++matcher->next == '^';
    matcher->next += negated;
    for (bool first = true; *matcher->next && (first || *matcher->next != ']'); first = false) {
        const int from = read_character(matcher, set);
        if (from && matcher->next[0] == '-' && matcher->next[1] && matcher->next[1] != ']') {
            matcher->next++;
            for (int c = read_character(matcher, set); c > from; c--)
                set->has[c] = true;
        }
    }
    matcher->failed = matcher->failed || !*matcher->next;
    matcher->next += *matcher->next != '\0';
    for (int c = ' '; negated && c < 127; c++)
        set->has[c] = !set->has[c];
}

static bool write_one_of(Matcher *matcher, const CharacterSet *set, const char *choices)
{
    char allowed[128];
    size_t count = 0;
    for (; *choices; choices++)
        if (set->has[(unsigned char)*choices])
            allowed[count++] = *choices;
    if (count)
        str_add_char(&matcher->text, allowed[(matcher->text.length + matcher->variant) % count]);
    return count;
}

static void write_character(Matcher *matcher, const CharacterSet *set)
{
    static const char *const kinds[] = {"abcdefghijklmnopqrstuvwxyz",
                                        "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
                                        "123456789",
                                        "!@",
                                        "0",
                                        "-",
                                        "_.",
                                        "#$%&*+,/:;=?^~|()[]{}<>'\"`\\",
                                        " "};
    enum { MIXED_KINDS = 4 };
    if (matcher->mixed && write_one_of(matcher, set, kinds[(matcher->text.length + 1) % MIXED_KINDS]))
        return;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (write_one_of(matcher, set, kinds[i]))
            return;
    matcher->failed = true;
}

static void cut_back(Matcher *matcher, size_t length)
{
    matcher->text.length = length;
    if (matcher->text.data)
        matcher->text.data[length] = '\0';
}

/* Reads a part of the pattern without writing anything. */
static void pass_over(Matcher *matcher, void (*write)(Matcher *))
{
    const Matcher before = *matcher;
    write(matcher);
    cut_back(matcher, before.text.length);
    matcher->spare = before.spare;
    matcher->failed = before.failed || matcher->steps > MOST_STEPS;
}

static void write_group(Matcher *matcher)
{
    const char *mark = ++matcher->next;
    const bool behind = text_starts(mark, "?<=") || text_starts(mark, "?<!");
    const bool looks = behind || text_starts(mark, "?=") || text_starts(mark, "?!");
    if (*mark == '?') {
        matcher->next += looks ? 1U + behind : strcspn(mark, ":>)");
        matcher->next += *matcher->next && *matcher->next != ')';
    }
    matcher->failed = matcher->failed || ++matcher->depth > DEEPEST_GROUP;
    if (looks)
        pass_over(matcher, write_alternatives);
    else
        write_alternatives(matcher);
    matcher->mixed = matcher->mixed || (text_starts(mark, "?=") && !text_starts(mark, "?=.{"));
    matcher->depth--;
    matcher->failed = matcher->failed || *matcher->next != ')';
    matcher->next += *matcher->next != '\0';
}

static void write_atom(Matcher *matcher)
{
    const char *next = matcher->next;
    CharacterSet set = {0};
    matcher->failed =
        matcher->failed || ++matcher->steps > MOST_STEPS || matcher->text.length > LONGEST_MATCH;
    if (*next == '(') {
        write_group(matcher);
        return;
    }
    if (*next == '^' || *next == '$' || (*next == '\\' && next[1] && strchr("AbBzZ", next[1]))) {
        matcher->next += 1 + (*next == '\\');
        return;
    }
    if (*next == '[') {
        read_class(matcher, &set);
    } else if (*next == '.') {
        matcher->next++;
        add_matching(&set, isgraph, true);
    } else {
        read_character(matcher, &set);
    }
    write_character(matcher, &set);
}

/* How many times to write the atom that this quantifier, or the lack of one, follows. */
static size_t read_quantifier(Matcher *matcher, bool single)
{
    size_t fewest = *matcher->next == '+', most = *matcher->next == '?' ? 1 : LONGEST_MATCH;
    if (*matcher->next == '{' && isdigit((unsigned char)matcher->next[1])) {
        char *end = NULL;
        fewest = strtoul(matcher->next + 1, &end, 10);
        most = *end != ',' ? fewest : isdigit((unsigned char)end[1]) ? strtoul(end + 1, &end, 10) : most;
        matcher->next = end + strcspn(end, "}");
    } else if (!*matcher->next || !strchr("*+?", *matcher->next)) {
        return 1;
    }
    matcher->next += *matcher->next != '\0';
    matcher->next += *matcher->next == '?';
    const size_t room = single && most > fewest && most > 1 ? most - fewest : 0;
    const size_t extra = room < matcher->spare ? room : matcher->spare;
    matcher->spare -= extra;
    return fewest + extra;
}

static void write_sequence(Matcher *matcher)
{
    while (*matcher->next && !strchr("|)", *matcher->next) && matcher->steps <= MOST_STEPS &&
           matcher->depth <= DEEPEST_GROUP) {
        const char *atom = matcher->next;
        pass_over(matcher, write_atom);
        size_t count = read_quantifier(matcher, *atom == '[' || *atom == '.' || text_starts(atom, "\\w") ||
                                                    text_starts(atom, "\\d") || text_starts(atom, "\\S"));
        const char *rest = matcher->next;
        for (; count && !matcher->failed; count--) {
            matcher->next = atom;
            write_atom(matcher);
        }
        matcher->next = rest;
    }
}

/* Takes the first alternative that is not empty. */
static void write_alternatives(Matcher *matcher)
{
    const size_t start = matcher->text.length;
    write_sequence(matcher);
    while (*matcher->next == '|') {
        matcher->next++;
        if (matcher->text.length > start)
            pass_over(matcher, write_sequence);
        else
            write_sequence(matcher);
    }
}

static const char *match_with(Pool *pool, const char *pattern, size_t spare, unsigned variant)
{
    Matcher matcher = {.next = pattern, .spare = spare, .variant = variant};
    write_alternatives(&matcher);
    const char *text = str_finish(&matcher.text, pool);
    return matcher.failed || *matcher.next ? NULL : text;
}

/* A service has few patterns, and each is tried on many values. */
static struct {
    uv_mutex_t lock; /* held while one is used, too */
    Pool *pool;
    Map by_pattern; /* to a pointer to its Regex, which may be NULL */
} compiled;

static void start_compiling(void)
{
    lock_init(&compiled.lock);
    compiled.pool = pool_new();
}

bool pattern_matches(Pool *pool, const char *pattern, const char *text)
{
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, start_compiling);
    uv_mutex_lock(&compiled.lock);
    Regex **regex = map_get(&compiled.by_pattern, pattern);
    if (!regex) {
        regex = POOL_NEW(compiled.pool, Regex *);
        *regex = regex_new(compiled.pool, pattern);
        map_put(compiled.pool, &compiled.by_pattern, pool_strdup(compiled.pool, pattern), regex);
    }
    const bool matches = !*regex || regex_match(*regex, text, pool, NULL);
    uv_mutex_unlock(&compiled.lock);
    return matches;
}

const char *pattern_sample(Pool *pool, const char *pattern, size_t shortest, unsigned variant)
{
    enum { PASSWORD_LENGTH = 12 };
    const size_t usual = text_has(pattern, "(?=") ? PASSWORD_LENGTH : USUAL_LENGTH / 2;
    const size_t wanted = shortest > usual ? shortest : usual;
    const char *text = match_with(pool, pattern, 0, variant);
    return text && strlen(text) < wanted ? match_with(pool, pattern, wanted - strlen(text), variant) : text;
}
