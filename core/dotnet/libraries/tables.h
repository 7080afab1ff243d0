/* What is known of code without source. Each library has a file NAME.table in this folder, with rows of
 *
 *     owners | members | meaning | detail
 *
 * Owners are types, and an empty cell repeats the one above. The member `type` says what kind of thing its
 * owner is, and `*` stands for every member without a row. meanings.h lists the meanings. Names match
 * exactly. Any thread may ask, and NULL matches nothing. */
#pragma once

#include "core/base/text.h"
#include "core/dotnet/libraries/meanings.h"

typedef struct {
    Means means;        /* MEANS_NOTHING where there is no row */
    const char *detail; /* "" for none */
} Known;

Known known_type(const char *type);
Known known_member(const char *owner, const char *member);

/* Whether the detail has that word. */
bool known_says(Known known, const char *word);

/* The member of whichever owner is of that kind. */
Known known_in_kind(Means kind, const char *member);

/* The types of that kind, or else the members with that meaning: as a list, and separated by spaces. */
const Strings *known_list(Means means);
const char *known_names(Means means);
