/* Rules for a request that no attribute or validator states. Each route must own its parameters. */
#pragma once

#include "core/dotnet/flow/startup.h"
#include "core/scaffold/behaviour.h"

/* Those that a handler checks by hand, to both states of its route. */
void checks_add(Pool *pool, Route *old, const Behaviour *was, Route *new, const Behaviour *is);

void checks_add_constraints(Pool *pool, Route *route);

/* Identity's own routes have no source, and refuse a new password that is shorter than its options ask. */
void checks_add_password(Pool *pool, const Startup *startup, Route *route);
