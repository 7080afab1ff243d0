/* How well a call's arguments suit a method. The resolver knows them by their types, and the interpreter by
 * their values. */
#pragma once

#include "core/dotnet/csharp/program.h"

typedef enum { CS_MISFIT = -1, CS_POSSIBLE = 0, CS_CONVERTS = 2, CS_EXACT = 4 } CsFit;

/* An extension method's receiver counts as the first argument. */
typedef struct {
    uint32_t count;
    const CsTypeRefs *type_arguments;                         /* as written; may be NULL */
    const char *(*name)(const void *context, uint32_t index); /* NULL for one that has none */
    CsFit (*fit)(const void *context, uint32_t index, const CsParameter *parameter); /* NULL lets all fit */
    const void *context;
} CsArguments;

/* The parameter that takes the argument with that name, or else at that position; or NULL. */
const CsParameter *cs_parameter_for(const CsMember *member, const char *name, uint32_t index);

/* The higher the better; CS_MISFIT where the member cannot be meant. */
int cs_overload_score(const CsMember *member, const CsArguments *arguments);

/* Whether the type, or one of its arguments, has that name. `type` may be NULL. */
bool cs_type_mentions(const CsTypeRef *type, const char *name);
