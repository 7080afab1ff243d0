/* What decides a handler's answer, in terms of its request, its store and its downstreams. A stack reads this
 * from the source; the scaffold turns it into what a test arranges and sends. */
#pragma once

#include "core/lens/facts.h"

/* One value of a request. */
typedef struct {
    const char *name; /* in the body, members' names joined by dots, where a list stands for its first item;
                         "" for a body that is one value */
    ParameterPlace place;
    bool in_body;
} Input;
typedef VEC(Input) Inputs;

typedef struct {
    const char *field; /* that must equal the input; NULL if the source does not show which */
    Input input;
} LookupKey;

/* A collection in memory. */
typedef struct {
    const char *type, *item; /* NULL if they are not known */
    const char *name;        /* of what is declared with it; NULL for one that is handed over */
} Container;

/* A list or a dictionary that an entity holds. */
typedef struct {
    const char *holder, *name; /* NULL for none */
} Collection;

/* A search of the service's store. */
typedef struct {
    const char *entity; /* NULL if it is not known */
    VEC(LookupKey) keys;
    Strings caller_fields; /* that must name the caller */
    unsigned least;        /* how many it must find to count as finding; 0 for any */
    bool inserts;          /* an insertion, which finds only the row that stands in its way */
    bool unfilled;         /* it searches a list in memory that is declared without items */
    Container container;   /* that list */
    Collection within;     /* that is searched, and not the whole store */
} Lookup;

typedef enum {
    TERM_UNKNOWN,
    TERM_CONSTANT,
    TERM_INPUT,
    TERM_CALLER, /* something about who calls */
    TERM_NOW,
    TERM_FIELD,        /* of a stored entity */
    TERM_REPLY,        /* a member of what a downstream answers */
    TERM_REPLY_STATUS, /* the status that it answers with */
    TERM_FILE,         /* the media type, the name or the extension of an upload */
    TERM_PATTERN,      /* a regular expression, which the text that it matches is equal to */
    TERM_CALENDAR,     /* some values of one part of a date, which a date that has one is equal to */
} TermKind;

typedef enum { PART_SECOND, PART_MINUTE, PART_HOUR, PART_WEEKDAY, PART_DAY, PART_MONTH } DatePart;

/* What is read of the caller: a role, or the row that the store has for that user. */
#define CALLER_ROLE "Role"
#define CALLER_ROW "<row>"

#define FILE_TYPE "type"
#define FILE_NAME "name"
#define FILE_EXTENSION "extension"

/* They stand for a status where a downstream cannot be reached, or does not answer in time. */
enum { REPLY_NONE = 1, REPLY_LATE };

enum { SECONDS_A_DAY = 86400 };

typedef struct {
    TermKind kind;
    const Doc *value;  /* a constant's; for a field, what a new entity starts with, or NULL */
    const Doc *filled; /* for a field that may be null, some other value that it can hold; or NULL */
    int ordinal;       /* of a constant that is an enumeration's member, plus one; else 0 */
    uint32_t call;     /* of a reply's status: which of the downstreams, from 1 */
    Input input;
    double seconds;     /* that are added to a date */
    bool of_caller;     /* the field is one of the row that links the caller to something */
    bool measured;      /* the input's length, not its value */
    const char *entity; /* a field's; may be NULL */
    const char *name;   /* of a field, a reply's member, or what is read of the caller; may be NULL */
    DatePart part;
    uint64_t values; /* of that part, a bit for each; Sunday is 0 */
} Term;

/* Each stands beside its opposite, which differs in the lowest bit. */
typedef enum { IS_EQUAL, IS_UNEQUAL, IS_LESS, IS_AT_LEAST, IS_GREATER, IS_AT_MOST } Relation;

typedef enum {
    WHEN_ALL, /* of no parts: always */
    WHEN_ANY, /* of no parts: never */
    WHEN_FOUND,
    WHEN_COMPARED,
    WHEN_VALID,    /* the request passes validation */
    WHEN_VERIFIED, /* the input is the right password or token; a password has the usual one on its right */
    WHEN_UNKNOWN,
} ConditionKind;

