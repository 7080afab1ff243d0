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

TestRun test_run_copy(Pool *pool, const TestRun *run)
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
    COPY_ITEMS(pool, copy.targets);
    VEC_EACH (target, copy.targets)
        copy_target(pool, target);
    copy_texts(pool, &copy.files);
    copy_doubt(pool, &copy.doubt);
    COPY_ITEMS(pool, copy.doubted);
    return copy;
}

static void move_service(const Service **service, const Service *from, const Service *to)
{
    if (*service) /* `from` may be freed by now */
        *service = to + ((uintptr_t)*service - (uintptr_t)from) / sizeof(Service);
}

TestRun test_run_moved(Pool *pool, const TestRun *run, const Service *from, const Service *to)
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
    COPY_ITEMS(pool, moved.targets);
    VEC_EACH (target, moved.targets)
        move_service(&target->service, from, to);
    COPY_ITEMS(pool, moved.doubted);
    VEC_EACH (service, moved.doubted)
        move_service(service, from, to);
    return moved;
}
