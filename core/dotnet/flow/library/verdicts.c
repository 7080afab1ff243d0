/* What a test of one part of a response establishes. */
#include "core/dotnet/flow/library/responses.h"
#include "core/dotnet/status_names.h"

#include <stdlib.h>

static const Condition *claims(Machine *m, const Part *part, ClaimKind when_true, ClaimKind when_false)
{
    return condition_of_claims(m, claim_about(part, when_true), claim_about(part, when_false));
}

static const Condition *status_claims(Machine *m, const Part *part, ClaimKind kind, int code,
                                      ClaimKind when_false)
{
    Claim yes = claim_about(part, kind), no = claim_about(part, when_false);
    yes.facet = no.facet = FACET_STATUS;
    yes.code = code;
    no.excluded = kind == CLAIM_STATUS ? code : 0;
    return condition_of_claims(m, yes, no);
}

const Condition *part_succeeds(Machine *m, const Part *part)
{
    return status_claims(m, part, CLAIM_SUCCESS, 0, CLAIM_FAILURE);
}

const Condition *part_examined(Machine *m, const Part *part)
{
    switch (part->facet) {
    case FACET_BODY:
        return part->member ? claims(m, part, CLAIM_PROBLEM, CLAIM_PROBLEM)
                            : claims(m, part, CLAIM_BODY, CLAIM_BODY);
    case FACET_LENGTH:
        return claims(m, part, CLAIM_BODY, CLAIM_BODY);
    case FACET_HEADER:
        return claims(m, part, CLAIM_HEADER, CLAIM_HEADER);
    default:
        return claims(m, part, CLAIM_OTHER, CLAIM_OTHER);
    }
}

static int code_of(const Value *value)
{
    if (value->kind == V_NUMBER)
        return value->number >= 100 && value->number < 600 ? (int)value->number : 0;
    const char *text = value_known_text(value);
    if (!text)
        return 0;
    const long number = strtol(text + strcspn(text, "0123456789"), NULL, 10);
    return number >= 100 && number < 600 ? (int)number : status_of_name(text);
}

static const Condition *header_named(Machine *m, const Part *part, const Value *name)
{
    if (object_in_role(name, ROLE_LIST)) {
        const Condition *all = condition_known(MAYBE);
        VEC_EACH (each, name->object->items)
            all = condition_and(m, all, header_named(m, part, (*each)->kind == V_TEXT ? *each : UNKNOWN));
        return all;
    }
    const Value *header = part_indexed(m, &(Part){part->probe, FACET_HEADERS, .path = 0}, name);
    if (header->kind != V_PART)
        return part_examined(m, part);
    part->probe->header = name->text;
    return condition_not(m, part_is_null(m, header->part));
}

static const Condition *own_equality(Machine *m, const Part *part, const Value *other)
{
    switch (part->facet) {
    case FACET_STATUS:
        /* Another response's code, or the one in the body, pins nothing. */
        if (other->kind == V_PART)
            return part_examined(m, part);
        return status_claims(m, part, CLAIM_STATUS, code_of(other), CLAIM_OTHER);
    case FACET_CONTENT_TYPE:
        return claims(m, part, CLAIM_CONTENT_TYPE, CLAIM_OTHER);
    case FACET_HEADER:
        return claims(m, part, CLAIM_HEADER, CLAIM_OTHER);
    case FACET_HEADER_NAME:
        return header_named(m, part, other);
    case FACET_LENGTH:
        return other->kind == V_NUMBER && other->number == 0 ? claims(m, part, CLAIM_EMPTY, CLAIM_BODY)
                                                             : part_examined(m, part);
    case FACET_BODY:
        if (!part->parsed && other->kind == V_TEXT && !*other->text)
            return part_is_empty(m, part);
        if (part->is_status && code_of(other) >= 400)
            return condition_either(m, part_examined(m, part),
                                    status_claims(m, part, CLAIM_STATUS_NAMED, code_of(other), CLAIM_OTHER));
        return claims(m, part, CLAIM_PROBLEM, part->member ? CLAIM_PROBLEM : CLAIM_BODY);
    default:
        return part_examined(m, part);
    }
}

const Condition *part_equals(Machine *m, const Part *part, const Value *other)
{
    if (part->instead && values_equal(m, part->instead, other)->truth == YES)
        return claims(m, part, CLAIM_OTHER, CLAIM_OTHER); /* the test supplies what it expects */
    if (other->kind != V_PART)
        return own_equality(m, part, other);
    if (other->part->probe == part->probe && other->part->path == part->path)
        return condition_known(MAYBE); /* compared with itself */
    const Value self = {V_PART, .part = part};
    return condition_either(m, own_equality(m, part, other), own_equality(m, other->part, &self));
}

