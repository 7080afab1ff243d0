#include "core/dotnet/routes/access/protect.h"

#include "core/dotnet/routes/access/credentials.h"
#include "core/dotnet/routes/access/wants.h"
#include "core/dotnet/routes/schemas.h"

static void add_alternatives(Strings *texts, Pool *pool, const Want *want)
{
    static const char *const kinds[] = {
        [WANT_ROLE] = "role",        [WANT_CLAIM] = "claim", [WANT_PERMISSION] = "permission",
        [WANT_HEADER] = "header",    [WANT_TOKEN] = "token", [WANT_GRANT] = "policy",
        [WANT_EXEMPTION] = "policy",
    };
    const char *subject =
        want->name ? text_concat(pool, kinds[want->kind], " ", want->name, NULL) : kinds[want->kind];
    /* A header's value is a secret. */
    for (size_t i = 0; want->kind != WANT_HEADER && i < want->values.count; i++)
        vec_push(pool, texts, text_concat(pool, subject, " ", want->values.items[i], NULL));
    if (want->kind == WANT_HEADER || !want->values.count)
        vec_push(pool, texts, subject);
    if (want->otherwise)
        add_alternatives(texts, pool, want->otherwise);
}

static void add_refusal(Route *route, Pool *pool, RouteResponse refusal)
{
    VEC_EACH (response, route->responses)
        if (response->status == refusal.status && response->body == refusal.body &&
            text_same(response->media_type, refusal.media_type))
            return;
    refusal.implied = true;
    vec_push(pool, &route->responses, refusal);
}

static void add_demands(Route *route, Pool *pool, const Protection *protection, const RouteSource *source)
{
    const Wants wants = wants_of(protection, source, route);
    VEC_EACH (want, wants.all) {
        Strings alternatives = {0};
        add_alternatives(&alternatives, pool, want);
        /* A handler's test for a claim that it goes on to read asks for nothing new. */
        if (want->kind != WANT_CLAIM || want->values.count ||
            (want->refused_with && want->refused_with == protection->forbidden.status))
            vec_push(pool, &route->demands, alternatives);
    }
}

/* FastEndpoints refuses a request whose caller lacks a claim or a permission that a member is bound from. */
static void add_bound_claims(Route *route, Reader *reader, const Handler *handler)
{
    const Properties properties = properties_of(reader, handler->request);
    VEC_EACH (property, properties) {
        const Attribute *bound = attribute_find(&property->attributes, "FromClaim HasPermission");
        const Expression first = attribute_argument(bound, 0, "claimType");
        bool required = bound;
        for (uint32_t i = 0; bound && i < bound->arguments->count; i++) {
            const CsNode *argument = bound->arguments->items[i];
            required &=
                argument->value->kind != CS_FALSE || text_is_nocase(argument->text, "RemoveFromSchema");
        }
        const char *name = !required                                   ? NULL
                           : first.node && first.node->kind != CS_TRUE ? claim_type_of(first)
                                                                       : property->name;
        if (!name || text_among(name, "sub " CLAIM_ID)) /* every caller has that one */
            continue;
        Strings demand = {0};
        vec_push(reader->pool, &demand,
                 text_concat(reader->pool, text_is(bound->name, "FromClaim") ? "claim " : "permission ", name,
                             NULL));
        vec_push(reader->pool, &route->demands, demand);
    }
}

/* Guards and policies are followed anew for each route, so that is done in a pool that ends with it. */
void route_protect(Route *route, Reader *reader, const Handler *handler)
{
    if (handler->sketch || !reader->settings->security) /* it is only being read ahead */
        return;
    Reader brief = reader_brief(pool_new(), reader);
    const RouteSource source =
        route_source_copy(&brief, &(RouteSource){handler->frame, handler->style, handler->attributes,
                                                 .api_controller = handler->api_controller});
    const Protection protection = protection_of(&brief, &source, route);
    reader->steps = HANDLER_STEPS; /* for the rest of the route, however long its handler was */
    route->secured = protection.secured;
    if (protection.secured) {
        route->security = reader->settings->schemes;
        VEC_EACH (refusal, protection.refusals) {
            Answer answer = *refusal;
            answer.value = typed_copy(reader->pool, answer.value);
            answer.media_type = pool_strdup(reader->pool, answer.media_type);
            add_refusal(route, reader->pool, response_of_answer(reader, handler, &answer));
        }
        if (handler->frame && reader->is_compared)
            add_demands(route, reader->pool, &protection, &source);
        if (handler->request && reader->is_compared)
            add_bound_claims(route, reader, handler);
    }
    pool_free(brief.pool);
}
