/* `contract-lens: allow K5 <reason>` comments. */
#pragma once

#include "core/lens/report.h"
#include "core/repo/snapshot.h"

typedef struct {
    Gate gate;
    int line;
    const char *reason;
} Allowance;
typedef VEC(Allowance) Allowances;

/* Those in real comments that give a reason. The file's name says how its comments are written. */
Allowances allowances_find(Pool *pool, const char *path, const Text *text);
