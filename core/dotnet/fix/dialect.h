/* Assertions as the library that a file already uses spells them. */
#pragma once

#include "core/dotnet/fix/source.h"

typedef struct {
    const char *space; /* its namespace; NULL where the file's own calls show that it is in scope */

    /* Statements, with @A for the actual value and @E for the expected. */
    const char *equal, *is_true, *is_null, *not_null, *is_empty, *not_empty;
    bool chained; /* its methods extend the value, so `?.` would skip them */
    bool awaited;
} Dialect;

/* The library that the member uses most, else its file, else its project; NULL outside test code. */
const Dialect *dialect_of(EditedFile *source, const CsMember *member);

/* One of the dialect's statements, filled in. */
const char *dialect_say(EditedFile *source, const Dialect *dialect, const char *statement, const char *actual,
                        const char *expected);
