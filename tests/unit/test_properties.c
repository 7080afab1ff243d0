/* What must hold for any input, tried on seeded variations of tests/support/sample. */
#include "core/base/text.h"
#include "tests/support/fixture.h"
#include "views/report/format.h"

#include <ctype.h>
#include <stdlib.h>

#define PROGRAM "src/Parcels.Api/Program.cs"
#define TESTS "tests/Parcels.Tests/ParcelTests.cs"
#define HELPER "tests/Parcels.Tests/Expect.cs"
#define FACTORY "tests/Parcels.Tests/ParcelsFactory.cs"
#define PROJECT "tests/Parcels.Tests/Parcels.Tests.csproj"
#define SETTINGS "src/Parcels.Api/appsettings.json"
#define CONTRACT "contracts/parcels.yaml"

enum { SEEDS = 4, STEPS = 40, RESTYLINGS = 40 };

static const char *const code_files[] = {PROGRAM, TESTS, HELPER, FACTORY};
static const char *const all_files[] = {PROGRAM, TESTS, HELPER, FACTORY, PROJECT, SETTINGS, CONTRACT};

/* Edits that change what the lens finds. Some keep the file's size. */
static const struct {
    const char *path, *old, *new;
} edits[] = {
    {HELPER, "Assert.Equal(media,", "Console.WriteLine(media,"},
    {TESTS, "Assert.NotNull(response.Headers.Location);", ""},
    {TESTS, "[Fact]", "[Fact(Skip = \"later\")]"},
    {TESTS, "HttpStatusCode.Created", "HttpStatusCode.NoContent"},
    {TESTS, "Root = \"/parcels\"", "Root = \"https://parcels.example.com/parcels\""},
    {FACTORY, "Depot:Url", "Other:Url"},
    {FACTORY, "localhost", "depot.com"},
    {SETTINGS, "depot.example.com", "depot.example.test"},
    {PROGRAM, "MapGroup(\"/parcels\")", "MapGroup(\"/packets\")"},
    {PROGRAM, "Depot:Url", "Depot:Uri"},
    {PROGRAM, "builder.Configuration[\"Depot:Url\"]!", "\"https://depot.example.org\""},
    {CONTRACT, "Location:", "X-Traces:"},
    {PROJECT, "Drafts/**", "Parcel*.cs"},
};

static size_t pick(unsigned *seed, size_t count)
{
    return (size_t)rand_r(seed) % count;
}

static void add_everything(Str *out, const Scan *scan)
{
    const Style style = {.format = FORMAT_JSON};
    if (scan->blocker) {
        format_blocker(out, scan->blocker, style);
    } else {
        format_check(out, scan, style);
        format_coverage(out, scan, style);
    }
}

/* The verdict and what it rests on, without any place. */
static void add_verdict(Str *out, const Scan *scan)
{
    if (!scan->report) {
        str_add(out, scan->blocker->type);
        return;
    }
    for (Gate gate = 0; gate < GATE_COUNT; gate++)
        str_format(out, "%s ", outcome_name(scan->report->gates[gate]));
    VEC_EACH (defect, scan->report->defects)
        str_format(out, "\n%s %s", defect->subject, defect->brief);
}

static const char *scan_as(Fixture *f, Engine *engine, ScanScope scope, void (*add)(Str *, const Scan *))
{
    Scan *scan = engine_scan(engine, &(ScanOptions){.scope = scope, .since = "HEAD"}, &f->error);
    if (!scan) {
        fail_msg("%s", f->error.message);
        return "";
    }
    Str out = {0};
    add(&out, scan);
    scan_free(scan);
    return str_finish(&out, f->pool);
}

static void make_an_edit(Fixture *f, unsigned *seed)
{
    const size_t which = pick(seed, COUNT_OF(edits));
    const char *text = fixture_read(f, edits[which].path);
    if (text)
        fixture_write(f, edits[which].path, text_replace(f->pool, text, edits[which].old, edits[which].new));
}

static void take_a_step(Fixture *f, unsigned *seed)
{
    static const char *const commands[] = {
        "rm -f $F",
        "test ! -f $F || mv $F $(dirname $F)/Moved$(basename $F)",
        "test ! -f $F || { echo; cat $F; } > .git/new; test ! -f $F || mv .git/new $F",
        "git rm -q --cached -f --ignore-unmatch $F && echo $F >> .gitignore",
        "git add -A",
        "git add -A && git commit -q --allow-empty -m step",
        "git checkout -q $FIRST -- $F",
        "git reset -q --hard $FIRST && git clean -fdxq",
        "echo 'testing.contract.microcks: true' > skraft.instructions.md",
    };
    if (pick(seed, 2))
        make_an_edit(f, seed);
    else
        fixture_run(f, pool_format(f->pool, "F=%s FIRST=$(git rev-list --max-parents=0 HEAD); %s",
                                   all_files[pick(seed, COUNT_OF(all_files))],
                                   commands[pick(seed, COUNT_OF(commands))]));
}

