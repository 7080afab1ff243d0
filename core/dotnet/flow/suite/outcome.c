/* From what the machine saw of a test to the facts that the lens reads.
 */
#include "core/dotnet/flow/suite/suite.h"

static void apply_claim(Pool *pool, Exchange *exchange, const Claim *claim)
{
    Asserted *asserted = &exchange->asserted;
    switch (claim->kind) {
    case CLAIM_STATUS:
        asserted->status = true;
        break;
    case CLAIM_SUCCESS:
        asserted->success = true;
        break;
    case CLAIM_CONTENT_TYPE:
        asserted->content_type = true;
        break;
    case CLAIM_PROBLEM:
    case CLAIM_BODY:
        asserted->body = true;
        asserted->problem |= claim->kind == CLAIM_PROBLEM;
        break;
    case CLAIM_FILLED:
        asserted->filled = asserted->other = true;
        break;
    case CLAIM_EMPTY:
        asserted->empty = true;
        break;
    case CLAIM_HEADER:
        if (!strings_have(&asserted->headers, claim->header))
            vec_push(pool, &asserted->headers, claim->header);
        break;
    case CLAIM_WHOLE:
        asserted->whole = true;
        break;
    default:
        asserted->other |= claim->kind != CLAIM_NOT_NULL || claim->facet != FACET_STATUS;
    }
}

static void note_escapes(Exchange *exchange, const Entry *entry)
{
    const ClaimKind claim = entry->claim.kind;
    const Aspect kind = claim == CLAIM_STATUS         ? ASPECT_STATUS
                        : claim == CLAIM_CONTENT_TYPE ? ASPECT_CONTENT_TYPE
                        : claim == CLAIM_HEADER       ? ASPECT_HEADER
                        : claim == CLAIM_BODY || claim == CLAIM_PROBLEM || claim == CLAIM_WHOLE
                            ? ASPECT_BODY
                            : ASPECT_COUNT;
    if (kind < ASPECT_COUNT &&
        (!exchange->escapes[kind].asserted || entry->escapes.count < exchange->escapes[kind].count))
        exchange->escapes[kind] = entry->escapes;
}

static bool names_code(const Entry *entry)
{
    return entry->claim.code && entry->claim.kind <= CLAIM_STATUS_NAMED;
}

static void add_exchange(TestRun *run, Pool *pool, const Probe *probe, const Entries *entries)
{
    Exchange exchange = *probe->exchange;
    exchange.doubt = probe->doubt;
    exchange.expects_error = exchange.reads_problem;
    VEC_EACH (entry, *entries) {
        if ((*entry)->holds) {
            apply_claim(pool, &exchange, &(*entry)->claim);
            note_escapes(&exchange, *entry);
        }
        if (names_code(*entry) && !exchange.status)
            exchange.status = (*entry)->claim.code;
        exchange.expects_error |= (*entry)->claim.kind == CLAIM_FAILURE && (*entry)->holds;
    }
    /* Branches may expect different codes: each is a response of its own. */
    const uint32_t first = run->exchanges.count;
    VEC_EACH (entry, *entries) {
        bool is_new = (*entry)->holds && (*entry)->claim.kind == CLAIM_STATUS && (*entry)->claim.code;
        for (uint32_t i = first; i < run->exchanges.count; i++)
            is_new &= run->exchanges.items[i].status != (*entry)->claim.code;
        if (is_new) {
            vec_push(pool, &run->exchanges, exchange);
            vec_last(&run->exchanges).status = (*entry)->claim.code;
        }
    }
    if (run->exchanges.count == first)
        vec_push(pool, &run->exchanges, exchange);
    for (uint32_t i = first; i < run->exchanges.count; i++) {
        Exchange *added = &run->exchanges.items[i];
        added->expects_error =
            added->status ? added->status >= 400 : added->expects_error && !added->asserted.success;
    }
}

