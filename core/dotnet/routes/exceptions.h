/* What an exception that leaves a handler becomes. */
#pragma once

#include "core/dotnet/routes/handler.h"

/* Whether the repository has code that could answer one. */
bool exceptions_are_mapped(Reader *reader, const Handler *handler);

/* The answers of the first filter or middleware that takes the reader's supposed exception. */
Answers answers_to_exception(Reader *reader, const Handler *handler);
