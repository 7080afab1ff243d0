#include "core/verify/duties.h"

#include "core/base/text.h"

static const char *location_key(Pool *pool, Location at)
{
    return pool_format(pool, "%s:%d", at.path, at.line);
}

static Map rows_by_request(Pool *pool, const Scan *scan, const Service *service)
{
    Map rows = {0};
    if (scan->report)
        VEC_EACH (report, scan->report->services)
            if (report->service == service)
                VEC_EACH (row, report->coverage)
                    VEC_EACH (at, row->tests)
                        map_put(pool, &rows, location_key(pool, *at), row);
    return rows;
}

/* A test answers for what it asserts, and for what no test asserts of its last response. So a 204 need not
 * notice a body, nor need one of several tests that share out the assertions notice the others' parts. */
static void assign(Duty *duty, const TestRun *test, const CoverageRow *last)
{
    bool *must_fail = duty->must_fail;
    must_fail[VERIFY_STAGE_STATUS] = test->verifications.count > 0;
    VEC_EACH (exchange, test->exchanges) {
        const Asserted *asserted = &exchange->asserted;
        must_fail[VERIFY_STAGE_STATUS] |= asserted->status;
        must_fail[VERIFY_STAGE_CONTENT_TYPE] |= asserted->content_type;
        must_fail[VERIFY_STAGE_BODY] |= (asserted->body || asserted->problem) && !asserted->empty;
    }
    if (test->exchanges.count) {
        must_fail[VERIFY_STAGE_STATUS] |= !last || strings_have(&last->missing, "status");
        must_fail[VERIFY_STAGE_CONTENT_TYPE] |= last && strings_have(&last->missing, "content-type");
        must_fail[VERIFY_STAGE_BODY] |= last && strings_have(&last->missing, "body");
    }
}

Map duties_of(Pool *pool, const Scan *scan, const Service *service, const char *switch_file)
{
    const Map rows = rows_by_request(pool, scan, service);
    Map duties = {0};
    VEC_EACH (test, scan->facts.tests) {
        const bool switched = strings_have(&test->files, switch_file);
        void **slot = map_slot(pool, &duties, pool_strdup(pool, test->name));
        if (*slot && !switched)
            continue;
        Duty *duty = *slot = POOL_NEW(pool, Duty);
        duty->at = (Location){pool_strdup(pool, test->at.path), test->at.line};
        if (switched)
            assign(duty, test,
                   test->exchanges.count ? map_get(&rows, location_key(pool, vec_last(&test->exchanges).at))
                                         : NULL);
    }
    return duties;
}
