#include "core/base/parallel.h"
#include "core/base/str.h"
#include "core/base/text.h"
#include "core/dotnet/csharp/program.h"
#include "tests/support/fixture.h"
#include "tests/support/syntax_text.h"

typedef struct {
    Fixture *fixture;
    const ProjectSet *projects;
    CsProgram *program;
} Linked;

/* `references` are names, separated by spaces. */
static void write_project(Fixture *fixture, const char *name, const char *references)
{
    Pool *pool = fixture->pool;
    const Strings others = text_split(pool, references, ' ');
    Str xml = {0};
    str_add(&xml, "<Project Sdk=\"Microsoft.NET.Sdk\"><ItemGroup><Using Include=\"Everywhere\" />");
    VEC_EACH (other, others)
        str_format(&xml, "<ProjectReference Include=\"../%s/%s.csproj\" />", *other, *other);
    str_add(&xml, "</ItemGroup></Project>");
    fixture_write(fixture, pool_format(pool, "%s/%s.csproj", name, name), str_finish(&xml, pool));
}

static void free_project_cache(void *cache)
{
    project_cache_free(cache);
}

static Linked link_with(Fixture *fixture, Pool *pool, CsCache *cache)
{
    const Snapshot *snapshot = fixture_snapshot(fixture);
    ProjectCache *project_cache = project_cache_new();
    pool_defer(fixture->pool, free_project_cache, project_cache);
    const ProjectSet *projects = projects_load(pool, project_cache, snapshot);
    return (Linked){fixture, projects, cs_program_new(pool, cache, snapshot, projects)};
}

/* The program outlives its cache. */
static Linked link_once(Fixture *fixture)
{
    CsCache *cache = cs_cache_new();
    const Linked linked = link_with(fixture, fixture->pool, cache);
    cs_cache_free(cache);
    return linked;
}

/* Project A, with this file of tests/unit/sources. */
static Linked link_source(Fixture *fixture, const char *references, const char *name)
{
    write_project(fixture, "A", references);
    fixture_lay_out(fixture, name);
    return link_once(fixture);
}

static const Project *first_project(const Linked *linked)
{
    return linked->projects->projects.items[0];
}

/* The declaration of that name in the first project. */
static CsScope scope_of(const Linked *linked, const char *name)
{
    const CsOutlines *outlines = cs_outlines(linked->program, first_project(linked));
    VEC_EACH (outline, *outlines) {
        const CsFile *file = cs_parse(linked->program, first_project(linked), *outline);
        VEC_EACH (decl, file->decls)
            if (text_is((*decl)->name, name))
                return (CsScope){first_project(linked), *decl};
    }
    fail_msg("no type %s", name);
    return (CsScope){0};
}

static const CsType *type_named(const Linked *linked, const char *name)
{
    return cs_type_of(linked->program, first_project(linked), scope_of(linked, name).decl);
}

/* What the type of each field of `Here` means: its project, and its namespace or outer type. */
static const char *meanings(const Linked *linked)
{
    const CsScope scope = scope_of(linked, "Here");
    Str text = {0};
    for (size_t i = 0; scope.decl && i < scope.decl->members.count; i++) {
        const CsMember *field = scope.decl->members.items[i];
        const CsType *type = cs_resolve(linked->program, scope, field->type);
        const CsDecl *decl = type ? type->parts.items[0] : NULL;
        str_format(&text, "%s%s=", text.length ? " " : "", field->name);
        if (decl)
            str_format(&text, "%s:%s", type->project->name, decl->outer ? decl->outer->name : decl->space);
    }
    return str_finish(&text, linked->fixture->pool);
}

static void names_follow_namespaces_usings_and_aliases(void **state)
{
    const Linked linked = link_source(*state, "", "names/usings.cs");
    assert_string_equal(meanings(&linked),
                        "a=A:Top b=A:Used c= d=A:Far.Away e=A:Far.Away f=A:Far.Away g=A:Top.Near "
                        "h=A:Top.Near i=A:Everywhere j=A:Shared k=A:Box l= m=A:Shared");
}

static void an_alias_is_relative_to_its_namespace(void **state)
{
    const Linked linked = link_source(*state, "", "names/alias.cs");
    assert_string_equal(meanings(&linked), "a=A:Top.Data.Items");
}

static void nested_types_are_inherited(void **state)
{
    const Linked linked = link_source(*state, "", "names/nested.cs");
    assert_string_equal(meanings(&linked), "a=A:Outer b=A:Root c=A:Base d=A:Root e=");
}

