/* The members and methods of HttpResponseMessage and its kin. */
#include "core/dotnet/flow/library/responses.h"

#include "core/dotnet/flow/library/library.h"
#include "core/dotnet/status_names.h"

#include <stdlib.h>

static const Value *wrap(Machine *m, Part part)
{
    Value *value = value_new(m, V_PART);
    value->part = pool_copy(m->pool, &part, sizeof part);
    return value;
}

const Value *part_new(Machine *m, Probe *probe, Facet facet)
{
    return wrap(m, (Part){probe, facet, .path = facet});
}

static Part step(const Part *part, const char *name)
{
    Part next = *part;
    next.path = hash_more(part->path, name);
    next.instead = NULL;
    return next;
}

const Value *part_or_else(Machine *m, const Value *part, const Value *instead)
{
    if (part->kind != V_PART || (instead->kind != V_NUMBER && !value_known_text(instead)))
        return NULL;
    Part either = *part->part;
    either.instead = instead;
    return wrap(m, either);
}

bool part_is_whole(const Part *part)
{
    return part->facet <= FACET_HEADERS || part->facet == FACET_RESULT;
}

const Value *part_derived(Machine *m, const Part *part, const char *how)
{
    Part next = step(part, how);
    next.is_size = false;
    next.derived |= !known_says(known_member("Text", how), "url");
    if (part->facet == FACET_STATUS || part_is_whole(part))
        next.facet = FACET_OTHER;
    return wrap(m, next);
}

/* One that carries data is an envelope, which a success comes in too. */
static bool is_problem(Machine *m, const Typed *type)
{
    if (type->source && (type->arguments.count || data_member_find(m, type, "Data").member))
        return false;
    const Typed *root = type_root(type);
    return type_kind(root) == MEANS_PROBLEM ||
           (root->source && data_member_find(m, type, "Title").member &&
            data_member_find(m, type, "Status").member && data_member_find(m, type, "Detail").member);
}

/* Nothing for a class that may have other members, or that renames one. */
static void add_data_members(Machine *m, Strings *names, const Typed *type)
{
    const CsDecl *decl = type->source && !type_base(type) && type->source->parts.count == 1
                             ? type->source->parts.items[0]
                             : NULL;
    Strings own = {0};
    for (uint32_t i = 0; decl && decl->primary && i < decl->primary->parameters.count; i++) {
        if (decl->primary->parameters.items[i].attributes.count)
            return;
        vec_push(m->pool, &own, decl->primary->parameters.items[i].name);
    }
    for (uint32_t i = 0; decl && i < decl->members.count; i++) {
        if (decl->members.items[i]->attributes.count)
            return;
        vec_push(m->pool, &own, decl->members.items[i]->name);
    }
    VEC_EACH (name, own)
        vec_push(m->pool, names, *name);
}

const Value *part_parsed(Machine *m, const Part *part, const Call *call)
{
    const CsTypeRefs *types = call ? call->type_arguments : NULL;
    const Typed *type = types && types->count ? call_type_argument(m, call, types->count - 1) : NULL;
    if (type && part->probe->exchange) {
        part->probe->exchange->reads_problem |= is_problem(m, type);
        if (!part->parsed)
            add_data_members(m, &part->probe->exchange->read_members, type);
    }

    if (part->probe->exchange && !(call && known_says(known_member("Any", call->name), "html")))
        part->probe->exchange->reads_json = true;
    if (part->facet == FACET_BODY && part->parsed)
        return wrap(m, *part);
    return wrap(m, (Part){part->probe, FACET_BODY, .read_as = type, .path = FACET_OTHER + 1, .parsed = true});
}

const Value *response_body(Machine *m, const Value *response, const Call *parsed_by)
{
    const Values options = value_options(m, response);
    const Value *body = NULL;
    VEC_EACH (option, options)
        if ((*option)->kind == V_PART)
            body = value_join(m, body,
                              parsed_by ? part_parsed(m, (*option)->part, parsed_by)
                                        : part_new(m, (*option)->part->probe, FACET_BODY));
    return body ? body : UNKNOWN;
}

const Value *response_as(Machine *m, const Value *response, const char *owner)
{
    const Values options = value_options(m, response);
    const Value *typed = NULL;
    VEC_EACH (option, options)
        if ((*option)->kind == V_PART)
            typed =
                value_join(m, typed, wrap(m, (Part){(*option)->part->probe, FACET_RESPONSE, .owner = owner}));
    return typed ? typed : UNKNOWN;
}

