/* Containers of a test's own: AutoFixture's, a ServiceCollection, a scenario's. They are objects of
 * ROLE_CONTAINER whose items are pairs of a key, or a type's name, and what is kept under it. */
#pragma once

#include "core/dotnet/flow/library/library.h"

/* NULL for what the tables do not know. */
const Value *injection_call(Machine *m, const Call *call);
const Value *injection_member(const Value *container, const char *name);

/* What is registered for the type, or NULL. */
const Value *injection_find(Machine *m, const Value *container, const Typed *type);

/* The same, or else a new object of a class that takes something registered. */
const Value *injection_give(Machine *m, const Value *container, const Typed *type);

/* Runs an AutoFixture customization, which may be given as its type. */
void injection_customize(Machine *m, const Value *container, const Value *customization);

/* ActivatorUtilities.CreateInstance: each of `given` goes to the first parameter that it fits. */
const Value *injection_construct(Machine *m, const Value *container, const Typed *type, Values given);
