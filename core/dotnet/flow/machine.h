/* A small abstract interpreter for C#. It runs a test or a start-up once, on the values of value.h. Where a
 * condition is not known it takes both branches and joins what they wrote; it runs a loop's body once, or
 * once for each item that it knows. Calls are followed into the repository's source; library/ gives the
 * others their meaning. */
#pragma once

#include "core/base/map.h"
#include "core/dotnet/csharp/search.h"
#include "core/dotnet/flow/claims.h"
#include "core/dotnet/flow/lookups.h"
#include "core/dotnet/flow/startup.h"

/* Limits on one run. Past one, the run is in doubt. */
enum { MOST_STEPS = 2000000, MOST_CALL_DEPTH = 200, MOST_NESTING = 1500 };

/* The field in which a StringBuilder or UriBuilder keeps its text. */
#define BUILT_TEXT "<text>"

/* The field in which a stream, a writer or a `with` copy keeps the part of a response that was put into it.
 */
#define SINK_CONTENT "<written>"

/* The field in which an exception keeps the response that led to it. */
#define CAUSE "<cause>"

/* The field of an NUnit row, and the name of its last argument, that is what the test must return. */
#define EXPECTED_RESULT "ExpectedResult"

struct Activation {
    CsScope scope;
    const CsMember *member;
    const Typed *type; /* that declares the member */
    const Value *self; /* NULL in a static member */
    TypedList type_arguments;
    const Activation *home; /* of a lambda or local function: where it is written */
    Cell *locals;
    Activation *caller;
    const CsNode *node; /* the call or statement that it is at */
    const Value *result;
    const Condition *verdict; /* the result, where that is a truth */
    Values yielded;
    uint32_t first_guard;
};

/* In order of how much each leaves: nothing, a turn, a loop, a method, the test. */
typedef enum { FLOW_NEXT, FLOW_CONTINUE, FLOW_BREAK, FLOW_RETURN, FLOW_FAIL } Flow;

/* A condition that is true on the path being followed. */
typedef struct {
    const Condition *condition;
    Location at;    /* nowhere for a loop, a catch or a lambda, which merely may not run */
    Flow left;      /* how the other path left early, such as FLOW_RETURN; FLOW_NEXT inside a branch */
    bool ends_test; /* the other path returned from the test itself */
} Guard;

typedef struct {
    Cell *cell;
    const Value *value;
} Write;
typedef VEC(Write) Writes;

typedef struct {
    const char *name;
    const Value *receiver; /* NULL for a bare name */
    Arguments arguments;
    const CsTypeRefs *type_arguments; /* as written; may be NULL */
    const CsNode *node;
    bool chained; /* its result is used by a member access */
} Call;

/* A call whose assertions count only if it is awaited. */
typedef struct {
    const CsNode *call;
    Span span;
    bool is_nested; /* that gives another task, which has to be awaited in turn */
} StartedTask;

/* What all runs over one snapshot share. */
typedef struct {
    CsProgram *program;
    const Snapshot *snapshot;
    const Facts *facts;                              /* NULL until the services are known */
    bool (*is_left_out)(void *context, Location at); /* of a deployed build; NULL for a Debug one */
    void *context;
} World;

struct Machine {
    const World *world;
    Pool *pool;
    Lookups *lookups;
    const Project *project; /* that runs */
    const bool *home;       /* by project index: its code is always followed. NULL: only `project`'s */
    Activation *frame;
    Flow flow;
    VEC(Guard) guards;
    Writes journal;  /* what the open branches have overwritten */
    uint32_t clock;  /* ticks when a branch opens */
    uint32_t branch; /* the clock when the innermost open branch began, or 0 */
    size_t steps;
    int depth, nesting;
    Map statics; /* by type name */
    Ledger ledger;
    StartedTask task; /* the latest */
    Doubt doubt;
    int turn;
    Map environment;          /* variables that the code has set */
    struct Trace *trace;      /* what a test does; NULL in a start-up */
    struct StartupRun *start; /* what a start-up does; NULL in a test */
};

/* ---- machine.c ---- */

/* With no `lookups`, it keeps its own. */
Machine *machine_new(Pool *pool, const World *world, Lookups *lookups, const Project *project);
Location machine_here(const Machine *m);
Location machine_at(const Machine *m, const CsNode *node);
void machine_doubt(Machine *m, Location at, const char *reason);

