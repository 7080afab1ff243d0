/* What name lookup shares with the queries about inheritance. */
#pragma once

#include "core/dotnet/csharp/index.h"

/* The base class as the source has it, even if that leads round in a circle. */
const CsBase *resolve_written_base(CsProgram *program, const CsType *type);

/* What a name in a declaration's base list means. */
const CsType *resolve_in_base_list(CsProgram *program, CsScope scope, const CsTypeRef *reference);

/* The longest chain of base classes that is followed. */
enum { MOST_BASES = 100 };
