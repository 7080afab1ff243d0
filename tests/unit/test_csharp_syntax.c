#include "core/base/str.h"
#include "core/base/text.h"
#include "core/dotnet/csharp/highlight.h"
#include "core/dotnet/csharp/parse.h"
#include "tests/support/fixture.h"
#include "tests/support/syntax_text.h"

typedef struct {
    const char *source, *tree;
} Row;

static void release_book(void *book)
{
    phrasebook_free(book);
}

static const CsFile *parse(Pool *pool, const char *text)
{
    Strings symbols = {0};
    vec_push(pool, &symbols, "DEBUG");
    Phrasebook *book = phrasebook_new();
    pool_defer(pool, release_book, book);
    return cs_file_parse(pool, book, "A.cs", text, strlen(text), &symbols);
}

static const CsNode *first_statement(Pool *pool, const char *statements)
{
    const CsFile *file = parse(pool, pool_format(pool, "class C { void M() { %s } }", statements));
    return cs_body(file->decls.items[0]->members.items[0])->list.items[0];
}

static void check_expressions(void **state, const Row *rows, size_t count)
{
    Pool *pool = ((Fixture *)*state)->pool;
    for (size_t i = 0; i < count; i++)
        assert_string_equal(
            node_text(pool, first_statement(pool, pool_format(pool, "return %s;", rows[i].source))->value),
            rows[i].tree);
}

/* Such as "C: A B; D:". */
static const char *member_names(Pool *pool, const CsFile *file)
{
    Str names = {0};
    VEC_EACH (decl, file->decls) {
        str_format(&names, "%s%s:", names.length ? "; " : "", (*decl)->name);
        VEC_EACH (member, (*decl)->members)
            str_format(&names, " %s", (*member)->name);
    }
    return str_finish(&names, pool);
}

static bool holds_error(const CsNode *node)
{
    bool found = node && node->kind == CS_ERROR;
    for (size_t i = 0; node && i < node->list.count; i++)
        found |= holds_error(node->list.items[i]);
    return found ||
           (node && (holds_error(node->first) || holds_error(node->second) || holds_error(node->third)));
}

static void every_kind_of_string_is_decoded(void **state)
{
    static const Row rows[] = {
        {"\"a\\t\\\"b\\\\\"", "'a\t\"b\\'"},
        {"\"\\u00e9\\x41\\uD83D\\uDE00\"", "'\xC3\xA9"
                                           "A\xF0\x9F\x98\x80'"},
        {"@\"c:\\a\"\"b\"", "'c:\\a\"b'"},
        {"@\"\"", "''"},
        {"'\\''", "'''"},
        {"\"/a\"u8", "'/a'"},
        {"\"// not a comment\"", "'// not a comment'"},
        {"\"\"\"a \"b\" c\"\"\"", "'a \"b\" c'"},
        {"\"\"\"\r\n    {\r\n      a\r\n    }\r\n    \"\"\"", "'{\r\n  a\r\n}'"},
        {"$\"/a/{id,5:N2}/{{x}}\"", "(interpolated '/a/' id '/{x}')"},
        {"$@\"\\{a}\"\"{(b ? \"}\" : $\"{c}\")}\"",
         "(interpolated '\\' a '\"' (conditional b '}' (interpolated c)))"},
        {"$$\"\"\"\n  { \"a\": {{{v}}} }\n  \"\"\"", "(interpolated '{ \"a\": {' v '} }')"},
        {"$\"{F<A, B>(x)}\"", "(interpolated (call F<A,B> x))"},
        {"nameof(a.B)", "'B'"},
    };
    check_expressions(state, rows, COUNT_OF(rows));
}

