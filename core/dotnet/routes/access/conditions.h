/* The many ways to write a condition on the caller, as a few. */
#pragma once

#include "core/dotnet/routes/access/credentials.h"

typedef enum {
    CHECK_UNKNOWN,
    CHECK_TRUE,
    CHECK_BOTH,   /* `left` and `right` */
    CHECK_EITHER, /* `left` or `right` */
    CHECK_RESULT, /* what `function` returns */
    CHECK_SIGNED_IN,
    CHECK_PRESENT, /* this and those below are about `credential` */
    CHECK_MATCHES, /* it is, or holds, `right` or one of its items */
    CHECK_STARTS,  /* with one of `right` */
    CHECK_ABOVE,   /* or equal to `right` */
} CheckKind;

typedef struct {
    CheckKind kind;
    bool negated;
    Expression left, right;
    Credential credential;
    Frame *function;
    bool for_every; /* the function holds for each item of a list, not just for one */
    bool inclusive; /* CHECK_ABOVE holds for an equal value too */
} Check;

Check check_of(Expression condition);
