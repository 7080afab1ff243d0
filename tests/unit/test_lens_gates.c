/* K1, K2, K3 and K5, allow comments, and reviewing a change. */
#include "core/base/text.h"
#include "core/lens/diff.h"
#include "tests/support/world.h"

static World *with_baseline(void **state)
{
    World *world = world_new(state);
    world_route(world, world->facts.services.items, "GET /orders");
    world_sends(world, "GET /orders", 200, "status type body");
    return world;
}

static const char *gates(World *world)
{
    return gates_text(world, world_judge(world)->gates);
}

static const char *defects(World *world)
{
    return defects_text(world, &world_judge(world)->defects);
}

static Verification *add_layer_2(World *world, int line, ResultUse use)
{
    TestRun *test = world_test(world, pool_format(world->pool, "T.Conforms%d", line), line);
    Verification call = {.at = {"tests/T.cs", line + 1}, .use = use, .use_at = {"tests/T.cs", line + 2}};
    vec_push(world->pool, &call.referenced, world->facts.services.items);
    vec_push(world->pool, &test->verifications, call);
    return test->verifications.items;
}

static Target *aim(World *world, TargetKind kind, const char *address, int line)
{
    TestRun *test = &vec_last(&world->facts.tests);
    vec_push(world->pool, &test->targets,
             (Target){.kind = kind, .address = address, .at = {"tests/Host.cs", line}});
    return &vec_last(&test->targets);
}

static const Report *narrowed(World *world, const Report *base, const char *changed)
{
    const Edits edits = {.after = fixture_snapshot(world->fixture),
                         .paths = text_split(world->pool, changed, ' ')};
    Report *report = world_judge(world);
    report_narrow(report, world->pool, base, &(ApiDiff){world->pool, .edits = &edits});
    return report;
}

static void plumbing_is_no_baseline(void **state)
{
    World *world = world_new(state);
    world_route(world, world->facts.services.items, "GET /orders");
    world_route(world, world->facts.services.items, "GET /ping")->kind = ROUTE_OTHER;
    const Strings requests =
        text_split(world->pool,
                   "GET /ping,GET /healthz/db,GET /swagger/v1/swagger.json,GET /,GET /css/site.css,"
                   "GET /robots.txt,OPTIONS /orders",
                   ',');
    VEC_EACH (request, requests)
        world_sends(world, *request, 200, "status");
    assert_string_equal(gates(world), "fail pass skipped skipped skipped");
    assert_string_equal(defects(world), "src/Orders/Orders.csproj:1 Orders has no baseline test\n");
    world_sends(world, "GET /nothing", 404, "status");
    assert_string_equal(gates(world), "pass pass skipped pass pass");
}

static void a_dormant_test_is_where_to_start(void **state)
{
    World *world = with_baseline(state);
    world->facts.tests.items->not_running = "it is skipped";
    assert_string_equal(defects(world), "tests/T.cs:10 T.Test1 does not run\n");
}

static void what_is_unread_never_passes(void **state)
{
    World *world = with_baseline(state);
    vec_push(world->pool, &world->facts.services.items->unread,
             (Doubt){{"tests/U.cs", 0}, "Permission denied"});
    assert_string_equal(gates(world), "pass inconclusive skipped inconclusive inconclusive");
    world->facts.tests.count = 0;
    assert_string_equal(gates(world), "inconclusive inconclusive skipped inconclusive inconclusive");
}

static void layer_2_follows_the_optin(void **state)
{
    World *world = with_baseline(state);
    world->microcks = true;
    assert_string_equal(gates(world), "pass fail skipped pass pass");
    add_layer_2(world, 50, RESULT_ASSERTED);
    assert_string_equal(gates(world), "pass pass pass pass pass");
    world->microcks = false;
    assert_string_equal(defects(world), "tests/T.cs:51 T.Conforms50 runs Microcks without the opt-in\n");
    vec_last(&world->facts.tests).not_running = "it is skipped";
    assert_string_equal(gates(world), "pass pass skipped pass pass");
    world->microcks = true;
    assert_string_equal(gates(world), "pass pass fail pass pass");
    assert_string_equal(defects(world), "tests/T.cs:50 T.Conforms50 does not run\n");
}

static void layer_2_alone_is_not_enough(void **state)
{
    World *world = world_new(state);
    world->microcks = true;
    add_layer_2(world, 50, RESULT_ASSERTED);
    assert_string_equal(gates(world), "fail pass pass skipped pass");
    assert_true(text_has(world_judge(world)->defects.items->description, "needs Docker"));
}

static void each_result_is_judged(void **state)
{
    World *world = with_baseline(state);
    world->microcks = true;
    add_layer_2(world, 50, RESULT_NEGATIVE);
    assert_string_equal(defects(world), "tests/T.cs:51 T.Conforms50 expects Microcks to fail\n");
    add_layer_2(world, 60, RESULT_ASSERTED);
    assert_string_equal(defects(world), "");
    add_layer_2(world, 70, RESULT_UNFOLLOWED);
    assert_string_equal(gates(world), "pass pass inconclusive pass pass");
    add_layer_2(world, 80, RESULT_SUPPRESSED);
    add_layer_2(world, 80, RESULT_SUPPRESSED);
    assert_string_equal(defects(world), "tests/T.cs:82 T.Conforms80 cannot fail on Success\n");
}

