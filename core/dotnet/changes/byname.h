/* What a handler reads from its request, or sets on its response, by name and not through its signature. */
#pragma once

#include "core/dotnet/csharp/reader.h"
#include "core/lens/facts.h"

/* What it reads without that being a parameter of its route. */
typedef struct {
    Strings headers;
    bool more; /* it takes the whole query, or puts its request into a message */
    bool body;
} ReadByName;

/* Adds the headers that it sets, and the query's parameters, to a route that owns its parameters. */
ReadByName byname_read(Reader *keeper, Route *route);

/* Leaves `new` those inputs of `old` that its handler may now read by itself. It must own its parameters. */
void byname_keep_inputs(Pool *pool, const Route *old, Route *new, const ReadByName *read);
