/* What answers before the handler runs: the binder, validation and filters. */
#pragma once

#include "core/dotnet/routes/handler.h"

/* Adds those, and the errors that are only possible, once the route has its parameters. */
void responses_add_implied(Route *route, Reader *reader, const Handler *handler, const Returns *returns);

/* Whether [ApiController] answers an invalid model before the handler runs. */
bool checks_model(const Reader *reader, const Handler *handler);

/* Whether the handler's own test of ModelState can never fail, as [ApiController] has answered by then. */
bool model_is_checked_first(Reader *reader, const Handler *handler);

/* Adds that answer of [ApiController]. */
void add_model_refusal(RouteResponses *responses, Reader *reader, const Handler *handler, Location at);
