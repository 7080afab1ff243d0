#include "core/dotnet/flow/suite/cache.h"

typedef struct {
    Pool *pool;
    uintptr_t from;
    const Service *to;
} Copier;

/* Moves the array's items into the pool; what they point to is still the original's. */
#define COPY_ITEMS(copier, vec)                                                                              \
    ((vec).capacity = (vec).count,                                                                           \
     (vec).items = pool_copy((copier)->pool, (vec).items, (vec).count * sizeof *(vec).items))

static void copy_text(const Copier *copier, const char **text)
{
    *text = pool_strdup(copier->pool, *text);
}

static void copy_texts(const Copier *copier, Strings *texts)
{
    COPY_ITEMS(copier, *texts);
    VEC_EACH (text, *texts)
        copy_text(copier, text);
}

static void copy_service(const Copier *copier, const Service **service)
{
    if (*service)
        *service = copier->to + ((uintptr_t)*service - copier->from) / sizeof(Service);
}

static void copy_doubt(const Copier *copier, Doubt *doubt)
{
    copy_text(copier, &doubt->at.path);
    copy_text(copier, &doubt->reason);
}

static void copy_trail(const Copier *copier, Sites *trail)
{
    COPY_ITEMS(copier, *trail);
    VEC_EACH (site, *trail)
        copy_text(copier, &site->at.path);
}

static void copy_exchange(const Copier *copier, Exchange *exchange)
{
    copy_service(copier, &exchange->service);
    copy_text(copier, &exchange->method);
    copy_text(copier, &exchange->path);
    copy_text(copier, &exchange->at.path);
    copy_texts(copier, &exchange->asserted.headers);
    copy_doubt(copier, &exchange->doubt);
    copy_trail(copier, &exchange->trail);
}

static void copy_verification(const Copier *copier, Verification *verification)
{
    copy_text(copier, &verification->service_id);
    COPY_ITEMS(copier, verification->referenced);
    VEC_EACH (service, verification->referenced)
        copy_service(copier, service);
    copy_text(copier, &verification->at.path);
    copy_doubt(copier, &verification->runner_doubt);
    copy_text(copier, &verification->use_at.path);
    copy_text(copier, &verification->reason);
    copy_trail(copier, &verification->trail);
}

static void copy_target(const Copier *copier, Target *target)
{
    copy_text(copier, &target->address);
    copy_text(copier, &target->at.path);
    copy_text(copier, &target->client);
    copy_text(copier, &target->doubt);
    copy_text(copier, &target->host_at.path);
    copy_service(copier, &target->service);
}

TestRun test_run_copy(Pool *pool, const TestRun *run, const Service *from, const Service *to)
{
    const Copier *copier = &(Copier){pool, (uintptr_t)from, to};
    TestRun copy = *run;
    copy_text(copier, &copy.name);
    copy_text(copier, &copy.at.path);
    copy_text(copier, &copy.not_running);
    copy_text(copier, &copy.host);
    COPY_ITEMS(copier, copy.exchanges);
    VEC_EACH (exchange, copy.exchanges)
        copy_exchange(copier, exchange);
    COPY_ITEMS(copier, copy.verifications);
    VEC_EACH (verification, copy.verifications)
        copy_verification(copier, verification);
    COPY_ITEMS(copier, copy.targets);
    VEC_EACH (target, copy.targets)
        copy_target(copier, target);
    copy_texts(copier, &copy.files);
    copy_doubt(copier, &copy.doubt);
    COPY_ITEMS(copier, copy.doubted);
    VEC_EACH (service, copy.doubted)
        copy_service(copier, service);
    return copy;
}
