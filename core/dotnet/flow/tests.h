/* Finds the tests and follows each one, to learn what it sends, asserts and aims at. */
#pragma once

#include "core/dotnet/workspace.h"

/* Fills `facts->tests`, and each service's `unread`, once `facts->services` is complete. */
void tests_follow(Facts *facts, Pool *pool, const Workspace *workspace);
