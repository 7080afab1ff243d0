/* The condition of FluentValidation's When and Unless, where it compares one member with a constant. */
#pragma once

#include "core/dotnet/routes/attributes.h"

/* Never NULL: it names no member where the call's condition is of another form. */
const Proviso *proviso_of_call(const Schema *object, Expression call);