static void the_service_id_outranks_the_reference(void **state)
{
    World *world = with_baseline(state);
    world_route(world, world_service(world, "Stock"), "GET /stock");
    world_contract(world, "stock.yaml", "Stock API", "paths: {/stock: {get: {responses: {'200': {}}}}}");
    world->microcks = true;
    add_layer_2(world, 50, RESULT_ASSERTED)->service_id = "Stock API:1";
    const Report *report = world_judge(world);
    assert_int_equal(report->services.items[0].gates[GATE_K2].outcome, OUTCOME_FAIL);
    assert_int_equal(report->services.items[1].gates[GATE_K2].outcome, OUTCOME_PASS);
    assert_string_equal(gates_text(world, report->gates), "fail fail pass pass pass");
}

static void a_live_literal_is_one_defect(void **state)
{
    World *world = with_baseline(state);
    aim(world, TARGET_GUARDED, "https://stock.example.com", 1);
    aim(world, TARGET_SETTING, "http://localhost:1", 2);
    assert_string_equal(gates(world), "pass pass skipped pass pass");
    aim(world, TARGET_SETTING, NULL, 3)->doubt = "it is read from the environment";
    assert_string_equal(gates(world), "pass pass skipped pass inconclusive");
    aim(world, TARGET_REQUEST, "https://user:secret@a.example.com/one", 4);
    aim(world, TARGET_REQUEST, "https://a.example.com/two", 4);
    world_sends(world, "GET /health", 200, "status");
    aim(world, TARGET_REQUEST, "https://not-a-provider-test.example.com", 5);
    assert_string_equal(defects(world), "tests/Host.cs:4 a.example.com is called by a test\n");
}

static void an_allow_comment_covers_its_line_and_the_next(void **state)
{
    World *world = with_baseline(state);
    fixture_write(world->fixture, "tests/Host.cs",
                  "// contract-lens: allow K5 a sandbox\n\tUse(a);\r\n// contract-lens: allow K4 other "
                  "gate\nUse(b);\n");
    aim(world, TARGET_SETTING, "https://a.example.com", 2);
    const Report *report = world_judge(world);
    assert_int_equal(report->verdict, OUTCOME_PASS);
    assert_string_equal(report->allowed.items->allowed_reason, "a sandbox");
    assert_string_equal(report->allowed.items->excerpt, "Use(a);");
    aim(world, TARGET_SETTING, "https://b.example.com", 4);
    assert_string_equal(defects(world), "tests/Host.cs:4 b.example.com is given to the test host\n");
}

static void only_what_matters_triggers(void **state)
{
    World *world = with_baseline(state);
    vec_push(world->pool, &world->facts.tests.items->files, "tests/Helper.cs");
    const Report *base = world_judge(world);
    const Report *report = narrowed(world, base, "README.md src/Program.cs");
    assert_false(report->triggered);
    assert_int_equal(report->verdict, OUTCOME_SKIPPED);
    assert_true(narrowed(world, base, "tests/Helper.cs")->triggered);
    assert_true(narrowed(world, base, "skraft.instructions.md")->triggered);
    world->facts.tests.count = 0;
    assert_int_equal(narrowed(world, base, "tests/T.cs")->verdict, OUTCOME_FAIL);
    assert_int_equal(narrowed(world, base, "tests/T.csproj")->verdict, OUTCOME_FAIL);
}

static void an_old_defect_stays_old_until_it_gets_worse(void **state)
{
    World *world = with_baseline(state);
    Exchange *exchange = world->facts.tests.items->exchanges.items;
    exchange->asserted.body = false;
    const Report *base = world_judge(world);
    exchange->at = (Location){"tests/Moved.cs", 99};
    const Report *report = narrowed(world, base, "tests/T.cs");
    assert_string_equal(defects_text(world, &report->defects),
                        "tests/Moved.cs:99 GET /orders 200 lacks body (old)\n");
    assert_string_equal(report->defects.items->identity, base->defects.items->identity);
    assert_int_equal(report->verdict, OUTCOME_PASS);
    exchange->asserted.content_type = false;
    assert_int_equal(narrowed(world, base, "tests/T.cs")->verdict, OUTCOME_FAIL);
}

static void an_old_leak_excuses_no_second_one(void **state)
{
    World *world = with_baseline(state);
    fixture_write(world->fixture, "tests/Host.cs", "Old();\n");
    Target *old = aim(world, TARGET_REQUEST, "https://a.example.com", 1);
    const Report *base = world_judge(world);
    fixture_write(world->fixture, "tests/Host.cs", "New();\nOld();\n");
    old->at.line = 2;
    aim(world, TARGET_REQUEST, "https://a.example.com", 1);
    assert_string_equal(defects_text(world, &narrowed(world, base, "tests/Host.cs")->defects),
                        "tests/Host.cs:1 a.example.com is called by a test\n"
                        "tests/Host.cs:2 a.example.com is called by a test (old)\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(plumbing_is_no_baseline),
        FIXTURE_TEST(a_dormant_test_is_where_to_start),
        FIXTURE_TEST(what_is_unread_never_passes),
        FIXTURE_TEST(layer_2_follows_the_optin),
        FIXTURE_TEST(layer_2_alone_is_not_enough),
        FIXTURE_TEST(each_result_is_judged),
        FIXTURE_TEST(the_service_id_outranks_the_reference),
        FIXTURE_TEST(a_live_literal_is_one_defect),
        FIXTURE_TEST(an_allow_comment_covers_its_line_and_the_next),
        FIXTURE_TEST(only_what_matters_triggers),
        FIXTURE_TEST(an_old_defect_stays_old_until_it_gets_worse),
        FIXTURE_TEST(an_old_leak_excuses_no_second_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
