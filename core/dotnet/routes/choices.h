/* The constants that a predicate looks for its argument among. */
#pragma once

#include "core/dotnet/csharp/walk.h"
#include "core/openapi/document.h"

typedef struct {
    const Doc *values; /* a list; NULL where none was found */
    bool is_all;       /* the predicate is that test and nothing else, so no other value passes */
} Choices;

/* `predicate` is a lambda or a method group, and is followed through helpers. */
Choices choices_of(Expression predicate);

/* The names of an enum's members as a list; NULL for any other type. */
const Doc *enum_names(Pool *pool, const Typed *type);