static void operators_bind_as_in_csharp(void **state)
{
    static const Row rows[] = {
        {"a == b?.C?[1].D!", "(binary == a (member D (index? (member? C b) 1)))"},
        {"!a?.B ?? c?.D", "(binary ?? (unary ! (member? B a)) (member? D c))"},
        {"await a?.F()", "(await (call (member? F a)))"},
        {"x is null || y", "(binary | (is x (null)) y)"},
        {"x is not null && y > 2", "(binary & (is x (unary ! (null))) (binary > y 2))"},
        {"x is not A.B and not C or D", "(is x (binary | (binary & (unary ! (member B A)) (unary ! C)) D))"},
        {"x is null ? [] : [y]", "(conditional (is x (null)) (list) (list y))"},
        {"x is { A.B: >= 3 } y", "(is x (pattern y (argument A.B (compare >= 3))))"},
        {"x is Dictionary<A, B> d == z", "(binary == (is x (pattern :Dictionary<A,B> d)) z)"},
        {"new List<T>(n) { x }", "(new :List<T> (list x) n)"},
        {"F<(int a, int b)>(x)", "(call F<()<int a,int b>> x)"},
        {"(U)a.F<T>(x).P", "(cast :U (member P (call (member F<T> a) x)))"},
        {"F<T>(x)[i]", "(index (call F<T> x) i)"},
        {"a.F<List<T[]>, U>(x, y)![0].B", "(member B (index (call (member F<List<[]<T>>,U> a) x y) 0))"},
        {"F<T>(x)?[i]", "(index? (call F<T> x) i)"},
        {"a < b && c > (d + 1)[0]", "(binary & (binary < a b) (binary > c (index (binary + d 1) 0)))"},
        {"(await t)[0]", "(index (await t) 0)"},
        {"(int)a.B - checked(@class)", "(binary - (cast :int (member B a)) class)"},
    };
    check_expressions(state, rows, COUNT_OF(rows));
}

static void creations_and_functions_are_lowered(void **state)
{
    static const Row rows[] = {
        {"new A(1) { B = 2, [\"k\"] = 3 }", "(new :A (list (assign = B 2) (assign = (index 'k') 3)) 1)"},
        {"new { a, b.C, D = 1 }", "(anonymous (argument a a) (argument C (member C b)) (argument D 1))"},
        {"[1, ..y]", "(list 1 (spread y))"},
        {"y with { A = 1 }", "(with y (list (assign = A 1)))"},
        {"F(out var o, name: 3)", "(call F (argument& (declare o)) (argument name 3))"},
        {"async ([FromBody] A a) => await a", "(lambda async ([FromBody] A a) (await a))"},
        {"y switch { 1 or 2 when z => a, _ => throw e }",
         "(switch y (case (binary | 1 2) z a) (case (pattern?) (throw e)))"},
    };
    check_expressions(state, rows, COUNT_OF(rows));
}

static void statements_are_lowered(void **state)
{
    static const Row rows[] = {
        {"using var a = F();", "(declare a (call F))"},
        {"int a = 0, b;", "(block~ (declare :int a 0) (declare :int b))"},
        {"var (a, b) = F();", "(assign = (tuple (declare a) (declare b)) (call F))"},
        {"using (var a = F()) G();", "(block (declare a (call F)) (call G))"},
        {"foreach (string a in b) { }", "(foreach b (block) (declare :string a))"},
        {"for (var i = 0; i < 3; i++) continue;",
         "(loop? (binary < i 3) (continue) (unary ++ i) (declare i 0))"},
        {"do { } while (a);", "(loop a (block))"},
        {"switch (a) { case 1: case 2: break; default: return; }",
         "(select a (case (binary | 1 2) (block (break))) (case (pattern?) (block (return))))"},
        {"try { } catch (E e) when (a) { throw; } finally { }",
         "(try (block) (block) (catch :E e a (block (throw))))"},
        {"int F(params int[] a) => 1;", "(function int F(params []<int> a) 1)"},
    };
    Pool *pool = ((Fixture *)*state)->pool;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_string_equal(node_text(pool, first_statement(pool, rows[i].source)), rows[i].tree);
}

