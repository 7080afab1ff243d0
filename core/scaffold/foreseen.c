#include "core/scaffold/foreseen.h"

#include "core/base/text.h"
#include "core/compare/compare.h"
#include "core/lens/drift.h"
#include "core/scaffold/inputs.h"
#include "core/scaffold/pinned.h"

enum { MOST_NAMED = 10 };

static const char *key_text(Pool *pool, ResponseKey key)
{
    return text_concat(pool, key.method, " ", key.path, " ", key.status, NULL);
}

/* A test that the source gave is held to the pinned contract's operation of the same name. */
static const Operation *operation_of(const ServiceReport *report, const TestCase *test)
{
    const Contract *pinned = test->promise.operation ? NULL : pinned_contract(report->service);
    if (pinned)
        VEC_EACH (operation, pinned->operations)
            if (text_is(operation->method, test->key.method) && text_is(operation->path, test->key.path))
                return operation;
    return test->promise.operation;
}

/* A test that sends a member all the same does not mind that only the source requires it. */
static const Drift *cause_of_failure(Pool *pool, ServiceReport rest, const Operation *operation,
                                     const TestCase *test)
{
    for (const Drift *drift; (drift = drift_of_response(&rest, operation, test->key.status));) {
        const Difference *difference = drift->difference;
        if (difference->part != PART_REQUEST_MEMBER || difference->verb != VERB_BECAME_REQUIRED ||
            !request_get(pool, &test->request,
                         (Input){.name = text_replace(pool, difference->name, "[]", ""), .in_body = true}))
            return drift;
        rest.drift.count -= (uint32_t)(drift + 1 - rest.drift.items);
        rest.drift.items += drift + 1 - rest.drift.items;
    }
    return NULL;
}

void note_foreseen_failures(Scaffold *result, Pool *pool, const ServiceReport *report, const TestCases *cases)
{
    Map names = {0};
    VEC_EACH (planned, result->tests)
        if (!planned->arrange)
            map_put(pool, &names, key_text(pool, planned->response), planned->name);
    size_t count = 0;
    for (size_t i = 0; report->drift.count && i < cases->count; i++) {
        const TestCase *test = cases->items[i];
        const char *name = map_get(&names, key_text(pool, test->key));
        const Operation *operation = name ? operation_of(report, test) : NULL;
        const Drift *drift = operation ? cause_of_failure(pool, *report, operation, test) : NULL;
        if (drift && ++count <= MOST_NAMED)
            scaffold_note(result, pool, "%s will fail. %s (%s:%d).", name, drift_headline(pool, drift),
                          drift->at.path, drift->at.line);
    }
    if (count > MOST_NAMED)
        scaffold_note(result, pool,
                      "So will %zu more: `contract-lens coverage` lists where source and contract differ.",
                      count - MOST_NAMED);
}
