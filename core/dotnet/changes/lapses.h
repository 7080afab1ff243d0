/* Edits to the build that keep tests from running, or from running whole, while their code stays. */
#pragma once

#include "core/lens/diff.h"

Lapses lapses_find(Pool *pool, const Edits *edits, const Service *service);
