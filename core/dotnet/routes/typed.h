/* The types that declarations name, and that expressions have. */
#pragma once

#include "core/dotnet/routes/frame.h"

const Typed *typed_named(Pool *pool, const char *name, const Typed *argument);
const Typed *typed_of_source(Pool *pool, const CsType *source);
const Typed *typed_bind(const Frame *frame, const CsTypeRef *reference);

/* The base class, with source or not; NULL if there is none. */
const Typed *typed_base(Reader *reader, const Typed *type);

/* The type itself or its nearest base that has no source; NULL if all have. */
const Typed *typed_root(Reader *reader, const Typed *type);

/* Whether it has one of those space-separated names, and no source. */
bool typed_is(const Typed *type, const char *names);
const Typed *typed_argument(const Typed *type, size_t index);
bool typed_is_collection(const Typed *type);
bool typed_is_dictionary(const Typed *type);
bool typed_is_problem(Reader *reader, const Typed *type);

/* The type of the expression's value. */
const Typed *typed_of(Expression expression);

/* The frame of the repository's method that a call, or a method group, leads to; or NULL. */
Frame *frame_of_call(Expression call);