/* Counts one step deeper. False, with the run in doubt, past a limit; else machine_leave() must follow. */
bool machine_enter(Machine *m);
void machine_leave(Machine *m);

Activation *frame_push(Machine *m, const Typed *type, CsScope scope, const CsMember *member,
                       const Value *self);
void frame_pop(Machine *m);

/* How many calls of the member are under way. */
int entries_of(const Machine *m, const CsMember *member);
Cell *local_declare(Machine *m, const char *name, const Value *value);
Cell *local_find(const Machine *m, const char *name);
void cell_write(Machine *m, Cell *cell, const Value *value);

/* ---- search.c ---- */

/* A body that is read but not run. */
const CsNode *body_to_search(const Machine *m, const CsMember *member);

/* The first attribute with one of the space-separated names, or NULL. */
const CsAttribute *attribute_among(const CsAttributes *attributes, const char *names);

/* ---- types.c ---- */

/* A member with the level of the object's chain of types that declares it. */
typedef struct {
    const Typed *type;
    const CsMember *member;
} Found;

/* What a name means in a type and its bases, the most derived first. */
typedef struct {
    Found data; /* a field or property */
    VEC(Found) methods;
} Members;

/* Pushes a frame in which the member's code and attributes can be evaluated. */
Activation *frame_push_for(Machine *m, Found member, const Value *self);

const Members *type_members(Machine *m, const Typed *type, const char *name);

/* The current frame as the resolver reads it, with the types that this run has given its type parameters. */
Frame *resolver_frame(const Machine *m);

/* What a reference means in the current frame; NULL for NULL. Only type_resolve() takes one that is not part
 * of a syntax tree. */
const Typed *type_from(Machine *m, const CsTypeRef *reference);
const Typed *type_resolve(Machine *m, const CsTypeRef *reference);

/* Notes that the work under way depends on the type's source; gives the type. */
const Typed *type_used(Machine *m, const Typed *type);

/* What, besides the place, decides the meaning of a type's name here; NULL inside a generic method. */
const void *frame_context(const Machine *m);
const Typed *type_from_source(Machine *m, const CsType *source, TypedList arguments);
const Typed *type_named(Machine *m, const char *name, const Typed *argument);

/* NULL at the end of the chain, which a type without source is. */
const Typed *type_base(const Typed *type);

/* The last type of the chain of bases: the first without source, if there is one. */
const Typed *type_root(const Typed *type);
bool type_is(Machine *m, const Typed *type, const char *name);

const Typed *call_type_argument(Machine *m, const Call *call, size_t index);

/* Whether the value is of the type so named, as far as that can be told. */
Truth value_fits(Machine *m, const Value *value, const CsTypeRef *reference);

/* ---- expressions.c, operators.c ---- */

const Value *evaluate(Machine *m, const CsNode *node);
Arguments evaluate_arguments(Machine *m, const CsNodes *nodes);
void assign(Machine *m, const CsNode *target, const Value *value);
/* What `count++` leaves. In `if (wrong) failures++`, the count stands for whether it is above zero. */
const Value *count_stepped(const Machine *m, const Value *count);
const Value *evaluate_unary(Machine *m, const CsNode *node);
const Value *evaluate_binary(Machine *m, const CsNode *node);
const Value *operate(Machine *m, CsOp op, const Value *left, const Value *right);
const Condition *values_equal(Machine *m, const Value *a, const Value *b);
const Condition *value_is_null(Machine *m, const Value *value);

/* Declares what the pattern names. */
const Condition *pattern_match(Machine *m, const CsNode *pattern, const Value *value);

/* ---- members.c ---- */

const Value *name_read(Machine *m, const CsNode *name);
void name_write(Machine *m, const char *name, const Value *value);
const Value *member_read(Machine *m, const Value *owner, const char *name);
void member_write(Machine *m, const Value *owner, const char *name, const Value *value);
const Value *index_read(Machine *m, const Value *owner, const Value *index);
void index_write(Machine *m, const Value *owner, const Value *index, const Value *value);
Found data_member_find(Machine *m, const Typed *type, const char *name);

/* As it is written, also for a record's parameter; or NULL. */
const CsTypeRef *data_member_type(Machine *m, const Typed *type, const char *name);
bool member_is_virtual(const CsMember *member);

/* The types that names in the current frame can mean members of, innermost first, `using static` ones last.
 */
TypedList types_in_scope(Machine *m);

/* ---- objects.c ---- */

