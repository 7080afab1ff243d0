/* What the engine keeps between scans gives the result of a fresh scan, on a service of many small files. */
#include "core/base/text.h"
#include "core/lens/diff.h"
#include "core/scaffold/pinned.h"
#include "core/scaffold/scaffold.h"
#include "tests/support/fixture.h"
#include "views/report/format.h"

#include <stdlib.h>

#define EDITS "tests/unit/sources/library_edits.tsv"

enum { SEEDS = 3, STEPS = 25 };

static Strings read_edits(Fixture *f)
{
    return text_split(f->pool, fixture_run(f, "grep -v '^#' \"$OLDPWD\"/" EDITS), '\n');
}

static void apply(Fixture *f, const char *edit)
{
    const Strings cells = text_split(f->pool, edit, '\t');
    const char *path = cells.items[0], *text = fixture_read(f, path);
    if (cells.count == 2)
        fixture_write(f, path, cells.items[1]);
    else if (text && cells.count == 1)
        fixture_remove(f, path);
    else if (text)
        fixture_write(f, path, text_replace(f->pool, text, cells.items[1], cells.items[2]));
}

/* No output shows all of these. */
static void add_route(Str *out, const Route *route, bool is_compared)
{
    str_format(out, "\n%s %s:%d", route->path, route->at.path, route->at.line);
    for (uint32_t i = 0; is_compared && i < route->demands.count; i++)
        VEC_EACH (demand, route->demands.items[i])
            str_format(out, " %s", *demand);
    VEC_EACH (response, route->responses)
        str_format(out, " %d@%d/%d", response->status, response->at.line,
                   response->schema ? response->schema->at.line : 0);
}

static void add_service(Str *out, Pool *pool, const Scan *scan, const Service *service)
{
    str_add(out, source_document(pool, service, true));
    VEC_EACH (route, service->routes)
        add_route(out, route, scan->diff);
    const Scaffold *scaffold = scaffold_plan(pool, scan, &(ScaffoldRequest){.service = service});
    VEC_EACH (change, scaffold->plan.changes)
        if (change->after && text_ends(change->path, "Tests.cs"))
            str_add(out, change->after->data);
}

static const char *everything_from(Fixture *f, Engine *engine, ScanScope scope)
{
    const Style style = {.format = FORMAT_JSON};
    Scan *scan = engine_scan(engine, &(ScanOptions){.scope = scope, .since = "HEAD"}, &f->error);
    assert_non_null(scan);
    assert_null(scan->blocker);
    Str out = {0};
    format_check(&out, scan, style);
    format_coverage(&out, scan, style);
    if (scan->diff)
        format_diff(&out, scan->diff, &(Doubts){0}, style);
    VEC_EACH (service, scan->selected)
        add_service(&out, scan->pool, scan, *service);
    scan_free(scan);
    return str_finish(&out, f->pool);
}

static const char *assert_fresh(Fixture *f, Engine *live, ScanScope scope, const char *step)
{
    const char *result = everything_from(f, live, scope);
    Engine *fresh = engine_open(f->root, &f->error);
    const bool same = text_is(result, everything_from(f, fresh, scope));
    engine_free(fresh);
    if (!same)
        fail_msg("the result is stale after: %s", step);
    return result;
}

static void each_edit_and_its_undoing_show_at_once(void **state)
{
    Fixture *f = *state;
    Engine *live = fixture_engine(f, "tests/unit/sources/library");
    const char *start = everything_from(f, live, SCOPE_TREE);
    const Strings edits = read_edits(f);
    VEC_EACH (edit, edits) {
        apply(f, *edit);
        if (text_is(assert_fresh(f, live, SCOPE_TREE, *edit), start))
            fail_msg("this edit changes nothing: %s", *edit);
        assert_fresh(f, live, SCOPE_SINCE, *edit);
        fixture_run(f, "git checkout -q . && git clean -fdq");
        if (!text_is(everything_from(f, live, SCOPE_TREE), start))
            fail_msg("the result is stale after undoing: %s", *edit);
    }
}

static void any_run_of_edits_and_moved_lines_gives_a_fresh_result(void **state)
{
    Fixture *f = *state;
    Engine *live = fixture_engine(f, "tests/unit/sources/library");
    const Strings edits = read_edits(f), files = text_split(f->pool, fixture_run(f, "git ls-files"), '\n');
    for (unsigned first_seed = 1; first_seed <= SEEDS; first_seed++) {
        unsigned seed = first_seed;
        for (int i = 0; i < STEPS; i++) {
            const bool moves = rand_r(&seed) % 2;
            const Strings *choice = moves ? &files : &edits;
            const char *step = choice->items[(unsigned)rand_r(&seed) % choice->count];
            if (!moves)
                apply(f, step);
            else if (fixture_read(f, step))
                fixture_write(f, step, text_concat(f->pool, "\n", fixture_read(f, step), NULL));
            assert_fresh(f, live, rand_r(&seed) % 3 ? SCOPE_TREE : SCOPE_SINCE, step);
        }
        fixture_run(f, "git checkout -q . && git clean -fdq");
    }
}

