/* Members that a validator demands only under a condition. A request that avoids the condition and leaves
 * them out is refused on the day when they are always demanded. */
#pragma once

#include "core/scaffold/behaviour.h"
#include "core/scaffold/request.h"

void excuses_take(Request *request, Pool *pool);

/* Puts back those whose condition holds now that the member `changed` has another value. */
void excuses_review(Request *request, Pool *pool, const char *changed);

/* Whether the request sends what the rule is about, and does not meet a condition that excuses it. */
bool rule_applies(Pool *pool, const OwnRule *rule, const Request *request);
