/* Tree-sitter, behind plain nodes that point at our tokens. */
#pragma once

#include "core/dotnet/csharp/draft.h"

/* The grammar's rules and fields that lowering tells apart. */
/* clang-format off */
#define GRAMMAR_RULES(X) \
    X(accessor_list) X(alias_qualified_name) X(and_pattern) X(anonymous_method_expression) \
    X(anonymous_object_creation_expression) X(argument) X(argument_list) X(array_creation_expression) \
    X(array_type) X(arrow_expression_clause) X(as_expression) X(assignment_expression) X(attribute) \
    X(attribute_argument_list) X(attribute_list) X(await_expression) X(base) X(base_list) X(binary_expression) \
    X(block) X(boolean_literal) X(break_statement) X(cast_expression) X(catch_clause) X(catch_declaration) \
    X(catch_filter_clause) X(checked_expression) X(checked_statement) X(collection_element) \
    X(collection_expression) X(conditional_access_expression) X(conditional_expression) X(constant_pattern) \
    X(constructor_declaration) X(constructor_initializer) X(continue_statement) \
    X(conversion_operator_declaration) X(declaration_expression) X(indexer_declaration) \
    X(declaration_pattern) X(default_expression) X(discard) X(do_statement) X(element_access_expression) \
    X(element_binding_expression) X(empty_statement) X(expression_element) X(expression_statement) \
    X(field_declaration) X(finally_clause) X(fixed_statement) X(for_statement) X(foreach_statement) \
    X(generic_name) X(goto_statement) X(identifier) X(if_statement) X(implicit_array_creation_expression) \
    X(implicit_object_creation_expression) X(implicit_parameter) X(implicit_type) X(initializer_expression) \
    X(integer_literal) X(invocation_expression) X(is_expression) X(is_pattern_expression) X(labeled_statement) \
    X(lambda_expression) X(list_pattern) X(local_declaration_statement) X(local_function_statement) \
    X(lock_statement) X(member_access_expression) X(method_declaration) X(modifier) X(negated_pattern) \
    X(null_literal) X(nullable_type) X(object_creation_expression) X(or_pattern) X(parameter) X(parameter_list) \
    X(parenthesized_expression) X(parenthesized_pattern) X(parenthesized_variable_designation) X(pointer_type) \
    X(positional_pattern_clause) X(postfix_unary_expression) X(predefined_type) X(prefix_unary_expression) \
    X(range_expression) \
    X(primary_constructor_base_type) X(property_declaration) X(property_pattern_clause) X(qualified_name) \
    X(recursive_pattern) X(ref_expression) X(ref_type) X(relational_pattern) X(return_statement) X(scoped_type) \
    X(slice_pattern) X(spread_element) X(string_literal) X(switch_expression) X(switch_statement) X(this) \
    X(throw_expression) X(throw_statement) X(try_statement) X(tuple_expression) X(tuple_pattern) X(tuple_type) \
    X(type_parameter_list) X(type_pattern) X(typeof_expression) X(unsafe_statement) X(using_statement) \
    X(var_pattern) X(variable_declaration) X(variable_declarator) X(when_clause) X(while_statement) \
    X(with_expression) X(yield_statement) X(query_expression) X(where_clause) X(order_by_clause) X(select_clause)
#define GRAMMAR_FIELDS(X) \
    X(alternative) X(body) X(condition) X(consequence) X(initializer) X(left) X(name) X(parameters) X(returns) \
    X(right) X(type) X(update) X(value)
/* clang-format on */

#define AS_RULE(name) RULE_##name,
#define AS_FIELD(name) FIELD_##name,
typedef enum { RULE_OTHER, RULE_ERROR, GRAMMAR_RULES(AS_RULE) } Rule;
typedef enum { FIELD_NONE, GRAMMAR_FIELDS(AS_FIELD) } Field;

/* A named node of the grammar, or `this` or `base`. */
typedef struct Phrase Phrase;
struct Phrase {
    Rule rule : 16; /* RULE_ERROR too past CS_DEEPEST, and for anything missing but a `;` */
    Field field : 8;
    bool broken : 1;      /* one of its own children is a syntax error */
    uint32_t first, last; /* tokens; from grammar_parse(), bytes */
    Phrase *child, *next;
};

#define EACH_CHILD(item, phrase) for (const Phrase *item = (phrase)->child; item; item = item->next)

typedef struct {
    Phrase *top; /* the first phrase; NULL if the parser got nowhere or the text is too long */
    bool has_error;
    bool is_lone; /* no other phrase follows it */
} Parsed;

Parsed grammar_parse(Pool *pool, const Str *text);

/* The first such child, or NULL; `phrase` may be NULL. */
Phrase *child_in(const Phrase *phrase, Field field);
Phrase *child_of(const Phrase *phrase, Rule rule);
const Phrase *last_child(const Phrase *phrase);
