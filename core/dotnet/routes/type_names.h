/* What a type is called in a document, and what it is remembered by. */
#pragma once

#include "core/dotnet/csharp/typed.h"
#include "core/openapi/schema.h"

/* Gives the schema the name and the place of a type that has source. */
void schema_name_after(Schema *schema, Pool *pool, const Typed *type);

/* What the container knows it by: a collection with the name of its items. NULL gives NULL. */
const char *service_name(Pool *pool, const Typed *type);

/* Text that tells the instances of one generic type apart. NULL past a limit, which types that expand for
 * ever reach. */
const char *type_arguments_key(Pool *pool, const Typed *type);
