/* The routes that MapIdentityApi serves. They make no service, but they are part of its API. */
#pragma once

#include "core/dotnet/routes/handler.h"

void identity_routes_add(Findings *findings, Reader *reader, const MappedRoute *mapped);
