/* What a test's downstreams answer. */
#include "core/base/text.h"
#include "core/scaffold/values.h"
#include "core/scaffold/words.h"
#include "core/scaffold/world.h"

#include <stdlib.h>

enum { DEEPEST_REPLY = 4 };

/* The schema of the first member of that name, at any depth; or NULL. */
static const Schema *member_within(const Schema *schema, const char *name, unsigned depth)
{
    schema = schema && schema->items ? schema->items : schema;
    if (!schema || depth > DEEPEST_REPLY || schema_member(schema, name))
        return schema_member(schema, name) ? schema_member(schema, name)->schema : NULL;
    VEC_EACH (member, schema->members) {
        const Schema *found = member_within(member->schema, name, depth + 1);
        if (found)
            return found;
    }
    return NULL;
}

static const Doc *list_of(Pool *pool, const Doc *item)
{
    Doc *list = doc_new(pool, DOC_LIST, (Location){0});
    vec_push(pool, &list->entries, (DocEntry){.value = item});
    return list;
}

/* A text that the service passes on must have the form that its own contract gives a member of that name. */
static const Doc *fit_to_pass_on(Pool *pool, const Doc *reply, const Schema *promised)
{
    if (reply->kind == DOC_LIST && reply->entries.count)
        return list_of(pool, fit_to_pass_on(pool, reply->entries.items->value, promised));
    const Doc *fitted = reply;
    VEC_EACH (entry, doc_as(reply, DOC_MAP)->entries) {
        const Schema *twin = entry->value->kind == DOC_STRING ? member_within(promised, entry->key, 0) : NULL;
        const bool has_form = twin && twin->type == SCHEMA_STRING && text_is(entry->value->text, "sample");
        fitted =
            doc_with(pool, fitted, entry->key,
                     has_form ? value_sample(&(Sampler){.pool = pool, .every_member = true}, twin, entry->key)
                              : fit_to_pass_on(pool, entry->value, promised));
    }
    return fitted;
}

void replies_begin(Attempt *attempt)
{
    const Behaviour *behaviour = attempt->action->behaviour;
    VEC_EACH (downstream, behaviour->downstreams) {
        Sampler sampler = {.pool = attempt->pool, .every_member = true};
        Stub stub = {behaviour->downstreams.count > 1 ? downstream->path : NULL, 200, NULL};
        if (downstream->reply || downstream->is_file)
            stub.body = fit_to_pass_on(attempt->pool, value_sample(&sampler, downstream->reply, "reply"),
                                       attempt->action->expect.schema);
        vec_push(attempt->pool, &attempt->circumstances.stubs, stub);
    }
}

/* ---- Statuses ---- */

/* Calls can be told apart only by their paths, and the last answer to a path counts. */
void reply_with(Attempt *attempt, uint32_t call, int status)
{
    Circumstances *circumstances = &attempt->circumstances;
    const char *path =
        call > 1 && call <= circumstances->stubs.count ? circumstances->stubs.items[call - 1].path : NULL;
    circumstances->stubs.count = path ? call - 1 : 0;
    vec_push(attempt->pool, &circumstances->stubs, (Stub){path, status, NULL});
    attempt->means = status == REPLY_NONE ? "a downstream that cannot be reached"
                     : status == REPLY_LATE
                         ? "a downstream that times out"
                         : pool_format(attempt->pool, "a downstream that answers %d", status);
}

static void answer_with_status(Attempt *attempt, const Wish *wish)
{
    const Condition *fact = wish->fact;
    static const int statuses[] = {200, 500, 404};
    const Doc *wanted = term_value(attempt->pool, fact->right);
    int status =
        fact->relation == IS_EQUAL && wanted && wanted->text ? (int)strtol(wanted->text, NULL, 10) : 0;
    for (size_t i = 0; !status && i < COUNT_OF(statuses); i++)
        if (values_relate(value_of_number(attempt->pool, statuses[i]), fact->relation, wanted) == TRUTH_TRUE)
            status = statuses[i];
    if (!wish->decides || status == 200)
        return;
    if (!status)
        attempt_fail(attempt, "make the downstream answer as the handler expects here");
    reply_with(attempt, fact->left.call, status);
}

/* ---- Bodies ---- */

typedef struct {
    Pool *pool;
    const Condition *fact;
    Term other;
    bool done;
} Change;

/* A made-up list has one item, and a dictionary one entry. Either is equal to what it has. */
static const Doc *collection_changed(const Change *change, const Doc *present)
{
    Pool *pool = change->pool;
    const Condition *fact = change->fact;
    const Doc *wanted = term_value(pool, change->other), *none = doc_new(pool, present->kind, (Location){0});
    if (fact->left.measured)
        return value_relates(pool, value_of_number(pool, 1), fact->relation, change->other) == TRUTH_TRUE
                   ? present
               : value_relates(pool, value_of_number(pool, 0), fact->relation, change->other) == TRUTH_TRUE
                   ? none
                   : NULL;
    if (fact->relation != IS_EQUAL)
        return none;
    if (!wanted || !wanted->text || *wanted->text == *HOLE || !present->entries.count)
        return NULL;
    return present->kind == DOC_LIST ? list_of(pool, wanted)
                                     : doc_with(pool, NULL, wanted->text, present->entries.items->value);
}

/* NULL if no value will do. */
static const Doc *member_changed(const Change *change, const Doc *present, const Schema *schema)
{
    const Condition *fact = change->fact;
    const bool asks_null = change->other.value && change->other.value->kind == DOC_NULL;
    if (present && schema && !asks_null && (schema->items || (schema->additional && !schema->members.count)))
        return collection_changed(change, present);
    if (fact->left.measured)
        return NULL;
    return value_relates(change->pool, present, fact->relation, change->other) == TRUTH_TRUE
               ? present
               : value_in_relation(change->pool, schema, fact->relation, change->other);
}

static const Doc *changed(Change *change, const Doc *reply, const Schema *schema)
{
    if (!reply || !schema)
        return reply;
    if (reply->kind == DOC_LIST && reply->entries.count)
        return list_of(change->pool, changed(change, reply->entries.items->value, schema->items));
    const SchemaMember *own = reply->kind == DOC_MAP ? schema_member(schema, change->fact->left.name) : NULL;
    const Doc *value = own ? member_changed(change, doc_get(reply, own->name), own->schema) : NULL;
    change->done = change->done || value;
    if (own)
        return value ? doc_with(change->pool, reply, own->name, value) : reply;
    VEC_EACH (member, schema->members)
        if (doc_get(reply, member->name))
            reply = doc_with(change->pool, reply, member->name,
                             changed(change, doc_get(reply, member->name), member->schema));
    return reply;
}

void compare_reply(Attempt *attempt, const Wish *wish)
{
    const Condition *fact = wish->fact;
    if (fact->left.kind == TERM_REPLY_STATUS) {
        answer_with_status(attempt, wish);
        return;
    }
    const Behaviour *behaviour = attempt->action->behaviour;
    Change change = {attempt->pool, fact, other_side(attempt, fact->right), false};
    for (uint32_t i = 0; i < attempt->circumstances.stubs.count && i < behaviour->downstreams.count; i++) {
        Stub *stub = &attempt->circumstances.stubs.items[i];
        stub->body = changed(&change, stub->body, behaviour->downstreams.items[i].reply);
    }
    if (wish->decides && !change.done)
        attempt_fail(attempt, "make the downstream answer with the %s that the handler refuses",
                     fact->left.name);
    if (wish->decides)
        attempt->means = pool_format(attempt->pool, "the downstream's %s", fact->left.name);
}
