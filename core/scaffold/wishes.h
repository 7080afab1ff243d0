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

/* Whether it cannot be read, and a test's made-up values and rows may well not meet it. */
bool is_doubtful(const Condition *fact);

/* Adds what the validators' own rules ask. False if they refuse what is wished already. */
bool wishes_add_rules(Wishes *wishes, const Catalog *catalog, const Action *action);

/* What makes that rule refuse the request. False if no test can be sure to bring that about. */
bool wishes_against(Wishes *wishes, const Catalog *catalog, const Action *action, const OwnRule *rule);

/* What takes the action to that exit, or with NULL to its usual success. False if the exit's own condition is
 * one that no test can bring about. */
bool wishes_for(Wishes *wishes, const Catalog *catalog, const Action *action, const Exit *exit);

/* Adds what makes the condition hold. False if no test can be sure to bring that about. */
bool wishes_add(Wishes *wishes, const Catalog *catalog, const Action *action, const Condition *condition);

/* Adds those of its success that make an input, other than `spared`, name the caller. */
void wishes_add_admission(Wishes *wishes, const Catalog *catalog, const Action *action, Input spared);
