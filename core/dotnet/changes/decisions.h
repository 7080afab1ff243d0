/* Pairs the routes that a change has had read again, and adds what their code decides. */
#pragma once

#include "core/lens/diff.h"

Refiner decisions_add;