static void the_nearest_project_wins_and_then_the_public_type(void **state)
{
    write_project(*state, "B", "C D");
    write_project(*state, "C", "");
    write_project(*state, "D", "");
    write_project(*state, "E", "A");
    const Linked linked = link_source(*state, "B", "names/projects.cs");
    assert_string_equal(meanings(&linked), "a=A: b=B: c=D: d= e=");
}

static void partial_declarations_are_one_type(void **state)
{
    const Linked linked = link_source(*state, "", "names/partial.cs");
    const CsType *type = type_named(&linked, "P");
    assert_int_equal(type->parts.count, 2);
    assert_true(type->modifiers & CS_PUBLIC);
    assert_int_equal(cs_members(linked.program, type, "M")->count, 2);
    assert_int_equal(cs_members(linked.program, type, "N")->count, 0);
    assert_string_equal(cs_base(linked.program, type).reference->name, "Outside");
    const CsSymbol entry = cs_entry_point(linked.program, first_project(&linked));
    assert_true(entry.member->owner->top_level);
    assert_int_equal(entry.type->parts.count, 2);
}

static void inheritance_is_followed_and_never_circles(void **state)
{
    write_project(*state, "B", "");
    const Linked linked = link_source(*state, "B", "names/inheritance.cs");
    const CsType *leaf = type_named(&linked, "Leaf");
    assert_string_equal(cs_base(linked.program, leaf).type->name, "Middle");
    assert_true(cs_is_a(linked.program, leaf, "Factory") && cs_is_a(linked.program, leaf, "IDisposable"));
    assert_false(cs_is_a(linked.program, leaf, "Aliased"));
    const CsTypes *derived = cs_derived(linked.program, first_project(&linked), "Factory");
    assert_int_equal(derived->count, 3);
    assert_ptr_equal(derived->items[0], leaf);
    size_t steps = 0;
    for (const CsType *type = type_named(&linked, "Hen"); type; type = cs_base(linked.program, type).type)
        assert_in_range(++steps, 1, 3);
    const CsScope marked = scope_of(&linked, "Marked");
    assert_true(cs_is_a(linked.program,
                        cs_resolve(linked.program, marked, marked.decl->attributes.items[0].type),
                        "FactAttribute"));
}

static void extension_methods_in_scope_come_nearest_first(void **state)
{
    const Linked linked = link_source(*state, "", "names/extensions.cs");
    const CsSymbols *found = cs_extensions(linked.program, scope_of(&linked, "Here"), "Go");
    assert_int_equal(found->count, 2);
    assert_string_equal(found->items[0].type->name, "Near");
    assert_string_equal(found->items[1].type->name, "Far");
    assert_int_equal(cs_extensions(linked.program, scope_of(&linked, "Here"), "Stop")->count, 0);
}

static void a_static_extension_takes_its_type_as_receiver(void **state)
{
    const Linked linked = link_source(*state, "", "names/static_extensions.cs");
    const CsSymbols *found = cs_extensions(linked.program, scope_of(&linked, "Here"), "Go");
    assert_int_equal(found->count, 2);
    assert_string_equal(member_text(linked.fixture->pool, found->items[0].member),
                        "void Go(this Xunit.Assert , int a)");
    assert_string_equal(member_text(linked.fixture->pool, found->items[1].member), "void Go(this List<T> )");
}

static void an_outline_knows_code_from_text(void **state)
{
    const Linked linked = link_source(*state, "", "names/outline.cs");
    const CsOutline *outline = cs_outlines(linked.program, first_project(&linked))->items[0];
    assert_string_equal(text_join(linked.fixture->pool, cs_outline_names(outline), " "), "S N X");
    assert_true(cs_outline_mentions(outline, "F") && cs_outline_mentions(outline, "Hole"));
    assert_false(cs_outline_mentions(outline, "Comment") || cs_outline_mentions(outline, "Text") ||
                 cs_outline_mentions(outline, "Off"));
}

static void a_file_that_cannot_be_read_says_why(void **state)
{
    const Linked linked = link_source(*state, "", "names/alias.cs");
    fixture_remove(*state, "A/Code.cs");
    const CsOutline *outline = cs_outlines(linked.program, first_project(&linked))->items[0];
    assert_true(text_has(cs_outline_problem(outline), "A/Code.cs"));
    assert_true(cs_outline_mentions(outline, "Anything"));
    assert_null(cs_parse(linked.program, first_project(&linked), outline));
}