void response_claim(Machine *m, const Value *response, ClaimKind kind, int code)
{
    const Values options = value_options(m, response);
    VEC_EACH (option, options)
        if ((*option)->kind == V_PART)
            ledger_claim(m, (Claim){(*option)->part->probe, kind,
                                    kind <= CLAIM_FAILURE ? FACET_STATUS : FACET_BODY, .code = code});
}

void response_validated(Machine *m, const Value *response)
{
    const Values options = value_options(m, response);
    VEC_EACH (option, options)
        if ((*option)->kind == V_PART && (*option)->part->facet == FACET_RESPONSE) {
            response_claim(m, *option, CLAIM_PROBLEM, 0);
            ledger_claim(m,
                         (Claim){(*option)->part->probe, CLAIM_HEADER, FACET_HEADER, .header = EVERY_HEADER});
        }
}

void response_doubt(Machine *m, const Value *value, const char *reason)
{
    const Values options = value_options(m, value);
    VEC_EACH (option, options)
        if ((*option)->kind == V_PART && !(*option)->part->probe->doubt.reason)
            (*option)->part->probe->doubt = (Doubt){machine_here(m), reason};
}

static const Value *header(Machine *m, const Part *part, const char *name)
{
    if (text_is_nocase(name, "Content-Type"))
        return part_new(m, part->probe, FACET_CONTENT_TYPE);
    if (text_is_nocase(name, "Content-Length"))
        return part_new(m, part->probe, FACET_LENGTH);
    const Part any = {part->probe, FACET_HEADER, name, .path = FACET_HEADER};
    return wrap(m, step(&any, text_lower(m->pool, name)));
}

/* Where libraries give one name different meanings, the response's own type decides. */
static Means response_means(const Part *part, const char *name)
{
    Means means = known_member(part->owner, name).means;
    means = means ? means : known_member("HttpResponseMessage", name).means;
    means = means ? means : known_in_kind(MEANS_RESPONSE, name).means;
    return means ? means : known_in_kind(MEANS_REFUSAL, name).means;
}

/* What a property, or a method with that `call`, reads; NULL if the tables do not say. */
static const Value *response_read(Machine *m, const Part *part, const char *name, const Call *call)
{
    static const Facet facets[MEANS_COUNT] = {
        [MEANS_STATUS] = FACET_STATUS,         [MEANS_CONTENT] = FACET_CONTENT,
        [MEANS_HEADERS] = FACET_HEADERS,       [MEANS_CONTENT_TYPE] = FACET_CONTENT_TYPE,
        [MEANS_CONTENT_LENGTH] = FACET_LENGTH, [MEANS_TEXT] = FACET_BODY};
    const Means means = response_means(part, name);
    switch (means) {
    case MEANS_RESPONSE:
        return part_new(m, part->probe, FACET_RESPONSE);
    case MEANS_SUCCESS:
        return condition_as_value(m, part_succeeds(m, part));
    case MEANS_ENSURES_SUCCESS:
        ledger_assert(m, part_succeeds(m, part), machine_here(m));
        return wrap(m, *part);
    case MEANS_VALUE:
        return part_parsed(m, part, call);
    case MEANS_HEADER:
        return part_indexed(m, &(Part){part->probe, FACET_HEADERS, .path = 0},
                            call ? argument_at(&call->arguments, 0) : UNKNOWN);
    case MEANS_UNRELATED:
        return UNKNOWN;
    default:
        return facets[means] ? part_new(m, part->probe, facets[means]) : NULL;
    }
}

static const Value *body_member(Machine *m, const Part *part, const char *name)
{
    const Known known = known_member("Body", name);
    if (known_says(known, "root"))
        return wrap(m, *part);
    if (known.means == MEANS_UNRELATED && !part->parsed)
        return UNKNOWN;
    Part next = step(part, name);
    if (!part->member &&
        (known.means == MEANS_CONTENT_LENGTH || (!part->parsed && known.means == MEANS_COUNTS)))
        next.facet = FACET_LENGTH;
    else
        next.member = part->parsed;
    const CsTypeRef *type = part->member || part->derived ? NULL : data_member_type(m, part->read_as, name);
    next.never_null = type && !type->nullable && typed_is_value(&(Typed){.name = type->name});
    next.is_size = !part->member && known.means == MEANS_COUNTS;
    next.is_status |= !part->member && text_is_nocase(name, "status");
    return wrap(m, next);
}