static void the_live_result_equals_a_fresh_one_after_any_changes(void **state)
{
    Fixture *f = *state;
    Engine *live = fixture_engine(f, "tests/support/sample");
    Map results = {0};
    for (unsigned first_seed = 1; first_seed <= SEEDS; first_seed++) {
        unsigned seed = first_seed;
        for (int step = 0; step < STEPS; step++) {
            take_a_step(f, &seed);
            const ScanScope scope = pick(&seed, 3) ? SCOPE_TREE : (ScanScope)(SCOPE_SINCE + pick(&seed, 2));
            const char *result = scan_as(f, live, scope, add_everything);
            Engine *fresh = engine_open(f->root, &f->error);
            assert_string_equal(result, scan_as(f, fresh, scope, add_everything));
            engine_free(fresh);
            map_put(f->pool, &results, result, result);
        }
        fixture_run(f, "git reset -q --hard $(git rev-list --max-parents=0 HEAD) && git clean -fdxq");
    }
    assert_true(results.count > 20);
}

#define OTHER "src/Parcels.Api/Other.cs"

#define CALLS_LIVE "c.BaseAddress = new Uri(\"https://live.example.org\");"

/* A save that changes the result by way of a file that the tests hardly touch. `call` joins the start-up. */
typedef struct {
    const char *call, *path, *text, *old, *new;
} FarSave;

static const FarSave far_saves[] = {
    {"AddHttpClient<Other>()", OTHER, "class Other { public Other(HttpClient c) { ; } }", ";", CALLS_LIVE},
    {"AddHttpClient<Other>()", OTHER, "class Other { }", "{",
     "{ public Other(HttpClient c) { " CALLS_LIVE " }"},
    {"AddHttpClient(\"a\", c => { " CALLS_LIVE " }).ConfigurePrimaryHttpMessageHandler<Other>()", OTHER,
     "class Other : HttpClientHandler { protected override Task<R> SendAsync(Q q, C c) => Canned(q, c); }",
     "Canned", "base.SendAsync"},
    {"AddSingleton(Other.Make)", OTHER,
     "class Other { public static object Make(IServiceProvider p) { var c = new HttpClient(); return c; } }",
     "return", CALLS_LIVE " return"},
    {"AddHttpClient(\"a\", c => c.BaseAddress = new Uri(Other.Url))", OTHER,
     "class Other { public const string Url = \"https://live.example.org\"; }", "class", "\n\nclass"},
    {"AddLogging()", FACTORY, "public class ParcelsFactory : WebApplicationFactory<Program> { }", "public",
     "\n\npublic"},
    {"AddLogging()", CONTRACT, NULL, "Location:", "X-Traces:"},
};

static const char *everything_in(Fixture *f, const Scan *scan)
{
    Str out = {0};
    assert_non_null(scan);
    add_everything(&out, scan);
    return str_finish(&out, f->pool);
}

static void a_save_that_is_known_by_its_path_alone_gives_a_fresh_result(void **state)
{
    Fixture *f = *state;
    Engine *live = fixture_engine(f, "tests/support/sample");
    for (const FarSave *save = far_saves; save < far_saves + COUNT_OF(far_saves); save++) {
        fixture_run(f, "git checkout -q . && git clean -fdq");
        fixture_write(f, PROGRAM,
                      text_replace(f->pool, fixture_read(f, PROGRAM), "AddProblemDetails()", save->call));
        const char *text = save->text ? save->text : fixture_read(f, save->path);
        fixture_write(f, save->path, text);
        Scan *before = engine_scan(live, &(ScanOptions){0}, &f->error);
        const char *old = everything_in(f, before), *path = save->path;
        fixture_write(f, path, text_replace(f->pool, text, save->old, save->new));
        Scan *after = engine_scan(
            live, &(ScanOptions){.known = before->snapshot, .touched = &(Strings){&path, 1, 1}}, &f->error);
        scan_free(before);
        Engine *fresh = engine_open(f->root, &f->error);
        assert_string_equal(everything_in(f, after), scan_as(f, fresh, SCOPE_TREE, add_everything));
        if (text_is(everything_in(f, after), old))
            fail_msg("this save changes nothing: %s", save->new);
        scan_free(after);
        engine_free(fresh);
    }
}

static void a_setting_made_of_a_response_outlasts_its_test(void **state)
{
    Fixture *f = *state;
    Engine *live = fixture_engine(f, "tests/support/sample");
    fixture_write(
        f, "tests/Parcels.Tests/Token.cs",
        "public class Token { [Fact] public async Task Is_passed_on() {"
        " var token = await new ParcelsFactory().CreateClient().GetStringAsync(\"/parcels/1\");"
        " var next = new ParcelsFactory().WithWebHostBuilder(b => b.UseSetting(\"Key\", $\"key {token}\"));"
        " await next.CreateClient().GetAsync(\"/parcels/1\"); } }");
    const char *program = text_replace(
        f->pool, fixture_read(f, PROGRAM), "var app",
        "if (builder.Configuration[\"Key\"] == \"key 1\") builder.Services.AddLogging(); var app");
    fixture_write(f, PROGRAM, program);
    const char *verdict = scan_as(f, live, SCOPE_TREE, add_verdict);
    fixture_write(f, PROGRAM, pool_format(f->pool, "\n%s", program));
    assert_string_equal(scan_as(f, live, SCOPE_TREE, add_verdict), verdict);
}

