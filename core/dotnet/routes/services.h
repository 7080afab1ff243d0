/* Which projects are services, and what each one serves. */
#pragma once

#include "core/dotnet/routes/kept.h"

/* Fills `facts->services`. What could hide a service goes to `unread`. Without a store, only the gates are
 * wanted. */
void services_find(Facts *facts, Doubts *unread, Pool *pool, Workspace *workspace, RouteStore *store);

/* Where only the gates are wanted, reads what was left out of the routes that the tests request. */
void services_complete(const Facts *facts, const Workspace *workspace);
