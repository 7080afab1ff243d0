/* Message handlers: where a chain of them ends, and those of a test's own that assert something. */
#include "core/dotnet/flow/library/library.h"

enum { MOST_HANDLERS = 8 };

bool is_message_handler(const Typed *type)
{
    const Typed *root = type_root(type);
    return root && !root->source &&
           (type_kind(root) == MEANS_RELAY || type_kind(root) == MEANS_STUB ||
            sounds_like_handler(root->name));
}

static const Value *inner_handler(const Object *handler)
{
    const Value *inner = object_field(handler, "InnerHandler");
    /* A loop that links handlers leaves each with any of them, itself too. The last one leads on. */
    for (uint32_t i = 0; inner && inner->kind == V_CHOICE && i < inner->options.count; i++)
        if (inner->options.items[i]->kind == V_OBJECT && inner->options.items[i]->object == handler)
            return vec_last(&inner->options);
    return inner ? inner : argument_of_kind(&handler->arguments, V_OBJECT);
}

static bool is_base_member(const CsNode *node, const char *name)
{
    return node->kind == CS_MEMBER && node->target && node->target->kind == CS_BASE &&
           text_is(node->text, name);
}

static bool is_member(const CsNode *node, const char *name)
{
    return node->kind == CS_MEMBER && text_is(node->text, name);
}

/* A guard that lets only some addresses through. */
static bool is_refusal(const CsNode *node, const char *member)
{
    return (node->kind == CS_BLOCK || node->kind == CS_CONDITIONAL) && node_find(node, is_member, member) &&
           node_of_kind(node, CS_THROW);
}

static bool makes_real_handler(const CsNode *node, const char *unused)
{
    (void)unused;
    return node->kind == CS_NEW && node->type && known_type(node->type->name).means == MEANS_RELAY;
}

/* Whether a handler that never calls its base class has a way to the network of its own. */
static bool may_forward(const Machine *m, const CsMember *send)
{
    bool has_way = false;
    VEC_EACH (member, send->owner->members)
        has_way |= node_find((*member)->initializer, makes_real_handler, NULL) ||
                   node_find(body_to_search(m, *member), makes_real_handler, NULL);
    return has_way && node_find(body_to_search(m, send), is_member, "SendAsync") &&
           !node_find(body_to_search(m, send), is_base_member, "SendAsync");
}

/* Whether a handler of this type hands requests on to its base class. */
static Truth passes_on(Machine *m, const Typed *type)
{
    for (; type && type->source; type = type_base(type))
        VEC_EACH (method, *cs_members(m->world->program, type->source, "SendAsync"))
            if ((method->member->modifiers & CS_OVERRIDE) &&
                (!node_find(body_to_search(m, method->member), is_base_member, "SendAsync") ||
                 (m->trace && node_find(body_to_search(m, method->member), is_refusal, "RequestUri"))))
                return may_forward(m, method->member) ? MAYBE : NO;
    if (type_kind(type) == MEANS_RELAY)
        return YES;
    return !type || type_kind(type) == MEANS_STUB ? NO : MAYBE;
}

const Value *last_handler(Machine *m, const Value *handler)
{
    for (int i = 0; i < MOST_HANDLERS && handler->kind == V_OBJECT &&
                    passes_on(m, handler->object->type) != NO && inner_handler(handler->object);
         i++)
        handler = inner_handler(handler->object);
    return handler;
}

Truth handler_is_stub(Machine *m, const Value *handler)
{
    handler = last_handler(m, handler);
    if (object_in_role(handler, ROLE_MOCK))
        return YES;
    if (handler->kind != V_TYPE && handler->kind != V_OBJECT)
        return MAYBE;
    const Truth passes = passes_on(m, handler->kind == V_TYPE ? handler->type : handler->object->type);
    return condition_not(m, condition_known(passes))->truth;
}

static bool is_assertion(const CsNode *node, const char *unused)
{
    (void)unused;
    return (node->kind == CS_NAME && known_type(node->text).means == MEANS_ASSERTIONS) ||
           (node->kind == CS_MEMBER && is_should(node->text));
}

void client_add_handlers(Machine *m, const Object *client, const Value *handler)
{
    for (int i = 0; i < MOST_HANDLERS && handler && handler->kind == V_OBJECT;
         i++, handler = inner_handler(handler->object))
        VEC_EACH (method, type_members(m, handler->object->type, "SendAsync")->methods)
            if (node_find(body_to_search(m, method->member), is_assertion, NULL)) {
                vec_push(m->pool, &((Client *)client->state)->handlers, handler);
                break;
            }
}

void client_run_handlers(Machine *m, const Client *client, const Value *response)
{
    if (m->trace->in_handler)
        return;
    m->trace->in_handler = response;
    VEC_EACH (handler, client->handlers)
        call_own_method(m, *handler, "SendAsync", (Values){(const Value *[]){UNKNOWN, UNKNOWN}, 2, 2});
    m->trace->in_handler = NULL;
}
