/* From the conditions on a handler's exits to the plain facts that a test must bring about. */
#pragma once

#include "core/scaffold/actions.h"

typedef struct {
    const Condition *fact; /* never a junction */
    bool decides; /* it leads to the response; the others only keep the handler from ending earlier */
} Wish;
typedef VEC(Wish) Wishes;

/* Whether the fact asks for a file above some limit. */
bool wants_huge_upload(Pool *pool, const Request *request, const Condition *fact);

/* What takes the action to that exit, or with NULL to its usual success. False if the exit's own condition is
 * one that no test can bring about. */
bool wishes_for(Wishes *wishes, Pool *pool, const Action *action, const Exit *exit);
