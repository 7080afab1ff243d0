/* Parsing in pieces gives the phrases that one parse of the whole would. */
#include "core/base/str.h"
#include "core/dotnet/csharp/pieces.h"
#include "tests/support/fixture.h"

#include <stdlib.h>

enum { SEEDS = 300, DEEPEST = 4 };

/* `S` stands for a statement, `B` for a block, `E` for an expression, `P` for a parameter, `M` for a member.
 * The first form of each holds no other. */
static const char *const statements[] = {
    "x++;",
    "B",
    "var v = E;",
    "return E;",
    "f(E, E);",
    "if (E) S",
    "if (E) B else S",
    "if (E) S else if (E) B",
    "while (E) S",
    "do S while (E);",
    "do B while (E); while (E) B",
    "for (var i = 0; E; i++) S",
    "foreach (var (a, b) in E) S",
    "try B catch (T e) when (E) B finally B",
    "using (var u = E) S",
    "using var u = E;",
    "lock (x) B",
    "switch (E) { case 1: S break; case T { A: 1 } when E: B default: B }",
    "void g(P) B",
    "int g() => E;",
    "done: S",
    "checked B",
    "throw E;",
    "yield return E;",
    "await foreach (var a in E) B",
    ";",
};
static const char *const blocks[] = {"{ }", "{ S }", "{ S S }", "{ S S S }"};
static const char *const expressions[] = {
    "a",
    "g<T, U>(E)",
    "a < b",
    "() => B",
    "async x => B",
    "(x, y) => E",
    "delegate (int x) B",
    "new T(E) { A = E }",
    "new[] { E, E }",
    "new { A = E }",
    "(E) switch { T(1) { A: 1 } => E, _ => E }",
    "a is T(var b) { A: 1 }",
    "f() with { A = E }",
    "$\"a{(E)};\"",
    "(a ? E : E)",
    "[E, .. a]",
    "\"}; {\"",
    "(from a in b select a)",
    "a.f(E, n: E, out var v).g(E)",
    "a.f(from a in b orderby a, b select a, $\"{a,5}\", a > b, new D<T, U>())",
    "new T { A = E, C = { A = E }, }",
    "a is N.T(1, var b)",
    "await G(E, E)",
    "(T)a.F<U>(E).P",
    "new D<T, U[]>(E)",
    "a switch { T(1, 2) => G(E), _ => false }",
};
static const char *const parameters[] = {"int p", "[A(1, 2)] D<T, U> p", "(int a, int b) p = default",
                                         "params int[] p", "P, P"};
static const char *const members[] = {
    "int f;",
    "(int a, T b) G<T>(P) B",
    "[A] [D(1), C] public T m(P) B",
    "T m<U>(P) where U : new() => E;",
    "public C(P) : base(E) B",
    "int p { get B set B }",
    "int p { get; } = E;",
    "static F f = E, g = E;",
    "[A] record R(P) : Q(E);",
    "int this[P] => E;",
};

static void generate(Str *text, unsigned *seed, const char *form, int depth)
{
    static const struct {
        char sign;
        const char *const *forms;
        size_t count;
    } kinds[] = {{'S', statements, COUNT_OF(statements)},
                 {'B', blocks, COUNT_OF(blocks)},
                 {'E', expressions, COUNT_OF(expressions)},
                 {'P', parameters, COUNT_OF(parameters)},
                 {'M', members, COUNT_OF(members)}};
    for (const char *at = form; *at; at++) {
        size_t kind = 0;
        while (kind < COUNT_OF(kinds) && kinds[kind].sign != *at)
            kind++;
        if (kind == COUNT_OF(kinds))
            str_add_char(text, *at);
        else
            generate(text, seed,
                     kinds[kind].forms[depth > DEEPEST ? 0 : (size_t)rand_r(seed) % kinds[kind].count],
                     depth + 1);
    }
}

static void add_phrases(Str *text, const Phrase *phrase)
{
    for (; phrase; phrase = phrase->next) {
        str_format(text, "(%d %d %u-%u", phrase->rule, phrase->field, phrase->first, phrase->last);
        add_phrases(text, phrase->child);
        str_add_char(text, ')');
    }
}

static const char *phrases_of(const Reading *reading, const Part *part)
{
    Str text = {0};
    const Parsed head = part->kind == PART_STATEMENTS ? (Parsed){0} : pieces_of_part(reading, part);
    const bool bare = part->kind == PART_STATEMENTS;
    const TokenRange range = bare ? part->all : part->body;
    const Phrase *body = range.start < range.end ? pieces_of_body(reading, range, bare) : NULL;
    add_phrases(&text, head.top);
    add_phrases(&text, body && body->rule == RULE_block ? body->child : body);
    return str_finish(&text, reading->pool);
}

/* Gives the number of parts that it has compared. */
static size_t compare(Phrasebook *book, const char *source)
{
    Pool *pool = pool_new();
    Tokens tokens = tokens_of_code(source, strlen(source), &(Strings){0});
    const Layout layout = layout_of(pool, &tokens);
    size_t different = 0;
    VEC_EACH (part, layout.parts) {
        if (text_is(phrases_of(&(Reading){book, &tokens, pool, false}, part),
                    phrases_of(&(Reading){book, &tokens, pool, true}, part)))
            continue;
        const uint32_t start = tokens.items[part->all.start].start;
        print_error("%.*s\n", (int)(tokens.items[part->all.end - 1].end - start), source + start);
        different++;
    }
    const size_t count = layout.parts.count;
    tokens_done(&tokens);
    pool_free(pool);
    assert_int_equal(different, 0);
    return count;
}

static void release_book(void *book)
{
    phrasebook_free(book);
}

static void pieces_equal_the_whole(void **state)
{
    Pool *pool = ((Fixture *)*state)->pool;
    Phrasebook *book = phrasebook_new();
    pool_defer(pool, release_book, book);
    for (unsigned i = 0; i < SEEDS; i++) {
        Str text = {0};
        unsigned seed = i;
        generate(&text, &seed, "class C { void m() { S S } M M }", 0);
        char *source = str_finish(&text, pool);
        assert_true(compare(book, source) >= 3);
        /* The same while it is being typed. */
        source[(size_t)rand_r(&seed) % strlen(source)] = ' ';
        compare(book, source);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {FIXTURE_TEST(pieces_equal_the_whole)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
