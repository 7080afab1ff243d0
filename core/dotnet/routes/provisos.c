#include "core/dotnet/routes/provisos.h"

#include "core/dotnet/libraries/tables.h"
#include "core/dotnet/routes/choices.h"
#include "core/dotnet/routes/rules.h"

static const SchemaMember *member_at(const Schema *object, const CsNode *node)
{
    VEC_EACH (member, object->members)
        if (node && node->kind == CS_MEMBER && node->target->kind == CS_NAME &&
            text_is_nocase(member->code_name, node->text))
            return member;
    return NULL;
}

static Proviso negated(Proviso proviso)
{
    return (Proviso){proviso.member, proviso.value, !proviso.below, !proviso.equal, !proviso.above};
}

/* A constant as the member has it on the wire, where an enum's values come in the order of its names. */
static const Doc *on_the_wire(const Schema *schema, Expression constant)
{
    const Doc *values = schema && schema->type_name ? doc_get(schema->source, "enum") : NULL;
    if (!values || constant.node->kind != CS_MEMBER)
        return constant_doc(constant);
    const Doc *names = enum_names(constant.frame->reader->pool,
                                  typed_named_by((Expression){constant.node->target, constant.frame}));
    for (uint32_t i = 0; names && names->entries.count == values->entries.count && i < names->entries.count;
         i++)
        if (text_is(names->entries.items[i].value->text, constant.node->text))
            return values->entries.items[i].value;
    return NULL;
}

static Proviso compared(const SchemaMember *member, CsOp op, Expression limit)
{
    if (limit.node->kind == CS_UNARY && limit.node->op == CS_OP_NOT && op == CS_OP_EQUAL)
        return negated(compared(member, op, (Expression){limit.node->operand, limit.frame}));
    const Doc *value = member ? on_the_wire(member->schema, limit) : NULL;
    const bool orders = op > CS_OP_NOT_EQUAL;
    if (!member || (value ? orders && value->kind != DOC_NUMBER : limit.node->kind != CS_NULL))
        return (Proviso){0};
    return (Proviso){member->name, value,
                     .below = op == CS_OP_NOT_EQUAL || op == CS_OP_LESS || op == CS_OP_LESS_EQUAL,
                     .equal = op == CS_OP_EQUAL || op == CS_OP_LESS_EQUAL || op == CS_OP_GREATER_EQUAL,
                     .above = op == CS_OP_NOT_EQUAL || op >= CS_OP_GREATER};
}

static Proviso proviso_in(const Schema *object, const CsNode *node, Frame *frame)
{
    static const CsNode null = {.kind = CS_NULL}, truth = {.kind = CS_TRUE};
    if (node->kind == CS_UNARY && node->op == CS_OP_NOT)
        return negated(proviso_in(object, node->operand, frame));
    if (node->kind == CS_BINARY && node->op >= CS_OP_EQUAL && node->op <= CS_OP_GREATER_EQUAL)
        return compared(member_at(object, node->left), node->op, (Expression){node->right, frame});
    if (node->kind == CS_IS)
        return compared(member_at(object, node->subject), CS_OP_EQUAL, (Expression){node->pattern, frame});
    if (node->kind == CS_CALL && known_member("OfPart", name_of(node)).means == MEANS_IS_BLANK)
        return compared(member_at(object, argument_in(&node->list, 0, NULL)), CS_OP_EQUAL,
                        (Expression){&null, frame});
    if (node->kind == CS_MEMBER && text_is(node->text, "HasValue"))
        return compared(member_at(object, node->target), CS_OP_NOT_EQUAL, (Expression){&null, frame});
    return compared(member_at(object, node), CS_OP_EQUAL, (Expression){&truth, frame});
}

const Proviso *proviso_of_call(const Schema *object, Expression call)
{
    const CsNode *lambda = argument_in(&call.node->list, 0, "predicate");
    const CsNode *body = lambda && lambda->kind == CS_LAMBDA ? cs_body(lambda->function) : NULL;
    Proviso proviso = body && text_among(name_of(call.node), "When Unless")
                          ? proviso_in(object, body, call.frame)
                          : (Proviso){0};
    if (text_is(name_of(call.node), "Unless"))
        proviso = negated(proviso);
    return pool_copy(call.frame->reader->pool, &proviso, sizeof proviso);
}
