/* OData's conventional routes: an entity set's name, a key, and what an action's name says. */
#include "core/dotnet/routes/discovery.h"

#include "core/dotnet/libraries/tables.h"
#include "core/dotnet/routes/pattern.h"

#include <stdlib.h>

static void read_model_call(Conventions *conventions, Pool *pool, const StartupCall *call)
{
    const Known known = known_member("IEndpointRouteBuilder", call->name);
    if (text_among(call->name, "EntitySet Singleton") && call->texts.count && call->texts.items[0])
        vec_push(pool, &conventions->entity_sets, call->texts.items[0]);
    if (known.means != MEANS_MAPS_ENTITY_SETS)
        return;
    const size_t place = strtoul(known.detail, NULL, 10);
    /* The model comes after the prefix, where there is one. */
    const char *prefix = place + 1 < call->texts.count ? call->texts.items[place] : "";
    prefix = prefix ? prefix : "";
    if (!strings_have(&conventions->odata_prefixes, prefix))
        vec_push(pool, &conventions->odata_prefixes, prefix);
}

void odata_read_model(Conventions *conventions, Pool *pool, const Startup *startup)
{
    VEC_EACH (call, startup->calls)
        read_model_call(conventions, pool, call);
}

/* `key`, or `keyOrderId` and `keyLine` for a composite one, which counts as one here. */
static bool takes_key(const CsMember *action)
{
    VEC_EACH (parameter, action->parameters)
        if (text_starts(parameter->name, "key"))
            return true;
    return false;
}

static const char *verb_in(const char *name, const char **rest)
{
    static const char *const verbs[][2] = {{"Get", "GET"},     {"PostTo", "POST"},     {"Post", "POST"},
                                           {"PutTo", "PUT"},   {"Put", "PUT"},         {"PatchTo", "PATCH"},
                                           {"Patch", "PATCH"}, {"DeleteTo", "DELETE"}, {"Delete", "DELETE"}};
    for (size_t i = 0; i < COUNT_OF(verbs); i++)
        if (text_starts(name, verbs[i][0])) {
            *rest = name + strlen(verbs[i][0]);
            return verbs[i][1];
        }
    *rest = name;
    return NULL;
}

/* Whether it is the set's name or its entity's, as in GetProducts, PostProduct and PutCategory. */
static bool names_set(const char *word, const char *set)
{
    const size_t length = strlen(word);
    return !length ||
           (length <= strlen(set) && length + 2 >= strlen(set) && strncmp(word, set, length - 1) == 0);
}

ODataAddresses odata_addresses(Pool *pool, const Conventions *conventions, const char *set,
                               const CsMember *action, const char *verb)
{
    const char *name = text_without(pool, action->name, "Async");
    const char *rest = NULL, *named = verb_in(name, &rest);
    /* What is left is a property, or a bound function or action. */
    const char *below = named && names_set(rest, set) ? NULL : rest;
    verb = verb ? verb : named;
    const bool is_function = below && !named && text_is(verb, "GET");
    below = is_function ? pool_format(pool, "%s{arguments}", below) : below;
    const char *const keyed[] = {pool_format(pool, "%s({key})", set), pool_format(pool, "%s/{key}", set)};
    ODataAddresses addresses = {0};
    VEC_EACH (prefix, conventions->odata_prefixes)
        for (size_t i = 0; verb && i < (takes_key(action) ? COUNT_OF(keyed) : 1); i++) {
            const char *entity = pattern_join(pool, *prefix, takes_key(action) ? keyed[i] : set);
            vec_push(pool, &addresses, (Address){verb, pattern_join(pool, entity, below), {0}});
        }
    return addresses;
}
