#include "core/dotnet/routes/choices.h"

#include "core/dotnet/routes/rules.h"

static Doc *new_list(Pool *pool)
{
    return doc_new(pool, DOC_LIST, (Location){0});
}

const Doc *enum_names(Pool *pool, const Typed *type)
{
    if (!typed_is_kind(type, CS_ENUM))
        return NULL;
    Doc *names = new_list(pool);
    VEC_EACH (member, type->source->parts.items[0]->members)
        doc_add_text(pool, names, NULL, (*member)->name);
    return names;
}

/* An item of a list, or the key of a dictionary's entry. */
static const CsNode *key_of(const CsNode *item)
{
    if (item->kind == CS_ASSIGN && item->left->kind == CS_INDEX)
        return argument_in(&item->left->list, 0, NULL);
    return item->kind == CS_LIST && item->list.count ? item->list.items[0] : item;
}

/* The constants of a collection that is written in place, or as a field's initializer. */
static const Doc *listed(Expression list)
{
    Pool *pool = list.frame->reader->pool;
    list = expression_behind(list);
    const Datum datum =
        list.node && list.node->kind != CS_LIST && list.node->kind != CS_NEW ? datum_of(list) : (Datum){0};
    if (datum.frame && !datum.parameter) {
        const CsMember *member = datum.frame->member;
        list = (Expression){member->initializer ? member->initializer : cs_body(member), datum.frame};
    }
    const CsNode *items = list.node && list.node->kind == CS_NEW ? list.node->initializer : list.node;
    if (!items || items->kind != CS_LIST || !items->list.count)
        return NULL;
    Doc *values = new_list(pool);
    VEC_EACH (item, items->list)
        doc_add(pool, values, NULL, constant_doc((Expression){key_of(*item), list.frame}));
    return values->entries.count == items->list.count ? values : NULL;
}

/* False unless the pattern is constants joined by `or`. */
static bool add_matched(Doc *values, Expression pattern)
{
    const CsNode *node = pattern.node;
    if (node->kind == CS_BINARY && node->op == CS_OP_OR)
        return add_matched(values, (Expression){node->left, pattern.frame}) &&
               add_matched(values, (Expression){node->right, pattern.frame});
    const Doc *value = constant_doc(pattern);
    doc_add(pattern.frame->reader->pool, values, NULL, value);
    return value || node->kind == CS_NULL;
}

/* Of a class with a static instance for each choice, what each is constructed with for that member. */
static const Doc *instance_values(Frame *frame, const char *member)
{
    Reader *reader = frame->reader;
    const Typed *type = typed_of_self(frame);
    Doc *values = new_list(reader->pool);
    if (!type || !type->source)
        return NULL;
    VEC_EACH (field, type->source->parts.items[0]->members) {
        const CsNode *creation = (*field)->modifiers & CS_STATIC ? (*field)->initializer : NULL;
        if (!creation || creation->kind != CS_NEW || !(*field)->type ||
            !text_is((*field)->type->name, type->name))
            continue;
        Frame *constructor =
            frame_of_constructor(frame_of_member(reader, type, type, *field), type, &creation->list);
        for (size_t i = 0; constructor && i < constructor->member->parameters.count; i++)
            if (text_is_nocase(constructor->member->parameters.items[i].name, member))
                doc_add(reader->pool, values, NULL,
                        constant_doc(frame_argument(constructor, &constructor->member->parameters.items[i])));
    }
    return values->entries.count ? values : NULL;
}

static const Doc *parsed_enum(Expression call)
{
    const CsNode *callee = call.node->callee, *first = argument_in(&call.node->list, 0, NULL);
    const CsTypeRef *type = callee->type_arguments              ? callee->type_arguments->items[0]
                            : first && first->kind == CS_TYPEOF ? first->type
                                                                : NULL;
    return enum_names(call.frame->reader->pool, typed_bind(call.frame, type));
}

/* The values for which that one test holds, or NULL. */
static const Doc *tested_values(Expression test)
{
    const CsNode *node = test.node;
    const CsNode *callee = node->kind == CS_CALL ? node->callee : node;
    if (callee->kind == CS_MEMBER && text_among(callee->text, "Contains ContainsKey"))
        return listed((Expression){callee->target, test.frame});
    if (node->kind == CS_CALL && callee->kind == CS_MEMBER && text_is(name_of(callee->target), "Enum"))
        return parsed_enum(test);
    if (node->kind == CS_BINARY && node->op == CS_OP_EQUAL && node->left->kind == CS_MEMBER &&
        node->right->kind == CS_NAME)
        return instance_values(test.frame, node->left->text);
    if (node->kind != CS_IS)
        return NULL;
    Doc *values = new_list(test.frame->reader->pool);
    return add_matched(values, (Expression){node->pattern, test.frame}) && values->entries.count ? values
                                                                                                 : NULL;
}

static bool find_values(void *context, const Place *place)
{
    const Doc **values = context;
    const CsNode *node = place->at.node;
    if (*values || (node->kind == CS_UNARY && node->op == CS_OP_NOT))
        return false;
    *values = tested_values(place->at);
    return true;
}

Choices choices_of(Expression predicate)
{
    if (!predicate.node)
        return (Choices){0};
    Frame *frame = frame_behind(predicate);
    if (!frame)
        return (Choices){tested_values(predicate), true};
    const CsNode *body = cs_body(frame->member);
    Choices choices = {0};
    walk_reached(frame, find_values, (void *)&choices.values);
    /* A comparer, or a change to the argument, lets other spellings through. */
    const CsNode *subject = !body                 ? NULL
                            : body->kind == CS_IS ? body->subject
                            : body->list.count == 1 && text_is(name_of(body), "Contains")
                                ? argument_in(&body->list, 0, NULL)
                                : NULL;
    choices.is_all = choices.values && subject && subject->kind == CS_NAME;
    return choices;
}