/* Whether a condition that cannot be read holds in a test. */
typedef enum {
    ODDS_FAVOURABLE, /* it depends on nothing that a test sends or arranges: a check for a fault, mostly */
    ODDS_SELDOM,     /* not for the least values and a store that is all but empty */
    ODDS_OPEN,
} Odds;

typedef struct Condition Condition;
typedef VEC(const Condition *) Conditions;
struct Condition {
    ConditionKind kind;
    bool negated; /* never for the first two kinds, nor for a comparison */
    Conditions parts;
    const Lookup *lookup;
    Term left, right;
    Relation relation;
    Odds odds;   /* of one that is unknown, before it is negated */
    Location at; /* of the same, unless its odds are favourable */
};

/* A place where the handler ends. */
typedef struct {
    const RouteResponse *response; /* NULL for an exception that nothing answers */
    const Condition *when;         /* given that it has not ended earlier */
} Exit;

/* A rule of the request's that is a validator's own code. */
typedef struct {
    Input input;            /* that it is about; without a name for the whole request */
    const Condition *holds; /* what is unknown in it has favourable odds, whatever it depends on */
    const Proviso *proviso; /* under which it applies; NULL for always */
    bool asks_store;        /* where a value that was just made up passes */
    Checker checker;
    Location at;
} OwnRule;

/* A field of an entity that the handler sets. */
typedef struct {
    const char *entity; /* may be NULL */
    const char *field;
    Term value;
    const Condition *when; /* NULL if every success sets it */
} Write;

/* What code that catches a downstream's failure answers for it. */
typedef struct {
    int reply, status;
} Mishap;

/* An HTTP call to another service. */
typedef struct {
    const char *path;    /* its end, with `{}` for what varies; NULL if it is not known */
    const Schema *reply; /* of the JSON that is read; NULL if none is */
    bool is_file;        /* its bytes are read */
    uint32_t after;      /* how many exits come before it */
} Downstream;

typedef struct {
    VEC(OwnRule) rules;
    VEC(Exit) exits; /* in the order of the source */
    VEC(const Lookup *) lookups;
    VEC(Write) writes;
    Strings creates;           /* the entities that it adds to the store */
    const Condition *adds;     /* when it comes to add the first of those; may be NULL */
    bool reports_patch;        /* a patch that cannot be applied counts as invalid */
    VEC(Container) containers; /* that it uses */
    VEC(Downstream) downstreams;
    VEC(Mishap) mishaps;               /* the nearest first */
    const char *file_type, *file_name; /* that it would take for an upload; NULL where it names none */
    const char *located_by;            /* what its Location ends with, where that is seen; else NULL */
    const char *obstacle;              /* what no test can arrange for it to succeed, as an instruction */
} Behaviour;

/* Whether it is seen to keep such items in other collections only. */
bool behaviour_keeps_elsewhere(const Behaviour *behaviour, Container container);

bool input_is(Input a, Input b);
bool input_in_path(Input input);

/* The last part of its name. */
const char *input_leaf(Input input);

const Condition *condition_constant(bool truth);
const Condition *condition_unknown(void);
const Condition *condition_opposite(Pool *pool, const Condition *condition);

/* `kind` is WHEN_ALL or WHEN_ANY. */
const Condition *condition_join(Pool *pool, ConditionKind kind, const Condition *a, const Condition *b);

/* The relation of `b` to `a`, from that of `a` to `b`. */
Relation relation_mirrored(Relation relation);

/* With the side that a test can most easily change on the left. */
const Condition *condition_compare(Pool *pool, Term left, Relation relation, Term right);

/* Whether it always holds. */
bool condition_is_sure(const Condition *condition);
bool condition_is_never(const Condition *condition);

/* Whether it, or any part of it, is of that kind. */
bool condition_has(const Condition *condition, ConditionKind kind);

typedef enum { TRUTH_UNKNOWN, TRUTH_FALSE, TRUTH_TRUE } Truth;

/* Compares two scalars as numbers, dates or words. Either may be NULL for a value that is not known. */
Truth values_relate(const Doc *a, Relation relation, const Doc *b);