const Value *construct(Machine *m, const Typed *type, Arguments arguments);
/* An attribute: `Name = value` among its arguments sets a property. */
const Value *attribute_new(Machine *m, const Typed *type, const CsNodes *arguments);
const Value *evaluate_new(Machine *m, const CsNode *node);
void object_initialize(Machine *m, const Value *object, const CsNode *initializer);

const Value *give_type(Machine *m, const Object *untyped, const Typed *type);

/* The object that holds the type's static fields; its static constructor has run. */
Object *statics_of(Machine *m, const Typed *type);
const Value *field_initial_value(Machine *m, Found field, const Value *self);

/* What a method or property gives whose body the generator of regular expressions writes; else NULL. */
const Value *generated_regex(Machine *m, const CsMember *member);

/* The member of that name in any letter case; UNKNOWN unless the type is an enum with source that has it. */
const Value *enum_member(Machine *m, const Typed *type, const char *name);

/* ---- conversions.c ---- */

/* The value as the type that it is stored as, which may be NULL. */
const Value *coerce(Machine *m, const Value *value, const CsTypeRef *declared);

/* What the object's own operator makes of it, as one of the space-separated types; NULL if it has none. */
const Value *object_converted(Machine *m, const Value *object, const char *targets);

/* ---- calls.c, overloads.c ---- */

const Value *evaluate_call(Machine *m, const CsNode *node, const Value *receiver, bool chained);
const Value *call_on(Machine *m, const Call *call);

/* Runs the extension method or property that the call names; NULL if the repository has none that fits. */
const Value *call_extension(Machine *m, const Call *call, CsMemberKind kind);

/* Runs a method of the object, if it has source for one of that name; else gives NULL. */
const Value *call_own_method(Machine *m, const Value *object, const char *name, Values arguments);

/* Runs a lambda or method group; extra arguments are dropped. Anything else gives UNKNOWN. */
const Value *call_closure(Machine *m, const Value *closure, Values arguments);
const Value *call_closure_with(Machine *m, const Value *closure, const Value *argument);

/* The same for a lambda that a library may or may not call. */
const Value *call_closure_maybe(Machine *m, const Value *closure, Values arguments);

/* Runs one member. `call` may be NULL. */
const Value *invoke(Machine *m, Found callee, const Value *self, const Arguments *arguments,
                    const Call *call);
void parameters_bind(Machine *m, const CsMember *member, const Arguments *arguments);
const Value *body_run(Machine *m, const CsNode *body);

/* The call gives a task: what was asserted since the ledger's entry `from` counts only if that is awaited. */
void task_started(Machine *m, const Call *call, uint32_t from);

/* What was asserted since then ran as `async void`, which no test can await. */
void task_abandoned(Machine *m, uint32_t from);
Arguments arguments_of(Machine *m, Values values);

/* How well the arguments fit the member: below zero if they cannot. */
int overload_score(Machine *m, const CsMember *member, const Arguments *arguments, const Call *call);

/* The best method of that name in the type and its bases; the most derived where they tie. */
Found method_find(Machine *m, const Typed *type, const char *name, const Arguments *arguments,
                  const Call *call);

/* The same among its interfaces too. */
Found interface_method_find(Machine *m, const Typed *type, const Call *call);

/* ---- statements.c, branches.c ---- */

void execute(Machine *m, const CsNode *node);
const Value *evaluate_switch(Machine *m, const CsNode *node);

/* One way to go on: run(m, arm) gives its value, or NULL. */
typedef struct Arm {
    const Value *(*run)(Machine *m, const struct Arm *arm);
    const CsNode *node;
    const Value *value;
    Values values;
    size_t index;
} Arm;

Arm arm_of_statement(const CsNode *node);
Arm arm_of_expression(const CsNode *node);

/* Follows whichever arms the condition allows. An arm that always fails asserts the other's condition. */
const Value *branch(Machine *m, const Condition *condition, const Arm *yes, const Arm *no, Location at);

/* Follows an arm that may not run at all, and tells how it ended; the path goes on. */
Flow attempt(Machine *m, const Arm *arm, const Value **result);
void guard_push(Machine *m, const Condition *condition, Location at, Flow left);

/* Ends the reach of the guards since `first` that a `break`, `continue` or `return` (up to `left`) set. */
void guards_close(Machine *m, uint32_t first, Flow left);

/* The path ends in an exception or a failed assertion. */
void path_fail(Machine *m);
