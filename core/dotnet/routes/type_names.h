/* What a type is called in a document, and what it is remembered by. */
#pragma once

#include "core/base/str.h"
#include "core/dotnet/csharp/typed.h"
#include "core/openapi/schema.h"

/* Gives the schema the name and the place of a type that has source. */
void schema_name_after(Schema *schema, Pool *pool, const Typed *type);

/* Adds text that tells instances of a generic type apart. False at a limit, which types that expand for ever
 * reach. */
bool type_add_key(Str *key, const Typed *type);
