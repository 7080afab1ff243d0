#include "core/verify/opinion.h"

#include "core/base/text.h"
#include "core/lens/promise.h"

#include <ctype.h>
#include <strings.h>

/* The letters and digits of a name, without case or accent. A scenario, "Café menu: is listed", has the same
 * as the method that is generated for it, CafeMenuFeature.IsListed. */
static const char *key_of(Pool *pool, const char *name)
{
    enum { LATIN_1_LETTER = 0xC3, WITHOUT_CASE = 0x1F };
    static const char plain[] = "aaaaaaaceeeeiiiidnooooo_ouuuuy_y";
    const char *colon = strstr(name, ": ");
    if (colon)
        name = pool_format(pool, "%.*sFeature%s", (int)(colon - name), name, colon);
    char *key = pool_strdup(pool, name), *end = key;
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        if (*at == LATIN_1_LETTER && at[1])
            *end++ = plain[*++at & WITHOUT_CASE];
        else if (!isascii(*at) || isalnum(*at))
            *end++ = (char)tolower(*at);
    *end = '\0';
    return key;
}

static Map subjects_of(Pool *pool, const Scan *scan, const Service *service)
{
    Map subjects = {0};
    if (scan->report)
        VEC_EACH (result, scan->report->services)
            if (result->service == service)
                VEC_EACH (exchange, result->subjects)
                    map_put_at(pool, &subjects, *exchange, *exchange);
    return subjects;
}

Map opinions_of(Pool *pool, const Scan *scan, Surface *surface)
{
    const Map subjects = subjects_of(pool, scan, surface->service);
    Map opinions = {0};
    VEC_EACH (test, scan->facts.tests) {
        void **slot = map_slot(pool, &opinions, key_of(pool, test->name));
        Opinion *opinion = *slot ? *slot : (*slot = POOL_NEW(pool, Opinion));
        opinion->at = opinion->requests.count ? opinion->at : test->at;
        opinion->doubted |= test->doubt.reason != NULL;
        opinion->layer_2 |= test->verifications.count > 0;
        VEC_EACH (exchange, test->exchanges) {
            if (exchange->service != surface->service || test->not_running)
                continue;
            const Foreseen request = {
                exchange, surface_resolve(surface, exchange), map_get_at(&subjects, exchange) != NULL,
                exchange->doubt.reason || (exchange->asserted.status && !exchange->status)};
            vec_push(pool, &opinion->requests, request);
        }
    }
    return opinions;
}

const Opinion *opinion_on(Pool *pool, const Map *opinions, const CaseLog *test)
{
    return map_get(opinions, key_of(pool, test->method));
}

static bool is_known(const Endpoint *endpoint)
{
    return endpoint->routes.count || endpoint->declarations.count;
}

static bool may_lead_to(const Foreseen *request, const Endpoint *endpoint, const Sent *sent)
{
    if (request->exchange->method && !text_is(request->exchange->method, sent->method))
        return false;
    if (is_known(request->endpoint))
        return text_is(request->endpoint->key, endpoint->key);
    if (request->endpoint->anonymous || !request->exchange->path)
        return false;

    /* The source has only part of the path: what it knows of its start must fit. */
    const char *path = request->exchange->path;
    const size_t known = strcspn(path, HOLE);
    return path[known] ? strncasecmp(path, sent->path, known) == 0 : text_is_nocase(path, sent->path);
}

bool foreseen_matches(const Foreseen *request, const Endpoint *endpoint, const Sent *sent)
{
    const Exchange *exchange = request->exchange;
    if (!may_lead_to(request, endpoint, sent))
        return false;
    if (exchange->asserted.status)
        return !exchange->status || exchange->status == sent->status;
    if (exchange->asserted.success)
        return sent->status / 100 == 2;
    return !exchange->expects_error || sent->status >= 400;
}

bool foreseen_asserts(Pool *pool, const Foreseen *request, const Promise *promise, const char *part)
{
    /* The response has that part, whatever was promised. */
    Promise real = *promise;
    real.body = promise->body == BODY_NONE ? BODY_VALUE : promise->body;
    Asserted asserted = request->exchange->asserted;
    asserted.empty = false;
    const Strings missing = promise_missing(pool, &real, &asserted);
    return !strings_have(&missing, part);
}