static const Value *response_member(Machine *m, const Part *part, const char *name)
{
    /* Kiota throws the error's body itself, as a class of the generated client. */
    const bool is_error_body = part->read_as && !known_member(part->owner, name).means;
    if (is_error_body)
        return body_member(m, part_parsed(m, part, NULL)->part, name);
    const Value *known = response_read(m, part, name, NULL);
    return known ? known : part_derived(m, part, name);
}

/* A handler that has read the body may put it back. */
static bool keeps_body(const Value *content)
{
    const Value *held = content->kind == V_OBJECT ? argument_at(&content->object->arguments, 0) : content;
    return sink_read(held)->kind == V_PART;
}

void part_written(Machine *m, const Part *part, const char *name, const Value *value)
{
    if (part->facet == FACET_RESULT && known_member("TestResult", name).means)
        part->probe->overwritten |= 1U << FACET_RESULT;
    if (part->facet != FACET_RESPONSE && part->facet != FACET_HEADERS && part->facet != FACET_CONTENT_TYPE)
        return;
    const Value *written = part_member(m, part, name);
    if (written->kind == V_PART &&
        (written->part->facet == FACET_STATUS || written->part->facet == FACET_CONTENT_TYPE))
        part->probe->overwritten |= 1U << written->part->facet;
    if (written->kind == V_PART && written->part->facet == FACET_CONTENT && !keeps_body(value))
        part->probe->overwritten |= 1U << FACET_BODY | 1U << FACET_LENGTH | 1U << FACET_CONTENT_TYPE;
}

const Value *part_member(Machine *m, const Part *part, const char *name)
{
    if (text_is(name, "Result") && !(part->facet == FACET_BODY && part->member))
        return wrap(m, *part);
    switch (part->facet) {
    case FACET_RESPONSE:
        return response_member(m, part, name);
    case FACET_CONTENT:
        return part_new(m, part->probe, text_is(name, "Headers") ? FACET_HEADERS : FACET_OTHER);
    case FACET_HEADERS:
        if (known_in_kind(MEANS_HEADERS, name).means == MEANS_HEADERS)
            return part_new(m, part->probe, FACET_HEADERS);
        if (known_in_kind(MEANS_HEADERS, name).means == MEANS_HEADER_NAME)
            return part_new(m, part->probe, FACET_HEADER_NAME);
        if (text_is(name, "Value") && part->probe->header)
            return header(m, part, part->probe->header);
        return header(m, part, library_constant(m, "HeaderNames", name)->text);
    case FACET_CONTENT_TYPE:
        return wrap(m, text_among(name, "MediaType Value")
                           ? step(part, name)
                           : step(&(Part){part->probe, FACET_OTHER, .path = 1}, name));
    case FACET_STATUS:
        return text_is(name, "Value") ? wrap(m, *part) : part_derived(m, part, name);
    case FACET_BODY:
        return body_member(m, part, name);
    case FACET_RESULT:
        if (known_member("TestResult", name).means == MEANS_CONFORMS)
            return condition_as_value(m, condition_of_claims(m, claim_about(part, CLAIM_CONFORMS),
                                                             claim_about(part, CLAIM_DEVIATES)));
        return part_derived(m, part, name);
    default:
        return part_derived(m, part, name);
    }
}

const Value *part_indexed(Machine *m, const Part *part, const Value *index)
{
    const char *name = value_known_text(index);
    if (part->facet == FACET_HEADERS && !name) {
        response_doubt(m, wrap(m, *part), "the name of the header that it reads is known only at run time");
        return UNKNOWN;
    }
    if (part->facet == FACET_HEADERS)
        return header(m, part, name);
    return part->facet == FACET_BODY ? body_member(m, part, name ? name : "[]") : wrap(m, *part);
}

const Value *part_item(Machine *m, const Part *part)
{
    return part->facet == FACET_BODY ? body_member(m, part, "[]") : wrap(m, *part);
}