const Condition *part_compared(Machine *m, const Part *part, CsOp op, const Value *other)
{
    const bool is_lower_bound = op == CS_OP_GREATER || op == CS_OP_GREATER_EQUAL;
    if (part->is_size && other->kind == V_NUMBER &&
        (op == CS_OP_GREATER_EQUAL || op == CS_OP_LESS ? other->number <= 0 : other->number < 0))
        return claims(m, part, CLAIM_OTHER, CLAIM_OTHER); /* no size is below zero */
    if (part->facet == FACET_LENGTH && other->kind == V_NUMBER) {
        const bool is_any = other->number + (op == CS_OP_GREATER || op == CS_OP_LESS_EQUAL) <= 1;
        const Condition *longer =
            claims(m, part, is_any ? CLAIM_FILLED : CLAIM_BODY, is_any ? CLAIM_EMPTY : CLAIM_OTHER);
        return is_lower_bound ? longer : condition_not(m, longer);
    }
    if (part->facet != FACET_STATUS) {
        const Condition *examined = part_examined(m, part);
        return other->kind == V_PART ? condition_either(m, examined, part_examined(m, other->part))
                                     : examined;
    }
    /* The first code above the bound. */
    const int bound = code_of(other) + (op == CS_OP_GREATER || op == CS_OP_LESS_EQUAL);
    const Condition *above = part_examined(m, part);
    if (bound >= 300)
        above = status_claims(m, part, CLAIM_FAILURE, 0, bound <= 400 ? CLAIM_SUCCESS : CLAIM_OTHER);
    else if (bound == 200)
        above = status_claims(m, part, CLAIM_NOT_NULL, 0, CLAIM_OTHER); /* half of a test for mere success */
    return is_lower_bound ? above : condition_not(m, above);
}

static bool names_problem_member(const Value *wanted)
{
    static const char *const members[] = {"\"title\"", "\"status\"", "\"type\"", "\"detail\"", "\"errors\""};
    for (size_t i = 0; i < COUNT_OF(members) && wanted->kind == V_TEXT; i++)
        if (text_has(wanted->text, members[i]))
            return true;
    return false;
}

/* Every text holds the empty one, and matches a pattern of nothing but wildcards. */
static bool is_anything(const Value *wanted)
{
    return wanted->kind == V_TEXT && (!*wanted->text || text_among(wanted->text, "* .* ^.*$"));
}

/* A piece that most media types have, or one of their parameter. */
static bool tells_no_type(const Value *wanted)
{
    return is_anything(wanted) || (wanted->kind == V_TEXT && (text_has("application/*", wanted->text) ||
                                                              text_starts_nocase(wanted->text, "charset") ||
                                                              text_is_nocase(wanted->text, "utf-8")));
}

const Condition *part_contains(Machine *m, const Part *part, const Value *wanted)
{
    switch (part->facet) {
    case FACET_HEADERS:
    case FACET_HEADER_NAME:
        return header_named(m, part, wanted);
    case FACET_CONTENT_TYPE:
        if (tells_no_type(wanted))
            return part_examined(m, part);
        return claims(m, part, CLAIM_CONTENT_TYPE, CLAIM_OTHER);
    case FACET_HEADER:
        return claims(m, part, CLAIM_HEADER, CLAIM_OTHER);
    case FACET_STATUS:
        return code_of(wanted) ? own_equality(m, part, wanted) : part_examined(m, part);
    case FACET_BODY:
        if (!part->parsed && is_anything(wanted))
            return claims(m, part, CLAIM_OTHER, CLAIM_OTHER);
        if (part->parsed || names_problem_member(wanted))
            return claims(m, part, CLAIM_PROBLEM, CLAIM_BODY);
        return part_examined(m, part);
    default:
        return part_examined(m, part);
    }
}

const Condition *quotes_compared(Machine *m, const Value *text, const Value *wanted)
{
    const Condition *all = condition_known(MAYBE);
    if (!text->quoted || (value_known_text(wanted) && text_has(text->text, wanted->text)))
        return all;
    const Values parts = value_options(m, text->quoted);
    VEC_EACH (part, parts)
        if ((*part)->kind == V_PART)
            all = condition_and(m, all, part_contains(m, (*part)->part, wanted));
    return all;
}

const Condition *part_is_null(Machine *m, const Part *part)
{
    if (part->facet == FACET_RESPONSE || part->facet == FACET_CONTENT || part->facet == FACET_HEADERS ||
        part->facet == FACET_STATUS || part->instead)
        return condition_known(NO);
    const bool means_no_body = part->facet == FACET_CONTENT_TYPE;
    const bool tells = part->facet == FACET_BODY && part->member && !part->never_null;
    const Condition *null = claims(m, part, means_no_body ? CLAIM_EMPTY : CLAIM_OTHER, CLAIM_NOT_NULL);
    if (tells)
        return condition_either(m, null, part_examined(m, part));
    if (part->facet == FACET_HEADER)
        return condition_either(m, null, claims(m, part, CLAIM_OTHER, CLAIM_HEADER));
    return null;
}

const Condition *part_is_empty(Machine *m, const Part *part)
{
    const Condition *present = condition_of_claims(m, (Claim){0}, claim_about(part, CLAIM_NOT_NULL));
    if (part->facet == FACET_BODY && !part->parsed)
        return condition_either(m, claims(m, part, CLAIM_EMPTY, CLAIM_FILLED), present);
    if (part->facet == FACET_BODY)
        return condition_either(m, part_examined(m, part), present);
    return condition_unsure(m, part_is_null(m, part));
}
