/* What a handler's own code adds to its route: the rules that it checks by hand, the refusals that turn on
 * its store, those that it can no longer come to, the exceptions that nothing answers, and its headers. */
#pragma once

#include "core/lens/diff.h"

Refiner decisions_add;
