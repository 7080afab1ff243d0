/* Which projects are services, and what each one serves. */
#pragma once

#include "core/dotnet/workspace.h"

/* Fills `facts->services`. What could hide a service goes to `unread`. */
void services_find(Facts *facts, Doubts *unread, Pool *pool, Workspace *workspace);

/* Under `facts->gates_only`, reads what was left out of the routes that the tests request. */
void services_complete(const Facts *facts, Pool *pool, const Workspace *workspace);
