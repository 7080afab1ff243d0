/* What the conditions on a handler's exits tell of its responses. */
#pragma once

#include "core/repo/edits.h"
#include "core/scaffold/behaviour.h"

/* Whether the store or a downstream has a say in it. */
bool condition_is_of_state(const Condition *when);

/* Marks the refusals of that kind and those that it cannot come to, and adds a 500 for the exceptions that
 * nothing answers. The route gets responses of its own. */
void exits_add(Pool *pool, Route *route, const Behaviour *behaviour);

/* Shared code that asks once more for a caller on a secured route comes into sight, and goes out of it, with
 * the amount of code before it. */
void exits_imply_challenges(const Edits *edits, const Route *route, const Route *other);