static void a_body_is_cut_only_between_statements(void **state)
{
    static const Row rows[] = {
        {"{ if (a) b(); else c(); d(); }", "(block (if a (call b) (call c)) (call d))"},
        {"{ do a(); while (b); while (c) { d(); } e(); }",
         "(block (loop b (call a)) (loop? c (block (call d))) (call e))"},
        {"{ if (a) b = new C() { } as D; e(); }",
         "(block (if a (assign = b (cast :D (new :C (list))))) (call e))"},
        {"{ F(() => { a(); }); switch (b) { default: c(); } }",
         "(block (call F (lambda () (block (call a)))) (select b (case (pattern?) (block (call c)))))"},
    };
    Pool *pool = ((Fixture *)*state)->pool;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const CsFile *file = parse(pool, pool_format(pool, "class C { void M() %s }", rows[i].source));
        assert_string_equal(node_text(pool, cs_body(file->decls.items[0]->members.items[0])), rows[i].tree);
    }
}

static void code_of_one_shape_keeps_its_own_names_and_lines(void **state)
{
    Pool *pool = ((Fixture *)*state)->pool;
    const CsFile *file = parse(pool, "class C {\n[X] A F(B<C, D> e, G h) { i.J(); }\n"
                                     "[Y]\nK L(M<N, O> p, Q r) {\ns?.T(); }\nU V { get { return w; } } }");
    const CsMember *const *members = file->decls.items[0]->members.items;
    assert_string_equal(member_text(pool, members[0]), "A F(B<C,D> e, G h)");
    assert_string_equal(member_text(pool, members[1]), "K L(M<N,O> p, Q r)");
    assert_string_equal(node_text(pool, cs_body(members[1])), "(block (call (member? T s)))");
    assert_int_equal(members[1]->attributes.items[0].line, 3);
    assert_int_equal(cs_body(members[1])->list.items[0]->line, 5);
    assert_string_equal(node_text(pool, cs_body(members[2])), "(block (return w))");
}

static void nodes_point_at_the_text_as_saved(void **state)
{
    const char *text =
        "class C {\r\n /* \xE9\r\n */ void M() {\r\n  client // x\r\n   .Get(\"\xC3\xA9\") ;\r\n} }";
    const CsMember *method = parse(((Fixture *)*state)->pool, text)->decls.items[0]->members.items[0];
    const CsNode *call = cs_body(method)->list.items[0];
    assert_int_equal(method->line, 3);
    assert_int_equal(call->line, 5);
    assert_true(call->statement);
    assert_ptr_equal(text + call->start, strstr(text, "client"));
    assert_ptr_equal(text + call->end, strchr(text, ';') + 1);
    assert_ptr_equal(text + method->end, strchr(text, '}') + 1);
}

static void declarations_are_lowered(void **state)
{
    Pool *pool = ((Fixture *)*state)->pool;
    const CsFile *file =
        parse(pool, "global using static A.B; using L = global::X.List<int>;\n"
                    "[assembly: MarkAttribute(Name = 1)]\n"
                    "namespace N.M { using Q;\n"
                    "[X, Y] public sealed class C<T>(int x) : Base(x), IFoo where T : new() {\n"
                    "  const string S = \"a\", U = \"b\"; public int P { get; set; } = 3; int Q => 4;\n"
                    "  int R { get { return 1; } set => F(); } public C() : this(1) { }\n"
                    "  public static bool operator ==(C a, C b) => true; int this[int i] => 1; event A E;\n"
                    "  (int a, int b) IFoo.Pair() => default;\n"
                    "  extension(HttpClient c) { public Task Go(int a) => c.Get(); }\n"
                    "  enum E { A = 1, B } record struct V(int W); } }");
    const CsDecl *decl = file->decls.items[0];
    assert_string_equal(member_names(pool, file), "C: S U P Q R C <get> Pair Go; E: A B; V:");
    assert_int_equal(file->error_line, 0);
    assert_true(file->usings.items[0].is_global && file->usings.items[0].is_static);
    assert_string_equal(file->usings.items[1].alias, "L");
    assert_string_equal(file->usings.items[1].target->qualifier, "X");
    assert_string_equal(file->usings.items[2].space, "N.M");
    assert_string_equal(file->attributes.items[0].type->name, "Mark");
    assert_string_equal(node_text(pool, file->attributes.items[0].arguments.items[0]), "(argument = Name 1)");
    assert_string_equal(decl->space, "N.M");
    assert_int_equal(decl->modifiers, CS_PUBLIC | CS_SEALED);
    assert_int_equal(decl->attributes.count, 2);
    assert_int_equal(decl->bases.count, 2);
    assert_string_equal(member_text(pool, decl->primary), "C(int x) (call (base) x)");
    assert_string_equal(member_text(pool, decl->members.items[2]), "int P 3");
    assert_string_equal(node_text(pool, cs_body(decl->members.items[3])), "4");
    assert_string_equal(node_text(pool, decl->members.items[4]->setter), "(call F)");
    assert_string_equal(member_text(pool, decl->members.items[5]), "C() (call (this) 1)");
    assert_string_equal(member_text(pool, decl->members.items[8]), "Task Go(this HttpClient c, int a)");
    assert_int_equal(file->decls.items[2]->kind, CS_RECORD);
    assert_ptr_equal(file->decls.items[2]->outer, decl);
}

