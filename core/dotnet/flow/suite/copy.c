#include "core/dotnet/flow/suite/cache.h"

/* Moves the array's items into the pool; what they point to is still the original's. */
#define COPY_ITEMS(pool, vec)                                                                                \
    ((vec).capacity = (vec).count,                                                                           \
     (vec).items = pool_copy(pool, (vec).items, (vec).count * sizeof *(vec).items))

static void copy_text(Pool *pool, const char **text)
{
    *text = pool_strdup(pool, *text);
}

static void copy_texts(Pool *pool, Strings *texts)
{
    COPY_ITEMS(pool, *texts);
    VEC_EACH (text, *texts)
        copy_text(pool, text);
}

static void copy_doubt(Pool *pool, Doubt *doubt)
{
    copy_text(pool, &doubt->at.path);
    copy_text(pool, &doubt->reason);
}

static void copy_trail(Pool *pool, Sites *trail)
{
    COPY_ITEMS(pool, *trail);
    VEC_EACH (site, *trail)
        copy_text(pool, &site->at.path);
}

static void copy_exchange(Pool *pool, Exchange *exchange)
{
    copy_text(pool, &exchange->method);
    copy_text(pool, &exchange->path);
    copy_text(pool, &exchange->at.path);
    copy_texts(pool, &exchange->asserted.headers);
    for (Aspect kind = 0; kind < ASPECT_COUNT; kind++)
        copy_text(pool, &exchange->escapes[kind].at.path);
    copy_doubt(pool, &exchange->doubt);
    copy_trail(pool, &exchange->trail);
}

static void copy_verification(Pool *pool, Verification *verification)
{
    copy_text(pool, &verification->service_id);
    COPY_ITEMS(pool, verification->referenced);
    copy_text(pool, &verification->at.path);
    copy_doubt(pool, &verification->runner_doubt);
    copy_text(pool, &verification->use_at.path);
    copy_text(pool, &verification->reason);
    copy_trail(pool, &verification->trail);
}

static void copy_target(Pool *pool, Target *target)
{
    copy_text(pool, &target->address);
    copy_text(pool, &target->at.path);
    copy_text(pool, &target->client);
    copy_text(pool, &target->doubt);
    copy_text(pool, &target->host_at.path);
}

static bool same_text(const char *a, const char *b)
{
    return a == b || text_is(a, b);
}

static bool same_target(const Target *a, const Target *b)
{
    return a->kind == b->kind && a->at.line == b->at.line && a->host_at.line == b->host_at.line &&
           a->service == b->service && a->read_too_early == b->read_too_early &&
           same_text(a->address, b->address) && same_text(a->at.path, b->at.path) &&
           same_text(a->client, b->client) && same_text(a->doubt, b->doubt) &&
           same_text(a->host_at.path, b->host_at.path);
}

/* Most tests of a file have the same host, and so the same targets. */
static void copy_targets(Pool *pool, TestRun *run, const TestRun *before)
{
    bool same = before && before->targets.count == run->targets.count;
    for (uint32_t i = 0; same && i < run->targets.count; i++)
        same = same_target(&before->targets.items[i], &run->targets.items[i]);
    if (same) {
        run->targets = before->targets;
        return;
    }
    COPY_ITEMS(pool, run->targets);
    VEC_EACH (target, run->targets)
        copy_target(pool, target);
}

static TestRun copy_run(Pool *pool, const TestRun *run, const TestRun *before)
{
    TestRun copy = *run;
    copy_text(pool, &copy.name);
    copy_text(pool, &copy.at.path);
    copy_text(pool, &copy.not_running);
    copy_text(pool, &copy.host);
    COPY_ITEMS(pool, copy.exchanges);
    VEC_EACH (exchange, copy.exchanges)
        copy_exchange(pool, exchange);
    COPY_ITEMS(pool, copy.verifications);
    VEC_EACH (verification, copy.verifications)
        copy_verification(pool, verification);
    copy_targets(pool, &copy, before);
    copy_texts(pool, &copy.files);
    copy_doubt(pool, &copy.doubt);
    COPY_ITEMS(pool, copy.doubted);
    return copy;
}

void file_tests_add(FileTests *tests, const TestRun *run)
{
    const TestRun copy = copy_run(tests->pool, run, tests->runs.count ? &vec_last(&tests->runs) : NULL);
    vec_push(tests->pool, &tests->runs, copy);
}

static void move_service(const Service **service, const Service *from, const Service *to)
{
    if (*service) /* `from` may be freed by now */
        *service = to + ((uintptr_t)*service - (uintptr_t)from) / sizeof(Service);
}

static TestRun moved_run(Pool *pool, const TestRun *run, const Service *from, const Service *to)
{
    TestRun moved = *run;
    COPY_ITEMS(pool, moved.exchanges);
    VEC_EACH (exchange, moved.exchanges)
        move_service(&exchange->service, from, to);
    COPY_ITEMS(pool, moved.verifications);
    VEC_EACH (verification, moved.verifications) {
        COPY_ITEMS(pool, verification->referenced);
        VEC_EACH (service, verification->referenced)
            move_service(service, from, to);
    }
    COPY_ITEMS(pool, moved.doubted);
    VEC_EACH (service, moved.doubted)
        move_service(service, from, to);
    return moved;
}

void file_tests_hand_in(const FileTests *tests, Facts *facts, Pool *pool)
{
    pool_share(pool, tests->pool);
    VEC_EACH (run, tests->runs) {
        TestRun moved = moved_run(pool, run, tests->services, facts->services.items);
        if (run > tests->runs.items && run->targets.items == run[-1].targets.items) {
            moved.targets = vec_last(&facts->tests).targets;
        } else {
            COPY_ITEMS(pool, moved.targets);
            VEC_EACH (target, moved.targets)
                move_service(&target->service, tests->services, facts->services.items);
        }
        vec_push(pool, &facts->tests, moved);
    }
}
