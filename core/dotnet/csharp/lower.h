/* From the grammar's phrases to the compact tree. Each function gives NULL for a NULL phrase. */
#pragma once

#include "core/dotnet/csharp/grammar.h"

typedef struct {
    Pool *pool;
    const Tokens *tokens;
    const CsDecl *owner;
} Lowering;

/* A node that covers the phrase. */
CsNode *lower_node(const Lowering *lowering, CsKind kind, const Phrase *phrase);

/* Adds the item to the node's list, unless it is NULL. */
void lower_append(const Lowering *lowering, CsNode *node, const CsNode *item);

/* The text of the phrase's first token. */
const char *lower_name(const Lowering *lowering, const Phrase *phrase);

/* The names in the range, joined by dots, without type arguments or anything up to a `::`. */
const char *lower_dotted(const Lowering *lowering, TokenRange range);

CsTypeRef *lower_type(const Lowering *lowering, const Phrase *phrase);

/* Those of a generic name; none for any other phrase. */
CsTypeRefs lower_type_arguments(const Lowering *lowering, const Phrase *name);

CsNode *lower_expression(const Lowering *lowering, const Phrase *phrase);
CsNodes lower_arguments(const Lowering *lowering, const Phrase *list);

/* NULL for a query that joins, groups or has several variables. */
CsNode *lower_query(const Lowering *lowering, const Phrase *phrase);

/* The operator that starts at that token. */
CsOp lower_operator(const Lowering *lowering, uint32_t at);
CsNode *lower_pattern(const Lowering *lowering, const Phrase *phrase);

/* `a is b`. */
CsNode *lower_is(const Lowering *lowering, const Phrase *phrase);

/* The names that a deconstruction declares: a CS_DECLARE, or a CS_TUPLE of them. */
CsNode *lower_designation(const Lowering *lowering, const Phrase *phrase);
CsNode *lower_statement(const Lowering *lowering, const Phrase *phrase);

/* A block, an `=>` clause or an expression. */
CsNode *lower_body(const Lowering *lowering, const Phrase *phrase);

/* What a declarator, a parameter or a property has after its `=`. */
CsNode *lower_initializer(const Lowering *lowering, const Phrase *phrase);

/* Those of all the phrase's attribute lists. */
CsAttributes lower_attributes(const Lowering *lowering, const Phrase *phrase);

/* A method, constructor, local function or lambda. */
CsMember *lower_function(const Lowering *lowering, const Phrase *phrase);

/* Adds the members that the phrase declares to `decl`. */
void lower_member(const Lowering *lowering, CsDecl *decl, const Phrase *phrase);

/* Fills in what a type's head says, and an enum's members. */
void lower_type_head(const Lowering *lowering, CsDecl *decl, const Phrase *phrase);
