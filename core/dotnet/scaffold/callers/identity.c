/* What decides the answers of MapIdentityApi's routes, which have no source to read it from. */
#include "core/base/text.h"
#include "core/dotnet/scaffold/callers/callers.h"

static Term input_term(const Route *route, const char *name)
{
    return (Term){TERM_INPUT, .input = {name, IN_QUERY, route->request != NULL}};
}

static const Condition *wrong_secret(Pool *pool, const Route *route, const char *name)
{
    return pool_copy(pool, &(Condition){WHEN_VERIFIED, true, .left = input_term(route, name)},
                     sizeof(Condition));
}

static const Condition *user_found(Behaviour *behaviour, Pool *pool, const Traits *traits, const Route *route)
{
    Lookup *lookup = pool_copy(pool, &(Lookup){.entity = traits->user_entity}, sizeof(Lookup));
    vec_push(pool, &lookup->keys, (LookupKey){"Email", input_term(route, "email").input});
    vec_push(pool, &behaviour->lookups, lookup);
    return pool_copy(pool, &(Condition){WHEN_FOUND, .lookup = lookup}, sizeof(Condition));
}

static const Condition *refusal_condition(Behaviour *behaviour, Pool *pool, const Traits *traits,
                                          const Route *route)
{
    static const char *const secrets[][2] = {
        {"Refresh", "refreshToken"}, {"ConfirmEmail", "code"}, {"ResetPassword", "resetCode"}};
    for (size_t i = 0; i < COUNT_OF(secrets); i++)
        if (text_is(route->name, secrets[i][0]))
            return wrong_secret(pool, route, secrets[i][1]);
    if (text_is(route->name, "Login"))
        return condition_join(pool, WHEN_ANY,
                              condition_opposite(pool, user_found(behaviour, pool, traits, route)),
                              wrong_secret(pool, route, "password"));
    if (text_is(route->name, "ManageTwoFactor"))
        return condition_compare(pool, input_term(route, "enable"), IS_EQUAL,
                                 (Term){TERM_CONSTANT, .value = doc_scalar(pool, DOC_BOOL, "true")});
    if (text_is(route->name, "UpdateInfo"))
        return condition_compare(pool, input_term(route, "newEmail"), IS_EQUAL,
                                 (Term){TERM_CONSTANT, .value = doc_scalar(pool, DOC_STRING, "no address")});
    if (!text_is(route->name, "Register"))
        return NULL;
    vec_push(pool, &behaviour->creates, traits->user_entity);
    vec_push(pool, &behaviour->writes,
             (Write){traits->user_entity, "Email", .value = input_term(route, "email")});
    return user_found(behaviour, pool, traits, route);
}

const Behaviour *identity_behaviour(Pool *pool, const Traits *traits, const Route *route)
{
    if (route->detail || !route->name || !traits->user_entity)
        return NULL;
    Behaviour *behaviour = POOL_NEW(pool, Behaviour);
    const Condition *when = refusal_condition(behaviour, pool, traits, route);
    VEC_EACH (response, route->responses)
        if (when && response->status != 200 && !response->implied)
            vec_push(pool, &behaviour->exits, (Exit){response, when});
    return when ? behaviour : NULL;
}
