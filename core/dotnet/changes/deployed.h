/* Routes are read as a Debug build serves them in Development. Which of them a deployment lacks. */
#pragma once

#include "core/lens/facts.h"
#include "core/repo/edits.h"

/* Gives both states new routes with their `unserved` set, if the change may have confined one to developers.
 */
void deployed_compare(Pool *pool, const Edits *edits, Service *old, Service *new);
