/* Picks the routes that a change may bear on, and has the rest of this folder add what their code decides. */
#pragma once

#include "core/lens/diff.h"

Refiner decisions_add;
