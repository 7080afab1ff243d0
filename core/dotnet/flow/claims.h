/* What a test establishes about the responses and Layer 2 results that it gets.
 *
 * An assertion enters claims into a ledger. Whether an entry counts is settled when the test ends: it may
 * have been voided (a catch swallowed it), or hold only if another claim does (it stood behind `?.` or an
 * `if`). */
#pragma once

#include "core/dotnet/flow/value.h"

typedef struct Entry Entry;
typedef VEC(const Entry *) Entries;

/* A response or a Layer 2 result. */
typedef struct {
    Exchange *exchange;
    Verification *verification;
    Doubt doubt;          /* it went where it cannot be followed */
    const char *header;   /* the last that was picked by its name, for a `.Value` that follows */
    unsigned overwritten; /* a bit for each Facet that the test has set itself */
    Entries entries;      /* the ledger's about it, once that is settled */
} Probe;

/* The order counts: those up to FACET_HEADERS hold other facets. */
typedef enum {
    FACET_RESPONSE, /* the message, or an HttpContext */
    FACET_CONTENT,
    FACET_HEADERS,
    FACET_HEADER_NAME,
    FACET_HEADER,
    FACET_STATUS,
    FACET_CONTENT_TYPE,
    FACET_BODY,
    FACET_LENGTH, /* of the body's bytes or text */
    FACET_RESULT, /* Layer 2's */
    FACET_OTHER,
} Facet;

struct Part {
    Probe *probe;
    Facet facet;
    const char *header;
    const Typed *read_as; /* the type that the whole body was read as; or NULL */
    uint64_t path;        /* tells apart what was read: the same members give the same path */
    bool parsed;          /* a body that is typed or read as JSON */
    bool member;          /* inside the parsed body, not the whole of it */
    bool is_status;       /* the body's own `status` member */
    bool never_null;      /* a member of a value type */
    bool is_size;         /* how long the whole body is, or how many items it has */
    bool derived;         /* computed from what its facet names, such as a piece of a header */
    const Value *instead; /* what the test puts in its place on some path, as after `??`; or NULL */
    const char *owner;    /* the library's type of a response that is no HttpResponseMessage; or NULL */
};

/* The order counts: those up to CLAIM_FAILURE are about the status, those from CLAIM_FILLED to CLAIM_PROBLEM
 * say ever more of the body, and Layer 2's start at CLAIM_CONFORMS. */
typedef enum {
    CLAIM_STATUS,       /* the exact code */
    CLAIM_STATUS_NAMED, /* one of several, or a range */
    CLAIM_SUCCESS,
    CLAIM_FAILURE,
    CLAIM_CONTENT_TYPE,
    CLAIM_FILLED, /* the body's text is not empty */
    CLAIM_BODY,
    CLAIM_PROBLEM,
    CLAIM_EMPTY,
    CLAIM_HEADER,
    CLAIM_WHOLE,
    CLAIM_NOT_NULL,
    CLAIM_OTHER,
    CLAIM_CONFORMS, /* Layer 2's Success */
    CLAIM_DEVIATES,
} ClaimKind;

typedef struct {
    Probe *probe;
    ClaimKind kind;
    Facet facet;
    int code;
    int excluded; /* a code that the status is not */
    const char *header;
    uint64_t path;
} Claim;
typedef VEC(Claim) Claims;

typedef enum { MAYBE, NO, YES } Truth;

struct Condition {
    Truth truth;
    Claims when_true, when_false;
    Claims mentions; /* claims that `||` has cancelled, to explain a tautology */
};

struct Entry {
    Claim claim;
    Location at;
    const char *voided;     /* why it cannot fail the test */
    Claims unproved_guards; /* it counts only once these are asserted too */
    Location guarded_at;
    Claims given; /* what the path to it assumes of the status */
    Escapes escapes;
    bool is_unconditional;
    bool holds;
};
typedef VEC(Entry) Ledger;

Claim claim_about(const Part *part, ClaimKind kind);

const Condition *condition_known(Truth truth);
const Condition *condition_of_claims(Machine *m, Claim when_true, Claim when_false);
const Condition *condition_not(Machine *m, const Condition *condition);
const Condition *condition_and(Machine *m, const Condition *a, const Condition *b);
const Condition *condition_or(Machine *m, const Condition *a, const Condition *b);

/* A condition that is `a` on some paths and `b` on others. NULL stands for no path. */
const Condition *condition_either(Machine *m, const Condition *a, const Condition *b);

/* The same claims, with the truth not known. */
const Condition *condition_unsure(Machine *m, const Condition *condition);
bool condition_has_claims(const Condition *condition);

/* What the condition says of a status, beyond mere success, or of a Layer 2 result; NULL if nothing. */
const Condition *condition_of_outcomes(Machine *m, const Condition *condition);

const Condition *value_as_condition(Machine *m, const Value *value);
const Value *condition_as_value(Machine *m, const Condition *condition);

/* Enters what follows from the test failing unless `condition` is true. */
void ledger_assert(Machine *m, const Condition *condition, Location at);
void ledger_claim(Machine *m, Claim claim);

/* The entries since `from`. */
Span ledger_since(const Machine *m, uint32_t from);

/* Voids the entries that are not void yet; `ledger_restore` undoes that for one reason. */
void ledger_void(Machine *m, Span span, const char *reason);
void ledger_restore(Machine *m, Span span, const char *reason);

/* True exactly when none of the assertions in `span` failed. */
const Condition *ledger_condition(Machine *m, Span span);

/* Decides `holds` for every entry. */
void ledger_settle(Machine *m);

extern const char void_unawaited[];