static void judge_result(Verification *verification, const Probe *probe, const Entries *entries)
{
    verification->use = RESULT_DROPPED;
    verification->reason = "its Success is never asserted";
    VEC_EACH (item, *entries) {
        const Entry *entry = *item;
        ResultUse use = RESULT_DROPPED;
        if (entry->claim.kind == CLAIM_CONFORMS)
            use = entry->holds ? RESULT_ASSERTED : RESULT_SUPPRESSED;
        else if (entry->claim.kind == CLAIM_DEVIATES && entry->holds)
            use = RESULT_NEGATIVE;
        if (use <= verification->use)
            continue;
        verification->use = use;
        verification->use_at = entry->holds || entry->voided ? entry->at : entry->guarded_at;
        verification->reason =
            entry->voided ? entry->voided : "a condition avoids the assertion when the result is a failure";
    }
    if (verification->use == RESULT_NEGATIVE)
        verification->reason = "it is only asserted to fail";
    else if (verification->use == RESULT_ASSERTED)
        verification->reason = NULL;
    if (probe->doubt.reason && verification->use < RESULT_UNFOLLOWED) {
        verification->use = RESULT_UNFOLLOWED;
        verification->use_at = probe->doubt.at;
        verification->reason = probe->doubt.reason;
    }
}

/* The services that the test hosts, else those that its project references. */
static void add_services(Pool *pool, ServiceList *services, const Machine *m, const Suite *suite)
{
    VEC_EACH (host, m->trace->hosts) {
        bool is_new = (*host)->service;
        VEC_EACH (service, *services)
            is_new &= *service != (*host)->service;
        if (is_new)
            vec_push(pool, services, (*host)->service);
    }
    for (uint32_t i = services->count ? suite->services.count : 0; i < suite->services.count; i++)
        vec_push(pool, services, suite->services.items[i]);
}

static void add_verification(TestRun *run, Pool *pool, const Probe *probe, const Entries *entries,
                             const ServiceList *services)
{
    Verification verification = *probe->verification;
    judge_result(&verification, probe, entries);
    VEC_EACH (service, *services)
        vec_push(pool, &verification.referenced, *service);
    vec_push(pool, &run->verifications, verification);
}

static TestHosts hosts_used(TestRun *run, Machine *m, bool has_layer_2)
{
    TestHosts hosts = {0};
    for (uint32_t i = 0; i < m->trace->hosts.count; i++) {
        Host *host = m->trace->hosts.items[i];
        if (!host->service || (!(host->original ? host->original : host)->used && !has_layer_2))
            continue;
        run->host = run->host ? run->host : host->name;
        if (!run->not_running)
            vec_push(m->pool, &hosts, test_host_of(m, host));
    }
    return hosts;
}

bool outcome_matters(const Machine *m)
{
    return m->trace->probes.count || m->trace->verifies_mock || m->doubt.reason || m->trace->lost.reason ||
           m->trace->out_of_process;
}

TestHosts outcome_collect(TestRun *run, Machine *m, const Suite *suite)
{
    Pool *pool = m->pool;
    machine_doubt(m, m->trace->lost.at, m->trace->lost.reason);
    bool has_layer_2 = false;
    VEC_EACH (probe, m->trace->probes)
        has_layer_2 |= (*probe)->verification != NULL;
    if (has_layer_2)
        factories_start_touched(m);
    ledger_settle(m);
    ServiceList services = {0};
    add_services(m->pool, &services, m, suite);
    VEC_EACH (probe, m->trace->probes) {
        if ((*probe)->exchange)
            add_exchange(run, pool, *probe, &(*probe)->entries);
        else
            add_verification(run, pool, *probe, &(*probe)->entries, &services);
    }
    run->not_running = run->not_running ? run->not_running : m->trace->skipped;
    run->verifies_mock = m->trace->verifies_mock;
    run->doubt = m->doubt;
    run->out_of_process = m->trace->out_of_process;
    for (uint32_t i = 0; (m->doubt.reason || run->out_of_process) && i < services.count; i++)
        vec_push(pool, &run->doubted, services.items[i]);
    const TestHosts hosts = hosts_used(run, m, has_layer_2);
    run->targets = m->trace->targets;
    VEC_EACH (file, m->trace->files)
        vec_push(pool, &run->files, (*file)->path);
    return hosts;
}
