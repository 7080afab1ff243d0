/* Test results in Visual Studio's TRX format. */
#pragma once

#include "core/verify/verify.h"

typedef struct {
    const char *id;     /* the same from run to run */
    const char *name;   /* "Class.Method", with a theory's arguments */
    const char *method; /* "Class.Method" alone */
    TestOutcome outcome;
    const char *message, *stack; /* may be NULL */
} TrxResult;
typedef VEC(TrxResult) TrxResults;

/* Appends the document's results. */
bool trx_parse(TrxResults *results, Pool *pool, const Text *text, const char *path, Error *error);

/* The results of every TRX file in the folder, sorted by name. The folder is removed with all that it holds.
 */
bool trx_collect(TrxResults *results, Pool *pool, const char *folder, Error *error);