/* Ardalis.HttpClientTestExtensions: EnsureNotFound(), Ensure(code), EnsureContainsAsync(text). */
static const Value *ensure(Machine *m, const Call *call, Known known)
{
    const Value *status = part_new(m, call->receiver->part->probe, FACET_STATUS);
    if (known_says(known, "body")) {
        response_claim(m, status, CLAIM_BODY, 0);
        return response_body(m, status, NULL);
    }
    const Value *expected = known_says(known, "status") ? argument_at(&call->arguments, 0)
                                                        : value_number(m, strtod(known.detail, NULL), NULL);
    ledger_assert(m, values_equal(m, status, expected), machine_here(m));
    return call->receiver;
}

static const Value *whole_call(Machine *m, const Call *call)
{
    const Part *part = call->receiver->part;
    const Value *known = response_read(m, part, call->name, call);
    if (known)
        return known;
    const Known ensuring = known_member("Ensuring", call->name);
    return ensuring.means && part->facet == FACET_RESPONSE ? ensure(m, call, ensuring) : NULL;
}

/* The header that a predicate such as `h => h.Key == "ETag"` picks, or NULL. */
static const char *picked_header(const Condition *condition)
{
    VEC_EACH (claim, condition->when_true)
        if (claim->kind == CLAIM_HEADER || claim->facet == FACET_CONTENT_TYPE)
            return claim->kind == CLAIM_HEADER ? claim->header : "Content-Type";
    return NULL;
}

static const Value *headers_call(Machine *m, const Call *call)
{
    const Part *part = call->receiver->part;
    const Value *first = argument_at(&call->arguments, 0);
    const Means means = known_in_kind(MEANS_HEADERS, call->name).means;
    if ((means == MEANS_HEADER || means == MEANS_TRIES_HEADER) && call->arguments.count &&
        first->kind != V_CLOSURE) {
        const Value *values = part_indexed(m, part, first);
        argument_set_out(m, call, values);
        if (means == MEANS_TRIES_HEADER)
            return condition_as_value(m, condition_not(m, value_is_null(m, values)));
        return values;
    }
    const Value *picked = lambdas_run(m, call, call->receiver);
    if (!picked || text_among(call->name, "ToDictionary ToLookup"))
        return call->receiver;
    const char *name = picked_header(value_as_condition(m, picked));
    return name && picked->kind == V_CONDITION && !text_is(call->name, "Any") ? header(m, part, name)
                                                                              : picked;
}

static const Value *body_call(Machine *m, const Call *call)
{
    const Part *part = call->receiver->part;
    const Means means = known_member("Body", call->name).means;
    if (means == MEANS_MEMBER && call->arguments.count > 0) {
        const Value *member = part_indexed(m, part, argument_at(&call->arguments, 0));
        argument_set_out(m, call, member);
        return member;
    }
    if (means == MEANS_VALUE)
        return part_parsed(m, part, call);
    const Value *item = part_item(m, part);
    lambdas_run(m, call, item);
    if (means == MEANS_SAME)
        return call->receiver;
    return part->parsed ? body_member(m, part, call->name) : part_derived(m, part, call->name);
}

const Value *part_call(Machine *m, const Call *call)
{
    const Part *part = call->receiver->part;
    const Value *first = argument_at(&call->arguments, 0);
    const Means means = known_member("Part", call->name).means;
    if (means == MEANS_UNRELATED)
        return UNKNOWN;
    if (means == MEANS_EQUALS)
        return condition_as_value(m, values_equal(m, call->receiver, first));
    const bool has_value = part->facet == FACET_HEADERS && argument_at(&call->arguments, 1)->kind == V_TEXT;
    if (means == MEANS_FINDS && has_value) /* Flurl's */
        return condition_as_value(
            m, values_equal(m, part_indexed(m, part, first), argument_at(&call->arguments, 1)));
    if (means == MEANS_FINDS)
        return condition_as_value(m, part_contains(m, part, first));
    if (part->facet == FACET_HEADERS)
        return headers_call(m, call);
    if (part_is_whole(part))
        return whole_call(m, call);
    if (part->facet == FACET_BODY)
        return body_call(m, call);
    if (means == MEANS_AS_TEXT || (part->facet == FACET_STATUS && means == MEANS_AS_NUMBER))
        return call->receiver;
    const Value *picked = lambdas_run(m, call, call->receiver);
    return picked && picked->kind == V_CONDITION && means == MEANS_FOR_ANY
               ? picked
               : part_derived(m, part, call->name);
}