static void top_level_statements_are_the_main_of_program(void **state)
{
    Pool *pool = ((Fixture *)*state)->pool;
    const CsFile *file =
        parse(pool, "using A;\nusing var b = F();\nif (b) { } else { G(); }\nvar c = new D { E = 1 };\n"
                    "static int H() => 1;\nrecord R(int A);\npublic partial class Program;");
    assert_string_equal(member_names(pool, file), "Program: Main; R:; Program:");
    assert_string_equal(node_text(pool, cs_body(file->decls.items[0]->members.items[0])),
                        "(block (declare b (call F)) (if b (block) (block (call G))) "
                        "(declare c (new :D (list (assign = E 1)))) (function int H() 1))");
}

static void only_active_branches_are_read(void **state)
{
    Pool *pool = ((Fixture *)*state)->pool;
    const CsFile *file =
        parse(pool, "#define MINE\nclass C {\n"
                    "#if DEBUG && !(OTHER || false) // why\n int A;\n#else\n int X; \"\n#endif\n"
                    "  #if false\n#if DEBUG\n int X;\n#else\n int X;\n#endif\n#elif MINE == true\n int B;\n"
                    "#elif DEBUG\n int X;\n#endif\n#region it's\n"
                    "<<<<<<< HEAD\n int D;\n=======\n int X;\n>>>>>>> topic\n"
                    " string E = @\"\n#if false\n\";\n}");
    assert_string_equal(member_names(pool, file), "C: A B D E");
    assert_int_equal(file->error_line, 0);
}

static void an_error_in_one_body_hides_no_neighbour(void **state)
{
    static const char *const faults[] = {"var a = ;", "F(a, ",          "if (a) {", "}",
                                         "F(\"/a);",  "F($\"/a/{b\");", "a.",       "F(new[] { 1, );"};
    Pool *pool = ((Fixture *)*state)->pool;
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const CsFile *file =
            parse(pool, pool_format(pool,
                                    "class C\n{\n    public void A()\n    {\n        %s\n    }\n\n"
                                    "    [Fact]\n    public void B()\n    {\n        G();\n    }\n}\n",
                                    faults[i]));
        const CsDecl *decl = file->decls.items[0];
        assert_string_equal(member_names(pool, file), "C: A B");
        assert_int_equal(file->error_line, 0);
        assert_true(holds_error(cs_body(decl->members.items[0])));
        assert_int_equal(decl->members.items[1]->attributes.count, 1);
        assert_string_equal(node_text(pool, cs_body(decl->members.items[1])), "(block (call G))");
    }
}

static void an_error_among_declarations_is_named(void **state)
{
    Pool *pool = ((Fixture *)*state)->pool;
    const CsFile *file = parse(
        pool,
        "class C\n{\n    int A;\n    public async Task Half(int\n\n    [Fact]\n    public void B() { }\n}");
    assert_int_equal(file->error_line, 4);
    assert_string_equal(vec_last(&file->decls.items[0]->members)->name, "B");
    assert_int_equal(parse(pool, "class C {\n/* void A() { }\n}")->error_line, 2);
}

