/* What the resolver has worked out in a method, for all of its frames that have the same types. A method that
 * hundreds of handlers reach is so resolved once. */
#pragma once

#include "core/dotnet/csharp/typed.h"

/* For the readers of one thread. An answer that is recalled is not noted again, so they must all note in the
 * same Usage, or in none. */
Instances *instances_new(Pool *pool);

typedef enum { ASKS_TYPE, ASKS_CALLEE, ASKS_DATUM, ASKS_GETTER, QUESTION_COUNT } Asks;

/* A type, or else the frame that an expression leads to. */
typedef struct {
    const Typed *type;
    Frame *frame;
    const CsParameter *parameter;
} Resolved;

/* Gives what resolve() gives, which it calls unless the answer is known and holds for every caller. Whatever
 * is known, that costs the reader no steps, unless it takes so many that none are left. */
Resolved instance_resolve(Expression at, Asks asks, Resolved (*resolve)(Expression at));

/* Says that the answer being worked out depends on who calls that frame. */
void instance_depends_on(const Frame *frame);
