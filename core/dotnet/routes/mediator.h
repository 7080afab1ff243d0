/* A mediator has no source here, but the handler that it calls does. */
#pragma once

#include "core/dotnet/routes/typed.h"

/* For a call such as `sender.Send(command)` that gives a result, the frame of the repository's one `Handle`
 * method for that message; else NULL. `gives_result` says that the caller knows it does. */
Frame *frame_behind_mediator(Expression call, bool gives_result);
