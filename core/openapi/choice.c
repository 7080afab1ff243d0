#include "core/openapi/choice.h"

#include "core/base/text.h"

static bool are_alike(const Schema *a, const Schema *b);

/* Only a type with a name can hold itself, so this ends. */
static bool have_alike_members(const Schema *a, const Schema *b)
{
    bool alike = a->members.count == b->members.count && !a->unknown == !b->unknown;
    for (uint32_t i = 0; alike && i < a->members.count; i++) {
        const SchemaMember *one = &a->members.items[i], *other = &b->members.items[i];
        alike = text_is(one->name, other->name) && one->required == other->required &&
                are_alike(one->schema, other->schema);
    }
    return alike;
}

/* Threads build schemas of their own for one type, so their addresses do not tell. */
static bool are_alike(const Schema *a, const Schema *b)
{
    if (a == b || !a || !b)
        return a == b;
    if (a->type != b->type || a->nullable != b->nullable)
        return false;
    if (a->type_name || b->type_name)
        return text_is(a->type_name, b->type_name) && text_is(a->at.path, b->at.path) &&
               a->at.line == b->at.line;
    if (a->type == SCHEMA_OBJECT)
        return have_alike_members(a, b) && are_alike(a->additional, b->additional);
    if (a->type == SCHEMA_ANY)
        return !a->alternatives.count && !b->alternatives.count;
    return a->type == SCHEMA_ARRAY ? are_alike(a->items, b->items) : text_same(a->format, b->format);
}

static bool is_open(const Schema *schema)
{
    return schema->type == SCHEMA_ANY && !schema->alternatives.count;
}

const Schema *schema_either(Pool *pool, const Schema *first, const Schema *second)
{
    if (are_alike(first, second) || is_open(first))
        return first;
    if (is_open(second))
        return second;
    Schema *choice = POOL_NEW(pool, Schema);
    const bool is_choice = first->alternatives.count && !first->discriminator && !first->type_name;
    if (!is_choice)
        vec_push(pool, &choice->alternatives, first);
    for (size_t i = 0; is_choice && i < first->alternatives.count; i++) {
        if (are_alike(first->alternatives.items[i], second))
            return first;
        vec_push(pool, &choice->alternatives, first->alternatives.items[i]);
    }
    vec_push(pool, &choice->alternatives, second);
    return choice;
}
