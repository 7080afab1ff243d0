/* Answers that many threads read without a lock. The table starts zeroed and only grows. */
#pragma once

#include "core/base/pool.h"

#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
    const void *owner, *place; /* compared as pointers */
    const char *name;
    const char *qualifier; /* may be NULL */
    size_t number;
} MemoKey;

typedef struct MemoTable MemoTable;

typedef struct {
    _Atomic(MemoTable *) table;
} Memo;

/* Whether there is an answer, which may be NULL. */
bool memo_get(const void **answer, const Memo *memo, const MemoKey *key);

/* Keeps the answer unless the key has one, and gives the one that counts. One thread at a time may call it.
 */
const void *memo_put(Pool *pool, Memo *memo, const MemoKey *key, const void *answer);
