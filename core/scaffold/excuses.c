#include "core/scaffold/excuses.h"

#include "core/base/text.h"
#include "core/scaffold/inputs.h"
#include "core/scaffold/values.h"

#include <stdlib.h>

static const Schema *source_of(const Request *request)
{
    static const Schema none = {0};
    const bool is_object = request->body && request->body->kind == DOC_MAP;
    return is_object && request->route && request->route->request ? request->route->request : &none;
}

/* What cannot be compared, such as a value that only the running test knows, may meet it. */
static bool is_met(const Proviso *proviso, const Doc *value)
{
    if (!value || !proviso->value)
        return proviso->value || (value ? proviso->above : proviso->equal);
    if (!value->text || value->kind != proviso->value->kind || text_has(value->text, HOLE))
        return true;
    const double more = value->kind == DOC_NUMBER
                            ? strtod(value->text, NULL) - strtod(proviso->value->text, NULL)
                            : !text_is(value->text, proviso->value->text);
    return more < 0 ? proviso->below : more > 0 ? proviso->above : proviso->equal;
}

/* A valid value of the deciding member that does not meet the condition; or NULL. */
static const Doc *way_out(const Request *request, Pool *pool, const Proviso *proviso)
{
    const Input input = {.name = proviso->member, .in_body = true};
    const Schema *schema = request_schema(pool, request, input);
    const Doc *source = schema ? schema->source : NULL, *listed = doc_get(source, "enum");
    VEC(const Doc *) candidates = {0};
    VEC_EACH (entry, doc_as(listed, DOC_LIST)->entries)
        if (entry != doc_as(listed, DOC_LIST)->entries.items || !doc_get(source, RULE_NOT_EMPTY))
            vec_push(pool, &candidates, entry->value);
    for (int step = -1; !listed && proviso->value->kind == DOC_NUMBER && step <= 1; step++)
        if (strtod(proviso->value->text, NULL) + step > 0)
            vec_push(pool, &candidates, value_of_number(pool, strtod(proviso->value->text, NULL) + step));
    if (proviso->value->kind == DOC_BOOL && schema && !schema->rules.count)
        vec_push(pool, &candidates, doc_scalar(pool, DOC_BOOL, proviso->equal ? "false" : "true"));
    VEC_EACH (candidate, candidates)
        if (!is_met(proviso, *candidate) && request_accepts(pool, request, input, *candidate))
            return *candidate;
    return NULL;
}

void excuses_take(Request *request, Pool *pool)
{
    VEC_EACH (member, source_of(request)->members) {
        const Proviso *proviso = member->proviso;
        const Input own = {.name = member->name, .in_body = true};
        if (!proviso || !proviso->member || request->body->entries.count < 2 ||
            request_requires(pool, request, own))
            continue;
        const bool on_itself = text_is(proviso->member, member->name);
        if (is_met(proviso, on_itself ? NULL : doc_get(request->body, proviso->member))) {
            const Doc *value = proviso->value && !on_itself ? way_out(request, pool, proviso) : NULL;
            if (!value)
                continue;
            request_put(request, pool, (Input){.name = proviso->member, .in_body = true}, value);
        }
        request_put(request, pool, own, NULL);
    }
}

bool rule_applies(Pool *pool, const OwnRule *rule, const Request *request)
{
    const Proviso *proviso = rule->proviso;
    const bool excused = proviso && proviso->member && request->body &&
                         !is_met(proviso, doc_get(request->body, proviso->member));
    return !excused && (!rule->input.name || request_get(pool, request, rule->input));
}

void excuses_review(Request *request, Pool *pool, const char *changed)
{
    VEC_EACH (member, source_of(request)->members)
        if (member->proviso && text_is(member->proviso->member, changed) && !text_is(member->name, changed) &&
            !doc_get(request->body, member->name) && is_met(member->proviso, doc_get(request->body, changed)))
            request->body = doc_with(pool, request->body, member->name,
                                     value_sample(&(Sampler){.pool = pool}, member->schema, member->name));
}