static void a_later_scan_reads_only_what_changed(void **state)
{
    Fixture *fixture = *state;
    write_project(fixture, "A", "");
    fixture_lay_out(fixture, "names/changing.cs");
    fixture_run(fixture, "touch -t 202001010000 A/*.cs");
    CsCache *cache = cs_cache_new();
    const Linked before = link_with(fixture, fixture->pool, cache);
    assert_string_equal(meanings(&before), "a=A: b=");
    fixture_write(fixture, "A/Other.cs", "class Fresh;");
    for (int scan = 0; scan < 8; scan++) {
        Pool *pool = pool_new();
        const Linked after = link_with(fixture, pool, cache);
        assert_string_equal(meanings(&after), "a= b=A:");
        assert_ptr_equal(scope_of(&after, "Here").decl, scope_of(&before, "Here").decl);
        pool_free(pool);
    }
    cs_cache_free(cache);
    assert_string_equal(type_named(&before, "Old")->parts.items[0]->name, "Old");
}

static void a_linked_file_follows_each_projects_symbols(void **state)
{
    fixture_write(
        *state, "B/B.csproj",
        "<Project "
        "Sdk=\"Microsoft.NET.Sdk\"><PropertyGroup><DefineConstants>OTHER</DefineConstants></PropertyGroup>"
        "<ItemGroup><Compile Include=\"../A/Code.cs\" /></ItemGroup></Project>");
    const Linked linked = link_source(*state, "", "names/symbols.cs");
    for (size_t i = 0; i < 2; i++)
        assert_string_equal(
            cs_outline_names(cs_outlines(linked.program, linked.projects->projects.items[i])->items[0])
                ->items[0],
            i ? "Two" : "One");
}

enum { TYPES = 60, ASKERS = 4 * TYPES };

typedef struct {
    Linked linked;
    const CsNode *bodies[ASKERS];
} Race;

static void ask(void *context, size_t index, size_t worker)
{
    (void)worker;
    Race *race = context;
    Pool *pool = pool_new();
    const CsTypeRef name = {.name = pool_format(pool, "T%zu", index * TYPES / ASKERS)};
    const CsType *type =
        cs_resolve(race->linked.program, (CsScope){first_project(&race->linked), NULL}, &name);
    if (cs_is_a(race->linked.program, type, "T0"))
        race->bodies[index] = cs_body(cs_members(race->linked.program, type, "M")->items[0].member);
    pool_free(pool);
}

static void all_threads_get_the_same_answers(void **state)
{
    Fixture *fixture = *state;
    write_project(fixture, "A", "");
    fixture_write(fixture, "A/T0.cs", "class T0 { int M() => 0; }");
    for (int i = 1; i < TYPES; i++)
        fixture_write(fixture, pool_format(fixture->pool, "A/T%d.cs", i),
                      pool_format(fixture->pool, "class T%d : T%d { int M() => %d; }", i, i - 1, i));
    Race race = {.linked = link_once(fixture)};
    parallel_for(ASKERS, ask, &race);
    for (size_t i = 0; i < ASKERS; i++) {
        assert_string_equal(race.bodies[i]->text, pool_format(fixture->pool, "%zu", i * TYPES / ASKERS));
        assert_ptr_equal(race.bodies[i], race.bodies[i - i % (ASKERS / TYPES)]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(names_follow_namespaces_usings_and_aliases),
        FIXTURE_TEST(an_alias_is_relative_to_its_namespace),
        FIXTURE_TEST(nested_types_are_inherited),
        FIXTURE_TEST(the_nearest_project_wins_and_then_the_public_type),
        FIXTURE_TEST(partial_declarations_are_one_type),
        FIXTURE_TEST(inheritance_is_followed_and_never_circles),
        FIXTURE_TEST(extension_methods_in_scope_come_nearest_first),
        FIXTURE_TEST(a_static_extension_takes_its_type_as_receiver),
        FIXTURE_TEST(an_outline_knows_code_from_text),
        FIXTURE_TEST(a_file_that_cannot_be_read_says_why),
        FIXTURE_TEST(a_later_scan_reads_only_what_changed),
        FIXTURE_TEST(a_linked_file_follows_each_projects_symbols),
        FIXTURE_TEST(all_threads_get_the_same_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
