/* Which lines the compiler skips: inactive #if branches, and the second side of a merge conflict. */
#pragma once

#include "core/base/text.h"

typedef struct {
    const char *name;
    bool defined;
} Definition;

/* Starts zeroed but for `symbols`, and ends with directives_done(). */
typedef struct {
    const Strings *symbols;
    Pool *pool;
    VEC(Definition) definitions; /* by #define and #undef */
    size_t skipped_depth;        /* open #ifs since, and with, the one that skips; 0 in active code */
    bool branch_taken;           /* by the #if that skips */
    bool other_side;             /* between `=======` and `>>>>>>>` */
    bool consulted;              /* `symbols` decided something */
} Directives;

/* Whether the line that starts there is a merge marker. */
bool is_merge_marker(const char *line);

/* Takes in a line that starts with `#` or is a merge marker. */
void directives_read(Directives *directives, const char *line);
bool directives_skip(const Directives *directives);
void directives_done(Directives *directives);
