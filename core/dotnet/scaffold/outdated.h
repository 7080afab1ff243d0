/* The support files of earlier releases that today's take the place of. */
#pragma once

#include "core/dotnet/scaffold/suite.h"

/* Whether `text` is such a file of that name, unedited. One that is edited, and unsafe, gets a note. */
bool is_outdated(const Suite *suite, const char *name, const char *text);