static size_t depth_of(const CsNode *node)
{
    size_t depth = 0;
    for (; node; node = node->first)
        depth++;
    return depth;
}

static void nesting_stops_at_the_limit(void **state)
{
    Pool *pool = ((Fixture *)*state)->pool;
    Str chain = {0};
    str_add(&chain, "a");
    for (int i = 0; i < 4 * CS_DEEPEST; i++)
        str_add(&chain, ".F()");
    str_add(&chain, ";");
    const CsNode *node = first_statement(pool, str_finish(&chain, pool));
    assert_in_range(depth_of(node), CS_DEEPEST / 2, CS_DEEPEST);
    assert_true(holds_error(node));
}

static void every_prefix_of_a_file_is_survived(void **state)
{
    (void)state;
    const char *text =
        "using A = B<int>;\n[assembly: X]\nvar a = $\"{b:N}\" + @\"c\";\nnamespace N {\n#if DEBUG\n"
        "[Y(1)] public record R<T>(int A) : B(A) {\n#endif\n  int P { get => 1; } = 2; enum E { A }\n"
        "  extension(A a) { void G() { } } static A operator +(A a) => a;\n"
        "  void M(out int x) { if (x is not { A: 1 } y) F($$\"\"\"\n {{x}}\n \"\"\", a?[0] with { B = 'c' "
        "});\n"
        "    switch (x) { case 1: break; } var z = x switch { _ => new { a } }; /* c */ }\n} }";
    for (size_t size = 0; size <= strlen(text); size++) {
        Pool *pool = pool_new();
        const char *prefix = pool_strndup(pool, text, size);
        const CsFile *file = parse(pool, prefix);
        VEC_EACH (decl, file->decls)
            VEC_EACH (member, (*decl)->members) {
                assert_in_range((*member)->end, (*member)->start, size);
                assert_non_null(node_text(pool, cs_body(*member)));
            }
        const HighlightSpans spans = highlight_csharp(pool, prefix, size);
        VEC_EACH (span, spans)
            assert_in_range(span->end, span->start + 1, size);
        pool_free(pool);
    }
}

static void highlighting_gives_each_token_its_role(void **state)
{
    Pool *pool = ((Fixture *)*state)->pool;
    const char *text = "#if X\n[Fact] Order a = new Order(1.5m); // b\nvar c = a.Get<Item>($\"d{a.class}\");";
    const HighlightSpans spans = highlight_csharp(pool, text, strlen(text));
    Str shown = {0};
    VEC_EACH (span, spans)
        str_format(&shown, "%c:%.*s ", "ktfsncd"[span->role], (int)(span->end - span->start),
                   text + span->start);
    assert_string_equal(
        str_finish(&shown, pool),
        "d:#if X t:Fact t:Order k:new t:Order n:1.5m c:// b k:var f:Get t:Item s:$\"d{ s:}\" ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_kind_of_string_is_decoded),
        FIXTURE_TEST(operators_bind_as_in_csharp),
        FIXTURE_TEST(creations_and_functions_are_lowered),
        FIXTURE_TEST(statements_are_lowered),
        FIXTURE_TEST(a_body_is_cut_only_between_statements),
        FIXTURE_TEST(code_of_one_shape_keeps_its_own_names_and_lines),
        FIXTURE_TEST(nodes_point_at_the_text_as_saved),
        FIXTURE_TEST(declarations_are_lowered),
        FIXTURE_TEST(top_level_statements_are_the_main_of_program),
        FIXTURE_TEST(only_active_branches_are_read),
        FIXTURE_TEST(an_error_in_one_body_hides_no_neighbour),
        FIXTURE_TEST(an_error_among_declarations_is_named),
        FIXTURE_TEST(nesting_stops_at_the_limit),
        FIXTURE_TEST(every_prefix_of_a_file_is_survived),
        FIXTURE_TEST(highlighting_gives_each_token_its_role),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
