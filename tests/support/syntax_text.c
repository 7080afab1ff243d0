#include "tests/support/syntax_text.h"

#include "core/base/str.h"

static const char *const kinds[] = {
    [CS_ERROR] = "error",
    [CS_OTHER] = "other",
    [CS_TRUE] = "true",
    [CS_FALSE] = "false",
    [CS_NULL] = "null",
    [CS_INTERPOLATED] = "interpolated",
    [CS_THIS] = "this",
    [CS_BASE] = "base",
    [CS_MEMBER] = "member",
    [CS_INDEX] = "index",
    [CS_CALL] = "call",
    [CS_ARGUMENT] = "argument",
    [CS_NEW] = "new",
    [CS_ANONYMOUS] = "anonymous",
    [CS_LIST] = "list",
    [CS_SPREAD] = "spread",
    [CS_TUPLE] = "tuple",
    [CS_WITH] = "with",
    [CS_UNARY] = "unary",
    [CS_BINARY] = "binary",
    [CS_ASSIGN] = "assign",
    [CS_CONDITIONAL] = "conditional",
    [CS_CAST] = "cast",
    [CS_TYPEOF] = "typeof",
    [CS_AWAIT] = "await",
    [CS_IS] = "is",
    [CS_LAMBDA] = "lambda",
    [CS_DECLARE] = "declare",
    [CS_SWITCH] = "switch",
    [CS_CASE] = "case",
    [CS_THROW] = "throw",
    [CS_PATTERN_TYPE] = "pattern",
    [CS_PATTERN_COMPARE] = "compare",
    [CS_PATTERN_LIST] = "items",
    [CS_BLOCK] = "block",
    [CS_IF] = "if",
    [CS_SWITCH_STATEMENT] = "select",
    [CS_LOOP] = "loop",
    [CS_FOREACH] = "foreach",
    [CS_TRY] = "try",
    [CS_CATCH] = "catch",
    [CS_RETURN] = "return",
    [CS_YIELD] = "yield",
    [CS_BREAK] = "break",
    [CS_CONTINUE] = "continue",
    [CS_FUNCTION] = "function",
};
static const char *const operators[] = {
    "", " =", " +", " -", " ==", " !=", " <", " <=", " >", " >=", " &", " |", " !", " ??", " ++"};

static void add_node(Str *text, const CsNode *node);
static void add_type(Str *text, const CsTypeRef *type);

static void add_type_arguments(Str *text, const CsTypeRefs *arguments)
{
    for (size_t i = 0; arguments && i < arguments->count; i++) {
        str_add(text, i ? "," : "<");
        add_type(text, arguments->items[i]);
        str_add(text, i + 1 == arguments->count ? ">" : "");
    }
}

static void add_type(Str *text, const CsTypeRef *type)
{
    if (type->qualifier)
        str_format(text, "%s.", type->qualifier);
    str_add(text, type->name);
    add_type_arguments(text, &type->arguments);
    str_add(text, type->nullable ? "?" : "");
    if (type->label)
        str_format(text, " %s", type->label);
}

static void add_child(Str *text, const CsNode *node)
{
    if (!node)
        return;
    str_add(text, " ");
    add_node(text, node);
}

static void add_parameter(Str *text, const CsParameter *parameter)
{
    VEC_EACH (attribute, parameter->attributes)
        str_format(text, "[%s] ", attribute->type->name);
    str_format(text, "%s%s%s", parameter->is_this ? "this " : "", parameter->is_params ? "params " : "",
               parameter->by_reference ? "ref " : "");
    if (parameter->type)
        add_type(text, parameter->type);
    str_format(text, "%s%s%s", parameter->type ? " " : "", parameter->name,
               parameter->default_value ? " =" : "");
    add_child(text, parameter->default_value);
}

static void add_member(Str *text, const CsMember *member)
{
    if (member->type)
        add_type(text, member->type);
    str_format(text, "%s%s", member->type ? " " : "", member->name ? member->name : "");
    if (member->kind == CS_METHOD || member->kind == CS_CONSTRUCTOR) {
        str_add(text, "(");
        VEC_EACH (parameter, member->parameters) {
            str_add(text, parameter == member->parameters.items ? "" : ", ");
            add_parameter(text, parameter);
        }
        str_add(text, ")");
    }
    add_child(text, member->initializer);
}

static void add_compound(Str *text, const CsNode *node)
{
    str_format(text, "(%s%s%s%s%s", kinds[node->kind], node->conditional ? "?" : "",
               node->by_reference ? "&" : "", node->flat ? "~" : "", operators[node->op]);
    if (node->kind == CS_LAMBDA || node->kind == CS_FUNCTION) {
        str_add(text, node->function->modifiers & CS_ASYNC ? " async " : " ");
        add_member(text, node->function);
        add_child(text, cs_body(node->function));
    } else if (node->kind != CS_MEMBER && node->type) {
        str_add(text, " :");
        add_type(text, node->type);
    }
    if (node->text)
        str_format(text, " %s", node->text);
    if (node->kind == CS_MEMBER)
        add_type_arguments(text, node->type_arguments);
    add_child(text, node->first);
    add_child(text, node->second);
    add_child(text, node->third);
    VEC_EACH (item, node->list)
        add_child(text, *item);
    str_add(text, ")");
}

static void add_node(Str *text, const CsNode *node)
{
    if (node->kind == CS_STRING) {
        str_format(text, "'%s'", node->text);
    } else if (node->kind == CS_NAME || node->kind == CS_NUMBER) {
        str_add(text, node->text);
        add_type_arguments(text, node->type_arguments);
    } else if (node->kind == CS_ARGUMENT && !node->text && !node->by_reference) {
        add_node(text, node->value);
    } else {
        add_compound(text, node);
    }
}

const char *node_text(Pool *pool, const CsNode *node)
{
    Str text = {0};
    if (node)
        add_node(&text, node);
    return str_finish(&text, pool);
}

const char *member_text(Pool *pool, const CsMember *member)
{
    Str text = {0};
    add_member(&text, member);
    return str_finish(&text, pool);
}