static const RouteResponse *responses_at(const Scan *scan, const char *path)
{
    VEC_EACH (route, scan->facts.services.items->routes)
        if (text_is(route->path, path))
            return route->responses.items;
    fail_msg("there is no route %s", path);
    return NULL;
}

static void only_what_an_edit_concerns_is_read_again(void **state)
{
    Fixture *f = *state;
    Engine *live = fixture_engine(f, "tests/unit/sources/library");
    Scan *before = engine_scan(live, &(ScanOptions){0}, &f->error);
    apply(f, "Core/Lending.cs\tTakenException\tMissingException");
    apply(f, "Core/Unused.cs\tpublic class Unused;");
    Scan *after = engine_scan(live, &(ScanOptions){0}, &f->error);
    assert_ptr_equal(responses_at(before, "/hours"), responses_at(after, "/hours"));
    assert_ptr_not_equal(responses_at(before, "/Loans"), responses_at(after, "/Loans"));
    assert_ptr_equal(before->facts.tests.items->name, after->facts.tests.items->name);
    scan_free(before);
    scan_free(after);
}

static void a_test_stands_when_its_service_aims_elsewhere(void **state)
{
    Fixture *f = *state;
    Engine *live = fixture_engine(f, "tests/unit/sources/library");
    Scan *before = engine_scan(live, &(ScanOptions){0}, &f->error);
    apply(f, "Api/appsettings.json\texample.com\texample.test");
    Scan *after = engine_scan(live, &(ScanOptions){0}, &f->error);
    const TestRun *old = before->facts.tests.items, *new = after->facts.tests.items;
    assert_ptr_equal(old->name, new->name);
    assert_non_null(strstr(vec_last(&old->targets).address, "example.com"));
    assert_non_null(strstr(vec_last(&new->targets).address, "example.test"));
    scan_free(before);
    scan_free(after);
}

/* The two hosts share one run of the start-up. */
static void each_host_names_the_place_of_its_own_setting(void **state)
{
    Fixture *f = *state;
    Engine *live = fixture_engine(f, "tests/unit/sources/library");
    apply(f, "Tests/LibraryFactory.cs\t\"Other\"\t\"Catalogue\"");
    fixture_write(f, "Tests/TwinFactory.cs",
                  text_replace(f->pool, fixture_read(f, "Tests/LibraryFactory.cs"), "Library", "Twin"));
    apply(f, "Tests/HourTests.cs\tLibraryFactory\tTwinFactory");
    apply(f, "Tests/HourTests.cs\tabstract\t ");
    Scan *scan = engine_scan(live, &(ScanOptions){0}, &f->error);
    assert_string_equal(scan->facts.tests.items[0].targets.items->at.path, "Tests/LibraryFactory.cs");
    assert_string_equal(scan->facts.tests.items[1].targets.items->at.path, "Tests/TwinFactory.cs");
    scan_free(scan);
}

static Scan *scan_after(Fixture *f, Engine *engine, const Scan *known, const char *touched)
{
    const ScanOptions options = {.scope = SCOPE_SINCE,
                                 .since = "HEAD",
                                 .known = known ? known->snapshot : NULL,
                                 .known_base = known ? known->base_key : 0,
                                 .touched = touched ? &(Strings){&touched, 1, 1} : NULL};
    Scan *scan = engine_scan(engine, &options, &f->error);
    assert_non_null(scan);
    return scan;
}

static void a_second_look_at_a_change_sees_that_the_base_has_moved(void **state)
{
    Fixture *f = *state;
    Engine *live = fixture_engine(f, "tests/unit/sources/library");
    apply(f, "Core/Names.cs\thours\ttimes");
    Scan *first = scan_after(f, live, NULL, NULL);
    apply(f, "Core/Person.cs\tName\tSurname");
    Scan *saved = scan_after(f, live, first, "Core/Person.cs");
    assert_true(saved->diff->changes.count > first->diff->changes.count);
    Scan *same = scan_after(f, live, saved, NULL);
    assert_true(same->unchanged);
    fixture_run(f, "git reset -q --soft $(git stash create)");
    Scan *moved = scan_after(f, live, saved, NULL);
    assert_false(moved->unchanged);
    assert_int_equal(moved->diff->changes.count, 0);
    Scan *scans[] = {first, saved, same, moved};
    for (size_t i = 0; i < COUNT_OF(scans); i++)
        scan_free(scans[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(each_edit_and_its_undoing_show_at_once),
        FIXTURE_TEST(any_run_of_edits_and_moved_lines_gives_a_fresh_result),
        FIXTURE_TEST(only_what_an_edit_concerns_is_read_again),
        FIXTURE_TEST(a_test_stands_when_its_service_aims_elsewhere),
        FIXTURE_TEST(each_host_names_the_place_of_its_own_setting),
        FIXTURE_TEST(a_second_look_at_a_change_sees_that_the_base_has_moved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
