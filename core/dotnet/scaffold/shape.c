/* A schema as calls of JsonAssert. */
#include "core/base/text.h"
#include "core/dotnet/scaffold/literal.h"
#include "core/dotnet/scaffold/method.h"

/* Every required member of the body, or of its items, is asserted. Below that, a test must stay readable. */
enum { DEEPEST = 4, MOST_NESTED = 60, MOST_OPTIONAL = 12 };

typedef struct {
    Method *method;
    const Schema *open[DEEPEST];
    unsigned depth;
    unsigned nested; /* members asserted below the first object */
    bool inside;     /* an object is open */
} Shape;

static const char *json_type(Pool *pool, const Schema *schema, bool may_be_null)
{
    static const char *const names[] = {
        [SCHEMA_OBJECT] = "Object",   [SCHEMA_ARRAY] = "Array",   [SCHEMA_STRING] = "String",
        [SCHEMA_INTEGER] = "Integer", [SCHEMA_NUMBER] = "Number", [SCHEMA_BOOLEAN] = "Boolean",
    };
    if (!schema || schema->type == SCHEMA_ANY)
        return may_be_null ? "JsonType.Any" : "JsonType.NotNull";
    return pool_format(pool, "JsonType.%s%s", names[schema->type],
                       may_be_null && schema->nullable ? " | JsonType.Null" : "");
}

static bool is_typed(const Schema *schema)
{
    return schema && schema->type != SCHEMA_ANY;
}

static bool is_required(const SchemaMember *member)
{
    return member->required && !(member->schema && member->schema->write_only);
}

static bool has_inside(const Shape *shape, const Schema *schema)
{
    if (!schema || shape->depth == DEEPEST || shape->nested > MOST_NESTED)
        return false;
    for (unsigned i = 0; i < shape->depth; i++)
        if (shape->open[i] == schema)
            return false;
    if (schema->type == SCHEMA_ARRAY)
        return is_typed(schema->items);
    VEC_EACH (member, schema->members)
        if (schema->type == SCHEMA_OBJECT &&
            (is_required(member) || (!shape->inside && is_typed(member->schema))))
            return true;
    return false;
}

static void assert_inside(Shape *shape, const Schema *schema, const char *value, const char *known);

static void assert_block(Shape *shape, const Schema *schema, const char *value)
{
    method_line(shape->method, "{");
    shape->method->level++;
    assert_inside(shape, schema, value, NULL);
    shape->method->level--;
    method_line(shape->method, "}");
}

static void assert_items(Shape *shape, const Schema *items, const char *array)
{
    Method *method = shape->method;
    const char *item =
        method_local(method, shape->depth == 1 ? "item" : pool_format(method->suite->pool, "%s item", array));
    const bool descends = has_inside(shape, items) && !items->nullable;
    method_line(method, "foreach (var %s in %s.EnumerateArray())", item, array);
    method_line(method, "{");
    method->level++;
    method_line(method, "JsonAssert.Is(%s, %s);", item, json_type(method->suite->pool, items, true));
    if (descends)
        assert_inside(shape, items, item, NULL);
    method->level--;
    method_line(method, "}");
}

static void assert_member(Shape *shape, const SchemaMember *member, const char *object)
{
    Method *method = shape->method;
    Pool *pool = method->suite->pool;
    const Schema *schema = member->schema;
    const char *call = pool_format(pool, "JsonAssert.Has(%s, %s, %s)", object,
                                   cs_string_literal(pool, member->name), json_type(pool, schema, true));
    if (!has_inside(shape, schema)) {
        method_line(method, "%s;", call);
        return;
    }
    const char *local = method_local(method, member->name);
    if (schema->nullable) {
        method_use(method, "System.Text.Json");
        method_line(method, "if (%s is { ValueKind: not JsonValueKind.Null } %s)", call, local);
        assert_block(shape, schema, local);
    } else {
        method_line(method, "var %s = %s;", local, call);
        assert_inside(shape, schema, local, NULL);
    }
}

static void assert_members(Shape *shape, const Schema *schema, const char *object, const char *known)
{
    Pool *pool = shape->method->suite->pool;
    const bool inside = shape->inside;
    unsigned optional = 0;
    shape->inside = true;
    VEC_EACH (member, schema->members) {
        if (text_is(member->name, known))
            continue;
        shape->nested += inside && is_required(member);
        if (is_required(member))
            assert_member(shape, member, object);
        else if (!inside && is_typed(member->schema) && optional++ < MOST_OPTIONAL)
            method_line(shape->method, "JsonAssert.MayHave(%s, %s, %s);", object,
                        cs_string_literal(pool, member->name), json_type(pool, member->schema, false));
    }
    shape->inside = inside;
}

static void assert_inside(Shape *shape, const Schema *schema, const char *value, const char *known)
{
    shape->open[shape->depth++] = schema;
    if (schema->type == SCHEMA_ARRAY)
        assert_items(shape, schema->items, value);
    else
        assert_members(shape, schema, value, known);
    shape->depth--;
}

void method_assert_schema(Method *method, const Schema *schema, const char *known)
{
    Shape shape = {.method = method};
    if (!known)
        method_line(method, "JsonAssert.Is(body, %s);", json_type(method->suite->pool, schema, false));
    if (has_inside(&shape, schema) && (!known || schema->type == SCHEMA_OBJECT))
        assert_inside(&shape, schema, "body", known);
}
