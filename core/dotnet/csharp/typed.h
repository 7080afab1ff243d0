/* The types that declarations name, and that expressions have. */
#pragma once

#include "core/dotnet/csharp/frame.h"

const Typed *typed_named(Pool *pool, const char *name, const Typed *argument);
const Typed *typed_of_source(Pool *pool, const CsType *source);
const Typed *typed_nullable(Pool *pool, const Typed *type, bool nullable);
const Typed *typed_bind(const Frame *frame, const CsTypeRef *reference);

/* The same as it is at run time, where a task is not its result. */
const Typed *typed_bind_exactly(const Frame *frame, const CsTypeRef *reference);

/* The base class, with source or not; NULL if there is none. */
const Typed *typed_base(Reader *reader, const Typed *type);

/* The type itself or its nearest base that has no source; NULL if all have. */
const Typed *typed_root(Reader *reader, const Typed *type);

/* The type itself, then all that it derives from or implements, nearest first and with their arguments. */
TypedList typed_supertypes(Reader *reader, const Typed *type);

/* The first of those that has one of the space-separated names, with source or not; or NULL. */
const Typed *typed_as(Reader *reader, const Typed *type, const char *names);

/* The same type, held by another pool. */
const Typed *typed_copy(Pool *pool, const Typed *type);

/* Whether they are the same type, as far as both are known. */
bool typed_agree(const Typed *a, const Typed *b);
bool typed_is_kind(const Typed *type, CsDeclKind kind);

/* An interface or an abstract class of the repository. */
bool typed_is_abstract(const Typed *type);

/* The class that the frame's code runs in. */
const Typed *typed_of_self(const Frame *frame);

/* The repository's type that a name such as `Orders` or `Shop.Orders` means; else NULL. */
const Typed *typed_named_by(Expression name);

/* What indexing or enumerating gives; for a dictionary, its values' type. */
const Typed *typed_item(Reader *reader, const Typed *type);

/* Whether it has one of those space-separated names, and no source. */
bool typed_is(const Typed *type, const char *names);
const Typed *typed_argument(const Typed *type, size_t index);
bool typed_is_value(const Typed *type);
bool typed_is_collection(const Typed *type);
bool typed_is_dictionary(const Typed *type);
bool typed_is_problem(Reader *reader, const Typed *type);

/* The type of the expression's value. */
const Typed *typed_of(Expression expression);

/* The same, but for a variable of an abstract or unknown type, that of what it was given. */
const Typed *typed_of_object(Expression expression);
