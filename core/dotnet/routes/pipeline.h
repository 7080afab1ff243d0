/* What start-up puts around and behind every handler. */
#pragma once

#include "core/dotnet/routes/typed.h"

typedef struct Pipeline {
    Wiring wiring;
} Pipeline;

const Pipeline *pipeline_of(Reader *reader, const Project *project, const Startup *startup);
