/* How a program differs from an earlier one, and what work that outdates. */
#pragma once

#include "core/dotnet/csharp/usage.h"

/* The files of a program, as far as it has been outlined. It may outlive the program. */
typedef struct CsBaseline CsBaseline;
const CsBaseline *cs_baseline(Pool *pool, CsProgram *program);

typedef struct CsChanges CsChanges;

/* NULL where any work may be outdated, as when a project or a global using has changed, or there is no
 * baseline. */
CsChanges *cs_changes(Pool *pool, const CsBaseline *baseline, CsProgram *program);

/* Whether work that was done on the baseline's program could come out otherwise now. */
bool cs_outdates(CsChanges *changes, const Usage *usage);
