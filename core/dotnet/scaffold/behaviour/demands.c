/* What the calls of libraries need, although the handler does not ask for it. */
#include "core/dotnet/routes/rules.h"
#include "core/dotnet/scaffold/behaviour/meaning.h"
#include "core/scaffold/values.h"
#include "core/scaffold/words.h"

static Expression second_argument(Expression call)
{
    return (Expression){argument_in(&call.node->list, 1, NULL), call.frame};
}

static const Condition *text_parses(Reading *reading, const Place *call)
{
    return condition_of_form(reading, call->at);
}

static const Condition *role_exists(Reading *reading, const Place *call)
{
    const Condition *exists = condition_of_role(reading, second_argument(call->at));
    return exists->left.kind == TERM_INPUT ? exists : NULL;
}

/* A miss may be meant to be caught. The caller and what start-up seeds are taken to be there. */
static const Condition *row_exists(Reading *reading, const Place *call)
{
    for (const Place *outer = call->parent; outer; outer = outer->parent)
        if (outer->at.node->kind == CS_TRY)
            return NULL;
    const Meaning search = frame_as_declared(call->at) ? (Meaning){0} : meaning_at(reading, call->at);
    const Entity *entity =
        search.kind == MEANS_FOUND ? traits_entity(reading->traits, search.lookup->entity) : NULL;
    if (!entity || text_is(entity->name, reading->traits->user_entity) ||
        (entity->seeded && !search.lookup->keys.count))
        return NULL;
    return condition_of_found(reading, search);
}

/* Signing in by name searches for the user. */
static const Condition *user_exists(Reading *reading, const Place *call)
{
    const Term name =
        meaning_at(reading, (Expression){argument_in(&call->at.node->list, 0, NULL), call->at.frame}).term;
    if (name.kind != TERM_INPUT)
        return NULL;
    Lookup *lookup =
        pool_copy(reading->pool, &(Lookup){.entity = reading->traits->user_entity}, sizeof(Lookup));
    vec_push(reading->pool, &lookup->keys, (LookupKey){"UserName", name.input});
    return condition_of_fact(reading, (Condition){.kind = WHEN_FOUND, .lookup = lookup});
}

static bool is_given(const Reading *reading, const char *entity, const char *field)
{
    VEC_EACH (write, reading->behaviour->writes)
        if (text_is(write->entity, entity) && text_is(write->field, field))
            return write->value.kind != TERM_UNKNOWN && write->value.kind != TERM_NOW;
    return schema_member(reading->route->request, field) || name_is_id(field) || text_has(field, "Tenant");
}

/* Whether the same request gives a new row the same values in some unique index. */
static bool collides(const Reading *reading, const Entity *entity)
{
    VEC_EACH (index, entity->unique) {
        bool same = true;
        VEC_EACH (field, *index)
            same = same && is_given(reading, entity->name, *field);
        if (same)
            return true;
    }
    return false;
}

/* The 409 that shared code gives for whatever fails to be saved. */
static void note_saving(Reading *reading, Expression call)
{
    Behaviour *behaviour = reading->behaviour;
    const Entity *entity =
        behaviour->creates.count ? traits_entity(reading->traits, behaviour->creates.items[0]) : NULL;
    const Location at = frame_location(call.frame, call.node->line);
    VEC_EACH (response, reading->route->responses) {
        if (response->status != 409 || !response->implied || response->at.line != at.line ||
            !text_is(response->at.path, at.path) || !entity || !collides(reading, entity))
            continue;
        const Lookup *insertion =
            pool_copy(reading->pool, &(Lookup){.entity = entity->name, .inserts = true}, sizeof(Lookup));
        vec_push(reading->pool, &behaviour->exits,
                 (Exit){response,
                        condition_of_fact(reading, (Condition){.kind = WHEN_FOUND, .lookup = insertion})});
    }
}

void demands_note(Reading *reading, const Place *call)
{
    static const struct {
        const char *methods;
        const Condition *(*needed)(Reading *reading, const Place *call);
    } demands[] = {{"Parse", text_parses},
                   {"AddToRoleAsync AddToRolesAsync", role_exists},
                   {"CreateAsync ChangePasswordAsync", password_is_strong},
                   {"PasswordSignInAsync", user_exists},
                   {"First FirstAsync Single SingleAsync", row_exists}};
    const char *name = name_of(call->at.node);
    if (call->at.node->callee->kind != CS_MEMBER || reading->behaviour->exits.count >= MOST_EXITS)
        return;
    if (text_starts(name, "SaveChanges"))
        note_saving(reading, call->at);
    for (size_t i = 0; i < COUNT_OF(demands) && call->at.frame->depth <= DEEPEST_SEARCH; i++) {
        const Condition *needed = text_among(name, demands[i].methods) && begin_side_question(reading)
                                      ? demands[i].needed(reading, call)
                                      : NULL;
        if (!needed)
            continue;
        const Exit exit = {NULL, condition_join(reading->pool, WHEN_ALL, condition_as(reading, needed, false),
                                                condition_guarding(reading, call))};
        vec_push(reading->pool, &reading->behaviour->exits, exit);
    }
}

void demands_note_value(Reading *reading, const Place *access)
{
    const Expression nullable = {access->at.node->target, access->at.frame};
    if (nullable.node->kind != CS_MEMBER || reading->behaviour->exits.count >= MOST_EXITS ||
        nullable.frame->depth > DEEPEST_SEARCH ||
        !is_entity(reading, typed_of((Expression){nullable.node->target, nullable.frame})) ||
        node_names(cs_body(nullable.frame->member), "HasValue") || !begin_side_question(reading))
        return;
    const Condition *missing = condition_is_null(reading, nullable);
    const Doc *initial = missing->left.value;
    if (missing->left.kind == TERM_FIELD && initial && initial->kind == DOC_NULL)
        vec_push(reading->pool, &reading->behaviour->exits,
                 (Exit){NULL, condition_join(reading->pool, WHEN_ALL, condition_guarding(reading, access),
                                             missing)});
}
