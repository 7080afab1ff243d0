/* What an expression may be, as far as following the source can tell. Values are immutable; objects are not.
 */
#pragma once

#include "core/base/text.h"
#include "core/dotnet/csharp/typed.h"
#include "core/lens/facts.h"

typedef struct Machine Machine;
typedef struct Value Value;
typedef struct Activation Activation;
typedef struct Host Host;
typedef struct Part Part;
typedef struct Condition Condition;
typedef struct Subject Subject;
typedef VEC(const Value *) Values;

/* A range of the ledger's entries. */
typedef struct {
    uint32_t from, to;
} Span;

/* A local or a field. */
typedef struct Cell {
    struct Cell *next;
    const char *name;
    const Value *value;
    const CsType *owner;       /* the class that declares the field; NULL for a local or a library's */
    const CsTypeRef *declared; /* a local's type */
    bool is_field;
    bool is_awaited; /* a local that is declared with what an `await` gives */
    uint32_t born;   /* Machine.clock when it, or its object, was made */
    Span unawaited;  /* assertions that count only once this task is used */
} Cell;

/* What the library knows an object to be. The order counts: hosts and clients run from ROLE_FACTORY to
 * ROLE_CLIENT, and all from ROLE_FACTORY on bear on a gate. */
typedef enum {
    ROLE_NONE,
    ROLE_UNTYPED, /* `new(…)` that has not met its type yet */
    ROLE_LIST,    /* dictionaries hold pairs */
    ROLE_TUPLE,
    ROLE_MOCK,
    ROLE_CONTAINER,    /* of a test's own; see injection.h */
    ROLE_FACTORY,      /* WebApplicationFactory, or a fixture built on it */
    ROLE_FOREIGN_HOST, /* a factory or fixture from a package that we do not know */
    ROLE_SERVER,       /* TestServer, Alba's host */
    ROLE_HANDLER,      /* the test server's message handler */
    ROLE_CLIENT,       /* HttpClient */
    ROLE_WRAPPER,      /* a client without source around an in-process one; Refit's too */
    ROLE_REQUEST,      /* a request being put together by a library's fluent calls */
    ROLE_FLUENT,       /* a sender or a request that a library's table describes; see fluent.h */
    ROLE_BUILDER,      /* any object that sets up a host, or reads its services and configuration */
    ROLE_ASSEMBLY,     /* its state is the Project, if known */
} Role;

typedef struct {
    const char *name; /* NULL unless it is named */
    const Value *value;
    const CsNode *node; /* the CS_ARGUMENT, or NULL */
} Argument;
typedef VEC(Argument) Arguments;

typedef struct {
    const Typed *type; /* NULL for an anonymous object, a tuple or a list */
    Role role;
    uint32_t born;
    uint32_t asserted; /* how many entries the ledger had then */
    Location at;
    Arguments arguments; /* given to the first constructor without source */
    Cell *fields;
    Values items;
    bool open;        /* a list that may have other items too; an object whose constructor was not followed */
    bool is_params;   /* a list that has exactly these */
    bool is_shuffled; /* of a list: its items may stand in another order, or be fewer */
    Host *host;
    void *state; /* the role's own */
} Object;

/* A lambda, a local function or a method group. */
typedef struct {
    const CsMember *member; /* of a method group, the first overload */
    const Activation *home; /* where a lambda or local function is written */
    Cell *captured;    /* a lambda's; a local function sees its home's locals as they are when it is called */
    const Typed *type; /* with no home either, `member` only names a library's method of `self` */
    const Value *self;
    const Value *bound; /* its one argument, where that is already given */
} Closure;

/* The order counts: plain data comes before V_OBJECT, and what may bear on a response from V_CLOSURE on. */
typedef enum {
    V_UNKNOWN,
    V_NULL,
    V_BOOL,
    V_NUMBER,
    V_TEXT,   /* a string or a Uri, maybe with HOLEs */
    V_SYMBOL, /* a name without source, such as `Assert`, or an enum's member */
    V_TYPE,
    V_OBJECT,
    V_CLOSURE,
    V_PART,      /* a response, a Layer 2 result, or something read from one */
    V_CONDITION, /* a truth that depends on parts */
    V_CAUGHT,    /* an exception that exists only where `condition` is false */
    V_SUBJECT,   /* what `Should()` gives */
    V_CHOICE,    /* one of several */
} ValueKind;

struct Value {
    ValueKind kind;
    bool foreign;        /* text that starts with what the environment or a file supplies */
    bool guessed;        /* text that is only likely, such as the Location of what was just posted */
    bool constant;       /* a symbol that differs from every other: an enum's member */
    const char *text;    /* text; a symbol's or an enum member's own name */
    const Value *quoted; /* text: the parts that were written into it, or NULL */
    union {
        bool truth;
        double number;
        Location origin;       /* text: the literal or setting that holds its host */
        const char *qualifier; /* symbol: what stands before its name, or NULL */
        const Typed *type;
        Object *object;
        const Closure *closure;
        const Part *part;
        const Condition *condition; /* of a null: the outcome that gives it, or NULL */
        Subject *subject;
        Values options;
    };
};

extern const Value unknown_value, null_value;
#define UNKNOWN (&unknown_value)
#define NULL_VALUE (&null_value)

Value *value_new(Machine *m, ValueKind kind);
const Value *value_bool(bool truth);
const Value *value_number(Machine *m, double number, const char *name);
const Value *value_text(Machine *m, const char *text, Location origin);
const Value *value_plain(Machine *m, const char *text); /* with no origin */
const Value *value_foreign(Machine *m);
const Value *value_symbol(Machine *m, const char *qualifier, const char *name);
const Value *value_type(Machine *m, const Typed *type);

/* The value as it comes where `condition` is true: a null then tells of the outcome that led to it. */
const Value *value_under(Machine *m, const Value *value, const Condition *condition);

/* A value that is either. NULL stands for no value at all. */
const Value *value_join(Machine *m, const Value *a, const Value *b);

/* What a value may be, apart from null: the options of a choice, else the value itself. */
Values value_options(Machine *m, const Value *value);

/* As `ToString()` would give it, with HOLEs for what is not known: a V_TEXT, or a choice of them. */
const Value *value_as_text(Machine *m, const Value *value);
const Value *value_concat(Machine *m, const Value *left, const Value *right);

/* The text if all of it is known, else NULL. */
const char *value_known_text(const Value *value);

/* The last name before a symbol's own: "Assert" for `Xunit.Assert.Equal`. */
const char *symbol_owner(const Value *symbol);

const Value *object_new(Machine *m, const Typed *type, Role role);

/* The value's object if it has that role, else NULL. */
Object *object_in_role(const Value *value, Role role);

/* A field by name, whoever declares it if `owner` is NULL; NULL where the object has none. */
Cell *object_cell(const Object *object, const CsType *owner, const char *name);
Cell *object_add_cell(Machine *m, Object *object, const CsType *owner, const char *name, const Value *value);
const Value *object_field(const Object *object, const char *name);
void object_set(Machine *m, Object *object, const char *name, const Value *value);

const Value *list_of(Machine *m, Values items, bool open);
const Value *pair_of(Machine *m, const Value *key, const Value *value);

/* The argument at that place, or UNKNOWN. */
const Value *argument_at(const Arguments *arguments, size_t index);
