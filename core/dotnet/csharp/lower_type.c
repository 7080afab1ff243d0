#include "core/dotnet/csharp/lower.h"

CsNode *lower_node(const Lowering *lowering, CsKind kind, const Phrase *phrase)
{
    const Token *tokens = lowering->tokens->items;
    CsNode *node = POOL_NEW(lowering->pool, CsNode);
    node->kind = kind;
    node->line = tokens[phrase->first].line;
    node->start = tokens[phrase->first].start;
    node->end = tokens[phrase->last].end;
    return node;
}

void lower_append(const Lowering *lowering, CsNode *node, const CsNode *item)
{
    if (item)
        vec_push(lowering->pool, &node->list, item);
}

const char *lower_name(const Lowering *lowering, const Phrase *phrase)
{
    return phrase ? token_text(lowering->pool, lowering->tokens, phrase->first) : NULL;
}

const char *lower_dotted(const Lowering *lowering, TokenRange range)
{
    Str dotted = {0};
    int angles = 0;
    for (uint32_t at = range.start; at < range.end; at++) {
        const Token *token = &lowering->tokens->items[at];
        angles += (token->sign == '<') - (token->sign == '>');
        if (angles || token->kind != TOKEN_WORD || (token[1].sign == ':' && token[2].sign == ':'))
            continue;
        const uint32_t start = token->start + (lowering->tokens->text[token->start] == '@');
        if (dotted.length)
            str_add_char(&dotted, '.');
        str_add_bytes(&dotted, lowering->tokens->text + start, token->end - start);
    }
    return str_finish(&dotted, lowering->pool);
}

static CsTypeRef *named(const Lowering *lowering, const char *name)
{
    CsTypeRef *type = POOL_NEW(lowering->pool, CsTypeRef);
    type->name = name;
    return type;
}

/* For places where `var` or a gap must still count as a type. */
static CsTypeRef *some_type(const Lowering *lowering, const Phrase *phrase)
{
    CsTypeRef *type = lower_type(lowering, phrase);
    return type ? type : named(lowering, "");
}

CsTypeRefs lower_type_arguments(const Lowering *lowering, const Phrase *name)
{
    CsTypeRefs arguments = {0};
    const Phrase *list = name->rule == RULE_generic_name ? last_child(name) : NULL;
    if (!list)
        return arguments;
    EACH_CHILD (argument, list)
        vec_push(lowering->pool, &arguments, some_type(lowering, argument));
    for (uint32_t at = list->first; !list->child && at < list->last; at++) /* `Dictionary<,>` */
        vec_push(lowering->pool, &arguments, some_type(lowering, NULL));
    return arguments;
}

static CsTypeRef *lower_tuple_type(const Lowering *lowering, const Phrase *phrase)
{
    CsTypeRef *tuple = named(lowering, "()");
    EACH_CHILD (element, phrase) {
        CsTypeRef *type = some_type(lowering, child_in(element, FIELD_type));
        type->label = lower_name(lowering, child_in(element, FIELD_name));
        vec_push(lowering->pool, &tuple->arguments, type);
    }
    return tuple;
}

CsTypeRef *lower_type(const Lowering *lowering, const Phrase *phrase)
{
    if (!phrase || phrase->rule == RULE_implicit_type ||
        (phrase->first == phrase->last && token_is(lowering->tokens, phrase->first, "var")))
        return NULL;
    CsTypeRef *type = NULL;
    switch (phrase->rule) {
    case RULE_qualified_name:
    case RULE_member_access_expression:
        type = some_type(lowering, child_in(phrase, FIELD_name));
        type->qualifier = lower_dotted(lowering, (TokenRange){phrase->first, phrase->child->last + 1});
        return type;
    case RULE_alias_qualified_name:
        return lower_type(lowering, child_in(phrase, FIELD_name));
    case RULE_nullable_type:
        type = some_type(lowering, phrase->child);
        type->nullable = true;
        return type;
    case RULE_array_type:
        type = named(lowering, "[]");
        vec_push(lowering->pool, &type->arguments, some_type(lowering, phrase->child));
        return type;
    case RULE_tuple_type:
        return lower_tuple_type(lowering, phrase);
    case RULE_ref_type:
    case RULE_scoped_type:
    case RULE_pointer_type:
    case RULE_primary_constructor_base_type:
        return lower_type(lowering, phrase->child);
    default:
        type = named(lowering, lower_name(lowering, phrase));
        type->arguments = lower_type_arguments(lowering, phrase);
        return type;
    }
}
