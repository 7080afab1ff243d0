/* What a request in English or French says about adding Microcks to the contract tests. */
#pragma once

#include "core/optin/optin.h"

/* The level's value, for an unclear request, is the text itself. */
OptinLevel prompt_read(Pool *pool, const char *text);
