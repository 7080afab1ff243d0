#include "core/scaffold/fallbacks.h"

#include "core/base/text.h"
#include "core/scaffold/inputs.h"
#include "core/scaffold/values.h"
#include "core/scaffold/words.h"
#include "core/scaffold/world.h"

static const char *spelling_of(Pool *pool, const Request *request, const Circumstances *circumstances)
{
    const char *text =
        pool_format(pool, "%s %s%s %d %s %s", request->method, request->base_path, request->path,
                    circumstances->caller, circumstances->role ? circumstances->role : "",
                    request->body ? doc_to_json(pool, request->body, 0) : "");
    VEC_EACH (argument, request->arguments)
        if (!text_is(argument->name, "Accept"))
            text = text_concat(pool, text, " ", argument->name, "=", doc_to_json(pool, argument->value, 0),
                               NULL);
    return text;
}

/* A row stands in for what the request creates only if that is all there is to it. */
static const Entity *entity_created(Catalog *catalog, const Action *action, const Request *request)
{
    const Strings *creates = &action->behaviour->creates;
    const Resource resource = resource_of_creator(catalog, action);
    const bool creator = text_is(request->method, "POST") && creates->count <= 1 &&
                         (creates->count || resource_of_entity(catalog, resource.entity).creator == action);
    return creator && !text_is(resource.entity, catalog->traits->user_entity)
               ? traits_entity(catalog->traits, resource.entity)
               : NULL;
}

/* What the handler gives the field, where no member of the body has its name; or NULL. */
static const Doc *value_for(Pool *pool, const Action *action, TestStep *step, const Entity *entity,
                            const char *field)
{
    Request *request = &step->request;
    const SchemaMember *member = schema_member(request->schema, field);
    if (member && media_is_json(request->media_type) && doc_get(request->body, member->name))
        return NULL;
    Term value = {0};
    VEC_EACH (write, action->behaviour->writes)
        value = text_is(write->entity, entity->name) && text_is(write->field, field) ? write->value : value;
    if (value.kind == TERM_CONSTANT || value.kind == TERM_INPUT) {
        const Doc *given = value.kind == TERM_INPUT ? request_get(pool, request, value.input) : value.value;
        const bool is_list = value.kind == TERM_INPUT && request_is_list(pool, request, value.input);
        return given && given->text && given->kind != DOC_NULL && !is_list ? given : NULL;
    }
    VEC_EACH (argument, request->arguments) {
        const Link *link = request_linked(request, argument->value->text);
        if (link && name_is_id(field) && !text_is(field, entity->key) &&
            (words_same(argument->name, field) ||
             (link->step && words_overlap(link->step->noun, name_identified(pool, field)))))
            return argument->value;
    }
    const bool owned =
        strings_have(&entity->owner_fields, field) || (value.kind == TERM_CALLER && name_is_id(field));
    return owned && step->circumstances.caller == CALLER_ALLOWED
               ? request_link(request, pool, (Link){.kind = LINK_OWNER},
                              (Input){.name = field, .in_body = true})
               : NULL;
}

static const Fallback *fallback_for(Catalog *catalog, const TestCase *own, TestStep *step)
{
    Pool *pool = catalog->pool;
    const Action *action =
        catalog_at(catalog, step->request.method, &step->request, strlen(step->request.path));
    const Entity *entity =
        action && step->yield != YIELD_ETAG ? entity_created(catalog, action, &step->request) : NULL;
    Fallback fallback = {.test = own, .entity = entity ? entity->name : NULL};
    if (entity) {
        VEC_EACH (field, entity->fields) {
            const Doc *value = value_for(pool, action, step, entity, *field);
            fallback.values = value ? doc_with(pool, fallback.values, *field, value) : fallback.values;
        }
        fallback.key = step->yield == YIELD_LOCATION ? "" : answered_key(pool, action, step->noun);
    }
    return pool_copy(pool, &fallback, sizeof fallback);
}

void fallbacks_plan(Catalog *catalog, const TestCases *cases)
{
    Pool *pool = catalog->pool;
    Map successes = {0};
    VEC_EACH (test, *cases)
        if (!(*test)->covered && !(*test)->arrange && (*test)->expect.status / 100 == 2)
            map_put(pool, &successes, spelling_of(pool, &(*test)->request, &(*test)->circumstances), *test);
    VEC_EACH (test, *cases)
        VEC_EACH (step, (*test)->steps) {
            const TestCase *own =
                (*step)->kind == STEP_REQUEST
                    ? map_get(&successes, spelling_of(pool, &(*step)->request, &(*step)->circumstances))
                    : NULL;
            (*step)->fallback = own && own != *test ? fallback_for(catalog, own, *step) : NULL;
        }
}
