/* What an exception that leaves a handler becomes. */
#pragma once

#include "core/dotnet/routes/handler.h"
#include "core/dotnet/routes/pipeline.h"

/* The filters and the middleware that could answer one, innermost first. */
Catchers catchers_of(Reader *reader, const Handler *handler);

/* The answers of the first that takes the reader's supposed exception. */
Answers answers_to_exception(Reader *reader, const Catchers *catchers);

/* The lambda that `AddEndpointFilter` or `PreProcessor` is given, or the method of the class that it names;
 * or NULL. */
Frame *endpoint_filter(Reader *reader, const Attribute *convention);
