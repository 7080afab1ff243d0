/* What conditions.c shares with branches.c. */
#pragma once

#include "core/dotnet/csharp/values.h"

/* `op` is CS_OP_AND or CS_OP_OR. */
Certainty certainty_joined(CsOp op, Certainty a, Certainty b);
Certainty certainty_of_match(Expression subject, const CsNode *pattern);
Certainty value_has_type(Expression value, const Typed *base);