/* The same program with other spacing, comments that look like code, and other names for its locals. */
static const char *restyled(Fixture *f, unsigned *seed, const char *source)
{
    static const char *const fillers[] = {" ", "\r\n", "\n\n\t", "/* Assert.Equal(404, x.StatusCode); \" */",
                                          "// client.GetAsync(\"https://live.example.com\"); }\n"};
    static const char *const locals[] = {"response", "answer", "found", "number", "media",
                                         "builder",  "app",    "sent",  "host"};
    const size_t suffix = pick(seed, 100);
    Str out = {0};
    bool in_string = false;
    for (const char *at = source; *at;) {
        size_t length = 1;
        while (isalnum((unsigned char)at[0]) && isalnum((unsigned char)at[length]))
            length++;
        const char *token = pool_strndup(f->pool, at, length);
        in_string ^= *at == '"';
        str_add(&out, token);
        for (size_t i = 0; i < COUNT_OF(locals) && (!in_string || at[-1] == '{'); i++)
            if (text_is(token, locals[i]))
                str_format(&out, "_%zu", suffix);
        if (!in_string && strchr(";{}(,. ", *at) && pick(seed, 4) == 0)
            str_add(&out, fillers[pick(seed, COUNT_OF(fillers))]);
        at += length;
    }
    return str_finish(&out, f->pool);
}

static void spacing_comments_and_local_names_change_no_verdict(void **state)
{
    Fixture *f = *state;
    Engine *engine = fixture_engine(f, "tests/support/sample");
    assert_string_equal(scan_as(f, engine, SCOPE_TREE, add_verdict), "pass pass skipped pass pass ");
    for (unsigned first_seed = 1; first_seed <= RESTYLINGS; first_seed++) {
        unsigned seed = first_seed;
        for (size_t count = pick(&seed, 3); count > 0; count--)
            make_an_edit(f, &seed);
        const char *verdict = scan_as(f, engine, SCOPE_TREE, add_verdict);
        for (size_t i = 0; i < COUNT_OF(code_files); i++)
            fixture_write(f, code_files[i], restyled(f, &seed, fixture_read(f, code_files[i])));
        assert_string_equal(scan_as(f, engine, SCOPE_TREE, add_verdict), verdict);
        fixture_run(f, "git checkout -q .");
    }
}

static void every_prefix_of_a_file_is_survived(void **state)
{
    Fixture *f = *state;
    Engine *engine = fixture_engine(f, "tests/support/sample");
    const char *whole = scan_as(f, engine, SCOPE_TREE, add_everything);
    static const char *const typed[] = {PROGRAM, TESTS};
    for (size_t i = 0; i < COUNT_OF(typed); i++) {
        const char *text = fixture_read(f, typed[i]);
        for (size_t length = 0; text[length]; length++) {
            if (length > 0 && isspace((unsigned char)text[length - 1]))
                continue;
            fixture_write_bytes(f, typed[i], text, length);
            scan_as(f, engine, SCOPE_TREE, add_everything);
        }
        fixture_write(f, typed[i], text);
        assert_string_equal(scan_as(f, engine, SCOPE_TREE, add_everything), whole);
    }
}

static bool go_on_until(void *last, ScanStage stage)
{
    return stage < *(const ScanStage *)last;
}

static void a_scan_cancelled_at_any_stage_leaves_the_next_one_true(void **state)
{
    Fixture *f = *state;
    Engine *engine = fixture_engine(f, "tests/support/sample");
    for (ScanStage last = STAGE_FILES; last < STAGE_COUNT; last++) {
        fixture_run(f, "git checkout -q .");
        assert_string_equal(scan_as(f, engine, SCOPE_TREE, add_verdict), "pass pass skipped pass pass ");
        fixture_write(f, HELPER, text_replace(f->pool, fixture_read(f, HELPER), edits[0].old, edits[0].new));
        assert_null(
            engine_scan(engine, &(ScanOptions){.progress = go_on_until, .context = &last}, &f->error));
        assert_true(text_starts(scan_as(f, engine, SCOPE_TREE, add_verdict), "pass pass skipped fail pass "));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_scan_cancelled_at_any_stage_leaves_the_next_one_true),
        FIXTURE_TEST(the_live_result_equals_a_fresh_one_after_any_changes),
        FIXTURE_TEST(a_save_that_is_known_by_its_path_alone_gives_a_fresh_result),
        FIXTURE_TEST(a_setting_made_of_a_response_outlasts_its_test),
        FIXTURE_TEST(spacing_comments_and_local_names_change_no_verdict),
        FIXTURE_TEST(every_prefix_of_a_file_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
