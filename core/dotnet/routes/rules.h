/* The rules for a request's values, from DataAnnotations and FluentValidation, as keywords of its schema. */
#pragma once

#include "core/dotnet/routes/attributes.h"

/* A schema that is being given rules, which nothing else shares. */
typedef struct {
    Pool *pool;
    Schema *schema;
    Checker checker;
    Location at;    /* of the rule being read */
    bool sometimes; /* it holds only under some condition */
} Ruling;

/* A rule that only its code tells: one of FluentValidation's calls, an attribute, or a class's own
 * `Validate`. It leads into the program that it was read from, and a kept route outlives that. */
typedef struct OwnCheck {
    Expression call;
    Attribute attribute;
    const Typed *type;
    const Proviso *proviso; /* under which it applies; NULL for always */
    bool of_whole;          /* it is about the request, although one parameter's schema holds it */
    Checker checker;
    Location at;
} OwnCheck;

/* A copy whose members, keywords and rules can be changed; NULL gives a schema of anything. */
Schema *schema_copy(Pool *pool, const Schema *schema);

/* Sets a keyword that is no rule, such as `enum` or `default`. */
void schema_set(Pool *pool, Schema *schema, const char *keyword, const Doc *value);

/* Of two bounds the tighter stands, and of two patterns both. */
void rule_add(const Ruling *ruling, const char *keyword, const Doc *value);
void rule_add_text(const Ruling *ruling, const char *keyword, const char *text);
void rule_add_flag(const Ruling *ruling, const char *keyword);
void rule_add_check(const Ruling *ruling, OwnCheck check);

/* Those of a class as a whole: its validation attributes, and its being an IValidatableObject. */
void rule_add_class_checks(const Ruling *ruling, Reader *reader, const Typed *type);

/* A value that is no constant gives RULE_UNREAD. No node, or the type's own limit, gives nothing. */
void rule_add_bound(const Ruling *ruling, const char *keyword, Expression value);

/* The same for a text's length or a list's count. */
void rule_add_size(const Ruling *ruling, Expression least, Expression most);
void rule_add_format(const Ruling *ruling, const char *format);

/* Notes that the value must be there, and says whether a request is refused without it. */
bool rule_require(const Ruling *ruling);

/* Whether one of the space-separated names stands anywhere in the node, which may be NULL. */
bool node_names(const CsNode *node, const char *names);

/* A constant number as JSON spells it, or NULL. */
const char *number_text(Expression value);

/* A constant text, number or truth value, or NULL. */
const Doc *constant_doc(Expression value);

/* The schema with the rules that the attributes state; the same one if they state none. */
const Schema *with_annotations(Pool *pool, const Schema *schema, const Attributes *attributes,
                               Checker checker);
