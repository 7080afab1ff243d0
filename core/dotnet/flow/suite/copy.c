#include "core/dotnet/flow/suite/cache.h"

/* Moves the array's items into the pool; what they point to is still the original's. */
#define COPY_ITEMS(pool, vec)                                                                                \
    ((vec).capacity = (vec).count,                                                                           \
     (vec).items = pool_copy(pool, (vec).items, (vec).count * sizeof *(vec).items))

static void copy_text(FileTests *tests, const char **text)
{
    const char *kept = *text ? map_get(&tests->texts, *text) : NULL;
    if (*text && !kept) {
        kept = pool_strdup(tests->pool, *text);
        map_put(tests->pool, &tests->texts, kept, kept);
    }
    *text = kept;
}

static void copy_texts(FileTests *tests, Strings *texts)
{
    COPY_ITEMS(tests->pool, *texts);
    VEC_EACH (text, *texts)
        copy_text(tests, text);
}

static void copy_doubt(FileTests *tests, Doubt *doubt)
{
    copy_text(tests, &doubt->at.path);
    copy_text(tests, &doubt->reason);
}

static void copy_trail(FileTests *tests, Sites *trail)
{
    COPY_ITEMS(tests->pool, *trail);
    VEC_EACH (site, *trail)
        copy_text(tests, &site->at.path);
}

static void copy_exchange(FileTests *tests, Exchange *exchange)
{
    copy_text(tests, &exchange->method);
    copy_text(tests, &exchange->path);
    copy_text(tests, &exchange->at.path);
    copy_texts(tests, &exchange->asserted.headers);
    copy_texts(tests, &exchange->read_members);
    for (Aspect kind = 0; kind < ASPECT_COUNT; kind++)
        copy_text(tests, &exchange->escapes[kind].at.path);
    copy_doubt(tests, &exchange->doubt);
    copy_trail(tests, &exchange->trail);
}

static void copy_verification(FileTests *tests, Verification *verification)
{
    copy_text(tests, &verification->service_id);
    COPY_ITEMS(tests->pool, verification->referenced);
    copy_text(tests, &verification->at.path);
    copy_doubt(tests, &verification->runner_doubt);
    copy_text(tests, &verification->use_at.path);
    copy_text(tests, &verification->reason);
    copy_trail(tests, &verification->trail);
}

static void copy_targets(FileTests *tests, Targets *targets)
{
    COPY_ITEMS(tests->pool, *targets);
    VEC_EACH (target, *targets) {
        copy_text(tests, &target->address);
        copy_text(tests, &target->at.path);
        copy_text(tests, &target->client);
        copy_text(tests, &target->doubt);
    }
}

static void copy_hosts(FileTests *tests, TestHosts *hosts)
{
    COPY_ITEMS(tests->pool, *hosts);
    VEC_EACH (host, *hosts) {
        host->recipe = recipe_copy(tests->pool, &host->recipe);
        copy_text(tests, &host->at.path);
        copy_doubt(tests, &host->doubt);
        copy_texts(tests, &host->replaced);
        copy_texts(tests, &host->named);
        COPY_ITEMS(tests->pool, host->clients);
        VEC_EACH (client, host->clients) {
            copy_text(tests, &client->name);
            copy_text(tests, &client->implementation);
        }
        COPY_ITEMS(tests->pool, host->given);
        VEC_EACH (place, host->given)
            copy_text(tests, &place->path);
        copy_targets(tests, &host->settings);
        copy_targets(tests, &host->addresses);
    }
}

static bool same_targets(const Targets *these, const Targets *those)
{
    bool same = these->count == those->count;
    for (uint32_t i = 0; same && i < these->count; i++) {
        const Target *a = &these->items[i], *b = &those->items[i];
        same = a->kind == b->kind && a->service == b->service && location_is(a->at, b->at) &&
               text_same(a->address, b->address) && text_same(a->client, b->client) &&
               text_same(a->doubt, b->doubt);
    }
    return same;
}

static bool same_client(const TestClient *a, const TestClient *b)
{
    return text_is(a->name, b->name) && text_same(a->implementation, b->implementation) &&
           a->has_address == b->has_address && a->stubbed == b->stubbed &&
           a->may_be_stubbed == b->may_be_stubbed;
}

static bool same_host(const TestHost *a, const TestHost *b)
{
    bool same = recipe_is_same(&a->recipe, &b->recipe) && location_is(a->at, b->at) &&
                location_is(a->doubt.at, b->doubt.at) && text_same(a->doubt.reason, b->doubt.reason) &&
                a->guarded == b->guarded && a->sealed == b->sealed && a->opaque == b->opaque &&
                a->default_stubbed == b->default_stubbed && strings_same(&a->replaced, &b->replaced) &&
                strings_same(&a->named, &b->named) && same_targets(&a->settings, &b->settings) &&
                same_targets(&a->addresses, &b->addresses) && a->clients.count == b->clients.count;
    for (uint32_t i = 0; same && i < a->clients.count; i++)
        same = same_client(&a->clients.items[i], &b->clients.items[i]);
    return same; /* the recipe decides what is `given` */
}

static bool same_hosts(const TestHosts *a, const TestHosts *b)
{
    bool same = a->count == b->count;
    for (uint32_t i = 0; same && i < a->count; i++)
        same = same_host(&a->items[i], &b->items[i]);
    return same;
}

/* Most tests of a file have the same hosts, and so the same targets. */
static void add_hosts(FileTests *tests, TestRun *run, TestHosts hosts)
{
    const TestRun *before = tests->runs.count ? &vec_last(&tests->runs) : NULL;
    if (before && same_targets(&before->targets, &run->targets) &&
        same_hosts(&vec_last(&tests->hosts), &hosts)) {
        run->targets = before->targets;
        hosts = vec_last(&tests->hosts);
    } else {
        copy_targets(tests, &run->targets);
        copy_hosts(tests, &hosts);
    }
    vec_push(tests->pool, &tests->hosts, hosts);
}

void file_tests_add(FileTests *tests, const TestRun *run, const TestHosts *hosts)
{
    Pool *pool = tests->pool;
    TestRun copy = *run;
    copy_text(tests, &copy.name);
    copy_text(tests, &copy.at.path);
    copy_text(tests, &copy.not_running);
    copy_text(tests, &copy.host);
    COPY_ITEMS(pool, copy.exchanges);
    VEC_EACH (exchange, copy.exchanges)
        copy_exchange(tests, exchange);
    COPY_ITEMS(pool, copy.verifications);
    VEC_EACH (verification, copy.verifications)
        copy_verification(tests, verification);
    add_hosts(tests, &copy, *hosts);
    if (tests->runs.count && strings_same(&vec_last(&tests->runs).files, &copy.files))
        copy.files = vec_last(&tests->runs).files;
    else
        copy_texts(tests, &copy.files);
    copy_doubt(tests, &copy.doubt);
    COPY_ITEMS(pool, copy.doubted);
    vec_push(pool, &tests->runs, copy);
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
    VEC_EACH (run, tests->runs)
        vec_push(pool, &facts->tests, moved_run(pool, run, tests->services, facts->services.items));
}

static Targets all_targets(const FileTests *tests, uint32_t run, const Facts *facts, Pool *pool,
                           const Map *launches)
{
    Targets targets = tests->runs.items[run].targets;
    COPY_ITEMS(pool, targets);
    VEC_EACH (target, targets)
        move_service(&target->service, tests->services, facts->services.items);
    VEC_EACH (host, tests->hosts.items[run]) {
        const uint32_t first = targets.count;
        downstreams_judge(&targets, pool, host, map_get(launches, host->recipe.signature));
        for (uint32_t i = first; i < targets.count; i++)
            targets.items[i].service = &facts->services.items[host->recipe.service];
    }
    return targets;
}

void file_tests_add_targets(const FileTests *tests, Facts *facts, uint32_t first, Pool *pool,
                            const Map *launches)
{
    for (uint32_t i = 0; i < tests->runs.count; i++) {
        TestRun *run = &facts->tests.items[first + i];
        run->targets =
            file_tests_repeats(tests, i) ? run[-1].targets : all_targets(tests, i, facts, pool, launches);
    }
}
